"""A rest, which heals as much as the GM says."""

from gmdesk.base.errors import Refusal
from gmdesk.engine.moves.clock import pass_time, refresh
from gmdesk.engine.moves.harm import amount_of, heal
from gmdesk.engine.moves.move import Move
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.rolls.pool import Pool


class TakeRest(Move, frozen=True):
    targets: tuple[str, ...]
    seconds: int
    healing: Pool | None = None

    def play(self, tx: Transaction) -> None:
        if tx.game.fight:
            raise Refusal("Nobody can rest in a fight. End it with: fight end")
        pass_time(tx, self.seconds)
        living = [who for who in self.targets if tx[who].status != "dead"]
        if self.healing:
            amount = amount_of(tx, "healing", self.healing)
            for who in living:
                heal(tx, who, amount, "")
        refresh(tx, living)
