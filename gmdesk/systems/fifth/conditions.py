"""The conditions that a character is in, and putting one on them."""

import re
from collections.abc import Sequence

from gmdesk.base.text import fold
from gmdesk.engine.character import Character
from gmdesk.engine.effect import Effect
from gmdesk.systems.fifth.sheet import FifthSheet
from gmdesk.systems.fifth.words import CONCENTRATING, CONDITIONS, INCAPACITATING

_EXHAUSTION = re.compile(r"exhaustion ([1-6])")


def conditions_of(one: Character) -> frozenset[str]:
    """With those that follow from another, or from having no Hit Points."""
    if not one.effects and one.status == "ok":
        return frozenset()
    names = {fold(effect.name) for effect in one.effects} & set(CONDITIONS)
    if one.status != "ok":
        names.add("unconscious")
    if "unconscious" in names:
        names.add("prone")
    if not names.isdisjoint(INCAPACITATING):
        names.add("incapacitated")
    if exhaustion_of(one):
        names.add("exhaustion")
    return frozenset(names)


def exhaustion_of(one: Character) -> int:
    """Its level, which is a part of the effect's name."""
    found = (_EXHAUSTION.fullmatch(effect.name) for effect in one.effects)
    return max((int(each[1]) for each in found if each), default=0)


def is_immune(one: Character, condition: str) -> bool:
    assert isinstance(one.sheet, FifthSheet)
    if condition == "poisoned" and "petrified" in conditions_of(one):
        return True
    lent = (each for effect in one.effects for each in effect.resistances if each.immune)
    return condition in (*one.sheet.condition_immunities, *(each.type for each in lent))


def concentration_of(one: Character) -> Effect | None:
    """Its name may go on to say on what: `concentrating on bless`."""
    return next((each for each in one.effects if fold(each.name).startswith(CONCENTRATING)), None)


def lapsed(one: Character) -> Sequence[Effect]:
    held = concentration_of(one)
    return [held] if held and "incapacitated" in conditions_of(one) else []


def parent_effect(source: Character, effect: Effect) -> str:
    held = concentration_of(source)
    return held.name if held and effect.name not in ("grappled", held.name) else ""


def keeps_a_grip(source: Character, effect: Effect) -> bool:
    return effect.name != "grappled" or "incapacitated" not in conditions_of(source)
