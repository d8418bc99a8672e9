"""What a newcomer meets: their own words, the menu, a page's commands, and what colour says."""

import pytest

from gmdesk.desk.opening import open_desk
from gmdesk.ui.rows.characters import name_of
from gmdesk.views.words.status import conditions
from tests.engine.table import play, seated


@pytest.fixture
def night(saves):
    return open_desk(saves, "night", adventure="blackoon", seed=1)


async def test_the_bar_shows_the_reading_and_its_odds_before_enter(launch, desk):
    async with launch(desk) as gm:
        await gm.type("mira attacks the guard")
        assert "→ attack mira guard" in gm.screen and "hit " in gm.screen
        await gm.press("enter")
        assert desk.entry(desk.save.last).line == "attack mira guard"


async def test_tab_takes_the_offer_for_a_refused_line(launch, night):
    async with launch(night) as gm:
        await gm.run("isket picks the lock")
        assert "“picks” is not understood" in gm.screen
        await gm.press("tab")
        assert gm.bar.value == "roll isket agi+lock"


async def test_the_menu_opens_on_what_fits_the_moment(launch, night):
    async with launch(night) as gm:
        await gm.press("f6")
        assert "Start a fight" in gm.screen and "The desk ▸" in gm.screen
        assert "Replace their link" not in gm.screen and "Next turn" not in gm.screen
        await gm.type("let time")
        await gm.press("enter", "enter")
        assert gm.bar.value == "wait 10m"


async def test_one_key_cues_the_scene_up_to_its_first_roll(launch, night):
    async with launch(night) as gm:
        await gm.press(*["f12", "enter"] * 4)
        assert gm.game.aloud and gm.character("Pim") and "+1 PP each" in gm.screen
        await gm.press("f12", "f12")
        assert gm.bar.value.startswith("roll isket")
        await gm.press("escape", "ctrl+z")
        assert gm.character("Pim") and not night.campaign.told(gm.game.party[0].id)


async def test_the_party_comes_back_after_a_fight(launch, desk):
    async with launch(desk) as gm:
        await gm.run("fight mira=9 guard=3")
        assert "ready" not in gm.screen and "Bram" not in gm.screen.split("──")[0]
        await gm.run("end fight")
        assert "Bram" in gm.screen.split("──")[0] and "There is no fight" not in gm.screen


async def test_a_long_card_leaves_the_whole_party_in_view(launch, night, saves):
    play(night, "scene cell nine", "clock Tide 4", "hurt nim 2", "summary We woke.", "note Ink")
    play(night, "remind 2h Bell", "away oswin", *(f"thread Loose end {n}" for n in range(4)))
    night.close()
    async with launch(open_desk(saves, "night")) as gm:
        listed = gm.screen.split("──")[0]
        assert "Previously" in gm.screen and all(one.name in listed for one in gm.game.party)


async def test_the_queue_and_the_sheet_have_what_the_next_decision_needs(launch, saves):
    desk = open_desk(saves, "inn", adventure="notice", seed=1)
    play(desk, "fight bruna=30 aboleth", "hurt bruna 4", "effect bruna prone")
    async with launch(desk, (100, 30)) as gm:
        assert " AC" in gm.screen.split("\n")[1] and "legendary 3/3" in gm.screen
        await gm.run("temp bruna 99", "attack aboleth bruna with multiattack")
        totals = [
            str(each.roll.total) for each in desk.entry(desk.save.last).results if each.strike
        ]
        assert totals[1:] and f"{', '.join(totals)} vs 16" in gm.screen
        await gm.run("hurt aboleth 5", "next")
        assert "Hit Points 130/135" in gm.screen


def test_colour_says_whose_side_and_what_is_good_for_the_party():
    desk = seated()
    play(desk, "side warden ally", "effect mira prone", "effect mira blessed")
    assert len({name_of(one)[1] for one in desk.game.characters.values()}) == 3
    assert [each.role for each in conditions(desk.game, desk.game.party[0])] == ["bad", "good"]
    for line, role in (("attack mira guard", "good"), ("attack guard mira", "bad")):
        (first, *_) = play(desk, f"{line} total 5 / 3").brief.statements
        assert next(first.text.pieces()) == ("Hit by 2", role)


async def test_an_award_is_one_row_of_a_log_that_has_game_time(launch, night):
    play(night, "wait 2h", "pp party +1")
    async with launch(night) as gm:
        await gm.press("f4")
        await gm.sees("+1 PP each, now 7: Dunna, Isket, Jory, Nim, Oswin, Yarrow.")
        assert gm.screen.count("14 Thaw 312 10:00") >= 3
