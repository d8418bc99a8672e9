"""The driver of typed stats, as after `new` and `set`: `hp +2 dex 14 drop lantern`.

It holds what is alike in every game. A game's subclass reads one stat, in its own notation.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, MutableMapping
from functools import partial
from typing import Any, Generic, NamedTuple

from gmdesk.base.errors import Refusal
from gmdesk.base.names import ambiguous, matching, suggestion
from gmdesk.base.text import fold, shortened
from gmdesk.statblock.draft import S
from gmdesk.statblock.stat_words import LONGEST_STATS


class Droppable(NamedTuple):
    """Something on a sheet that `drop` can take off."""

    name: str
    kind: str
    """The word that tells it from a namesake, as in `drop gear sword`."""
    remove: Callable[[], object]


def droppables(kind: str, entries: MutableMapping[str, Any]) -> Iterator[Droppable]:
    """For a list whose entries have names."""
    return (Droppable(each.name, kind, partial(entries.pop, key)) for key, each in entries.items())


class StatsEditor(ABC, Generic[S]):
    """It changes a sheet by all of the stats, or refuses them all."""

    example: str

    def __init__(self, stats: str) -> None:
        self._stats = stats
        self._parts: list[str] = []

    @abstractmethod
    def has_more(self) -> bool: ...

    @abstractmethod
    def read_stat(self) -> None:
        """Takes the next stat, and calls `mention` or `drop` for it."""

    @abstractmethod
    def droppable(self) -> Iterable[Droppable]:
        """Of two with one name, the first is dropped unless a kind is typed."""

    @abstractmethod
    def sheet(self) -> S: ...

    def apply(self) -> tuple[S, tuple[str, ...]]:
        """The changed sheet, and the full names of the parts that the stats speak of."""
        if len(self._stats) > LONGEST_STATS:
            raise Refusal(
                f"The stats are longer than the limit of {LONGEST_STATS:,} characters."
                " Use edit for more."
            )
        return self.read_all()

    def read_all(self) -> tuple[S, tuple[str, ...]]:
        """With no limit of its own, for a line of a file."""
        while self.has_more():
            self.read_stat()
        return self.sheet(), tuple(self._parts)

    def mention(self, part: str) -> None:
        if part in self._parts:
            raise Refusal(f"{part} is given twice. Keep one.")
        self._parts.append(part)

    def refusal(self, why: str) -> Refusal:
        return Refusal(f"{why} Stats go like this: {self.example}.")

    def matches(self, typed: str, names: list[str]) -> list[str]:
        return matching(typed, dict.fromkeys(names))

    def short_names(self, names: list[str]) -> list[str]:
        """As a GM would type them."""
        return names

    def find(self, typed: str, names: list[str]) -> str:
        """The one name that is meant, or nothing if none fits."""
        found = self.matches(typed, names)
        if len(found) > 1:
            raise ambiguous(typed, found)
        return found[0] if found else ""

    def drop(self, typed: str) -> None:
        held = list(self.droppable())
        kind, _, rest = typed.partition(" ")
        of_kind = [each for each in held if each.kind == fold(kind)]
        if rest and of_kind and all(fold(each.name) != fold(typed) for each in held):
            typed, held = rest, of_kind
        by_name: dict[str, Droppable] = {}
        for each in held:
            by_name.setdefault(fold(each.name), each)
        names = [each.name for each in by_name.values()]
        if not (name := self.find(typed, names)):
            hint = suggestion(typed, self.short_names(names))
            raise Refusal(f"The sheet has nothing called “{shortened(typed)}”.{hint}")
        by_name[fold(name)].remove()
        self._parts.append(f"no {name}")
