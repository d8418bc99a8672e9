"""A chapter: one file with a run of entries, and the game as it stood before them."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any
from zlib import crc32

import msgspec
from tinydb.table import Document

from gmdesk.base.values import Value, replace
from gmdesk.engine.history.entry import Cursor, Entry, Snapshot
from gmdesk.storage.database import Database
from gmdesk.storage.disk import read_bytes
from gmdesk.storage.documents import (
    FORMAT,
    OLDEST_FORMAT,
    checksum,
    convert,
    decode,
    decoding,
    format_of,
)
from gmdesk.storage.errors import Damaged, entries_named
from gmdesk.storage.folder import chapter_name


class About(Value, frozen=True):
    """A chapter's `about` document."""

    format: int
    first: int
    last: int
    """It is written with each entry, so that the loss of the latest one shows."""
    snapshot: msgspec.Raw
    previous: str = ""
    """The checksum that ended the chapter before."""
    checksums: tuple[str, ...] = ()
    """The snapshot's, then each entry's. They precede the entries, so a cut file keeps them."""
    continued: bool = False
    """It is set once the next chapter exists, so that the loss of that one shows."""


class _ChapterFile(msgspec.Struct):
    """Values are left as stored, since checksums need that text and decoding needs the format."""

    about: dict[int, About]
    entries: dict[int, msgspec.Raw]


class Chapter(Value, frozen=True):
    first: int
    snapshot: Snapshot
    entries: tuple[Entry, ...] = ()
    previous: str = ""
    checksums: tuple[str, ...] = ()
    continued: bool = False
    format: int = FORMAT
    crc: int = 0
    """Of the bytes that it was read from."""

    @property
    def last(self) -> int:
        return self.first + len(self.entries) - 1

    @property
    def tip(self) -> int:
        """The latest entry that counts, at the chapter's end."""
        return self.entries[-1].after.tip if self.entries else self.snapshot.tip


def read_chapter(
    folder: Path, number: int, size: int, known_crc: int | None = None, *, full: bool
) -> Chapter:
    """One chapter, in any format, checked against itself alone.

    Bytes with the `known_crc` have had their checksums checked, which is half the cost of reading.
    """
    path = folder / chapter_name(number)
    data = read_bytes(path)
    # TinyDB is not used to read it, since a long scan would then build each entry twice.
    with decoding(path, data):
        try:
            file = decode(data, _ChapterFile)
        except msgspec.ValidationError:
            format_of(path, data)  # It may only be newer.
            raise
        if 1 not in file.about or not OLDEST_FORMAT <= file.about[1].format <= FORMAT:
            format_of(path, data)
        about = file.about[1]
        snapshot = decode(about.snapshot, Snapshot, about.format)
        found = {key: decode(stored, Entry, about.format) for key, stored in file.entries.items()}

    first = (number - 1) * size + 1
    if about.first != first:
        raise Damaged(path, f"begins at entry {about.first}, not at {first}")
    if not first - 1 <= about.last < first + size or not 0 <= snapshot.tip < first:
        raise Damaged(path, "has an opening record that does not fit it")
    numbers = range(first, first + size if full or about.continued else about.last + 1)
    if lost := [each for each in numbers if each not in found]:
        raise Damaged(path, f"has lost {entries_named(lost).lower()}")
    if len(found) != len(numbers) or about.last != numbers.stop - 1:
        raise Damaged(path, "holds entries that do not belong in it")
    entries = tuple(found[each] for each in numbers)
    tip = snapshot.tip
    for each, entry in enumerate(entries, first):
        if entry.number != each or entry.before.tip != tip or not is_sound(entry):
            raise Damaged(path, f"has an entry, {each}, that does not follow from those before it")
        tip = entry.rewinds_to.tip if entry.rewinds_to else each
    if (crc := crc32(data)) != known_crc:
        _check_checksums(path, about, file.entries)
    previous, checksums = about.previous, about.checksums
    return Chapter(
        first, snapshot, entries, previous, checksums, about.continued, about.format, crc
    )


def read_additions(path: Path, known: Chapter) -> Chapter | None:
    """The chapter with the entries that it has gained. None if anything else has happened to it.

    It builds and checks only those, for a reader that follows a writer command by command.
    """
    data = read_bytes(path)
    with decoding(path, data):
        file = decode(data, _ChapterFile)
        about, count = file.about.get(1), len(known.checksums)
        if about and about.format > FORMAT:
            return None
        if not (about and count) or about.continued or about.checksums[:count] != known.checksums:
            return None
        entries = known.entries
        for number, own in enumerate(about.checksums[count:], known.last + 1):
            stored = file.entries.get(number)
            if stored is None or checksum(about.checksums[number - known.first], stored) != own:
                return None
            entries += (decode(stored, Entry),)
    return replace(known, entries=entries, checksums=about.checksums, crc=crc32(data))


class _Links(msgspec.Struct):
    amends: int = 0
    rewinds_to: Cursor | None = None


class _LinksFile(msgspec.Struct):
    entries: dict[int, _Links]


def skim_corrections(path: Path, known_crc: int | None) -> list[Entry] | None:
    """A chapter's corrections, without building its other entries. None unless it is unchanged."""
    data = read_bytes(path)
    if crc32(data) != known_crc:
        return None
    with decoding(path, data):
        links = decode(data, _LinksFile).entries
        numbers = sorted(key for key, each in links.items() if each.amends or each.rewinds_to)
        stored = decode(data, _ChapterFile).entries if numbers else {}
        return [decode(stored[number], Entry) for number in numbers]


def _check_checksums(path: Path, about: About, entries: dict[int, msgspec.Raw]) -> None:
    if len(about.checksums) != (0 if about.format == OLDEST_FORMAT else len(entries) + 1):
        raise Damaged(path, "has checksums that do not fit its entries")
    changed = []
    if about.checksums and checksum(about.previous, about.snapshot) != about.checksums[0]:
        changed.append("its snapshot")
    if numbers := edited_entries(about, entries):
        changed.append(entries_named(numbers).lower())
    if changed:
        raise Damaged(path, f"has been changed since it was saved, in {' and '.join(changed)}")


def edited_entries(about: About, entries: dict[int, msgspec.Raw]) -> list[int]:
    """Each entry is tried against the stored checksum before it, so one edit names one entry."""
    return [
        number
        for number, (previous, own) in enumerate(pairwise(about.checksums), about.first)
        if number in entries and checksum(previous, entries[number]) != own
    ]


def is_sound(entry: Entry) -> bool:
    """Whether it points only backward, so that every walk through the history ends."""
    number, before, to = entry.number, entry.before, entry.rewinds_to
    return (
        0 <= before.tip < number
        and 0 <= before.redo < number
        and 0 <= entry.amends < number
        and (to is None or (0 <= to.tip < number and 0 <= to.redo <= number))
        and entry.time.tzinfo is not None
    )


def begin_chapter(
    path: Path, first: int, snapshot: Snapshot, previous: str
) -> tuple[Chapter, Database]:
    """An empty chapter, which is not on disk until its database is committed."""
    document = _document(snapshot)
    checksums = (checksum(previous, document),)
    about = {"first": first, "last": first - 1, "previous": previous, "checksums": checksums}
    database = Database.blank(path, "entries", **about, snapshot=document)
    return Chapter(first, snapshot, (), previous, checksums), database


def add_entries(chapter: Chapter, database: Database, entries: Sequence[Entry]) -> Chapter:
    """The chapter with these entries, which are not on disk until its database is committed."""
    documents = []
    for entry in entries:
        follows = (entry.number, entry.before.tip) == (chapter.last + 1, chapter.tip)
        if not (follows and is_sound(entry)):
            raise ValueError(f"Entry {entry.number} does not follow entry {chapter.last}.")
        document = _document(entry)
        checksums = (*chapter.checksums, checksum(chapter.checksums[-1], document))
        chapter = replace(chapter, entries=(*chapter.entries, entry), checksums=checksums)
        documents.append(Document(document, entry.number))
    database.table("entries").insert_multiple(documents)
    about = {"format": FORMAT, "last": chapter.last, "checksums": chapter.checksums}
    database.table("about").update(about)
    return replace(chapter, format=FORMAT)


def _document(value: Entry | Snapshot) -> dict[str, Any]:
    """It is read back at once, so that a field of the wrong type cannot spoil the save."""
    document: dict[str, Any] = msgspec.to_builtins(value)
    convert(document, type(value))
    return document
