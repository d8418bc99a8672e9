"""The roll that brings back a spent action, as its creature's turn begins."""

from gmdesk.base.values import replace
from gmdesk.engine import events as ev
from gmdesk.engine.rolls.pool import Pool, Term
from gmdesk.engine.sheet import OwnCounter
from gmdesk.engine.transaction import Transaction


def roll_to_recharge(tx: Transaction, who: str, counter: OwnCounter) -> bool:
    roll = tx.dice.roll(f"recharge {who} {counter.name}", Pool((Term("d6", counter.name),)))
    back = roll.total >= counter.returns_on
    result = replace(tx.result("recharge", who, roll), target=counter.returns_on)
    tx.emit(ev.Rolled(replace(result, outcome="success" if back else "failure")))
    return back
