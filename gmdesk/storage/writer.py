"""Writing a save. Each change takes effect at one atomic replace, or is refused."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import msgspec
from tinydb import Query
from tinydb.table import Table

from gmdesk.base.errors import Refusal
from gmdesk.engine.entry import Entry, Snapshot
from gmdesk.engine.game import Game
from gmdesk.engine.marks import Mark
from gmdesk.sheets.sheet import Sheet
from gmdesk.storage import chapters, extras
from gmdesk.storage.chain_writer import ChainWriter
from gmdesk.storage.disk import rename
from gmdesk.storage.end import End, create_end
from gmdesk.storage.faults import Overtaken, trying_to
from gmdesk.storage.files import FORMAT
from gmdesk.storage.folder import chapter_name
from gmdesk.storage.head import CHAPTER_SIZE, Head, read_head, write_head
from gmdesk.storage.lock import locked
from gmdesk.storage.merge import merge
from gmdesk.storage.save import Save
from gmdesk.storage.upgrade import upgrade


class Writer(Save):
    """A save that is open for play. It holds the lock until `close`.

    A save in an older format is not written to until the GM changes something, which upgrades it.
    """

    _chain: ChainWriter

    def __init__(self, folder: Path) -> None:
        read_head(folder)  # Not even a lock is put in a newer save, or in a folder that is none.
        with ExitStack() as stack:
            stack.enter_context(locked(folder))
            super().__init__(folder)
            self._lock: ExitStack | None = stack.pop_all()
        self._notebook_seen: str | None = None
        self._unsaved_position: tuple[str, int] | None = None
        if self._chain.doubted and self._chain.format == FORMAT:
            with suppress(Refusal):  # This only spares the next opening from reading them again.
                self._chain.record_full_chapters()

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
        self._prepare_to_write()
        if changed := self._chain.changed():
            self._read_again(changed)
            self._prepare_to_write()  # An older head may have been put back.
        self._chain.extend(entries, before)

    def notebook(self) -> str:
        self._notebook_seen = super().notebook()
        return self._notebook_seen

    def write_notebook(self, text: str, base: str | None = None) -> str:
        """Keeps any change made on disk too, and returns the notebook as it now stands.

        `base` is the text that `text` was edited from: by default, the last read or written here.
        """
        self._check_open()
        on_disk = extras.text_of(extras.NOTEBOOK.read(self.folder))
        if base is None:
            base = on_disk if self._notebook_seen is None else self._notebook_seen
        merged = merge(base, text, on_disk)
        if merged != on_disk:
            if self._chain.format < FORMAT:
                self._upgrade()  # This takes a while, so the notebook is then read again.
                return self.write_notebook(text, base)
            with self._editing(extras.NOTEBOOK) as table:
                table.truncate()
                table.insert_multiple({"text": line} for line in merged.split("\n"))
        self._notebook_seen = merged
        return merged

    def set_mark(self, number: int, mark: Mark) -> None:
        self.entry(number)
        with self._editing(extras.MARKS) as table:
            table.remove(Query().entry == number)
            if mark != Mark():
                table.insert(msgspec.to_builtins(extras.Marked(number, mark)))

    def reading_position(self) -> tuple[str, int]:
        return self._unsaved_position or super().reading_position()

    def set_reading_position(self, key: str, line: int) -> None:
        if self._chain.format < FORMAT:
            self._unsaved_position = key, line  # Only looking at a save must not upgrade it.
            return
        self._unsaved_position = None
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

    def _read_chain(self) -> ChainWriter:
        return ChainWriter(self.folder)

    @contextmanager
    def _editing(self, extra: extras.Extra[Any]) -> Iterator[Table]:
        """The table as it is on disk now, so that what another program put in it is kept."""
        self._prepare_to_write()
        database = extra.open(self.folder)
        yield database.table(extra.table)
        database.commit()
        self._extras.pop(extra.name, None)

    def _check_open(self) -> None:
        if not self._lock:
            raise Refusal(f"The save “{self.name}” has been closed.")

    def _prepare_to_write(self) -> None:
        self._check_open()
        if self._chain.format < FORMAT:
            self._upgrade()

    def _upgrade(self) -> None:
        # Any chapter may have changed since it was read, if only by an upgrade that failed.
        path = self.path_of(self.last)
        self._read_again(path)
        if self._chain.format < FORMAT:
            upgrade(self._chain)
            self._read_again(path)
        if self._unsaved_position:
            with suppress(Refusal):  # A bookmark is not worth refusing a command for.
                self.set_reading_position(*self._unsaved_position)

    def _read_again(self, changed: Path) -> None:
        """An editor or a sync tool heeds no lock, and what it wrote must not be overwritten."""
        chain = self._read_chain()
        if _history(chain.open) != _history(self._chain.open):
            raise Overtaken(changed)
        self._chain = chain


def _history(chapter: chapters.Chapter) -> tuple[int, Snapshot, list[Entry]]:
    """What a chapter says, whatever its format, as it reads back: a tuple may become a list."""
    stored = msgspec.json.encode((chapter.first, chapter.snapshot, chapter.entries))
    return msgspec.json.decode(stored, type=tuple[int, Snapshot, list[Entry]])


@contextmanager
def drafting(folder: Path, game: Game, chapter_size: int) -> Iterator[Writer]:
    """A new save, built out of sight. It appears as `folder` whole, or not at all."""
    check_vacant(folder)
    draft = folder.with_name(f".draft-{os.urandom(6).hex()}")
    with trying_to("create", folder):
        draft.mkdir(parents=True)
    try:
        with trying_to("create", folder):
            chapter, database = chapters.begin(draft / chapter_name(1), 1, Snapshot(0, game), "")
        database.commit()
        write_head(draft, Head(chapter_size, ()))
        create_end(draft, End.at(0, chapter.checksums[-1]))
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
        rename(source, folder)
