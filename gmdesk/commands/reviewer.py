"""What a command may ask about the log."""

from typing import Protocol


class Reviewer(Protocol):
    pass
