"""The files of powers: each edition's spells and features, and the GM's own spells.

A file is split when it is first asked for, and a power is read only when it is wanted.
"""

from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

from gmdesk.base.files import read_text
from gmdesk.base.text import fold
from gmdesk.engine.sheets.declarations import Stat
from gmdesk.statblock.spelling import titled
from gmdesk.systems.fifth.classes import CLASSES
from gmdesk.systems.fifth.powers.casting import spell_list
from gmdesk.systems.fifth.powers.power import Power, entries_in, read_power
from gmdesk.systems.fifth.sheet import FifthSheet
from gmdesk.systems.fifth.words import EDITIONS

EDITIONS_FOLDER = Path(__file__).parent.parent / "editions"
OWN_SPELLS = "spells.txt"
"""In the folder of the GM's library."""


class Book:
    def __init__(self, text: str, source: str) -> None:
        self.source = source
        self.entries = list(entries_in(text))
        self._by_key = {_key(entry[0]): entry for entry in self.entries}
        self.names = tuple(name for name, _, _ in self._by_key.values())
        self._read: dict[int, Power] = {}

    def __getitem__(self, name: str) -> Power | None:
        """Of several with one name, the last."""
        entry = self._by_key.get(_key(name))
        return self._power(*entry) if entry else None

    def has(self, name: str) -> bool:
        return _key(name) in self._by_key

    def powers(self) -> list[Power]:
        return [self._power(*entry) for entry in self.entries]

    def line_of(self, name: str, key: str = "") -> int:
        """That of one of its keys, or else of its name."""
        _, number, body = self._by_key[_key(name)]
        keys = [fold(line.partition(":")[0].strip()) for line in body.split("\n")]
        return number + 1 + keys.index(key) if key and key in keys else number

    def _power(self, name: str, number: int, body: str) -> Power:
        if number not in self._read:
            self._read[number] = read_power(name, body, self.source, number)
        return self._read[number]


def _key(name: str) -> str:
    return fold(name).replace("’", "'")


@cache
def book(edition: str, kind: Literal["spells", "features"]) -> Book:
    path = EDITIONS_FOLDER / edition / f"{kind}.txt"
    return Book(read_text(path), path.name)


@lru_cache(maxsize=2)
def _own_book(path: Path, stamp: object) -> Book:
    return Book(read_text(path), str(path))


def own_book(folder: Path | None) -> Book | None:
    if folder is None or not (path := folder / OWN_SPELLS).is_file():
        return None
    status = path.stat()
    return _own_book(path, (status.st_mtime_ns, status.st_size))


def spell_named(name: str, edition: str, own: Book | None = None) -> Power | None:
    """The GM's, or the edition's, or else one that only the other edition has."""
    editions = sorted(EDITIONS, key=lambda each: each != edition)
    found = (book(each, "spells")[name] for each in editions)
    return (own and own[name]) or next(filter(None, found), None)


def spells_for(sheet: FifthSheet, edition: str) -> tuple[Stat, ...]:
    """A creature's list. A hero may cast any, and their own come first."""
    if not sheet.classes and (listed := spell_list(sheet)):
        return _as_stats(tuple(each.name for each in listed), "")
    casts = sheet.spells or sheet.slots or any(CLASSES[each].casts_by for each in sheet.classes)
    return _as_stats(sheet.spells, edition) if casts else ()


@lru_cache(maxsize=64)
def _as_stats(own: tuple[str, ...], edition: str) -> tuple[Stat, ...]:
    every = book(edition, "spells").names if edition else ()
    names = {_key(name): titled(name) for name in own} | {_key(name): name for name in every}
    return tuple(map(Stat, names.values()))
