"""The own counters that come back as their holder's turn begins."""

from gmdesk.base.values import replace
from gmdesk.engine import events as ev
from gmdesk.engine.moves.things import refill
from gmdesk.engine.rolls.pool import Pool, Term
from gmdesk.engine.sheet import OwnCounter
from gmdesk.engine.transaction import Transaction


def recharge(tx: Transaction, who: str) -> None:
    if tx[who].status == "dead":
        return
    for counter in tx[who].own_counters:
        if tx[who].has_spent(counter) and (counter.per == "turn" or _comes_up(tx, who, counter)):
            refill(tx, who, counter)


def _comes_up(tx: Transaction, who: str, counter: OwnCounter) -> bool:
    if not counter.recharge:
        return False
    roll = tx.dice.roll(f"recharge {who} {counter.name}", Pool((Term("d6", counter.name),)))
    back = roll.total >= counter.recharge
    result = replace(tx.result("recharge", who, roll), target=counter.recharge)
    tx.emit(ev.Rolled(replace(result, outcome="success" if back else "failure")))
    return back
