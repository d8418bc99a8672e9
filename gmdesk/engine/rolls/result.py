"""A roll as it was judged: what the log keeps, and what `boost` and `reroll` reopen."""

from typing import Literal

from gmdesk.base.values import Value
from gmdesk.engine.damage import Damage, Impact, Status
from gmdesk.engine.rolls.check import SUCCESSES, Outcome, Standard
from gmdesk.engine.rolls.pool import Pool, Roll

Visibility = Literal["public", "blind", "secret"]
SECRECY: tuple[Visibility, ...] = ("public", "blind", "secret")
"""From the most open to the least."""
Purpose = Literal[
    "check",
    "attack",
    "task",
    "initiative",
    "tie-break",
    "damage",
    "healing",
    "soak",
    "second wind",
    "recovery",
    "table",
]


class Chances(Value, frozen=True):
    """The odds that a roll had before its dice fell."""

    success: float
    """Extraordinary successes included."""
    extraordinary: float = 0.0
    botch: float = 0.0
    tie: float = 0.0


class Relief(Value, frozen=True):
    """What has come off a blow since it landed."""

    soaked: int = 0
    healed: Damage = Damage()

    def left_of(self, dealt: Damage) -> Damage:
        return dealt.less(self.soaked) - self.healed


class Strike(Value, frozen=True):
    """The damage side of an attack."""

    weapon: str
    pool: Pool
    impact: Impact
    roll: Roll | None = None
    """Kept after a miss if its faces were given, in case the miss is boosted."""
    dealt: Damage = Damage()
    """After armor, before any soak."""
    soaked: int = 0
    status: Status = "ok"
    """The target's, after the blow."""
    healed: Damage = Damage()
    """The part that has been healed since, which an amendment cannot take back."""
    seen: Relief = Relief()
    """The soaking and healing that the players know of."""

    @property
    def relief(self) -> Relief:
        return Relief(self.soaked, self.healed)

    @property
    def remaining(self) -> Damage:
        return self.relief.left_of(self.dealt)

    @property
    def seems_to_remain(self) -> Damage:
        return self.seen.left_of(self.dealt)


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
    purpose: Purpose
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

    @property
    def key(self) -> tuple[int, int]:
        return self.entry, self.index

    @property
    def margin(self) -> int | None:
        return None if self.target is None else self.roll.total - self.target

    @property
    def succeeded(self) -> bool:
        return self.outcome in SUCCESSES

    @property
    def rollers(self) -> tuple[str, ...]:
        return (self.who, self.rival) if self.opposition and self.rival else (self.who,)
