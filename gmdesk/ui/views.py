"""What the screen does for each `view` command."""

from typing import TYPE_CHECKING

from gmdesk.ui.status import TABS
from gmdesk.ui.tab import Say

if TYPE_CHECKING:
    from gmdesk.ui.desk_screen import DeskScreen

_OF_THE_DESK = {
    "tab": "enter_tab",
    "actions": "actions",
    "roll": "roll",
    "paste": "paste_sheets",
    "palette": "app.palette",
    "result": "whole_reply",
    "theme": "app.swap_theme",
    "start": "app.start_screen",
    "next": "step(1)",
    "previous": "step(-1)",
    "down": "turn_page(1)",
    "up": "turn_page(-1)",
}
_OF_A_TAB = {
    "entry": ("log", "open"),
    "filter": ("log", "filter"),
    "figures": ("log", "figures"),
    "exports": ("log", "export"),
    "notebook": ("notes", "notebook"),
    "search": ("notes", "search"),
    "back": ("notes", "back"),
    "source": ("notes", "edit"),
}


async def show_view(screen: "DeskScreen", subject: str, words: str) -> None:
    if subject in TABS:
        await screen.switch_to(subject)
    elif subject in _OF_THE_DESK:
        # The app runs it, since the screen cannot wait for its own closing.
        screen.app.call_later(screen.run_action, _OF_THE_DESK[subject])
    else:
        tab, action = _OF_A_TAB[subject]
        await screen.switch_to(tab)
        await screen.tab.catch_up()
        if not await screen.app.run_action(f"{action}({words!r})" if words else action, screen.tab):
            screen.post_message(Say(f"“view {subject}” needs a page of an adventure.", ok=False))
