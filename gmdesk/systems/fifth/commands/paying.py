"""What one use of a spell or a feature costs its user, and the figures that it is played with."""

import re

from gmdesk.base.errors import Objection, Refusal, Suggestion
from gmdesk.base.text import fold, listed
from gmdesk.base.values import Value
from gmdesk.commands.words import Words
from gmdesk.engine.sheets.sheet import OwnCounter
from gmdesk.engine.sheets.steps import SpendStep, Steps
from gmdesk.engine.state.character import Character
from gmdesk.systems.fifth.classes import pact_slots
from gmdesk.systems.fifth.fights.steps import costs_of
from gmdesk.systems.fifth.powers.casting import Listed, figures_of, spell_list
from gmdesk.systems.fifth.powers.figures import filled
from gmdesk.systems.fifth.powers.power import Power
from gmdesk.systems.fifth.powers.prose import power_of
from gmdesk.systems.fifth.powers.standing import facing, most_of
from gmdesk.systems.fifth.sheet import SheetAction, Trait, sheet_of
from gmdesk.systems.fifth.words import PACT_SLOTS, slots_of

TOP_SLOT = 9


class Use(Value, frozen=True):
    power: Power
    figures: dict[str, int]
    costs: Steps = ()
    daily: OwnCounter | None = None


def slots_left(character: Character) -> dict[int, str]:
    """By level, the counter that a spell would be paid from."""
    counters = {level: slots_of(level) for level in range(1, TOP_SLOT + 1)}
    held = {it.name for it in character.own_counters if it.held}
    left = {level: name for level, name in counters.items() if name in held}
    if PACT_SLOTS in held:
        left[pact_slots(sheet_of(character).classes)[1]] = PACT_SLOTS
    return dict(sorted(left.items()))


def listing(caster: Character, power: Power) -> Listed | None:
    """Of several ways in which a creature has a spell, the first that it can pay for."""
    own = [it for it in spell_list(sheet_of(caster)) if _same(it.name, power.name)]
    spent = {each.name for each in caster.own_counters if not each.held}
    return min(own, key=lambda each: each.counter in spent, default=None)


def _same(one: str, other: str) -> bool:
    return fold(one).replace("’", "'") == fold(other).replace("’", "'")


def spell_use(words: Words, caster: Character, power: Power, level: int, *, is_free: bool) -> Use:
    """`level` is 0 unless the GM has given one."""
    sheet, least, known = sheet_of(caster), power.level or 0, listing(caster, power)
    if not (
        caster.pc or known or sheet.classes or power.name in sheet.spells or words.has("force")
    ):
        names = listed(dict.fromkeys(each.name for each in spell_list(sheet)))
        has = (
            f"{caster.name} has {names}, and not" if names else f"{caster.name} has no spells, nor"
        )
        raise Objection(f"{has} {power.name}.")
    if level and not least:
        raise Refusal(f"{power.name} is a cantrip, which takes no slot and grows with its caster.")
    if 0 < level < least:
        raise Refusal(f"{power.name} is of level {least}, and takes a slot of that or more.")
    costs, daily = list[SpendStep](), None
    # A hero's free casting is of the lowest level, and their slots do once it is spent.
    if known and sheet.classes and (own := caster.own_counter(known.counter)):
        known = known if own.held and level in (0, least) else None
    if known and known.counter and not is_free:
        costs.append(SpendStep(known.counter))
        daily = OwnCounter(known.counter, known.daily, known.daily, "day") if known.daily else None
    elif least and not is_free and (not known or known.takes_a_slot):
        level = _slot(words, caster, power.name, least, level, costs)
    level = level or (known.level if known else 0) or least
    figures = figures_of(sheet, caster=known.caster if known else None)
    figures["dc"] += most_of(facing(caster), "spell dc")
    return Use(power, figures | {"slot": level, "up": level - least}, tuple(costs), daily)


def _slot(
    words: Words, caster: Character, name: str, least: int, level: int, costs: list[SpendStep]
) -> int:
    """The level of the slot, whose cost it adds. A sheet with no slots at all is believed."""
    sheet, left = sheet_of(caster), slots_left(caster)
    count, pact = pact_slots(sheet.classes)
    if not (
        left
        or count
        or sheet.classes
        or any(caster.own_counter(slots_of(n)) for n in range(1, TOP_SLOT + 1))
    ):
        return level or least
    # A warlock has slots of only one level, so there is no choice to ask for.
    level = level or (pact if pact >= least and least not in left else least)
    if level in left:
        costs.append(SpendStep(left[level]))
    elif not words.has("force"):
        others = [each for each in left if each >= least]
        line = re.sub(r"(?i) level [0-9]+", "", words.line.strip())
        lines = (
            []
            if " using " in line
            else [Suggestion(f"With a slot of level {n}:", f"{line} level {n}") for n in others]
        )
        also = f" They have one of level {listed(map(str, others), 'or')}." if others else ""
        reason = f"{caster.name} has no slot of level {level} left for {name}.{also}"
        raise Refusal(f"{reason} Add “force” to allow it.", None, lines[:2])
    return level


def feature_use(
    words: Words, user: Character, entry: Trait | SheetAction, level: int, number: int
) -> Use:
    power, sheet = power_of(entry), sheet_of(user)
    figures = figures_of(sheet, entry.granted_by if isinstance(entry, Trait) else "") | {
        "n": number
    }
    if isinstance(entry, SheetAction):
        return Use(
            power, figures, tuple(each for each in costs_of(entry) if isinstance(each, SpendStep))
        )
    costs, (counter, amount) = list[SpendStep](), power.spends or ("", "")
    if counter == "slot":
        figures["slot"] = _slot(words, user, power.name, 1, level, costs)
    elif level:
        raise Refusal(f"{power.name} spends no slot, so it has no level.")
    elif counter:
        points = int(filled(amount, figures))
        costs.append(SpendStep(counter, points, f"takes {points} {counter}, with {{held}} left"))
    if entry.uses and fold(counter) != fold(entry.name):
        costs.append(SpendStep(entry.name))
    return Use(power, figures, tuple(costs))
