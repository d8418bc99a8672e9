"""Changing the sheet of someone who is at the table."""

from gmdesk import sheets
from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold
from gmdesk.base.values import Value, replace
from gmdesk.engine import events as ev
from gmdesk.engine.game import Character
from gmdesk.engine.moves.move import Move
from gmdesk.engine.transaction import Transaction
from gmdesk.sheets.limits import MOST_PLOT_POINTS
from gmdesk.sheets.sheet import Sheet

_PLOT_POINTS = "Plot Points"


class Restat(Value, frozen=True):
    who: str
    parts: tuple[str, ...]
    """The parts of their sheet that the stats name, in full."""


class SetStats(Move, frozen=True):
    """It keeps the change rather than the new sheet, which would bring back what a `fix` undid."""

    targets: tuple[Restat, ...]
    stats: str

    def play(self, tx: Transaction) -> None:
        for target in self.targets:
            one = tx[target.who]
            sheet, parts = amended(one, self.stats)
            if parts != target.parts:
                raise Refusal(f"It would change something else on {one.name}’s sheet.")
            if _PLOT_POINTS in parts:
                self._set_points(tx, one, sheet)
            tx.warnings += sheets.sheet_warnings(sheet)
            change_sheet(tx, one.id, sheet)

    def _set_points(self, tx: Transaction, one: Character, sheet: Sheet) -> None:
        """The stats are read against the players' count too, since they may set it or change it."""
        known = tx.seen(one.id).plot_points
        try:
            seeming = amended(replace(one, plot_points=known), self.stats)[0].plot_points
        except Refusal:  # It would take them below 0.
            seeming = 0
        held, seen = (min(each or 0, MOST_PLOT_POINTS) for each in (sheet.plot_points, seeming))
        tx.emit(ev.PointsChanged(one.id, held - one.plot_points, held, "sheet", seen - known))


def amended(one: Character, stats: str) -> tuple[Sheet, tuple[str, ...]]:
    """`pp +2` counts from the points that they hold, not from those that they started with."""
    sheet, parts = sheets.amendment(replace(one.sheet, plot_points=one.plot_points), stats)
    if _PLOT_POINTS not in parts:
        sheet = replace(sheet, plot_points=one.sheet.plot_points)
    return sheet, parts


def renewed(one: Character, sheet: Sheet) -> Sheet:
    """A copy that was written out under its number is still a copy of the same sheet."""
    return replace(sheet, name=one.sheet.name)


def change_sheet(tx: Transaction, who: str, sheet: Sheet) -> None:
    """Damage, Plot Points and effects stay as they are. A copy keeps its number."""
    one = tx[who]
    name, known_as = one.name, one.known_as
    if sheet.name != one.sheet.name:
        name = sheet.name
        if fold(name) in (fold(each.name) for each in tx.game.everyone if each.id != who):
            raise Refusal(f"There is someone called {name} already.")
        known_as = "" if one.hidden else name
    differences = sheets.differences_between(one.sheet, sheet)
    tx.emit(ev.SheetChanged(who, name, known_as, sheet, differences))
