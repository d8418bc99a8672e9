"""A long text to scroll through, which may be searched as one types."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from gmdesk.base.spans import AnyText, safe_lines
from gmdesk.ui.dialogs.base import Dialog
from gmdesk.ui.drawing import inked, wrapped
from gmdesk.ui.widgets.text import Clicked, TextField, TextPane

_MAX_LINES = 2_000


class Pager(Dialog[str]):
    """A click on `clickable` text closes it, with that text's value as its answer."""

    BINDINGS: ClassVar = [
        Binding("down", "scroll(1)", "Down"),
        Binding("up", "scroll(-1)", "Up"),
        Binding("pagedown", "turn_page(1)", "Page", priority=True),
        Binding("space", "turn_page(1)", show=False),
        Binding("pageup", "turn_page(-1)", show=False, priority=True),
    ]

    def __init__(
        self, title: str, draw: Callable[[str, int], list[Text]], search: str | None = None
    ) -> None:
        """`draw` is given what has been typed, and the width."""
        super().__init__(title)
        self._searchable, self._desk_screen = search is not None, self.app.screen
        self._input = TextField(search, placeholder="Type to search")
        self._lines = TextPane(lambda width: draw(self._input.value, width))

    @classmethod
    def of_text(cls, title: str, text: AnyText) -> "Pager":
        lines = [inked(line) for line in safe_lines([text])[-_MAX_LINES:]]
        return cls(title, lambda _, width: [row for line in lines for row in wrapped(line, width)])

    def body(self) -> ComposeResult:
        if self._searchable:
            yield self._input
        yield self._lines

    def on_key(self, event: events.Key) -> None:
        """A letter is the start of a command, here as anywhere."""
        if not self._searchable and event.character and event.character.isalnum():
            event.stop()
            self._desk_screen.post_message(events.Paste(event.character))
            self.dismiss(None)

    def on_input_changed(self) -> None:
        self._lines.redraw()
        self._lines.reveal(0)

    def action_scroll(self, rows: int) -> None:
        self._lines.scroll_relative(y=rows, animate=False, immediate=True)

    def action_turn_page(self, by: int) -> None:
        self._lines.turn_page(by)

    def on_clicked(self, event: Clicked) -> None:
        if isinstance(event.value, str):
            self.dismiss(event.value)
        else:
            # It is a name, whose page the desk under this one opens.
            self._desk_screen.post_message(Clicked(event.value, event.twice))
            self.dismiss(None)
