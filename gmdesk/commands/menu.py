"""How a command is built by choosing, for a GM who does not know its words yet."""

from collections.abc import Callable, Sequence
from typing import Literal

from gmdesk.base.values import Value
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game

Answer = tuple[str, str]
"""What the GM sees, and what it adds to the command."""


class Question(Value, frozen=True):
    title: str
    answers: tuple[Answer, ...] | None = None
    """None for whatever completion would offer at this point."""
    before: str = " "
    free: str = ""
    """The prompt for an answer of the GM's own, if one may be typed."""
    kind: str = "word"
    """Which of completion's choices are answers."""


class MenuEntry(Value, frozen=True):
    rank: int
    """Its place in the menu. A character's entries come before the table's."""
    label: str
    start: str
    """`{}` stands for the character."""
    questions: tuple[Question, ...] = ()
    who: Callable[[Game, Character], object] | None = None
    """Whether it suits a character. None for an entry that is for the whole table."""
    when: Callable[[Game], object] = lambda game: True
    at_once: bool = False
    """It is a `view` command, which need not wait in the bar for Enter."""
    leads: Literal["", "always", "fight", "peace"] = ""
    """When it is among the few that open the menu, ahead of the topics."""

    def fits_the_moment(self, game: Game) -> bool:
        return self.leads in ("always", "fight" if game.fight else "peace")


class FormRow(Value, frozen=True):
    """A row of the dialog that builds a check."""

    title: str
    answers: Sequence[Answer]
    usual: int = 0
    several: bool = False


NONE: Answer = ("none", "")


def anyone(game: Game, character: Character) -> bool:
    return True


def fighters_only(game: Game, character: Character) -> bool:
    return game.fighting(character.id)


def ask_number(
    title: str, most: int, before: str = " ", free: str = "Or type a number"
) -> Question:
    return Question(title, tuple((str(n), str(n)) for n in range(1, most + 1)), before, free)


def ask_text(title: str, prompt: str) -> Question:
    return Question(title, (), free=prompt)
