"""Comparing a roll with its target. The roll and its odds are both judged here."""

from typing import Literal

from gmdesk.base.values import Value
from gmdesk.engine.rolls.pool import Pool

Outcome = Literal["success", "great", "failure", "botch", "tie", "progress"]
SUCCESSES = ("success", "great")


class Band(Value, frozen=True):
    """A named run of totals. It is neither a success nor a failure."""

    name: str
    least: int | None = None
    """None for the lowest."""


class Standard(Value, frozen=True):
    """How a total is judged."""

    name: str = ""
    """What the target is called."""
    equal: Outcome = "success"
    """The outcome of a total that lands exactly on the target."""
    house_rule: str = ""
    """The house rule that set `equal`, if one did."""
    great_from: int | None = None
    """The margin from which a success is a great one."""
    margin_word: str = ""
    """What the game calls the margin of a success, if it has a word for it."""
    name_is_reason: bool = False
    """The name says why the target is what it is: `3 (asleep)`."""
    automatic: bool = False
    naturals: tuple[tuple[int, Outcome], ...] = ()
    """What the pool's first term may show that settles the outcome, whatever the total."""
    always_great: bool = False
    """Every success is a great one."""
    ruled: Outcome | None = None
    """The outcome, whatever the dice show."""
    under: bool = False
    """The lower total is the better one."""
    own_targets: tuple[int, int] | None = None
    """In an opposed roll, what each side rolls under. The one who is further under wins."""
    bands: tuple[Band, ...] = ()
    """For a roll with no target, from the lowest."""

    @property
    def head_start(self) -> int:
        return self.own_targets[0] - self.own_targets[1] if self.own_targets else 0

    def margin(self, excess: int) -> int:
        """For a total that is this much above its target. More is always better."""
        return self.head_start - excess if self.under else excess

    def band(self, total: int) -> str:
        reached = [each for each in self.bands if each.least is None or each.least <= total]
        return reached[-1].name if reached else ""

    @property
    def direction(self) -> str:
        """What follows the target in a sentence, unless it is to be reached."""
        if self.own_targets:
            return ", rolling under {} and {}".format(*self.own_targets)
        return " or under" if self.under else ""

    def judge(
        self, margin: int | None, *, botch: bool = False, natural: int | None = None
    ) -> Outcome | None:
        outcome = self.ruled or self.of_natural(natural) or self._by_margin(margin, botch)
        return "great" if self.always_great and outcome == "success" else outcome

    def of_natural(self, natural: int | None) -> Outcome | None:
        for face, outcome in self.naturals:
            if face == natural:
                return outcome
        return None

    def _by_margin(self, margin: int | None, botch: bool) -> Outcome | None:
        if self.automatic:
            return "success"
        if botch:
            return "botch"
        if margin is None:
            return None
        if margin == 0:
            return self.equal
        if self.great_from is not None and margin >= self.great_from:
            return "great"
        return "success" if margin > 0 else "failure"


class Check(Value, frozen=True):
    """One description of a roll, for the dice and for the odds."""

    pool: Pool
    target: int | Pool | None = None
    """A number, the opposition's pool, or nothing."""
    standard: Standard = Standard()

    def __str__(self) -> str:
        if self.target is None:
            return self.standard.name if self.standard.automatic else str(self.pool)
        return f"{self.pool}{self.target_text}{self.pool.aside}"

    @property
    def target_text(self) -> str:
        """What follows the pool: ` vs Hard 11`."""
        if self.target is None:
            return ""
        target = f"{self.standard.name} {self.target}".strip()
        return f" vs {target}{self.standard.direction}"
