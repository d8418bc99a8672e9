"""What a telling of an event is made of, and what it may ask of the entry around it."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from functools import lru_cache
from typing import Any, Generic, Literal, TypeVar

from gmdesk.base.spans import AnyText, Span, span
from gmdesk.base.text import clean_line
from gmdesk.base.values import Value
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.entry import Entry, Identity
from gmdesk.engine.rolls.check import Outcome
from gmdesk.engine.sheets.damage import Damage, Status
from gmdesk.engine.state.character import HEALTH_FIELDS
from gmdesk.engine.state.game import Game, Task
from gmdesk.engine.state.installed import rules_named
from gmdesk.views.happening import Aside, Dealing, Discovery, ToldRoll
from gmdesk.views.item import Harm, Trial
from gmdesk.views.words.arithmetic import fall
from gmdesk.views.words.statements import Statement

E = TypeVar("E")

KINDS = (
    *("roll", "attack", "history", "note", "scene", "thread", "told", "handout", "summary", "ask"),
    *("place", "clue"),
    *("aloud", "fight", "roster", "turn", "time", "things", "damage", "healing", "points"),
    *("effect", "task", "rule", "world", "session"),
)
"""What `kind:` finds. An entry's main kind is the first of these that it has."""


class GmReader:
    """One entry, as the GM's forms see it."""

    def __init__(self, entry: Entry) -> None:
        self.entry, self.rules = entry, rules_named(entry.rules)
        self._types = set(map(type, entry.events))

    def name(self, who: str) -> Span:
        person = self.entry.people.get(who)
        return Span(person.name if person else "Someone", "name")

    def says(self, who: str, *rest: AnyText) -> Span:
        """A sentence that opens with their name."""
        return span(self.name(who), *rest)

    def person(self, who: str) -> Identity:
        return _printable(self.entry.people[who])

    def happened(self, kind: type[ev.Event]) -> bool:
        return kind in self._types

    def those(self, kind: type[ev.Personal]) -> list[str]:
        return [event.who for event in self.entry.events if isinstance(event, kind)]


@lru_cache(maxsize=256)
def _printable(person: Identity) -> Identity:
    return Identity(clean_line(person.name), person.pc, side=person.side)


class PlayersReader:
    """One entry, as the players' forms see it."""

    def __init__(self, entry: Entry, seat: str, scene: str) -> None:
        """`seat` is the id of a PC whose player alone is to read it. `scene` is their name for
        it."""
        self.entry, self.seat, self.scene = entry, seat, scene
        self.rules = rules_named(entry.rules)
        self.seen = {
            who: Identity(clean_line(person.known_as), person.pc, side=person.side)
            for who, person in entry.people.items()
            if person.known_as
        }
        """Those on view, by the players' names for them."""
        visibilities = {entry.visibility, *(result.visibility for result in entry.results)}
        self.secret, self.blind = "secret" in visibilities, "blind" in visibilities
        self.paid_openly = {each.who for each in entry.events if isinstance(each, ev.Absorbed)}
        """Those who may be heard to pay for a roll, since the players hear what it bought."""

    def says(self, kind: str, who: str, *rest: AnyText) -> "Line":
        return Line(kind, span(name_span(self.seen[who]), *rest), self.seen[who])

    def believed_status(self, who: str) -> Status | None:
        """What the players saw of them after this entry, if a secret had changed their health."""
        for event in reversed(self.entry.events):
            match event:
                case ev.Concealed(one, known, only) if one == who and "status" in (
                    only or HEALTH_FIELDS
                ):
                    return known.status if known else None
        return None

    def status(self, who: str, status: Status) -> tuple[Status, AnyText]:
        """As the players see it, with the words that end its line."""
        status = self.believed_status(who) or status
        return status, fall(self.rules, status) or "."


def name_span(person: Identity) -> Span:
    return Span(person.name, "name")


class Listed(Value, frozen=True):
    """For the GM: someone who is named in a list with the others under the same title."""

    title: str
    who: str


class Afterword(Value, frozen=True):
    """For the GM: a line that reads best after the rest, as what a roll cost does."""

    text: AnyText


class Lead(Value, frozen=True):
    """For the GM: the start of a line that the next events' words join, as a day's do."""

    text: AnyText


class Share(Value, frozen=True):
    """For the short result: one character's part in a change of figures."""

    who: str
    title: str
    amount: AnyText
    figure: AnyText
    """What it leaves them with."""


class Line(Value, frozen=True):
    """For the players."""

    kind: str
    text: AnyText
    about: Identity | None = None


class Points(Value, frozen=True):
    """What someone gained or spent of the game's first counter."""

    who: Identity
    change: int


class Prose(Value, frozen=True):
    kind: Literal["aloud", "note", "told"]
    text: str


class PublicRoll(Value, frozen=True):
    """What a roll's line says, and no more."""

    who: Identity | None
    total: int | None
    """None if they needed no roll."""
    outcome: Outcome | None = None
    target: int | None = None
    rival: Identity | None = None
    attack: bool = False
    shows_dice: bool = False
    direction: str = ""
    """What follows its target."""
    band: str = ""
    saves_against: str | None = None
    """For a save: what forced it, which may be unknown. None for any other roll."""
    needed: int | None = None
    """After a failure, where the target was to be beaten: what would have done that."""
    veiled: bool = False
    """It shows as a bare total."""


class PublicBlow(Value, frozen=True):
    """What a line about damage says, and no more."""

    to: Identity
    damage: Damage
    """Only a PC's is known."""
    status: Status


class Numbers(Value, frozen=True):
    """A roll's figures, for JSON."""

    who: Identity | None
    data: dict[str, Any]


class Actor(Value, frozen=True):
    who: Identity


Fact = (
    Line
    | Prose
    | Trial
    | ToldRoll
    | Harm
    | Points
    | Dealing
    | Discovery
    | Task
    | Aside
    | Actor
    | PublicRoll
    | PublicBlow
    | Numbers
)
ForTheGm = AnyText | Listed | Afterword | Lead | list[AnyText]
"""An empty text says nothing."""


def nothing(event: object, reader: object) -> tuple[()]:
    return ()


def unsaid(event: object, reader: object) -> str:
    """For the GM, where another event of the same entry tells of it."""
    return ""


@dataclass(frozen=True)
class Telling(Generic[E]):
    event: type[E]
    kind: str
    """One of `KINDS`, or empty."""
    _: KW_ONLY
    gm: Callable[[E, GmReader], ForTheGm]
    players: Callable[[E, PlayersReader], Iterable[Fact]]
    """An allow-list: it builds all that they get. It is not asked of a secret entry, nor of a blind
    one unless it is a roll, nor about someone who is hidden."""
    figures: Callable[[E, GmReader], Iterable[Fact]] = nothing
    """What the GM's figures and filters count of it. They read every entry, so it makes no text."""
    recap: Callable[[E, GmReader], Iterable[Fact]] = nothing
    """What it adds to the GM's recap."""
    short: Callable[[E, GmReader, Game | None], list[Statement] | None] | None = None
    """For the screen, in place of the GM's lines. It is given the game that the entry left, if that
    is known, and the last of the entry's events of this type."""
    share: Callable[[E, GmReader, Game | None], Share | None] | None = None
    """For the screen, where it happens to several people at once."""
