"""Which link opens which seat, as PCs come, go and change their names."""

import secrets
from collections.abc import Iterable

from gmdesk.engine.history import events as ev
from gmdesk.engine.history.log import Log
from gmdesk.engine.state.game import Game
from gmdesk.storage.links import Link
from gmdesk.views.players.seat import TV

__all__ = ["Link", "links_for", "seats_of"]

_SECRET_BYTES = 16


def seats_of(game: Game) -> dict[str, str]:
    """The name of each seat, by its id."""
    return {TV: "TV"} | {each.id: each.name for each in game.party}


def links_for(game: Game, log: Log, known: Iterable[Link]) -> tuple[Link, ...]:
    """One for each seat, with its old secret if it has one."""
    known = tuple(known)
    return tuple(
        Link(seat, name, _old_secret(seat, name, log, known) or _new_secret(), log.last)
        for seat, name in seats_of(game).items()
    )


def _new_secret() -> str:
    return secrets.token_urlsafe(_SECRET_BYTES)


def _old_secret(seat: str, name: str, log: Log, known: tuple[Link, ...]) -> str:
    """A seat's earlier secret. The name must match too, since `fix` may give an id to someone
    else."""
    own = [link for link in known if link.seat == seat]
    named = (link.secret for link in own if link.name == name)
    renamed = (link.secret for link in own if not _seated_again(link, log))
    return next(named, "") or next(renamed, "")


def _seated_again(link: Link, log: Log) -> bool:
    """Whether a `fix` that seats this id has been played, undone or redone since `as_of`."""
    for number in range(link.as_of + 1, log.last + 1):
        entry = log.entry(number)
        rewound = (log.entry(e.entry) for e in entry.events if isinstance(e, ev.Undone | ev.Redone))
        revisions = (each for fix in (entry, *rewound) for each in fix.revisions)
        events = (event for each in revisions for event in each.events)
        if any(isinstance(event, ev.Seated) and event.who == link.seat for event in events):
            return True
    # A history that is shorter than it was has been put back from elsewhere.
    return link.as_of > log.last
