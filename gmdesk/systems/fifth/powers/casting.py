"""Who casts what, and with which figures: a hero by their classes, a creature by its stat block."""

import re
from collections.abc import Iterator
from functools import lru_cache

from gmdesk.base.text import fold
from gmdesk.base.values import Value, replace
from gmdesk.systems.fifth.classes import CLASSES
from gmdesk.systems.fifth.powers.prose import power_of
from gmdesk.systems.fifth.sheet import FifthSheet, SheetAction, Trait
from gmdesk.systems.fifth.words import ABILITIES

_MENTAL = ABILITIES[3:]
_LABEL = re.compile(
    r"(?i)\b(?:(?P<free>cantrips?(?: \(at will\))?|at will)|(?P<daily>[1-9])/day(?P<each> each)?"
    r"|[1-9](?:st|nd|rd|th)(?:[ -]level)?(?: \([0-9] slots?\))?|(?P<only>casts(?= [a-z ]+[.;])))"
    r"(?(only) |:)"
)
_A_SPELL = re.compile(r"((?:\([^()]*\)|[^,;.()])+)([,;.]|$)")
_AT_LEVEL = re.compile(r"(?i)\blevel ([1-9])\b|\b([1-9])(?:st|nd|rd|th)[ -]level")


class Caster(Value, frozen=True):
    ability: str = ""
    dc: int = 0
    attack: int | None = None
    level: int = 0


class Listed(Value, frozen=True):
    """A spell on a creature's list."""

    name: str
    caster: Caster
    takes_a_slot: bool = False
    counter: str = ""
    daily: int = 0
    """The uses of a `counter` that is the spell's own, and is made when it is first cast."""
    level: int = 0
    """That at which it is always cast."""


def figures_of(sheet: FifthSheet, class_: str = "", caster: Caster | None = None) -> dict[str, int]:
    """What a power's braces may name, as they are with the lowest slot and no number typed."""
    caster = caster or next((each.caster for each in spell_list(sheet)), Caster())
    highest = sorted(sheet.classes, key=lambda name: (name != class_, -sheet.classes[name]))
    ability = caster.ability or next(
        filter(None, (CLASSES[name].casts_by for name in highest)), max(_MENTAL, key=sheet.modifier)
    )
    modifier, proficiency = sheet.modifier(ability), sheet.proficiency
    dc = sheet.spell_dc or caster.dc or 8 + proficiency + modifier
    attacks = sheet.spell_attack, caster.attack, dc - 8
    rank = (sheet.level and sheet.total_level) or caster.level or _rank(sheet)
    return {
        **{each[:3].lower(): sheet.modifier(each) for each in ABILITIES},
        **{each: sheet.classes.get(each, 0) for each in CLASSES},
        "mod": modifier,
        "ability": ABILITIES.index(ability),
        "pb": proficiency,
        "dc": dc,
        "attack": next(each for each in attacks if each is not None),
        "level": sheet.classes[highest[0]] if highest else rank,
        "tier": 1 + sum(rank >= least for least in (5, 11, 17)),
        **{"slot": 1, "up": 0, "n": 1},
    }


def _rank(sheet: FifthSheet) -> int:
    if sheet.challenge:
        return int(sheet.challenge) if sheet.challenge.isdigit() else 1
    return len(sheet.hit_die_sizes) or 1


def spell_list(sheet: FifthSheet) -> tuple[Listed, ...]:
    return _spell_list(sheet.traits, sheet.actions)


@lru_cache(maxsize=128)
def _spell_list(traits: tuple[Trait, ...], actions: tuple[SheetAction, ...]) -> tuple[Listed, ...]:
    entries: tuple[Trait | SheetAction, ...] = (*traits, *actions)
    found = [it for each in entries if "spellcasting" in fold(each.name) for it in _listed_in(each)]
    usual = found[0].caster if found else Caster()
    for entry in (each for each in entries if each.plays):
        caster = _caster_in(_text(entry))
        spell = Listed("", caster if caster.dc else usual, counter=_counter(entry))
        found += _spells_in(power_of(entry)["casts"], spell)
    return tuple(found)


def _text(entry: Trait | SheetAction) -> str:
    return " ".join((entry.text or getattr(entry, "unplayed", "")).replace("*", "").split())


def _counter(entry: Trait | SheetAction) -> str:
    return entry.counter if isinstance(entry, SheetAction) else entry.name if entry.uses else ""


def _caster_in(text: str) -> Caster:
    ability, dc = re.search("|".join(_MENTAL), text), re.search(r"DC ([0-9]{1,2})", text)
    attack = re.search(r"([+-][0-9]{1,2}) to hit", text)
    level = re.search(r"([0-9]{1,2})\w\w-level spellcaster|^Level ([0-9]{1,2});", text)
    return Caster(
        ability[0] if ability else "",
        int(dc[1]) if dc else 0,
        int(attack[1]) if attack else None,
        int(level[1] or level[2]) if level else 0,
    )


def _listed_in(entry: Trait | SheetAction) -> Iterator[Listed]:
    text = _text(entry)
    labels, spell = list(_LABEL.finditer(text)), Listed("", _caster_in(text))
    for label, after in zip(labels, (*labels[1:], None), strict=False):
        names = text[label.end() : after.start() if after else None]
        if label["daily"]:
            own = list(_spells_in(names, replace(spell, daily=int(label["daily"]))))
            yield from (replace(each, counter=each.name.title()) for each in own)
        elif label["only"]:
            yield from _spells_in(names, replace(spell, counter=_counter(entry)))
        else:
            yield from _spells_in(names, replace(spell, takes_a_slot=not label["free"]))


def _spells_in(names: str, like: Listed) -> Iterator[Listed]:
    for found in _A_SPELL.finditer(names):
        level = _AT_LEVEL.search(found[1])
        name = re.sub(r"\(.*| level [1-9]$", "", found[1]).strip(" -•")
        if name:
            yield replace(like, name=name, level=int(level[1] or level[2]) if level else 0)
        if found[2] != ",":
            return
