"""A save's chapters as one history, checked against each other, the head and the end."""

from pathlib import Path

from gmdesk.base.errors import Refusal
from gmdesk.engine.entry import Entry, Snapshot
from gmdesk.storage import format1
from gmdesk.storage.chapters import Chapter, read_chapter
from gmdesk.storage.disk import Stamp, stamp
from gmdesk.storage.end import END, End, read_end
from gmdesk.storage.faults import Damaged
from gmdesk.storage.files import FORMAT
from gmdesk.storage.folder import chapter_name, chapter_of, conflicted, contents
from gmdesk.storage.head import HEAD, read_head

_CHAPTERS_KEPT = 8
_MIXED = "they come from different copies of the save"
_PUT_BACK = "an older version has been put back"


class Chain:
    """The history as it stood when it was read. Full chapters are read when they are needed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # Each stamp is taken before its file is read, so that a change in between is not missed.
        self.stamps = {folder / name: stamp(folder / name) for name in (END, HEAD)}
        # A writer moves the end and the head after the chapters, so a reader takes them first.
        end = read_end(folder / END)
        self.head, self.format = read_head(folder)
        self.size = self.head.chapter_size
        found = contents(folder)
        for copy, original in found.copies.items():
            raise conflicted(copy, original)
        reached = chapter_of(end.entry, self.size) if end else 1
        self.count = max(len(self.head.full_chapters) + 1, reached, *found.chapters)

        self._checksums = dict(enumerate(self.head.checksums, 1))
        """The last checksum of each full chapter, by its number."""
        self._full: dict[int, Chapter] = {}
        self._adapter = format1.Adapter(self) if self.format == format1.FORMAT else None
        self.doubted = self._doubted(self.stamps[folder / HEAD])
        for number in self.doubted:
            self.chapter(number)
        self.open = self._read_open()
        """The last chapter, to which entries are added."""
        if end:
            self._check_end(end)

    @property
    def last(self) -> int:
        return self.open.last

    def entry(self, number: int) -> Entry:
        if number < 1 or (chapter := chapter_of(number, self.size)) > self.count:
            raise self._no_entry(number)
        try:
            return self.chapter(chapter).entries[(number - 1) % self.size]
        except IndexError:
            raise self._no_entry(number) from None

    def snapshot(self, number: int) -> Snapshot:
        return self.chapter(chapter_of(number, self.size)).snapshot

    def chapter(self, number: int) -> Chapter:
        if number == self.count:
            return self.open
        chapter = self._full.pop(number, None) or self._read(number, full=True)
        self._full[number] = chapter
        if len(self._full) > _CHAPTERS_KEPT:
            del self._full[next(iter(self._full))]
        return chapter

    def path(self, number: int) -> Path:
        return self.folder / chapter_name(number)

    def changed(self) -> Path | None:
        """The head, the end or the open chapter, if one is no longer as it was read."""
        return next((path for path, seen in self.stamps.items() if stamp(path) != seen), None)

    def _no_entry(self, number: int) -> Refusal:
        return Refusal(f"There is no entry {number}: the save has {self.last:,}.")

    def _doubted(self, head: Stamp | None) -> list[int]:
        """The full chapters that the head does not vouch for. Only these are read on opening.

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

    def _read_open(self) -> Chapter:
        while True:
            path = self.path(self.count)
            seen = stamp(path)
            chapter = self._read(self.count, full=False)
            if not chapter.continued:
                self.stamps = {path: seen} | self.stamps
                return chapter
            # The next is missing, or else a writer has begun it since the folder was listed.
            self.count += 1

    def _read(self, number: int, *, full: bool) -> Chapter:
        path = self.path(number)
        chapter = read_chapter(self.folder, number, self.size, full=full)
        if chapter.format < self.format:
            raise self._outdated(number)
        if chapter.checksums:
            if number > 1 and chapter.previous != self._last_checksum(number - 1):
                before = chapter_name(number - 1)
                raise Damaged(path, f"does not follow from {before}: {_MIXED}")
            own = chapter.checksums[-1]
            if full and self._checksums.setdefault(number, own) != own:
                raise Damaged(path, f"is not the version that {HEAD} records: {_MIXED}")
        return self._adapter.adapt(path, chapter) if self._adapter else chapter

    def _last_checksum(self, number: int) -> str:
        if number not in self._checksums:
            # An upgrade goes in order, so one that has overtaken this reader has done this chapter.
            chapter = read_chapter(self.folder, number, self.size, full=True)
            if chapter.format < FORMAT:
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
