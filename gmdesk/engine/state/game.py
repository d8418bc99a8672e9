"""Everything that is true of a game at one moment. A save's snapshots hold it."""

from collections.abc import Iterable

from gmdesk.base.text import fold
from gmdesk.base.values import Value
from gmdesk.engine.rolls.result import Result
from gmdesk.engine.sheets.money import Coin, Coinage
from gmdesk.engine.sheets.sheet import OwnCounter
from gmdesk.engine.sheets.steps import Action
from gmdesk.engine.state.ask import Ask
from gmdesk.engine.state.calendar import DAY, HOUR, Calendar
from gmdesk.engine.state.character import Character, Meeting, copy_number, family
from gmdesk.engine.state.installed import rules_named
from gmdesk.engine.state.rules import Rules

OWN_PAGE = "own:"
"""What the key of a scene starts with, if it is from the GM's own pages."""


class Place(Value, frozen=True):
    who: str
    initiative: int
    tie_breaks: tuple[int, ...] = ()
    mob: str = ""
    """The GM's name for the mob that they are in. Its members stand together, and rank alike."""
    delayed: bool = False
    """They chose to come after whoever is before them, so no tie is rolled for it."""


Turn = tuple[Place, ...]
"""One fighter's place, or those of a whole mob."""


def in_turns(places: Iterable[Place]) -> tuple[Turn, ...]:
    turns: dict[tuple[str, str], list[Place]] = {}
    for place in places:
        turns.setdefault((place.mob, "" if place.mob else place.who), []).append(place)
    return tuple(map(tuple, turns.values()))


class Fight(Value, frozen=True):
    began: int
    """The number of the entry that began it."""
    places: tuple[Place, ...] = ()
    round: int = 1
    active: str = ""
    """On a mob's turn, the first of them who can act. Those on view come before the hidden."""
    gone: tuple[str, ...] = ()
    """Those whose turn has come this round, the active character and the skipped included."""
    settled: bool = False
    """Until the first `next`, the turn follows whoever is on top."""
    actions: dict[str, int] = {}
    """How many actions each character has spent this round."""
    rounds_unseen: int = 0
    """Rounds that went by with nobody on view. The players' count leaves them out."""
    sharing: tuple[str, ...] = ()
    """All whose turn it is, if it began for several."""
    waiting: tuple[str, ...] = ()
    """Those of `gone` who have put off their turn, and are to finish it later in the round."""
    rolled_against_death: tuple[str, ...] = ()
    """Those who have done so this round."""
    finished: tuple[str, ...] = ()
    """Those who have made a roll this round that comes as their turn ends."""
    affected: tuple[tuple[str, str, str], ...] = ()
    """The effects that have done their work this round: the bearer's id, the name, and when."""

    @property
    def order(self) -> list[str]:
        return [place.who for place in self.places]

    @property
    def turns(self) -> tuple[Turn, ...]:
        return in_turns(self.places)

    @property
    def mobs(self) -> dict[str, list[str]]:
        """The members of each, by its name."""
        turns = in_turns(tuple(place for place in self.places if place.mob))
        return {turn[0].mob: [each.who for each in turn] for turn in turns}

    @property
    def acting(self) -> tuple[str, ...]:
        """All whose turn it is."""
        return self.sharing or ((self.active,) if self.active else ())

    def turn_of(self, who: str) -> Turn:
        """Empty for someone who is not in the fight."""
        own = tuple(place for place in self.places if place.who == who)
        if own and own[0].mob:
            return tuple(place for place in self.places if place.mob == own[0].mob)
        return own

    def mob_of(self, who: str) -> str:
        return next((place.mob for place in self.places if place.who == who), "")

    def is_due(self, who: str) -> bool:
        """Whether they have a turn to come this round."""
        return who not in self.gone or who in self.waiting


class PendingAction(Value, frozen=True):
    who: str
    action: Action
    targets: tuple[str, ...]


class Task(Value, frozen=True):
    """Work toward which the totals of several rolls add up."""

    name: str
    threshold: int
    run: int
    """The entry that began this attempt."""
    progress: int = 0
    clock: bool = False
    """The GM ticks it by hand, and it outlasts its scene."""
    public: bool = False
    spell: bool = False
    """It lapses, unfinished, when the scene or the clock moves on."""
    seconds: int = 0
    """How long each roll for it takes."""
    scene_number: int = 0
    """Of the scene in which it was last touched."""
    shortfalls: dict[int, int] = {}
    """By entry, how far below 0 a group's margins would have taken it."""
    pending: PendingAction | None = None
    """What is played once it is done."""
    every: int = 0
    """The seconds between the ticks of a clock that ticks by itself."""
    ticked: int = 0
    """When it last did, on the game clock."""

    @property
    def done(self) -> bool:
        return self.progress >= self.threshold


class Reminder(Value, frozen=True):
    due: int
    text: str
    every: int = 0
    """The seconds after which it comes again."""


class Game(Value, frozen=True):
    rules_name: str
    adventure: str = ""
    """A bundled adventure's name, or a path."""
    title: str = ""
    house: dict[str, str] = {}
    characters: dict[str, Character] = {}
    copies: dict[str, int] = {}
    """The highest number ever given to a copy of each sheet, by its family’s folded name.

    Someone who is one of a kind leaves it when they go off stage.
    """
    copies_seen: dict[str, int] = {}
    """The same, as the players count them."""
    fight: Fight | None = None
    tasks: dict[str, Task] = {}
    open_rolls: tuple[Result, ...] = ()
    """Everyone's latest roll and the latest attack, oldest first, until the moment has passed."""
    session: int = 0
    in_session: bool = False
    scene: str = ""
    scene_key: str = ""
    scenes_done: tuple[str, ...] = ()
    clock: int = 8 * HOUR
    """Seconds since the midnight that began day 1."""
    aloud: str = ""
    """The text on the players' screen."""
    title_is_public: bool = False
    scene_number: int = 0
    """How many scenes have begun."""
    calendar: Calendar = Calendar()
    reminders: tuple[Reminder, ...] = ()
    """The soonest first."""
    own_counters: tuple[OwnCounter, ...] = ()
    """Those that are nobody's."""
    scene_is_public: bool = False
    """The players may know its title."""
    ask: Ask | None = None
    times_asked: dict[str, int] = {}
    """By PC. It tells a phone one ask from the next, as an entry's number must not."""
    place: str = ""
    """Where the party is."""
    place_known_as: str = ""
    coins: tuple[Coin, ...] = ()
    """The adventure's, if it has its own."""

    @property
    def rules(self) -> Rules:
        sheets = [each.sheet for each in self.characters.values()]
        return rules_named(self.rules_name)(self.house, sheets)

    @property
    def party(self) -> list[Character]:
        return [each for each in self.characters.values() if each.pc]

    @property
    def npcs(self) -> list[Character]:
        return [each for each in self.characters.values() if not each.pc]

    @property
    def present(self) -> list[Character]:
        """Everyone at the table but the absent."""
        return [each for each in self.characters.values() if not each.away]

    @property
    def tasks_in_play(self) -> list[Task]:
        """The clocks, and the tasks that this scene has touched."""
        return [t for t in self.tasks.values() if t.clock or t.scene_number == self.scene_number]

    @property
    def here_and_now(self) -> Meeting:
        return Meeting(self.session, self.scene, self.scene_number, self.clock, self.place)

    @property
    def coinage(self) -> Coinage:
        return Coinage(self.coins or rules_named(self.rules_name).coins)

    @property
    def active(self) -> Character | None:
        return self.characters.get(self.fight.active) if self.fight else None

    @property
    def turn_name(self) -> str:
        """Whose turn it is, for the GM: a character's name or a mob's."""
        if not self.fight or not self.active:
            return ""
        return self.fight.mob_of(self.active.id) or self.active.name

    @property
    def round(self) -> int:
        """0 outside a fight."""
        return self.fight.round if self.fight else 0

    @property
    def day(self) -> int:
        return self.clock // DAY + 1

    def is_kept(self, character: Character) -> bool:
        """Whether they are a person, who can come back, and not one copy among several."""
        highest = self.copies.get(fold(family(character.name)), 0)
        alone = character.name == character.sheet.name and highest <= copy_number(character.name)
        return character.pc or character.recurring or alone

    def fighting(self, who: str) -> bool:
        return self.fight is not None and any(each.who == who for each in self.fight.places)

    def actions_spent(self, who: str) -> int:
        return self.fight.actions.get(who, 0) if self.fight else 0

    def latest_roll(self, who: str) -> Result | None:
        return next((each for each in reversed(self.open_rolls) if who in each.rollers), None)
