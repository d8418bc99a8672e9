"""What an entry adds to the story, as one reader may know it. A recap is made of these alone."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Literal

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
    race: str = ""
    """What to call a task of opposed rolls that it is a part of, if the task is not told."""
    is_ahead: bool = False


class Dealing(Value, frozen=True):
    """Some of the party's things have come or gone."""

    holder: Identity
    pile: Pile | None
    """None for a payment."""
    gained: bool
    reason: ev.ThingsReason
    other: Identity | None
    price: str = ""


class Discovery(Value, frozen=True):
    """A place that the party has come to, or a clue."""

    kind: Literal["place", "clue"]
    name: str
    finders: str = ""
    """Who alone knows of it."""
    seconds: int = 0
    """Of the journey there."""


class Arrival(Value, frozen=True):
    who: Identity
    again: bool


class Aside(Value, frozen=True):
    """Words that were not for the whole table."""

    lead: str
    text: str
    picture: str = ""
    """The name of the save's copy."""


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
    place: str = ""
    discoveries: tuple[Discovery, ...] = ()


def skill_of(rules: type[Rules], pool: Pool) -> str:
    """By the labels that the players may hear, so never a Trait or the GM's own word."""
    labels = (clean_line(term.public_label) for term in pool.terms if not term.notation.isdigit())
    names = [label for label in dict.fromkeys(labels) if label[:1].isalpha()]
    return " and ".join([name for name in names if name not in rules.broad_ratings] or names)


def arrivals(step: HistoryStep) -> Iterator[tuple[Character, bool]]:
    """Those who have come on view, and whether the players had met each before."""
    entry = step.record.entry
    returned = {
        it.who for it in entry.events if isinstance(it, ev.Returned) and it.character.known_as
    }
    # The first heroes are there from the start, and do not arrive.
    game = step.after
    is_under_way = step.before.party and (game.session > 1 or game.scene_number or game.place)
    for who in entry.people:
        was, character = step.before.characters.get(who), step.after.characters.get(who)
        is_news = character and not character.hidden and (was is None or was.hidden)
        if character and is_news and (not character.pc or (is_under_way and was is None)):
            yield character, bool(was.known_as) if was else who in returned
