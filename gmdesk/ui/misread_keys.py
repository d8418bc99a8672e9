"""Putting right the keys that reach Textual under another name."""

from textual.events import Key

_KEYPAD = {
    "add": ("plus", "+"),
    "subtract": ("minus", "-"),
    "multiply": ("asterisk", "*"),
    "divide": ("slash", "/"),
    "decimal": ("full_stop", "."),
    "separator": ("comma", ","),
    "equal": ("equals_sign", "="),
}


def as_pressed(event: Key) -> list[Key]:
    # Terminals that tell the keypad apart give its keys other names, and often no character.
    if event.key in _KEYPAD:
        key, character = _KEYPAD[event.key]
        return [Key(key, event.character or character)]
    # Most terminals send Alt as Esc, so Esc and a quick letter are taken for Alt and that letter.
    if event.key.startswith("alt+") and event.character and event.character.isalpha():
        return [Key("escape", None), Key(event.character, event.character)]
    return [event]
