"""What a short result is made of. Only the screen knows how much of it there is room for."""

from gmdesk.base.spans import AnyText, Role, Span, joined, span
from gmdesk.base.values import Value
from gmdesk.engine.rolls.check import Outcome

DOT = Span(" · ", "dim")


class Score(Value, frozen=True):
    """One character's part in a group's roll."""

    outcome: Outcome | None
    total: int
    name: Span
    role: Role = ""
    """Its colour, if that is not its outcome's."""


class Statement(Value, frozen=True):
    text: AnyText
    """It is always shown whole, so whatever the GM must act on belongs here."""
    items: tuple[AnyText, ...] = ()
    """A list after it, which is cut at the end of the line."""
    scores: tuple[Score, ...] = ()
    """A table under it."""
    faces: tuple[Span, ...] = ()
    """Ways to show the dice behind it, the fullest first. The first that fits is shown."""

    def with_items(self, count: int) -> Span:
        """Its text, and the first so many of its items."""
        more = [Span(f"+{len(self.items) - count} more", "dim")] if self.items[count:] else []
        return span(
            self.text, DOT if self.items else "", joined(", ", [*self.items[:count], *more])
        )


class Brief(Value, frozen=True):
    """An entry with its outcome first."""

    statements: tuple[Statement, ...]
    warnings: tuple[str, ...] = ()
    omits: bool = False
    """There is arithmetic that only the whole narration has."""
