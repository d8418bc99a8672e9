"""The part of a game in which time heals. A game that has none leaves it out."""

from typing import Protocol, runtime_checkable

from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.sheets.sheet import OwnCounter


@runtime_checkable
class RestsOffStage(Protocol):
    def rest_off_stage(self, tx: Transaction, who: str, seconds: int) -> None:
        """Gives someone who has just come back what so long a rest would. No time passes."""


@runtime_checkable
class FollowsTheClock(Protocol):
    def time_passed(self, tx: Transaction, seconds: int) -> None:
        """The clock has just moved on by so much, whether or not anyone rested."""


@runtime_checkable
class RollsForCounters(Protocol):
    def comes_back(self, tx: Transaction, who: str, counter: OwnCounter) -> bool:
        """Whether a spent counter is full again, as its holder's turn begins."""
