"""Lamplight and Parchment: the dark and light themes, and the named inks drawn on them."""

from functools import cache

from rich.console import Console
from rich.theme import Theme as Inks
from textual.theme import Theme

_COLOURS = {
    "paper": ("#16151a", "#f8f3e6"),
    "panel": ("#26232b", "#e9e0ca"),
    "text": ("#e4dccb", "#2c2722"),
    "dim": ("#968f86", "#6d655a"),
    "faint": ("#4e4953", "#bdb29b"),
    "gold": ("#e8b455", "#8a5a00"),
    "green": ("#8fc282", "#2f6e2f"),
    "red": ("#f0766c", "#b3261e"),
    "amber": ("#e09a55", "#a85410"),
    "blue": ("#7fb7dd", "#1c5f94"),
    "violet": ("#c0a0ea", "#6b3fa8"),
}
"""Each colour in the dark theme, and in the light one."""
# Each role that a span can have is among these, but for a name, which stays as its line is.
_INKS = {
    "dim": "{dim}",
    "faint": "{faint}",
    "accent": "{gold}",
    "title": "bold {gold}",
    "key": "bold {gold}",
    "pc": "bold {text}",
    "npc": "{amber}",
    "ally": "{blue}",
    "good": "{green}",
    "great": "bold {green}",
    "bad": "{red}",
    "dire": "bold {red}",
    "warning": "{amber}",
    "life": "{green}",
    "strain": "{gold}",
    "harm": "{red}",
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


def _colours(dark: bool) -> dict[str, str]:
    return {name: pair[0] if dark else pair[1] for name, pair in _COLOURS.items()}


def _theme(name: str, *, dark: bool) -> Theme:
    colours = _colours(dark)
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
            "dim": colours["dim"],
            "scrollbar": colours["faint"],
            "scrollbar-background": colours["paper"],
            "border-blurred": colours["faint"],
        },
    )


THEMES = {"dark": _theme("lamplight", dark=True), "light": _theme("parchment", dark=False)}


@cache
def console(dark: bool) -> Console:
    """It never prints. It is only there to look up the inks by name."""
    colours = _colours(dark)
    return Console(theme=Inks({name: ink.format_map(colours) for name, ink in _INKS.items()}))
