import shutil

import pytest

from gmdesk.commands.table import COMMANDS
from gmdesk.desk.opening import open_desk
from gmdesk.desk.saves import Saves
from tests.game.table import CASES, play


@pytest.mark.parametrize("name", COMMANDS)
def test_the_examples_play_in_order(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for sheets in ("party.md", "cast.md"):
        shutil.copy(CASES / sheets, tmp_path)
    with open_desk(Saves(tmp_path / "saves"), "game", adventure="blackoon", seed=1) as desk:
        play(desk, "remove party", "import pc party.md", "import npc cast.md")
        assert COMMANDS[name].examples
        for line in COMMANDS[name].examples:
            assert not desk.preview(line).problem, line
            play(desk, line)
        assert COMMANDS[name].usage in play(desk, f"help {name}").text
