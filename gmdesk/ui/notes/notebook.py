"""The save's notebook, edited in place and saved as the GM types."""

from textual.timer import Timer

from gmdesk.base.errors import Refusal
from gmdesk.base.text import clean
from gmdesk.desk import Desk
from gmdesk.ui.tab import Say
from gmdesk.ui.widgets.editor import Editor

_PAUSE = 0.4


class Notebook(Editor):
    def __init__(self, desk: Desk) -> None:
        self._desk, self._saved = desk, desk.notebook()
        self._timer: Timer | None = None
        self._given_up: str | None = None
        super().__init__(
            self._saved, "Your notebook. It is saved as you type, and undo never touches it."
        )

    def on_mount(self) -> None:
        self.move_cursor(self.document.end)

    @property
    def _unsaved(self) -> bool:
        return clean(self.text) != clean(self._saved)

    def catch_up(self) -> None:
        """With what `jot` has added."""
        latest = self._desk.notebook()
        if latest != self._saved:
            added = latest.removeprefix(self._saved.rstrip())
            self.load_text(clean(self.text + added if self._unsaved else latest))
            self.move_cursor(self.document.end)
            self._saved = latest

    def on_text_area_changed(self) -> None:
        # The timer is not put back by each key: a steady typist must be saved too.
        self._timer = self._timer or self.set_timer(_PAUSE, self.save)

    def on_blur(self) -> None:
        self.save()

    def may_close(self) -> bool:
        """Text that cannot be saved is given up only at the second asking."""
        self.save(" Mend that, or leave again to lose the changes.")
        if not self._unsaved or self.text == self._given_up:
            return True
        self._given_up = self.text
        return False

    def save(self, advice: str = "") -> None:
        self._timer = None
        try:
            if self._unsaved:
                self.catch_up()
                self._desk.write_notebook(self.text)
                self._saved = self._desk.notebook()
        except Refusal as refusal:
            self.post_message(Say(f"The notebook is not saved. {refusal}{advice}", ok=False))
