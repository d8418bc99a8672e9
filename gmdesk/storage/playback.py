"""Playing a save's entries again, to check or work out afresh the games that it stores."""

from gmdesk.base.errors import Refusal
from gmdesk.base.values import replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.apply import apply, apply_all
from gmdesk.engine.history.entry import Entry, Snapshot
from gmdesk.engine.history.log import Log, game_at
from gmdesk.engine.state import installed
from gmdesk.engine.state.game import Game


def is_playable(game: Game) -> bool:
    """Whether its rules exist, all in the queue are at the table, and each there has a status."""
    if not installed.is_installed(game.rules_name):
        return False
    if game.fight and not game.characters.keys() >= set(game.fight.order):
        return False
    try:
        return all(who == each.id and each.status for who, each in game.characters.items())
    except installed.Unavailable:
        raise
    except (LookupError, ValueError, Refusal):  # A sheet may have been edited into nonsense.
        return False


def with_game(entry: Entry, game: Game) -> Entry:
    """The entry with another game in place of the one that a `fix`, or a repair, stored in it."""
    events = (replace(one, game=game) if isinstance(one, ev.Fixed) else one for one in entry.events)
    return replace(entry, events=tuple(events))


class Playback:
    """The game after each of one chapter's entries, undone ones too."""

    def __init__(self, earlier: Log, snapshot: Snapshot) -> None:
        self._earlier = earlier
        self._games = {snapshot.tip: snapshot.game}
        self._entries: dict[int, Entry] = {}

    def entry(self, number: int) -> Entry:
        return self._entries.get(number) or self._earlier.entry(number)

    def at(self, tip: int) -> Game:
        # Only a bad edit makes an undo the tip. Its events never apply, so it is passed over.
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
            needs_check = isinstance(event, ev.Seated | ev.SheetChanged | ev.Ordered | ev.Fixed)
            if not needs_check or is_playable(after):
                game = after
                possible.append(event)
        self._games[entry.number] = game
        return tuple(possible)

    def after_fix(self, fix: Entry) -> Game | None:
        """Where the commands lead as a `fix` revised them. None if it is no `fix`, or they fail."""
        if not fix.revisions:
            return None
        revised: dict[int, Entry] = {}
        commands: list[Entry] = []
        entry, earliest = fix, fix.amends
        # An earlier `fix` may reach further back, and the walk must end where none has touched.
        while True:
            if entry.revisions:
                revised = {each.number: each for each in entry.revisions} | revised
                earliest = min(earliest, entry.amends)
            else:
                commands.append(revised.get(entry.number, entry))
            tip = entry.before.tip
            if tip < max(earliest, 1):
                break
            entry = self.entry(tip)
        events = (event for command in reversed(commands) for event in command.events)
        try:
            return apply_all(self.at(tip), events)
        except KeyError:
            return None
