"""A chapter: one file with a run of entries, and the game as it stood before them."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import msgspec
from tinydb.table import Document

from gmdesk.base.values import Value, replace
from gmdesk.engine.entry import Entry, Snapshot
from gmdesk.storage.checksums import chained, checksum
from gmdesk.storage.disk import read_bytes
from gmdesk.storage.faults import Damaged, entries_named
from gmdesk.storage.files import FIRST_WITH_CHECKSUMS, FORMAT, Database, decode, format_of
from gmdesk.storage.folder import chapter_name


class Opening(Value, frozen=True):
    """A chapter's `about` document."""

    format: int
    first: int
    last: int
    """Written with each entry, so that the loss of the latest one shows."""
    snapshot: Snapshot
    previous: str = ""
    """The checksum that ended the chapter before."""
    checksums: tuple[str, ...] = ()
    """The snapshot's, then each entry's. They come before the entries, to outlast a cut."""
    continued: bool = False
    """Set once the next chapter exists, so that the loss of that one shows."""


class Chapter(Value, frozen=True):
    first: int
    snapshot: Snapshot
    entries: tuple[Entry, ...] = ()
    previous: str = ""
    checksums: tuple[str, ...] = ()
    continued: bool = False
    format: int = FORMAT

    @property
    def last(self) -> int:
        return self.first + len(self.entries) - 1

    @property
    def tip(self) -> int:
        """The latest entry that counts, at the chapter's end."""
        return self.entries[-1].after.tip if self.entries else self.snapshot.tip


class _ChapterFile(msgspec.Struct):
    about: dict[int, Opening]
    entries: dict[int, Entry]


class _StoredOpening(msgspec.Struct):
    snapshot: msgspec.Raw


class _StoredFile(msgspec.Struct):
    about: dict[int, _StoredOpening]
    entries: dict[int, msgspec.Raw]


def read_chapter(folder: Path, number: int, size: int, *, full: bool) -> Chapter:
    """One chapter, in any format, checked against itself alone."""
    path = folder / chapter_name(number)
    data = read_bytes(path)
    # Straight to typed entries: through TinyDB, a long scan would build each twice.
    file = decode(path, data, _ChapterFile)
    if 1 not in file.about or file.about[1].format != FORMAT:
        format_of(path, data)
    opening = file.about[1]
    first = (number - 1) * size + 1
    if opening.first != first:
        raise Damaged(path, f"begins at entry {opening.first}, not at {first}")
    if not first - 1 <= opening.last < first + size or not 0 <= opening.snapshot.tip < first:
        raise Damaged(path, "has an opening record that does not fit it")

    numbers = range(first, first + size if full or opening.continued else opening.last + 1)
    if lost := [each for each in numbers if each not in file.entries]:
        raise Damaged(path, f"has lost {entries_named(lost).lower()}")
    if len(file.entries) != len(numbers) or opening.last != numbers.stop - 1:
        raise Damaged(path, "holds entries that do not belong in it")
    entries = tuple(file.entries[each] for each in numbers)
    tip = opening.snapshot.tip
    for each, entry in zip(numbers, entries, strict=True):
        if entry.number != each or entry.before.tip != tip or not is_sound(entry):
            raise Damaged(path, f"has an entry, {each}, that does not follow from those before it")
        tip = entry.rewinds_to.tip if entry.rewinds_to else each

    if len(opening.checksums) != (
        len(entries) + 1 if opening.format >= FIRST_WITH_CHECKSUMS else 0
    ):
        raise Damaged(path, "has checksums that do not fit its entries")
    if opening.checksums:
        _check_checksums(path, opening, decode(path, data, _StoredFile))
    return Chapter(
        first,
        opening.snapshot,
        entries,
        opening.previous,
        opening.checksums,
        opening.continued,
        opening.format,
    )


def _check_checksums(path: Path, opening: Opening, stored: _StoredFile) -> None:
    changed = []
    if checksum(opening.previous, stored.about[1].snapshot) != opening.checksums[0]:
        changed.append("its snapshot")
    if numbers := altered(opening, stored.entries):
        changed.append(entries_named(numbers).lower())
    if changed:
        raise Damaged(path, f"has been changed since it was saved, in {' and '.join(changed)}")


def altered(opening: Opening, documents: dict[int, msgspec.Raw]) -> list[int]:
    """Each entry is tried against the stored checksum before it, so one edit names one entry."""
    return [
        number
        for number, (previous, own) in enumerate(pairwise(opening.checksums), opening.first)
        if number in documents and checksum(previous, documents[number]) != own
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


def begin(path: Path, first: int, snapshot: Snapshot, previous: str) -> tuple[Chapter, Database]:
    """An empty chapter, which is not on disk until its database is committed."""
    document = _readable(snapshot)
    checksums = chained(previous, [document])
    about = {
        "first": first,
        "last": first - 1,
        "previous": previous,
        "checksums": checksums,
        "snapshot": document,
    }
    chapter = Chapter(first, snapshot, (), previous, checksums)
    return chapter, Database.blank(path, "entries", about=about)


def add(chapter: Chapter, database: Database, entries: Sequence[Entry]) -> Chapter:
    """The chapter with these entries, which are not on disk until its database is committed."""
    documents = []
    for entry in entries:
        follows = (entry.number, entry.before.tip) == (chapter.last + 1, chapter.tip)
        if not (follows and is_sound(entry)):
            raise ValueError(f"Entry {entry.number} does not follow entry {chapter.last}.")
        document = _readable(entry)
        checksums = chapter.checksums + chained(chapter.checksums[-1], [document])
        chapter = replace(chapter, entries=(*chapter.entries, entry), checksums=checksums)
        documents.append(Document(document, entry.number))
    database.table("entries").insert_multiple(documents)
    database.table("about").update({"last": chapter.last, "checksums": chapter.checksums})
    return chapter


def mark_continued(database: Database) -> None:
    database.table("about").update({"continued": True})


def _readable(value: Entry | Snapshot) -> dict[str, Any]:
    """As plain data. A value of the wrong type raises now, rather than spoiling the save."""
    document: dict[str, Any] = msgspec.to_builtins(value)
    msgspec.convert(document, type(value))
    return document
