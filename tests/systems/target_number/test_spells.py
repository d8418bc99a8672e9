import pytest

from gmdesk.views.players.entries import PublicEntry
from tests.engine.table import play, refusal, seated, shown


@pytest.fixture
def table():
    desk = seated("target-number")
    play(desk, "set darius spell Lesser Fireball 2d6+1", "add goblin")
    return desk


def test_a_group_takes_one_roll_of_the_dice(table):
    assert play(table, "cast darius lesser fireball foes rolled 2 3").facts["wounds"] == 6
    assert shown(table, "goblin2", "wounds") == 6
    play(table, "fix -1 cast darius fire goblin2 damage +1")
    assert (shown(table, "goblin1", "wounds"), shown(table, "goblin2", "wounds")) == (0, 7)


def test_in_a_fight_the_active_character_casts(table):
    play(table, "fight darius=9 goblin1=5 goblin2=3")
    assert table.complete("cast darius f").choices[0].text == '"Lesser Fireball"'
    assert table.complete("cast fireball ").choices[0].name.startswith("Goblin")
    assert table.preview("cast fireball goblin2").chances.endswith("knock out 58%")
    assert "its target" in refusal(table, "cast fireball")
    assert "own spell" in refusal(table, "cast fireball all")
    play(table, "cast fireball goblin2", "hurt darius 30")
    assert "knocked out" in refusal(table, "cast darius fireball goblin1")


@pytest.mark.parametrize(("veil", "named"), [("", True), ("blind", False), ("secret", False)])
def test_secrecy(table, veil, named):
    entry = play(table, f"cast darius fireball goblin2 {veil}").entry
    assert any("Fireball" in line.text for line in PublicEntry(entry).lines) == named
