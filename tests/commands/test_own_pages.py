"""The GM's own pages, which are kept in the save."""

import pytest

from gmdesk.desk.notes import pages
from gmdesk.desk.opening import open_desk, scratch_desk
from gmdesk.desk.saves import Saves
from tests.engine.table import play

BRIDGE = """\
# Bridge

> Planks creak.

| d2 | Tolls |
| -- | ----- |
| 1  | A hat |
| 2  | A song |

```statblock
Troll
Agility d8, Strength d2, Vitality d2, Alertness d8, Intelligence d2, Willpower d2
```
"""


def write(desk, name, text):
    (folder := desk.save.folder / "pages").mkdir(exist_ok=True)
    (folder / name).write_text(text, encoding="utf-8")
    desk.notice_edits()


def test_with_no_adventure_they_are_the_adventure(desk):
    last = desk.save.last
    reply = play(desk, "new scene Zoo: > Lions yawn.")
    assert reply.facts["file"].endswith("01 Zoo.md") and desk.save.last == last
    write(desk, "Bridge.md", BRIDGE)
    play(desk, "scene next", "aloud")
    assert desk.game.aloud == "Lions yawn."
    play(desk, "scene next", "add troll")
    assert "A song" in play(desk, "table tolls rolled 2").text
    assert [each.text for each in desk.complete("scene ").choices] == ["Zoo", "Bridge"]
    assert "last scene" in desk.run("scene next").text


def test_making_a_page_starts_no_session(tmp_path):
    with open_desk(Saves(tmp_path), "game") as desk:
        play(desk, "new scene Zoo")
        assert desk.game.session == desk.save.last == 0


def test_titles_stay_private_and_ticks_outlast_a_change_of_adventure(desk):
    play(desk, "new scene Zoo", "new scene Pier", "scene zoo", "adventure blackoon")
    (zoo,) = desk.game.scenes_done
    assert play(desk, "scene next").entry.events[-1].public
    assert not play(desk, "scene pier").entry.events[-1].public
    pier = desk.game.scene_key
    play(desk, "scene next")
    assert desk.game.scene_key == desk.adventure().scenes[2].key
    play(desk, "adventure own")
    assert desk.game.scenes_done == (zoo, pier) and len(desk.adventure().scenes) == 2
    play(desk, "adventure blackoon")
    assert len(desk.game.scenes_done) == 4


@pytest.mark.parametrize(
    "title", ["../../x", "CON", "party", "a/b\\c?*", "[[x]] *y* %%z", "Act 2: Docks", "龍" * 80]
)
def test_any_title_is_kept_as_text_in_a_safe_file(desk, title):
    play(desk, f'new scene "{title}"')
    (scene,) = desk.adventure().scenes
    assert scene.title == title and scene.file.parent == desk.save.folder / "pages"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("new scene", "Give a title"),
        ("new scene : text", "Give a title"),
        ("new scene zoo: more", "has a page already"),
        ("new scene Pier public", "scene Pier public"),
        (f"new scene {'x' * 81}", "stops at 80"),
        ("fix 1 new scene Pier", ""),
    ],
)
def test_a_refusal_makes_no_page(desk, line, reason):
    play(desk, "new scene Zoo")
    reply = desk.run(line)
    assert not reply.ok and reason in reply.text
    assert len(list((desk.save.folder / "pages").iterdir())) == 1


def test_a_game_that_is_not_saved_has_nowhere_for_pages():
    assert "kept in a save" in scratch_desk().run("new scene Zoo").text


def test_they_travel_with_the_save_and_resuming_reads_none(desk, tmp_path, monkeypatch):
    play(desk, "new scene Zoo: > Lions yawn.", "scene zoo")
    desk.close()
    saves = Saves(tmp_path / "saves")
    saves.copy("game", "copy")
    saves.repair("game", "mended")
    saves.rename("game", "moved")
    for name in ("copy", "mended", "moved"):
        assert saves.verify(name) == []
        with monkeypatch.context() as patch:
            patch.delattr(pages, "Pages")
            resumed = open_desk(saves, name)
            resumed.previously()
        with resumed:
            assert "Lions yawn." in play(resumed, "aloud").text


def test_the_notebook_has_passages_tables_and_sheets_but_is_no_scene(desk):
    desk.write_notebook(BRIDGE)
    play(desk, "aloud from notebook", "table tolls", "add troll")
    assert desk.game.aloud == "Planks creak." and not desk.run("scene next").ok


def test_they_are_still_there_when_the_adventure_is_not(desk, tmp_path):
    (book := tmp_path / "book.md").write_text(BRIDGE)
    play(desk, f"adventure {book}", "new scene Zoo")
    book.unlink()
    desk.notice_edits()
    play(desk, "scene zoo")
    assert desk.game.scene_key


def test_a_page_keeps_its_windows_line_ends(desk):
    write(desk, "Zoo.md", "")
    (file := desk.save.folder / "pages" / "Zoo.md").write_bytes(b"\xef\xbb\xbf# Zoo\r\n")
    desk.pages.write(file, "# Zoo\nLions.\n", desk.pages.read(file))
    assert file.read_bytes() == b"# Zoo\r\nLions.\r\n"
