"""A stat block as every format gives it: labelled stats and named entries, still as text."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from gmdesk.base.errors import Refusal
from gmdesk.base.text import shortened
from gmdesk.engine.sheets.sheet import Card
from gmdesk.statblock.findings import Problem
from gmdesk.statblock.write import spaced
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

Terms = list[tuple[int, str]]
"""The parts of a sum, each with what it comes from."""
BLANK = "?"
"""A stat whose value ends so is one that the GM has yet to give."""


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
    """The lists of defences or bonuses, and the sections, which the block gives anew."""
    drops: list[str] = field(default_factory=list)
    """The names of those creatures' entries which it has not."""
    is_hero: bool = False
    """It is a player's character from another tool, with every bonus in its figures."""
    may_have_aura: bool = True
    """A paladin's may be in its saves."""
    worked_out: list[str] = field(default_factory=list)
    """The arithmetic of the figures that its file does not state."""
    why_blank: list[str] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)

    def warn(self, message: str) -> None:
        self.problems.append(Problem(self.line, f"{shortened(self.name)}: {message}"))

    def ask(self, label: str, why: str = "", start: str = "") -> None:
        """Leaves a stat for the GM. `start` is as much of it as is known."""
        self.stats.append(BlockStat(label, f"{start} {BLANK}".strip(), self.line))
        self.why_blank += filter(None, [why])

    def work_out(self, what: str, terms: Terms, *, signed: bool = False) -> int:
        """Gives their sum, and keeps it for the GM to see: `Armor Class 15 = 11 Leather + 4
        Dex`."""
        said = [spaced("−" if it < 0 else "+", str(abs(it)), why) for it, why in terms if it]
        if said[1:]:
            sum_ = f"{total(terms):+}" if signed else total(terms)
            self.worked_out.append(f"{what} {sum_} = {' '.join(said).removeprefix('+ ')}")
        return total(terms)

    def take_sum(self, label: str, terms: Callable[[], Terms]) -> None:
        """Where the `terms` are refused, or come to nothing, the GM is asked."""
        try:
            found = terms()
        except Refusal as refusal:
            self.ask(label, str(refusal))
            return
        if total(found) > 0:
            self.stats.append(BlockStat(label, str(self.work_out(label, found)), self.line))
        else:
            self.ask(label)

    def take_card(self, make: Callable[[dict[str, Any]], Card], record: dict[str, Any]) -> None:
        try:
            self.cards.append(make(record))
        except Refusal as refusal:
            self.warn(f"“{shortened(str(record.get('name')))}” has no card. {refusal}")

    def count_legendary_actions(self, text: str, line: int) -> bool:
        """Takes their number from the text, if it gives one."""
        if found := LEGENDARY_COUNT.search(text):
            count = count_of(found[found.lastindex or 0])
            self.stats.append(BlockStat("Legendary Action Uses", str(count), line))
        return bool(found)


def total(terms: Terms) -> int:
    return sum(amount for amount, _ in terms)


def as_mythic(heading: str) -> str:
    """A mythic action is a legendary one that the GM allows when the time comes."""
    name, mark, limits = heading.partition(" (")
    return f"{name} (Mythic){mark}{limits}"
