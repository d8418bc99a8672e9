"""The save's notebook, edited in place and saved as the GM types."""

from difflib import SequenceMatcher

from textual.timer import Timer

from gmdesk.base.errors import Refusal
from gmdesk.base.text import clean
from gmdesk.desk import Desk
from gmdesk.ui.messages import Alarm, Say
from gmdesk.ui.widgets.text_box import TextBox

_PAUSE = 0.4
_PAUSE_AFTER_A_FAILURE = 2.0
_NOT_SAVED = "The notebook is not saved"


class Notebook(TextBox):
    def __init__(self, desk: Desk) -> None:
        self._desk, self._saved = desk, desk.notebook()
        self._timer: Timer | None = None
        self._given_up: str | None = None
        self._failing = False
        super().__init__(
            self._saved, "Your notebook. It is saved as you type, and undo never touches it."
        )

    def on_mount(self) -> None:
        self.move_cursor(self.document.end)

    @property
    def _unsaved(self) -> bool:
        return clean(self.text) != clean(self._saved)

    def catch_up(self) -> None:
        """With what `jot`, or anything else, has written."""
        if self._unsaved:
            self.save()
        else:
            self._show_saved(self._desk.notebook())

    def _show_saved(self, saved: str) -> None:
        """The one way for the save's text to come into the editor."""
        self._saved, before = saved, self.text
        if not self._unsaved:
            return
        (row, column), top = self.cursor_location, self.scroll_offset.y
        self.load_text(clean(saved))
        if self.has_focus:
            new_row = _row_after_change(row, before, self.text)
            self.move_cursor((new_row, column))
            self.scroll_to(y=top + new_row - row, animate=False)
        else:
            self.move_cursor(self.document.end)

    def on_text_area_changed(self) -> None:
        # The timer is not put back by each key: a steady typist must be saved too.
        self._timer = self._timer or self.set_timer(_PAUSE, self.save)

    def on_blur(self) -> None:
        self.save()

    def may_leave(self) -> bool:
        """Text that cannot be saved is given up only at the second asking."""
        problem = self.save()
        if not problem or self.text == self._given_up:
            return True
        self._given_up = self.text
        advice = "Mend that, or leave again to lose the changes."
        self.post_message(Say(f"{problem} {advice}", ok=False))
        return False

    def _write(self) -> str:
        """Gives the notebook as it then stands, with any change that was made on disk."""
        return self._desk.write_notebook(self.text, self._saved)

    def save(self) -> str:
        """Gives the reason if it fails. An alarm then stands, and it is tried until it works."""
        if self._timer:
            self._timer.stop()
        problem = ""
        try:
            if self._unsaved:
                self._show_saved(self._write())
        except Refusal as refusal:
            problem = f"{_NOT_SAVED}. {refusal}"
        self._timer = self.set_timer(_PAUSE_AFTER_A_FAILURE, self.save) if problem else None
        # Only a change is announced, since each refusal takes the place of the one before it.
        if self._failing != bool(problem):
            self._failing = bool(problem)
            self.post_message(Alarm(_NOT_SAVED if problem else ""))
            self.post_message(Say(problem or "The notebook is saved.", ok=not problem))
        return problem

    def save_at_the_end(self) -> str:
        """The same, once the screen has gone and nothing can be shown on it."""
        try:
            if self._unsaved and self.text != self._given_up:
                self._write()
        except Refusal as refusal:
            return f"{_NOT_SAVED}. {refusal}"
        return ""


def _row_after_change(row: int, before: str, after: str) -> int:
    changes = SequenceMatcher(None, before.split("\n"), after.split("\n")).get_opcodes()
    for _, old_start, old_end, new_start, new_end in changes:
        if old_start <= row < old_end:
            return max(min(new_start + row - old_start, new_end - 1), 0)
    return row
