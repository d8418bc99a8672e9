"""The Notes tab."""

import errno
import os
import shlex
import sys
from contextlib import nullcontext

import pytest

from gmdesk.desk.opening import open_desk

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
        assert desk.book.last == 1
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


async def test_own_pages_open_in_the_editor(launch, desk, monkeypatch):
    script = "import sys; open(sys.argv[1], 'w').write('# The Gate\\nRewritten.')"
    monkeypatch.setenv("VISUAL", shlex.join([sys.executable, "-c", script]))
    async with launch(desk) as gm:
        monkeypatch.setattr(gm.app, "suspend", nullcontext)
        await gm.press("f5", "escape", "ctrl+e")
        await gm.sees("Rewritten.")


async def test_a_bundled_adventure_is_never_edited(launch, saves):
    async with launch(open_desk(saves, "night", adventure="blackoon")) as gm:
        await gm.press("f5", "escape", "ctrl+e")
        assert "part of gmdesk" in gm.screen


async def test_the_page_is_turned_while_the_bar_has_the_focus(launch, desk):
    async with launch(desk) as gm:
        await gm.press("f5", "shift+down", "pagedown")
        assert gm.bar.has_focus and "Paragraph 5." in gm.screen and "the well" not in gm.screen


async def test_it_opens_on_a_scene_that_was_begun_from_another_tab(launch, desk):
    desk.run("scene gate")
    desk.book.set_reading_position(desk.game.scene_key, 0)
    async with launch(desk) as gm:
        await gm.run("scene next")
        await gm.press("f5")
        assert "sits by the well" in gm.screen


async def test_the_desks_keys_never_select_the_notebook(launch, desk):
    desk.run("jot Odo has the key")
    async with launch(desk) as gm:
        await gm.press("f5")
        await gm.click("Notebook")
        await gm.press("f7")
        assert "Mira rolls" in gm.screen
        await gm.press("escape", "s")
        assert "Odo has the keys" in gm.screen


@pytest.mark.parametrize("mended", [False, True])
async def test_quitting_warns_of_a_notebook_that_cannot_be_saved(
    launch, desk, saves, monkeypatch, mended
):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    async with launch(desk) as gm:
        await gm.press("f5")
        await gm.click("Notebook")
        monkeypatch.setattr(os, "fsync", full)
        await gm.press(*"Odo", "f2", "ctrl+q")
        await gm.sees("leave again")
        assert gm.app.return_code is None
        if mended:
            monkeypatch.undo()
        await gm.press("ctrl+q")
        assert gm.app.return_code == 0
    assert saves.read("game").notebook() == "Odo" * mended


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
