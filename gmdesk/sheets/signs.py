"""A signed value in typed stats is a change to what the sheet has: `lp +4`, `swords -1`."""

from gmdesk.base.errors import Refusal
from gmdesk.sheets.ladder import life_points, stepped
from gmdesk.sheets.sheet import ATTRIBUTES, Sheet


def changed_stat(sheet: Sheet, label: str, by: int) -> str:
    """The stat's new value, as it would be typed."""
    if label in ATTRIBUTES:
        return stepped(sheet.attributes[label], by)
    if label in ("Life Points", "Health"):
        return str(life_points(sheet) + by)
    if label == "Plot Points":
        return str((sheet.plot_points or 0) + by)
    if label == "Armor":
        return f"{sheet.armor.points + by} {sheet.armor.kind}"
    if label == "Evade":
        return str(sheet.evade + by)
    dice = sheet.initiative if label == "Initiative" else sheet.checks.get(label, "")
    return changed_rating(sheet, label, dice, by)


def changed_rating(sheet: Sheet, name: str, rating: str, by: int) -> str:
    """Steps in Cortex, where a missing Skill is d0. Otherwise it goes on the modifier."""
    if sheet.rules == "cortex":
        return stepped(rating or "d0", by)
    if not rating:
        raise Refusal(f"The sheet has no {name} to change. Give its dice, with no sign.")
    return f"{rating}{by:+}"
