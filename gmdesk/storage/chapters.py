"""A chapter: one file with a run of entries, and the game as it stood before them."""

from pathlib import Path

import msgspec

from gmdesk.base.values import Value
from gmdesk.game.entry import Entry, Snapshot
from gmdesk.storage.faults import Damaged
from gmdesk.storage.files import FORMAT, decode, read_bytes, skim
from gmdesk.storage.folder import chapter_name


class Opening(Value, frozen=True):
    """A chapter's `about` document."""

    format: int
    first: int
    last: int
    """Written with each entry, so that the loss of the latest one shows."""
    snapshot: Snapshot


class Chapter(Value, frozen=True):
    first: int
    snapshot: Snapshot
    entries: tuple[Entry, ...] = ()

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


def read_chapter(folder: Path, number: int, size: int, *, full: bool) -> Chapter:
    """Decoded straight to typed entries: through TinyDB, a long scan would build each twice."""
    path = folder / chapter_name(number)
    data = read_bytes(path)
    file = decode(path, data, _ChapterFile)
    if 1 not in file.about or file.about[1].format != FORMAT:
        skim(path, data)
    opening = file.about[1]
    first = (number - 1) * size + 1
    if opening.first != first:
        raise Damaged(path, f"begins at entry {opening.first}, not at {first}")
    if not first - 1 <= opening.last < first + size or not 0 <= opening.snapshot.tip < first:
        raise Damaged(path, "has an opening record that does not fit it")

    numbers = range(first, first + size if full else opening.last + 1)
    entries: list[Entry] = []
    tip = opening.snapshot.tip
    for each in numbers:
        entry = file.entries.get(each)
        if entry is None:
            raise Damaged(path, f"has lost entry {each}")
        if entry.number != each or entry.before.tip != tip or not is_sound(entry):
            raise Damaged(path, f"has an entry, {each}, that does not follow from those before it")
        entries.append(entry)
        tip = entry.rewinds_to.tip if entry.rewinds_to else each
    if len(file.entries) != len(numbers):
        raise Damaged(path, "holds entries that do not belong in it")
    return Chapter(first, opening.snapshot, tuple(entries))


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
