"""Reading a save. It takes no lock, so it works beside a writer."""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

from gmdesk.base.progress import Progress, unwatched
from gmdesk.engine.history.campaign import Campaign
from gmdesk.engine.history.entry import Entry, Mark, Snapshot
from gmdesk.engine.sheets.sheet import Sheet
from gmdesk.engine.state.game import Game
from gmdesk.storage.campaign_cache import read_campaign
from gmdesk.storage.chapter_log import ChapterLog
from gmdesk.storage.disk import Stamp, read_bytes, stamp
from gmdesk.storage.documents import format_of
from gmdesk.storage.errors import Damaged
from gmdesk.storage.extras import CAST, EXTRAS, MARKS, NOTEBOOK, READING, Extra, text_of
from gmdesk.storage.folder import chapter_of
from gmdesk.storage.head import HEAD

T = TypeVar("T")


class Save:
    """The entries as they stood when it was opened or last refreshed. Use one for each thread.

    The notebook, marks and cast are given as they are on disk now.
    """

    _log: ChapterLog
    _game: tuple[int, Game]
    """The game after that many entries. Opening works it out, and the desk asks for it next."""

    def __init__(
        self, folder: Path, progress: Progress = unwatched, *, beside_a_writer: bool = False
    ) -> None:
        """A view that follows the desk is `beside_a_writer`: a conflicted copy does not stop it."""
        self.folder, self.name = folder, folder.name
        self._beside_a_writer = beside_a_writer
        self._extras: dict[str, tuple[Stamp | None, list[Any]]] = {}
        self._campaign: tuple[int, str, Campaign] | None = None
        """After that many entries, the last of which had that checksum."""
        self._load(progress)

    @property
    def chapter_size(self) -> int:
        return self._log.size

    @property
    def last(self) -> int:
        return self._log.last

    @property
    def last_played(self) -> datetime:
        return self.entry(self.last).time if self.last else modified(self.folder / HEAD)

    def entry(self, number: int) -> Entry:
        return self._log.entry(number)

    def corrections(self) -> Iterator[Entry]:
        return self._log.corrections()

    def snapshot(self, number: int) -> Snapshot:
        return self._log.snapshot(number)

    def path_of(self, number: int) -> Path:
        """The file that holds an entry."""
        return self._log.path(chapter_of(number, self.chapter_size))

    def game(self) -> Game:
        """The game after the last entry."""
        if self._game[0] != self.last:
            self._game = self.last, self._log.game()
        return self._game[1]

    def campaign(self) -> Campaign:
        """After the last entry. It is this save's own, and changes as entries are added."""
        log = self._log
        number, checksum, campaign = self._campaign or (-1, "", Campaign())
        if not 0 <= number <= log.last or (number and log.checksum(number) != checksum):
            number, campaign = read_campaign(log)
        for each in range(number + 1, log.last + 1):
            campaign.absorb(log.entry(each).filed)
        self._campaign = log.last, log.checksum(log.last) if log.last else "", campaign
        self._caught_up(log.last - number)
        return campaign

    def _caught_up(self, entries: int) -> None:
        """So many entries had to be read for the campaign."""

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
        if not self._log.changed() and self._stamp_extras() == self._extra_stamps:
            return False
        self._load()
        return True

    def follow(self) -> bool:
        """As `refresh`, but what it has read already it takes on trust, which is far quicker."""
        if not self._log.changed():
            return False
        if not self._log.take_additions():
            self._load()
        return True

    def _load(self, progress: Progress = unwatched) -> None:
        stamps = self._stamp_extras()
        log = ChapterLog(self.folder, progress, beside_a_writer=self._beside_a_writer)
        for path in (self.folder / extra.name for extra in EXTRAS):
            format_of(path, read_bytes(path))
        self._game = log.last, log.game()
        self._log, self._extra_stamps = log, stamps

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


def modified(path: Path) -> datetime:
    found = stamp(path)
    return datetime.fromtimestamp(found.modified / 1e9 if found else 0, UTC)
