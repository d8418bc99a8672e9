"""Changing adventure."""

from gmdesk.game import events as ev
from gmdesk.game.act import Act
from gmdesk.game.moves import roster
from gmdesk.game.moves.move import Move


class ChooseAdventure(Move, frozen=True):
    chosen: ev.AdventureChosen
    party: tuple[roster.Entrant, ...] = ()

    def play(self, act: Act) -> None:
        act.emit(self.chosen)
        roster.Add(self.party).play(act)
