"""Picking the whole documents out of files that can no longer be read as they should be."""

import json
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from gmdesk.base.errors import Refusal
from gmdesk.base.values import Value, replace
from gmdesk.engine.entry import Entry, Snapshot
from gmdesk.engine.game import Game
from gmdesk.storage import format1
from gmdesk.storage.chapters import Opening, altered, is_sound
from gmdesk.storage.disk import read_bytes
from gmdesk.storage.end import END, End, read_end
from gmdesk.storage.faults import Damaged
from gmdesk.storage.files import FORMAT
from gmdesk.storage.folder import chapter_name, chapter_of, contents
from gmdesk.storage.head import CHAPTER_SIZE, read_head
from gmdesk.storage.replay import is_playable

_DOCUMENT = re.compile(r'"([0-9]{1,9})"\s*:\s*(?=\{)')
_CHAPTERS_ASKED = 5

T = TypeVar("T")


def documents(path: Path, shape: type[T]) -> dict[int, T]:
    """Every document of this shape that is whole, by its id, whatever lies around it."""
    return {key: value for key, (value, _) in _with_text(path, shape).items()}


def _with_text(path: Path, shape: type[T]) -> dict[int, tuple[T, msgspec.Raw]]:
    try:
        data = read_bytes(path)
    except Damaged:
        return {}
    text = data.decode(json.detect_encoding(data), errors="replace")
    decoder = json.JSONDecoder()
    found: dict[int, tuple[T, msgspec.Raw]] = {}
    for start in _DOCUMENT.finditer(text):
        with suppress(ValueError, msgspec.MsgspecError, RecursionError):
            _, end = decoder.raw_decode(text, start.end())
            stored = text[start.end() : end].encode()
            found[int(start[1])] = msgspec.json.decode(stored, type=shape), msgspec.Raw(stored)
    return dict(sorted(found.items()))


def survey(folder: Path) -> tuple[int, int]:
    """The entries to a chapter, and how many chapters there should be, even without the head."""
    end = read_end(folder / END)
    chapters = contents(folder).chapters
    counts, sizes = [1, *chapters], []
    with suppress(Damaged):
        head, _ = read_head(folder)
        counts.append(len(head.full_chapters) + 1)
        sizes.append(head.chapter_size)
    for number in [each for each in chapters if each > 1][:_CHAPTERS_ASKED]:
        if opening := documents(folder / chapter_name(number), Opening).get(1):
            sizes.append(max((opening.first - 1) // (number - 1), 1))
    size = Counter(sizes or [CHAPTER_SIZE]).most_common(1)[0][0]
    count = max(*counts, chapter_of(end.entry if end else 0, size))
    last = documents(folder / chapter_name(count), Opening).get(1)
    return size, count + 1 if last and last.continued else count


class Remains(Value, frozen=True):
    """What is left of one chapter."""

    numbers: range
    entries: dict[int, Entry]
    snapshot: Snapshot | None
    stated_last: int | None
    rivals: dict[Path, list[Entry]]
    """The entries of other versions of the file, where they tell a different story."""
    altered: list[int]
    """The entries that no longer match their checksums."""
    previous: str
    checksums: dict[int, str]
    """As they were stored, by entry."""
    old: bool
    """Whether the games that it stores are format 1's."""

    @property
    def reach(self) -> int:
        """The last entry after which the game is known; 0 if nothing is left."""
        return max(self.entries, default=self.numbers.start - 1 if self.snapshot else 0)


class _Version(Value, frozen=True):
    """What is left of one file of a chapter."""

    path: Path
    opening: Opening | None
    entries: dict[int, Entry]
    altered: list[int]
    old: bool


def _version(path: Path, numbers: range, usual_format: int) -> _Version:
    opening = documents(path, Opening).get(1)
    found = [
        (entry, text)
        for entry, text in _with_text(path, Entry).values()
        if entry.number in numbers and is_sound(entry)
    ]
    entries = {entry.number: entry for entry, _ in found}
    # Checksums are better evidence than the format's number, which is one digit.
    old = not opening.checksums if opening else usual_format == format1.FORMAT
    if opening and opening.first != numbers.start:
        opening = None
    if old:
        entries = {number: format1.adjust_entry(entry) for number, entry in entries.items()}
    if old and opening:
        game = format1.adjust_game(opening.snapshot.game)
        opening = replace(opening, snapshot=Snapshot(opening.snapshot.tip, game))
    changed = altered(opening, {entry.number: text for entry, text in found}) if opening else []
    return _Version(path, opening, entries, changed, old)


def _remains(versions: list[_Version], numbers: range) -> Remains:
    """Versions that agree are merged. Otherwise the fullest wins, or else the first."""
    entries: dict[int, Entry] = {}
    rivals: dict[Path, list[Entry]] = {}
    kept: list[_Version] = []
    for version in sorted(versions, key=lambda each: -len(each.entries)):
        told = version.entries.items()
        if all(entries.get(key, each) == each for key, each in told):
            entries |= version.entries
            kept.append(version)
        else:
            rivals[version.path] = [each for key, each in told if entries.get(key) != each]
    openings = [version.opening for version in kept if version.opening]
    snapshots = (each.snapshot for each in openings if is_playable(each.snapshot.game))
    return Remains(
        numbers,
        entries,
        snapshot=next(snapshots, None),
        stated_last=max((each.last for each in openings), default=None),
        rivals=rivals,
        altered=kept[0].altered,
        previous=openings[0].previous if openings else "",
        checksums=dict(enumerate(openings[0].checksums, numbers.start - 1)) if openings else {},
        old=kept[0].old,
    )


class Wreck:
    """A damaged save."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.size, self.count = survey(folder)
        self._copies = contents(folder).copies
        self._format = FORMAT
        with suppress(Damaged):
            _, self._format = read_head(folder)

    def versions(self, name: str) -> list[Path]:
        return [self.folder / name, *(copy for copy, of in self._copies.items() if of == name)]

    def chapter(self, number: int) -> Remains:
        numbers = range((number - 1) * self.size + 1, number * self.size + 1)
        paths = self.versions(chapter_name(number))
        return _remains([_version(path, numbers, self._format) for path in paths], numbers)

    def ends(self) -> dict[Path, End]:
        return {path: end for path in self.versions(END) if (end := read_end(path))}

    def last(self) -> int:
        reaches = (self.chapter(number).reach for number in range(self.count, 0, -1))
        return next(filter(None, reaches), 0)

    def start(self) -> Game:
        """The game before entry 1, or failing that an empty table under the same rules."""
        for number in range(1, self.count + 1):
            chapter = self.chapter(number)
            if chapter.snapshot:
                game = chapter.snapshot.game
                return game if number == 1 else Game(game.rules_name, game.adventure, game.title)
        for number in range(1, self.count + 1):
            for entry in self.chapter(number).entries.values():
                return Game(entry.rules)
        raise Refusal(
            f"Nothing of the game can be read in {self.folder}. Restore it from a backup."
        )
