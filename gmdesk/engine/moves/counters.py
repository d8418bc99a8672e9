"""Counters: awarded, spent and regained."""

from gmdesk.base.errors import Refusal
from gmdesk.engine.history import events as ev
from gmdesk.engine.moves.move import Move
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.rolls.pool import Cost
from gmdesk.engine.sheets.declarations import Counter
from gmdesk.engine.state.character import Character


class ChangeCounter(Move, frozen=True):
    """An award, or a spend on the story."""

    targets: tuple[str, ...]
    counter: str
    by: int

    def play(self, tx: Transaction) -> None:
        for who in self.targets:
            if self.by > 0:
                _award(tx, who, tx.game.rules.counter(self.counter), self.by)
            else:
                pay(tx, who, Cost(self.counter, -self.by, "story"))


def _award(tx: Transaction, who: str, counter: Counter, points: int) -> None:
    character = tx[who]
    if not character.pc and not counter.npcs_earn:
        tx.refuse_unless_forced(f"{character.name} is an NPC, and NPCs earn no {counter.plural}.")
    if character.count(counter.key) + points > counter.most:
        most = counter.counted(counter.most)
        tx.warnings.append(f"An award stops at {most}, the most anyone holds.")
    change(tx, who, counter.key, points, "award")


def pay(tx: Transaction, who: str, cost: Cost) -> None:
    counter = tx.game.rules.counter(cost.counter)
    if not who:
        raise Refusal(f"Only a character can spend {counter.plural}. Name one before the dice.")
    held = tx[who].count(counter.key)
    if cost.points > held:
        tx.refuse_unless_forced(f"{tx[who].name} has {counter.counted(held)}, not {cost.points}.")
    change(tx, who, counter.key, -cost.points, cost.reason)


def change(tx: Transaction, who: str, key: str, by: int, reason: str) -> None:
    most = tx.game.rules.counter(key).most

    def changed(character: Character) -> ev.CounterChanged:
        held = min(max(character.count(key) + by, 0), most)
        return ev.CounterChanged(who, key, held - character.count(key), held, reason)

    tx.emit_for(who, changed)
