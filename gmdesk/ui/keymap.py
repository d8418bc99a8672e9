"""Which keys can be remapped, and which remappings would leave an action out of reach."""

from collections.abc import Iterable

from textual.binding import Binding, BindingType
from textual.keys import key_to_character
from textual.widgets import Input

from gmdesk.ui.bar import Bar
from gmdesk.ui.desk_screen import DeskScreen
from gmdesk.ui.log import LogTab
from gmdesk.ui.notes import NotesTab
from gmdesk.ui.roster import Rows

_IN_A_TAB = (Rows, LogTab, NotesTab)


def _named(bindings: Iterable[BindingType]) -> list[Binding]:
    return [each for each in bindings if isinstance(each, Binding) and each.id]


def remappable(of_the_app: Iterable[BindingType]) -> list[Binding]:
    tabs = (each for tab in _IN_A_TAB for each in tab.BINDINGS)
    return _named((*DeskScreen.BINDINGS, *Bar.BINDINGS, *of_the_app, *tabs))


def clash(mapped: dict[str, str], of_the_app: Iterable[BindingType]) -> str:
    """Why one of the mapped keys would not work, or nothing if all would."""
    everywhere = _named((*DeskScreen.BINDINGS, *Bar.BINDINGS, *of_the_app))
    editing = {
        key
        for each in Binding.make_bindings((*Input.BINDINGS, *Bar.BINDINGS))
        for key in [each.key] * (not each.id)
    }
    for name in (each.id for each in everywhere if each.id in mapped):
        for key in mapped[name].split(","):
            if key in editing or (key_to_character(key) or "\0").isprintable():
                return f"{name} cannot have “{key}”, which is for typing in the bar."
    for tab in _IN_A_TAB:
        owners: dict[str, str | None] = {}
        for each in (*everywhere, *_named(tab.BINDINGS)):
            for key in mapped.get(each.id or "", each.key).split(","):
                if owners.setdefault(key, each.id) != each.id:
                    return f"{owners[key]} and {each.id} both have “{key}”. Give one another key."
    return ""
