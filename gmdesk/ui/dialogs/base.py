"""The frame that all dialogs share."""

from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen

from gmdesk.base.text import clean_line
from gmdesk.ui.widgets.key_row import KeyRow

T = TypeVar("T")


class Dialog(ModalScreen[T | None]):
    BINDINGS: ClassVar = [
        Binding("escape", "dismiss", "Close"),
        Binding("ctrl+c", "app.help_quit", show=False),
    ]
    DEFAULT_CSS = """
    Dialog { align: center middle; background: $background 65%; }
    Dialog > #frame {
        width: 100%; max-width: 100; height: 100%; max-height: 42; padding: 0 1;
        background: $background; border: round $primary; border-title-style: bold;
    }
    Dialog TextField, Dialog TextField:focus { padding: 0 1; }
    Dialog TextPane { height: 1fr; }
    """

    def __init__(self, title: str) -> None:
        super().__init__()
        self._heading = title

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def may_leave(self) -> bool:
        """Called before the app quits. A dialog that would lose the GM's text says so instead."""
        return True

    def dismiss(self, result: T | None = None) -> AwaitComplete:
        """A dialog answers once. Textual would close whichever screen is on top at each call."""
        return super().dismiss(result) if self.is_active else AwaitComplete()

    def compose(self) -> ComposeResult:
        with Vertical(id="frame") as frame:
            frame.border_title = Content(clean_line(self._heading))
            yield from self.body()
            yield KeyRow()
