"""Everything that is true of a game at one moment. It is also a save's snapshot."""

from typing import Literal

from gmdesk.base.values import Value
from gmdesk.game.result import Result
from gmdesk.rules import RULESETS
from gmdesk.rules.damage import Damage, Life, Status, in_words
from gmdesk.rules.ruleset import Actor, Ruleset, Step
from gmdesk.sheets.sheet import RulesName, Sheet

HOUR = 3_600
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
    steps: tuple[Step, ...] = ()
    ends: Expiry | None = None


class Blow(Value, frozen=True):
    """What is left of the damage last taken, which Plot Points may still soak."""

    damage: Damage
    attack: tuple[int, int] | None = None


class Appearance(Value, frozen=True):
    damage: Damage
    plot_points: int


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

    @property
    def life(self) -> Life:
        return RULESETS[self.sheet.rules]({}).life(self.sheet)

    @property
    def status(self) -> Status:
        return self.life.status(self.damage)

    @property
    def helpless(self) -> str:
        """Why they can neither act nor defend; empty if they can."""
        if (status := self.status) != "ok":
            return in_words(status)
        names = (effect.name.lower() for effect in self.effects)
        return next((name for name in names if name in HELPLESS_EFFECTS), "")

    @property
    def actor(self) -> Actor:
        steps = tuple(step for effect in self.effects for step in effect.steps)
        return Actor(self.name, self.sheet, self.damage, steps, self.helpless, self.weapon)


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
    copies: dict[str, int] = {}
    """The highest number ever given to a copy of each sheet, by its family’s folded name."""
    copies_seen: dict[str, int] = {}
    """The same, as the players count them."""
    fight: Fight | None = None
    tasks: dict[str, Task] = {}
    open_rolls: tuple[Result, ...] = ()
    """Everyone's latest roll and the latest attack, oldest first."""
    session: int = 0
    in_session: bool = False
    scene: str = ""
    scene_key: str = ""
    scenes_done: tuple[str, ...] = ()
    clock: int = 8 * HOUR
    """Seconds since the midnight that began day 1."""
    aloud: str = ""
    """The text on the players' screen."""

    @property
    def rules(self) -> Ruleset:
        sheets = [character.sheet for character in self.characters.values()]
        return RULESETS[self.rules_name](self.house, sheets)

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
