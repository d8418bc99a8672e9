"""The whole table on one screen, wide and narrow."""

import pytest
from textual import events

from gmdesk.desk.opening import open_desk

LAST_FIGHT = ("scene sea gate", "add vetch", "fight dunna=30 party vetch turnkey x5")
SCENE = "Behind the hall, the street"


@pytest.fixture
def night(saves):
    desk = open_desk(saves, "night", adventure="blackoon", seed=1)
    for line in (*LAST_FIGHT, "clock Flood 6", "thread Who has the cup?"):
        assert desk.run(line).ok, line
    return desk


def rows_of(gm):
    return [row for row in gm.screen.split("\n") if "▆" in row[:60] and "/" in row[:60]]


@pytest.mark.parametrize("size", [(132, 35), (160, 48), (200, 55)])
async def test_a_wide_screen_opens_on_the_whole_table(launch, night, size):
    async with launch(night, size) as gm:
        for words in (SCENE, "Vat Paddle", "◆ Flood", "Who has the cup?", "Previously"):
            assert words in gm.screen
        assert len(rows_of(gm)) == 12
        assert "Begin this scene" not in gm.screen


async def test_thirty_fighters_show_beside_the_scene_and_a_sheet(launch, night):
    assert night.run("fight end").ok and night.run("fight dunna=30 party foes turnkey x18").ok
    async with launch(night, (160, 48)) as gm:
        await gm.run("clock flood +1")
        assert len(rows_of(gm)) == 30
        assert SCENE in gm.screen and "Vat Paddle" in gm.screen and "1/6" in gm.screen


async def test_the_tab_says_which_pane_is_largest_and_the_rest_stay(launch, night):
    async with launch(night, (160, 48)) as gm:
        await gm.press("pagedown")
        assert SCENE not in gm.screen
        top = gm.screen.split("\n")[2][91:].split()[:3]
        left = gm.place_of("── ▶ The Sea Gate")[0]
        await gm.press("f5")
        assert gm.place_of("── ▶ The Sea Gate")[0] < left and len(rows_of(gm)) == 12
        assert SCENE not in gm.screen and " ".join(top) in " ".join(gm.screen.split())
        await gm.press("pageup", "pageup", "f3")
        assert SCENE in gm.screen
        await gm.press("f4")
        await gm.sees("Filter")
        assert len(rows_of(gm)) >= 12


async def test_a_fight_that_begins_does_not_take_the_gm_from_the_page(launch, night):
    assert night.run("fight end").ok
    async with launch(night, (160, 48)) as gm:
        await gm.press("f5")
        await gm.run("fight nim=30 vetch")
        assert gm.app.desk_screen.area.current == "notes" and "▶ 30 Nim" in gm.screen


async def test_the_scene_is_played_from_the_queue(launch, night):
    async with launch(night, (132, 35)) as gm:
        await gm.press("escape", "tab", "enter")
        assert gm.bar.value.startswith("aloud 1")
        await gm.press("enter")
        assert "On the players’ screen" in gm.screen
        assert gm.app.desk_screen.area.current == "initiative"
        await gm.press("pagedown", "pagedown")
        await gm.run("aloud off", "aloud")
        assert "█ " + SCENE in gm.screen
        await gm.run("scene morning")
        assert "── ▶ Morning" in gm.screen and "On the players’ screen" not in gm.screen


async def test_a_link_in_the_scene_shows_a_sheet_or_opens_the_notes(launch, night):
    async with launch(night, (200, 55)) as gm:
        await gm.click("Vetch has padlocked")
        assert "── Governor Vetch" in gm.screen and "── ▶ The Sea Gate" in gm.screen
        await gm.click("The Boiling House")
        assert "── The Boiling House" in gm.screen
        await gm.press("f3")
        assert "── ▶ The Sea Gate" in gm.screen


async def test_the_scene_keeps_its_place_until_the_next_evening(launch, night, saves):
    async with launch(night, (132, 35)) as gm:
        await gm.press("pagedown")
        last = gm.screen.split("\n")[10][76:-2].strip()
    async with launch(open_desk(saves, "night"), (132, 35)) as gm:
        assert SCENE not in gm.screen and last in gm.screen


async def test_with_no_scene_the_sheet_has_its_room(launch, desk):
    async with launch(desk, (160, 48)) as gm:
        assert gm.place_of("── Mira") == (0, 6)
        assert "Clocks and threads" not in gm.screen


@pytest.mark.parametrize(
    ("pane", "shown", "gone"),
    [
        ("sheet", "guard's whistle", SCENE),
        ("scene", SCENE, "Vat Paddle"),
        ("threads", "Who has the cup?", "Vat Paddle"),
        ("results", "Previously", "Vat Paddle"),
        ("initiative", "Turnkey 5", SCENE),
        ("log", "Filter", "Vat Paddle"),
        ("notes", SCENE, "Vat Paddle"),
    ],
)
@pytest.mark.parametrize("size", [(80, 24), (132, 35)])
async def test_any_pane_can_be_zoomed(launch, night, size, pane, shown, gone):
    async with launch(night, size) as gm:
        await gm.run("clock flood +1", f"view zoom {pane}")
        await gm.sees(shown)
        assert gone not in gm.screen and "⤢" in gm.screen
        await gm.press("f9", "f3")
        assert "Vat Paddle" in gm.screen and "⤢" not in gm.screen


async def test_the_arrows_go_round_the_zoomed_panes(launch, night):
    async with launch(night, (132, 35)) as gm:
        await gm.press("f9")
        for pane in ("sheet", "scene", "threads", "results", "initiative"):
            await gm.press("right")
            assert f"⤢ {pane}" in gm.screen


async def test_twelve_fighters_and_the_attacks_show_straight_after_fight(launch, saves):
    async with launch(open_desk(saves, "night", adventure="blackoon", seed=1)) as gm:
        await gm.run("effect yarrow soaked", "fight yarrow=30 party turnkey x6")
        assert len(rows_of(gm)) == 12
        assert all(each in gm.screen for each in ("Sling d12", "Eel Spear", "Fists"))


async def test_the_list_of_scenes_folds_away_while_reading(launch, night):
    async with launch(night) as gm:
        await gm.press("f5")
        assert "Market Street" not in gm.screen and "other pages" in gm.screen
        await gm.press("shift+up")
        assert "Market Street" in gm.screen and "Begin this scene" in gm.screen
        await gm.press("pagedown")
        assert "Market Street" not in gm.screen
        await gm.click("other pages")
        assert "Market Street" in gm.screen


async def test_a_mob_has_one_row_which_opens(launch, desk):
    async with launch(desk) as gm:
        await gm.run("new npc Cultist", "fight mira=9 bram=2 cultist=5 x12 mob", "hurt cultist3 99")
        await gm.run("hurt cultist2 1")
        (row,) = [each for each in rows_of(gm) if "Cultist" in each]
        assert "▸ Cultists" in row and "▃▁▆" in row and " of 12 up" in row
        await gm.press("shift+down", "escape", "space")
        assert "▾ Cultists" in gm.screen and "Cultist 2 " in gm.screen
        await gm.press("down", "space", "down")
        assert "▸ Cultists" in gm.screen and "── Bram" in gm.screen


async def test_the_award_key_pays_whoever_just_rolled_and_says_whom(launch, desk):
    async with launch(desk) as gm:

        async def pays(name):
            assert f"F8 +1 PP {name}" in gm.screen
            await gm.press("f8")
            assert desk.save.entry(desk.save.last).line == f"pp {name.lower()} +1"

        await gm.run("fight mira=9 guard=5 bram=2")
        await pays("Mira")
        await gm.run("roll bram agi vs easy")
        await pays("Bram")
        await gm.run("next")
        await pays("Bram")
        await gm.press("shift+up")
        await pays("Mira")
        await gm.run("roll guard agi vs bram agi")
        await pays("Bram")
        await gm.run("roll mira agi vs easy", "undo")
        await pays("Bram")


async def test_a_key_redraws_only_the_bar(launch, night):
    async with launch(night, (160, 48)) as gm:
        screen, drawn = gm.app.screen, set()
        display = gm.app._display

        def record(screen, update):
            if update:
                spans = getattr(update, "spans", None)
                drawn.update((y for y, _, _ in spans) if spans else update.region.line_range)
            display(screen, update)

        gm.app._display = record
        await gm.run("note Quiet")
        # On a busy machine the note's own frame comes late, and must not be taken for a key's.
        await gm.until(lambda: drawn & set(screen.results.region.line_range))
        await gm.sees("Note: Quiet")
        drawn.clear()
        for letter in "hurt vetch 3":
            await gm.type(letter)
        bar = screen.bar.region.y
        await gm.until(lambda: bar in drawn)
        assert drawn <= {bar - 1, bar, bar + 1}


@pytest.mark.parametrize(
    "keys",
    [("f2",), ("f3",), ("f4",), ("f5",), ("f9",), ("f9", "right", "right"), ("escape", "tab")],
)
async def test_no_size_ends_in_an_error_or_loses_the_line(launch, night, keys):
    async with launch(night, (140, 36)) as gm:
        await gm.press(*keys)
        await gm.type("attack vet")
        for size in [(40, 10), (132, 10), (132, 18), (40, 60), (131, 35), (260, 70), (80, 24)]:
            await gm.resize(*size)
            assert "> attack vet" in gm.screen
        await gm.type("ch")
        assert gm.bar.value == "attack vetch"


async def test_a_page_that_is_being_written_outlasts_any_size(launch, night):
    async with launch(night, (140, 36)) as gm:
        await gm.run("view notebook")
        await gm.type("Half a tho")
        for size in [(40, 10), (200, 55), (80, 24)]:
            await gm.resize(*size)
        # On a busy machine, the screen may be laid out before the panes have their new places.
        gm.app.focused.post_message(events.Hide())
        await gm.app.settle()
        await gm.type("ught")
        await gm.press("f3")
        await gm.until(lambda: night.notebook().strip() == "Half a thought")


async def test_the_award_key_never_names_someone_who_cannot_earn(launch, desk):
    async with launch(desk) as gm:
        await gm.run("fight guard=9 mira=2")
        assert "F8 +1 PP  " in gm.screen
        await gm.press("f8")
        assert gm.bar.value == "pp "
        await gm.press("escape")
        await gm.run("roll mira agi vs easy", "roll guard agi vs easy")
        assert "F8 +1 PP Mira" in gm.screen


async def test_all_who_share_a_turn_are_marked_once_their_mob_is_broken_up(launch, desk):
    async with launch(desk) as gm:
        await gm.run("new npc Rat", "fight mira=2 rat=9 x3 mob", "next", "next", "mob rats off")
        assert gm.screen.count("▶  9 Rat") == 3 and "still share this turn" in gm.screen


async def test_the_award_key_names_the_roller_after_a_choice_that_was_not_paid(launch, desk):
    async with launch(desk) as gm:
        await gm.press("shift+down")
        assert "F8 +1 PP Bram" in gm.screen
        await gm.run("roll mira agi vs easy")
        assert "F8 +1 PP Mira" in gm.screen
