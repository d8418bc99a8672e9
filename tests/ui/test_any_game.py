"""A game with no rules assumed, on the screen."""

import pytest

from gmdesk.desk.opening import open_desk
from gmdesk.engine.state.installed import names, rules_named


@pytest.mark.parametrize("rules", names())
async def test_the_start_screen_begins_a_blank_table_of_any_installed_rules(launch, rules):
    async with launch() as gm:
        await gm.press(*["up"] * (len(names()) - names().index(rules)))
        await gm.sees(f"▶ A blank table            {rules_named(rules).title} rules")
        await gm.press("enter")
        await gm.sees("Nobody is at the table")
        assert gm.game.rules_name == rules


async def test_a_sheet_from_the_form_is_rolled_from_the_dialog(launch, saves):
    async with launch(open_desk(saves, "night", rules="any")) as gm:
        await gm.run("view character")
        await gm.type("Hale\r\r\rSpot 45%, Fight {d8!,d6!}kh1 vs 4\r\rLuck 3")
        await gm.press("f3")
        await gm.sees("Hale        Luck 3")
        assert "▆" not in gm.screen and "Hit Points" not in gm.screen
        assert [each.name for each in gm.character("Hale").sheet.rolls] == ["Spot", "Fight"]
        await gm.press("f7", "down", "down", "right")
        await gm.sees("success 65%")
        await gm.press("enter")
        await gm.sees("against 65 or under")


async def test_names_are_completed_within_braces(launch, saves):
    async with launch(open_desk(saves, "night", rules="any")) as gm:
        await gm.run("new pc Ines roll Bold d8, Pilot d10")
        await gm.type("roll ines {b\t,p\t}kh1 under 3 ")
        await gm.sees("success 11%")
        assert "Tab Bold" not in gm.screen
