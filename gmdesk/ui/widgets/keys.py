"""The row of keys, made from whatever bindings are in force."""

from typing import Any

from rich.text import Text
from textual.binding import ActiveBinding
from textual.screen import Screen

from gmdesk.ui.drawing import clickable
from gmdesk.ui.widgets.line import Clicked, Line

_SPELLINGS = {
    "escape": "Esc",
    "backspace": "Bksp",
    "delete": "Del",
    "slash": "/",
    "asterisk": "*",
    "question_mark": "?",
    "colon": ":",
    "percent_sign": "%",
    "less_than_sign": "<",
    "greater_than_sign": ">",
    "plus": "+",
    "minus": "-",
    "left_square_bracket": "[",
    "right_square_bracket": "]",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "pageup": "PgUp",
    "pagedown": "PgDn",
}


def spelled(key: str) -> str:
    *held, last = key.split("+")
    last = _SPELLINGS.get(last, last.capitalize() if held or len(last) > 1 else last)
    return "".join({"ctrl": "^", "shift": "⇧"}.get(each, f"{each}+") for each in held) + last


def key_for(screen: Screen[Any], action: str) -> str:
    """As the GM has mapped it."""
    keys = (key for key, each in screen.active_bindings.items() if each.binding.action == action)
    return spelled(next(keys, ""))


class KeyRow(Line):
    DEFAULT_CSS = "KeyRow { background: $panel; }"

    def __init__(self) -> None:
        super().__init__(self._keys)

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda screen: self.refresh())

    def _keys(self, width: int) -> Text:
        shown: dict[str, ActiveBinding] = {}
        for each in self.screen.active_bindings.values():
            if each.binding.show and each.enabled:
                shown.setdefault(each.binding.action, each)
        row = Text(" ")
        # Enter first and a dialog's way out last, whichever class declared them.
        places = {"enter": -1, "escape": 1}
        for each in sorted(shown.values(), key=lambda each: places.get(each.binding.key, 0)):
            binding = each.binding
            item = Text.assemble((spelled(binding.key), "key"), f" {binding.description}")
            if row.cell_len + item.cell_len <= width:
                row.append_text(clickable(item, binding.key)).append("  ")
        return row

    def on_clicked(self, event: Clicked) -> None:
        event.stop()
        self.app.simulate_key(str(event.value))
