"""A row and a pane that show Rich text, and a field to type one line in."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Input

from gmdesk.ui.drawing import strip


class Clicked(Message):
    """Text that was made `clickable` has been clicked."""

    def __init__(self, value: object, twice: bool) -> None:
        super().__init__()
        self.value, self.twice = value, twice


class Clickable(Widget):
    ALLOW_SELECT = False

    def on_click(self, event: events.Click) -> None:
        if "value" in event.style.meta:
            self.post_message(Clicked(event.style.meta["value"], event.chain > 1))


class TextRow(Clickable):
    """One row, drawn afresh at each `refresh`. It never changes the layout."""

    DEFAULT_CSS = "TextRow { height: 1; }"

    def __init__(self, draw: Callable[[int], Text], id: str | None = None) -> None:
        super().__init__(id=id)
        self._draw = draw

    def render_line(self, y: int) -> Strip:
        return strip(self._draw(self.size.width), self, self.size.width)


class TextPane(Clickable, ScrollView, can_focus=False):
    """Rows that scroll. `draw` is given the width, and is asked again at each `redraw`."""

    DEFAULT_CSS = """
    TextPane { overflow: hidden auto; scrollbar-size-vertical: 1; scrollbar-gutter: stable; }
    """
    HEADING_ROWS: ClassVar = 0

    def __init__(self, draw: Callable[[int], list[Text]], id: str | None = None) -> None:
        super().__init__(id=id)
        self._draw = draw
        self._width = self._height = 0
        self.lines: list[Text] = []

    def on_resize(self) -> None:
        """Textual also says this when only the number of rows to scroll through has changed."""
        if (self.room, self.size.height) != (self._width, self._height):
            self.redraw()

    @property
    def room(self) -> int:
        return self.scrollable_content_region.width

    @property
    def page_rows(self) -> int:
        return self.size.height - self.HEADING_ROWS

    def redraw(self) -> None:
        self._width, self._height = self.room, self.size.height
        if self._width > 0:
            self.show(self._draw(self._width))

    def show(self, lines: list[Text]) -> None:
        before, self.lines = self.lines, lines
        self.virtual_size = Size(self._width, len(lines) + self.HEADING_ROWS)
        if len(before) != len(lines):
            self.refresh()
            return
        # Most commands change a row or two, and repainting is what takes the time.
        for index, (old, new) in enumerate(zip(before, lines, strict=True)):
            if old is not new and (old != new or old.style != new.style):
                self.refresh_line(index + self.HEADING_ROWS)

    def reveal(self, index: int) -> None:
        """Scrolls no further than it must to show a row."""
        rows = Region(0, index, 1, 1 + self.HEADING_ROWS)
        self.scroll_to_region(rows, animate=False, immediate=True, force=True)

    def turn_page(self, by: int) -> None:
        rows = by * max(self.page_rows - 1, 1)
        self.scroll_to(y=self.scroll_offset.y + rows, animate=False, immediate=True)

    def render_line(self, y: int) -> Strip:
        index = y - self.HEADING_ROWS + self.scroll_offset.y
        return strip(self.line(index) if index < len(self.lines) else Text(), self, self.room)

    def line(self, index: int) -> Text:
        return self.lines[index]


class HeadedPane(TextPane):
    """Rows that scroll under a heading that stays."""

    HEADING_ROWS = 1

    def __init__(self, draw: Callable[[int], list[Text]], heading: Callable[[int], Text]) -> None:
        super().__init__(draw)
        self._heading = heading

    @property
    def is_cut(self) -> bool:
        return len(self.lines) > self.page_rows

    def refresh_heading(self) -> None:
        self.refresh(Region(0, 0, self.size.width, 1))

    def render_line(self, y: int) -> Strip:
        return super().render_line(y) if y else strip(self._heading(self.room), self, self.room)


class TextField(Input):
    DEFAULT_CSS = """
    TextField, TextField:focus {
        width: 1fr; height: 1; border: none; padding: 0; background: $panel; background-tint: 0%;
    }
    """

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Input inherits the paging keys, has no use for them, and would swallow them."""
        return action not in ("page_up", "page_down")
