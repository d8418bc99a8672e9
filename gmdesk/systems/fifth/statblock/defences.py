"""Immunities, resistances and vulnerabilities, to and from their lists."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import Literal

from gmdesk.base.values import Value
from gmdesk.systems.fifth.sheet import Resilience
from gmdesk.systems.fifth.statblock.wording import plain
from gmdesk.systems.fifth.words import CONDITIONS, DAMAGE_TYPES, QUALITIES

Level = Literal["immune", "resistant", "vulnerable"]

LEVELS: dict[str, Level] = {
    "Damage Vulnerabilities": "vulnerable",
    "Damage Resistances": "resistant",
    "Damage Immunities": "immune",
}
_PHYSICAL = ("bludgeoning", "piercing", "slashing")
_METAL = "(?:silver(?:ed)?|adamantine)"
_NONMAGICAL = re.compile(
    r"(?:damage )?(?:from|that is) non-?magical(?: (?:weapon )?(?:attacks|weapons))?"
    rf"(?: (?:that aren't|that are not|not made with) {_METAL}(?: or {_METAL})?(?: weapons)?)?"
)
_NAME = re.compile(r"(?:and )?([a-z]+)(?: damage)?(?:$|,? ?)")
_OTHER_SPELLINGS = {"exhausted": "exhaustion", "paralysed": "paralyzed"}


class Defences(Value, frozen=True):
    resiliences: list[Resilience]
    conditions: list[str]
    unplayed: list[str]


def read_defences(text: str, level: Level) -> Defences:
    """Conditions may stand among the immunities, as they do in the layout of 2024."""
    found = Defences([], [], [])
    for group in filter(None, (each.strip(" ,.") for each in text.split(";"))):
        said, names, at = plain(group).lower(), [], 0
        if said in ("none", "-"):
            continue
        while word := _NAME.match(said, at):
            name = _OTHER_SPELLINGS.get(word[1], word[1])
            if name not in DAMAGE_TYPES and not (name in CONDITIONS and level == "immune"):
                break
            names.append(name)
            at = word.end()
        rest = said[at:]
        unless: tuple[str, ...] = ()
        if _NONMAGICAL.fullmatch(rest) and names:
            unless = ("magical", *(each for each in QUALITIES[1:] if each[:6] in rest))
        elif rest and not said[:at].rstrip().endswith(","):
            # The words that follow may be a condition on any of the list.
            found.unplayed.append(group)
            continue
        elif rest:
            found.unplayed.append(group[at:])
        physical = any(name in _PHYSICAL for name in names)
        for name in names:
            if name in CONDITIONS:
                found.conditions.append(name)
            else:
                limited = name in _PHYSICAL or not physical
                found.resiliences.append(Resilience(name, level, unless if limited else ()))
    return found


def in_order(resiliences: Iterable[Resilience]) -> tuple[Resilience, ...]:
    return tuple(sorted(set(resiliences), key=lambda each: (each.level, each.unless, each.type)))


def defences_text(resiliences: Iterable[Resilience], level: Level) -> str:
    groups = []
    of_level = in_order(each for each in resiliences if each.level == level)
    for unless, alike in groupby(of_level, lambda each: each.unless):
        text = ", ".join(each.type for each in alike)
        if unless:
            text += " from nonmagical attacks"
        if metals := [quality for quality in unless if quality != "magical"]:
            text += f" that aren't {' or '.join(metals)}"
        groups.append(text)
    return "; ".join(groups)
