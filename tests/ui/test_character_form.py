"""Making a character from nothing, by keyboard."""

from gmdesk.desk.opening import open_desk


async def test_a_cortex_hero_is_made_against_a_running_budget(launch, desk):
    async with launch(desk) as gm:
        await gm.run("view character")
        await gm.sees("Attributes cost 36: 6 left of 42")
        await gm.type("Oda [/]\r+++v+")
        await gm.sees("Attributes cost 44: 2 over 42")
        await gm.press("tab")
        await gm.type("c++++\rcovert/locks d10\rHidden Depths d4, Lucky (a reroll, once a day)")
        await gm.sees("Skills cost 10: 52 left of 62")
        await gm.type("\r\r\rHush (wil+locks, easy)\r1,000 gold, rope\rOwes Bram")
        await gm.press("f2")
        facts = desk.run("show oda").facts
        assert (facts["name"], facts["pc"], facts["hidden"]) == ("Oda [/]", True, False)
        assert facts["attributes"]["Agility"] == "d12" and facts["life_points"] == 14
        assert facts["skills"] == {"Covert": "d6", "Covert/Locks": "d10"}
        assert facts["items"] == {"gold": 1000, "rope": 1} and facts["counters"] == {"Lucky": 1}
        assert list(facts["spells"]) == ["Hush"] and facts["notes"] == "Owes Bram"


async def test_a_slip_keeps_the_form_open_and_changes_nobody(launch, desk):
    before = desk.game
    async with launch(desk) as gm:
        await gm.run("view character")
        await gm.press("f3")
        await gm.sees("Give them a name")
        await gm.type("guard")
        await gm.press("f3")
        await gm.sees("someone called guard already")
        await gm.press("end", "s", "tab", "tab", "tab")
        await gm.type("melle/axes d8")
        await gm.press("f3")
        await gm.sees("Specialties: There is no General Skill")
        await gm.press("escape")
        await gm.sees("not seated")
        await gm.press("escape")
        assert "Specialties" not in gm.screen and gm.game == before


async def test_the_target_number_form_has_no_budget(launch, saves):
    async with launch(open_desk(saves, "night", rules="target-number")) as gm:
        await gm.run("view character")
        await gm.type("Rat\r8\r14\r\r\r\rTracking 2 +1, Wall Running 1\rBite 1d4")
        await gm.sees("Health 8")
        assert "left of" not in gm.screen
        await gm.press("f3")
        sheet = gm.character("Rat").sheet
        assert (sheet.evade, len(sheet.skills), len(sheet.weapons)) == (14, 2, 1)
