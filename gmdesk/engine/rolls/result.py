"""A roll as it was judged: what the log keeps, and what an amendment reopens."""

from typing import Literal

from gmdesk.base.values import Value
from gmdesk.engine.rolls.check import SUCCESSES, Outcome, Standard
from gmdesk.engine.rolls.pool import Pool, Roll
from gmdesk.engine.sheets.damage import NO_DAMAGE, Damage, Impact, Status
from gmdesk.engine.sheets.steps import Steps

Visibility = Literal["public", "blind", "secret"]
SECRECY: tuple[Visibility, ...] = ("public", "blind", "secret")
"""From the most open to the least."""

SAVE = "save"
"""The purpose of a roll to avoid what is done to its roller. It cannot simply be rolled again."""


EFFECT = "effect"
"""The purpose of the dice that an effect rolls as its bearer's turn begins."""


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


class Chances(Value, frozen=True):
    """The odds that a roll had before its dice fell."""

    success: float
    """Great successes included."""
    great: float = 0.0
    botch: float = 0.0
    tie: float = 0.0


class Relief(Value, frozen=True):
    """What has come off a blow since it landed."""

    absorbed: int = 0
    healed: Damage = NO_DAMAGE


class RollToMake(Value, frozen=True):
    """One that a player may make with real dice."""

    key: str
    """Its throw's."""
    pool: Pool
    """As they know it."""


class Strike(Value, frozen=True):
    """The damage side of an attack."""

    weapon: str
    pool: Pool
    impact: Impact
    roll: Roll | None = None
    """Kept after a miss if its faces were given, in case the roll is amended."""
    dealt: Damage = NO_DAMAGE
    """After armor, before any of it is absorbed."""
    absorbed: int = 0
    status: Status = "ok"
    """The target's, after the blow."""
    healed: Damage = NO_DAMAGE
    """The part that has been healed since, which an amendment cannot take back."""
    seen: Relief = Relief()
    """The relief that the players know of."""
    final: bool = False
    """It did more than add to the target's damage, so no amendment can take it back."""
    workings: str = ""
    """How the game came from the roll to what it dealt, for the GM."""
    riders: Steps = ()
    """What else a hit brings, in case a miss is amended."""
    awaited: RollToMake | None = None
    """The damage that its player has yet to roll. Until then it has dealt none."""
    dice_key: str = ""
    """What tells its throws from those of the line's other attacks."""
    known_roll: int | None = None
    """For a player's own hit: the total of those of its damage dice that they know of."""

    @property
    def relief(self) -> Relief:
        return Relief(self.absorbed, self.healed)

    @property
    def remaining(self) -> Damage:
        return self._left_after(self.relief)

    @property
    def known_to_remain(self) -> Damage:
        return self._left_after(self.seen)

    def _left_after(self, relief: Relief) -> Damage:
        return self.dealt.less(relief.absorbed, self.impact.tracks) - relief.healed


class Work(Value, frozen=True):
    """What a roll did for a task."""

    task: str
    run: int
    added: int
    progress: int
    threshold: int


class Result(Value, frozen=True):
    entry: int
    index: int
    """With `entry`, it names this roll among all in the save."""
    purpose: str
    """`check`, `attack`, `task`, `initiative`, `tie-break`, `damage`, `healing`, `table`,
    `effect`, `save`, or one of its game's `roll_kinds`."""
    roll: Roll
    who: str = ""
    """A character's id; empty for bare dice."""
    standard: Standard = Standard()
    target: int | None = None
    rival: str = ""
    """The id of the opposition, or of the attack's target."""
    opposition: Roll | None = None
    outcome: Outcome | None = None
    chances: Chances | None = None
    strike: Strike | None = None
    work: Work | None = None
    group: bool = False
    visibility: Visibility = "public"
    withstands: int = 0
    """For a check against being knocked out: the damage that it is rolled against."""
    suffered: Damage | None = None
    """For a roll to avoid damage: what its roller took after all."""
    forced_by: str = ""
    """The name of the rival's action that called for it."""
    ask: int = 0
    """The entry of the ask that it answers, whose answers share one opposing roll."""

    @property
    def key(self) -> tuple[int, int]:
        return self.entry, self.index

    @property
    def margin(self) -> int | None:
        return None if self.target is None else self.standard.margin(self.roll.total - self.target)

    @property
    def needed(self) -> int | None:
        """The total that would succeed, if its target is to be beaten and not only reached."""
        margin, standard = self.margin, self.standard
        if margin is None or standard.equal == "success" or standard.ruled:
            return None
        return self.roll.total + (margin - 1 if standard.under else 1 - margin)

    @property
    def band(self) -> str:
        """The name of the one that it fell in, if it was judged in bands."""
        return self.standard.band(self.roll.total)

    @property
    def succeeded(self) -> bool:
        return self.outcome in SUCCESSES

    @property
    def hurt(self) -> bool:
        """Whether it is an attack that got through any armor."""
        return bool(self.strike and self.strike.dealt)

    @property
    def rollers(self) -> tuple[str, ...]:
        return (self.who, self.rival) if self.opposition and self.rival else (self.who,)
