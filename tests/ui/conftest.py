from contextlib import asynccontextmanager

import pytest
from textual import events

from gmdesk.desk.saves import Saves
from gmdesk.ui.app import GmDesk
from gmdesk.ui.settings import Settings


class Gm:
    """Someone at the keyboard of the real app, who counts their keys."""

    def __init__(self, pilot):
        self.pilot, self.app, self.keys = pilot, pilot.app, 0

    @property
    def game(self):
        return self.app.desk_screen.desk.game

    @property
    def bar(self):
        return self.app.desk_screen.bar

    @property
    def screen(self):
        """Exactly what is drawn, as text."""
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    def character(self, name):
        return next(one for one in self.game.characters.values() if one.name.startswith(name))

    async def press(self, *keys):
        self.keys += len(keys)
        await self.pilot.press(*keys)
        await self.pilot.pause()

    async def type(self, text):
        """All at once, as a quick typist's keys arrive."""
        self.keys += len(text)
        for letter in text:
            key = {"\r": "enter", "\t": "tab", "\x0e": "ctrl+n", " ": "space"}.get(letter, letter)
            self.app.post_message(events.Key(key, letter))
        await self.pilot.pause()
        await self.pilot.pause()

    async def run(self, *lines):
        for line in lines:
            await self.type(f"{line}\r")

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.pilot.pause()
        await self.pilot.pause()

    async def click(self, text):
        rows = self.screen.split("\n")
        row = next(number for number, line in enumerate(rows) if text in line)
        await self.pilot.click(offset=(rows[row].index(text), row))
        await self.pilot.pause()

    async def sees(self, text):
        """Waits for something that comes from a thread or a timer."""
        for _ in range(400):
            if text in self.screen:
                return
            await self.pilot.pause(0.05)
        pytest.fail(f"{text!r} never came:\n{self.screen}")


@pytest.fixture
def saves(tmp_path):
    return Saves(tmp_path / "saves")


@pytest.fixture
def launch(saves, tmp_path):
    """Opens the app on a desk or, with none, on the start screen."""

    @asynccontextmanager
    async def opened(desk=None, size=(80, 24)):
        app = GmDesk(saves, desk, Settings(tmp_path / "config"))
        async with app.run_test(size=size) as pilot:
            await pilot.pause()
            yield Gm(pilot)

    return opened
