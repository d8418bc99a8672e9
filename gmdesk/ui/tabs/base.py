"""What the desk asks of each tab."""

import asyncio

from textual.widget import Widget

from gmdesk.desk import Desk

WIDE = 132
"""From this many columns, a tab shows its details beside its list."""
SECONDS_BETWEEN_READINGS = 1.0
"""How often the pages on disk are looked at for changes."""
_SECONDS_BETWEEN_LOOKS = 0.005


class Tab(Widget):
    """The command bar keeps the focus until the GM goes into the tab.

    Bindings with `show=True` on a focused part of a tab appear in the row of keys. Letters that
    it does not bind go to the bar, and Escape, unless it binds that, goes back there.
    """

    DEFAULT_CSS = "Tab { height: 1fr; }"

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk

    def show_game(self) -> None:
        """Called while it is in view: on coming into view, and after every command."""
        raise NotImplementedError

    @property
    def is_catching_up(self) -> bool:
        """It does not yet show the game as it is, so the next key has to wait."""
        return False

    async def catch_up(self) -> None:
        while self.is_catching_up:
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)

    def enter(self) -> None:
        """Take the focus."""
        raise NotImplementedError

    def step(self, by: int) -> None:
        """Move the choice down or up, wherever the focus is."""
        raise NotImplementedError

    def turn_page(self, by: int) -> None:
        """Scroll down or up, wherever the focus is."""
        raise NotImplementedError

    def put_away(self) -> None:
        """Called as it goes out of view."""

    def may_leave(self) -> bool:
        """Called before the desk closes. A tab that would lose the GM's text says so instead."""
        return True

    def close(self) -> str:
        """Called however the app ends, after its screen has gone. Says what could not be kept."""
        return ""
