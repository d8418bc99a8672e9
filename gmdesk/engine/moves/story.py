"""Moving the story on: changing adventure, and letting time pass."""

from gmdesk.engine import events as ev
from gmdesk.engine.moves import roster
from gmdesk.engine.moves.move import Move
from gmdesk.engine.transaction import Transaction


class ChooseAdventure(Move, frozen=True):
    chosen: ev.AdventureChosen
    party: tuple[roster.Entrant, ...] = ()

    def play(self, tx: Transaction) -> None:
        tx.emit(self.chosen)
        roster.Add(self.party).play(tx)


class Wait(Move, frozen=True):
    seconds: int

    def play(self, tx: Transaction) -> None:
        if tx.game.fight:
            tx.warnings.append("A fight is still under way. End it with: fight end")
        tx.emit(ev.TimePassed(self.seconds, tx.game.clock + self.seconds))
