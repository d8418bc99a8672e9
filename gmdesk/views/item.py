"""An entry as one reader may know it. Its text is already safe for a terminal."""

from collections.abc import Container, Sequence
from datetime import datetime

from gmdesk.base.spans import Span
from gmdesk.base.values import Value
from gmdesk.engine.history.entry import Identity, Mark
from gmdesk.engine.rolls.check import Outcome
from gmdesk.engine.rolls.result import Chances, Result, Throw
from gmdesk.engine.sheets.damage import Status
from gmdesk.views.json_data import Facts

UNJUDGED = (None, "progress")
"""The outcomes that are neither success nor failure, or that the reader may not know."""


class Luck(Value, frozen=True):
    """How the dice alone fell, before any bonus, and the odds that they had."""

    outcome: Outcome
    chances: Chances

    @staticmethod
    def of(result: Result) -> "Luck | None":
        if result.chances is None or result.target is None or result.standard.ruled:
            return None
        target = result.opposition.rolled if result.opposition else result.target
        margin = result.standard.margin(result.roll.rolled - target)
        outcome = result.standard.judge(
            margin, botch=result.roll.botch, natural=result.roll.natural
        )
        return Luck(outcome, result.chances) if outcome else None

    @property
    def chance(self) -> float:
        """Of this outcome, or of one further in the same direction."""
        odds = self.chances
        return {
            "great": odds.great,
            "success": odds.success,
            "tie": odds.tie,
            "botch": odds.botch,
        }.get(self.outcome, 1 - odds.success - odds.tie)


class Trial(Value, frozen=True):
    """One roll that was made to get something done."""

    who: Identity | None
    outcome: Outcome | None = None
    luck: Luck | None = None
    band: str = ""
    """The one that it fell in, if it was judged in bands."""
    bands: tuple[str, ...] = ()
    """All that it could have fallen in, from the lowest."""
    attack: bool = False

    @staticmethod
    def of(who: Identity | None, result: Result) -> "Trial":
        """As the GM knows it."""
        bands = tuple(each.name for each in result.standard.bands)
        return Trial(who, result.outcome, Luck.of(result), result.band, bands, bool(result.strike))


class Harm(Value, frozen=True):
    to: Identity
    points: int | None
    """Negative for what was absorbed; None where the reader may not know."""
    status: Status
    by: Identity | None = None
    is_blow: bool = True

    @staticmethod
    def of_status(to: Identity, status: Status) -> "Harm":
        """They have died or got up, with no damage to count."""
        return Harm(to, None, status, is_blow=False)


class Item(Value, frozen=True):
    number: int
    time: datetime
    session: int
    scene: str
    round: int
    kinds: tuple[str, ...]
    """The main one first."""
    lines: Sequence[Span]
    actors: tuple[Identity, ...] = ()
    """Those who rolled, or else those it happened to."""
    prose: str = ""
    """The text of a note, or of what was read aloud."""
    facts: Facts = {}
    trials: tuple[Trial, ...] = ()
    harms: tuple[Harm, ...] = ()
    points: tuple[tuple[Identity, int], ...] = ()
    """What was gained and spent of the game's first counter."""
    throws: tuple[Throw, ...] = ()
    joined: tuple[Identity, ...] = ()
    ends_fight: bool = False
    tags: tuple[str, ...] = ()
    """`secret`, `blind`, `forced`, `amended`, `amendment` and `undone`."""
    mark: Mark = Mark()
    game_time: str = ""
    """For the GM alone, and only where the entry recorded it."""

    @property
    def text(self) -> str:
        return "\n".join([line.text for line in self.lines])

    def lines_of(self, names: Container[str]) -> list[Span]:
        """Those that open with one of these characters' names."""
        return [line for line in self.lines if next(line.pieces(), ("",))[0] in names]

    @property
    def standing(self) -> str:
        """What became of it, if anything did."""
        return next((tag for tag in self.tags if tag in ("undone", "amendment", "amended")), "")
