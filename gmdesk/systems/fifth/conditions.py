"""The conditions that a character is in, and putting one on them."""

import re
from collections.abc import Sequence

from gmdesk.base.text import fold
from gmdesk.engine.sheets.effect import Effect
from gmdesk.engine.state.character import Character
from gmdesk.systems.fifth.sheet import FifthSheet
from gmdesk.systems.fifth.words import CONCENTRATING, CONDITIONS, INCAPACITATING

_EXHAUSTION = re.compile(r"exhaustion ([1-6])")


def conditions_of(character: Character) -> frozenset[str]:
    """With those that follow from another, or from having no Hit Points."""
    if not character.effects and character.status == "ok":
        return frozenset()
    names = {fold(effect.name) for effect in character.effects} & set(CONDITIONS)
    if character.status != "ok":
        names.add("unconscious")
    if "unconscious" in names:
        names.add("prone")
    if not names.isdisjoint(INCAPACITATING):
        names.add("incapacitated")
    if exhaustion_of(character):
        names.add("exhaustion")
    return frozenset(names)


def exhaustion_of(character: Character) -> int:
    """Its level, which is a part of the effect's name."""
    found = (_EXHAUSTION.fullmatch(effect.name) for effect in character.effects)
    return max((int(each[1]) for each in found if each), default=0)


def is_immune(character: Character, condition: str) -> bool:
    assert isinstance(character.sheet, FifthSheet)
    if condition == "poisoned" and "petrified" in conditions_of(character):
        return True
    lent = (each for effect in character.effects for each in effect.resistances if each.immune)
    return condition in (*character.sheet.condition_immunities, *(each.type for each in lent))


def concentration_of(character: Character) -> Effect | None:
    """Its name may go on to say on what: `concentrating on bless`."""
    return next(
        (each for each in character.effects if fold(each.name).startswith(CONCENTRATING)), None
    )


def lapsed(character: Character) -> Sequence[Effect]:
    held = concentration_of(character)
    return [held] if held and "incapacitated" in conditions_of(character) else []


def parent_effect(source: Character, effect: Effect) -> str:
    held = concentration_of(source)
    return held.name if held and effect.name not in ("grappled", held.name) else ""


def keeps_a_grip(source: Character, effect: Effect) -> bool:
    return effect.name != "grappled" or "incapacitated" not in conditions_of(source)
