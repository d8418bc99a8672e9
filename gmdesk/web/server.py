"""The server's thread. The desk loads this module by name, on `share`."""

import asyncio
import logging
import socket
from contextlib import suppress
from threading import Thread
from typing import Any

import uvicorn

from gmdesk.base.errors import Refusal, report_fault
from gmdesk.desk.players.sharing import Sharing
from gmdesk.web import limits
from gmdesk.web.connections import Connection
from gmdesk.web.feeds import Feeds
from gmdesk.web.guards import Guard
from gmdesk.web.routes import Routes

_SECONDS_FOR_THE_DESK = 0.05
"""Python runs one thread at a time, so the pages wait until the desk has drawn its result."""
_SECONDS_BETWEEN_LOOKS = 2
"""For a save that could not be read, and for what changes with no entry."""
_SECONDS_TO_STOP = 2
_BACKLOG = 32


class WebServer:
    def __init__(self, sharing: Sharing, listener: socket.socket) -> None:
        # Their lines would land on the desk's screen, and would hold the secret of a link.
        for name in ("uvicorn.error", "uvicorn.access", "uvicorn.asgi"):
            logging.getLogger(name).disabled = True
        self._sharing, self._feeds = sharing, Feeds(sharing)
        self._guard = Guard(Routes(sharing, self._feeds).app(), sharing)
        self._uvicorn = uvicorn.Server(_config(self._guard))
        self._listener = listener
        self._changed, self._stopping = asyncio.Event(), asyncio.Event()
        self._loop = asyncio.new_event_loop()
        self._loop.set_exception_handler(_log_fault)
        self._thread = Thread(target=self._run, name="share", daemon=True)
        self._thread.start()

    def wake(self) -> None:
        self._signal(self._changed)

    def stop(self) -> None:
        self._signal(self._stopping)
        self._thread.join(_SECONDS_TO_STOP)

    def _signal(self, event: asyncio.Event) -> None:
        with suppress(RuntimeError):  # A fault has closed the loop.
            self._loop.call_soon_threadsafe(event.set)

    def _run(self) -> None:
        try:
            with self._listener, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.run(self._serve())
        except Exception as error:
            report_fault(error, "")

    async def _serve(self) -> None:
        """Off the main thread, uvicorn leaves the signals alone."""
        server = self._uvicorn
        async with asyncio.TaskGroup() as tasks:
            serving = tasks.create_task(server.serve([self._listener]))
            following = tasks.create_task(self._follow())
            await self._stopping.wait()
            while not server.started:
                await asyncio.sleep(0)
            # uvicorn's own ending would wait for the streams, which never end.
            serving.cancel()
            following.cancel()
        for listening in server.servers:
            listening.close()
        await asyncio.sleep(0.01)  # Answers that are ready go out, and late arrivals are seen.
        for connection in list(server.server_state.connections):
            if isinstance(connection, Connection):
                connection.drop()

    async def _follow(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_SECONDS_BETWEEN_LOOKS):
                    await self._changed.wait()
            self._guard.drop_dead_links()
            await asyncio.sleep(_SECONDS_FOR_THE_DESK)
            self._changed.clear()
            try:
                self._sharing.look_for_copies()
                self._guard.drop_dead_links()
                self._feeds.refresh()
            except Refusal as refusal:
                # The pages keep their last view until the save can be read.
                self._sharing.note_unreadable(str(refusal))
            except Exception as error:
                report_fault(error, "")


def _config(app: Guard) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        http=Connection,
        ws="none",
        lifespan="off",
        interface="asgi3",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        date_header=False,
        workers=1,
        backlog=_BACKLOG,
        timeout_keep_alive=round(limits.IDLE_SECONDS) + 1,
        h11_max_incomplete_event_size=limits.MAX_HEADER_BYTES,
    )


def _log_fault(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    error = context.get("exception")
    if error and not isinstance(error, OSError):
        report_fault(error, "")
