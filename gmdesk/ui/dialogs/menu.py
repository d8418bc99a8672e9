"""Choosing one of a list, by keys, by typing a little of it, or by the mouse."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from gmdesk.base.names import starting
from gmdesk.base.text import clean_line, fold
from gmdesk.base.values import Value
from gmdesk.ui.dialogs.dialog import Dialog
from gmdesk.ui.drawing import clickable, fitted
from gmdesk.ui.widgets.field import Field
from gmdesk.ui.widgets.line import Clicked, Lines


class Option(Value, frozen=True):
    label: str
    value: str
    note: str = ""


class _Typed(Field):
    BINDINGS: ClassVar = [Binding("enter", "submit", "Choose")]


class Menu(Dialog[str]):
    BINDINGS: ClassVar = [
        Binding("down", "step(1)", "Down"),
        Binding("up", "step(-1)", "Up"),
        Binding("pagedown", "turn_page(1)", show=False),
        Binding("pageup", "turn_page(-1)", show=False),
    ]
    DEFAULT_CSS = "Menu > #frame { max-width: 76; }"

    def __init__(
        self,
        title: str,
        options: Sequence[Option] | Callable[[str], Sequence[Option]],
        *,
        free: str = "",
        typed: str = "",
    ) -> None:
        """`options` may be a search. With `free`, which prompts for it, typed text is an answer."""
        super().__init__(title)
        self._options, self._free = options, free
        self._at = 0
        self._input = _Typed(typed, free or "Type to narrow the list", select_on_focus=False)
        self._shown = self._matching(typed)
        self._list = Lines(self._draw)

    def body(self) -> ComposeResult:
        yield self._input
        yield self._list

    def on_mount(self) -> None:
        rows = 30 if callable(self._options) else max(len(self._options), 1)
        self.query_one("#frame").styles.max_height = rows + 4

    def _matching(self, typed: str) -> Sequence[Option]:
        if callable(self._options):
            return self._options(typed)
        names = starting(typed, [each.label for each in self._options])
        own = [Option(typed, typed, "as typed")] * bool(self._free and typed and typed not in names)
        found = [each for each in self._options if each.label in names]
        # A whole label comes first, so that `fight` is not taken for `End the fight`.
        found.sort(key=lambda each: fold(each.label) != fold(typed))
        return own + found if typed[:1].isdigit() else found + own

    def on_input_changed(self) -> None:
        self._shown, self._at = self._matching(clean_line(self._input.value).strip()), 0
        self.action_step(0)

    def _draw(self, width: int) -> list[Text]:
        longest = max((cell_len(each.label) for each in self._shown), default=0)
        room = min(longest, 28 if any(each.note for each in self._shown[1:]) else width - 12)
        lines = []
        for index, option in enumerate(self._shown):
            chosen = index == self._at
            row = Text.assemble(
                ("▶ " if chosen else "  ", "title"),
                fitted(option.label, room),
                "  ",
                (option.note, "dim"),
            )
            row = fitted(row, width)
            row.stylize_before("chosen" if chosen else "")
            lines.append(clickable(row, option.value))
        return lines or [Text("  Nothing matches." * bool(self._input.value), "dim")]

    def action_step(self, by: int) -> None:
        self._at = (self._at + by) % max(len(self._shown), 1)
        self._list.redraw()
        self._list.reveal(self._at)

    def action_turn_page(self, by: int) -> None:
        wanted = self._at + by * self._list.size.height
        self.action_step(min(max(wanted, 0), len(self._shown) - 1) - self._at)

    def on_input_submitted(self) -> None:
        if self._shown:
            self.dismiss(self._shown[self._at].value)

    def on_clicked(self, event: Clicked) -> None:
        self.dismiss(str(event.value))
