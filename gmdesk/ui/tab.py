"""What the desk asks of each tab, and what a tab may ask of the desk."""

import asyncio

from textual.message import Message
from textual.widget import Widget

from gmdesk.desk import Desk

_SECONDS_BETWEEN_LOOKS = 0.005


class Offer(Message):
    """Put this command in the bar, for the GM to confirm or finish."""

    def __init__(self, line: str) -> None:
        super().__init__()
        self.line = line


class Submit(Message):
    """Run this command, and show its reply."""

    def __init__(self, line: str) -> None:
        super().__init__()
        self.line = line


class Say(Message):
    """Show a line among the results."""

    def __init__(self, text: str, *, ok: bool = True) -> None:
        super().__init__()
        self.text, self.ok = text, ok


class Alarm(Message):
    """Keep a warning in sight until it is called off, by one with no text."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text


class Tab(Widget):
    """It is imported and mounted when it is first shown. The bar keeps the focus until Escape.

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

    def may_close(self) -> bool:
        """Called before the desk closes. A tab that would lose the GM's text says so instead."""
        return True

    def close(self) -> str:
        """Called however the app ends, after its screen has gone. Says what could not be kept."""
        return ""
