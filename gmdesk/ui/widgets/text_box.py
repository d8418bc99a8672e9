"""A box for several lines of the GM's own text. TextArea is too slow to import at launch."""

from collections.abc import Callable

from textual import events
from textual.widgets import TextArea

from gmdesk.base.files import refused_paste
from gmdesk.base.text import clean


class TextBox(TextArea):
    DEFAULT_CSS = """
    TextBox, TextBox:focus { border: none; padding: 0 1; scrollbar-size-vertical: 1; }
    """

    def __init__(
        self, text: str, placeholder: str, takes: Callable[[str], bool] = lambda _: False
    ) -> None:
        """`takes` is offered each paste, and says whether it has dealt with it."""
        super().__init__(clean(text), placeholder=placeholder, highlight_cursor_line=False)
        self.cursor_blink, self._takes = False, takes

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """TextArea would select with the desk's F6 and F7, and the next key would wipe the text."""
        return action not in ("select_line", "select_all")

    def on_paste(self, event: events.Paste) -> None:
        if too_long := refused_paste(event.text):
            self.notify(too_long, severity="error", markup=False)
        # TextArea's own handler runs next, and would show an escape character as it is.
        event.text = "" if too_long else clean(event.text)
        if self._takes(event.text):
            event.prevent_default()
        event.stop()
