"""A stat block as every format gives it: labelled stats and named entries, still as text."""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from gmdesk.statblock.findings import Problem
from gmdesk.systems.fifth.sheet import Timing
from gmdesk.systems.fifth.statblock.wording import count_of

Section = Literal["trait"] | Timing
SECTIONS: dict[str, Section] = {
    "traits": "trait",
    "actions": "action",
    "bonus actions": "bonus action",
    "reactions": "reaction",
    "legendary actions": "legendary action",
}
"""By their headings."""
LEGENDARY_COUNT = re.compile(
    r"(?i)(?:takes?|has|use) (?:up to )?([1-9]|one|two|three|four|five) legendary"
    r"|action uses:? ([0-9]{1,2})|^legendary actions \(([1-9])\b"
)


class BlockStat(NamedTuple):
    label: str
    value: str
    line: int


class BlockEntry(NamedTuple):
    section: Section
    heading: str
    text: str
    line: int


@dataclass
class Block:
    name: str
    line: int
    stats: list[BlockStat] = field(default_factory=list)
    entries: list[BlockEntry] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    """What its format's reader could not make out."""
    actions_line: int = 0
    """That of its heading of actions."""
    starts_from: list[str] = field(default_factory=list)
    """The names of known creatures, which the rest changes. Where they differ, the first holds."""
    replaces: set[str] = field(default_factory=set)
    """The lists of defences which the block gives anew."""
    drops: list[str] = field(default_factory=list)
    """The names of those creatures' entries which it has not."""

    def count_legendary_actions(self, text: str, line: int) -> bool:
        """Takes their number from the text, if it gives one."""
        if found := LEGENDARY_COUNT.search(text):
            count = count_of(found[found.lastindex or 0])
            self.stats.append(BlockStat("Legendary Action Uses", str(count), line))
        return bool(found)


def as_mythic(heading: str) -> str:
    """A mythic action is a legendary one that the GM allows when the time comes."""
    name, mark, limits = heading.partition(" (")
    return f"{name} (Mythic){mark}{limits}"
