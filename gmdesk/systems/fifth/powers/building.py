"""One use of a power, as the engine's action."""

from collections.abc import Mapping
from typing import Literal

from gmdesk.base.values import replace
from gmdesk.engine.sheets.steps import (
    Action,
    Effect,
    EffectStep,
    EndStep,
    RemindStep,
    SelfStep,
    Step,
    Steps,
    Until,
)
from gmdesk.systems.fifth.powers.figures import filled
from gmdesk.systems.fifth.powers.notation import Setting, repeated, steps_of
from gmdesk.systems.fifth.powers.power import Power, Time
from gmdesk.systems.fifth.words import ABILITIES, CONCENTRATING

REACTION_SPENT = "reaction spent"
GOES_ON = "(goes on)"
"""The rule of the user's effect that says a power still lasts."""
LETS_GO = "(lets go)"
"""The rule of a concentration that has nothing to hold once its effects have all ended."""
_SPENT_UNTIL: dict[str, Until] = {"turn": "this turn", "round": "start"}
_TIMINGS: dict[Time, Literal["action", "minor", "free"]] = {
    **dict.fromkeys(("action", "long"), "action"),
    "bonus action": "minor",
}


def setting_of(power: Power, figures: Mapping[str, int]) -> Setting:
    level = None if power.level is None else power.level and figures["slot"]
    parent = f"{CONCENTRATING} on {power.name.lower()}" * ("concentration" in power.flags)
    lasts = filled(power.lasts, figures)
    return Setting(power.name, figures["attack"], figures["dc"], lasts, parent, level)


def steps_in(power: Power, key: str, figures: Mapping[str, int]) -> Steps:
    own_check = f"check {ABILITIES[figures['ability']][:3].lower()}"
    text = repeated(filled(power[key], figures))[1].replace("check spell", own_check)
    return steps_of(text, setting_of(power, figures))


def action_of(
    power: Power, figures: Mapping[str, int], key: str, costs: Steps = (), *, is_first: bool = True
) -> Action:
    """`key` is that of the steps to play. Only a first use begins it, and is paid for."""
    times, steps = repeated(filled(power[key], figures))[0], steps_in(power, key, figures)
    told = "uses" if power.level is None or not is_first else "casts"
    is_bare = not (steps or power["self"])
    reminder = " ".join(filter(None, (power["gist"] * is_bare, power.reminder * is_first)))
    opening: Steps = (RemindStep(reminder, told, power.name),)
    if is_first:
        opening += costs + _beginning(power, figures)
    timing = _TIMINGS.get(power.time, "free") if is_first else "free"
    whole = Action(power.name, opening + steps, timing=timing, area=True)
    if times == 1:
        return whole
    routine = (Action(power.name, steps),) * times
    return replace(whole, steps=opening, routine=routine, steps_first=True)


def _beginning(power: Power, figures: Mapping[str, int]) -> Steps:
    """What a first use does to its user."""
    setting, steps = setting_of(power, figures), list[Step](markers(power))
    if setting.parent or (power["again"] and power.lasts):
        name = setting.parent or power.name.lower()
        held = replace(setting, parent="").effect(f'effect "{name[:40]}"')
        is_open = power["again"] or "area " in power.facts or power.variants or power["self"]
        rules = (GOES_ON,) if power["again"] else (LETS_GO,) * (not is_open)
        effect = replace(held.effect, name=name, rules=rules)
        steps += [EndStep(CONCENTRATING)] * bool(setting.parent)
        steps.append(replace(held, effect=effect))
    steps += steps_in(power, "self", figures)
    return (SelfStep(tuple(steps)),) if steps else ()


def markers(power: Power) -> tuple[EffectStep, ...]:
    """The effects that keep count of a reaction, and of what comes once a turn or a round."""
    until = _SPENT_UNTIL.get(power.uses[1] if power.uses else "")
    is_a_smite = power.time == "bonus action" and power["on hit"]
    return (
        *([marker(REACTION_SPENT, "start")] if power.time == "reaction" else []),
        *([marker("bonus action spent", "this turn")] if is_a_smite else []),
        *([marker(f"{power.name.lower()} spent", until)] if until else []),
    )


def marker(name: str, until: Until) -> EffectStep:
    return EffectStep(Effect(name, quiet=True), 1, until, sourced=True)
