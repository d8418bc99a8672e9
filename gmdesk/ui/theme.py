"""Lamplight and Parchment: the dark and light themes, and the named inks drawn on them."""

from functools import cache

from rich.console import Console
from rich.theme import Theme as Inks
from textual.theme import Theme

_DARK = {
    "paper": "#16151a",
    "panel": "#26232b",
    "text": "#e4dccb",
    "dim": "#968f86",
    "faint": "#4e4953",
    "gold": "#e8b455",
    "green": "#8fc282",
    "red": "#f0766c",
    "amber": "#e09a55",
    "blue": "#7fb7dd",
    "violet": "#c0a0ea",
}
_LIGHT = {
    "paper": "#f8f3e6",
    "panel": "#e9e0ca",
    "text": "#2c2722",
    "dim": "#6d655a",
    "faint": "#bdb29b",
    "gold": "#8a5a00",
    "green": "#2f6e2f",
    "red": "#b3261e",
    "amber": "#a85410",
    "blue": "#1c5f94",
    "violet": "#6b3fa8",
}
_INKS = {
    "dim": "{dim}",
    "faint": "{faint}",
    "accent": "{gold}",
    "title": "bold {gold}",
    "key": "bold {gold}",
    "pc": "bold {text}",
    "npc": "{amber}",
    "good": "{green}",
    "great": "bold {green}",
    "bad": "{red}",
    "dire": "bold {red}",
    "warning": "{amber}",
    "life": "{green}",
    "stun": "{gold}",
    "wound": "{red}",
    "points": "{blue}",
    "dice": "{blue}",
    "face": "bold {text}",
    "secret": "{violet}",
    "aloud": "italic {blue}",
    "link": "underline {gold}",
    "live": "{green} on {panel}",
    "chosen": "on {panel}",
    "picked": "bold reverse {gold}",
}


def _theme(name: str, colours: dict[str, str], *, dark: bool) -> Theme:
    return Theme(
        name,
        primary=colours["gold"],
        secondary=colours["blue"],
        accent=colours["gold"],
        warning=colours["amber"],
        error=colours["red"],
        success=colours["green"],
        foreground=colours["text"],
        background=colours["paper"],
        surface=colours["paper"],
        panel=colours["panel"],
        dark=dark,
        variables={
            "scrollbar": colours["faint"],
            "scrollbar-background": colours["paper"],
            "border-blurred": colours["faint"],
        },
    )


THEMES = {
    "dark": _theme("lamplight", _DARK, dark=True),
    "light": _theme("parchment", _LIGHT, dark=False),
}


@cache
def console(dark: bool) -> Console:
    """Knows the inks by name. It prints nothing."""
    colours = _DARK if dark else _LIGHT
    return Console(theme=Inks({name: ink.format_map(colours) for name, ink in _INKS.items()}))
