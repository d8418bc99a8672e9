"""The actions on a sheet as the engine's steps, with whatever the GM has added to them."""

import re
from collections.abc import Sequence
from typing import Literal

from gmdesk.base.text import Phrase, counted
from gmdesk.base.values import Value, replace
from gmdesk.engine.sheets.damage import DamagePart, DamageStep
from gmdesk.engine.sheets.steps import (
    Action,
    AttackStep,
    AttackWords,
    Effect,
    EffectStep,
    Options,
    RemindStep,
    SaveStep,
    SelfStep,
    SpendStep,
    Step,
    Steps,
    every_step,
    rewritten,
)
from gmdesk.systems.fifth import actions
from gmdesk.systems.fifth.fights.combat import is_called
from gmdesk.systems.fifth.powers.building import (
    REACTION_SPENT,
    action_of,
    marker,
    markers,
    steps_in,
)
from gmdesk.systems.fifth.powers.casting import figures_of
from gmdesk.systems.fifth.powers.prose import power_of
from gmdesk.systems.fifth.sheet import FifthSheet, ForcedSave, SheetAction, Timing
from gmdesk.systems.fifth.weapons import SIGN_OF_MAGIC
from gmdesk.systems.fifth.words import CRITICAL, LEGENDARY_ACTIONS, NEAR, SPELL

_IN_A_NAME = {
    "magical": SIGN_OF_MAGIC,
    "silvered": r"\bsilver(?:ed)?\b",
    "adamantine": r"\badamantine\b",
}
_TIMINGS: dict[Timing, Literal["action", "minor", "free"]] = {
    "action": "action",
    "bonus action": "minor",
    "reaction": "free",
    "legendary action": "free",
    "lair action": "free",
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
    on_first_hit: Steps = ()


_PLAIN = AttackOptions()


def as_action(
    sheet: FifthSheet, action: SheetAction, added: AttackOptions = _PLAIN, *, written: bool = True
) -> Action:
    """`written` is false for an attack that the sheet does not have."""
    costs, timing = costs_of(action), _TIMINGS[action.timing]
    whole = Action(
        action.name, costs, (), timing, "attack", actions.is_area(action), said_of(action)
    )
    if action.routines:
        parts = actions.routine(sheet, action, far=added.distance == "far")
        return replace(whole, routine=tuple(as_action(sheet, each, added) for each in parts))
    power = power_of(action)
    if power["does"] or (power["self"] and action.to_hit is None):
        return _as_a_power(sheet, action, added)
    if action.to_hit is not None:
        attack = _attack(action, added, written=written)
        if power["rider"] and attack.damage:
            riders = steps_in(power, "rider", figures_of(sheet))
            # One that is read from its words comes besides the save that is in its figures.
            is_besides = not action.plays and not isinstance(riders[0], SaveStep)
            attack = replace(attack, on_hit=(attack.damage, *attack.riders * is_besides, *riders))
        own = steps_in(power, "self", figures_of(sheet)) if power["self"] else ()
        steps: Steps = attack, *costs, *[SelfStep(own)] * bool(own)
        return replace(whole, steps=steps)
    steps = (RemindStep(said_of(action) or action.text),)
    if save := action.save:
        save = replace(save, damage=_with_extras(save.damage, added))
        forced = save_step(save, _qualities(action, added))
        steps = RemindStep(action.unplayed), replace(forced, plus=added.plus, options=added.options)
    return replace(whole, steps=steps + costs, unplayed="")


def said_of(action: SheetAction) -> str:
    """What the GM is told at each use."""
    power = power_of(action)
    if action.plays:
        return f"{action.unplayed} {power.reminder}".strip()
    return power["unplayed"] if power.lines else action.unplayed


def _as_a_power(sheet: FifthSheet, action: SheetAction, added: AttackOptions) -> Action:
    power = replace(power_of(action), time="free")
    played = action_of(power, figures_of(sheet), "does", costs_of(action))
    # The players see an attack's roll, and need not hear of it twice.
    opening = () if played.strikes else (RemindStep("", "uses"),)
    played = replace(played, steps=opening + played.steps[1:], unplayed=said_of(action))
    return with_added(
        replace(played, timing=_TIMINGS[action.timing], area=actions.is_area(action)), added
    )


def with_added(action: Action, added: AttackOptions) -> Action:
    """For a power. The GM's words are for its attacks, or if it has none for its saves."""
    if added == _PLAIN:
        return action
    has_attack = action.strikes
    hurting = (each for each in every_step(action.steps) if isinstance(each, DamageStep))
    first = next(hurting, DamageStep(()))

    def given(step: Step) -> Steps:
        if isinstance(step, DamageStep) and step.parts == first.parts:
            parts, qualities = _with_extras(step.parts, added), step.qualities + added.qualities
            step = replace(step, parts=parts, qualities=qualities, stated=added.replaces_damage)
        elif isinstance(step, AttackStep):
            step = _as_worded(step, added)
        elif isinstance(step, SaveStep) and not has_attack:
            numbers = step.options.numbers | added.options.numbers
            step = replace(step, plus=added.plus, options=replace(added.options, numbers=numbers))
        return (step,)

    routine = tuple(with_added(each, added) for each in action.routine)
    return replace(action, steps=rewritten(action.steps, given), routine=routine)


def _as_worded(attack: AttackStep, added: AttackOptions) -> AttackStep:
    numbers = attack.options.numbers | added.options.numbers
    is_whole = added.replaces_damage and is_called(added.damage[0])
    if added.distance:
        numbers[NEAR] = added.distance == "near"
    if added.critical:
        numbers[CRITICAL] = 1
    return replace(
        attack,
        words=AttackWords(plus=Phrase(added.plus) if added.plus else None),
        options=replace(added.options, numbers=numbers),
        # A number that was called has in it all that its player adds.
        on_first_hit=rewritten(
            added.on_first_hit, lambda it: () if is_whole and isinstance(it, DamageStep) else (it,)
        ),
    )


def _attack(action: SheetAction, added: AttackOptions, *, written: bool) -> AttackStep:
    qualities, parts = _qualities(action, added), _typed(_with_extras(action.damage, added))
    damage = DamageStep(parts, qualities=qualities, stated=added.replaces_damage)
    attack = AttackStep(
        action.name,
        action.to_hit if written else None,
        action.reach,
        action.ammo,
        on_hit=(damage, save_step(action.save, qualities)) if action.save else (damage,),
        options=Options(numbers={SPELL: 1} if action.is_spell else {}),
    )
    return _as_worded(attack, added)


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


def costs_of(action: SheetAction) -> Steps:
    costs: list[Step] = []
    if action.counter:
        lack = "has not recharged" if action.recharge else "is used up"
        costs.append(SpendStep(action.counter, 1, lack))
    if action.timing == "reaction":
        costs.append(SelfStep((marker(REACTION_SPENT, "start"),)))
    if (power := power_of(action)).uses and not power["does"]:
        costs.append(SelfStep(markers(replace(power, time="free"))))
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
