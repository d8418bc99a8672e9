"""Short results, and Traits in the bar."""

import pytest

from gmdesk.desk.opening import scratch_desk


@pytest.fixture
def blackoon():
    desk = scratch_desk(seed=1)
    assert desk.run("adventure escape-from-blackoon").ok
    return desk


async def test_the_arithmetic_is_one_key_away(launch, blackoon):
    async with launch(blackoon) as gm:
        await gm.run("roll party ale+perception vs average")
        assert "of 6 succeed" in gm.screen
        assert "^L" in gm.screen
        assert "Alertness d8[" not in gm.screen
        await gm.press("ctrl+l")
        await gm.sees("Alertness d8[")


@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
async def test_the_bar_shows_the_rollers_traits_and_moves_nothing(launch, blackoon, size):
    async with launch(blackoon, size) as gm:
        await gm.run("roll party ale vs 7")
        places = [widget.region for widget in gm.app.screen.query("*")]
        await gm.type("roll isket agi")
        assert "Steady Hands +d4 locks and" in gm.screen
        assert "Magpie -d4 with something" in gm.screen
        assert [widget.region for widget in gm.app.screen.query("*")] == places
        await gm.type("+")
        assert "Steady Hands +d4 locks and" in gm.screen
        await gm.type("steady step steady +1")
        assert "✔ Steady Hands +d4" in gm.screen
        await gm.press("escape")
        assert "Magpie -d4" not in gm.screen


async def test_traits_go_when_another_name_may_change_who_rolls(launch, blackoon):
    assert blackoon.run("fight isket=9 dunna=3").ok
    async with launch(blackoon) as gm:
        await gm.type("attack dunna")
        assert "Magpie -d4" in gm.screen
        await gm.type(" zz")
        assert "Magpie -d4" not in gm.screen


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("attack isket dunna", ["Steady Hands", "Magpie"]),
        ("roll isket agi rolled 3", ["Steady Hands", "Magpie"]),
        ("roll party agi", []),
        ("roll 2d6", []),
        ("hurt isket d6", []),
    ],
)
def test_traits_are_for_one_characters_roll(blackoon, line, names):
    assert [each.name for each in blackoon.preview(line).traits] == names
