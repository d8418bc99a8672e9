"""Adding to a save's history, in an order that leaves it whole after every write."""

from collections.abc import Callable, Sequence
from pathlib import Path

from gmdesk.engine.entry import Entry, Snapshot
from gmdesk.storage import chapters
from gmdesk.storage.chain import Chain
from gmdesk.storage.disk import stamp
from gmdesk.storage.end import END, End, move_end
from gmdesk.storage.faults import Overtaken, trying_to
from gmdesk.storage.files import Database
from gmdesk.storage.head import HEAD, Head, write_head


class ChainWriter(Chain):
    """Its owner holds the lock, and upgrades an older save before adding to it."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._database: Database | None = None

    def extend(self, entries: Sequence[Entry], before: Callable[[int], Snapshot]) -> None:
        while entries:
            if len(self.open.entries) == self.size:
                self._begin_chapter(before(self.last + 1))
            if len(self.head.full_chapters) < self.count - 1:
                self.record_full_chapters()
            room = self.size - len(self.open.entries)
            self._insert(entries[:room])
            entries = entries[room:]

    def record_full_chapters(self) -> None:
        """Marks each doubted chapter as continued, and then has the head vouch for it."""
        sizes = dict(enumerate(self.head.full_chapters, 1))
        for number in self.doubted:
            path = self.path(number)
            if not self._read(number, full=True).continued:
                database = Database(path)
                chapters.mark_continued(database)
                database.commit()
            with trying_to("read", path):
                sizes[number] = path.stat().st_size
        checksums = tuple(self._checksums[number] for number in sizes)
        head = Head(self.size, tuple(sizes.values()), checksums)
        write_head(self.folder, head)
        self.head, self.doubted = head, []
        self._note_written(self.folder / HEAD)

    def _begin_chapter(self, snapshot: Snapshot) -> None:
        """It starts empty and the head follows, so no failure here can half keep an entry."""
        path, previous = self.path(self.count + 1), self.open.checksums[-1]
        if stamp(path):
            raise Overtaken(path)
        if snapshot.tip != self.open.tip:
            raise ValueError(f"The snapshot is not of the game before entry {self.last + 1}.")
        with trying_to("write", path):
            chapter, database = chapters.begin(path, self.last + 1, snapshot, previous)
        database.commit()
        del self.stamps[self.path(self.count)]
        self.doubted.append(self.count)
        self._checksums[self.count] = previous
        self.open, self.count, self._database = chapter, self.count + 1, database
        self.stamps = {path: stamp(path)} | self.stamps

    def _insert(self, entries: Sequence[Entry]) -> None:
        path = self.path(self.count)
        # TinyDB changes its tables before it writes, so after a failure they are read afresh.
        database, self._database = self._database, None
        if database is None:
            database = Database(path)
        with trying_to("write", path):
            chapter = chapters.add(self.open, database, entries)
        database.commit()
        self.open, self._database = chapter, database
        self._note_written(path)
        move_end(self.folder, End.at(chapter.last, chapter.checksums[-1]))
        self._note_written(self.folder / END)

    def _note_written(self, path: Path) -> None:
        self.stamps[path] = stamp(path)
