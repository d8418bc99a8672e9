"""The players' entries that the GM may not have noticed yet."""

from time import monotonic

from gmdesk.engine.entry import Entry

_SECONDS_TO_NOTICE = 3


class Arrivals:
    def __init__(self) -> None:
        self._noticed_by: list[tuple[float, Entry]] = []

    def add(self, entry: Entry, *, gm_is_busy: bool) -> None:
        """A GM who is typing or choosing has settled on their command already."""
        self._noticed_by.append(
            (float("inf") if gm_is_busy else monotonic() + _SECONDS_TO_NOTICE, entry)
        )

    def unseen(self) -> list[Entry]:
        return [entry for time, entry in self._noticed_by if monotonic() < time]

    def clear(self) -> None:
        self._noticed_by.clear()
