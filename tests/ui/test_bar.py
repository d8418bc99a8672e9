"""The command bar, and how few keys things take."""

import asyncio

import pytest

from gmdesk.desk.opening import open_desk
from gmdesk.ui.terminal.base_app import ScreenMeter


async def test_the_odds_show_before_enter(launch, desk):
    async with launch(desk) as gm:
        await gm.type("attack mira guard")
        assert "Longsword d10+d10 vs Agility d6 · hit 96% · knock out 54%" in gm.screen
        assert desk.save.last == 2


async def test_a_mistake_stays_in_the_bar_with_a_suggestion(launch, desk):
    async with launch(desk) as gm:
        before = gm.game
        await gm.run("roll mira agi+sowrds")
        assert gm.bar.value == "roll mira agi+sowrds"
        assert "Did you mean Swords?" in gm.screen and "Try: roll mira agi+swords" in gm.screen
        assert gm.game == before


async def test_tab_completes_verbs_names_skills_and_difficulties(launch, desk):
    async with launch(desk) as gm:
        await gm.type("rol\tmi\tag\t+swo\t vs form\t")
        assert gm.bar.value == "roll mira agility+swords vs formidable "


async def test_tab_goes_round_several_choices(launch, desk):
    async with launch(desk) as gm:
        await gm.type("attack mira guard with \t")
        assert gm.bar.value.endswith("longsword")
        await gm.type("\t")
        assert gm.bar.value.endswith("shortbow")
        await gm.click("Fists")
        await gm.press("escape")
        assert gm.bar.value == ""


async def test_history_outlives_a_restart(launch, desk):
    desk.run("hurt mira 1")
    async with launch(desk) as gm:
        await gm.run("pp bram +1")
        await gm.type("half")
        await gm.press("up", "up")
        assert gm.bar.value == "hurt mira 1"
        await gm.press("down", "down")
        assert gm.bar.value == "half"


async def test_keys_that_arrive_together_are_played_in_order(launch, desk):
    desk.run("fight mira=12 bram=9 guard=5")
    async with launch(desk) as gm:
        await gm.type("run\r\x0eact\r\x0e")
        lines = [desk.save.entry(number).line for number in range(4, desk.save.last + 1)]
        assert lines == ["run", "next", "act", "next"]


async def test_a_near_miss_offers_the_points_that_would_turn_it(launch, desk):
    async with launch(desk) as gm:
        await gm.run("roll mira agi+covert vs hard rolled 7 3")
        assert "Tab boost mira 2" in gm.screen
        await gm.press("tab", "enter")
        assert gm.character("Mira").count("plot_points") == 4


async def test_a_forecast_comes_from_another_thread(launch, desk):
    async with launch(desk) as gm:
        await gm.run("forecast guard x2")
        await gm.sees("The party wins")


async def test_a_fault_in_a_command_leaves_the_desk_running(launch, desk, monkeypatch):
    async with launch(desk) as gm:
        before = gm.game
        monkeypatch.setattr(
            "gmdesk.engine.moves.harm.DealDamage.play", lambda *a, **k: {}["the secret"]
        )
        await gm.run("hurt mira 3")
        assert "Nothing was changed" in gm.screen and "the secret" not in gm.screen
        assert gm.game == before


@pytest.mark.parametrize("name", ["[/]", "[b]x", "[@click=app.quit]y[/]", "a\x1b]0;b\x07c"])
async def test_odd_names_stay_text_everywhere(launch, saves, name):
    desk = open_desk(saves, "odd")
    shown = name.replace("\x1b", "").replace("\x07", "")
    for line in (f'new pc "{name}"', "fight", f"scene {name}", f'effect party "{name}"'):
        assert desk.run(line).ok
    async with launch(desk) as gm:
        await gm.paste(f"roll party d6 # {name}")
        await gm.press("enter")
        for keys in (["f2"], ["f3"], ["f4"], ["f5"], ["f6"], ["escape", "f7"]):
            await gm.press(*keys)
            assert shown in gm.screen and "\x1b" not in gm.screen


async def test_next_undo_and_a_plot_point_take_one_key_each(launch, desk):
    desk.run("fight mira=12 bram=9 guard=5")
    async with launch(desk) as gm:
        await gm.press("ctrl+n")
        assert gm.game.active.name == "Bram Oake"
        await gm.press("f8")
        assert gm.character("Bram").count("plot_points") == 7
        await gm.press("ctrl+z")
        assert gm.character("Bram").count("plot_points") == 6


async def test_the_active_character_attacks_in_six_keys(launch, desk):
    desk.run("add guard")
    desk.run("fight mira=12 g2=5")
    async with launch(desk) as gm:
        await gm.run("a g2")
        assert "Mira on Guard 2" in gm.screen
        assert gm.keys <= 6


async def test_a_check_takes_twenty_keys(launch, desk):
    async with launch(desk) as gm:
        await gm.run("r m agi+ath vs ha")
        assert "against Hard 11" in gm.screen
        assert gm.keys <= 20


async def test_a_blank_table_is_a_fight_with_four_foes_in_forty_keys(launch, saves):
    async with launch(open_desk(saves, "blank")) as gm:
        assert "new npc Thug x4" in gm.screen
        await gm.run("new npc Thug x4", "f")
        assert len(gm.game.fight.order) == 4
        assert gm.keys <= 40


async def test_a_long_line_scrolls_sideways(launch, desk):
    async with launch(desk) as gm:
        await gm.type(f"note {'word ' * 30}END")
        assert "word END" in gm.screen
        await gm.press("home")
        assert "> note word" in gm.screen


async def test_a_long_preview_keeps_its_outcome(launch, desk):
    async with launch(desk) as gm:
        await gm.type("roll mira agi+athletics+reckless vs formidable rolled 9 5 1")
        assert "   Failure by 2" in gm.screen


async def test_a_finished_word_is_followed_by_what_may_come_next(launch, desk):
    async with launch(desk) as gm:
        await gm.type("roll mira agi vs average")
        assert "Enter, or add:" in gm.screen


async def test_the_whole_passage_shows_before_enter(launch, desk, tmp_path):
    words = " ".join(f"word{number}" for number in range(140))
    (tmp_path / "hall.md").write_text(f"# Hall\n\n> {words} end.\n\n> {words * 3} last.\n")
    for line in (f"adventure {tmp_path / 'hall.md'}", "scene hall"):
        assert desk.run(line).ok
    async with launch(desk) as gm:
        await gm.type("aloud")
        assert all(word in gm.screen.split() for word in [*words.split(), "end."])
        await gm.type(" 2")
        assert "more lines" in gm.screen
        await gm.press("ctrl+l", "end")
        assert "last." in gm.screen
        await gm.press("escape", "escape")
        assert "word1" not in gm.screen and not desk.game.aloud


async def test_a_caution_shows_beside_the_odds(launch, desk):
    desk.run("hurt mira 12 wound secret")
    async with launch(desk) as gm:
        await gm.type("attack guard mira")
        assert "has secret damage" in gm.screen and "knock out" in gm.screen


async def test_it_says_who_will_see_a_line_and_tab_takes_a_suggestion(launch, desk):
    async with launch(desk) as gm:
        await gm.type("tell mira")
        await gm.type(" Run")
        await gm.sees("Only Mira sees it")
        await gm.type(" (a lie)\r")
        await gm.sees("That is for you alone: tell mira Run # a lie")
        await gm.press("tab")
        assert gm.bar.value == "tell mira Run # a lie"
        await gm.press("tab")
        assert gm.bar.value == 'tell mira "Run (a lie)"'


async def test_a_paste_past_the_limit_is_refused_at_once(launch, desk):
    async with launch(desk) as gm:
        await gm.paste("x\n" * 1_500_000)
        await gm.sees("larger than the limit of 2 MB")
        assert gm.app.screen is gm.app.desk_screen and not gm.bar.value


async def test_a_slow_command_shows_its_progress(launch, desk):
    async with launch(desk) as gm:
        meter = ScreenMeter(gm.app, "Exporting")
        meter._due = 0
        await asyncio.to_thread(meter, 1, 4)
        await gm.sees("Exporting: 25%")
        await asyncio.to_thread(meter.clear)
        await gm.until(lambda: not gm.bar.progress)
