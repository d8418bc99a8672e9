"""A whole session through the real app."""

import re
from datetime import timedelta
from pathlib import Path

import pytest

from gmdesk.desk import welcome
from gmdesk.desk.lines import playing
from gmdesk.desk.opening import open_desk

CASES = Path(__file__).parent.parent / "cases"


async def test_a_session_is_played_and_resumes_on_the_same_turn(launch):
    async with launch() as gm:
        await gm.press("enter")
        assert "Dunna Marl" in gm.screen
        await gm.run(f"import pc {CASES / 'party.md'}", "scene next")
        await gm.press("f5")
        assert "You wake to the midnight bell" in gm.screen
        await gm.run("roll mira agi+athletics vs average rolled 4 4")
        assert "8 against Average 7" in gm.screen
        assert "Agility d10[4] + Athletics d6[4]" in gm.screen
        await gm.run("add turnkey", "fight mira=12 bram=9 turnkey=5")
        await gm.run("attack turnkey rolled 3 2 / 4 / 2")
        await gm.press("ctrl+n")
        await gm.press("f4")
        await gm.sees("Mira Vale attacks Turnkey")
        before = gm.game
    # Nothing was quit or saved by hand.
    async with launch() as gm:
        assert "Cell Nine" in gm.screen and "today" in gm.screen
        await gm.press("enter")
        assert gm.game == before
        assert "▶  9 Bram Oake" in gm.screen
        assert "Open: a fight in round 1, Bram Oake’s turn" in gm.screen
        assert gm.bar.has_focus
        await gm.press("ctrl+z")
        assert "▶ 12 Mira Vale" in gm.screen


async def test_the_party_tab_shows_life_points_effects_and_the_whole_sheet(launch, desk):
    async with launch(desk, (160, 48)) as gm:
        await gm.run("hurt mira 6", "effect mira dazed")
        row = next(line for line in gm.screen.split("\n") if "8/14" in line)
        assert "▆▃" in row and "▃▁" in row and "dazed" in row
        assert "Reckless d4" in gm.screen
        await gm.press("shift+down")
        assert "Str d12+d2" in gm.screen


async def test_the_initiative_tab_shows_the_turn_actions_and_time_left(launch, desk):
    async with launch(desk) as gm:
        await gm.run("fight mira=12 bram=9 guard=5", "run mira", "effect guard blinded for 2")
        mira, bram, guard = gm.screen.split("\n")[2:5]
        assert "▶ 12 Mira Vale" in mira and "acted" in mira
        assert "next" in bram
        assert "blinded 2" in guard
        assert "Longsword d10+d10" in gm.screen and "Dodge d10+d6" in gm.screen


async def test_a_task_has_a_progress_bar(launch, desk):
    async with launch(desk) as gm:
        await gm.run("roll mira agi+covert for lock vs easy rolled 5 2")
        assert any("lock ━" in row and "7/15" in row for row in gm.screen.split("\n"))


async def test_the_target_number_game_is_shown_in_its_own_words(launch, saves):
    async with launch(open_desk(saves, "tn", rules="target-number")) as gm:
        await gm.run(f"import pc {CASES / 'target-number-party.md'}")
        assert "Health" in gm.screen and "Evade" in gm.screen and "Tracking 2d6+1" in gm.screen
        assert "Stun" not in gm.screen and "PP" not in gm.screen


async def test_after_a_long_gap_the_next_session_is_offered(launch, desk, monkeypatch):
    monkeypatch.setattr(welcome, "now", lambda: playing.now() + timedelta(days=20))
    async with launch(desk) as gm:
        assert "20 days ago" in gm.screen
        await gm.press("tab", "enter")
        assert gm.game.session == 2


@pytest.mark.parametrize("tab", ["f2", "f3", "f4", "f5"])
async def test_every_tab_keeps_the_bar_the_results_and_the_keys(launch, desk, tab):
    async with launch(desk) as gm:
        await gm.press("f3" if tab == "f2" else "f2", tab)
        if not gm.bar.has_focus:
            await gm.press("escape")
        await gm.run("roll d6 rolled 4")
        assert "d6[4]" in gm.screen and "F1 Help" in gm.screen and "^Q Quit" in gm.screen


async def test_the_active_one_of_thirty_stays_in_view_through_a_resize(launch, desk):
    desk.run("new npc 影の暗殺者 Étienne de la Très-Longue Maison du Nord x26")
    desk.run("fight")
    async with launch(desk) as gm:
        for size in ((160, 48), (80, 24), (60, 20), (140, 30)):
            await gm.resize(*size)
            await gm.type("\x0e" * 7)
            place = gm.game.fight.places[gm.game.fight.order.index(gm.game.fight.active)]
            assert f"▶ {place.initiative:>2} " in gm.screen


async def test_the_guided_start_can_be_followed_with_tab_and_enter(launch):
    async with launch() as gm:
        await gm.press("down", "enter")
        for step in range(1, 11):
            offer = gm.screen.split("\n")[-2]
            assert f"{step}/10" in offer and "…" not in offer and " ! " not in gm.screen
            await gm.press("tab", "enter")
        assert "That is the tour" in gm.screen
        assert gm.game.scene == "Cell Nine"


async def test_the_sheet_is_paged_from_the_bar_and_from_the_list(launch, saves):
    async with launch(open_desk(saves, "night", adventure="blackoon")) as gm:
        assert "PgDn for more" in gm.screen and "Vat Paddle" not in gm.screen
        await gm.press("pagedown")
        assert "Vat Paddle" in gm.screen
        await gm.press("escape", "pageup")
        assert "Vat Paddle" not in gm.screen


async def test_a_roll_for_six_is_shown_whole_under_the_party(launch, saves):
    async with launch(open_desk(saves, "night", adventure="blackoon", seed=1)) as gm:
        await gm.run("roll party ale+perception vs formidable")
        for one in gm.game.party:
            assert re.search(rf"[✔✘‼] +\d+ {one.name.split()[0]}", gm.screen)
            assert f"  {one.name} " in gm.screen


async def test_a_crowd_keeps_its_header_numbers_and_turn_beside_a_long_reply(launch, desk):
    desk.run("new npc Étienne de la Très-Longue Maison x26")
    desk.run("fight")
    async with launch(desk) as gm:
        await gm.type("\x0e" * 14)
        await gm.run("hurt foes 2")
        rows = gm.screen.split("\n")
        assert "Life Points" in rows[1] and any("▏▶" in row for row in rows)
        assert re.search(r"Étienne.*… \d+ ▆", gm.screen)
        assert "1 Stun 1 Wound each" in gm.screen and "Maison 12 takes" not in gm.screen
        await gm.press("ctrl+l")
        assert "Maison 12 takes" in gm.screen


async def test_an_effects_time_left_is_in_its_row_and_its_steps_on_the_sheet(launch, desk):
    async with launch(desk) as gm:
        await gm.run("fight mira=12 bram=9", "effect party scalded for 2 step agi -1")
        assert "next, scalded 2" in gm.screen and "scalded (Agility -1) 2" in gm.screen
