"""What a command may ask of the desk that runs it."""

from random import Random
from typing import Protocol

from gmdesk.adventure import Adventure
from gmdesk.commands.plan import Reply
from gmdesk.commands.reviewer import Reviewer
from gmdesk.sheets import Sheet


class Host(Protocol):
    @property
    def review(self) -> Reviewer: ...

    def adventure(self) -> Adventure:
        """Refuses when the game has none, or its files cannot be read."""

    def cast(self) -> dict[str, Sheet]:
        """The sheets that are known without being seated."""

    def random(self) -> Random: ...

    def undo(self) -> Reply: ...

    def redo(self) -> Reply: ...

    def fix(self, which: int, line: str, start: int) -> Reply:
        """`which` is an entry's number, or counts back. Its replacement begins at `start`."""

    def notebook(self) -> str: ...

    def write_notebook(self, text: str) -> str: ...

    def previously(self) -> list[str]: ...
