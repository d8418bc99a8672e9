"""What the desk needs of a save, and a stand-in for play that is not kept."""

from collections.abc import Iterable
from pathlib import Path
from typing import Protocol

from gmdesk.engine.history.campaign import Campaign
from gmdesk.engine.history.entry import Entry, Snapshot
from gmdesk.engine.history.log import Log, cursor_of, game_at
from gmdesk.engine.sheets.sheet import Sheet
from gmdesk.engine.state.game import Game


class OpenSave(Log, Protocol):
    @property
    def name(self) -> str: ...

    @property
    def folder(self) -> Path | None: ...

    def game(self) -> Game: ...
    def campaign(self) -> Campaign: ...

    def append(self, entry: Entry, before: Snapshot) -> None: ...

    def cast(self) -> dict[str, Sheet]: ...

    def shelve(self, sheets: Iterable[Sheet]) -> None: ...

    def notebook(self) -> str: ...

    def write_notebook(self, text: str, base: str | None = None) -> str:
        """Returns the notebook as it now stands, with any change that was made elsewhere.

        An editor that holds its text while others read or write gives the `base` it began from.
        """

    def reading_position(self) -> tuple[str, int]: ...

    def set_reading_position(self, key: str, line: int) -> None: ...

    def close(self) -> None: ...


class MemorySave:
    """For `gmdesk roll`, and for trying an adventure's commands."""

    name = "scratch"
    folder = None

    def __init__(self, game: Game, campaign: Campaign | None = None) -> None:
        self._start = Snapshot(0, game)
        self._entries: list[Entry] = []
        self._campaign = campaign or Campaign()
        self._cast: dict[str, Sheet] = {}
        self._notebook = ""
        self._position = ("", 0)

    @property
    def last(self) -> int:
        return len(self._entries)

    def entry(self, number: int) -> Entry:
        return self._entries[number - 1]

    def snapshot(self, number: int) -> Snapshot:
        return self._start

    def game(self) -> Game:
        return game_at(self, cursor_of(self).tip)

    def append(self, entry: Entry, before: Snapshot) -> None:
        self._entries.append(entry)
        self._campaign.absorb(entry.filed)

    def campaign(self) -> Campaign:
        return self._campaign

    def cast(self) -> dict[str, Sheet]:
        return self._cast

    def shelve(self, sheets: Iterable[Sheet]) -> None:
        self._cast |= {sheet.name: sheet for sheet in sheets}

    def notebook(self) -> str:
        return self._notebook

    def write_notebook(self, text: str, base: str | None = None) -> str:
        self._notebook = text
        return text

    def reading_position(self) -> tuple[str, int]:
        return self._position

    def set_reading_position(self, key: str, line: int) -> None:
        self._position = (key, line)

    def close(self) -> None:
        """Nothing is held open."""
