"""A sheet while it is being parsed or changed. Whatever goes in is checked and stored one way."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, TypeVar

from gmdesk.base.values import Value
from gmdesk.statblock.kit import Kit
from gmdesk.statblock.limits import ListEntry
from gmdesk.statblock.tokens import Tokens, value_end
from gmdesk.statblock.weapons import Details

S = TypeVar("S", bound=Value)


class Draft(ABC, Generic[S]):
    stats: ClassVar[tuple[str, ...]]
    """The labels of the stats that the game's sheets have."""
    synonyms: ClassVar[dict[str, str]] = {}
    """Other labels that it takes to mean one of those."""

    weapons: dict[str, Any]
    """The weapons by their folded names."""
    lists: tuple[dict[str, Any], ...]
    """The lists of the entries that have a rating: Skills, Traits and weapons."""
    spells: dict[str, Any]
    """The spells by their folded names."""
    kit: Kit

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
