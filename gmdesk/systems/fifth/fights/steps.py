"""The actions on a sheet as the engine's steps, with whatever the GM has added to them."""

import re
from collections.abc import Sequence
from typing import Literal

from gmdesk.base.text import Phrase, counted
from gmdesk.base.values import Value, replace
from gmdesk.engine.sheets.damage import DamagePart, DamageStep
from gmdesk.engine.sheets.effect import Effect
from gmdesk.engine.sheets.steps import (
    Action,
    AttackStep,
    AttackWords,
    EffectStep,
    Options,
    RemindStep,
    SaveStep,
    SpendStep,
    Steps,
)
from gmdesk.systems.fifth import actions
from gmdesk.systems.fifth.sheet import FifthSheet, ForcedSave, SheetAction, Timing
from gmdesk.systems.fifth.words import LEGENDARY_ACTIONS

# The keys of `Options.numbers` for an attack.
NEAR, CRITICAL = "near", "crit"
_IN_A_NAME = {
    "magical": r"(?<![\w-])magic(?:al)?\b|\+[1-3]\b",
    "silvered": r"\bsilver(?:ed)?\b",
    "adamantine": r"\badamantine\b",
}
_TIMINGS: dict[Timing, Literal["action", "minor", "free"]] = {
    "action": "action",
    "bonus action": "minor",
    "reaction": "free",
    "legendary action": "free",
}


class AttackOptions(Value, frozen=True):
    """What the GM adds to an action. It holds for every roll in the line."""

    options: Options = Options()
    distance: Literal["", "near", "far"] = ""
    plus: str = ""
    damage: tuple[DamagePart, ...] = ()
    replaces_damage: bool = False
    qualities: tuple[str, ...] = ()
    critical: bool = False
    """A player has called a critical hit."""


_PLAIN = AttackOptions()


def as_action(
    sheet: FifthSheet, action: SheetAction, added: AttackOptions = _PLAIN, *, written: bool = True
) -> Action:
    """`written` is false for an attack that the sheet does not have."""
    costs, timing = _costs(action), _TIMINGS[action.timing]
    whole = Action(
        action.name, costs, (), timing, "attack", actions.is_area(action), action.unplayed
    )
    if action.routines:
        parts = actions.routine(sheet, action, far=added.distance == "far")
        return replace(whole, routine=tuple(as_action(sheet, each, added) for each in parts))
    if action.to_hit is not None:
        return replace(whole, steps=(_attack(action, added, written=written), *costs))
    steps: Steps = (RemindStep(action.unplayed or action.text),)
    if save := action.save:
        save = replace(save, damage=_with_extras(save.damage, added))
        forced = save_step(save, _qualities(action, added))
        steps = RemindStep(action.unplayed), replace(forced, plus=added.plus, options=added.options)
    return replace(whole, steps=steps + costs, unplayed="")


def _attack(action: SheetAction, added: AttackOptions, *, written: bool) -> AttackStep:
    qualities, numbers = _qualities(action, added), dict(added.options.numbers)
    parts = _typed(_with_extras(action.damage, added))
    damage = DamageStep(parts, qualities=qualities, stated=added.replaces_damage)
    if added.distance:
        numbers[NEAR] = added.distance == "near"
    if added.critical:
        numbers[CRITICAL] = 1
    return AttackStep(
        action.name,
        action.to_hit if written else None,
        action.reach,
        action.ammo,
        on_hit=(damage, save_step(action.save, qualities)) if action.save else (damage,),
        words=AttackWords(plus=Phrase(added.plus) if added.plus else None),
        options=replace(added.options, numbers=numbers),
    )


def save_step(save: ForcedSave, qualities: tuple[str, ...]) -> SaveStep:
    damage = (DamageStep(_typed(save.damage), qualities=qualities),) if save.damage else ()
    half = tuple(replace(each, halved=True) for each in damage if save.half)
    effects = (_condition(save, name) for name in save.conditions)
    rolls = tuple(filter(None, (save.ability, save.or_ability)))
    return SaveStep(rolls, str(save.dc), (*damage, *effects), half)


def _condition(save: ForcedSave, name: str) -> EffectStep:
    effect = Effect(name, public=True)
    if name == "prone" and save.conditions[1:]:
        return EffectStep(effect)  # The duration is the other condition's. They still must get up.
    return EffectStep(effect, save.rounds, save.until, repeats=save.repeats)


def _costs(action: SheetAction) -> Steps:
    costs = []
    if action.counter:
        lack = "has not recharged" if action.recharge else "is used up"
        costs.append(SpendStep(action.counter, 1, lack))
    if action.timing == "legendary action":
        lack = f"takes {counted(action.cost, 'legendary action')}, with {{held}} left"
        costs.append(SpendStep(LEGENDARY_ACTIONS, action.cost, lack))
    return tuple(costs)


def _typed(parts: Sequence[DamagePart]) -> tuple[DamagePart, ...]:
    """A part with no type has that of the first."""
    return tuple(each if each.type else replace(each, type=parts[0].type) for each in parts)


def _with_extras(parts: Sequence[DamagePart], added: AttackOptions) -> tuple[DamagePart, ...]:
    usual = parts[0].type if parts else ""
    extras = (replace(each, type=each.type or usual) for each in added.damage)
    return tuple(extras) if added.replaces_damage else (*parts, *extras)


def _qualities(action: SheetAction, added: AttackOptions) -> tuple[str, ...]:
    """Those typed, and those in its name, as in Silvered Dagger or Rapier +1."""
    name = action.name.lower()
    named = [each for each, sign in _IN_A_NAME.items() if re.search(sign, name)]
    return tuple(dict.fromkeys([*added.qualities, *named, *["magical"] * action.is_spell]))
