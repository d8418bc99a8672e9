"""Input that arrives all at once, as over a slow link."""

from random import Random

import pytest
from textual import events

from gmdesk.desk.opening import open_desk
from gmdesk.ui.desk.screen import DeskScreen
from tests.ui.conftest import click, key

KEYS = [
    *["enter"] * 8,
    *["escape"] * 4,
    *(f"f{number}" for number in (1, 2, 3, 4, 5, 6, 6, 6, 7, 7, 8)),
    *(f"ctrl+{letter}" for letter in "acegnlopprsuyz"),
    *("up", "down", "down", "left", "right", "tab", "shift+tab", "shift+down", "pagedown"),
    *("backspace", "home", "add", *"?:[]<>/*+-cnrux "),
]
WORDS = ["zz", "a", "roll d6\r", "fight\r", "edit dunna\r", "stats\r", "view start\r"]


def burst(random):
    inputs = []
    for _ in range(random.randint(3, 7)):
        kind = random.random()
        if kind < 0.65:
            inputs += [key(name) for name in [random.choice(KEYS)] * random.choice((1, 1, 1, 3))]
        elif kind < 0.85:
            inputs += click(random.randrange(80), random.randrange(24), random.choice((1, 2)))
        elif kind < 0.98:
            inputs += map(key, random.choice(WORDS))
        else:
            inputs.append(events.Paste("Odo\nAgility d8"))
    return inputs


def lines_played(desk):
    return [desk.save.entry(number).line for number in range(3, desk.save.last + 1)]


@pytest.mark.parametrize("seed", range(10))
async def test_twenty_bursts_neither_end_nor_blank_the_desk(
    launch, saves, seed, fault_log, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)  # A burst may choose an export.
    random = Random(seed)
    async with launch(open_desk(saves, "night", adventure="blackoon", seed=seed)) as gm:
        # A click on the row of keys may be on Quit, which is meant to end the desk.
        monkeypatch.setattr(gm.app, "action_quit", lambda: None)
        for number in range(20):
            await gm.send(*burst(random))
            assert gm.app.is_running and gm.app.return_code is None, number
            assert len(gm.screen.split()) > 3 and "has a fault" not in gm.screen, number
            assert 2 <= len(gm.app.screen_stack) <= 4, number
    assert not fault_log.exists()


@pytest.mark.parametrize("seed", range(3))
async def test_a_burst_does_what_the_same_keys_do_one_by_one(launch, saves, seed):
    keys = ["enter"] * 5 + ["f6", "f6", "f7", "f8", "down", "escape", "ctrl+p", "ctrl+n", *"a2"]
    keys = Random(seed).choices(keys, k=30)
    outcomes = []
    for name, bursts in (("fast", [keys]), ("slow", [[each] for each in keys])):
        async with launch(open_desk(saves, name, adventure="blackoon", seed=1)) as gm:
            for each in bursts:
                await gm.press(*each)
            outcomes.append((gm.game, gm.screen.replace(name, "")))
    assert outcomes[0] == outcomes[1]


async def test_a_dialogs_command_runs_once_and_later_keys_reach_the_bar(launch, desk):
    async with launch(desk) as gm:
        await gm.press("f6", "enter", "enter", "enter", *"note after\r")
        assert lines_played(desk) == ["roll mira agi vs average", "note after"]


async def test_keys_typed_ahead_answer_the_menus_that_they_were_meant_for(launch, desk):
    async with launch(desk) as gm:
        await gm.press("f6", *"hurt\r3\rwo\r\r\r")
        assert lines_played(desk) == ["hurt mira 3 wound"]


async def test_the_palette_takes_two_enters(launch, desk):
    async with launch(desk) as gm:
        await gm.press("ctrl+p", *"fight\r\r")
        assert lines_played(desk) == ["fight"] and isinstance(gm.app.screen, DeskScreen)


async def test_a_double_click_does_not_answer_the_next_question(launch, desk):
    async with launch(desk, (80, 50)) as gm:
        await gm.press("f6")
        await gm.click("Hurt  ", times=2)
        assert "How much?" in gm.screen
        await gm.press("escape", "f6")
        # The second click would land on one of the roll's parts.
        await gm.click("Make a check", times=2)
        assert "roll mira agi vs average" in gm.screen


async def test_a_click_on_a_row_that_typing_has_removed_chooses_nothing(launch, desk):
    async with launch(desk) as gm:
        await gm.press("f6")
        await gm.send(key("z"), key("z"), *click(*gm.place_of("Hurt  ")))
        assert "Nothing matches." in gm.screen
        await gm.press("escape", "r")
        await gm.send(key("z"), key("z"), *click(*gm.place_of("reroll")))
        assert gm.bar.value == "rzz"


async def test_a_held_key_opens_one_dialog(launch, desk):
    async with launch(desk) as gm:
        await gm.press(*["f7"] * 40, "escape")
        assert isinstance(gm.app.screen, DeskScreen)


async def test_a_key_for_the_log_waits_for_its_entries(launch, desk):
    async with launch(desk) as gm:
        await gm.press("f4", *"d6\r", "escape", "asterisk")
        assert list(desk.review.marks()) == [3]


@pytest.mark.parametrize("slow", ["stats", "view figures"])
async def test_a_slow_answer_does_not_take_the_keys_of_the_next_command(launch, desk, slow):
    for line in ("roll mira agi vs easy", "roll bram agi vs easy"):
        desk.run(line)
    async with launch(desk) as gm:
        await gm.type(f"{slow}\rnote half")
        await gm.sees("more lines")
        await gm.type(" and half\r")
        assert lines_played(desk)[-1] == "note half and half"


async def test_escape_and_a_quick_letter_are_not_taken_for_alt(launch, desk):
    async with launch(desk) as gm:
        await gm.send(*map(key, "note unsent"), events.Key("alt+n", "n"), *map(key, "ote sent\r"))
        assert lines_played(desk) == ["note sent"]


async def test_quitting_waits_for_the_keys_before_it(launch, desk, saves):
    async with launch(desk) as gm:
        await gm.press("f5", "shift+down", "escape", *"Odo", "ctrl+q")
    assert saves.read("game").notebook() == "Odo"
