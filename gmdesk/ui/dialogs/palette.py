"""The palette: every command, and all that the screen itself can do, in one menu."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from textual.binding import Binding

from gmdesk.desk import commands_of
from gmdesk.ui.dialogs.menu import Menu, Option

if TYPE_CHECKING:
    from gmdesk.ui.app import GmDesk

Choice = tuple[str, str, Callable[[], object]]
"""Its label, what it does in words, and how to do it."""


def open_palette(app: "GmDesk") -> None:
    choices = list(_choices(app))
    options = [Option(label, str(index), note) for index, (label, note, _) in enumerate(choices)]

    def chosen(index: str | None) -> None:
        if index is not None:
            app.call_later(choices[int(index)][2])

    app.push_screen(Menu("Palette", options), chosen)


def _choices(app: "GmDesk") -> Iterator[Choice]:
    if screen := app.desk_screen:
        for binding in screen.BINDINGS:
            if isinstance(binding, Binding) and binding.key.startswith("f"):
                run = partial(screen.run_action, binding.action)
                yield binding.description, binding.tooltip, run
        yield "Paste sheets", "Paste or type stat blocks", screen.action_paste_sheets
        yield "Start screen", "Close this game and choose another", app.action_start_screen
    yield "Dark or light", "Swap the theme", app.action_swap_theme
    yield "Quit", "Everything is saved already", app.action_quit
    if screen:
        for command in commands_of(screen.desk.game.rules_name):
            line = command.name if command.usage == command.name else f"{command.name} "
            yield command.name, command.summary, partial(screen.offer, line)
