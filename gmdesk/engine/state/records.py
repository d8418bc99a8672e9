"""What a campaign gathers over the years, none of which is in a snapshot."""

from collections.abc import Sequence
from typing import Literal

from gmdesk.base.text import fold
from gmdesk.base.values import Value, replace
from gmdesk.engine.sheets.things import Pile, pile_key
from gmdesk.engine.state.character import Character, Meeting


class _Tagged(Value, frozen=True, tag=True):
    pass


class OffStage(_Tagged, frozen=True):
    """Someone who was removed, and will come back as they left."""

    character: Character
    last_met: Meeting
    since: int = 0
    """The entry that removed them."""
    place: str = ""
    prepared: bool = False
    """They have never been at the table."""


Kind = Literal["person", "place", "faction", "item", "clue"]


class Subject(_Tagged, frozen=True):
    """What play has made of a part of the world. A character or a page may have the rest of it."""

    kind: Kind
    name: str
    """For a clue, its words."""
    text: str = ""
    """The GM's alone."""
    place: str = ""
    """Where it is to be found."""
    met: Meeting | None = None
    """When the party first came there, or found it."""
    known_as: str = ""
    """The players' words for it, if they have others."""
    finders: tuple[str, ...] = ()
    """The PCs who have found a clue. Empty if the whole table has."""
    figures: str = ""
    """A weapon's, in its game's words."""
    since: int = 0
    """The entry that made it."""

    @property
    def key(self) -> str:
        return subject_key(self.kind, self.name)


def subject_key(kind: Kind, name: str) -> str:
    """A thing has one key for its singular and its plural."""
    return pile_key(name) if kind == "item" else fold(name)


class Note(_Tagged, frozen=True):
    text: str
    written: Meeting


class Acquaintance(_Tagged, frozen=True):
    """A person, a place or a clue that players know of, in their own words for it."""

    kind: Kind
    name: str
    session: int
    since: int
    """The entry in which they came to."""
    listeners: tuple[str, ...] = ()
    """Empty if it is the whole table's."""


class Thread(_Tagged, frozen=True):
    number: int
    """Of the entry that opened it."""
    text: str
    opened: Meeting
    closed: Meeting | None = None


class Confidence(_Tagged, frozen=True):
    """What some players alone were told."""

    listeners: tuple[str, ...]
    text: str
    told: Meeting


class Handout(_Tagged, frozen=True):
    """A picture or a passage that players keep."""

    name: str
    """The GM's for it: its page's or its file's. The players never see it."""
    listeners: tuple[str, ...] = ()
    """Empty if it is for the whole table."""
    title: str = ""
    """The players' for it."""
    text: str = ""
    picture: str = ""
    """The name of the save's copy, which is made from its content."""

    def is_for(self, seat: str) -> bool:
        return not self.listeners or seat in self.listeners


class PlaceSummary(Value, frozen=True):
    place: str
    known_as: str
    text: str


class PlayedScene(_Tagged, frozen=True):
    """As much of a scene as fell in one session."""

    number: int
    """0 for what came before the first."""
    title: str
    entry: int
    """The one with which it opens."""
    summary: str = ""
    public_title: str = ""
    """What heads it in the players' recap."""
    by_place: tuple[PlaceSummary, ...] = ()
    """A scene with no title is told place by place, and each may have a summary."""


class PlayedSession(_Tagged, frozen=True):
    after: int
    """The latest entry that counted before it began."""
    entry: int
    """The one that began it."""


class Names(_Tagged, frozen=True):
    """Keys of ticked scenes, a character's new name, or the name of something at a place."""

    names: tuple[str, ...]


CampaignRecord = (
    OffStage
    | Subject
    | Note
    | Acquaintance
    | Pile
    | Thread
    | Confidence
    | Handout
    | PlayedScene
    | PlayedSession
    | Names
)


class RecordChange(Value, frozen=True):
    """What one entry did to one record. It has both sides, so that undoing needs nothing else."""

    shelf: str
    key: str
    was: CampaignRecord | None = None
    now: CampaignRecord | None = None


def inverse(changes: Sequence[RecordChange]) -> tuple[RecordChange, ...]:
    return tuple(replace(each, was=each.now, now=each.was) for each in reversed(changes))
