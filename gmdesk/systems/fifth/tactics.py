"""What a creature does in a forecast, and what the forecast leaves out."""

import re

from gmdesk.base.text import fold
from gmdesk.dice import Effort
from gmdesk.engine.character import Character
from gmdesk.engine.damage import Damage
from gmdesk.engine.declarations import Tactic
from gmdesk.systems.fifth import actions, odds
from gmdesk.systems.fifth.aim import Manner
from gmdesk.systems.fifth.d20 import sheet_of
from gmdesk.systems.fifth.hit_points import as_damage
from gmdesk.systems.fifth.sheet import Action

_AREA = re.compile(r"(?i)each creature|\b(breath|cone|cube|cylinder|line|radius|sphere)\b")


def _hurts(action: Action) -> bool:
    hits = action.to_hit is not None and action.damage
    return bool(hits or (action.save and action.save.damage))


def _is_area(action: Action) -> bool:
    """A sheet of figures alone does not say, but a save that recharges nearly always is."""
    if action.to_hit is not None:
        return False
    return bool(
        _AREA.search(f"{action.name} {action.text}") or (action.recharge and not action.text)
    )


def tactics(one: Character, in_hand: str) -> list[Tactic]:
    """Whatever is limited comes first, since it is usually the strongest."""
    sheet = sheet_of(one)
    named, held = actions.by_name(sheet), {fold(each.name): each for each in one.own_counters}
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
        tactic = Tactic(name, tuple(step.name for step in steps), area=_is_area(steps[0]))
        if counter := held.get(fold(action.counter)):
            returns = (7 - counter.recharge) / 6 if counter.recharge else 0
            limited.append(Tactic(name, tactic.blows, tactic.area, counter.name, returns))
        else:
            usual.append(tactic)
    # Of those that share a counter, only the first would ever be used.
    return [*{each.counter: each for each in reversed(limited)}.values(), *usual[:1]]


def blows(
    attacker: Character, target: Character, name: str, effort: Effort
) -> tuple[dict[Damage, int], int]:
    action = next(each for each in sheet_of(attacker).actions if each.name == name and _hurts(each))
    onslaught = odds.Onslaught(target, effort, stops=False)
    onslaught.suffer(attacker, action, Manner())
    spread = onslaught.toll().damage
    return {as_damage(points): weight for points, weight in spread.weights.items()}, spread.ways


def left_out(one: Character, in_hand: str) -> list[str]:
    """Other plain attacks go unsaid, as they are only another choice."""
    sheet, played = sheet_of(one), tactics(one, in_hand)
    used = {name for each in played for name in (each.name, *each.blows)}
    names = [
        action.name
        for action in sheet.actions
        if action.timing != "legendary action"
        and (action.timing != "action" or action.to_hit is None or action.counter)
        and action.name not in used
    ]
    if any(action.timing == "legendary action" for action in sheet.actions):
        names.insert(0, "legendary actions")
    partly = (a for a in sheet.actions if a.name in used and a.unplayed and not _is_area(a))
    names += [f"the rest of {action.name}" for action in partly]
    return list(dict.fromkeys([*names, *(trait.name for trait in sheet.traits)]))
