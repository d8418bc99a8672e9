"""The first frame waits for no parser, and the scene in play follows it."""

import subprocess
import sys

from gmdesk.desk.opening import open_desk

FIRST_FRAME = """
import sys
from pathlib import Path
from gmdesk.cli import main
from gmdesk.desk.opening import open_desk
from gmdesk.desk.saves import Saves
from gmdesk.ui.app import GmDesk
from gmdesk.ui.desk.screen import DeskScreen
from gmdesk.ui.settings import Settings

DeskScreen._bit_by_bit = lambda screen, *steps: screen.app.exit(set(sys.modules))
saves = Saves(Path(sys.argv[1]))
app = GmDesk(saves, open_desk(saves, "keep"), Settings(saves.folder))
loaded = app.run(headless=True, size=(160, 48))
slow = {"markdown_it", "yaml", "jinja2", "PIL", "starlette", "gmdesk.commands.verbs"}
print("drawn", *sorted({*slow, "gmdesk.ui.panes.log.tab", "gmdesk.ui.panes.notes.tab"} & loaded))
"""


def test_the_first_frame_waits_for_no_slow_library(saves):
    with open_desk(saves, "keep", adventure="escape-from-blackoon") as desk:
        assert desk.run("scene sea gate").ok and desk.run("fight turnkey x3").ok
    command = [sys.executable, "-c", FIRST_FRAME, str(saves.folder)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.stdout.split() == ["drawn"], done.stderr


async def test_the_scene_in_play_is_drawn_after_it(saves, launch):
    with open_desk(saves, "keep", adventure="escape-from-blackoon") as desk:
        assert desk.run("scene sea gate").ok
    async with launch(open_desk(saves, "keep"), (160, 48)) as gm:
        await gm.sees("bronze door")


def test_the_command_line_loads_no_desk_until_a_command_runs():
    program = "import sys, gmdesk.cli; print('gmdesk.desk' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b"False"
