"""What can happen. Events record results, so a later rule fix cannot rewrite an old session.

Their names and fields are the save format: see docs/saves.md before changing one.
"""

from collections.abc import Iterator
from typing import Literal, TypeVar

from gmdesk.base.spans import Role
from gmdesk.base.values import Value, replace
from gmdesk.engine.rolls.result import Result, Visibility
from gmdesk.engine.sheets.damage import NO_DAMAGE, Damage, Health, Status
from gmdesk.engine.sheets.money import Coin
from gmdesk.engine.sheets.sheet import OwnCounter, SavedSheet
from gmdesk.engine.sheets.steps import Effect
from gmdesk.engine.sheets.things import STASH, Pile
from gmdesk.engine.state.ask import Answer, Ask
from gmdesk.engine.state.calendar import Calendar
from gmdesk.engine.state.character import Character, KnownState, Meeting, Side
from gmdesk.engine.state.game import Game, Place, Reminder, Task
from gmdesk.engine.state.records import Handout, OffStage, PlayedScene, Subject, Thread


class Tagged(Value, frozen=True, tag=True):
    pass


class Personal(Tagged, frozen=True):
    """An event that happens to one character."""

    who: str


# The record


class SessionBegan(Tagged, frozen=True):
    number: int


class SessionEnded(Tagged, frozen=True):
    number: int


class SceneBegan(Tagged, frozen=True):
    title: str
    key: str = ""
    public: bool = False
    """The players may know its title."""


class Noted(Tagged, frozen=True):
    text: str


class ReadAloud(Tagged, frozen=True):
    text: str


class RuleSet(Tagged, frozen=True):
    rule: str
    value: str


class AdventureChosen(Tagged, frozen=True):
    source: str
    title: str
    public: bool = False
    """The players may know its title."""
    calendar: Calendar = Calendar()
    scenes_done: tuple[str, ...] = ()
    """Those that were ticked when the GM last left it."""
    coins: tuple[Coin, ...] = ()


class TimePassed(Tagged, frozen=True):
    seconds: int
    clock: int
    shown: str = ""
    """The time by the adventure's calendar, if it has one."""


class ReminderSet(Tagged, frozen=True):
    reminder: Reminder
    shown: str
    """When it falls due, in words."""


class ReminderEnded(Tagged, frozen=True):
    reminder: Reminder
    due: bool = True
    """False if it was dropped."""
    times: int = 1


class ThreadChanged(Tagged, frozen=True):
    thread: Thread


class Told(Tagged, frozen=True):
    listeners: tuple[str, ...]
    text: str


class HandedOut(Tagged, frozen=True):
    handout: Handout


class TakenBack(Tagged, frozen=True):
    entry: int
    """The one that handed it out."""
    name: str
    keepers: tuple[str, ...] = ()
    """Those who still have it, if it was taken from only some."""


class Summarised(Tagged, frozen=True):
    session: int
    scene: PlayedScene
    place: str = ""
    """The one that was summed up, if the whole scene was not."""


class Titled(Tagged, frozen=True):
    session: int
    scene: PlayedScene


# The world


class SubjectChanged(Tagged, frozen=True):
    subject: Subject
    how: Literal["made", "described", "moved", "forgotten", "noted"]
    """One that is only `noted` comes with another event, which tells of it."""


class Prepared(Tagged, frozen=True):
    """Someone is off stage, at this place. They may be new."""

    record: OffStage
    is_new: bool = True


class Arrived(Tagged, frozen=True):
    place: str
    """Empty for nowhere in particular."""
    known_as: str
    seconds: int = 0
    """Of the journey."""


class DayTravelled(Tagged, frozen=True):
    number: int
    date: str


class ClueFound(Tagged, frozen=True):
    clue: Subject
    finders: tuple[str, ...] = ()
    """Those who have just found it. Empty if the whole table has."""


# The roster


class Seated(Personal, frozen=True):
    character: Character
    family: str
    """The folded name that their copies share."""
    copy: int


class Removed(Personal, frozen=True):
    pass


class Returned(Personal, frozen=True):
    """Someone who was off stage is back at the table."""

    character: Character


class SideChosen(Personal, frozen=True):
    side: Side


class PresenceChanged(Personal, frozen=True):
    away: bool


class XpChanged(Personal, frozen=True):
    change: int
    held: int


class Difference(Value, frozen=True):
    """One part of a sheet that has changed. A part that is not there is empty."""

    part: str
    was: str
    now: str


class SheetChanged(Personal, frozen=True):
    name: str
    known_as: str
    sheet: SavedSheet
    differences: tuple[Difference, ...] | None = None
    """None in an entry of format 1, which did not record them."""
    at_desk: bool = False
    """It is the GM's own change, which a later file is to leave alone."""
    as_read: SavedSheet | None = None
    """A file's sheet, if the new one also has such changes."""


class Hid(Personal, frozen=True):
    pass


class Appeared(Personal, frozen=True):
    known_as: str
    family: str = ""
    copy: int = 0
    """Their number among the copies that the players have seen; 0 if they were seen before."""
    met: Meeting | None = None


class NewName(Value, frozen=True):
    who: str
    """Their id. They may be off stage."""
    was: str
    now: str


class Renumbered(Tagged, frozen=True):
    """Copies take the numbers that the players know them by, and hidden ones make way."""

    names: tuple[NewName, ...]


class Concealed(Personal, frozen=True):
    """What the players believe of them as the command ends. None is the truth."""

    known: KnownState | None
    only: tuple[str, ...] = ()
    """The fields that it speaks of, if not all. Only an entry of an older format has any."""


class WeaponsLoosened(Personal, frozen=True):
    weapons: tuple[str, ...]


class Wielded(Personal, frozen=True):
    weapon: str


# Rolls


class Rolled(Tagged, frozen=True):
    result: Result


class Amended(Tagged, frozen=True):
    result: Result


class Asked(Tagged, frozen=True):
    ask: Ask


class AskAnswered(Tagged, frozen=True):
    done: tuple[str, ...]
    """The ids of those who have just answered, or who no longer can."""
    answers: tuple[Answer, ...]
    waiting: tuple[str, ...]
    """The names of the rest."""


class AskEnded(Tagged, frozen=True):
    title: str
    answers: tuple[Answer, ...]
    unanswered: tuple[str, ...] = ()
    """By name."""


class Acted(Personal, frozen=True):
    """An action that no attack roll tells of, or the rest of one."""

    action: str
    unplayed: str = ""
    """For the GM alone: what it does that the desk does not play."""
    told: str = ""
    """The verb with which the players hear of it: `casts`. With none they hear nothing."""


class TableRead(Tagged, frozen=True):
    table: str
    row: str


class TaskSet(Tagged, frozen=True):
    task: Task


class TaskAdvanced(Tagged, frozen=True):
    task: Task


class TaskDropped(Tagged, frozen=True):
    name: str
    clock: bool = False


# Life and counters


class CounterChanged(Personal, frozen=True):
    counter: str
    change: int
    held: int
    reason: str
    """`award`, `story`, `regained`, `sheet`, or one of the counter's `spendings`."""
    seen: "CounterChanged | None" = None
    """The same event as it happens to the known character, where that differs. See `twinned`."""


class Struck(Personal, frozen=True):
    """An attack's damage, in place of what the same attack did before it was amended."""

    attack: tuple[int, int]
    damage: Damage
    instead_of: Damage = NO_DAMAGE
    visibility: Visibility = "public"
    seen: "Struck | None" = None


class Hurt(Personal, frozen=True):
    damage: Damage
    status: Status
    entry: int = 0
    visibility: Visibility = "public"
    workings: str = ""
    """How the game came to that much, for the GM."""
    by: str = ""
    """The id of whoever dealt it, if a roll in the same entry names them."""


class HealthChanged(Personal, frozen=True):
    """What a game's own rules make of a blow, a healing or a roll."""

    was: Health
    now: Health
    follows: bool = False
    """A blow or a healing just before it has told of their status."""
    seen: "HealthChanged | None" = None


class Healed(Personal, frozen=True):
    damage: Damage
    left: Damage
    status: Status
    revived: bool = False
    seen: "Healed | None" = None


class HeldOn(Personal, frozen=True):
    """A check against being knocked out has succeeded, or after a reroll has not."""

    holds: bool = True


class Absorbed(Personal, frozen=True):
    """Some of the latest blow is taken back off."""

    points: int
    damage: Damage
    status: Status
    visibility: Visibility = "public"
    revived: bool = False


class Rested(Personal, frozen=True):
    rested: int


class UsedToday(Personal, frozen=True):
    what: str
    day: int
    clock: int = 0
    """The time too, for what comes once in so many hours."""


class EffectBegan(Personal, frozen=True):
    effect: Effect
    seconds: int = 0
    """How long it lasts, if it is timed by the game clock."""


class EffectMoved(Personal, frozen=True):
    """An effect now ends at another place in the queue."""

    effect: Effect


class EffectActed(Personal, frozen=True):
    """An effect does its work as a turn begins or ends. What it does follows."""

    name: str
    public: bool = False
    when: str = "start"


class EffectEnded(Personal, frozen=True):
    name: str
    public: bool = False
    quiet: bool = False


# Things and own counters


ThingsReason = Literal["given", "taken", "used", "shot", "sheet", "traded"]
"""A change that is `traded` is told by its `Traded`."""


class ThingsChanged(Tagged, frozen=True):
    holder: str
    """A character's id, or `STASH`."""
    pile: Pile
    """As it now is."""
    change: int
    reason: ThingsReason
    other: str = ""
    """The holder whom it came from or went to, if it changed hands."""


class Traded(Tagged, frozen=True):
    holder: str
    verb: Literal["buys", "sells", "pays"]
    pile: Pile | None
    price: str
    left: str
    """All the money that they now have."""
    other: str = ""


class OwnCounterChanged(Tagged, frozen=True):
    holder: str
    """A character's id; empty for the table."""
    counter: OwnCounter
    change: int = 0
    dropped: bool = False
    refilled: bool = False
    shown: bool = False
    """Its holder's player sees it from now on, as it truly is."""


class Refreshed(Personal, frozen=True):
    """They have rested, so what comes back with a rest is full again."""


# The queue


class FightBegan(Tagged, frozen=True):
    entry: int


class FightEnded(Tagged, frozen=True):
    rounds: int


class Joined(Personal, frozen=True):
    pass


class Left(Personal, frozen=True):
    pass


class Ordered(Tagged, frozen=True):
    places: tuple[Place, ...]


class MobChanged(Tagged, frozen=True):
    """Fighters join or leave a mob. This is only for the log: the next `Ordered` changes the
    queue."""

    mob: str
    members: tuple[str, ...]
    joining: bool = True


class RoundBegan(Tagged, frozen=True):
    number: int


class RoundReopened(Tagged, frozen=True):
    """Nobody has had a turn yet: it goes to whoever is on top."""


class TurnBegan(Personal, frozen=True):
    settled: bool = True
    others: tuple[str, ...] = ()
    """The rest of their mob, but for any who are skipped."""
    mob: str = ""


class TurnDelayed(Personal, frozen=True):
    """All whose turn it is put it off."""

    after: str
    mob: str = ""
    after_mob: str = ""


class TurnSkipped(Personal, frozen=True):
    why: str
    mob: str = ""


class ActionSpent(Personal, frozen=True):
    on: str
    """`attack`, `task`, a defence, or what `SpendAction` was for."""
    told: str = ""
    """What the log says that they do, where no roll shows it."""
    last: bool = False
    """It is done as their turn ends, so no action can follow it."""


# The history itself


class Undone(Tagged, frozen=True):
    entry: int
    line: str
    author: str = ""
    """The name of the PC whose player sent it."""


class Redone(Tagged, frozen=True):
    entry: int
    line: str


class Fixed(Tagged, frozen=True):
    entry: int
    was: str
    differences: tuple[tuple[tuple[str, Role], ...], ...]
    """Lines for the GM, each as the pieces of a span."""
    game: Game
    """As it stands once the later commands have been played again."""


RecordEvent = (
    SessionBegan
    | SessionEnded
    | SceneBegan
    | Noted
    | ReadAloud
    | RuleSet
    | AdventureChosen
    | TimePassed
    | ReminderSet
    | ReminderEnded
    | ThreadChanged
    | Told
    | HandedOut
    | TakenBack
    | Summarised
    | Titled
    | SubjectChanged
    | Prepared
    | Arrived
    | DayTravelled
    | ClueFound
    | Traded
    | ThingsChanged
    | OwnCounterChanged
    | Rolled
    | Amended
    | Asked
    | AskAnswered
    | AskEnded
    | Acted
    | TableRead
    | TaskSet
    | TaskAdvanced
    | TaskDropped
    | Undone
    | Redone
    | Fixed
    | Renumbered
)
CharacterEvent = (
    SheetChanged
    | Hid
    | Appeared
    | Concealed
    | Wielded
    | WeaponsLoosened
    | SideChosen
    | PresenceChanged
    | XpChanged
    | Refreshed
    | CounterChanged
    | Struck
    | Hurt
    | Healed
    | HealthChanged
    | HeldOn
    | Absorbed
    | Rested
    | UsedToday
    | EffectBegan
    | EffectMoved
    | EffectEnded
)
QueueEvent = (
    Joined
    | Left
    | Ordered
    | RoundBegan
    | MobChanged
    | RoundReopened
    | TurnBegan
    | TurnDelayed
    | TurnSkipped
    | ActionSpent
    | EffectActed
)
Event = (
    RecordEvent
    | CharacterEvent
    | QueueEvent
    | Seated
    | Removed
    | Returned
    | FightBegan
    | FightEnded
)


Twinned = TypeVar("Twinned", CounterChanged, Struck, Healed, HealthChanged)
"""The events that may have a `seen` twin: the same change, made to the character as known."""


def twinned(truth: Twinned, seen: Twinned) -> Twinned:
    return truth if seen == truth else replace(truth, seen=seen)


def involved(event: Event) -> Iterator[str]:
    """The ids of the characters whom an event names."""
    if isinstance(event, Personal):
        yield event.who
    if isinstance(event, EffectBegan):
        ends = event.effect.ends
        yield from filter(None, (ends.who if ends and not ends.round else "", event.effect.source))
    elif isinstance(event, Rolled | Amended):
        yield from filter(None, (event.result.who, event.result.rival))
    elif isinstance(event, ThingsChanged | Traded):
        yield from (who for who in (event.holder, event.other) if who not in ("", STASH))
    elif isinstance(event, OwnCounterChanged) and event.holder:
        yield event.holder
    elif isinstance(event, Told):
        yield from event.listeners
    elif isinstance(event, ClueFound):
        yield from event.finders
    elif isinstance(event, HandedOut):
        yield from event.handout.listeners
    elif isinstance(event, Asked):
        yield from event.ask.waiting
    elif isinstance(event, TurnBegan):
        yield from event.others
    elif isinstance(event, TurnDelayed):
        yield event.after
    elif isinstance(event, MobChanged):
        yield from event.members
    elif isinstance(event, Ordered):
        yield from (place.who for place in event.places)
