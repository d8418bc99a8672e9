"""The actions on a sheet: finding one by name, what it is made of, and what it costs."""

import re

from gmdesk.base.names import pick_plainest
from gmdesk.base.text import fold
from gmdesk.engine.state.character import Character
from gmdesk.systems.fifth.powers.prose import power_of
from gmdesk.systems.fifth.sheet import FifthSheet, SheetAction, sheet_of

UNWRITTEN = "Attack"
"""What an attack is called that is not on the sheet, whose player calls its totals."""


_AREA = re.compile(r"(?i)each creature|\b(breath|cone|cube|cylinder|line|radius|sphere)\b")


def is_area(action: SheetAction) -> bool:
    """A sheet of figures alone does not say, but a save that recharges nearly always is."""
    if action.to_hit is not None:
        return False
    if power_of(action)["does"]:
        return "area " in power_of(action).facts
    said = f"{action.name} {action.text or action.unplayed}"
    return bool(_AREA.search(said) or (action.recharge and not action.text))


def rolls_dice(action: SheetAction) -> bool:
    """Or does anything else to a target."""
    power = power_of(action)
    if power["does"]:
        return not power.is_for_self
    return action.to_hit is not None or action.save is not None


def forces_a_save(action: SheetAction) -> bool:
    power = power_of(action)
    return bool(action.save or re.search(r"\b(save|check) ", f"{power['does']} {power['rider']}"))


def by_name(sheet: FifthSheet) -> dict[str, SheetAction]:
    """The usual one comes first: Multiattack, or else an attack that can be made every turn."""

    def rank(action: SheetAction) -> tuple[bool, ...]:
        idle = not (rolls_dice(action) or action.routines)
        limited, no_attack = bool(action.counter), action.to_hit is None
        return idle, action.timing != "action", not action.routines, limited, no_attack

    named: dict[str, SheetAction] = {}
    for action in sorted(sheet.actions, key=rank):
        # A legendary action may share its name with the attack that it makes.
        named[f"{action.name} ({action.timing})" if action.name in named else action.name] = action
    return named


def names(sheet: FifthSheet) -> list[str]:
    """Whoever has nothing to roll has an unwritten attack first."""
    named = by_name(sheet)
    unwritten = [] if any(map(rolls_dice, named.values())) else [UNWRITTEN]
    return list(dict.fromkeys([*unwritten, *named]))


def find(character: Character, typed: str, at: int | None = None) -> str:
    return pick_plainest(
        typed, names(sheet_of(character)), f"action of {character.name}’s called", at
    )


def routine(sheet: FifthSheet, action: SheetAction, *, far: bool = False) -> list[SheetAction]:
    """The actions that it is made of. From afar, a routine of ranged attacks is preferred."""
    if not action.routines:
        return [action]
    parts = {fold(each.name): each for each in reversed(sheet.actions) if not each.routines}
    choices = [
        [parts.get(fold(name)) or SheetAction(name=name) for name in each]
        for each in action.routines
    ]
    # A vampire's bite needs a willing or helpless victim, so it is only made when it is named.
    choices.sort(key=lambda steps: any("willing" in each.unplayed for each in steps))
    ranged = (
        steps
        for steps in choices
        if far and all(step.to_hit is None or step.reach != "melee" for step in steps)
    )
    return next(ranged, choices[0])
