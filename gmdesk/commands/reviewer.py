"""What a command may ask about the log."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from gmdesk.commands.plan import Reply

Work = Callable[[], Reply]
"""It reads the save for itself, so it is safe to run in another thread."""


class Reviewer(Protocol):
    """Those that take a filter refuse a malformed one at once, and leave the reading for later."""

    def star(self, number: int | None) -> Reply:
        """None is the latest entry that counts."""

    def annotate(self, number: int, text: str) -> Reply: ...

    def latest(self, wanted: str) -> Work: ...

    def stats(self, wanted: str) -> Work: ...

    def export(
        self, what: str, path: Path, wanted: str, *, for_players: bool, overwrite: bool
    ) -> Work:
        """The work raises `AlreadyThere` rather than overwrite a file unasked."""
