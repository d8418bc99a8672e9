"""Picking the whole documents out of files that can no longer be read as they should be."""

import json
import re
from collections import Counter
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import msgspec

from gmdesk.base.errors import Refusal
from gmdesk.base.values import Value, replace
from gmdesk.engine.history.entry import Entry, Snapshot
from gmdesk.engine.state.game import Game
from gmdesk.storage.chapter import About, edited_entries, is_sound
from gmdesk.storage.disk import read_bytes
from gmdesk.storage.documents import FORMAT, OLDEST_FORMAT, decode
from gmdesk.storage.errors import Damaged
from gmdesk.storage.folder import chapter_name, chapter_of, contents
from gmdesk.storage.head import CHAPTER_SIZE, END, read_end, read_head
from gmdesk.storage.playback import is_playable

_DOCUMENT = re.compile(r'"([0-9]{1,9})"\s*:\s*(?=\{)')
_STATED_FORMAT = re.compile(r'"format"\s*:\s*([1-9])')
_CHAPTERS_ASKED = 5
# `Unavailable` is not among these, so nothing is ever dropped for want of its game.
_UNREADABLE = (ValueError, msgspec.MsgspecError, RecursionError)

T = TypeVar("T")


def _text(path: Path) -> str:
    try:
        data = read_bytes(path)
    except Damaged:
        return ""
    return data.decode(json.detect_encoding(data), errors="replace")


def _documents(path: Path, shape: type[T], version: int) -> dict[int, tuple[T, msgspec.Raw]]:
    """Every whole document of this shape, decoded and as stored, whatever lies around it."""
    text, decoder = _text(path), json.JSONDecoder()
    found: dict[int, tuple[T, msgspec.Raw]] = {}
    for start in _DOCUMENT.finditer(text):
        with suppress(*_UNREADABLE):
            _, end = decoder.raw_decode(text, start.end())
            stored = msgspec.Raw(text[start.end() : end].encode())
            found[int(start[1])] = decode(stored, shape, version), stored
    return dict(sorted(found.items()))


def _about(path: Path) -> About | None:
    found = _documents(path, About, FORMAT).get(1)
    return found[0] if found else None


def _snapshot(about: About, version: int) -> Snapshot | None:
    try:
        snapshot = decode(about.snapshot, Snapshot, version)
    except _UNREADABLE:
        return None
    if version == OLDEST_FORMAT:
        from gmdesk.storage.format1_snapshots import with_statuses

        snapshot = replace(snapshot, game=with_statuses(snapshot.game))
    return snapshot if is_playable(snapshot.game) else None


class SalvagedChapter(Value, frozen=True):
    numbers: range
    format: int
    entries: dict[int, Entry]
    snapshot: Snapshot | None = None
    stated_last: int | None = None
    edited: list[int] = []
    """The entries that no longer match their checksums."""
    previous: str = ""
    checksums: dict[int, str] = {}
    """They are as they were stored, by the entry's number."""
    rivals: dict[Path, list[Entry]] = {}
    """The entries of other versions of the file, where they differ from those that are kept."""

    @property
    def last(self) -> int:
        """The last entry after which the game is known; 0 if nothing is left."""
        return max(self.entries, default=self.numbers.start - 1 if self.snapshot else 0)


def _merged(kept: SalvagedChapter, other: SalvagedChapter, path: Path) -> SalvagedChapter:
    """Another version of a chapter fills the gaps in the one that is kept, if they agree."""
    differing = [each for key, each in other.entries.items() if kept.entries.get(key) != each]
    if any(each.number in kept.entries for each in differing):
        return replace(kept, rivals=kept.rivals | {path: differing})
    stated = [each.stated_last for each in (kept, other) if each.stated_last is not None]
    return replace(
        kept,
        entries=kept.entries | other.entries,
        snapshot=kept.snapshot or other.snapshot,
        stated_last=max(stated, default=None),
        previous=kept.previous or other.previous,
        checksums=kept.checksums or other.checksums,
    )


class Salvage:
    """What can still be read of a save. Its chapters are measured even without the head."""

    def __init__(self, folder: Path) -> None:
        self.folder, end = folder, read_end(folder / END)
        chapters, self.copies = contents(folder)
        counts, sizes = [1, *chapters], []
        with suppress(Damaged):
            head, _ = read_head(folder)
            counts.append(len(head.full_chapters) + 1)
            sizes.append(head.chapter_size)
        for number in [each for each in chapters if each > 1][:_CHAPTERS_ASKED]:
            if about := _about(folder / chapter_name(number)):
                sizes.append(max((about.first - 1) // (number - 1), 1))
        self.size = Counter(sizes or [CHAPTER_SIZE]).most_common(1)[0][0]
        self.count = max(*counts, chapter_of(end.entry if end else 0, self.size))
        if (about := _about(folder / chapter_name(self.count))) and about.continued:
            self.count += 1

    def paths(self, name: str) -> list[Path]:
        """A file, and then its conflicted copies."""
        return [self.folder / name, *(copy for copy, of in self.copies.items() if of == name)]

    def values(self, path: Path, shape: type[T]) -> list[T]:
        return [value for value, _ in _documents(path, shape, self._format_of(path)).values()]

    def chapter(self, number: int) -> SalvagedChapter:
        """Of several versions of the file, the one with the most entries is kept."""
        numbers = range((number - 1) * self.size + 1, number * self.size + 1)
        found = {path: self._read(path, numbers) for path in self.paths(chapter_name(number))}
        fullest, *others = sorted(found, key=lambda path: -len(found[path].entries))
        chapter = found[fullest]
        for path in others:
            chapter = _merged(chapter, found[path], path)
        return chapter

    def last(self) -> int:
        lasts = (self.chapter(number).last for number in range(self.count, 0, -1))
        return next(filter(None, lasts), 0)

    def first_game(self) -> Game:
        """The game before entry 1, or failing that an empty table under the same rules."""
        for number in range(1, self.count + 1):
            if snapshot := self.chapter(number).snapshot:
                game = snapshot.game
                return game if number == 1 else Game(game.rules_name, game.adventure, game.title)
        for number in range(1, self.count + 1):
            for entry in self.chapter(number).entries.values():
                return Game(entry.rules)
        raise Refusal(
            f"Nothing of the game can be read in {self.folder}. Restore it from a backup."
        )

    def _read(self, path: Path, numbers: range) -> SalvagedChapter:
        about = _about(path)
        version = self._format_of(path)
        if about:  # Checksums are better evidence than the format's number, which is one digit.
            version = FORMAT if about.checksums else OLDEST_FORMAT
        entries, stored = {}, {}
        for entry, text in _documents(path, Entry, version).values():
            if entry.number in numbers and is_sound(entry):
                entries[entry.number], stored[entry.number] = entry, text
        if about is None or about.first != numbers.start:
            return SalvagedChapter(numbers, version, entries)
        checksums = dict(enumerate(about.checksums, numbers.start - 1))
        snapshot, edited = _snapshot(about, version), edited_entries(about, stored)
        return SalvagedChapter(
            numbers, version, entries, snapshot, about.last, edited, about.previous, checksums
        )

    def _format_of(self, path: Path) -> int:
        """Files differ while a save is half upgraded, so each is asked before the rest are."""
        stated = _STATED_FORMAT.search(_text(path))
        return int(stated[1]) if stated else self._usual_format

    @cached_property
    def _usual_format(self) -> int:
        stated = (_STATED_FORMAT.search(_text(path)) for path in sorted(self.folder.glob("*.json")))
        versions = Counter(int(each[1]) for each in stated if each)
        return versions.most_common(1)[0][0] if versions else FORMAT
