"""Reading the log backward a little at a time, for a screen that must never wait."""

import time
from collections.abc import Callable, Iterator

from gmdesk.base.errors import Refusal
from gmdesk.base.values import Value, replace
from gmdesk.desk.reviewing.review import Review
from gmdesk.engine.history.log import Record, Standing
from gmdesk.views.item import Item

_SECONDS_A_SLICE = 0.008
_SECONDS_A_BREATH = 0.0008


class Found(Value, frozen=True):
    """Only what a row of the list needs, since a whole campaign may be scrolled through."""

    item: Item
    standing: Standing
    record: Record | None
    """Kept only where it differs from the entry in the save."""


class Search:
    """Every entry that matches a filter, undone ones too, newest first."""

    def __init__(self, opening: Callable[[], Review], text: str) -> None:
        self._steps = self._walk(opening, text)
        self.found: list[Found] = []
        self.searched = 0
        self.done = False
        self.problem = ""

    @staticmethod
    def _walk(opening: Callable[[], Review], text: str) -> Iterator[tuple[Record, Item] | None]:
        yield from opening().search(text, everything=True)

    def advance(self) -> None:
        """One short slice of the work. Any thread may do it, but only one at a time."""
        until = breath = 0.0
        try:
            for step in self._steps:
                # Counted from the first entry, so that opening the save does not use it all up.
                now = time.monotonic()
                until = until or now + _SECONDS_A_SLICE
                self.searched += 1
                if step:
                    self.found.append(_found(*step))
                if now > breath:
                    time.sleep(0)  # Else the screen's thread waits 5 ms for each of its turns.
                    breath = time.monotonic() + _SECONDS_A_BREATH
                if now > until:
                    return
        except Refusal as refusal:
            self.problem = str(refusal)
        self.done = True


def _found(record: Record, item: Item) -> Found:
    slim = replace(item, actors=(), facts={}, trials=(), harms=(), points=(), throws=())
    slim = replace(slim, lines=tuple(item.lines))
    differs = record.amended or record.standing == "amendment"
    return Found(slim, record.standing, record if differs else None)
