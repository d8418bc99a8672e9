"""What an entry adds to the story, as one reader may know it. A recap is made of these alone."""

from collections.abc import Iterator, Mapping
from datetime import datetime

from gmdesk.base.text import clean_line
from gmdesk.base.values import Value
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.entry import Identity
from gmdesk.engine.history.log import HistoryStep
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.sheets.things import Pile
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Task
from gmdesk.engine.state.rules import Rules
from gmdesk.views.item import Item, Trial

THE_STASH = Identity("the stash", pc=True)


class ToldRoll(Value, frozen=True):
    """A trial, with what it was a trial of. What the reader may not know is empty."""

    trial: Trial
    skill: str = ""
    level: str = ""
    rival: Identity | None = None
    attack: bool = False
    task: str = ""
    saves_against: str = ""


class Dealing(Value, frozen=True):
    """Some of the party's things have come or gone."""

    holder: Identity
    pile: Pile
    gained: bool
    reason: ev.ThingsReason
    other: Identity | None


class Arrival(Value, frozen=True):
    who: Identity
    again: bool


class Aside(Value, frozen=True):
    """Words that were not for the whole table."""

    lead: str
    text: str


class Happening(Value, frozen=True):
    time: datetime
    scene_number: int
    scene: str
    item: Item | None
    """None where the reader's log has nothing to say of it."""
    people: tuple[Identity, ...]
    """Those whom it concerns, on the sides that it leaves them on."""
    fighters: Mapping[Identity, bool]
    """Everyone in any fight that is on, or that it ends, and whether they are down."""
    party_size: int
    """How many PCs are here."""
    arrivals: tuple[Arrival, ...]
    attempts: tuple[ToldRoll, ...]
    dealings: tuple[Dealing, ...]
    tasks: tuple[Task, ...]
    aloud: str
    asides: tuple[Aside, ...]
    label: str = ""


def skill_of(rules: type[Rules], pool: Pool) -> str:
    """By the labels that the players may hear, so never a Trait or the GM's own word."""
    labels = (clean_line(term.public_label) for term in pool.terms if not term.notation.isdigit())
    names = [label for label in dict.fromkeys(labels) if label[:1].isalpha()]
    return " and ".join([name for name in names if name not in rules.broad_ratings] or names)


def arrivals(step: HistoryStep) -> Iterator[tuple[Character, bool]]:
    """The NPCs who have come on view, and whether the players had met each before."""
    entry = step.record.entry
    returned = {event.who for event in entry.events if isinstance(event, ev.Returned)}
    for who in entry.people:
        was, character = step.before.characters.get(who), step.after.characters.get(who)
        if character and not character.pc and not character.hidden and (was is None or was.hidden):
            yield character, bool(was.known_as) if was else who in returned
