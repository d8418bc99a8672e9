"""Plot Points, and the dice that they buy."""

from gmdesk.base.values import replace
from gmdesk.engine.rolls.pool import Cost, Pool, Term
from gmdesk.engine.sheets.declarations import Counter
from gmdesk.engine.state.character import Character
from gmdesk.systems.cortex.ladder import rating_at
from gmdesk.systems.cortex.sheet import MAX_PLOT_POINTS, PLOT_POINTS

COUNTER = Counter(
    PLOT_POINTS,
    "Plot Point",
    "PP",
    command="pp",
    most=MAX_PLOT_POINTS,
    pc_starts_with=6,
    npcs_earn=False,
    spendings={"die": "on a die", "boost": "after the roll", "soak": ""},
)


def held(character: Character) -> int:
    return character.count(PLOT_POINTS)


def _die(points: int, *, botches: bool) -> Term:
    label = f"{points} PP"
    return Term(rating_at(points), label, botches=botches, floor=points, public_label=label)


def with_plot_die(pool: Pool, points: int, *, botches: bool = True) -> Pool:
    """The pool with the die that `points` buy, in place of any that it had."""
    terms = (*(term for term in pool.terms if not term.floor), _die(points, botches=botches))
    return replace(pool, terms=terms, cost=Cost(PLOT_POINTS, points, "die"))


def soak_pool(points: int) -> Pool:
    return Pool((_die(points, botches=False),))
