"""A save's chapters as one log, checked against each other, the head and the end."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from gmdesk.base.errors import Refusal
from gmdesk.base.progress import Progress, unwatched
from gmdesk.base.values import replace
from gmdesk.engine.history.entry import Entry, Snapshot
from gmdesk.engine.history.log import BrokenHistory, game_at
from gmdesk.engine.state.game import Game
from gmdesk.storage.chapter import (
    Chapter,
    add_entries,
    begin_chapter,
    read_additions,
    read_chapter,
    skim_corrections,
)
from gmdesk.storage.database import Database
from gmdesk.storage.disk import Stamp, stamp
from gmdesk.storage.documents import OLDEST_FORMAT
from gmdesk.storage.errors import Damaged, Overtaken, trying_to
from gmdesk.storage.folder import chapter_name, chapter_of, conflicted, contents
from gmdesk.storage.head import END, HEAD, End, read_end, read_head, update_end, write_head
from gmdesk.storage.playback import is_playable

_CHAPTERS_CACHED = 8
_MIXED = "they come from different copies of the save"
_PUT_BACK = "an older version has been put back"


class ChapterLog:
    """The entries as they stood when it was read. Full chapters are read when they are needed.

    Only a `SaveWriter` may write through it, since that holds the lock and upgrades an older save.
    """

    def __init__(
        self, folder: Path, progress: Progress = unwatched, *, beside_a_writer: bool = False
    ) -> None:
        """A reader that is `beside_a_writer` passes over conflicted copies, as the writer does."""
        self.folder = folder
        # Each stamp is taken before its file is read, so that a change in between is not missed.
        self._stamps = {folder / name: stamp(folder / name) for name in (END, HEAD)}
        # A writer updates the end and the head after the chapters, so a reader takes them first.
        end = read_end(folder / END)
        self.head, self.format = read_head(folder)
        self.size = self.head.chapter_size
        chapters, copies = contents(folder)
        for copy, original in () if beside_a_writer else copies.items():
            raise conflicted(copy, original)
        reached = chapter_of(end.entry, self.size) if end else 1
        self.count = max(len(self.head.full_chapters) + 1, reached, *chapters)

        self._checksums = dict(enumerate(self.head.checksums, 1))
        """The last checksum of each full chapter, by its number."""
        self._cached: dict[int, Chapter] = {}
        self._database: Database | None = None
        self._adapter = None
        if self.format == OLDEST_FORMAT:
            from gmdesk.storage.format1_snapshots import Adapter

            self._adapter = Adapter(self)
        self.unconfirmed = self._unconfirmed(self._stamps[folder / HEAD])
        for done, number in enumerate(self.unconfirmed):
            progress(done, len(self.unconfirmed))
            self.chapter(number)
        self.last_chapter = self._read_last()
        if end:
            self._check_end(end)

    @property
    def last(self) -> int:
        return self.last_chapter.last

    def entry(self, number: int) -> Entry:
        if number >= 1 and (chapter := chapter_of(number, self.size)) <= self.count:
            entries, index = self.chapter(chapter).entries, (number - 1) % self.size
            if index < len(entries):
                return entries[index]
        raise Refusal(f"There is no entry {number}: the save has {self.last:,}.")

    def corrections(self) -> Iterator[Entry]:
        """Newest first. A damaged chapter is refused, though it may have had none."""
        for number in range(self.count, 0, -1):
            is_full = number < self.count
            found = skim_corrections(self.path(number), self.head.crc(number)) if is_full else None
            if found is None:
                found = [each for each in self.chapter(number).entries if each.is_correction]
            yield from reversed(found)

    def checksum(self, number: int) -> str:
        """An entry's. It is empty in a format that has none."""
        if number == self.last_chapter.first - 1:
            return self.last_chapter.previous
        chapter = self.chapter(chapter_of(number, self.size))
        return chapter.checksums[number - chapter.first + 1] if chapter.checksums else ""

    def snapshot(self, number: int) -> Snapshot:
        return self.chapter(chapter_of(number, self.size)).snapshot

    def game(self) -> Game:
        """The game after the last entry."""
        try:
            game = game_at(self, self.last_chapter.tip)
        except BrokenHistory as error:
            fault = f"has an entry, {error.number}, about a character or fight that is not there"
            raise Damaged(self.path(chapter_of(error.number, self.size)), fault) from error
        if not is_playable(game):
            fault = "leads to a game with a sheet or a queue that cannot be played"
            raise Damaged(self.path(self.count), fault)
        return game

    def chapter(self, number: int) -> Chapter:
        if number == self.count:
            return self.last_chapter
        chapter = self._cached.pop(number, None) or self._read(number, full=True)
        self._cached[number] = chapter
        if len(self._cached) > _CHAPTERS_CACHED:
            del self._cached[next(iter(self._cached))]
        return chapter

    def path(self, number: int) -> Path:
        return self.folder / chapter_name(number)

    def changed(self) -> Path | None:
        """The last chapter, the end or the head, if one is no longer as it was read."""
        return next((path for path, seen in self._stamps.items() if stamp(path) != seen), None)

    def take_additions(self) -> bool:
        """Catches up with a writer who has only added to the last chapter. False if not so."""
        stamps = {path: stamp(path) for path in self._stamps}
        if stamps[self.folder / HEAD] != self._stamps[self.folder / HEAD]:
            return False
        if not (chapter := read_additions(self.path(self.count), self.last_chapter)):
            return False
        self.last_chapter, self._stamps = chapter, stamps
        return True

    def _unconfirmed(self, head: Stamp | None) -> list[int]:
        """The full chapters whose size or date does not fit the head, which opening must read.

        That is no proof of damage: an editor may have re-saved one.
        """
        start, sizes = f"{self.folder}/", self.head.full_chapters
        return [
            number
            for number in range(1, self.count)
            if not (head and number in self._checksums)
            or not (now := stamp(start + chapter_name(number)))
            or now.size != sizes[number - 1]
            or now.modified > head.modified
        ]

    def _read_last(self) -> Chapter:
        while True:
            path = self.path(self.count)
            seen = stamp(path)
            chapter = self._read(self.count, full=False)
            if not chapter.continued:
                self._stamps = {path: seen} | self._stamps
                return chapter
            # The next is missing, or else a writer has begun it since the folder was listed.
            self.count += 1

    def _read(self, number: int, *, full: bool) -> Chapter:
        path = self.path(number)
        chapter = read_chapter(self.folder, number, self.size, self.head.crc(number), full=full)
        if chapter.format == OLDEST_FORMAT < self.format:
            raise self._outdated(number)
        if chapter.checksums:
            if number > 1 and chapter.previous != self._last_checksum(number - 1):
                raise Damaged(path, f"does not follow from {chapter_name(number - 1)}: {_MIXED}")
            own = chapter.checksums[-1]
            if full and self._checksums.setdefault(number, own) != own:
                raise Damaged(path, f"is not the version that {HEAD} records: {_MIXED}")
        return self._adapter.adapt(path, chapter) if self._adapter else chapter

    def _last_checksum(self, number: int) -> str:
        if number not in self._checksums:
            # An upgrade goes in order, so one that has overtaken this reader has done this chapter.
            chapter = read_chapter(self.folder, number, self.size, full=True)
            if chapter.format == OLDEST_FORMAT:
                raise self._outdated(number)
            self._checksums[number] = chapter.checksums[-1]
        return self._checksums[number]

    def _outdated(self, number: int) -> Damaged:
        return Damaged(self.path(number), f"is from before the save was upgraded: {_PUT_BACK}")

    def _check_end(self, end: End) -> None:
        number = chapter_of(end.entry, self.size)
        if end.entry > self.last:
            fault = f"ends at entry {self.last}, but the save had reached entry {end.entry}"
            raise Damaged(self.path(number), f"{fault}: {_PUT_BACK}")
        chapter = self.chapter(number)
        if chapter.checksums and chapter.checksums[end.entry - chapter.first + 1] != end.checksum:
            fault = f"does not have the entry {end.entry} that {END} records"
            raise Damaged(self.path(number), f"{fault}: {_MIXED}")

    def extend(self, entries: Sequence[Entry], before: Callable[[int], Snapshot]) -> None:
        """Adds entries, in an order that leaves the save whole after every write."""
        while entries:
            if len(self.last_chapter.entries) == self.size:
                self._begin_chapter(before(self.last + 1))
            if len(self.head.full_chapters) < self.count - 1:
                self.confirm_chapters()
            room = self.size - len(self.last_chapter.entries)
            self._insert(entries[:room])
            entries = entries[room:]

    def confirm_chapters(self) -> None:
        """Marks each unconfirmed chapter as continued, and then records it in the head."""
        sizes = dict(enumerate(self.head.full_chapters, 1))
        crcs = dict(enumerate(self.head.crcs, 1))
        for number in self.unconfirmed:
            path, chapter = self.path(number), self._read(number, full=True)
            if not chapter.continued:
                database = Database(path)
                database.table("about").update({"continued": True})
                database.commit()
                chapter = self._read(number, full=True)
            crcs[number] = chapter.crc
            with trying_to("read", path):
                sizes[number] = path.stat().st_size
        checksums = tuple(self._checksums[number] for number in sizes)
        head = replace(
            self.head,
            full_chapters=tuple(sizes.values()),
            checksums=checksums,
            crcs=tuple(crcs.get(number, 0) for number in sizes),
        )
        write_head(self.folder, head)
        self.head, self.unconfirmed = head, []
        self._stamps[self.folder / HEAD] = stamp(self.folder / HEAD)

    def _begin_chapter(self, snapshot: Snapshot) -> None:
        """It starts empty and the head follows, so no failure here can half keep an entry."""
        path, previous = self.path(self.count + 1), self.last_chapter.checksums[-1]
        if stamp(path):
            raise Overtaken(path)
        if snapshot.tip != self.last_chapter.tip:
            raise ValueError(f"The snapshot is not of the game before entry {self.last + 1}.")
        with trying_to("write", path):
            chapter, database = begin_chapter(path, self.last + 1, snapshot, previous)
        database.commit()
        del self._stamps[self.path(self.count)]
        self.unconfirmed.append(self.count)
        self._checksums[self.count] = previous
        self.last_chapter, self.count, self._database = chapter, self.count + 1, database
        self._stamps = {path: stamp(path)} | self._stamps

    def _insert(self, entries: Sequence[Entry]) -> None:
        path = self.path(self.count)
        # TinyDB changes its tables before it writes, so after a failure they are read afresh.
        database, self._database = self._database, None
        if database is None:
            database = Database(path)
        with trying_to("write", path):
            chapter = add_entries(self.last_chapter, database, entries)
        database.commit()
        self.last_chapter, self._database = chapter, database
        self._stamps[path] = stamp(path)
        update_end(self.folder, chapter.last, chapter.checksums[-1])
        self._stamps[self.folder / END] = stamp(self.folder / END)
