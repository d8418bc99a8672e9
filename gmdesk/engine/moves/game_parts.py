"""The parts of a game that play something by themselves. It has only those that it needs."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from gmdesk.engine.playing.transaction import LandedBlow, Transaction
from gmdesk.engine.sheets.sheet import OwnCounter
from gmdesk.engine.sheets.steps import ChangeStep, Effect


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


@runtime_checkable
class FollowsBlows(Protocol):
    def blow_landed(self, tx: Transaction, blow: LandedBlow) -> None:
        """A blow has landed, and has been told."""

    def acted(self, tx: Transaction, who: str, had: Sequence[Effect]) -> None:
        """They have made an attack. They `had` these effects before it."""


@runtime_checkable
class PlaysChanges(Protocol):
    def change(
        self, tx: Transaction, doer: str, target: str, step: ChangeStep, points: int
    ) -> None:
        """`points` is what the step's amount came to."""
