"""What has been read of one stat block: its sheet, its notes and its problems."""

from collections.abc import Iterator
from contextlib import contextmanager

from gmdesk.base.errors import Refusal
from gmdesk.base.text import shortened
from gmdesk.base.values import Value
from gmdesk.sheets.draft import Draft
from gmdesk.sheets.sheet import Sheet
from gmdesk.sheets.spelling import text_of, tidy_text, titled
from gmdesk.sheets.tokens import (
    Tokens,
    has_die,
    spelled,
    trimmed,
)


class Problem(Value, frozen=True):
    line: int
    message: str
    error: bool = False
    """True for a rating that cannot be read, or a block that cannot be used."""


class Findings:
    def __init__(self, sheet: Sheet, one_case: bool) -> None:
        self.draft = Draft(sheet)
        self.notes: list[str] = []
        self.problems: list[Problem] = []
        self.line_of: dict[str, int] = {}
        self._one_case = one_case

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
