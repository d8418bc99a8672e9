"""`exec` while it shares: it waits for its next line and for the phones at once."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

from gmdesk.desk import Desk, Reply

_SECONDS_BETWEEN_WAKINGS = 0.5
"""On Windows, Ctrl+C does not end a wait."""


class _Knock:
    pass


def attending(desk: Desk, lines: Iterator[str], report: Callable[[Reply], None]) -> Iterator[str]:
    """The same lines. Between them the phones' requests are played, and given to `report`."""
    arrivals: SimpleQueue[str | _Knock | Exception | None] = SimpleQueue()
    desk.knock = lambda: arrivals.put(_Knock())

    def read() -> None:
        try:
            arrivals.put(next(lines, None))
        except Exception as error:
            arrivals.put(error)

    def wait() -> str | None:
        Thread(target=read, daemon=True).start()
        while True:
            with suppress(Empty):
                arrival = arrivals.get(timeout=_SECONDS_BETWEEN_WAKINGS)
                if isinstance(arrival, Exception):
                    raise arrival
                if not isinstance(arrival, _Knock):
                    return arrival
                for reply in desk.sharing.attend():
                    report(reply)

    while (line := wait() if desk.is_shared else next(lines, None)) is not None:
        yield line
