"""The notes and problems that turn up while one stat block is parsed."""

from collections.abc import Iterator
from contextlib import contextmanager

from gmdesk.base.errors import Refusal
from gmdesk.base.text import shortened
from gmdesk.statblock.problem import Problem
from gmdesk.statblock.spelling import text_of, tidy_text, titled
from gmdesk.statblock.tokens import (
    Tokens,
    has_die,
    spelled,
    trimmed,
)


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
