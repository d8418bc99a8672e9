"""Rolling Initiative, and settling ties once and for all."""

from collections import Counter
from collections.abc import Iterable, Mapping

from gmdesk.base.values import replace
from gmdesk.engine import events as ev
from gmdesk.engine.game import Place
from gmdesk.engine.rolls.pool import Pool, Roll, Term
from gmdesk.engine.transaction import Transaction

_SPARE_DIE = Pool((Term("d6"),))


def roll_for(tx: Transaction, who: str, called: int | None, round_: int = 1) -> int:
    """A called total is taken as it is: the table may know of a bonus that the sheet does not."""
    pool = tx.game.rules.initiative(tx[who])
    key = f"initiative {who} {round_}"
    roll = tx.dice.roll(key, pool) if called is None else Roll(pool, called)
    tx.emit(ev.Rolled(tx.result("initiative", who, roll)))
    return roll.total


def place(tx: Transaction, staying: Iterable[Place], totals: Mapping[str, int]) -> None:
    """Sorts `totals` in among those who stay, whose order among themselves never changes."""
    places = {each.who: each for each in staying} | {
        who: Place(who, total) for who, total in totals.items()
    }

    def rank(each: Place, depth: int | None = None) -> tuple[int, bool, tuple[int, ...]]:
        return each.initiative, tx[each.who].pc, each.tie_breaks[:depth]

    tied, depth = list(places), 0
    while tied:
        sharing = Counter(rank(places[who], depth) for who in tied)
        tied = [who for who in tied if sharing[rank(places[who], depth)] > 1]
        for who in tied:
            if len(places[who].tie_breaks) == depth:
                rolls = (*places[who].tie_breaks, _roll_off(tx, who, depth))
                places[who] = replace(places[who], tie_breaks=rolls)
        depth += 1
    tx.emit(ev.Ordered(tuple(sorted(places.values(), key=rank, reverse=True))))


def _roll_off(tx: Transaction, who: str, depth: int) -> int:
    pool = tx.game.rules.tie_break(tx[who])
    low, high = pool.bounds()
    round_ = tx.game.round
    # Two with no dice to speak of would tie for ever.
    roll = tx.dice.roll_aside(f"tie {who} {round_} {depth}", pool if low < high else _SPARE_DIE)
    tx.emit(ev.Rolled(tx.result("tie-break", who, roll)))
    return roll.total
