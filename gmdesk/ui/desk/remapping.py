"""Checking the keys that the GM has remapped. It imports every tab, so it is loaded late."""

from collections.abc import Iterable

from textual.binding import Binding, BindingType
from textual.widgets import Input

from gmdesk.base.errors import Refusal
from gmdesk.ui.command_bar import CommandBar
from gmdesk.ui.panes.characters import CharactersTab
from gmdesk.ui.panes.log.tab import LogTab
from gmdesk.ui.panes.notes.tab import NotesTab
from gmdesk.ui.settings import Settings
from gmdesk.ui.shortcuts import APP_KEYS, DESK_KEYS, Shortcut
from gmdesk.ui.widgets.key_row import as_character


def _shortcuts(bindings: Iterable[BindingType]) -> list[Shortcut]:
    return [each for each in bindings if isinstance(each, Shortcut)]


_EVERYWHERE = _shortcuts((*DESK_KEYS, *CommandBar.BINDINGS, *APP_KEYS))
_BY_TAB = [_shortcuts(tab.BINDINGS) for tab in (CharactersTab, LogTab, NotesTab)]
SHORTCUTS = [*_EVERYWHERE, *(each for tab in _BY_TAB for each in tab)]


def key_ids() -> list[str]:
    """The names that config.toml may give keys to."""
    return [each.name for each in SHORTCUTS]


def read_keymap(settings: Settings) -> dict[str, str]:
    """The keys of each shortcut that config.toml changes. Refuses any that would not work."""
    keymap = settings.keys(key_ids())
    # A key that the GM has chosen is taken from any shortcut that can spare it.
    taken = {key for keys in keymap.values() for key in _split(keys)}
    for each in SHORTCUTS:
        usual = _split(each.key)
        needed = [] if each.spare else usual[:1]
        kept = [key for key in usual if key in needed or key not in taken]
        if kept != usual:
            keymap.setdefault(each.name, ",".join(kept))
    if problem := _clash(keymap):
        raise Refusal(f"{settings.file}: {problem}")
    return keymap


def _split(keys: str) -> list[str]:
    return [as_character(key) for key in keys.split(",")]


def _clash(keymap: dict[str, str]) -> str:
    """Why one of the mapped keys would not work, or nothing if all would."""
    in_the_bar = Binding.make_bindings((*Input.BINDINGS, *CommandBar.BINDINGS))
    editing = {each.key for each in in_the_bar if not each.id}
    usual = {each.name: _split(each.key) for each in SHORTCUTS}
    in_force = usual | {name: _split(keys) for name, keys in keymap.items()}
    for name in (each.name for each in _EVERYWHERE):
        for key in in_force[name]:
            if key not in usual[name] and (key in editing or len(key) == 1):
                return f"{name} cannot have “{key}”, which is for typing in the bar."
    for tab in _BY_TAB:
        owners: dict[str, str] = {}
        for name in (each.name for each in (*_EVERYWHERE, *tab)):
            for key in in_force[name]:
                owner = owners.setdefault(key, name)
                # A tab shares a few of the desk's second keys on purpose, and wins while in use.
                if owner != name and not (key in usual[owner] and key in usual[name]):
                    return f"{owner} and {name} both have “{key}”. Give one another key."
    return ""
