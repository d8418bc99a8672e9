"""Ratings in columns, for the character form: the arrows choose one, and + and - step it."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding

from gmdesk.base.text import fold
from gmdesk.desk.character_form import RatingGroup
from gmdesk.ui.drawing import clickable, heading
from gmdesk.ui.widgets.text import Clicked, TextPane

_GAP = 1


class RatingGrid(TextPane, can_focus=True, inherit_bindings=False):
    BINDINGS: ClassVar = [
        Binding("plus,equals_sign,space", "step(1)", "Raise", key_display="+"),
        Binding("minus,backspace", "step(-1)", "Lower", key_display="-"),
        Binding("right", "move(1)", show=False),
        Binding("left", "move(-1)", show=False),
        Binding("down", "row(1)", show=False),
        Binding("up", "row(-1)", show=False),
    ]

    def __init__(self, group: RatingGroup, changed: Callable[[], None]) -> None:
        super().__init__(self._draw_rows)
        self._group, self._changed = group, changed
        self.ratings = dict.fromkeys(group.names, group.usual)
        self._at, self._columns = 0, 1

    def _draw_rows(self, width: int) -> list[Text]:
        group = self._group
        name_width, value_width = max(map(len, group.names)), max(map(len, group.values))
        self._columns = max((width + _GAP) // (name_width + value_width + 2 + _GAP), 1)
        cells = []
        for index, (name, value) in enumerate(self.ratings.items()):
            cell = Text.assemble(
                (f" {name:{name_width}} ", "" if value else "dim"),
                (f"{value or '–':{value_width}}", "dice" if value else "faint"),
            )
            current = self.has_focus and index == self._at
            cells.append(clickable(Text(cell.plain, "picked") if current else cell, index))
        starts = range(0, len(cells), self._columns)
        rows = [Text(" " * _GAP).join(cells[start : start + self._columns]) for start in starts]
        return [heading(Text(group.title, "title" if self.has_focus else "dim"), width), *rows]

    def watch_has_focus(self, has_focus: bool) -> None:
        self.redraw()

    def action_move(self, by: int) -> None:
        self._at = (self._at + by) % len(self.ratings)
        self.redraw()

    def action_row(self, by: int) -> None:
        """From the top or the bottom row, it goes on to the next part of the form."""
        row, last = self._at // self._columns + by, len(self.ratings) - 1
        if row < 0:
            self.screen.focus_previous()
        elif row > last // self._columns:
            self.screen.focus_next()
        else:
            self._at = min(self._at + by * self._columns, last)
            self.redraw()

    def action_step(self, by: int) -> None:
        name, values = self._group.names[self._at], self._group.values
        step = min(max(values.index(self.ratings[name]) + by, 0), len(values) - 1)
        self.ratings[name] = values[step]
        self.redraw()
        self._changed()

    def on_key(self, event: events.Key) -> None:
        """A letter goes to the next name that starts with it."""
        if event.character and event.character.isalpha():
            names = self._group.names
            for by in range(1, len(names) + 1):
                if fold(names[(self._at + by) % len(names)]).startswith(fold(event.character)):
                    self.action_move(by)
                    break

    def on_clicked(self, event: Clicked) -> None:
        if isinstance(event.value, int):
            self._at = event.value
            self.redraw()
