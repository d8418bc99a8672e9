"""The story: its adventure, its threads, what players are told, and its summaries."""

from gmdesk.base.errors import Refusal
from gmdesk.base.values import replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.moves import roster
from gmdesk.engine.moves.move import Move
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.state.game import OWN_PAGE
from gmdesk.engine.state.records import Handout, PlaceSummary, Thread


class ChooseAdventure(Move, frozen=True):
    chosen: ev.AdventureChosen
    party: tuple[roster.Entrant, ...] = ()

    def play(self, tx: Transaction) -> None:
        # Choosing the same adventure again only reads it afresh.
        game, source = tx.game, self.chosen.source
        played = tuple(filter(None, (*game.scenes_done, game.scene_key)))
        ticks = played if source == game.adventure else tx.campaign.ticks(source)
        # The GM's own pages belong to no adventure, so their ticks are always today's.
        done = (
            *(key for key in played if key.startswith(OWN_PAGE)),
            *(key for key in ticks if not key.startswith(OWN_PAGE)),
        )
        tx.emit(replace(self.chosen, scenes_done=done))
        roster.Add(self.party).play(tx)


class OpenThread(Move, frozen=True):
    begins_session = False

    text: str

    def play(self, tx: Transaction) -> None:
        tx.emit(ev.ThreadChanged(Thread(tx.number, self.text, tx.game.here_and_now)))


class CloseThread(Move, frozen=True):
    begins_session = False

    number: int

    def play(self, tx: Transaction) -> None:
        thread = tx.campaign.thread(self.number)
        if thread is None:
            raise Refusal("That thread would not be open.")
        tx.emit(ev.ThreadChanged(replace(thread, closed=tx.game.here_and_now)))


class Tell(Move, frozen=True):
    begins_session = False

    listeners: tuple[str, ...]
    text: str

    def play(self, tx: Transaction) -> None:
        require_players(tx, self.listeners)
        tx.emit(ev.Told(self.listeners, self.text))


def require_players(tx: Transaction, listeners: tuple[str, ...]) -> None:
    for who in listeners:
        if not tx[who].pc:
            raise Refusal(f"{tx[who].name} has no player. For your own notes, use note.")


class HandOut(Move, frozen=True):
    begins_session = False

    handout: Handout

    def play(self, tx: Transaction) -> None:
        require_players(tx, self.handout.listeners)
        tx.emit(ev.HandedOut(self.handout))


class TakeBack(Move, frozen=True):
    begins_session = False

    entries: tuple[int, ...]
    """Those that handed them out."""
    losers: tuple[str, ...] = ()
    """Empty for everyone."""

    def play(self, tx: Transaction) -> None:
        given = tx.campaign.handouts()
        for entry in self.entries:
            if entry not in given:
                raise Refusal("That would not have been handed out.")
            had = given[entry].listeners or tuple(each.id for each in tx.game.party)
            keepers = tuple(each for each in had if self.losers and each not in self.losers)
            tx.emit(ev.TakenBack(entry, given[entry].name, keepers))


class Summarise(Move, frozen=True):
    begins_session = False

    session: int
    entry: int
    """The one with which the scene opens."""
    text: str
    of_the_place: bool = False
    """It is of what has happened where the party is."""

    def play(self, tx: Transaction) -> None:
        scene = tx.campaign.scene_of(self.session, self.entry)
        if scene is None:
            raise Refusal("That scene would not have been played.")
        if scene.entry != self.entry and scene.summary:
            raise Refusal("Its scene would be gone, and the one before has a summary of its own.")
        place = tx.game.place if self.of_the_place else ""
        others = [each for each in scene.by_place if each.place != place]
        own = [PlaceSummary(place, tx.game.place_known_as, self.text)] * bool(place and self.text)
        scene = replace(
            scene, by_place=(*others, *own), summary=scene.summary if place else self.text
        )
        tx.emit(ev.Summarised(self.session, scene, place))


class GiveTitle(Move, frozen=True):
    begins_session = False
    session: int
    entry: int
    """The one with which the scene opens."""
    title: str

    def play(self, tx: Transaction) -> None:
        scene = tx.campaign.scene_of(self.session, self.entry)
        if scene is None or scene.entry != self.entry:
            raise Refusal("That scene would not have been played.")
        tx.emit(ev.Titled(self.session, replace(scene, public_title=self.title)))
