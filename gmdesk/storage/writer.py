"""Writing a save. Each change takes effect at one atomic replace, or is refused."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import msgspec
from tinydb import Query
from tinydb.table import Document, Table

from gmdesk.base.errors import Refusal
from gmdesk.base.values import replace
from gmdesk.game.entry import Entry, Snapshot
from gmdesk.game.marks import Mark
from gmdesk.game.state import Game
from gmdesk.sheets.sheet import Sheet
from gmdesk.storage import extras
from gmdesk.storage.chapters import Chapter, is_sound, read_chapter
from gmdesk.storage.faults import trying_to
from gmdesk.storage.files import Database, stamp, sync_folder
from gmdesk.storage.folder import CHAPTER_SIZE, Head, chapter_name, read_head, write_head
from gmdesk.storage.lock import locked
from gmdesk.storage.save import Save


class Writer(Save):
    """A save that is open for play. It holds the lock until `close`."""

    def __init__(self, folder: Path) -> None:
        read_head(folder)  # Not even a lock is put in a newer save, or in a folder that is none.
        with ExitStack() as stack:
            stack.enter_context(locked(folder))
            super().__init__(folder)
            self._lock: ExitStack | None = stack.pop_all()
        if self._doubted:
            with suppress(Refusal):  # This only spares the next opening from reading them again.
                self._record_sizes(self._doubted)

    @classmethod
    def create(
        cls, folder: Path, game: Game, cast: Iterable[Sheet] = (), chapter_size: int = CHAPTER_SIZE
    ) -> Self:
        with drafting(folder, game, chapter_size) as draft:
            draft.shelve(cast)
        return cls(folder)

    def close(self) -> None:
        if self._lock:
            self._lock.close()
        self._lock = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def append(self, entry: Entry, before: Snapshot) -> None:
        """`before` is kept only if the entry opens a chapter."""
        self.extend([entry], lambda number: before)

    def extend(self, entries: Sequence[Entry], before: Callable[[int], Snapshot]) -> None:
        """Many entries, with one write for each chapter. `before` is given an entry's number."""
        while entries:
            self._check_unchanged()
            if len(self._open.entries) == self.chapter_size:
                self._begin_chapter(before(self.last + 1))
            if len(self._head.full_chapters) < self._count - 1:
                self._record_sizes(range(len(self._head.full_chapters) + 1, self._count))
            room = self.chapter_size - len(self._open.entries)
            self._insert(entries[:room])
            entries = entries[room:]

    def write_notebook(self, text: str) -> None:
        with self._editing(extras.NOTEBOOK) as table:
            table.truncate()
            table.insert_multiple({"text": line} for line in text.split("\n"))

    def set_mark(self, number: int, mark: Mark) -> None:
        self.entry(number)
        with self._editing(extras.MARKS) as table:
            table.remove(Query().entry == number)
            if mark != Mark():
                table.insert(msgspec.to_builtins(extras.Marked(number, mark)))

    def set_reading_position(self, key: str, line: int) -> None:
        if (key, line) != self.reading_position():
            with self._editing(extras.READING) as table:
                table.truncate()
                table.insert(msgspec.to_builtins(extras.Position(key, line)))

    def shelve(self, sheets: Iterable[Sheet]) -> None:
        """Adds sheets to the cast, in place of any of the same name."""
        cast = {each.key: each for each in self._extra(extras.CAST)}
        given = {each.key: each for each in map(extras.Shelved.of, sheets)}
        if changed := [each for each in given.values() if each != cast.get(each.key)]:
            with self._editing(extras.CAST) as table:
                for each in changed:
                    table.upsert(msgspec.to_builtins(each), Query().key == each.key)

    def _load(self) -> None:
        self._database: Database | None = None
        super()._load()

    @contextmanager
    def _editing(self, extra: extras.Extra[Any]) -> Iterator[Table]:
        self._check_open()
        self._extras.pop(extra.name, None)
        database = extra.open(self.folder)
        yield database.table(extra.table)
        database.commit()

    @property
    def _path(self) -> Path:
        return self.folder / chapter_name(self._count)

    def _check_open(self) -> None:
        if not self._lock:
            raise Refusal(f"The save “{self.name}” has been closed.")

    def _check_unchanged(self) -> None:
        """An editor or a sync tool heeds no lock, and what it wrote must not be overwritten."""
        self._check_open()
        if (now := stamp(self._path)) == self._seen[self._path]:
            return
        if read_chapter(self.folder, self._count, self.chapter_size, full=False) != self._open:
            raise self._overtaken(self._path)
        self._seen[self._path], self._database = now, None

    def _overtaken(self, path: Path) -> Refusal:
        return Refusal(f"Another program has changed {path}. Quit, and open the save again.")

    def _begin_chapter(self, snapshot: Snapshot) -> None:
        """It starts empty and the head follows, so no failure here can half keep an entry."""
        chapter = Chapter(self.last + 1, snapshot)
        path = self.folder / chapter_name(self._count + 1)
        if stamp(path):
            raise self._overtaken(path)
        if snapshot.tip != self._open.tip:
            raise ValueError(f"The snapshot is not of the game before entry {chapter.first}.")
        self._database = _write_opening(path, chapter)
        del self._seen[self._path]
        self._open, self._count, self._seen[path] = chapter, self._count + 1, stamp(path)

    def _record_sizes(self, chapters: Iterable[int]) -> None:
        sizes = dict(enumerate(self._head.full_chapters, 1))
        for number in chapters:
            found = stamp(self.folder / chapter_name(number))
            sizes[number] = found.size if found else 0
        head = replace(self._head, full_chapters=tuple(sizes.values()))
        write_head(self.folder, head)
        self._head = head

    def _insert(self, entries: Sequence[Entry]) -> None:
        chapter = self._open
        documents = []
        for entry in entries:
            follows = (entry.number, entry.before.tip) == (chapter.last + 1, chapter.tip)
            if not (follows and is_sound(entry)):
                raise ValueError(f"Entry {entry.number} does not follow entry {chapter.last}.")
            documents.append(Document(_readable(entry), entry.number))
            chapter = Chapter(chapter.first, chapter.snapshot, (*chapter.entries, entry))

        # TinyDB changes its tables before it writes, so after a failure they are read afresh.
        database, self._database = self._database, None
        if database is None:
            database = Database(self._path)
        database.table("entries").insert_multiple(documents)
        database.table("about").update({"last": chapter.last})
        database.commit()
        self._open, self._database, self._seen[self._path] = chapter, database, stamp(self._path)


def _readable(value: Entry | Snapshot) -> dict[str, Any]:
    """As plain data. A value of the wrong type raises now, rather than spoiling the save."""
    document: dict[str, Any] = msgspec.to_builtins(value)
    msgspec.convert(document, type(value))
    return document


def _write_opening(path: Path, chapter: Chapter) -> Database:
    about = {"first": chapter.first, "last": chapter.last, "snapshot": _readable(chapter.snapshot)}
    database = Database.blank(path, "entries", about=about)
    database.commit()
    return database


@contextmanager
def drafting(folder: Path, game: Game, chapter_size: int) -> Iterator[Writer]:
    """A new save, built out of sight. It appears as `folder` whole, or not at all."""
    check_vacant(folder)
    draft = folder.with_name(f".draft-{os.urandom(6).hex()}")
    with trying_to("create", folder):
        draft.mkdir(parents=True)
    try:
        _write_opening(draft / chapter_name(1), Chapter(1, Snapshot(0, game)))
        write_head(draft, Head(chapter_size, ()))
        for extra in extras.EXTRAS:
            extra.write(draft, [])
        with Writer(draft) as writer:
            yield writer
        put_in_place(draft, folder)
    except Refusal as refusal:
        raise Refusal(str(refusal).replace(draft.name, folder.name)) from refusal
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def check_vacant(folder: Path) -> None:
    with trying_to("create", folder):
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise Refusal(f"{folder} already exists. Choose another name.")


def put_in_place(source: Path, folder: Path) -> None:
    check_vacant(folder)
    with trying_to("create", folder):
        with suppress(FileNotFoundError):
            folder.rmdir()  # Windows will not rename onto even an empty folder.
        source.rename(folder)
    sync_folder(folder.parent)
