"""Writing in the Notes tab, and the pages that write themselves."""

import pytest

from gmdesk.desk.opening import open_desk
from tests.engine.table import play


def page(desk):
    (file,) = (desk.save.folder / "pages").glob("*.md")
    return file


async def test_a_scene_is_written_seen_live_and_played(launch, desk):
    async with launch(desk) as gm:
        await gm.run("new scene The Toll Bridge")
        await gm.type("Mira owes 2d6 coins.\r\r> Planks creak.")
        await gm.until(lambda: "creak." in page(desk).read_text())
        await gm.press("ctrl+e")
        await gm.click("2d6")
        assert gm.bar.value == "roll 2d6"
        await gm.click("‹Read aloud›")
        await gm.press("enter")
        assert gm.game.aloud == "Planks creak."
        await gm.press("escape", "ctrl+e", "!", "ctrl+q")
    assert page(desk).read_text().endswith("> Planks creak.!")


async def test_a_heading_that_is_changed_is_followed(launch, desk):
    play(desk, "new scene First")
    async with launch(desk) as gm:
        await gm.run("new scene Brige")
        await gm.press("up", "up", "end", "left", "left", "d", "ctrl+e")
        assert "── Bridge ─" in gm.screen and "‹Begin this scene›" in gm.screen


async def test_what_another_editor_writes_meanwhile_is_kept(launch, desk):
    async with launch(desk) as gm:
        await gm.run("new scene Bridge: Fog.")
        page(desk).write_text("# Bridge\n\nA troll.\nFog.\n")
        await gm.type("Rain.")
        await gm.sees("A troll.")
        await gm.press("ctrl+e")
    assert page(desk).read_text() == "# Bridge\n\nA troll.\nFog.\nRain."


async def test_a_page_that_cannot_be_read_is_never_overwritten(launch, desk):
    async with launch(desk) as gm:
        await gm.run("new scene Bridge")
        page(desk).write_bytes(b"caf\xe9")
        await gm.type("Rain.")
        await gm.sees("is not saved")
        await gm.run("")
        await gm.press("ctrl+q")
        assert gm.app.return_code is None
    assert page(desk).read_bytes() == b"caf\xe9"


async def test_a_slip_in_a_stat_block_is_reported(launch, desk):
    async with launch(desk) as gm:
        await gm.run("new scene Troll")
        await gm.paste("```statblock\nTroll\nAgility d7, Strength d8\n```\n")
        await gm.press("ctrl+e")
        assert "01 Troll.md, line" in gm.screen


async def test_the_notebook_is_live(launch, desk):
    play(desk, "jot Ask Bram for 3d6 gold", "jot Second line")
    async with launch(desk) as gm:
        await gm.press("f5")
        await gm.click("Notebook")
        assert gm.place_of("Second line")[1] == gm.place_of("Ask Bram")[1] + 1
        await gm.click("3d6")
        assert gm.bar.value == "roll 3d6"
        await gm.click("Bram for")
        assert "Party, at the table." in gm.screen


async def test_a_name_leads_to_a_page_that_keeps_up_with_play(launch, desk):
    play(desk, "scene Docks", "new npc Hob Tanner neutral: owes [b]money", "give hob 3 keys")
    play(desk, "scene Inn", "remove hob", "thread Who paid Hob?")
    async with launch(desk, (100, 40)) as gm:
        await gm.run("view threads")
        await gm.click("Hob?")
        for text in (
            *("Neutral, off stage.", "First met: session 1, Docks", "Last met: session 1, Inn"),
            *("owes [b]money", "Carries: 3 keys", "Who paid Hob?"),
        ):
            assert text in gm.screen
        await gm.click("‹add")
        await gm.press("enter")
        assert "Neutral, at the table." in gm.screen
        await gm.run("remove hob", "view party", "show hob")
        assert "Neutral, off stage." in gm.screen


async def test_threads_and_confidences_are_listed_and_found(launch, desk):
    play(desk, "thread Find the bell", "thread Pay the ferryman", "tell mira The duke lies")
    async with launch(desk) as gm:
        await gm.run("view threads")
        await gm.click("‹done›")
        await gm.press("enter")
        rows = [gm.place_of(text)[1] for text in ("Open", "Find the", "Done", "Pay the")]
        assert rows == sorted(rows)
        await gm.run("view search duke", "")
        assert "• The duke lies" in gm.screen
        await gm.run("view search warden", "")
        assert "Foe, at the table." in gm.screen
        await gm.run("view edit")
        assert "writes itself" in gm.screen


@pytest.mark.parametrize(("rules", "name"), [("cortex", "blackoon"), ("target-number", "bees")])
async def test_only_this_games_adventures_are_offered(launch, saves, rules, name):
    desk = open_desk(saves, "game", rules=rules)
    (offered,) = desk.complete("adventure ").choices
    async with launch(desk) as gm:
        await gm.press("f5")
        assert name in offered.text and f"adventure {offered.text}" in gm.screen
