"""The notes and problems that turn up while one stat block is parsed."""

from collections.abc import Iterator
from contextlib import contextmanager

from gmdesk.base.errors import Refusal
from gmdesk.base.text import shortened
from gmdesk.base.values import Value
from gmdesk.statblock.spelling import text_of, tidy_text, titled
from gmdesk.statblock.tokens import (
    Tokens,
    has_die,
    spelled,
    trimmed,
)


class Problem(Value, frozen=True):
    """Something wrong or doubtful in the text of a stat block."""

    line: int
    message: str
    error: bool = False
    """True for a rating that cannot be read, or a block that cannot be used."""
    unclaimed: "Unclaimed | None" = None
    """Given when the error is only that the block is not this game's. It may be another's."""

    def placed(self, source: str) -> str:
        """A form has no lines, and its problems are on line 0."""
        return f"{source}{f', line {self.line}' if self.line else ''}: {self.message}"


class Unclaimed(Value, frozen=True):
    """A block that states ratings, but not those that a game knows its own sheets by."""

    name: str
    line: int
    """The line on which the block starts."""
    needs: str
    """What the game looked for, in words that finish the sentence of `needs_message`."""


def needs_message(*needs: str) -> str:
    return f"A stat block needs {', or '.join(needs)}."


class Findings:
    def __init__(self, text: str) -> None:
        self.notes: list[str] = []
        self.problems: list[Problem] = []
        self.line_of: dict[str, int] = {}
        """The line of each stat and entry by its name, for a warning that comes later."""
        self._one_case = text.islower() or text.isupper()

    def name(self, tokens: Tokens) -> str:
        """In a block that is all capitals or has none, the case of a name was not chosen."""
        return titled(text_of(tokens)) if self._one_case else text_of(tokens)

    def warn(self, line: int, message: str) -> None:
        self.problems.append(Problem(line, message))

    def keep(self, tokens: Tokens, text: str = "", why: str = "") -> None:
        """Puts what was not understood in the notes, with a warning if it may matter."""
        if not trimmed(tokens):
            return
        self.notes.append(text := tidy_text(text or spelled(trimmed(tokens))))
        if why or has_die(tokens):
            line = next((token for token in tokens if has_die([token])), tokens[0]).line
            why = why or "was not understood"
            self.warn(line, f"“{shortened(text)}” {why}; it is kept in the notes.")

    @contextmanager
    def reporting(self, tokens: Tokens) -> Iterator[None]:
        """Turns a refused value into an error, and keeps its text."""
        try:
            yield
        except Refusal as refusal:
            line = next((token for token in tokens if token.is_value), tokens[0]).line
            self.problems.append(Problem(line, str(refusal), error=True))
            self.notes.append(tidy_text(spelled(tokens)))
