"""The conditions that a character is in, and putting one on them."""

import re
from collections.abc import Iterable, Sequence

from gmdesk.base.text import fold
from gmdesk.base.values import replace
from gmdesk.engine.sheets.steps import Effect, Modifier
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.rules import Rules
from gmdesk.systems.fifth.sheet import sheet_of
from gmdesk.systems.fifth.words import CONCENTRATING, CONDITIONS, EDITIONS, INCAPACITATING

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
    if wearied(character):
        names.add("exhaustion")
    return frozenset(names)


def exhaustion_of(character: Character) -> int:
    """Its level, which is a part of the effect's name."""
    found = (_EXHAUSTION.fullmatch(effect.name) for effect in character.effects)
    return max((int(each[1]) for each in found if each), default=0)


def wearied(character: Character) -> int:
    """Their level of exhaustion by the rules of 2014. One of 2024 is a modifier, and no more."""
    level = exhaustion_of(character)
    return 0 if level and character.effects_named(f"exhaustion {level}")[0].modifiers else level


def is_immune(character: Character, condition: str) -> bool:
    """By the effects that it is given. `powers.standing` adds those of their traits."""
    if condition == "poisoned" and "petrified" in conditions_of(character):
        return True
    lent = (each for effect in character.effects for each in effect.resistances if each.immune)
    return condition in (*sheet_of(character).condition_immunities, *(each.type for each in lent))


def concentration_of(character: Character) -> Effect | None:
    """Its name may go on to say on what: `concentrating on bless`."""
    return next(
        (each for each in character.effects if fold(each.name).startswith(CONCENTRATING)), None
    )


def effects_called(character: Character, name: str) -> list[Effect]:
    """With those whose names go on to say on what, or how much."""
    goes_on = name in (CONCENTRATING, "exhaustion")
    own = (name, f"secretly {name}")
    return [
        it
        for it in character.effects
        if fold(it.name) in own or (goes_on and it.name.startswith(name))
    ]


def dangers_of(effect: Effect) -> list[str]:
    """What a save against it is against, for those who have advantage on such saves."""
    return [
        effect.name,
        *["poison"] * (effect.name == "poisoned"),
        *["magic"] * (effect.level is not None),
    ]


def lapsed(character: Character) -> Sequence[Effect]:
    held = concentration_of(character)
    return [held] if held and "incapacitated" in conditions_of(character) else []


def parent_effect(source: Character, effect: Effect) -> str:
    held = concentration_of(source)
    return held.name if held and effect.name not in ("grappled", held.name) else ""


def keeps_a_grip(source: Character, effect: Effect) -> bool:
    return effect.name != "grappled" or "incapacitated" not in conditions_of(source)


def is_revised(rules: Rules) -> bool:
    """Whether the table plays by the rules of 2024."""
    return rules.setting("edition") == EDITIONS[1]


def held_off(attacker: Character, target: Character) -> Character:
    """In 2024, the grappled attack anyone but their grappler at a disadvantage."""
    grips = (
        each for each in attacker.effects_named("grappled") if each.source not in ("", target.id)
    )
    return _with_edges(attacker, ((each.name, Modifier(-1, "attacks")) for each in grips))


def ready_or_not(character: Character) -> Character:
    """In 2024, two conditions bear on Initiative."""
    edges = {"invisible": 1, "incapacitated": -1}
    held = sorted(conditions_of(character).intersection(edges))
    return _with_edges(character, ((each, Modifier(edges[each], "Initiative")) for each in held))


def _with_edges(character: Character, edges: Iterable[tuple[str, Modifier]]) -> Character:
    more = (Effect(name, advantages=(edge,)) for name, edge in edges)
    return replace(character, effects=(*character.effects, *more))
