"""A sheet while it is being parsed or changed. Whatever goes in is checked and stored one way."""

import re
from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from gmdesk.base.errors import Refusal
from gmdesk.base.text import shortened
from gmdesk.base.values import Value
from gmdesk.statblock.spelling import LONGEST_NAME
from gmdesk.statblock.tokens import Tokens, value_end
from gmdesk.statblock.weapons import Details

MOST_ENTRIES = 200
MOST_POINTS = 9999


class ListEntry(Protocol):
    """A Skill, Trait or weapon."""

    @property
    def name(self) -> str: ...


E = TypeVar("E", bound=ListEntry)
S = TypeVar("S", bound=Value)


class Draft(ABC, Generic[S]):
    stats: ClassVar[tuple[str, ...]]
    """The labels of the stats that the game's sheets have."""
    synonyms: ClassVar[dict[str, str]] = {}
    """Other labels that it takes to mean one of those."""

    weapons: dict[str, Any]
    """The weapons by their folded names."""
    lists: tuple[dict[str, Any], ...]
    """Every list of entries on the sheet."""

    def own_label(self, label: str) -> str:
        return self.synonyms.get(label, label)

    def stat_end(self, label: str, tokens: Tokens, index: int) -> int:
        """Where the value of a stat ends."""
        return value_end(tokens, index)

    def entries(self) -> dict[str, ListEntry]:
        """Every entry by its full name. Where two share a name, the later list has it."""
        return {self.full_name(entry): entry for each in self.lists for entry in each.values()}

    def full_name(self, entry: ListEntry) -> str:
        return entry.name

    @abstractmethod
    def set_stat(self, label: str, value: Tokens) -> None: ...

    @abstractmethod
    def set_weapon(self, name: str, details: Details) -> None:
        """Adds a weapon, or changes those details of the one that has the name."""

    @abstractmethod
    def sheet(self) -> S: ...


def check_name(name: str) -> None:
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(f"A Skill, Trait or weapon needs a name of 1 to {LONGEST_NAME} characters.")


def put(entries: dict[str, E], key: str, entry: E) -> E:
    check_name(entry.name)
    if key not in entries and len(entries) >= MOST_ENTRIES:
        raise Refusal(f"A list on a sheet holds at most {MOST_ENTRIES} entries.")
    entries[key] = entry
    return entry


def compact(value: str) -> str:
    """A value in lower case, with no spaces and with plain minus signs."""
    return re.sub("[–—−]", "-", "".join(value.lower().split()))


def whole_number(text: str, what: str, least: int = 0, most: int = MOST_POINTS) -> int:
    digits = compact(text)
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", digits) or not least <= int(digits) <= most:
        raise Refusal(f"{what} must be a number from {least} to {most}, not “{shortened(text)}”.")
    return int(digits)
