"""Reading a save. It takes no lock, so it works beside a writer."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

from gmdesk.base.errors import Refusal
from gmdesk.game.entry import Entry, Snapshot
from gmdesk.game.history import BrokenHistory, cursor_of, game_at
from gmdesk.game.marks import Mark
from gmdesk.game.state import Game
from gmdesk.sheets.sheet import Sheet
from gmdesk.storage.chapters import Chapter, read_chapter
from gmdesk.storage.extras import CAST, EXTRAS, MARKS, NOTEBOOK, READING, Extra
from gmdesk.storage.faults import Damaged
from gmdesk.storage.files import Stamp, read_bytes, skim, stamp
from gmdesk.storage.folder import HEAD, chapter_name, conflicted, contents, read_head
from gmdesk.storage.replaying import is_playable

_CHAPTERS_KEPT = 8

T = TypeVar("T")


class Save:
    """The entries as they stood when it was opened or last refreshed. Use one for each thread."""

    _open: Chapter
    """The last chapter, to which entries are added."""
    _recent: Chapter

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._load()

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def chapter_size(self) -> int:
        return self._head.chapter_size

    @property
    def last(self) -> int:
        return self._open.last

    @property
    def last_played(self) -> datetime:
        return self.entry(self.last).time if self.last else modified(self.folder / HEAD)

    def entry(self, number: int) -> Entry:
        chapter = self._recent
        if not 0 <= number - chapter.first < len(chapter.entries):
            if not 1 <= number <= self.last:
                raise Refusal(f"There is no entry {number}: the save has {self.last:,}.")
            chapter = self._recent = self._chapter(self._number_for(number))
        return chapter.entries[number - chapter.first]

    def snapshot(self, number: int) -> Snapshot:
        return self._chapter(self._number_for(number)).snapshot

    def path_of(self, number: int) -> Path:
        """The file that holds an entry."""
        return self.folder / chapter_name(self._number_for(number))

    def game(self) -> Game:
        """As it stands after the last entry."""
        try:
            game = game_at(self, cursor_of(self).tip)
        except BrokenHistory as error:
            fault = f"has an entry, {error.number}, about a character or fight that is not there"
            raise Damaged(self.path_of(error.number), fault) from error
        if not is_playable(game):
            fault = "leads to a game with a sheet or a queue that cannot be played"
            raise Damaged(self.folder / chapter_name(self._count), fault)
        return game

    def notebook(self) -> str:
        return "\n".join(line.text for line in self._extra(NOTEBOOK))

    def marks(self) -> dict[int, Mark]:
        return {each.entry: each.mark for each in self._extra(MARKS)}

    def reading_position(self) -> tuple[str, int]:
        """A scene's key, and a line in it."""
        return next(((each.scene, each.line) for each in self._extra(READING)), ("", 0))

    def cast(self) -> dict[str, Sheet]:
        return {each.sheet.name: each.sheet for each in self._extra(CAST)}

    def refresh(self) -> bool:
        """Catches up with a writer. False if nothing had changed."""
        if all(stamp(path) == seen for path, seen in self._seen.items()):
            return False
        self._load()
        return True

    def _load(self) -> None:
        # Each stamp is taken before its file is read, so that a change in between is not missed.
        folder = self.folder
        names = (HEAD, *(extra.name for extra in EXTRAS))
        seen = {folder / name: stamp(folder / name) for name in names}
        head = read_head(folder)
        found = contents(folder)
        for copy, original in found.copies.items():
            raise conflicted(copy, original)
        for extra in EXTRAS:
            skim(folder / extra.name, read_bytes(folder / extra.name))

        # The head is written after a new chapter, so it may be behind but is never ahead.
        count = max([len(head.full_chapters) + 1, *found.chapters])
        doubted = _doubted(folder, count, head.full_chapters, seen[folder / HEAD])
        for number in doubted:
            read_chapter(folder, number, head.chapter_size, full=True)
        path = folder / chapter_name(count)
        seen[path] = stamp(path)
        self._open = self._recent = read_chapter(folder, count, head.chapter_size, full=False)

        self._head, self._count, self._seen, self._doubted = head, count, seen, doubted
        self._full: dict[int, Chapter] = {}
        self._extras: dict[str, list[Any]] = {}
        self.game()

    def _number_for(self, entry: int) -> int:
        return max(entry - 1, 0) // self._head.chapter_size + 1

    def _chapter(self, number: int) -> Chapter:
        if number == self._count:
            return self._open
        chapter = self._full.pop(number, None)
        if chapter is None:
            chapter = read_chapter(self.folder, number, self.chapter_size, full=True)
        self._full[number] = chapter
        if len(self._full) > _CHAPTERS_KEPT:
            del self._full[next(iter(self._full))]
        return chapter

    def _extra(self, extra: Extra[T]) -> list[T]:
        if extra.name not in self._extras:
            self._extras[extra.name] = extra.read(self.folder)
        return self._extras[extra.name]


def _doubted(folder: Path, count: int, sizes: tuple[int, ...], head: Stamp | None) -> list[int]:
    """The full chapters that may have changed since the head was written.

    Only these are read on opening. That is no proof of damage: an editor may have re-saved one.
    """
    start = f"{folder}/"
    return [
        number
        for number in range(1, count)
        if not (head and number <= len(sizes) and (now := stamp(start + chapter_name(number))))
        or now.size != sizes[number - 1]
        or now.modified > head.modified
    ]


def modified(path: Path) -> datetime:
    found = stamp(path)
    return datetime.fromtimestamp(found.modified / 1e9 if found else 0, UTC)
