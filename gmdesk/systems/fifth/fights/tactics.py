"""What a creature does in a forecast, and what the forecast leaves out."""

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from gmdesk import dice
from gmdesk.base.text import counted, fold, listed
from gmdesk.base.values import replace
from gmdesk.engine.actions.combat import Tactic
from gmdesk.engine.sheets.damage import DamagePart, DamageStep, HealStep
from gmdesk.engine.sheets.sheet import OwnCounter
from gmdesk.engine.sheets.steps import (
    Action,
    AttackStep,
    Effect,
    EffectStep,
    IfStep,
    SaveStep,
    Step,
    Steps,
    every_step,
)
from gmdesk.engine.state.character import Character
from gmdesk.statblock.spelling import titled
from gmdesk.systems.fifth import actions
from gmdesk.systems.fifth.classes import pact_slots
from gmdesk.systems.fifth.fights.attacking import attacks_allowed
from gmdesk.systems.fifth.fights.steps import as_action
from gmdesk.systems.fifth.powers.books import spell_named
from gmdesk.systems.fifth.powers.building import action_of, steps_in
from gmdesk.systems.fifth.powers.casting import Caster, Listed, figures_of, spell_list
from gmdesk.systems.fifth.powers.prose import power_of
from gmdesk.systems.fifth.sheet import FifthSheet, SheetAction, Trait, sheet_of
from gmdesk.systems.fifth.words import PACT_SLOTS, slots_of

_MAIN_SHARE = 1 / 3
_LEAST_FOR_EACH_CHALLENGE = 2.5
_LEAST_OF_A_CASTER = 4
"""Damage in a round. Creatures that only strike deal about 6 for each point of Challenge."""


def tactics(character: Character, in_hand: str, edition: str) -> list[Tactic]:
    """Their choices for a turn. What is limited comes first, and of that the most harmful."""
    own = [*_from_actions(character, in_hand), *_from_spells(character, edition)]
    healing = sorted((each for each in own if each.heals), key=lambda each: not each.is_extra)
    harmful = [each for each in own if not each.heals]
    free = [each for each in harmful if not (each.counter or each.is_extra)]
    # A weapon in hand is the GM's choice. A cantrip is preferred only if it does more.
    usual = sorted(
        free[:1] + [it for it in free[1:] if it.name in _spell_names(character)], key=_harm
    )[-1:]
    limited = sorted(
        (it for it in harmful if it.counter and not it.is_extra), key=_harm, reverse=True
    )
    least = _harm(usual[0]) if usual else 0
    worth_it = [
        it for it in limited if it.name in actions.by_name(sheet_of(character)) or _harm(it) > least
    ]
    # Of those that share a counter, only the first would ever be used.
    first = {each.counter: each for each in reversed(worth_it)}
    return [*healing, *reversed(first.values()), *usual, *_legendary(character)]


def _harm(tactic: Tactic) -> float:
    return sum(map(_mean_damage, tactic.blows)) * (2 if tactic.area else 1)


def _blows(sheet: FifthSheet, action: SheetAction) -> tuple[Action, ...]:
    parts = (it for it in actions.routine(sheet, action) if it == action or not it.counter)
    played = (part for each in parts for part in as_action(sheet, each).parts)
    return tuple(each for each in played if _mean_damage(each))


def _from_actions(character: Character, in_hand: str) -> Iterator[Tactic]:
    sheet = sheet_of(character)
    named, held = actions.by_name(sheet), {fold(each.name): each for each in character.own_counters}
    for name in sorted(named, key=lambda each: each != in_hand):
        action = named[name]
        if action.timing != "action" or not (blows := _blows(sheet, action)):
            continue
        if counter := held.get(fold(action.counter)):
            returns = (7 - counter.returns_on) / 6 if counter.returns_on else 0
            yield Tactic(name, blows, blows[0].area, counter.name, returns)
        elif blows[0].attack and sheet.classes:
            blows *= 1 if action.routines else max(attacks_allowed(character), 1)
            yield from _with_features(character, name, blows)
        else:
            yield Tactic(name, blows, blows[0].area)


def _with_features(character: Character, name: str, blows: tuple[Action, ...]) -> Iterator[Tactic]:
    """What a hero may add to a hit goes on the first attack: for nothing, and then with each
    slot."""
    sheet = sheet_of(character)
    powers = [(power_of(it), figures_of(sheet, it.granted_by)) for it in sheet.traits]
    if "Divine Smite" in sheet.likely_spells and (
        smite := spell_named("Divine Smite", sheet.edition)
    ):
        powers.append((replace(smite, spends=("slot", "1")), figures_of(sheet)))
    powers = [each for each in powers if each[0]["on hit"]]
    free = tuple(
        it
        for power, figures in powers
        if not power.spends and (not power.uses or power.uses[1] == "turn")
        for it in steps_in(power, "on hit", figures)
    )

    def adding(steps: Steps, label: str) -> tuple[Action, ...]:
        own = tuple(
            replace(it, on_first_hit=steps) if it is blows[0].attack else it
            for it in blows[0].steps
        )
        return replace(blows[0], name=f"{blows[0].name} with {label}", steps=own), *blows[1:]

    yield Tactic(name, adding(free, "features") if free else blows)
    for power, figures in (each for each in powers if (each[0].spends or ("",))[0] == "slot"):
        for level, counter in _slots(character).items():
            steps = free + steps_in(power, "on hit", figures | {"slot": level, "up": level - 1})
            yield Tactic(power.name, adding(steps, f"{power.name} {level}"), counter=counter)


def _slots(character: Character) -> dict[int, str]:
    named = {level: slots_of(level) for level in range(1, 10)}
    named |= (
        {pact_slots(sheet_of(character).classes)[1]: PACT_SLOTS}
        if character.own_counter(PACT_SLOTS)
        else {}
    )
    return {level: name for level, name in named.items() if character.own_counter(name)}


def _listed(character: Character) -> list[Listed]:
    sheet = sheet_of(character)
    return [
        *spell_list(sheet),
        *(Listed(name, Caster(), takes_a_slot=True) for name in sheet.likely_spells),
    ]


def _spell_names(character: Character) -> list[str]:
    return [titled(each.name) for each in _listed(character)]


def _from_spells(character: Character, edition: str) -> Iterator[Tactic]:
    """Those that hurt or heal at once, with each slot that could pay for them."""
    for spell in _listed(character):
        power = spell_named(spell.name, sheet_of(character).edition_of_spells(edition))
        if not power or power.time not in ("action", "bonus action") or not power["does"]:
            continue
        least, levels = power.level or 0, {spell.level or power.level or 0: spell.counter}
        if least and spell.takes_a_slot:
            levels = {level: name for level, name in _slots(character).items() if level >= least}
        figures = figures_of(
            sheet_of(character), caster=spell.caster if spell.caster != Caster() else None
        )
        for level, counter in levels.items():
            action = action_of(power, figures | {"slot": level, "up": level - least}, "does")
            blows = tuple(replace(it, name=f"{power.name} {level}") for it in action.parts)
            steps = list(every_step(action.steps))
            if heals := next((it for it in steps if isinstance(it, HealStep)), None):
                if counter and not action.has_odds:
                    points = max(int(_mean([heals.amount])), 1)
                    yield Tactic(
                        titled(spell.name),
                        (),
                        counter=counter,
                        heals=points,
                        is_extra=power.time != "action",
                    )
            elif (_mean_damage(blows[0]) and not power.is_for_self) or (
                blows[0].strikes and _mean_damage(blows[0])
            ):
                yield Tactic(titled(spell.name), blows, "area " in power.facts, counter)


def _legendary(character: Character) -> list[Tactic]:
    """A round's worth of the one that does most for its cost, taken along with their turn."""
    sheet = sheet_of(character)
    choices = [
        Tactic(name, blows * (sheet.legendary_actions // each.cost), blows[0].area, is_extra=True)
        for name, each in actions.by_name(sheet).items()
        if each.timing == "legendary action" and (blows := _blows(sheet, each))
    ]
    return sorted(choices, key=_harm)[-1:]


def entering(character: Character) -> Character:
    """With the effects of a feature that they would begin at once, such as a rage, and the daily
    counters that a creature gets only as it casts."""
    sheet, effects = sheet_of(character), list[Effect]()
    for trait in _openers(character):
        steps = steps_in(power_of(trait), "does", figures_of(sheet, trait.granted_by))
        effects += (each.effect for each in steps if isinstance(each, EffectStep))
    daily = (it for it in spell_list(sheet) if it.daily and not character.own_counter(it.counter))
    counters = tuple(OwnCounter(it.counter, it.daily, it.daily) for it in daily)
    return replace(
        character, effects=tuple(effects), own_counters=character.own_counters + counters
    )


def _openers(character: Character) -> Iterator[Trait]:
    for trait in (each for each in sheet_of(character).traits if each.granted_by):
        power, counter = power_of(trait), character.own_counter(trait.name)
        is_lasting = power.lasts and power.time == "bonus action" and power.is_for_self
        if is_lasting and counter and counter.held and power["does"].startswith("effect "):
            yield trait


def left_out(character: Character, in_hand: str, edition: str) -> list[str]:
    """What the forecast does not play of their sheet. Other plain attacks are not listed."""
    sheet, played = sheet_of(character), tactics(entering(character), in_hand, edition)
    used = {name for each in played for name in (each.name, *(blow.name for blow in each.blows))}
    names = [
        action.name
        for action in sheet.actions
        if action.timing != "legendary action"
        and (action.timing != "action" or action.to_hit is None or action.counter)
        and action.name not in used
        and "spellcasting" not in fold(action.name)
    ]
    is_legendary = any(action.timing == "legendary action" for action in sheet.actions)
    if is_legendary and not any(each.is_extra and each.blows for each in played):
        names.insert(0, "legendary actions")
    partly = (a for a in sheet.actions if a.name in used and not actions.is_area(a))
    names += [
        f"the rest of {a.name}"
        for a in partly
        if (power_of(a)["unplayed"] if power_of(a).lines else a.unplayed)
    ]
    names += [trait.name for trait in sheet.traits if not _is_played(character, trait)]
    if (
        sheet.likely_spells
        and not sheet.spells
        and (cast := [it for it in sheet.likely_spells if it in used])
    ):
        names.append(f"every spell but {listed(cast)}, since the sheet lists none")
    elif spells := [each for each in _spell_names(character) if each not in used]:
        names.append(listed(spells) if len(spells) < 3 else counted(len(spells), "other spell"))
    return list(dict.fromkeys(names))


def _is_played(character: Character, trait: Trait) -> bool:
    power = power_of(trait)
    if power["always"]:
        return not re.search("regenerates|fortitude|relentless|absorbs|:", power["always"])
    is_idle = trait.granted_by and not power.can_be_used
    return bool(
        is_idle
        or (power["on hit"] and trait.granted_by)
        or "spellcasting" in fold(trait.name)
        or trait in _openers(character)
    )


def main_threat_left_out(side: Sequence[tuple[Character, str]], edition: str) -> list[Character]:
    """The creatures whose main powers are not played, weighed by their Challenge."""
    weights = [float(Fraction(sheet_of(one).challenge or 0)) for one, _ in side]
    muted = [
        (one, weight)
        for (one, in_hand), weight in zip(side, weights, strict=True)
        if weight >= 1
        and left_out(one, in_hand, edition)
        and _falls_short(one, in_hand, weight, edition)
    ]
    is_main = sum(weight for _, weight in muted) >= sum(weights) * _MAIN_SHARE
    return [one for one, _ in muted] if is_main else []


def _falls_short(character: Character, in_hand: str, challenge: float, edition: str) -> bool:
    """Whether its best round, with every blow landing, is too weak to account for its Challenge."""
    sheet = sheet_of(character)
    names = [each.name for each in sheet.traits] + [each.name for each in sheet.actions]
    casts = any("spellcasting" in fold(name) for name in names)
    own = tactics(entering(character), in_hand, edition)
    extra = sum(_harm(each) for each in own if each.is_extra)
    rounds = (_harm(each) + extra for each in own if not each.is_extra)
    least = _LEAST_OF_A_CASTER if casts else _LEAST_FOR_EACH_CHALLENGE
    return max(rounds, default=0) < least * challenge


def _mean_damage(action: Action) -> float:
    """If all goes its way."""

    def most(steps: Steps) -> float:
        return sum(map(of_one, steps))

    def of_one(step: Step) -> float:
        if isinstance(step, AttackStep):
            return most(step.on_hit + step.on_first_hit)
        if isinstance(step, SaveStep):
            return most(step.on_failure)
        if isinstance(step, IfStep):
            return max(most(step.then), most(step.otherwise))
        return _mean(step.parts) if isinstance(step, DamageStep) else 0

    return most(action.steps)


def _mean(parts: Iterable[DamagePart]) -> float:
    return sum(sum(dice.bounds(dice.parse(part.dice))) / 2 for part in parts)
