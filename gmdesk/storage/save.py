"""Reading a save. It takes no lock, so it works beside a writer."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

from gmdesk.engine.entry import Entry, Snapshot
from gmdesk.engine.game import Game
from gmdesk.engine.history import BrokenHistory, cursor_of, game_at
from gmdesk.engine.marks import Mark
from gmdesk.sheets.sheet import Sheet
from gmdesk.storage.chain import Chain
from gmdesk.storage.disk import Stamp, read_bytes, stamp
from gmdesk.storage.extras import CAST, EXTRAS, MARKS, NOTEBOOK, READING, Extra, text_of
from gmdesk.storage.faults import Damaged
from gmdesk.storage.files import format_of
from gmdesk.storage.folder import chapter_of
from gmdesk.storage.head import HEAD
from gmdesk.storage.replay import is_playable

T = TypeVar("T")


class Save:
    """The entries as they stood when it was opened or last refreshed. Use one for each thread.

    The notebook, marks and cast are given as they are on disk now.
    """

    _chain: Chain
    _game: tuple[int, Game]
    """The game after that many entries. Opening works it out, and the desk asks for it next."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._extras: dict[str, tuple[Stamp | None, list[Any]]] = {}
        self._load()

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def chapter_size(self) -> int:
        return self._chain.size

    @property
    def last(self) -> int:
        return self._chain.last

    @property
    def last_played(self) -> datetime:
        return self.entry(self.last).time if self.last else modified(self.folder / HEAD)

    def entry(self, number: int) -> Entry:
        return self._chain.entry(number)

    def snapshot(self, number: int) -> Snapshot:
        return self._chain.snapshot(number)

    def path_of(self, number: int) -> Path:
        """The file that holds an entry."""
        return self._chain.path(chapter_of(number, self.chapter_size))

    def game(self) -> Game:
        """As it stands after the last entry."""
        if self._game[0] != self.last:
            self._game = self.last, current_game(self._chain)
        return self._game[1]

    def notebook(self) -> str:
        return text_of(self._extra(NOTEBOOK))

    def marks(self) -> dict[int, Mark]:
        return {each.entry: each.mark for each in self._extra(MARKS)}

    def reading_position(self) -> tuple[str, int]:
        """A scene's key, and a line in it."""
        return next(((each.scene, each.line) for each in self._extra(READING)), ("", 0))

    def cast(self) -> dict[str, Sheet]:
        return {each.sheet.name: each.sheet for each in self._extra(CAST)}

    def refresh(self) -> bool:
        """Catches up with a writer. False if nothing had changed."""
        if not self._chain.changed() and self._stamp_extras() == self._extra_stamps:
            return False
        self._load()
        return True

    def _read_chain(self) -> Chain:
        return Chain(self.folder)

    def _load(self) -> None:
        stamps = self._stamp_extras()
        chain = self._read_chain()
        for path in (self.folder / extra.name for extra in EXTRAS if extra.is_in(self.folder)):
            format_of(path, read_bytes(path))
        self._game = chain.last, current_game(chain)
        self._chain, self._extra_stamps = chain, stamps

    def _stamp_extras(self) -> list[Stamp | None]:
        return [stamp(self.folder / extra.name) for extra in EXTRAS]

    def _extra(self, extra: Extra[T]) -> list[T]:
        now = stamp(self.folder / extra.name)
        known = self._extras.get(extra.name)
        if known is None or known[0] != now:
            try:
                known = self._extras[extra.name] = now, extra.read(self.folder)
            except Damaged:
                # Another program may be halfway through it. Play goes on, and a change is refused.
                if known is None:
                    raise
        return known[1]


def current_game(chain: Chain) -> Game:
    try:
        game = game_at(chain, cursor_of(chain).tip)
    except BrokenHistory as error:
        fault = f"has an entry, {error.number}, about a character or fight that is not there"
        raise Damaged(chain.path(chapter_of(error.number, chain.size)), fault) from error
    if not is_playable(game):
        fault = "leads to a game with a sheet or a queue that cannot be played"
        raise Damaged(chain.path(chain.count), fault)
    return game


def modified(path: Path) -> datetime:
    found = stamp(path)
    return datetime.fromtimestamp(found.modified / 1e9 if found else 0, UTC)
