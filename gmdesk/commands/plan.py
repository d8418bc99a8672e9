"""What a command's words come to, and what the desk says back."""

from collections.abc import Callable
from typing import Literal

from gmdesk.base.errors import Suggestion
from gmdesk.base.spans import AnyText
from gmdesk.base.values import Value
from gmdesk.dice import Effort
from gmdesk.engine.history.entry import Entry
from gmdesk.engine.history.events import Event
from gmdesk.engine.moves.move import Announce, Move
from gmdesk.views.gm.odds import OddsReport
from gmdesk.views.json_data import Facts
from gmdesk.views.words.statements import Brief


class Hint(Value, frozen=True):
    """Something that the GM may want to do next."""

    text: str
    line: str = ""


class Opening(Value, frozen=True):
    """A view that answers better than text does, where there is a screen."""

    view: Literal[
        "editor",
        "review",
        "help",
        "sheet",
        "subject",
        "list",
        "page",
        "library",
        "view",
        "links",
        "quit",
    ]
    subject: str = ""
    words: str = ""
    """What the view is to search for."""
    worked_out: dict[str, tuple[str, ...]] = {}
    """For a review, whose subject is stat blocks: the arithmetic of each, by its name."""


class Reply(Value, frozen=True):
    body: AnyText
    facts: Facts = {}
    warnings: tuple[str, ...] = ()
    hints: tuple[Hint, ...] = ()
    entry: Entry | None = None
    """If the game changed. It is on disk by now."""
    opens: Opening | None = None
    ok: bool = True
    at: int | None = None
    """For a refusal: the place in the line."""
    suggestions: tuple[Suggestion, ...] = ()
    """For a refusal: lines that would work, the safest first."""
    brief: Brief | None = None
    """What the screen shows at first, in place of the body and the warnings."""
    read_as: str = ""
    """The command that the line came to, if it was table talk."""

    @property
    def text(self) -> str:
        return str(self.body)


class Change(Value, frozen=True):
    """A plan that changes the game."""

    move: Move
    odds: Callable[[Effort, bool], OddsReport] | None = None
    """Given the effort allowed, and whether to go into detail."""
    warnings: tuple[str, ...] = ()
    """About the words or the file that it was read from."""
    by_chance: bool = False
    """The desk made up a part of it, and would make up another at Enter."""
    facts: Facts = {}
    remark: str = ""
    """These two are for the reply, besides what its entry gives."""
    afterword: Callable[[], Reply] | None = None
    """More for the reply, which is too much to work out at every key."""
    cautions: tuple[str, ...] = ()
    """For the preview: what the GM should look at before the players do."""
    review: Reply | None = None
    """What a screen opens in its place, for the GM to check first."""

    @staticmethod
    def of(*events: Event) -> "Change":
        """For a command that leaves nothing to decide, and names no character."""
        return Change(Announce(events))


class Job(Value, frozen=True):
    """A plan that answers a question, or works on the save, without playing anything."""

    run: Callable[[], Reply]
    slow: bool = False
    """It may take seconds, and is safe to run in another thread."""
    odds: Callable[[Effort, bool], OddsReport] | None = None
    lines: tuple[str, ...] = ()
    """The commands that it has the desk play, for the preview to rehearse."""


Plan = Change | Job
