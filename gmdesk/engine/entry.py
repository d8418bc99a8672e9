"""One command as a save keeps it."""

from datetime import datetime
from typing import Any, Literal

from gmdesk.base.values import Value
from gmdesk.engine import events as ev
from gmdesk.engine.game import Game
from gmdesk.engine.rolls.result import Result, Visibility
from gmdesk.sheets.sheet import RulesName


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


class Throw(Value, frozen=True):
    """The dice of one roll, and where they came from."""

    key: str
    """Which of the command's rolls it was, so that `fix` can hand the dice back."""
    source: Literal["desk", "table"]
    faces: tuple[tuple[int, int], ...] = ()
    """Sides and face, in the order drawn."""
    total: int | None = None
    """When only a total was called."""
    botch: bool = False


class Entry(Value, frozen=True):
    number: int
    time: datetime
    session: int
    rules: RulesName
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
    """The entry that a `boost`, `reroll`, `damage` or `fix` changes."""
    revisions: tuple["Entry", ...] = ()
    """For `fix`: the new versions of the entries that came out differently."""
    rewinds_to: Cursor | None = None
    """For `undo` and `redo`, whose events are never applied."""
    move: dict[str, Any] = {}
    """What the line's words resolved to, for `fix` to play again. See `moves.move`."""
    inherits_secrecy: bool = False
    """Its visibility is that of the roll or blow that it changes, and follows a `fix` of that."""

    def __post_init__(self) -> None:
        # Reading a save runs this too, so a bad edit is reported with its file.
        for event in self.events:
            for who in ev.involved(event):
                if who not in self.people:
                    raise ValueError(f"entry {self.number} does not say who {who} is")

    @property
    def after(self) -> Cursor:
        return self.rewinds_to or Cursor(self.number)

    @property
    def results(self) -> list[Result]:
        return [event.result for event in self.events if isinstance(event, ev.Rolled | ev.Amended)]


class Snapshot(Value, frozen=True):
    tip: int
    game: Game
    """The game after entry `tip`."""
