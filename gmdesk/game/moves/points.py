"""Plot Points: awarded, spent and regained."""

from typing import Literal

from gmdesk.base.errors import Refusal
from gmdesk.base.text import counted
from gmdesk.game import events as ev
from gmdesk.game.act import Act
from gmdesk.game.moves.move import Move
from gmdesk.rules.cortex.plot_points import regained
from gmdesk.sheets.limits import MOST_PLOT_POINTS


class ChangePoints(Move, frozen=True):
    """An award, or a spend on the story."""

    targets: tuple[str, ...]
    change: int

    def play(self, act: Act) -> None:
        for who in self.targets:
            if self.change > 0:
                _award(act, who, self.change)
            else:
                pay(act, who, -self.change, "story")


def _award(act: Act, who: str, points: int) -> None:
    one = act[who]
    if not one.pc:
        act.object(f"{one.name} is an NPC, and NPCs earn no Plot Points.")
    if one.plot_points + points > MOST_PLOT_POINTS:
        act.warnings.append(
            f"An award stops at {MOST_PLOT_POINTS} Plot Points, the most anyone holds."
        )
    change(act, who, points, "award")


def pay(act: Act, who: str, points: int, reason: Literal["story", "die", "boost", "soak"]) -> None:
    if not points:
        return
    if not who:
        raise Refusal("Only a character can spend Plot Points. Name one: roll mira d8+d6 pp 2.")
    one = act[who]
    if points > one.plot_points:
        act.object(f"{one.name} has {counted(one.plot_points, 'Plot Point')}, not {points}.")
    change(act, who, -points, reason)


def change(act: Act, who: str, by: int, reason: ev.PointsReason) -> None:
    """The true count and the players' each stop at their own limit, so neither shows the other."""
    held, known = act[who].plot_points, act.seen(who).plot_points
    truly, seen = _possible(held, by), _possible(known, by)
    act.emit(ev.PointsChanged(who, truly, held + truly, reason, None if seen == truly else seen))


def _possible(held: int, by: int) -> int:
    return min(max(by, -held), MOST_PLOT_POINTS - held)


def regain(act: Act, who: str) -> None:
    """For an NPC who enters a fight, having been in another."""
    one = act[who]
    if points := regained(one.sheet, one.plot_points):
        change(act, who, points, "regained")
