"""Who sees anything of an entry, for the GM to know before it is played."""

from gmdesk.base.text import listed
from gmdesk.base.values import Value
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.entry import Entry
from gmdesk.engine.playing.secrecy import given_away
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game
from gmdesk.views.players.entries import PublicEntry
from gmdesk.views.players.sheet import as_their_player_knows
from gmdesk.views.players.table import character_view

_OF_A_CHARACTER = (ev.SheetChanged, ev.Concealed)
"""Whether these show depends on what they change, so the character's views are compared."""


class Audience(Value, frozen=True):
    everyone: bool = False
    players: tuple[str, ...] = ()
    """The names of the PCs whose own pages change, if the whole table sees nothing."""
    certain: bool = True

    def __str__(self) -> str:
        if self.everyone:
            return "Players see it" if self.certain else "Players may see it"
        if len(self.players) > 2:
            return f"{len(self.players)} players see it"
        first_names = listed(name.split()[0] for name in self.players)
        return f"Only {first_names or 'you'} see{'s' if len(self.players) == 1 else ''} it"

    @property
    def names(self) -> list[str]:
        """For JSON."""
        return ["everyone"] if self.everyone else list(self.players)


GM_ALONE = Audience()
PERHAPS_EVERYONE = Audience(everyone=True, certain=False)


def audience(entry: Entry, before: Game, after: Game) -> Audience:
    """`before` and `after` are the game on either side of the entry."""
    changed = [
        (was, now)
        for who, now in after.characters.items()
        if (was := before.characters.get(who)) and was is not now and not now.hidden
    ]
    if (
        any(_is_for_everyone(event, before, after) for event in entry.events)
        or any(character_view(was) != character_view(now) for was, now in changed)
        or PublicEntry(entry).lines
    ):
        return Audience(everyone=True)
    seats = [now.id for was, now in changed if now.pc and _own_page_differs(was, now)]
    for event in entry.events:
        if isinstance(event, ev.Told):
            seats += event.listeners
        elif isinstance(event, ev.ClueFound):
            seats += event.finders
        elif isinstance(event, ev.HandedOut):
            seats += event.handout.listeners
    return Audience(players=tuple(each.name for each in after.party if each.id in seats))


def _is_for_everyone(event: ev.Event, before: Game, after: Game) -> bool:
    if isinstance(event, ev.HandedOut):
        return not event.handout.listeners
    if isinstance(event, ev.ClueFound):
        return not event.finders
    if isinstance(event, ev.Summarised | ev.Titled | ev.Asked | ev.AskAnswered | ev.AskEnded):
        return True
    return not isinstance(event, _OF_A_CHARACTER) and bool(given_away(event, before, after))


def _own_page_differs(was: Character, now: Character) -> bool:
    return as_their_player_knows(was) != as_their_player_knows(now)
