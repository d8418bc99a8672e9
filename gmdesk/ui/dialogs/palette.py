"""The palette: every command, and all that the screen itself can do, in one menu."""

from gmdesk.desk import Desk
from gmdesk.ui.dialogs.menu import Menu, Option
from gmdesk.ui.shortcuts import DESK_KEYS, worded

_OF_THE_APP = (
    Option("Dark or light", "app.swap_theme", "Swap the theme"),
    Option("Quit", "app.quit", "Everything is saved already"),
)


def palette(desk: Desk | None) -> Menu:
    """Its answer is an action for the screen under it to run."""
    if desk is None:
        return Menu("Palette", _OF_THE_APP)
    options = []
    for each in DESK_KEYS:
        label, does = (worded(desk.system, text) for text in (each.description, each.does))
        if each.key.startswith("f") and does:
            options.append(Option(label or does, each.action, does if label else ""))
    options += [
        Option("Paste sheets", "sheet_editor", "Paste or type stat blocks"),
        Option("Make a character", "character_form", "Fill in a form"),
        Option("Start screen", "app.start_screen", "Close this game and choose another"),
        *_OF_THE_APP,
    ]
    for command in desk.system.commands():
        line = command.name if command.usage == command.name else f"{command.name} "
        options.append(Option(command.name, f"offer({line!r})", command.summary))
    return Menu("Palette", options)
