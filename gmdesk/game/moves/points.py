"""Plot Points: awarded, spent and regained."""

from typing import Literal

from gmdesk.base.errors import Refusal
from gmdesk.base.text import counted
from gmdesk.game import events as ev
from gmdesk.game.act import Act
from gmdesk.rules.cortex.plot_points import regained
from gmdesk.sheets.limits import MOST_PLOT_POINTS


def award(act: Act, who: str, points: int) -> None:
    one = act[who]
    if not one.pc:
        act.object(f"{one.name} is an NPC, and NPCs earn no Plot Points.")
    given = min(points, MOST_PLOT_POINTS - one.plot_points)
    if given < points:
        act.warnings.append(
            f"An award stops at {MOST_PLOT_POINTS} Plot Points, the most anyone holds."
        )
    act.emit(ev.PointsChanged(who, given, one.plot_points + given, "award"))


def pay(act: Act, who: str, points: int, reason: Literal["story", "die", "boost", "soak"]) -> None:
    if not points:
        return
    if not who:
        raise Refusal("Only a character can spend Plot Points. Name one: roll mira d8+d6 pp 2.")
    one = act[who]
    if points > one.plot_points:
        act.object(f"{one.name} has {counted(one.plot_points, 'Plot Point')}, not {points}.")
    paid = min(points, one.plot_points)
    act.emit(ev.PointsChanged(who, -paid, one.plot_points - paid, reason))


def regain(act: Act, who: str) -> None:
    """For an NPC who enters a fight, having been in another."""
    one = act[who]
    if points := regained(one.sheet, one.plot_points):
        act.emit(ev.PointsChanged(who, points, one.plot_points + points, "regained"))
