"""The start screen, the settings, and how the app ends."""

import pytest
from textual.worker import WorkerFailed

from gmdesk.desk.opening import open_desk


def played(saves, name, *lines):
    with open_desk(saves, name) as desk:
        assert all(desk.run(line).ok for line in lines)


async def test_saves_are_copied_renamed_removed_and_restored(launch, saves):
    played(saves, "night", "note one", "note two")
    async with launch() as gm:
        await gm.press("r")
        await gm.run("dusk")
        await gm.press("c")
        await gm.run("branch", "1")
        assert {(each.name, each.entries) for each in saves.listing()} == {
            ("dusk", 2),
            ("branch", 1),
        }
        await gm.press("x", "enter")
        assert len(saves.listing()) == 2
        await gm.press("x", "down", "enter")
        assert len(saves.listing()) == 1
        await gm.press("u", "enter")
        assert len(saves.listing()) == 2


async def test_a_damaged_save_is_named_and_never_opened(launch, saves):
    played(saves, "night", "note one")
    damaged = saves.read("night").path_of(1)
    damaged.write_text("")
    async with launch(size=(200, 24)) as gm:
        await gm.press("enter")
        assert damaged.name in "".join(gm.screen.split())
        assert gm.app.desk_screen is None


async def test_going_back_to_the_start_frees_the_save(launch, desk, saves):
    async with launch(desk) as gm:
        await gm.run("view start")
        await gm.sees("Resume")
        played(saves, "game", "note from elsewhere")


async def test_the_theme_is_remembered(launch):
    async with launch() as gm:
        await gm.press("ctrl+t")
    async with launch() as gm:
        assert not gm.app.current_theme.dark


async def test_keys_are_remapped(launch, desk, tmp_path):
    (tmp_path / "config").mkdir()
    (tmp_path / "config" / "config.toml").write_bytes(b'\xef\xbb\xbf[Keys]\r\nNext = "F9"\r\n')
    desk.run("fight mira=12 bram=9")
    async with launch(desk) as gm:
        assert "F9 Next" in gm.screen
        await gm.press("f9")
        assert gm.game.active.name == "Bram Oake"


async def test_tabs_keys_are_remapped_and_texts_name_the_keys_in_force(launch, tmp_path):
    (tmp_path / "config").mkdir()
    keys = 'act = "f9"\ncomplete = "ctrl+b"\nundo = "f10"\nsearch = "?"\nfigures = "g"'
    (tmp_path / "config" / "config.toml").write_text(f"[keys]\n{keys}")
    async with launch() as gm:
        await gm.press("down", "enter")
        assert "an action with F9" in gm.screen and "^B next scene" in gm.screen
        await gm.press(*["ctrl+b", "enter"] * 7)
        assert "F10 does too" in gm.screen
        await gm.press("f5", "f5", "question_mark")
        assert "Search Escape from Blackoon" in gm.screen
        await gm.press("escape", "f4", "f4", "g")
        await gm.sees("Figures: the whole campaign")


async def test_a_new_game_is_one_key_away_behind_many_saves(launch, saves):
    for number in range(12):
        played(saves, f"night {number}", "note one")
    async with launch() as gm:
        assert "Guided start" not in gm.screen
        await gm.press("pagedown", "n")
        assert "▶ Escape from Blackoon" in gm.screen and "A blank table" in gm.screen


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ('[keys]\nnxet = "f9"', "Did you mean next?"),
        ("[keys", "not valid TOML"),
        ("[keys]\nnext = ''", "needs a key"),
        ("[keys]\nnext = 'pgdn'", "needs a key"),
        ("[keys]\nnext = 'n'", "for typing in the bar"),
        ("[keys]\nnext = 'ctrl+u'", "for typing in the bar"),
        ("[keys]\nnext = 'f6'", "act and next both have"),
        ("[keys]\nnext = 'ctrl+g'", "next and figures both have"),
        ("[keys]\nstar = '/'", "filter and star both have"),
    ],
)
async def test_a_bad_config_is_explained_and_the_usual_keys_stand(
    launch, desk, tmp_path, config, cause
):
    (tmp_path / "config").mkdir()
    (tmp_path / "config" / "config.toml").write_text(config)
    async with launch(desk, (300, 24)) as gm:
        assert cause in gm.screen and "^N Next" in gm.screen


async def test_a_fault_in_a_thread_is_logged_as_itself(launch, desk, fault_log, monkeypatch):
    monkeypatch.setattr("gmdesk.ui.panes.log.tab.charts", lambda figures: {}[figures.__class__])
    with pytest.raises(WorkerFailed):
        async with launch(desk) as gm:
            await gm.run("view figures")
            await gm.until(lambda: gm.app.exit_messages)
    assert "gmdesk has a fault (KeyError)" in gm.app.exit_messages[0]
    assert "in _add_up" in fault_log.read_text(encoding="utf-8")
