"""A roll that the GM has asked of some players, with the answers so far."""

from typing import Any

from gmdesk.base.values import Value, replace
from gmdesk.engine.rolls.check import Outcome
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.rolls.result import Result

INITIATIVE = "initiative"


class Answer(Value, frozen=True):
    name: str
    """Its roller's, who may have left by the time that the ask closes."""
    roll: tuple[int, int]
    """The key of its result, which an amendment may yet change."""
    total: int
    outcome: Outcome | None = None
    band: str = ""

    @staticmethod
    def of(name: str, result: Result) -> "Answer":
        return Answer(name, result.key, result.roll.total, result.outcome, result.band)


class Ask(Value, frozen=True):
    began: int
    """The number of the entry that made it."""
    title: str
    """The roll and its target, for the GM."""
    purpose: str
    """That of the rolls which answer it."""
    waiting: dict[str, tuple[str, ...]]
    """Those who have yet to answer, each with the `ratings` of their roll."""
    move: dict[str, Any] = {}
    """The roll as a whole, of which each answer plays a part. Initiative needs none."""
    blind: bool = False
    answers: tuple[Answer, ...] = ()

    def amended(self, result: Result) -> "Ask":
        answers = (
            Answer.of(each.name, result) if each.roll == result.key else each
            for each in self.answers
        )
        return replace(self, answers=tuple(answers))


def ratings(pool: Pool) -> tuple[str, ...]:
    """What tells one roll from another: the names in it, or else its bare dice."""
    terms = [term for term in pool.terms if not term.notation.isdigit()]
    named = tuple(term.public_label for term in terms if term.public_label)
    return named or tuple(term.notation for term in terms)
