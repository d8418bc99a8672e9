"""The effects that are in force: someone's own, and those that their sheet always gives them."""

from collections.abc import Iterator
from functools import lru_cache

from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold, shortened
from gmdesk.base.values import replace
from gmdesk.engine.sheets.damage import DamagePart, HealStep
from gmdesk.engine.sheets.steps import (
    ChangeStep,
    Effect,
    EffectStep,
    EndStep,
    IfStep,
    Steps,
    Trigger,
)
from gmdesk.engine.state.character import Character
from gmdesk.systems.fifth.powers.criteria import passes
from gmdesk.systems.fifth.powers.effect_words import RULE
from gmdesk.systems.fifth.powers.notation import Setting, steps_of
from gmdesk.systems.fifth.powers.prose import power_of
from gmdesk.systems.fifth.sheet import SheetAction, Trait, sheet_of

ONLY_WITH = "only with"
"""The rule of an effect that is for one of its bearer's attacks."""
NOT_MENDING = "blocked from mending"
"""The effect that keeps a creature from regenerating on its next turn."""


def in_force(character: Character) -> tuple[Effect, ...]:
    sheet = sheet_of(character)
    always = _of_sheet(sheet.traits, sheet.actions, character.pc)
    return character.effects + tuple(
        each for each in always if each not in character.effects and holds(character, each)
    )


def holds(bearer: Character, effect: Effect) -> bool:
    return all(passes(bearer, bearer, test) for test in words_after(effect, "while"))


def facing(character: Character, rival: Character | None = None, attack: str = "") -> Character:
    """With all that is in force as their effects, less what is only against others."""

    def applies(effect: Effect) -> bool:
        return all(is_among(attack, each) for each in words_after(effect, ONLY_WITH)) and all(
            rival and any(passes(character, rival, test) for test in tests.split(" or "))
            for tests in words_after(effect, "against")
        )

    effects = tuple(filter(applies, in_force(character)))
    return character if effects == character.effects else replace(character, effects=effects)


def is_among(attack: str, names: str) -> bool:
    """Whether one of `maul or pike` is in an attack's name, as it is in Silvered Maul +1."""
    return any(f" {each} " in f" {fold(attack)} " for each in fold(names).split(" or "))


def words_after(effect: Effect, opening: str) -> list[str]:
    """Of each of its rules that opens so."""
    own = (each for each in effect.rules if each == opening or each.startswith(f"{opening} "))
    return [each[len(opening) + 1 :] for each in own]


def ruled(character: Character, opening: str) -> Iterator[tuple[Effect, str]]:
    """Their effects that have such a rule, each with the rest of its words."""
    return ((it, rest) for it in character.effects if it.rules for rest in words_after(it, opening))


def has_rule(character: Character, opening: str) -> bool:
    return any(ruled(character, opening))


def most_of(character: Character, opening: str) -> int:
    """The greatest figure in any such rule, or 0."""
    return max((int(rest) for _, rest in ruled(character, opening)), default=0)


@lru_cache(maxsize=256)
def _of_sheet(
    traits: tuple[Trait, ...], actions: tuple[SheetAction, ...], is_known: bool
) -> tuple[Effect, ...]:
    entries: tuple[Trait | SheetAction, ...] = (*traits, *(each for each in actions if each.plays))
    found = []
    for entry in (each for each in entries if "offered" not in power_of(each).flags):
        is_an_attack = isinstance(entry, SheetAction) and entry.to_hit is not None
        for effect in standing_in(entry.name, power_of(entry)["always"]):
            rules = (*effect.rules, *[f"{ONLY_WITH} {entry.name}"] * is_an_attack)
            found.append(replace(effect, public=is_known, rules=rules))
    return tuple(found)


def standing_in(name: str, text: str) -> Iterator[Effect]:
    """Under the `name` of their trait. An effect's own steps run to the end of the line."""
    pieces = [each.strip() for each in text.split(";") if each.strip()]
    while pieces:
        piece = pieces.pop(0)
        if ":" in piece:
            piece, pieces = "; ".join([piece, *pieces]), []
        if not piece.startswith("effect "):
            if not RULE.match(fold(piece)):
                raise Refusal(f"“{shortened(piece)}” cannot always hold. Try: effect NAME …")
            piece = f"effect always {piece}"
        for step in steps_of(piece, Setting(name)):
            if not isinstance(step, EffectStep):
                raise Refusal("Only effects and rules can always hold.")
            # An aura that its owner has also been given must not count twice.
            rules = (*step.effect.rules, f"while not {step.effect.name}")
            triggers = step.effect.triggers + _regeneration(step.effect)
            yield replace(step.effect, name=name, rules=rules, triggers=triggers)


def _regeneration(effect: Effect) -> tuple[Trigger, ...]:
    if not (found := words_after(effect, "regenerates")):
        return ()
    mends: Steps = (IfStep(("hurt",), (HealStep(DamagePart(found[0].partition(" ")[0])),)),)
    fails: Steps = (EndStep(NOT_MENDING),)
    if "rises" in effect.rules:
        fails += (IfStep(("hp 0",), (ChangeStep("kills", fells=True),)),)
    else:
        mends = (IfStep(("hp 0",), (), mends),)
    return (Trigger("start", (IfStep((NOT_MENDING,), fails, mends),)),)
