"""Choosing one of a list, by keys, by typing a little of it, or by the mouse."""

from collections.abc import Awaitable, Callable, Sequence
from typing import ClassVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from gmdesk.base.names import starting
from gmdesk.base.text import clean_line, fold
from gmdesk.base.values import Value
from gmdesk.ui.dialogs.base import Dialog
from gmdesk.ui.drawing import fitted
from gmdesk.ui.widgets.marked_list import MarkedList
from gmdesk.ui.widgets.text import TextField


class Option(Value, frozen=True):
    label: str
    value: str
    note: str = ""


def _row(option: Option, room: int) -> Content:
    label = fitted(clean_line(option.label), room).plain
    return Content.assemble(f"  {label}  ", (clean_line(option.note), "$dim"))


class _SearchField(TextField):
    BINDINGS: ClassVar = [Binding("enter", "submit", "Choose")]


class Menu(Dialog[str]):
    BINDINGS: ClassVar = [
        Binding("down", "move('cursor_down')", "Down"),
        Binding("up", "move('cursor_up')", "Up"),
        Binding("pagedown", "move('page_down')", show=False),
        Binding("pageup", "move('page_up')", show=False),
    ]
    DEFAULT_CSS = "Menu > #frame { max-width: 76; }"

    def __init__(
        self,
        title: str,
        options: Sequence[Option] | Callable[[str], Sequence[Option]],
        *,
        free: str = "",
        typed: str = "",
        unlisted: Sequence[Option] = (),
    ) -> None:
        """`options` may be a search. With `free`, which prompts for it, typed text is an answer.

        The `unlisted` are shown only to someone who types a part of one.
        """
        super().__init__(title)
        self._options, self._free, self._unlisted = options, free, unlisted
        self._input = _SearchField(typed, free or "Type to narrow the list", select_on_focus=False)
        self._shown: Sequence[Option] = ()
        self._list = MarkedList("▶")

    def body(self) -> ComposeResult:
        yield self._input
        yield self._list

    def on_mount(self) -> None:
        rows = 30 if callable(self._options) else max(len(self._options), 1)
        self.query_one("#frame").styles.max_height = rows + 4
        self.on_input_changed()

    def _matching(self, typed: str) -> Sequence[Option]:
        if callable(self._options):
            return self._options(typed)
        options = [*self._options, *(self._unlisted if typed else ())]
        names = starting(typed, [each.label for each in options])
        own = []
        if self._free and typed and typed not in names:
            own = [Option(typed, typed, "as typed")]
        found = [each for each in options if each.label in names]
        # A whole label comes first, so that `fight` is not taken for `End the fight`.
        found.sort(key=lambda each: fold(each.label) != fold(typed))
        return own + found if typed[:1].isdigit() else found + own

    def on_input_changed(self) -> None:
        self._shown = self._matching(clean_line(self._input.value).strip())
        longest = max((cell_len(each.label) for each in self._shown), default=0)
        # Labels give way to notes, unless the only note is the first row's “as typed”.
        room = min(longest, 28 if any(each.note for each in self._shown[1:]) else 59)
        # `set_options` would leave the old rows drawn when there are no new ones.
        self._list.clear_options().add_options(_row(each, room) for each in self._shown)
        self._list.action_first()
        if self._input.value and not self._shown:
            self._list.add_option("  Nothing matches.").disable_option_at_index(0)

    async def action_move(self, action: str) -> None:
        """The field keeps the focus, so the list's keys are passed on to it."""
        await self._list.run_action(action)

    def on_input_submitted(self) -> None:
        self._list.action_select()

    def on_option_list_option_selected(self, event: MarkedList.OptionSelected) -> None:
        self.dismiss(self._shown[event.option_index].value)


ShowMenu = Callable[[Menu], Awaitable[str | None]]
"""Shows a menu and waits for its answer, which is None if the GM closes it."""
