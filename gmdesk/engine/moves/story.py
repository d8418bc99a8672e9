"""Changing adventure."""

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
