"""An entry as one reader may know it. Its text is already safe for a terminal."""

from datetime import datetime

from gmdesk.base.values import Value
from gmdesk.engine.damage import Status
from gmdesk.engine.entry import Identity, Throw
from gmdesk.engine.marks import Mark
from gmdesk.engine.rolls.check import Outcome
from gmdesk.engine.rolls.result import Chances, Result
from gmdesk.views.facts import Facts

UNJUDGED = (None, "progress")
"""The outcomes that are neither success nor failure, or that the reader may not know."""


class Luck(Value, frozen=True):
    """How the dice alone fell, before any boost, and the odds that they had."""

    outcome: Outcome
    chances: Chances

    @staticmethod
    def of(result: Result) -> "Luck | None":
        if result.chances is None or result.target is None:
            return None
        target = result.opposition.rolled if result.opposition else result.target
        outcome = result.standard.judge(result.roll.rolled - target, botch=result.roll.botch)
        return Luck(outcome, result.chances) if outcome else None

    @property
    def chance(self) -> float:
        """Of this outcome, or of one further in the same direction."""
        odds = self.chances
        return {
            "extraordinary": odds.extraordinary,
            "success": odds.success,
            "tie": odds.tie,
            "botch": odds.botch,
        }.get(self.outcome, 1 - odds.success - odds.tie)


class Trial(Value, frozen=True):
    """One roll that was made to get something done."""

    who: Identity | None
    outcome: Outcome | None = None
    luck: Luck | None = None


class Harm(Value, frozen=True):
    to: Identity
    points: int | None
    """Negative for a soak; None where the reader may not know."""
    status: Status
    by: Identity | None = None


class Item(Value, frozen=True):
    number: int
    time: datetime
    session: int
    scene: str
    round: int
    kinds: tuple[str, ...]
    """The main one first."""
    lines: tuple[str, ...]
    actors: tuple[Identity, ...] = ()
    """Those who rolled, or else those it happened to."""
    prose: str = ""
    """The text of a note, or of what was read aloud."""
    facts: Facts = {}
    trials: tuple[Trial, ...] = ()
    harms: tuple[Harm, ...] = ()
    points: tuple[tuple[Identity, int], ...] = ()
    """Plot Points gained and spent."""
    throws: tuple[Throw, ...] = ()
    joined: tuple[Identity, ...] = ()
    ends_fight: bool = False
    tags: tuple[str, ...] = ()
    """`secret`, `blind`, `forced`, `amended`, `amendment` and `undone`."""
    mark: Mark = Mark()

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    @property
    def standing(self) -> str:
        """What became of it, if anything did."""
        return next((tag for tag in self.tags if tag in ("undone", "amendment", "amended")), "")


def percent(chance: float) -> str:
    """Never 0% or 100% for what is merely unlikely or likely."""
    if 0 < chance < 0.001:
        return "<0.1%"
    if 0.999 < chance < 1:
        return ">99.9%"
    return f"{chance:.1%}" if 0 < chance < 0.095 or 0.99 < chance < 1 else f"{chance:.0%}"
