"""What one entry says to the players: the facts that its events' tellings let through."""

from typing import TypeVar

from gmdesk.base.spans import Span, safe_lines
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.entry import Entry, Identity
from gmdesk.views.events import TELLINGS
from gmdesk.views.events.telling import Actor, Fact, Line, Numbers, PlayersReader, Prose, PublicRoll
from gmdesk.views.item import Harm
from gmdesk.views.json_data import Facts

F = TypeVar("F")
_PLACES: dict[type, int] = {ev.Acted: -1, ev.Rolled: 0, ev.Amended: 0, ev.ThingsChanged: 2}
"""A spell is told before its rolls, those before the rest, and things last."""


class PublicEntry:
    def __init__(self, entry: Entry, seat: str = "", scene: str = "") -> None:
        """`seat` is the id of a PC whose player alone is to read it. `scene` is their name for
        it."""
        reader = PlayersReader(entry.without_unseen, seat, scene)
        self.seen, self.secret, self._blind = reader.seen, reader.secret, reader.blind
        self._facts: list[Fact] = []
        for event in sorted(reader.entry.events, key=lambda each: _PLACES.get(type(each), 1)):
            is_hidden = isinstance(event, ev.Personal) and event.who not in reader.seen
            is_a_roll = isinstance(event, ev.Rolled | ev.Amended)
            if not (reader.secret or is_hidden or (reader.blind and not is_a_roll)):
                self._facts += TELLINGS[type(event)].players(event, reader)

    def add(self, *facts: Fact) -> None:
        """For what only the game on either side of the entry can tell."""
        self._facts += facts

    def all(self, kind: type[F]) -> tuple[F, ...]:
        return tuple(each for each in self._facts if isinstance(each, kind))

    @property
    def said(self) -> list[tuple[str, Span]]:
        """Each line, after its kind."""
        lines = (each for each in self.all(Line) if each.text)
        return [(each.kind, line) for each in lines for line in safe_lines([each.text])]

    @property
    def lines(self) -> list[Span]:
        return [line for _, line in self.said]

    @property
    def veiled(self) -> bool:
        """Some roll shows as a bare total."""
        return self._blind or any(each.veiled for each in self.all(PublicRoll))

    @property
    def actors(self) -> tuple[Identity, ...]:
        """Those who rolled, or else those it happened to."""
        rolled, actors = bool(self.all(Numbers)), []
        for fact in self._facts:
            if isinstance(fact, Actor):
                actors.append(fact.who)
            elif not rolled and isinstance(fact, Line) and fact.about:
                actors.append(fact.about)
            elif not rolled and isinstance(fact, Harm) and fact.is_blow:
                actors.append(fact.to)
        return tuple(dict.fromkeys(actors))

    def prose(self, kind: str) -> str:
        return "".join(each.text for each in self.all(Prose) if each.kind == kind)

    def json_data(self) -> Facts:
        if len(rolls := self.all(Numbers)) > 1:
            return {"rolls": [{"who": each.who and each.who.name} | each.data for each in rolls]}
        return rolls[0].data if rolls else {}
