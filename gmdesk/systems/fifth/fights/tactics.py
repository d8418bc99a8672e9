"""What a creature does in a forecast, and what the forecast leaves out."""

from collections.abc import Sequence
from fractions import Fraction

from gmdesk import dice
from gmdesk.base.text import fold
from gmdesk.engine.actions.combat import Tactic
from gmdesk.engine.sheets.damage import DamageStep
from gmdesk.engine.sheets.steps import Action, every_step
from gmdesk.engine.state.character import Character
from gmdesk.systems.fifth import actions
from gmdesk.systems.fifth.fights.steps import as_action
from gmdesk.systems.fifth.rolls.d20 import sheet_of
from gmdesk.systems.fifth.sheet import SheetAction

_MAIN_SHARE = 1 / 3
_LEAST_FOR_EACH_CHALLENGE = 2.5
_LEAST_OF_A_CASTER = 4
"""Damage in a round. Creatures that only strike deal about 6 for each point of Challenge."""


def _hurts(action: SheetAction) -> bool:
    hits = action.to_hit is not None and action.damage
    return bool(hits or (action.save and action.save.damage))


def tactics(character: Character, in_hand: str) -> list[Tactic]:
    """Their choices for a turn. Limited actions come first, since they are usually the
    strongest."""
    sheet = sheet_of(character)
    named, held = actions.by_name(sheet), {fold(each.name): each for each in character.own_counters}
    limited, usual = [], []
    for name in sorted(named, key=lambda each: each != in_hand):
        action = named[name]
        steps = [
            step
            for step in actions.routine(sheet, action)
            if _hurts(step) and (step == action or not step.counter)
        ]
        if not steps or action.timing != "action":
            continue
        blows = tuple(as_action(sheet, step) for step in steps)
        tactic = Tactic(name, blows, area=blows[0].area)
        if counter := held.get(fold(action.counter)):
            returns = (7 - counter.returns_on) / 6 if counter.returns_on else 0
            limited.append(Tactic(name, tactic.blows, tactic.area, counter.name, returns))
        else:
            usual.append(tactic)
    # Of those that share a counter, only the first would ever be used.
    return [*{each.counter: each for each in reversed(limited)}.values(), *usual[:1]]


def left_out(character: Character, in_hand: str) -> list[str]:
    """What the forecast does not play of their sheet. Other plain attacks are not listed."""
    sheet, played = sheet_of(character), tactics(character, in_hand)
    used = {name for each in played for name in (each.name, *(blow.name for blow in each.blows))}
    names = [
        action.name
        for action in sheet.actions
        if action.timing != "legendary action"
        and (action.timing != "action" or action.to_hit is None or action.counter)
        and action.name not in used
    ]
    if any(action.timing == "legendary action" for action in sheet.actions):
        names.insert(0, "legendary actions")
    partly = (a for a in sheet.actions if a.name in used and a.unplayed and not actions.is_area(a))
    names += [f"the rest of {action.name}" for action in partly]
    return list(dict.fromkeys([*names, *(trait.name for trait in sheet.traits)]))


def main_threat_left_out(side: Sequence[tuple[Character, str]]) -> list[Character]:
    """The creatures whose main powers are not played, weighed by their Challenge."""
    weights = [float(Fraction(sheet_of(one).challenge or 0)) for one, _ in side]
    muted = [
        (one, weight)
        for (one, in_hand), weight in zip(side, weights, strict=True)
        if weight >= 1 and left_out(one, in_hand) and _falls_short(one, in_hand, weight)
    ]
    is_main = sum(weight for _, weight in muted) >= sum(weights) * _MAIN_SHARE
    return [one for one, _ in muted] if is_main else []


def _falls_short(character: Character, in_hand: str, challenge: float) -> bool:
    """Whether its best round, with every blow landing, is too weak to account for its Challenge."""
    sheet = sheet_of(character)
    names = [each.name for each in sheet.traits] + [each.name for each in sheet.actions]
    casts = any("spellcasting" in fold(name) for name in names)
    rounds = (
        sum(map(_mean_damage, tactic.blows)) * (2 if tactic.area else 1)
        for tactic in tactics(character, in_hand)
    )
    least = _LEAST_OF_A_CASTER if casts else _LEAST_FOR_EACH_CHALLENGE
    return max(rounds, default=0) < least * challenge


def _mean_damage(action: Action) -> float:
    steps = (each for each in every_step(action.steps) if isinstance(each, DamageStep))
    parts = (part for step in steps if not step.halved for part in step.parts)
    return sum(sum(dice.bounds(dice.parse(part.dice))) / 2 for part in parts)
