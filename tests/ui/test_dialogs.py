"""Playing by choosing, with no command known."""

from pathlib import Path

import pytest

from gmdesk.desk.opening import open_desk
from gmdesk.ui.dialogs.menu import Menu

LAYOUTS = Path(__file__).parent.parent / "cases" / "layouts"


async def test_an_attack_is_chosen_and_its_command_shown(launch, desk):
    async with launch(desk) as gm:
        await gm.press("f6")
        await gm.click("Fights ▸")
        await gm.click("Attack  ")
        await gm.press("down", "enter", "s", "enter")
        await gm.click("Dodge")
        assert gm.bar.value == "attack mira warden with shortbow dodge"
        assert "hit " in gm.screen
        await gm.press("enter")
        assert "Mira on Warden (dodge)" in gm.screen


@pytest.mark.parametrize("fighting", [False, True])
async def test_every_action_on_offer_builds_a_command_that_is_taken(launch, saves, fighting):
    desk = open_desk(saves, "night", adventure="blackoon", seed=2)
    setup = ["scene cell nine", "add crake", "hurt dunna 6", "effect dunna wet"]
    setup += [
        "give dunna rope, 9 gold",
        "give stash 9 gold",
        "new place Odo Hall",
        "new clue Odo lied",
        "clock Alarm 6",
        "thread Who paid?",
        "handout morning passage 1",
    ]
    setup += ["fight dunna=9 crake=3"] * fighting + ["roll dunna agi vs hard rolled 5"]
    assert all(desk.run(line).ok for line in setup)
    game, dunna = desk.game, desk.game.party[0]
    actions = [each for _, each in desk.system.commands().menu(game, dunna) if not each.at_once]
    # It would need a network to listen on.
    actions = [each for each in actions if each.start != "share"]
    typed = {"Set Initiative": "4", "Roll plain dice": "2d6", "Buy a thing": "hat for 1 gold"}
    chosen = {"Hand out a page or a picture": "cell nine"}
    async with launch(desk) as gm:
        for action in actions:
            await gm.press("f6")
            await gm.type(action.label)
            await gm.type("\r")
            for ask in action.questions:
                if isinstance(gm.app.screen, Menu):
                    own_words = typed.get(action.label, "Odo") if ask.answers == () else ""
                    await gm.type(chosen.get(action.label, own_words))
                    await gm.type("\r")
            assert gm.bar.value.startswith(action.start.replace("{}", "dunna"))
            assert desk.preview(gm.bar.value).problem == "", action.label
            gm.bar.put("")


async def test_the_roll_dialog_shows_the_odds_change(launch, desk):
    async with launch(desk) as gm:
        await gm.press("f7", "down", "right")
        assert "Agility d10 + Athletics d6 vs Average 7" in gm.screen
        assert "success 65%" in gm.screen
        await gm.click("[ ] -Reckless")
        assert "success 40%" in gm.screen
        await gm.press("down", "down", "down", "right", "right", "enter")
        assert desk.save.entry(3).line == "roll mira agi+athletics+reckless vs average pp 2"


async def test_help_is_searched_and_holds_the_gms_screen(launch, desk):
    async with launch(desk) as gm:
        await gm.press("f1")
        assert "Formidable  15" in gm.screen
        await gm.type("soak")
        assert "soak WHO POINTS" in gm.screen and "Formidable" not in gm.screen


async def test_the_palette_offers_commands(launch, desk):
    async with launch(desk) as gm:
        await gm.press("ctrl+p", *"forecast")
        assert "Play a fight" in gm.screen
        await gm.press("enter")
        assert gm.bar.value == "forecast "


async def test_a_pasted_block_is_shown_before_it_is_seated(launch, desk):
    async with launch(desk) as gm:
        await gm.paste((LAYOUTS / "book.txt").read_text(encoding="utf-8").replace("\n", "\r"))
        assert "Str d12+d4" in gm.screen and "Life Points 14" in gm.screen
        assert len(gm.game.characters) == 4
        await gm.press("f4")
        stalker = gm.game.npcs[-1]
        assert stalker.hidden and stalker.sheet.attributes["Strength"] == "d12+d4"


async def test_a_paste_with_no_sheet_is_kept_and_explained(launch, desk):
    async with launch(desk) as gm:
        await gm.paste("some\nprose")
        await gm.press("f2")
        assert "There is no sheet" in gm.screen and "prose" in gm.screen


async def test_a_sheet_is_edited_and_keeps_its_damage(launch, desk):
    async with launch(desk, (160, 48)) as gm:
        await gm.run("hurt bram 4", "edit bram")
        await gm.press("down", "down", "end", "backspace", "5", "ctrl+s")
        assert gm.character("Bram").sheet.armor.points == 5
        assert gm.character("Bram").damage.total == 4
        await gm.press("ctrl+z")
        assert gm.character("Bram").sheet.armor.points == 2


async def test_edits_to_a_sheet_take_a_second_escape_to_throw_away(launch, desk):
    async with launch(desk) as gm:
        await gm.run("edit bram")
        await gm.press("escape")
        assert "Edit Bram" not in gm.screen
        await gm.run("edit bram")
        await gm.press("end", "s", "escape")
        assert "not saved" in gm.screen and "Bram Oakes" in gm.screen
        await gm.press("escape")
        assert "Bram Oakes" not in gm.screen


async def test_quitting_warns_of_edits_to_a_sheet(launch, desk):
    async with launch(desk) as gm:
        await gm.press(*"edit bram\r", "end", "s", "ctrl+q")
        assert "not saved" in gm.screen and gm.app.return_code is None
        await gm.press("ctrl+q")
        assert gm.app.return_code == 0


async def test_initiative_is_set_and_not_changed_by_a_signed_answer(launch, desk):
    desk.run("fight mira=12 bram=9")
    async with launch(desk) as gm:
        await gm.press("f6", *"set init\r-1\r")
        assert gm.bar.value == "init mira=-1"


async def test_another_character_is_chosen_from_the_actions(launch, desk):
    async with launch(desk) as gm:
        await gm.press("f6")
        await gm.run("choose", "warden", "remove")
        assert gm.bar.value == "remove warden"


async def test_a_blank_table_offers_only_what_it_can_do(launch, saves):
    async with launch(open_desk(saves, "blank")) as gm:
        await gm.press("f6")
        assert "fight" not in gm.screen
        await gm.run("open", "blackoon")
        assert gm.bar.value == "adventure escape-from-blackoon"


async def test_an_answer_that_is_rubbed_out_leaves_the_menu(launch, desk):
    async with launch(desk) as gm:
        await gm.press("f6", *"write a note\r[/]")
        assert "▶ [/]  as typed" in gm.screen
        await gm.press("backspace", "backspace", "backspace", "down", "pagedown", "enter")
        assert "as typed" not in gm.screen and isinstance(gm.app.screen, Menu)
