"""The named rolls: Skill Check, to-Hit, Resistance Check and Knockout Check."""

import re
from collections.abc import Sequence

from gmdesk.base.errors import Refusal
from gmdesk.base.names import matching, pick
from gmdesk.base.text import Phrase, shortened
from gmdesk.base.values import Value, replace
from gmdesk.engine.rolls.parse import Name, dice_terms, parse_terms, with_whole_names, within_limits
from gmdesk.engine.rolls.pool import Pool, Term
from gmdesk.engine.sheets.steps import Options
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.effect_rolls import with_effects
from gmdesk.systems.target_number.modifiers import CHECKS, EVERY_ROLL, sheet_of
from gmdesk.systems.target_number.sheet import TargetNumberSheet, Weapon

TO_HIT = "to-Hit"
TO_HIT_DICE = "2d10"
INITIATIVE = "Initiative"
_USUAL_AGAIN = 20
_PLAIN_DICE = re.compile(r"[0-9]*d([0-9]+|%)")
# For a roll with no sheet the dice follow its name: `skill 2 +1`, `resistance 1d6`.
_WITH_DICE = re.compile(
    r"(skill|resistance|knockout)(?:\s+check)?\s+(?=[0-9]|d[0-9])", re.IGNORECASE
)


class NamedRoll(Value, frozen=True):
    name: str
    notation: str
    botches: bool = False
    again: bool = False
    again_from: int | None = None
    """For to-Hit; the others roll again on their highest natural."""


def to_hit(weapon: Weapon | None = None) -> NamedRoll:
    modifier = f"{weapon.to_hit:+}" if weapon and weapon.to_hit else ""
    again_from = weapon.again if weapon and weapon.again else _USUAL_AGAIN
    return NamedRoll(TO_HIT, TO_HIT_DICE + modifier, again=True, again_from=again_from)


def _skill(name: str, notation: str) -> NamedRoll:
    return NamedRoll(name, notation, botches=True, again=True)


def _check(name: str, notation: str) -> NamedRoll:
    return NamedRoll(name, notation, again=name == "Resistance")


def rolls_of(sheet: TargetNumberSheet) -> dict[str, NamedRoll]:
    rolls = [_skill(skill.name, skill.rating) for skill in sheet.skills]
    rolls += [_check(name, notation) for name, notation in sheet.checks.items()]
    rolls += [NamedRoll(INITIATIVE, sheet.initiative)] if sheet.initiative else []
    return {roll.name: roll for roll in rolls}


def usual_spelling(typed: str) -> str:
    return re.sub(r"(?i)^to ?hit$", TO_HIT, re.sub(r"(?i)\s+check$", "", typed))


def _answers_to(roll: NamedRoll) -> tuple[str, ...]:
    """The terms of the modifiers that land on a roll."""
    if roll.name == INITIATIVE:
        return (INITIATIVE,)
    return (TO_HIT, EVERY_ROLL) if roll.name == TO_HIT else (roll.name, CHECKS, EVERY_ROLL)


class PoolBuilder(Value, frozen=True):
    one: Character | None
    weapon: Weapon | None
    others: Sequence[TargetNumberSheet]
    again_each: bool

    def parse(self, phrase: Phrase, options: Options) -> Pool:
        if named := _WITH_DICE.match(phrase.text):
            first, *rest = dice_terms(Phrase(phrase.text[named.end() :], phrase.at + named.end()))
            name = named[1].capitalize()
            notation = f"{first.notation}d6" if first.notation.isdigit() else first.notation
            roll = _skill(name, notation) if name == "Skill" else _check(name, notation)
            return self.build(roll, rest, options)
        own = rolls_of(sheet_of(self.one)) if self.one else {}
        terms = parse_terms(phrase, [TO_HIT, *own])
        names = [term for term in terms if isinstance(term, Name)]
        if len(names) > 1:
            raise Refusal("A roll has one Skill or Check. Label a modifier: +2[rope].", names[1].at)
        modifiers = [term for term in terms if isinstance(term, Term)]
        if not names and all(term.notation.isdigit() for term in modifiers):
            raise Refusal(
                f"“{shortened(phrase.text)}” has no dice."
                f" For a Skill of that rating: roll skill {shortened(phrase.text)}",
                phrase.at,
            )
        return self.build(self._named(names[0], own) if names else None, modifiers, options)

    def in_full(self, phrase: Phrase) -> Phrase:
        if _WITH_DICE.match(phrase.text):
            return Phrase(phrase.text)
        own = rolls_of(sheet_of(self.one)) if self.one else {}
        terms = parse_terms(phrase, [TO_HIT, *own])
        return with_whole_names(terms, lambda name: self._named(name, own).name)

    def _named(self, name: Name, own: dict[str, NamedRoll]) -> NamedRoll:
        choices = own | {TO_HIT: to_hit(self.weapon)}
        typed = name.text if name.text in choices else usual_spelling(name.text)
        if not matching(typed, choices):
            if self.one is None:
                raise Refusal(
                    f"“{name.text}” is not dice, and no character is rolling."
                    " With no sheet, try: skill 2 +1, to-hit +2 or resistance 1d6.",
                    name.at,
                )
            known = [each for sheet in self.others for each in rolls_of(sheet)]
            if lacking := matching(typed, known):
                raise Refusal(
                    f"{self.one.name}’s sheet has no {lacking[0]}."
                    " To let them try, give the dice: skill 1, or resistance 1d6.",
                    name.at,
                )
        return pick(typed, choices, "Skill or Check", name.at)

    def build(self, roll: NamedRoll | None, modifiers: Sequence[Term], options: Options) -> Pool:
        again = options.numbers.get("again")
        if again is not None and (roll is None or roll.again_from is None):
            raise Refusal("“again” sets the natural from which a to-Hit roll rolls again.")
        if roll is None:
            return within_limits(Pool(tuple(modifiers)))
        first, *rest = dice_terms(Phrase(roll.notation))
        first = replace(first, label=roll.name, botches=roll.botches, public_label=roll.name)
        pool = within_limits(
            with_effects(Pool((first, *rest, *modifiers)), self.one, *_answers_to(roll))
        )
        low, high = first.bounds()
        if not roll.again or not first.has_dice:
            return pool
        if not _PLAIN_DICE.fullmatch(first.notation) or first.has_digits:
            raise Refusal(f"{roll.name} rolls again by its own rule: give it plain dice, like 2d6.")
        stated = roll.again_from if again is None else again
        again_from = int(high) if stated is None else stated
        if again_from <= low:
            raise Refusal(f"Rolling again from {again_from} could never end: every natural does.")
        if self.again_each and roll.again_from is None:
            return replace(pool, again_each=True)
        return replace(pool, again_from=again_from) if again_from <= high else pool
