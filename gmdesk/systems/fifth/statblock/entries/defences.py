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
_NONMAGICAL = re.compile(r"non[- ]?magic(?:al)?|mundane")
_ABOUT_WEAPONS = re.compile(
    rf"\b(?:{_NONMAGICAL.pattern}|(?:non-? ?)?(?:silver(?:ed)?|adamantine)|damage|from|by|with|that"
    r"|is|are|isn't|aren't|not|made|of|or|and|weapons?|attacks?|sources?)\b|[ ,/()]"
)
_ITEM = re.compile(r"(?:and |or )?([a-z]+)(?: damage)?(?:$|,? ?)")
_ASIDE = re.compile(r"(?:and )?([a-z' /-]{1,30}?(?: \([^()]*\))?)(?:, |$)")
_SETS_A_CONDITION = re.compile(r"\b(?:from|while|when|if|in|with|by|only|except|unless|against)\b")
_OTHER_SPELLINGS = {
    **{"exhausted": "exhaustion", "paralysed": "paralyzed", "paralysis": "paralyzed"},
    **{"blind": "blinded", "blindness": "blinded", "deafness": "deafened", "charm": "charmed"},
    **{"petrification": "petrified", "stun": "stunned"},
}


class Defences(Value, frozen=True):
    resiliences: list[Resilience]
    conditions: list[str]
    unplayed: list[str]


def read_defences(text: str, label: str) -> Defences:
    """Conditions may stand among the immunities, as they do in the layout of 2024."""
    found, level = Defences([], [], []), LEVELS.get(label, "immune")
    spellings = _OTHER_SPELLINGS | ({} if label in LEVELS else {"poison": "poisoned"})
    known = (*DAMAGE_TYPES, *(CONDITIONS if level == "immune" else ()))
    for group in filter(None, (each.strip(" ,.") for each in text.split(";"))):
        said, names, strays, at = plain(group).lower(), [], [], 0
        if said in ("none", "-", "--"):
            continue
        while at < len(said):
            word, aside = _ITEM.match(said, at), _ASIDE.match(said, at)
            name = spellings.get(word[1], word[1]) if word else ""
            is_own_item = at == 0 or said[:at].endswith(", ")
            if aside and is_own_item and _stands_alone(aside, name in known):
                strays.append(group[aside.start(1) : aside.end(1)])
                at = aside.end()
            elif word and name in known:
                names.append(name)
                at = word.end()
            else:
                break
        rest = said[at:]
        own_item = at == 0 or said[:at].endswith(", ")
        limited, unless = _limit(rest, [] if own_item else names)
        if rest and not unless and not own_item:
            if not (rest.startswith("from") and names[-1] in _PHYSICAL):
                # The words that follow may be a condition on any of the list.
                found.unplayed.append(group)
                continue
            weapons = [name for name in names if name in _PHYSICAL]
            names = [name for name in names if name not in weapons]
            strays.append(f"{', '.join(weapons)} {group[at:]}")
        elif rest and not unless:
            strays.append(group[at:])
        found.unplayed.extend(strays)
        for name in dict.fromkeys([*names, *limited]):
            if name in CONDITIONS:
                found.conditions.append(name)
            else:
                found.resiliences.append(Resilience(name, level, unless if name in limited else ()))
    return found


def _stands_alone(item: re.Match[str], is_known: bool) -> bool:
    """An unknown word, or one with a remark in mid-list, says nothing of those around it."""
    if "(" in item[1]:
        return item.end() < len(item.string)
    return not (is_known or _SETS_A_CONDITION.search(item[1]) or _NONMAGICAL.search(item[1]))


def _limit(words: str, names: list[str]) -> tuple[list[str], tuple[str, ...]]:
    """The types that `from nonmagical weapons` bears on, and the qualities that get past."""
    named = [each for each in _PHYSICAL if each in words]
    others = _ABOUT_WEAPONS.sub("", re.sub("|".join(_PHYSICAL), "", words))
    if others or not _NONMAGICAL.search(words):
        return [], ()
    types = named + [each for each in names if each in _PHYSICAL] or names or list(_PHYSICAL)
    return types, ("magical", *(each for each in QUALITIES[1:] if each[:6] in words))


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
