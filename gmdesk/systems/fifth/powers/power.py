"""A power as it is written: a spell, a feature or a trait, before anyone uses it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold, shortened
from gmdesk.base.values import Value, replace
from gmdesk.systems.fifth.classes import CLASSES

Time = Literal["action", "bonus action", "reaction", "free", "long"]
KEYS = ("gist", "does", "self", "again", "on hit", "rider", "casts", "always", "ruling", "unplayed")
_BETWEEN_LINES = " // "
MAX_LINE = 2_000
_FACT = re.compile(r"(?:\{[^{}]*\}|[^,])+")
_AMOUNT = r"[0-9]{1,3}|\{[^{}]+\}"
_USES = re.compile(rf"uses ({_AMOUNT}) per (short rest|long rest|day|turn|round)")
_SPENDS = re.compile(rf"spends (.+?)(?: ({_AMOUNT}))?")
_LASTS = re.compile(rf"lasts ((?:{_AMOUNT})[mhd]?|until .+)")
_TIMES: tuple[Time, ...] = ("action", "bonus action", "reaction", "free")
_FLAGS = (
    "concentration",
    "ritual",
    "on death",
    "offered",
    "after a roll",
    "after a miss",
    "one per short rest",
)


class Power(Value, frozen=True):
    name: str
    facts: str = ""
    """Its first line, from which the fields below it are read."""
    lines: dict[str, str] = {}
    """By key. A variant's is `as NAME` or `later NAME`."""
    level: int | None = None
    """A spell's. A cantrip's is 0."""
    taught: tuple[str, int] | None = None
    """A feature's class, and the level that brings it."""
    time: Time = "free"
    is_for_self: bool = False
    lasts: str = ""
    uses: tuple[str, str] | None = None
    """How many, and what brings them back."""
    spends: tuple[str, str] | None = None
    """A counter's name, or `slot`, and how many."""
    flags: tuple[str, ...] = ()
    weapons: str = ""
    """Those with which it is offered, if that is not all: `maul or pike`."""

    def __getitem__(self, key: str) -> str:
        return self.lines.get(key, "")

    @property
    def variants(self) -> dict[str, str]:
        """The key of each, by its name."""
        return {
            key.partition(" ")[2]: key for key in self.lines if key.startswith(("as ", "later "))
        }

    @property
    def is_an_answer(self) -> bool:
        return self.time == "reaction" or "after a roll" in self.flags

    @property
    def reminder(self) -> str:
        """What the GM hears at each use."""
        return " ".join(filter(None, (self["ruling"], self["unplayed"])))

    @property
    def can_be_used(self) -> bool:
        """Whether it is something to do, and not only something that holds."""
        return bool(
            self["does"]
            or self["self"]
            or self["on hit"]
            or (self["casts"] and self.taught)
            or self.variants
            or self.spends
            or self.time != "free"
        )

    @property
    def in_one_line(self) -> str:
        """As a sheet keeps it, without its gist. `from_one_line` reads it back."""
        lines = (f"{key}: {text}" for key, text in self.lines.items() if key != "gist")
        return _BETWEEN_LINES.join(filter(None, (self.facts, *lines)))


@lru_cache(maxsize=1024)
def from_one_line(name: str, text: str) -> Power:
    power = Power(name)
    for line in filter(None, text.split(_BETWEEN_LINES)):
        power = _with_line(power, line.strip())
    return power


def entries_in(text: str) -> Iterator[tuple[str, int, str]]:
    """Each power's name, the number of its line, and the text below it, which is not yet read."""
    opening, *entries = re.split(r"(?m)^[ \t]*## *(?=[^#\s])", text)
    number = opening.count("\n") + 1
    for entry in entries:
        name, _, body = entry.partition("\n")
        yield name.strip(), number, body
        number += entry.count("\n")


def read_power(name: str, body: str, source: str = "", start: int = 0) -> Power:
    """`start` is the number of the line in `source` that has its name."""
    power = Power(name)
    for number, line in enumerate(map(str.strip, body.split("\n")), start + 1):
        try:
            power = _with_line(power, line) if line else power
        except Refusal as refusal:
            raise Refusal(f"{source}, line {number}: {refusal}") from refusal
    return power


def _with_line(power: Power, line: str) -> Power:
    if len(line) > MAX_LINE or _BETWEEN_LINES in line:
        raise Refusal(f"A line has at most {MAX_LINE:,} characters, and no “//”.")
    key, colon, text = line.partition(":")
    key = fold(key)
    if colon and (key in KEYS or re.fullmatch(r"(?:as|later) [\w' -]{1,30}", key)):
        if key in power.lines or not text.strip():
            raise Refusal(f"“{key}” is empty, or is given twice.")
        return replace(power, lines=power.lines | {key: text.strip()})
    if power.facts or power.lines:
        raise Refusal(f"“{shortened(line)}” has no key. Those are {', '.join(KEYS)} and as NAME.")
    for fact in _FACT.findall(line):
        power = _with_fact(power, fact.strip())
    return replace(power, facts=line, is_for_self=power.is_for_self and "area " not in line.lower())


def _with_fact(power: Power, written: str) -> Power:
    fact = written.lower()
    word, _, rest = fact.partition(" ")
    if fact == "cantrip" or re.fullmatch("level [1-9]", fact):
        return replace(power, level=int(rest or 0))
    if word in CLASSES and re.fullmatch("[1-9]|1[0-9]|20", rest):
        return replace(power, taught=(word, int(rest)))
    if fact in _TIMES or (word == "takes" and rest):
        return replace(power, time=next((each for each in _TIMES if each == fact), "long"))
    if word in ("range", "area") and rest:
        return replace(power, is_for_self=power.is_for_self or fact == "range self")
    if word == "with" and rest:
        return replace(power, weapons=rest)
    if fact in _FLAGS:
        return replace(power, flags=(*power.flags, fact))
    if found := _LASTS.fullmatch(fact):
        return replace(power, lasts=found[1])
    if found := _USES.fullmatch(fact):
        return replace(power, uses=(found[1], found[2]))
    if found := _SPENDS.fullmatch(f"{word}{written[len(word) :]}"):
        return replace(power, spends=(found[1], found[2] or "1"))
    raise Refusal(f"“{shortened(written)}” is no fact of a first line, such as level 3 or action.")
