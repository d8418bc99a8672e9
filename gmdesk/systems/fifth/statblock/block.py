"""A stat block as every format gives it: labelled stats and named entries, still as text."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from gmdesk.systems.fifth.sheet import Timing

Section = Literal["trait"] | Timing


class Stat(NamedTuple):
    label: str
    value: str
    line: int


class Entry(NamedTuple):
    section: Section
    heading: str
    text: str
    line: int


@dataclass
class Block:
    name: str
    line: int
    stats: list[Stat] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    starts_from: str = ""
    """The name of a known creature, which the rest changes."""
    replaces: set[str] = field(default_factory=set)
    """The lists of defences which the block gives anew."""
    drops: list[str] = field(default_factory=list)
    """The names of that creature's entries which it has not."""
