"""The Notes tab."""

import errno
import os
import sys
from contextlib import nullcontext

import pytest

from gmdesk.desk.opening import open_desk
from gmdesk.ui.panes.notes import editor as editing

PAGES = """\
# The Gate

Go on to [[The Yard]]. Take 2d6 steps. Try `fight rat x2`, never `import pc x.md`.

> The gate creaks.

```statblock
Rat
Agility d8, Strength d2, Vitality d2, Alertness d8, Intelligence d2, Willpower d2
```

# The Yard

A Rat sits by the well.

| d2 | Weather |
| -- | ------- |
| 1  | Rain    |
| 2  | Fog     |

""" + "".join(f"Paragraph {number}.\n\n" for number in range(200))


@pytest.fixture
def book(tmp_path):
    (path := tmp_path / "book.md").write_text(PAGES, encoding="utf-8")
    return path


@pytest.fixture
def desk(saves, book):
    with open_desk(saves, "game", adventure=str(book), seed=1) as desk:
        desk.run("new pc Mira")
        yield desk


async def test_a_live_command_waits_in_the_bar_for_the_gm(launch, desk):
    async with launch(desk) as gm:
        await gm.press("f5", "escape", "tab", "tab", "enter")
        assert gm.bar.value == "roll 2d6" and "2 to 12" in gm.screen
        await gm.click("‹fight")
        assert gm.bar.value == "fight rat x2"
        assert desk.save.last == 1
        await gm.press("enter")
        assert len(gm.game.fight.order) == 3


async def test_a_page_cannot_offer_a_command_that_reads_files(launch, desk):
    async with launch(desk, (160, 48)) as gm:
        await gm.press("f5")
        await gm.click("import pc x.md")
        assert gm.bar.value == ""


async def test_read_aloud_text_and_tables_are_live(launch, desk):
    async with launch(desk) as gm:
        await gm.press("f5")
        await gm.click("‹Read aloud›")
        await gm.press("enter")
        assert gm.game.aloud == "The gate creaks."
        await gm.press("shift+down")
        await gm.click("‹Roll on Weather›")
        await gm.run(" rolled 2")
        assert "Weather: Fog" in gm.screen


async def test_links_have_a_way_back_and_cast_names_show_their_sheets(launch, desk):
    async with launch(desk) as gm:
        await gm.press("f5", "escape", "tab", "enter")
        await gm.click("Rat sits")
        assert "Agi d8" in gm.screen
        await gm.press("escape", "backspace")
        assert "The gate creaks" in gm.screen


async def test_scenes_are_marked_current_and_finished(launch, desk):
    async with launch(desk) as gm:
        await gm.press("f5")
        await gm.run("scene gate", "scene yard")
        assert "✔ The Gate" in gm.screen and "▶ The Yard" in gm.screen
        assert "sits by the well" in gm.screen


async def test_search_jumps_to_the_line_and_the_place_outlives_a_restart(launch, desk, saves):
    async with launch(desk) as gm:
        await gm.press("f5", "escape", "slash")
        await gm.type("paragraph 150")
        await gm.press("enter")
        assert "Paragraph 151." in gm.screen
        await gm.press("ctrl+q")
    async with launch(open_desk(saves, "game")) as gm:
        await gm.press("f5")
        assert "Paragraph 151." in gm.screen


async def test_changes_on_disk_show_without_a_restart(launch, desk, book):
    async with launch(desk) as gm:
        await gm.press("f5")
        book.write_text(PAGES.replace("creaks", "screams"), encoding="utf-8")
        await gm.sees("The gate screams")
        book.unlink()
        await gm.sees("The notebook, on the left")
        await gm.run("add rat")
        assert gm.character("Rat")
        book.write_text(PAGES, encoding="utf-8")
        await gm.sees("The gate creaks")


async def test_the_notebook_is_edited_in_place_beside_jot(launch, desk, saves):
    async with launch(desk) as gm:
        await gm.press("f5")
        await gm.click("Notebook")
        await gm.press(*"Odo", "escape")
        await gm.run("jot has the key")
        await gm.press("ctrl+z")
        assert "Odo" in gm.screen
        assert saves.read("game").notebook() == "Odo\nhas the key"


REWRITING = "import sys; open(sys.argv[-1], 'w').write(f'# The Gate\\nGiven {sys.argv[1:-1]}.')"


@pytest.mark.parametrize(
    ("editor", "options"), [("code --wait", ["--wait"]), ('"{}" -n', ["-n"]), ("{}", [])]
)
async def test_own_pages_open_in_the_editor(launch, saves, tmp_path, monkeypatch, editor, options):
    (folder := tmp_path / "Program Files").mkdir()
    (script := folder / "rewrite.py").write_text(REWRITING)
    if sys.platform == "win32":
        (program := folder / "code.cmd").write_text(f'@"{sys.executable}" "{script}" %*')
    else:
        (program := folder / "code").write_text(f'#!/bin/sh\n"{sys.executable}" "{script}" "$@"')
        program.chmod(0o755)
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)
    monkeypatch.setenv("VISUAL", editor.format(program))
    (page := tmp_path / "D&D.md").write_text(PAGES, encoding="utf-8")
    async with launch(open_desk(saves, "own", adventure=str(page))) as gm:
        monkeypatch.setattr(gm.app, "suspend", nullcontext)
        await gm.press("f5", "escape", "ctrl+x")
        assert f"Given {options}." in gm.screen


@pytest.mark.parametrize(
    ("editor", "reason"),
    [("nonesuch -w", "no program “nonesuch”"), ('"vi', "no closing quotation")],
)
async def test_an_editor_that_cannot_be_run_is_explained(launch, desk, monkeypatch, editor, reason):
    monkeypatch.setenv("VISUAL", editor)
    async with launch(desk) as gm:
        await gm.run("view source")
        assert reason in gm.screen


async def test_editing_a_bundled_adventure_makes_a_copy_and_keeps_the_place(launch, saves):
    desk = open_desk(saves, "night", adventure="blackoon")
    desk.run("scene next"), desk.run("scene next")
    before, original = desk.game, desk.adventure().scene(desk.game.scene_key).file
    async with launch(desk) as gm:
        await gm.press("f5", "escape", "ctrl+e", *"\r\r> A kettle sings.\r", "ctrl+e")
        assert "your own copy" in gm.screen and "┃ A kettle sings." in gm.screen
        assert "✔ " in gm.screen and "▶ " in gm.screen and gm.game == before
    assert "kettle sings" not in original.read_text(encoding="utf-8")
    desk.close()
    saves.rename("night", "week")
    with open_desk(saves, "week") as desk:
        assert desk.run("aloud").ok and desk.game.aloud == "A kettle sings."


async def test_the_page_is_turned_while_the_bar_has_the_focus(launch, desk):
    async with launch(desk) as gm:
        await gm.press("f5", "shift+down", "pagedown")
        assert gm.bar.has_focus and "Paragraph 5." in gm.screen and "the well" not in gm.screen


async def test_it_opens_on_a_scene_that_was_begun_from_another_tab(launch, desk):
    desk.run("scene gate")
    desk.save.set_reading_position(desk.game.scene_key, 0)
    async with launch(desk) as gm:
        await gm.run("scene next")
        await gm.press("f5")
        assert "sits by the well" in gm.screen


async def test_the_desks_keys_never_select_the_notebook(launch, desk):
    desk.run("jot Odo has the key")
    async with launch(desk) as gm:
        await gm.run("view notebook")
        await gm.press("f7")
        assert "Mira rolls" in gm.screen
        await gm.press("escape", "s")
        assert "Odo has the keys" in gm.screen


def fill_the_disk(monkeypatch):
    """Gives a list that grows at each try to write."""
    tries = []

    def full(*arguments):
        tries.append(arguments)
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    return tries


@pytest.mark.parametrize("mended", [False, True])
async def test_quitting_warns_of_a_notebook_that_cannot_be_saved(
    launch, desk, saves, monkeypatch, mended
):
    monkeypatch.setattr(editing, "_PAUSE_AFTER_A_FAILURE", 0.05)
    async with launch(desk) as gm:
        await gm.run("view notebook")
        tries = fill_the_disk(monkeypatch)
        await gm.press(*"Odo", "f2", "ctrl+q")
        # Later failures must not take the place of the warning.
        tries.clear()
        await gm.until(lambda: len(tries) > 1)
        assert "leave again" in gm.screen and gm.app.return_code is None
        if mended:
            monkeypatch.undo()
        await gm.press("ctrl+q")
        assert gm.app.return_code == 0
    assert saves.read("game").notebook() == "Odo" * mended


async def test_an_alarm_stands_until_the_notebook_is_saved(launch, desk, saves, monkeypatch):
    monkeypatch.setattr(editing, "_PAUSE_AFTER_A_FAILURE", 0.05)
    async with launch(desk) as gm:
        await gm.run("view notebook")
        fill_the_disk(monkeypatch)
        await gm.press(*"Odo", "f2", *"nonsense\r")
        assert "no command" in gm.screen and "The notebook is not saved" in gm.screen
        monkeypatch.undo()
        await gm.sees("The notebook is saved.")
        assert "not saved" not in gm.screen and saves.read("game").notebook() == "Odo"


async def test_what_saving_merges_in_is_shown_and_the_cursor_keeps_its_place(
    launch, desk, monkeypatch
):
    desk.write_notebook("Odo\nhas the key")
    write = desk.save.write_notebook
    async with launch(desk) as gm:
        await gm.run("view notebook")
        monkeypatch.setattr(
            desk.save, "write_notebook", lambda text, *base: write(f"Above\n{text}\nBelow", *base)
        )
        await gm.press("home", "right", "right", "right", "!")
        await gm.sees("Below")
        monkeypatch.undo()
        await gm.press("?", "escape")
        assert desk.notebook() == "Above\nOdo\nhas!? the key\nBelow"


@pytest.mark.skipif(os.name == "nt", reason="a folder in use cannot be moved")
async def test_the_notebook_outlasts_a_save_that_goes_missing_for_a_while(launch, desk, saves):
    folder = saves.path("game")
    async with launch(desk) as gm:
        await gm.press("f5")
        await gm.click("Notebook")
        away = folder.rename(folder.with_name("away"))
        await gm.press(*"Odo", "f4", "f5")
        await gm.sees("The notebook is not saved")
        away.rename(folder)
        await gm.press("ctrl+q")
    assert saves.read("game").notebook() == "Odo"


async def test_the_open_scene_stays_in_view_in_a_long_list(launch, saves, tmp_path):
    (book := tmp_path / "long.md").write_text(
        "".join(f"# Room {n}\n\nDust.\n\n" for n in range(90))
    )
    desk = open_desk(saves, "long", adventure=str(book))
    desk.run("scene Room 70")
    async with launch(desk, (80, 40)) as gm:
        await gm.press("f5")
        assert "▏▶ Room 70" in gm.screen
        await gm.resize(80, 20)
        assert "▏▶ Room 70" in gm.screen
        await gm.click("Room 68")
        assert "▏  Room 68" in gm.screen
