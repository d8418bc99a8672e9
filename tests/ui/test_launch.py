"""The first frame, the cache of the scene in play, and drawing only what has changed."""

import subprocess
import sys

import pytest
from textual._compositor import Compositor

from gmdesk.adventure.content.blocks import InlineCode, inlines_in
from gmdesk.desk.opening import open_desk
from gmdesk.storage.page_cache import CACHE

WIDE = (160, 48)
BOOK = """\
# Quay

> The tide is out.

Roll 2d6, or `roll party ale vs hard`, but `nonsense` is none. On to [[Vault]] and [[Attic]].

| d2 | Find |
| --- | --- |
| 1 | A **boot** |
| 2 | Rope |

# Vault

It is dry here.
"""
FIRST_FRAME = """
import sys
from pathlib import Path
from gmdesk.cli import main
from gmdesk.desk.opening import open_desk
from gmdesk.desk.saves import Saves
from gmdesk.ui.app import GmDesk
from gmdesk.ui.desk_screen import DeskScreen
from gmdesk.ui.settings import Settings

def first_drawn(screen):
    rows = (strip.text for strip in screen._compositor.render_strips())
    screen.app.exit(("bronze door" in "".join(rows), set(sys.modules)))

DeskScreen.first_drawn = first_drawn
saves = Saves(Path(sys.argv[1]))
app = GmDesk(saves, open_desk(saves, "keep"), Settings(saves.folder))
has_scene, loaded = app.run(headless=True, size=(160, 48))
slow = {"click", "importlib.metadata", "markdown_it", "yaml", "gmdesk.commands.verbs"}
print(has_scene, *sorted(slow & loaded))
"""


@pytest.fixture
def book(saves, tmp_path):
    """An adventure whose first scene was in play, and on the screen, when its save was closed."""
    (path := tmp_path / "book.md").write_text(BOOK, encoding="utf-8")
    with open_desk(saves, "keep", adventure=str(path)) as desk:
        assert desk.run("scene quay").ok
        desk.pages.in_play(desk.game)
    assert (saves.path("keep") / CACHE).exists()
    return path


def as_drawn(desk):
    page = desk.pages.in_play(desk.game)
    links = (inline.link for block in page.blocks() for inline in inlines_in(block))
    offered = [page.offers(link.text) for link in links if isinstance(link, InlineCode)]
    return page.key, page.title, page.name, list(page.blocks()), offered, page.following, page.aloud


def opened_and_read_afresh(saves):
    with open_desk(saves, "keep") as desk:
        first = as_drawn(desk)
        desk.pages.whole(desk.game.adventure)
        return first, as_drawn(desk)


def test_the_cached_scene_is_the_scene(saves, book):
    cached, afresh = opened_and_read_afresh(saves)
    assert cached == afresh


@pytest.mark.parametrize("change", ["edit", "own page", "scene vault", "aloud 1", "damage"])
def test_a_cache_that_is_out_of_date_or_spoilt_is_passed_over(saves, book, change):
    folder = saves.path("keep")
    if change == "edit":
        book.write_text(BOOK.replace("tide is out", "tide is in"), encoding="utf-8")
    elif change == "own page":
        (folder / "pages").mkdir()
        (folder / "pages" / "attic.md").write_text("# Attic\n\nDust.", encoding="utf-8")
    elif change == "damage":
        (folder / CACHE).write_bytes((folder / CACHE).read_bytes().replace(b"tide", b"tile"))
    else:
        with open_desk(saves, "keep") as desk:
            assert desk.run(change).ok
    first, afresh = opened_and_read_afresh(saves)
    assert first == afresh


def test_an_adventure_that_has_gone_is_not_shown_from_the_cache(saves, book):
    book.unlink()
    with open_desk(saves, "keep") as desk:
        assert desk.pages.in_play(desk.game) is None


def test_the_first_frame_has_the_scene_and_waits_for_no_parser(saves):
    with open_desk(saves, "keep", adventure="escape-from-blackoon") as desk:
        assert desk.run("scene sea gate").ok and desk.run("fight turnkey x3").ok
        desk.pages.in_play(desk.game)
    command = [sys.executable, "-c", FIRST_FRAME, str(saves.folder)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.stdout.split() == ["True"], done.stderr


async def test_a_cached_scenes_commands_can_be_chosen(saves, book, launch):
    async with launch(open_desk(saves, "keep"), WIDE) as gm:
        await gm.sees("The tide is out.")
        await gm.click("Read aloud")
        assert gm.bar.value == "aloud 1 from quay"


async def test_what_is_drawn_of_a_change_is_what_textual_would_draw(saves, launch, monkeypatch):
    desk = open_desk(saves, "keep", adventure="escape-from-blackoon", seed=1)
    async with launch(desk, WIDE) as gm:
        compositor, pairs = gm.app.screen._compositor, []
        frugally = compositor.render_partial_update

        def both_ways():
            changed = set(compositor._dirty_regions)
            if ours := frugally():
                compositor._dirty_regions = changed
                theirs = Compositor.render_partial_update(compositor)
                pairs.append([each.render_segments(gm.app.console) for each in (ours, theirs)])
            return ours

        monkeypatch.setattr(compositor, "render_partial_update", both_ways)
        await gm.run("scene sea gate", "fight turnkey x20", "clock Tide 6", "attack dunna turnkey1")
        await gm.press("pagedown", "ctrl+n", "f4", "f5")
        assert pairs and all(ours == theirs for ours, theirs in pairs)
