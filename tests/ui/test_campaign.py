"""The campaign on the GM's screen and on the players'."""

import pytest

from gmdesk.desk.opening import open_desk
from gmdesk.desk.reviewing.review import Follower
from gmdesk.storage import Save
from gmdesk.ui.players.layout import table_lines
from tests.engine.table import CASES, play


@pytest.fixture
def desk(saves):
    desk = open_desk(saves, "night", seed=1)
    play(desk, f"import pc {CASES / 'party.md'}", f"import npc {CASES / 'cast.md'}", "scene Gate")
    play(desk, "give mira 40 gold", "give stash rope", "give warden [/] key", "xp mira +5")
    play(desk, "counter mira Wards 2 per day", "counter table Doom 3", "side warden ally")
    play(desk, "away bram", "clock Alarm 4", "clock Tide 6 show", "tell mira Run now")
    yield desk
    desk.close()


async def test_the_party_tab_shows_things_counters_sides_and_clocks(launch, desk):
    async with launch(desk, (120, 40)) as gm:
        await gm.sees("Carries       40 gold")
        for words in ("Wards 2/2 per day", "5 XP", "Stash  rope", "Doom 3", "ally", "0/6 shown"):
            assert words in gm.screen
        await gm.run("take mira 5 gold", "clock alarm +4")
        await gm.sees("Carries       35 gold")
        await gm.sees("4/4 full")
        await gm.run("show warden")
        await gm.sees("Carries       [/] key")


async def test_the_stash_and_the_clocks_stay_in_view_under_a_long_list(launch, desk):
    play(desk, "new npc Rat x12")
    async with launch(desk) as gm:
        assert "Rat 12" not in gm.screen
        assert "Stash  rope" in gm.screen and "◆ Tide" in gm.screen


async def test_a_name_in_a_result_leads_to_its_page(launch, desk):
    async with launch(desk) as gm:
        await gm.run("give warden lamp")
        await gm.click("Warden gets")
        await gm.sees("First met")
        assert "[/] key" in gm.screen


async def test_a_scene_is_summed_up_from_the_log(launch, desk):
    play(desk, "summary We ran", "roll mira d8", "scene Yard")
    async with launch(desk) as gm:
        await gm.press("f4", "escape")
        await gm.app.workers.wait_for_complete()
        await gm.press("up", "ctrl+s")
        await gm.until(lambda: gm.bar.value.endswith(" We ran"))
        await gm.type(" home.\r")
        assert [each.summary for each in desk.campaign.scenes(1)][-2:] == ["We ran home.", ""]


@pytest.mark.parametrize("size", [(78, 22), (150, 40)])
@pytest.mark.parametrize("seat", ["", "mira", "bram"])
def test_the_players_see_their_things_the_shown_clocks_and_what_is_theirs(desk, size, seat):
    table = Follower(Save(desk.save.folder), seat).table
    screen = "\n".join(line.plain for line in table_lines(table, *size))
    assert all(words in screen for words in ("Tide", "away"))
    assert ("40 gold" in screen and "rope" in screen) or (seat == "mira" and size[1] < 24)
    assert not any(words in screen for words in ("Alarm", "Doom", "Wards", "key"))
    assert ("Run now" in screen) == (seat == "mira")
