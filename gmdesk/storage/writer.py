"""Writing a save. Each change takes effect at one atomic replace, or is refused."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Self, TypeVar

import msgspec

from gmdesk.base.errors import Refusal
from gmdesk.base.merging import merge
from gmdesk.base.progress import Progress, long_job, unwatched
from gmdesk.engine.history.entry import Entry, Mark, Snapshot
from gmdesk.engine.sheets.sheet import Sheet
from gmdesk.engine.state import installed
from gmdesk.engine.state.game import Game
from gmdesk.storage import extras
from gmdesk.storage.campaign_cache import write_campaign
from gmdesk.storage.chapter import Chapter, begin_chapter
from gmdesk.storage.chapter_log import ChapterLog
from gmdesk.storage.documents import FORMAT, decode
from gmdesk.storage.errors import Overtaken, trying_to
from gmdesk.storage.extras import NotebookLine, text_of
from gmdesk.storage.folder import chapter_name, check_vacant, copy_pages, locked, put_in_place
from gmdesk.storage.head import CHAPTER_SIZE, Head, create_end, read_head, write_head
from gmdesk.storage.save import Save

_MAX_CHAPTERS_UNCACHED = 10

T = TypeVar("T")


class SaveWriter(Save):
    """A save that is open for play. It holds the lock until `close`.

    A save in an older format is not written to until the GM changes something, which upgrades it.
    """

    def __init__(self, folder: Path) -> None:
        read_head(folder)  # A save that the head refuses is left without even a lock file.
        with ExitStack() as stack:
            stack.enter_context(locked(folder))
            with long_job("Opening the save") as progress:
                super().__init__(folder, progress)
            self._lock: ExitStack | None = stack.pop_all()
        self._chapters_uncached = 0
        self._notebook_seen: str | None = None
        self._unsaved_position: tuple[str, int] | None = None
        if self._log.unconfirmed and self._log.format == FORMAT:
            with suppress(Refusal):  # This only spares the next opening from reading them again.
                self._log.confirm_chapters()

    @classmethod
    def create(
        cls, folder: Path, game: Game, cast: Iterable[Sheet] = (), chapter_size: int = CHAPTER_SIZE
    ) -> Self:
        with drafting(folder, game, chapter_size) as draft:
            draft.shelve(cast)
        return cls(folder)

    def close(self) -> None:
        if self._lock:
            with self._lock, suppress(Refusal):
                if self._chapters_uncached:
                    self._write_cache()
        self._lock = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def append(self, entry: Entry, before: Snapshot) -> None:
        """`before` is kept only if the entry opens a chapter."""
        self.extend([entry], lambda number: before)
        if self.last % self.chapter_size == 0:
            self._chapters_uncached += 1
        # A long campaign's cache takes several commands' time to write, so it mostly waits
        # for `close`.
        if self._chapters_uncached == _MAX_CHAPTERS_UNCACHED:
            self._write_cache()

    def _caught_up(self, entries: int) -> None:
        if entries > self.chapter_size and self._lock and self._log.format == FORMAT:
            self._write_cache()

    def _write_cache(self) -> None:
        self._chapters_uncached = 0
        write_campaign(self._log, self.campaign())

    def extend(self, entries: Sequence[Entry], before: Callable[[int], Snapshot]) -> None:
        """Adds many entries, with one write a chapter. `before` is given an entry's number."""
        self._prepare_to_write()
        if changed := self._log.changed():
            self._read_again(changed)
            self._prepare_to_write()  # An older head may have been put back.
        self._log.extend(entries, before)

    def notebook(self) -> str:
        self._notebook_seen = super().notebook()
        return self._notebook_seen

    def write_notebook(self, text: str, base: str | None = None) -> str:
        """Keeps any change made on disk too, and returns the notebook as it now stands.

        `base` is the text that `text` was edited from: by default, the last read or written here.
        """
        self._check_open()
        on_disk = text_of(extras.NOTEBOOK.read(self.folder))
        if base is None:
            base = on_disk if self._notebook_seen is None else self._notebook_seen
        merged = merge(base, text, on_disk)
        if merged != on_disk:
            with self._editing(extras.NOTEBOOK) as lines:
                if text_of(lines) != on_disk:  # It may have changed during a long upgrade.
                    merged = merge(base, text, text_of(lines))
                lines[:] = map(NotebookLine, merged.split("\n"))
        self._notebook_seen = merged
        return merged

    def set_mark(self, number: int, mark: Mark) -> None:
        self.entry(number)  # This refuses a number that has no entry.
        with self._editing(extras.MARKS) as marks:
            marks[:] = [each for each in marks if each.entry != number]
            if mark != Mark():
                marks.append(extras.MarkedEntry(number, mark))

    def reading_position(self) -> tuple[str, int]:
        return self._unsaved_position or super().reading_position()

    def set_reading_position(self, key: str, line: int) -> None:
        if self._log.format < FORMAT:
            self._unsaved_position = key, line  # Only looking at a save must not upgrade it.
            return
        self._unsaved_position = None
        if (key, line) != self.reading_position():
            with self._editing(extras.READING) as positions:
                positions[:] = [extras.ReadingPosition(key, line)]

    def shelve(self, sheets: Iterable[Sheet]) -> None:
        """Adds sheets to the cast, in place of any of the same name."""
        known = {each.key: each for each in self._extra(extras.CAST)}
        given = extras.cast_by_key(sheets)
        if changed := {key: each for key, each in given.items() if each != known.get(key)}:
            with self._editing(extras.CAST) as cast:
                added = changed.keys() - {each.key for each in cast}
                cast[:] = [changed.get(each.key, each) for each in cast]
                cast += [each for key, each in changed.items() if key in added]

    @contextmanager
    def _editing(self, extra: extras.Extra[T]) -> Iterator[list[T]]:
        self._prepare_to_write()
        with extra.editing(self.folder) as values:
            yield values
        self._extras.pop(extra.name, None)

    def _check_open(self) -> None:
        if not self._lock:
            raise Refusal(f"The save “{self.name}” has been closed.")

    def _prepare_to_write(self) -> None:
        self._check_open()
        if self._log.format == FORMAT:
            return
        from gmdesk.storage.upgrade import upgrade

        # Any chapter may have changed since it was read, if only by an upgrade that failed.
        path = self.path_of(self.last)
        self._read_again(path)
        if self._log.format < FORMAT:
            upgrade(self._log)
            self._read_again(path)
        if self._unsaved_position:
            with suppress(Refusal):  # A reading position is not worth refusing a command for.
                self.set_reading_position(*self._unsaved_position)

    def _read_again(self, changed: Path) -> None:
        """An editor or a sync tool heeds no lock, and what it wrote must not be overwritten."""
        with long_job("Reading the save") as progress:
            log = ChapterLog(self.folder, progress)
        if _as_read_back(log.last_chapter) != _as_read_back(self._log.last_chapter):
            raise Overtaken(changed)
        self._log = log


def _as_read_back(chapter: Chapter) -> tuple[int, Snapshot, list[Entry]]:
    """What a chapter says, in a form that compares equal whether or not it has been on disk."""
    stored = msgspec.json.encode((chapter.first, chapter.snapshot, chapter.entries))
    return decode(stored, tuple[int, Snapshot, list[Entry]])


@contextmanager
def drafting(folder: Path, game: Game, chapter_size: int) -> Iterator[SaveWriter]:
    """A new save, built out of sight. It appears as `folder` whole, or not at all."""
    check_vacant(folder)
    head = Head(chapter_size, (), (), game.rules_name, installed.package_of(game.rules_name))
    draft = folder.with_name(f".draft-{os.urandom(6).hex()}")
    try:
        with trying_to("create", folder):
            draft.mkdir(parents=True)
            chapter, database = begin_chapter(draft / chapter_name(1), 1, Snapshot(0, game), "")
        database.commit()
        write_head(draft, head)
        create_end(draft, 0, chapter.checksums[-1])
        for extra in extras.EXTRAS:
            extra.write(draft, [])
        with SaveWriter(draft) as writer:
            yield writer
        put_in_place(draft, folder)
    except Refusal as refusal:
        # The GM knows the save by its own name, and not by the draft's.
        refusal.args = (str(refusal).replace(draft.name, folder.name),)
        raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def copy(
    save: Save, folder: Path, as_of: int | None = None, progress: Progress = unwatched
) -> None:
    """Writes a new save with the entries up to `as_of`. The original may be in play."""
    last = save.last if as_of is None else as_of
    if not 0 <= last <= save.last:
        raise Refusal(f"“{save.name}” has no entry {last}. Choose from 0 to {save.last}.")
    size = save.chapter_size
    with drafting(folder, save.snapshot(0).game, size) as draft:
        for first in range(1, last + 1, size):
            progress(first, last)
            numbers = range(first, min(first + size, last + 1))
            draft.extend([save.entry(number) for number in numbers], save.snapshot)
        for extra in extras.EXTRAS:
            values = extra.read(save.folder)
            if extra is extras.MARKS:
                values = [each for each in values if each.entry <= last]
            extra.write(draft.folder, values)
        copy_pages(save.folder, draft.folder)
