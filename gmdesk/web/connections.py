"""Limits on bare connections, which uvicorn would keep for as long as they stayed silent."""

import asyncio
import socket
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

from gmdesk.web import limits


class Connection(H11Protocol):
    """It is dropped if it brings no request with a good link, or stops reading its answer."""

    _timer: asyncio.TimerHandle | None = None
    _stall: asyncio.TimerHandle | None = None
    _requests = 0
    _idle_since = 0.0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # Each request is given a copy of this, and so can find its connection.
        self.app_state = {"connection": self}
        # A phone that leaves the network says no goodbye. Only Linux can be told how long to wait.
        if option := getattr(socket, "TCP_USER_TIMEOUT", None):
            with suppress(OSError):
                wait = round(limits.STALLED_SECONDS * 1000)
                transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, option, wait)
        self._rest()
        self._make_room()

    def _make_room(self) -> None:
        """Whoever holds the most idle connections loses the oldest, so none shuts out another."""
        every: list[Any] = list(self.connections)
        if len(every) <= limits.MAX_CONNECTIONS:
            return
        idle = [each for each in every if not each._requests]
        held = Counter(each._host for each in idle)
        max(idle, key=lambda each: (held[each._host], -each._idle_since)).drop()

    @property
    def _host(self) -> str:
        return self.client[0] if self.client else ""

    def drop(self) -> None:
        self.connections.discard(self)
        self.transport.abort()

    def _rest(self) -> None:
        self._idle_since = self.loop.time()
        self._timer = self.loop.call_later(limits.IDLE_SECONDS, self.drop)

    @contextmanager
    def serving(self) -> Iterator[None]:
        self._requests += 1
        _cancel(self._timer)
        try:
            yield
        finally:
            self._requests -= 1
            if not self._requests and self in self.connections:
                self._rest()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._stall = self.loop.call_later(limits.STALLED_SECONDS, self.drop)

    def resume_writing(self) -> None:
        super().resume_writing()
        _cancel(self._stall)

    def connection_lost(self, exc: Exception | None) -> None:
        _cancel(self._timer)
        _cancel(self._stall)
        super().connection_lost(exc)


def _cancel(timer: asyncio.TimerHandle | None) -> None:
    if timer:
        timer.cancel()
