"""The Difficulty table."""

from gmdesk.base.errors import Refusal
from gmdesk.base.names import pick
from gmdesk.base.text import Phrase
from gmdesk.base.values import Value
from gmdesk.engine.rolls.parse import number_in

EXTRAORDINARY_MARGIN = 7


class Level(Value, frozen=True):
    name: str
    difficulty: int | None
    """None when a simple action is automatic."""
    threshold: int


LEVELS = (
    Level("Trivial", None, 5),
    Level("Easy", 3, 15),
    Level("Average", 7, 35),
    Level("Hard", 11, 55),
    Level("Formidable", 15, 75),
    Level("Heroic", 19, 95),
    Level("Incredible", 23, 115),
    Level("Ridiculous", 27, 135),
    Level("Impossible", 31, 155),
)


def level_named(phrase: Phrase) -> Level:
    """A level of the table, or a bare number that serves as Difficulty and Threshold alike."""
    if (number := number_in(phrase.text)) is not None:
        return Level("", number, number)
    return pick(phrase.text, {level.name: level for level in LEVELS}, "Difficulty", phrase.at)


def threshold_above(threshold: int) -> int:
    for level in LEVELS:
        if level.threshold > threshold:
            return level.threshold
    raise Refusal("No level lies above Impossible. Give the task a number: task NAME vs 175.")


def recovery_level(wounds: int) -> Level:
    """Two Wounds to a level, from Trivial up."""
    return LEVELS[min((wounds - 1) // 2, len(LEVELS) - 1)]
