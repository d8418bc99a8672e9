"""What a parser reports about the text of a stat block."""

from gmdesk.base.values import Value


class Problem(Value, frozen=True):
    """Something wrong or doubtful in the text of a stat block."""

    line: int
    message: str
    error: bool = False
    """True for a rating that cannot be read, or a block that cannot be used."""
    unclaimed: "Unclaimed | None" = None
    """Given when the error is only that the block is not this game's. It may be another's."""


class Unclaimed(Value, frozen=True):
    """A block that states ratings, but not those that a game knows its own sheets by."""

    name: str
    line: int
    """The line on which the block starts."""
    needs: str
    """What the game looked for, in words that finish the sentence of `needs_message`."""


def needs_message(*needs: str) -> str:
    return f"A stat block needs {', or '.join(needs)}."
