"""Every key has a typed command, and those that some terminals keep have a second key."""

import pytest
from textual import events

from gmdesk.commands.verbs.screen import VIEWS
from gmdesk.desk.opening import open_desk
from gmdesk.systems.cortex.system import Cortex
from gmdesk.ui.desk.remapping import SHORTCUTS, key_ids
from gmdesk.ui.shortcuts import worded

KEYS = {each.name: each.key.split(",") for each in SHORTCUTS}
COMMANDS = Cortex.commands()
TYPED = {each.name: worded(Cortex({}), each.typed) for each in SHORTCUTS if each.typed}
LOG, NOTES, LIST = ("f4", "escape"), ("f5", "escape"), ("escape",)
BEFORE = {
    **dict.fromkeys(
        ("filter", "star", "annotate", "figures", "export", "sum-up", "log-person"), LOG
    ),
    **dict.fromkeys(("search", "next-scene", "previous-scene", "edit", "source"), NOTES),
    **dict.fromkeys(("roster-award", "roster-spend", "person"), LIST),
    "mob": (*"join turnkey x3 mob\r", "escape"),
    "party": ("f4",),
    "initiative": ("f4",),
    "back": ("f5", *"scene cell nine\r", "escape"),
    "redo": ("ctrl+z",),
    "page-up": ("pagedown",),
}
AFTER = {"annotate": "Ouch\r", "sum-up": "Ouch\r"}
FILLED_IN = {
    "next-tab": "view log",
    "previous-tab": "view party",
    "award": "pp nim +1",
    "roster-award": "pp dunna +1",
    "roster-spend": "pp dunna -1",
    "star": "star 2",
    "sum-up": "summary #2 Ouch",
    "person": "view person dunna",
    "log-person": "view person nim",
    "annotate": "annotate 2 Ouch",
}
KEPT_BY_SOME_TERMINALS = {
    *("f1", "f6", "f7", "ctrl+p", "ctrl+e", "ctrl+g"),
    *("shift+up", "shift+down", "ctrl+up", "ctrl+down", "pageup", "pagedown"),
}


def test_every_key_has_a_typed_command():
    assert set(TYPED) == set(key_ids()) - {"complete"}
    assert all(COMMANDS.named(line.split()[0]) for line in TYPED.values())


@pytest.fixture
def outcome(launch, saves, tmp_path):
    """What is seen, and what has been played, after some keys in a fresh fight."""

    async def outcome(*keys, until=""):
        name = f"night{len(saves.listing())}"
        desk = open_desk(saves, name, adventure="blackoon", seed=1)
        assert desk.run("fight dunna=9 nim=3").ok and desk.run("roll nim agi vs easy").ok
        (tmp_path / "config" / "theme").unlink(missing_ok=True)
        async with launch(desk, (80, 18)) as gm:
            await gm.press(*keys)
            await gm.sees(until)
            # The rows left out show the focus, which typing moves, and the log shows the time.
            seen = gm.screen.replace(name, "").replace("▌", "▏").split("\n")[:-3]
            seen = [row for row in seen if ":" not in row[7:10]]
            focus = type(gm.app.focused).__name__
            return (seen, gm.game, dict(desk.review.marks()), gm.app.theme), focus

    return outcome


@pytest.mark.parametrize("name", sorted(set(TYPED) - {"quit"}))
async def test_the_typed_command_and_the_second_key_do_what_the_key_does(outcome, name):
    before, after = BEFORE.get(name, ()), AFTER.get(name, "")
    until = "Figures:" if name == "figures" else ""
    first, *others = KEYS[name]
    by_key, focus = await outcome(*before, first, *after, until=until)
    line = FILLED_IN.get(name, TYPED[name])
    typed, typed_focus = await outcome(*before, *line, "enter", until=until)
    assert typed == by_key
    if name in ("escape", "filter"):
        assert typed_focus == focus != "CommandBar"
    if first in KEPT_BY_SOME_TERMINALS:
        second = next(key for key in others if key not in KEPT_BY_SOME_TERMINALS)
        assert await outcome(*before, second, until=until) == (by_key, focus)


async def test_the_views_that_no_named_key_has(launch, saves):
    shown = {
        "view filter sluice": "No entry matches.",
        "view filter bell": "1 found",
        "view entry": "The table then",
        "view search bell": "Cell Nine",
        "view paste": "Seat from stat blocks",
        "view character": "Make a character",
        "view notebook": "Your notebook.",
        "view people": "The party",
        "view places": "The Marsh Road",
        "view clues": "Clues",
        "view prep": "Next session",
        "view person nim": "Party, at the table.",
        "view threads": "a loose end",
        "view told": "tell WHO TEXT",
        "view scenes": "The Sea Gate",
        "view scene": "Enter Use",
        "view start": "Resume",
    }
    assert {line.split()[1] for line in (*shown, *TYPED.values()) if line[:5] == "view "} == {
        *VIEWS,
        "TAB",
    }
    async with launch(open_desk(saves, "night", adventure="blackoon")) as gm:
        await gm.run("note A bell")
        for line, text in shown.items():
            await gm.run(line)
            await gm.sees(text)
            await gm.press("escape")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("view", "Give what to view"),
        ("view notse", "Did you mean notes?"),
        ("view log mira", "takes no more words"),
        ("view edit", "There is no page to edit"),
        ("view person mirra", "Did you mean Mira"),
        ("quit now", "has no place here"),
    ],
)
async def test_a_view_that_cannot_be_shown_says_why(launch, desk, line, reason):
    async with launch(desk) as gm:
        await gm.run(line)
        assert reason in gm.screen


def test_the_new_verbs_take_no_abbreviation_from_an_older_one(desk):
    older = [each.name for each in COMMANDS if each.name not in ("view", "quit")]
    for name in older:
        for start in (name[:length] for length in range(1, len(name))):
            if not COMMANDS.named(start) and sum(each.startswith(start) for each in older) == 1:
                assert COMMANDS.find(start).name == name
    assert [each.text for each in desk.complete("view note").choices] == ["notes", "notebook"]


@pytest.mark.parametrize("keys", ["quit\r", "exit\r", "q\r", ["ctrl+d"], ":quit\r"])
async def test_ways_to_quit_after_which_nothing_is_played(launch, desk, saves, keys):
    async with launch(desk) as gm:
        await gm.press(*keys, *"note late\r")
        assert gm.app.return_code == 0
    assert saves.read("game").last == 2


async def test_second_keys_are_for_typing_once_the_bar_holds_text(launch, desk):
    async with launch(desk) as gm:
        await gm.press(*"xnote ?:[]<>", "left", "left", "right", "!", "ctrl+a", "ctrl+d")
        assert gm.bar.value == "note ?:[]<!>" and gm.app.desk_screen.area.current == "party"


async def test_ctrl_c_says_how_to_quit(launch, desk):
    async with launch(desk) as gm:
        await gm.press(*"half", "ctrl+c")
        assert "To quit, press ^Q, or type quit." in gm.screen and gm.bar.value == "half"
        for keys in (["f6"], ["escape", "escape", *"view start\r"]):
            gm.app.clear_notifications()
            await gm.press(*keys, "ctrl+c")
            assert [each.message[:17] for each in gm.app._notifications] == ["To quit, press ^Q"]


@pytest.mark.parametrize("characters", [[None] * 4, "+-*/"])
async def test_the_keypad_is_read_as_the_main_keys_are(launch, desk, characters):
    names = ("add", "subtract", "multiply", "divide")
    async with launch(desk) as gm:
        await gm.press("escape")
        await gm.send(events.Key("add", characters[0]))
        assert gm.character("Mira").count("plot_points") == 7
        await gm.type("d6")
        await gm.send(*map(events.Key, names, characters))
        assert gm.bar.value == "d6+-*/"


async def test_a_mapped_key_wins_over_a_second_key(launch, desk, tmp_path):
    (tmp_path / "config").mkdir()
    (tmp_path / "config" / "config.toml").write_text('[keys]\nundo = "ctrl+r"\nannotate = "f9"')
    async with launch(desk) as gm:
        await gm.press("f8", "ctrl+r")
        assert "Undid" in gm.screen
        await gm.press("f7")
        assert "Mira Vale rolls" in gm.screen


async def test_pasted_sheets_are_seated_with_no_function_key(launch, desk):
    async with launch(desk) as gm:
        await gm.paste("Odo\nAgility d8, Strength d6, Vitality d6, Willpower d6")
        await gm.press("ctrl+s", *"hid\r")
        assert gm.character("Odo").hidden and gm.bar.has_focus


async def test_the_row_of_keys_shows_a_mark_as_itself(launch, desk):
    async with launch(desk) as gm:
        await gm.press("escape")
        assert "+ PP  - PP" in gm.screen
        await gm.press("f4", "f4")
        assert "/ Filter  * Star" in gm.screen
