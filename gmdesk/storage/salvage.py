"""Picking the whole documents out of files that can no longer be read as they should be."""

import json
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from gmdesk.base.errors import Refusal
from gmdesk.base.values import Value
from gmdesk.game.entry import Entry, Snapshot
from gmdesk.game.state import Game
from gmdesk.storage.chapters import Opening, is_sound
from gmdesk.storage.faults import Damaged
from gmdesk.storage.files import read_bytes
from gmdesk.storage.folder import CHAPTER_SIZE, chapter_name, contents, read_head
from gmdesk.storage.replaying import is_playable

_DOCUMENT = re.compile(r'"([0-9]{1,9})"\s*:\s*(?=\{)')
_CHAPTERS_ASKED = 5

T = TypeVar("T")


def documents(path: Path, shape: type[T]) -> dict[int, T]:
    """Every document of this shape that is whole, by its id, whatever lies around it."""
    try:
        data = read_bytes(path)
    except Damaged:
        return {}
    text = data.decode(json.detect_encoding(data), errors="replace")
    decoder = json.JSONDecoder()
    found: dict[int, T] = {}
    for start in _DOCUMENT.finditer(text):
        with suppress(ValueError, msgspec.MsgspecError, RecursionError):
            _, end = decoder.raw_decode(text, start.end())
            found[int(start[1])] = msgspec.json.decode(text[start.end() : end], type=shape)
    return dict(sorted(found.items()))


def survey(folder: Path) -> tuple[int, int]:
    """The entries to a chapter, and how many chapters there should be, even without the head."""
    chapters = contents(folder).chapters
    counts, sizes = [1, *chapters], []
    with suppress(Damaged):
        head = read_head(folder)
        counts.append(len(head.full_chapters) + 1)
        sizes.append(head.chapter_size)
    for number in [each for each in chapters if each > 1][:_CHAPTERS_ASKED]:
        if opening := documents(folder / chapter_name(number), Opening).get(1):
            sizes.append(max((opening.first - 1) // (number - 1), 1))
    return Counter(sizes or [CHAPTER_SIZE]).most_common(1)[0][0], max(counts)


class Remains(Value, frozen=True):
    """What is left of one chapter."""

    numbers: range
    entries: dict[int, Entry]
    snapshot: Snapshot | None
    stated_last: int | None
    rivals: dict[Path, list[Entry]]
    """The entries of other versions of the file, where they tell a different story."""

    @property
    def reach(self) -> int:
        """The last entry after which the game is known; 0 if nothing is left."""
        return max(self.entries, default=self.numbers.start - 1 if self.snapshot else 0)


def _remains(versions: list[Path], number: int, size: int) -> Remains:
    """Versions that agree are merged. Otherwise the fullest wins, or else the first."""
    numbers = range((number - 1) * size + 1, number * size + 1)
    told = {
        path: {
            each.number: each
            for each in documents(path, Entry).values()
            if each.number in numbers and is_sound(each)
        }
        for path in versions
    }
    entries: dict[int, Entry] = {}
    rivals: dict[Path, list[Entry]] = {}
    openings: list[Opening] = []
    for path in sorted(versions, key=lambda each: -len(told[each])):
        if all(entries.get(key, each) == each for key, each in told[path].items()):
            entries |= told[path]
            openings += documents(path, Opening).values()
        else:
            rivals[path] = [each for key, each in told[path].items() if entries.get(key) != each]
    openings = [each for each in openings if each.first == numbers.start]
    snapshots = (each.snapshot for each in openings if is_playable(each.snapshot.game))
    last = max((each.last for each in openings), default=None)
    return Remains(numbers, entries, next(snapshots, None), last, rivals)


class Wreck:
    """A damaged save."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.size, self.count = survey(folder)
        self._copies = contents(folder).copies

    def versions(self, name: str) -> list[Path]:
        return [self.folder / name, *(copy for copy, of in self._copies.items() if of == name)]

    def chapter(self, number: int) -> Remains:
        return _remains(self.versions(chapter_name(number)), number, self.size)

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
