"""Playing a save's entries again, to find those that a bad edit has made impossible."""

from gmdesk.base.errors import Refusal
from gmdesk.game import events as ev
from gmdesk.game.apply import apply
from gmdesk.game.entry import Entry
from gmdesk.game.history import Journal, game_at
from gmdesk.game.state import Game


def is_playable(game: Game) -> bool:
    """Whether everyone in the queue is at the table, and everyone there has Life to show."""
    if game.fight and not game.characters.keys() >= set(game.fight.order):
        return False
    try:
        return all(who == each.id and each.status for who, each in game.characters.items())
    except (LookupError, ValueError, Refusal):  # The rules trust a sheet's ratings to be dice.
        return False


class Replay:
    """The game after each of one chapter's entries, undone ones too."""

    def __init__(self, earlier: Journal) -> None:
        self._earlier = earlier
        self._games: dict[int, Game] = {}

    def at(self, tip: int) -> Game:
        if tip not in self._games:
            self._games[tip] = game_at(self._earlier, tip)
        return self._games[tip]

    def play(self, entry: Entry) -> tuple[ev.Event, ...]:
        """Returns those of its events that are possible. The rest are passed over."""
        if entry.rewinds_to:
            return entry.events
        game = self.at(entry.before.tip)
        possible = []
        for event in entry.events:
            try:
                after = apply(game, event)
            except KeyError:
                continue
            doubtful = isinstance(event, ev.Seated | ev.SheetChanged | ev.Ordered | ev.Fixed)
            if not doubtful or is_playable(after):
                game = after
                possible.append(event)
        self._games[entry.number] = game
        return tuple(possible)
