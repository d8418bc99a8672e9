import asyncio
import itertools
import time
from contextlib import asynccontextmanager

import pytest
from textual import events
from textual.keys import _character_to_key, key_to_character

from gmdesk.desk.saves import Saves
from gmdesk.ui.app import GmDesk
from gmdesk.ui.settings import Settings

CONTROLS = {"\r": "enter", "\t": "tab", "\x0e": "ctrl+n"}
PATIENCE = 60
"""Seconds after which a wait has failed. Nothing waits this long when all is well."""
_minutes = itertools.count()


def key(name):
    """As a terminal reports it, from a key's name or its character."""
    if len(name) == 1:
        return events.Key(CONTROLS.get(name) or _character_to_key(name), name)
    return events.Key(name, key_to_character(name))


def click(x, y, times=1):
    """Its own time is set, so that how fast the machine runs never makes a double click."""
    kinds = [events.MouseDown, events.MouseUp] * times
    presses = [kind(None, x, y, 0, 0, 1, False, False, False) for kind in kinds]
    moment = 60 * next(_minutes)
    for press in presses:
        press.time = moment
    return presses


class Gm:
    """Someone at the keyboard of the real app, who counts their keys.

    Whatever one call sends arrives in one burst, and the call returns once it has been acted on.
    """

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

    async def send(self, *inputs):
        for each in inputs:
            self.app.post_message(each)
        await self.settle()

    async def settle(self):
        app = self.app
        await self.until(
            lambda: not app.is_running or not (app.message_queue_size or app.is_taking_input)
        )

    async def press(self, *keys):
        self.keys += len(keys)
        await self.send(*map(key, keys))

    async def type(self, text):
        await self.press(*text)

    async def run(self, *lines):
        for line in lines:
            await self.type(f"{line}\r")

    async def paste(self, text):
        await self.send(events.Paste(text))

    def place_of(self, text):
        rows = self.screen.split("\n")
        row = next(number for number, line in enumerate(rows) if text in line)
        return rows[row].index(text), row

    async def click(self, text, times=1):
        await self.send(*click(*self.place_of(text), times))

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.until(lambda: self.app.screen.size == (width, height))
        await self.app.settle()

    async def until(self, condition):
        """Waits for something that comes from a thread or a timer."""
        try:
            async with asyncio.timeout(PATIENCE):
                while not condition():
                    await asyncio.sleep(0.002)
        except TimeoutError:
            pytest.fail(f"It never came:\n{self.screen}")

    async def sees(self, text):
        """It looks only at a screen at rest, since drawing one midway can leave stale parts."""
        deadline = time.monotonic() + PATIENCE
        await self.app.settle()
        while text not in self.screen:
            assert time.monotonic() < deadline, f"{text!r} never came:\n{self.screen}"
            await self.app.settle()
        await self.app.settle()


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
            gm = Gm(pilot)
            await gm.until(
                lambda: not desk or (app.desk_screen and app.desk_screen.area.may_read_scene)
            )
            await app.settle()
            yield gm

    return opened
