"""What the desk asks of each pane, and of those that are tabs."""

import asyncio

from textual.widget import Widget

SECONDS_BETWEEN_READINGS = 1.0
"""How often the pages on disk are looked at for changes."""
_SECONDS_BETWEEN_LOOKS = 0.005


class Pane(Widget):
    def show_game(self) -> None:
        """Called while it is in view: on coming into view, and after every command."""
        raise NotImplementedError

    def turn_page(self, by: int) -> None:
        """Scroll down or up, wherever the focus is."""
        raise NotImplementedError

    def put_away(self) -> None:
        """Called as it goes out of view."""

    def may_leave(self) -> bool:
        """Called before the desk closes. A pane that would lose the GM's text says so instead."""
        return True

    def close(self) -> str:
        """Called however the app ends, after its screen has gone. Says what could not be kept."""
        return ""


class Tab(Pane):
    """A pane that can have the keys. The command bar keeps the focus until the GM goes into it.

    Bindings with `show=True` on a focused part of a tab appear in the row of keys. Letters that
    it does not bind go to the bar, and Escape, unless it binds that, goes back there.
    """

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
