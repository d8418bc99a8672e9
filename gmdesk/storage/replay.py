"""Playing a save's entries again, to find those that a bad edit has made impossible."""

from gmdesk.base.errors import Refusal
from gmdesk.game import events as ev
from gmdesk.game.apply import apply
from gmdesk.game.entry import Entry, Snapshot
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

    def __init__(self, earlier: Journal, opening: Snapshot) -> None:
        self._earlier = earlier
        self._games = {opening.tip: opening.game}
        self._entries: dict[int, Entry] = {}

    def entry(self, number: int) -> Entry:
        return self._entries.get(number) or self._earlier.entry(number)

    def at(self, tip: int) -> Game:
        # Only a bad edit leads to an undo, which leaves the game before it as it was.
        while tip in self._entries and self._entries[tip].rewinds_to:
            tip = self._entries[tip].before.tip
        if tip not in self._games:
            self._games[tip] = game_at(self._earlier, tip)
        return self._games[tip]

    def play(self, entry: Entry) -> tuple[ev.Event, ...]:
        """Returns those of its events that are possible. The rest are passed over."""
        self._entries[entry.number] = entry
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
