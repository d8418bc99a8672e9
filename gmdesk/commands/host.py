"""What a command may ask of the desk that runs it."""

from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import Protocol

from gmdesk.adventure.adventure import Adventure
from gmdesk.base.spans import Span
from gmdesk.commands.plan import Reply
from gmdesk.engine.history.campaign import Campaign
from gmdesk.engine.history.entry import Entry
from gmdesk.engine.sheets.sheet import Sheet
from gmdesk.library.library import Library
from gmdesk.world.atlas import Atlas

NO_SCENES = "This game has no adventure. Choose one: adventure NAME|PATH. Or write: new scene TITLE"
NO_LIBRARY = "This game’s library is empty. Fill it with stat blocks: library add FILE|FOLDER"

SlowReply = Callable[[], Reply]
"""It reads the save for itself, so it is safe to run in another thread."""


class Reviewer(Protocol):
    """What a command may ask about the log. A bad filter is refused before any work is done."""

    def star(self, number: int | None) -> Reply:
        """None is the latest entry that counts."""

    def annotate(self, number: int, text: str) -> Reply: ...

    def latest(self, wanted: str) -> SlowReply: ...

    def stats(self, wanted: str) -> SlowReply: ...

    def export(
        self, what: str, path: Path, wanted: str, *, for_players: bool, seat: str, overwrite: bool
    ) -> SlowReply:
        """The work raises `AlreadyThere` rather than overwrite a file unasked."""


class PageKeeper(Protocol):
    def whole(self, source: str) -> Adventure:
        """The adventure with the GM's own pages, even if that comes to no scene at all."""

    def load(self, source: str) -> Adventure:
        """One adventure, as the GM has edited it. With no source it is their own pages."""

    def create(self, title: str, text: str) -> Path:
        """Adds a file to the GM's own pages."""


class LibraryKeeper(Protocol):
    def holdings(self) -> Reply: ...

    def search(self, typed: str) -> Reply: ...

    def add(self, path: Path) -> Reply:
        """It is safe to run in another thread."""

    def remove(self, typed: str) -> Reply: ...


class PictureKeeper(Protocol):
    def name_for(self, path: Path) -> str:
        """What the save's copy will be called, once an entry that hands it out is kept."""


class Sharer(Protocol):
    def start(self, address: tuple[str, int] | None) -> Reply: ...

    def stop(self) -> Reply: ...

    def renew(self, seat: str) -> Reply: ...


class RequestKeeper(Protocol):
    def settle(self, *, allow: bool) -> Reply:
        """The oldest request of a player's that waits for the GM."""


class Host(Protocol):
    @property
    def has_a_screen(self) -> bool: ...

    @property
    def requests(self) -> RequestKeeper: ...

    @property
    def sharing(self) -> Sharer: ...

    @property
    def library(self) -> Library: ...

    @property
    def librarian(self) -> LibraryKeeper: ...

    @property
    def pages(self) -> PageKeeper: ...

    @property
    def pictures(self) -> PictureKeeper: ...

    @property
    def review(self) -> Reviewer: ...

    @property
    def campaign(self) -> Campaign: ...

    @property
    def atlas(self) -> Atlas: ...

    def entry(self, number: int) -> Entry: ...

    def command(self, number: int) -> Entry:
        """One that still counts, as any `fix` has left it."""

    def latest_commands(self) -> Iterator[Entry]:
        """Those that still count, the newest first."""

    def adventure(self) -> Adventure:
        """With the GM's own pages. Refuses when there is nothing to read."""

    def cast(self) -> dict[str, Sheet]:
        """The sheets that are known without being seated."""

    def random(self) -> Random: ...

    def play_together(self, lines: tuple[str, ...]) -> Reply: ...

    def undo(self) -> Reply: ...

    def redo(self) -> Reply: ...

    def fix(self, which: int, line: str, start: int) -> Reply:
        """`which` is an entry's number, or counts back. Its replacement begins at `start`."""

    def notebook(self) -> str: ...

    def write_notebook(self, text: str) -> str: ...

    def previously(self) -> Span: ...
