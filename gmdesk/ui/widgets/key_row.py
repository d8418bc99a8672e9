"""The row of keys, made from whatever bindings are in force."""

from collections.abc import Callable
from typing import Any

from rich.text import Text
from textual.binding import ActiveBinding
from textual.keys import REPLACED_KEYS, key_to_character
from textual.screen import Screen

from gmdesk.ui.drawing import clickable
from gmdesk.ui.widgets.text import Clicked, TextRow

_SPELLINGS = {
    "escape": "Esc",
    "backspace": "Bksp",
    "delete": "Del",
    " ": "Space",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "pageup": "PgUp",
    "pagedown": "PgDn",
}


def as_character(key: str) -> str:
    """A key such as `question_mark` has two names. This gives the other, `?`."""
    character = key_to_character(REPLACED_KEYS.get(key, key))
    return character if character and character.isprintable() else key


def spelled(key: str) -> str:
    *held, last = key.split("+")
    last = as_character(last)
    last = _SPELLINGS.get(last, last.capitalize() if held or len(last) > 1 else last)
    return "".join({"ctrl": "^", "shift": "⇧"}.get(each, f"{each}+") for each in held) + last


def key_for(screen: Screen[Any], action: str) -> str:
    """The first key that runs an action, as the GM has mapped it."""
    keys = (key for key, each in screen.active_bindings.items() if each.binding.action == action)
    return spelled(next(keys, ""))


class KeyRow(TextRow):
    DEFAULT_CSS = "KeyRow { background: $panel; }"

    def __init__(self, worded: Callable[[str], str] = str) -> None:
        super().__init__(self._keys)
        self._worded = worded

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda screen: self.refresh())

    def _keys(self, width: int) -> Text:
        shown: dict[str, ActiveBinding] = {}
        for each in self.screen.active_bindings.values():
            if each.binding.show and each.enabled:
                shown.setdefault(each.binding.action, each)
        row = Text(" ")
        # Enter comes first and Esc last, whichever class declared them.
        places = {"enter": -1, "escape": 1}
        for each in sorted(shown.values(), key=lambda each: places.get(each.binding.key, 0)):
            binding = each.binding
            label = self._worded(binding.description)
            item = Text.assemble((spelled(binding.key), "key"), f" {label}")
            if label and row.cell_len + item.cell_len <= width:
                row.append_text(clickable(item, binding.key)).append("  ")
        return row

    def on_clicked(self, event: Clicked) -> None:
        event.stop()
        self.app.simulate_key(str(event.value))
