"""An ask on the screen, and a player's entry that arrives while the GM is busy."""

import pytest

from gmdesk.desk import crossings
from gmdesk.desk.opening import open_desk
from gmdesk.desk.saves import Saves
from tests.commands.phones import Phone
from tests.engine.table import play

SPOT = "ask party ale+perception vs hard"


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """It stands still unless a test moves it."""
    now = [0]
    monkeypatch.setattr(crossings, "monotonic", lambda: now[0])
    return now


@pytest.fixture
def mira(desk):
    return Phone(desk, "Mira")


async def arrives(gm, reply):
    gm.app.desk_screen.show_from_player(reply)
    await gm.app.settle()


def doing(gm):
    bar, chosen = gm.bar, gm.app.desk_screen.area.chosen
    typing = bar.value, bar.cursor_position, bar.rows_above(80, 3), list(bar.hints)
    return typing, gm.app.screen, gm.app.focused, chosen.id, chosen.earner.id


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
async def test_the_pane_shows_who_has_answered(desk, mira, launch, size):
    play(desk, "new npc Rat x14")
    async with launch(desk, size) as gm:
        await gm.run(SPOT)
        await gm.sees("… Mira  … Bram")
        await arrives(gm, mira.answer(total=12))
        await gm.sees("… Bram  ✔ 12 Mira")
        await gm.type("\t\r")
        await gm.sees("1 of 2 succeed")
        assert "… Bram" not in gm.screen


@pytest.mark.parametrize(
    "keys",
    [[], [*"hurt ", "tab", "tab"], [*"hurt bram 3", "left", "left"], ["escape"], ["?"], [*"zz\r"]],
)
@pytest.mark.parametrize("ask", [SPOT, "ask initiative"])
async def test_a_players_result_disturbs_nothing(desk, mira, launch, ask, keys):
    play(desk, "fight bram=3 mira=2 guard=1")
    async with launch(desk) as gm:
        await gm.run(ask)
        await gm.press(*keys)
        await gm.app.settle()
        before = doing(gm)
        await arrives(gm, mira.answer(total=10))
        assert doing(gm) == before
        if keys == [*"zz\r"]:
            await gm.sees("There is no command")


async def test_undo_is_held_back_once_after_a_players_entry(desk, mira, launch):
    async with launch(desk) as gm:
        await gm.run("hurt bram 2")
        await arrives(gm, mira.take("Roll", "Agility"))
        last = desk.save.last
        await gm.press("ctrl+z")
        await gm.sees("Mira Vale has just sent")
        assert desk.save.last == last
        await gm.press("ctrl+z")
        await gm.sees("sent by Mira Vale: roll mira agility")


async def test_a_typed_undo_that_is_held_back_asks_only_for_enter(desk, mira, launch):
    async with launch(desk, (160, 45)) as gm:
        await arrives(gm, mira.take("Roll", "Agility"))
        await gm.type("undo\r")
        await gm.sees("Press Enter again to take that back.")
        await gm.press("enter")
        await gm.sees("Undid")


async def test_but_not_once_there_was_time_to_see_it(desk, mira, launch, clock):
    async with launch(desk) as gm:
        await arrives(gm, mira.take("Roll", "Agility"))
        clock[0] += 10
        await gm.press("ctrl+z")
        await gm.sees("Undid")


@pytest.mark.parametrize(
    ("line", "is_held"),
    [
        ("boost mira 1", True),
        ("reroll", True),
        ("fix -1 roll mira agi", True),
        ("roll mira agility", True),
        ("roll bram agility", False),
        ("boost bram 1", False),
        ("hurt mira 1", False),
    ],
)
async def test_a_line_that_was_overtaken_waits_for_a_second_enter(
    desk, mira, launch, clock, line, is_held
):
    play(desk, "roll party str vs hard mira=5 bram=5")
    async with launch(desk) as gm:
        await gm.type(line)
        await arrives(gm, mira.take("Roll", "Agility", faces=(5,)))
        clock[0] += 10
        await gm.press("enter")
        assert gm.bar.value == (line if is_held else "")
        await gm.press("enter")
        assert desk.save.entry(desk.save.last).line == line


async def test_next_does_not_pass_a_turn_that_has_only_just_moved(desk, mira, launch):
    play(desk, "fight guard=9 mira=2 bram=1", "ask initiative")
    async with launch(desk) as gm:
        await arrives(gm, mira.answer(total=12))
        await gm.press("ctrl+n")
        assert gm.game.turn_name == "Mira Vale"


async def test_the_gm_is_not_prompted_for_a_death_save_that_the_player_has_made(tmp_path, launch):
    with open_desk(Saves(tmp_path), "game", adventure="notice") as desk:
        play(desk, "fight bruna=9 cosmo=5", "hurt cosmo 21")
        async with launch(desk) as gm:
            await gm.run("next")
            await gm.sees("roll cosmo death")
            await arrives(gm, Phone(desk, "Bruna").take("Roll", "Athletics"))
            assert [hint.line for hint in gm.bar.hints] == ["roll cosmo death"]
            await arrives(gm, Phone(desk, "Cosmo").take("Death save", faces=(12,)))
            assert not gm.bar.hints


@pytest.mark.parametrize("taken", [("Boost", "1 PP"), ("Roll", "Agility")])
async def test_nor_for_a_boost_that_is_made_or_out_of_reach(desk, mira, launch, taken):
    async with launch(desk) as gm:
        await gm.run("roll mira agi vs 7 rolled 5")
        await gm.sees("boost mira")
        await arrives(gm, mira.take(*taken))
        assert not gm.bar.hints
