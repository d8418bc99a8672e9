"""One command as a save keeps it."""

from datetime import datetime
from typing import Any

from gmdesk.base.values import Value, replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.rolls.result import Result, Throw, Visibility
from gmdesk.engine.state.character import Side
from gmdesk.engine.state.game import Game
from gmdesk.engine.state.records import RecordChange


class Cursor(Value, frozen=True):
    """A point in the history, with the ways back and forward from it."""

    tip: int = 0
    """The latest entry that counts; 0 at the very start."""
    redo: int = 0
    """The undo entry that `redo` would take back; 0 if there is none."""


class Identity(Value, frozen=True):
    """A character as they were named, and seen, at the time of an entry."""

    name: str
    pc: bool = False
    known_as: str = ""
    """Empty while they were hidden."""
    side: Side = "foe"
    """An NPC's."""


class Entry(Value, frozen=True):
    number: int
    time: datetime
    session: int
    rules: str
    line: str
    before: Cursor
    events: tuple[ev.Event, ...]
    scene: str = ""
    round: int = 0
    label: str = ""
    visibility: Visibility = "public"
    forced: bool = False
    people: dict[str, Identity] = {}
    throws: tuple[Throw, ...] = ()
    amends: int = 0
    """The entry whose roll it changes, or that a `fix` replaces."""
    revisions: tuple["Entry", ...] = ()
    """For `fix`: the new versions of the entries that came out differently."""
    rewinds_to: Cursor | None = None
    """For `undo` and `redo`, whose events are never applied."""
    move: dict[str, Any] = {}
    """What the line's words resolved to, for `fix` to play again. See `moves.move`."""
    inherits_secrecy: bool = False
    """Its visibility is that of the roll or blow that it changes, and follows a `fix` of that."""
    filed: tuple[RecordChange, ...] = ()
    """What it changed in the campaign."""
    author: str = ""
    """The id of the PC whose player sent it; empty for the GM."""
    request: str = ""
    """The id that their phone gave it, so that it counts once however often it is sent."""
    joined: bool = False
    """It was typed together with the entry before it, and is undone with that."""
    game_time: str = ""
    """As the calendar told it when the entry had been played."""
    unseen: tuple[int, ...] = ()
    """The places of the events that are secret, though the entry is not."""
    open_moments: int = 0
    """How many entries so far, undone ones too, have had a roll or a blow of a PC's in the open.

    A phone knows a roll by this, since the entry's number would count the secrets before it.
    """

    def __post_init__(self) -> None:
        # Reading a save runs this too, so a bad edit is reported with its file.
        if self.author and self.author not in self.people:
            raise ValueError(f"entry {self.number} does not say who {self.author} is")
        for event in self.events:
            for who in ev.involved(event):
                if who not in self.people:
                    raise ValueError(f"entry {self.number} does not say who {who} is")

    @property
    def after(self) -> Cursor:
        return self.rewinds_to or Cursor(self.number)

    @property
    def without_unseen(self) -> "Entry":
        if not self.unseen:
            return self
        events = tuple(each for n, each in enumerate(self.events) if n not in self.unseen)
        return replace(self, events=events, unseen=())

    @property
    def is_open_moment(self) -> bool:
        """Whether it has a roll or a blow that a player may be offered to change."""
        if self.visibility != "public" or self.is_correction:
            return False
        on_view = {who for who, person in self.people.items() if person.known_as}
        pcs = {who for who in on_view if self.people[who].pc}
        blows = (
            each for each in self.without_unseen.events if isinstance(each, ev.Hurt | ev.Struck)
        )
        return any(each.who in pcs for each in blows) or any(
            not pcs.isdisjoint(each.rollers) and (each.who in on_view or each.strike)
            for each in self.results
            if each.purpose in ("check", "attack", "task")
        )

    @property
    def awaits_damage(self) -> bool:
        return any(each.strike and each.strike.awaited for each in self.results)

    @property
    def author_name(self) -> str:
        return self.people[self.author].name if self.author else ""

    @property
    def is_correction(self) -> bool:
        """An undo, a redo, an amendment or a `fix`: it changes how earlier entries stand."""
        return bool(self.amends or self.rewinds_to)

    @property
    def results(self) -> list[Result]:
        return [event.result for event in self.events if isinstance(event, ev.Rolled | ev.Amended)]


class Snapshot(Value, frozen=True):
    tip: int
    game: Game
    """The game after entry `tip`."""


class Mark(Value, frozen=True):
    """What the GM adds to an entry afterward. It is no part of the game, so `undo` leaves it."""

    starred: bool = False
    note: str = ""
