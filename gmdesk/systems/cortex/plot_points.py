"""What Plot Points buy."""

from gmdesk.base.values import replace
from gmdesk.engine.rolls.pool import Pool, Term
from gmdesk.sheets.ladder import rating_at
from gmdesk.sheets.limits import MOST_PLOT_POINTS
from gmdesk.sheets.sheet import Sheet

_PC_STARTS_WITH = 6


def starting_points(sheet: Sheet, *, pc: bool) -> int:
    stated = sheet.plot_points
    return min(stated, MOST_PLOT_POINTS) if stated is not None else _PC_STARTS_WITH * pc


def regained(sheet: Sheet, held: int) -> int:
    """What an NPC gets back at their next fight."""
    listed = starting_points(sheet, pc=False)
    return max(min(listed // 2, listed - held), 0)


def with_plot_die(pool: Pool, points: int, *, botches: bool = True) -> Pool:
    """The pool with the die that `points` buy, in place of any that it had."""
    terms = tuple(term for term in pool.terms if not term.floor)
    label = f"{points} PP"
    bought = Term(rating_at(points), label, botches=botches, floor=points, public_label=label)
    return replace(pool, terms=(*terms, bought) if points else terms)


def soak_pool(points: int) -> Pool:
    return with_plot_die(Pool(), points, botches=False)
