"""Plot Points: awarded, spent and regained."""

from typing import Literal

from gmdesk.base.errors import Refusal
from gmdesk.base.text import counted
from gmdesk.engine import events as ev
from gmdesk.engine.moves.move import Move
from gmdesk.engine.transaction import Transaction
from gmdesk.sheets.limits import MOST_PLOT_POINTS
from gmdesk.systems.cortex.plot_points import regained


class ChangePoints(Move, frozen=True):
    """An award, or a spend on the story."""

    targets: tuple[str, ...]
    change: int

    def play(self, tx: Transaction) -> None:
        for who in self.targets:
            if self.change > 0:
                _award(tx, who, self.change)
            else:
                pay(tx, who, -self.change, "story")


def _award(tx: Transaction, who: str, points: int) -> None:
    one = tx[who]
    if not one.pc:
        tx.object(f"{one.name} is an NPC, and NPCs earn no Plot Points.")
    if one.plot_points + points > MOST_PLOT_POINTS:
        tx.warnings.append(
            f"An award stops at {MOST_PLOT_POINTS} Plot Points, the most anyone holds."
        )
    change(tx, who, points, "award")


def pay(
    tx: Transaction, who: str, points: int, reason: Literal["story", "die", "boost", "soak"]
) -> None:
    if not points:
        return
    if not who:
        raise Refusal("Only a character can spend Plot Points. Name one: roll mira d8+d6 pp 2.")
    one = tx[who]
    if points > one.plot_points:
        tx.object(f"{one.name} has {counted(one.plot_points, 'Plot Point')}, not {points}.")
    change(tx, who, -points, reason)


def change(tx: Transaction, who: str, by: int, reason: ev.PointsReason) -> None:
    """The true count and the players' each stop at their own limit, so neither shows the other."""
    held, known = tx[who].plot_points, tx.seen(who).plot_points
    truly, seen = _possible(held, by), _possible(known, by)
    tx.emit(ev.PointsChanged(who, truly, held + truly, reason, None if seen == truly else seen))


def _possible(held: int, by: int) -> int:
    return min(max(by, -held), MOST_PLOT_POINTS - held)


def regain(tx: Transaction, who: str) -> None:
    """For an NPC who enters a fight, having been in another."""
    one = tx[who]
    if points := regained(one.sheet, one.plot_points):
        change(tx, who, points, "regained")
