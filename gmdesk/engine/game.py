"""Everything that is true of a game at one moment. It is also a save's snapshot."""

from typing import Literal

from gmdesk.base.values import Value, field, replace
from gmdesk.engine.damage import Damage, Life, Status, in_words
from gmdesk.engine.installed import rules_named
from gmdesk.engine.rolls.result import Result, Visibility
from gmdesk.engine.rules import Actor, Lasting, Modifier, Rules
from gmdesk.sheets.sheet import RulesName, Sheet

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
HELPLESS_EFFECTS = ("surprised", "asleep", "restrained")


class Expiry(Value, frozen=True):
    """The place in the queue at which an effect ends."""

    who: str
    """A character's id; empty for the top of the round."""
    edge: Literal["start", "end"] = "start"
    round: int = 0
    """0 for the next time that the place comes up."""


class Effect(Value, frozen=True):
    name: str
    modifiers: tuple[Modifier, ...] = field(default=(), name="steps")
    ends: Expiry | None = None
    public: bool = False


class Blow(Value, frozen=True):
    """What is left of the damage last taken, which Plot Points may still soak."""

    damage: Damage
    attack: tuple[int, int] | None = None
    entry: int = 0
    """The entry that dealt it."""
    visibility: Visibility = "public"
    rested: int = 0
    holding_on: bool = False
    """This and `rested` are as they were before an attack, in case it is taken back."""


class Appearance(Value, frozen=True):
    """A character's state as the players know it."""

    damage: Damage
    plot_points: int
    status: Status = "ok"
    """A fall is there for all to see, even when the damage that they know of is too little."""


class Character(Value, frozen=True):
    id: str
    name: str
    """`Guard 2`, where the sheet's name is `Guard`."""
    sheet: Sheet
    pc: bool
    hidden: bool = False
    known_as: str = ""
    """The players' name for them. Copies are numbered as they appear, so no gap shows."""
    damage: Damage = Damage()
    plot_points: int = 0
    effects: tuple[Effect, ...] = ()
    weapon: str = ""
    blow: Blow | None = None
    last_fight: int = 0
    """The entry that began the latest fight they were in."""
    wind_day: int = 0
    """The game day of their last second wind."""
    rested: int = 0
    """Seconds of rest toward the next Wound recovery roll."""
    appears: Appearance | None = None
    """What the players see instead, while a secret or blind roll has changed the truth."""
    holding_on: bool = False
    """A check has kept them from being knocked out, until they are next hurt."""

    @property
    def life(self) -> Life:
        life = rules_named(self.sheet.rules)({}).life(self.sheet)
        return replace(life, withstood=self.damage.total) if self.holding_on else life

    @property
    def appearance(self) -> Appearance:
        return self.appears or Appearance(self.damage, self.plot_points, self.status)

    @property
    def seems(self) -> Status:
        """The status that the table must act on, if it is to give no secret away."""
        return self.appears.status if self.appears and not self.hidden else self.status

    @property
    def status(self) -> Status:
        return self.life.status(self.damage)

    @property
    def helpless(self) -> str:
        """Why they can neither act nor defend; empty if they can."""
        if (status := self.status) != "ok":
            return in_words(status)
        return self.disabled_by

    @property
    def disabled_by(self) -> str:
        """The effect that makes them helpless, if one does."""
        names = (effect.name.lower() for effect in self.effects)
        return next((name for name in names if name in HELPLESS_EFFECTS), "")

    @property
    def actor(self) -> Actor:
        lasting = tuple(
            Lasting(modifier, effect.name, effect.public)
            for effect in self.effects
            for modifier in effect.modifiers
        )
        seen = self.appears.damage if self.appears else None
        return Actor(self.name, self.sheet, self.damage, lasting, self.helpless, self.weapon, seen)


class Place(Value, frozen=True):
    who: str
    initiative: int
    tie_breaks: tuple[int, ...] = ()


class Fight(Value, frozen=True):
    began: int
    """The number of the entry that began it."""
    places: tuple[Place, ...] = ()
    round: int = 1
    active: str = ""
    gone: tuple[str, ...] = ()
    """Those whose turn has come this round, the active character and the skipped included."""
    settled: bool = False
    """Until the first `next`, the turn follows whoever is on top."""
    actions: dict[str, int] = {}
    """How many actions each character has spent this round."""
    rounds_unseen: int = 0
    """Rounds that went by with nobody on view. The players' count leaves them out."""

    @property
    def order(self) -> list[str]:
        return [place.who for place in self.places]


class Task(Value, frozen=True):
    name: str
    threshold: int
    run: int
    """The entry that began this attempt."""
    progress: int = 0

    @property
    def done(self) -> bool:
        return self.progress >= self.threshold


class Game(Value, frozen=True):
    rules_name: RulesName
    adventure: str = ""
    """A bundled adventure's name, or a path."""
    title: str = ""
    house: dict[str, str] = {}
    characters: dict[str, Character] = {}
    off_stage: dict[str, Character] = {}
    """People who were removed, and will come back as they left. Numbered copies are not kept."""
    copies: dict[str, int] = {}
    """The highest number ever given to a copy of each sheet, by its family’s folded name."""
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

    @property
    def rules(self) -> Rules:
        sheets = [character.sheet for character in self.characters.values()]
        return rules_named(self.rules_name)(self.house, sheets)

    @property
    def everyone(self) -> list[Character]:
        """At the table or off stage."""
        return [*self.characters.values(), *self.off_stage.values()]

    @property
    def party(self) -> list[Character]:
        return [character for character in self.characters.values() if character.pc]

    @property
    def npcs(self) -> list[Character]:
        return [character for character in self.characters.values() if not character.pc]

    @property
    def active(self) -> Character | None:
        return self.characters.get(self.fight.active) if self.fight else None

    @property
    def round(self) -> int:
        """0 outside a fight."""
        return self.fight.round if self.fight else 0

    @property
    def day(self) -> int:
        return self.clock // DAY + 1

    def fighting(self, who: str) -> bool:
        return self.fight is not None and any(each.who == who for each in self.fight.places)

    def actions_spent(self, who: str) -> int:
        return self.fight.actions.get(who, 0) if self.fight else 0

    def latest_roll(self, who: str) -> Result | None:
        return next((each for each in reversed(self.open_rolls) if who in each.rollers), None)
