"""Which keys can be remapped, what can be typed instead, and which remappings would not work."""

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

TYPED = {
    "help": "help",
    "party": "view party",
    "initiative": "view initiative",
    "log": "view log",
    "notes": "view notes",
    "next-tab": "view TAB",
    "previous-tab": "view TAB",
    "act": "view actions",
    "roll": "view roll",
    "award": "pp WHO +1",
    "next": "next",
    "undo": "undo",
    "redo": "redo",
    "result": "view result",
    "down": "view next",
    "up": "view previous",
    "page-down": "view down",
    "page-up": "view up",
    "escape": "view tab",
    "palette": "view palette",
    "quit": "quit",
    "theme": "view theme",
    "roster-award": "pp WHO +1",
    "roster-spend": "pp WHO -1",
    "filter": "view filter",
    "star": "star N",
    "annotate": "annotate N TEXT",
    "figures": "view figures",
    "export": "view exports",
    "back": "view back",
    "search": "view search",
    "next-scene": "view next",
    "previous-scene": "view previous",
    "edit": "view source",
}
"""The command that does what each key does. Only `complete` has none: it is part of typing."""


def _named(bindings: Iterable[BindingType]) -> list[Binding]:
    return [each for each in bindings if isinstance(each, Binding) and each.id]


def _spellings(keys: str) -> list[str]:
    """A mark has two names, such as `?` and `question_mark`. This gives the mark."""
    marks = ((key, key_to_character(key) or "\0") for key in keys.split(","))
    return [mark if mark.isprintable() else key for key, mark in marks]


def remappable(of_the_app: Iterable[BindingType]) -> list[Binding]:
    tabs = (each for tab in _IN_A_TAB for each in tab.BINDINGS)
    return _named((*DeskScreen.BINDINGS, *Bar.BINDINGS, *of_the_app, *tabs))


def giving_way(mapped: dict[str, str], of_the_app: Iterable[BindingType]) -> dict[str, str]:
    """The keys left to each action that loses a second key to one that the GM has mapped."""
    taken = {key for keys in mapped.values() for key in _spellings(keys)}
    left = {}
    for each in remappable(of_the_app):
        first, *others = each.key.split(",")
        kept = [key for key in others if _spellings(key)[0] not in taken]
        if each.id and each.id not in mapped and kept != others:
            left[each.id] = ",".join([first, *kept])
    return left


def clash(mapped: dict[str, str], of_the_app: Iterable[BindingType]) -> str:
    """Why one of the mapped keys would not work, or nothing if all would."""
    everywhere = _named((*DeskScreen.BINDINGS, *Bar.BINDINGS, *of_the_app))
    in_the_bar = Binding.make_bindings((*Input.BINDINGS, *Bar.BINDINGS))
    editing = {each.key for each in in_the_bar if not each.id}
    usual = {each.id: _spellings(each.key) for each in remappable(of_the_app)}
    for name in (each.id for each in everywhere if each.id in mapped):
        for key in _spellings(mapped[name]):
            if key not in usual[name] and (key in editing or len(key) == 1):
                return f"{name} cannot have “{key}”, which is for typing in the bar."
    for tab in _IN_A_TAB:
        owners: dict[str, str | None] = {}
        for each in (*everywhere, *_named(tab.BINDINGS)):
            for key in _spellings(mapped.get(each.id or "", each.key)):
                owner = owners.setdefault(key, each.id)
                # A tab has a few of the desk's second keys for its own, and wins while in use.
                if owner != each.id and not (key in usual[owner] and key in usual[each.id]):
                    return f"{owner} and {each.id} both have “{key}”. Give one another key."
    return ""
