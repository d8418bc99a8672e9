import shutil

import pytest

from gmdesk.desk.opening import open_desk
from gmdesk.desk.saves import Saves
from gmdesk.engine.state.installed import rules_named
from tests.commands.phones import Phone
from tests.engine.table import CASES, play, seated

CORTEX, TARGET_NUMBER = (rules_named(name).commands() for name in ("cortex", "target-number"))


def play_examples(desk, command):
    assert command.examples
    for line in command.examples:
        assert not desk.preview(line).problem, line
        play(desk, line)
    assert command.usage in play(desk, f"help {command.name}").text


@pytest.mark.parametrize("command", CORTEX, ids=lambda command: command.name)
def test_the_examples_play_in_order(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for sheets in ("party.md", "cast.md"):
        shutil.copy(CASES / sheets, tmp_path)
    with open_desk(Saves(tmp_path / "saves"), "game", adventure="blackoon", seed=1) as desk:
        play(desk, "remove party", "import pc party.md", "import npc cast.md")
        if command.name in ("allow", "deny"):
            play(desk, "rule phones confirm", "fight mira=20 guard=1")
            Phone(desk, "Mira").take("Attack", "Guard")
        play_examples(desk, command)


@pytest.mark.parametrize(
    "command",
    [each for each in rules_named("any").commands() if each != CORTEX.named(each.name)],
    ids=lambda command: command.name,
)
def test_so_do_those_of_any_other_game(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    desk = seated("any")
    if command.files:
        play(desk, "write party party.md", "write foes cast.md")
    play_examples(desk, command)


@pytest.mark.parametrize(
    "command",
    [each for each in TARGET_NUMBER if each != CORTEX.named(each.name)],
    ids=lambda command: command.name,
)
def test_so_do_those_that_the_target_number_game_words_otherwise(command):
    desk = seated("target-number")
    play(desk, "remove all", "new pc Mira tracking 2 +1", "new pc Bram")
    play(desk, "new npc Guard", "new npc Warden")
    play_examples(desk, command)
