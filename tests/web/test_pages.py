"""What can be said of the pages without a browser. tests/browser has the rest."""

import re
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder
from PIL import Image

from gmdesk.desk.opening import open_desk
from gmdesk.desk.players.seats import Seats
from gmdesk.desk.saves import Saves
from gmdesk.views.players.seat import TV
from gmdesk.web import pages
from tests.commands.phones import Phone
from tests.engine.table import play

ROOT = Path(__file__).parents[2]


def view_of(desk, *lines, tv=False):
    for line in lines:
        assert desk.run(line).ok, line
    seat = TV if tv else desk.game.party[0].id
    return Seats(desk.save.folder).views([seat])[seat]


@pytest.mark.parametrize("tv", [False, True])
def test_a_page_has_a_place_for_each_part_and_nothing_inline(desk, tv):
    view = view_of(desk, "fight", "say Hello", "tell mira Run", "ask party agi vs 7", tv=tv)
    page = pages.document(view)
    for name, html in pages.parts(view).items():
        assert len(re.findall(rf'id="{name}"[^>]*>{re.escape(html)}</', page)) == 1
    assert not re.search(r"<style|\sstyle=|\son\w+=|<script(?![^>]* src=)|://", page)


def test_only_the_parts_that_a_command_touches_change(desk):
    before = pages.parts(view_of(desk, "say Hello"))
    after = pages.parts(view_of(desk, "tell mira Run"))
    assert [name for name in after if after[name] != before[name]] == ["told"]


def test_the_tv_shows_a_handout_until_the_scene_ends(desk, tmp_path):
    Image.new("L", (1, 1)).save(picture := tmp_path / "map.gif")
    assert "<img" not in pages.document(view_of(desk, f"handout {picture} mira", tv=True))
    assert "<img" in pages.document(view_of(desk, f"handout {picture}", "say Look.", tv=True))
    assert "<img" not in pages.document(view_of(desk, "scene Later", tv=True))
    assert "<img" in pages.document(view_of(desk))


@pytest.mark.parametrize("name", ["", "../pages.py", "../templates/seat.html", "PAGE.CSS"])
def test_only_the_static_files_are_assets(name):
    assert pages.asset(name) is None


def test_the_templates_and_static_files_are_in_the_wheel(tmp_path):
    wheel = next(WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"]))
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
    static, templates = (
        list((ROOT / "gmdesk/web" / each).iterdir()) for each in ("static", "templates")
    )
    assert {path.relative_to(ROOT).as_posix() for path in static + templates} <= names
    assert all(pages.asset(path.name).content == path.read_bytes() for path in static)


def test_the_tv_says_whom_an_ask_is_waiting_for(desk):
    def awaited(*lines):
        return re.sub("<.*?>", "", pages.parts(view_of(desk, *lines, tv=True))["awaited"])

    assert awaited("ask party agi vs 7 blind") == "Still to roll: Mira Vale, Bram Oake"
    assert awaited("ask mira=5") == "Still to roll: Bram Oake"
    assert awaited("ask rest") == ""
    assert awaited("hide mira", "ask party agi") == "Still to roll: Bram Oake"


@pytest.mark.parametrize(
    ("line", "detail"),
    [
        ("roll mira agi vs 7 rolled 5", "Agility d10[5]"),
        ("roll party agi vs 7", "Mira Vale: Agility d10["),
    ],
)
def test_dice_are_given_a_name_only_among_several(desk, line, detail):
    html = pages.parts(view_of(desk, line))["latest"]
    assert re.sub("<.*?>", "", html.split('<p class="detail">')[1]).startswith(detail)


def test_a_player_hears_the_initiative_that_they_rolled(desk):
    assert not view_of(desk, "ask initiative", "ask bram=3").history
    total = Phone(desk, "Mira").answer().entry.results[0].roll.total
    said = f"Mira Vale rolls {total} for Initiative."
    assert f'data-result="{said}"' in pages.parts(view_of(desk))["latest"]
    assert said in pages.parts(view_of(desk, tv=True))["results"]


def test_no_turn_is_signalled_to_someone_who_has_yet_to_roll_initiative(desk):
    assert view_of(desk, "fight mira=20 bram=2 guard=1 warden=1", "ask initiative").turn == ""
    assert view_of(desk, "ask mira=12").turn == "now"
    assert view_of(desk, "ask mira agi").turn == "now"


def test_the_dead_get_no_turn_and_a_sheet_has_no_ruling_for_the_gm(tmp_path):
    with open_desk(Saves(tmp_path), "game", rules="5e") as desk:
        view = view_of(desk, "new pc Mira wizard 7", "fight mira=20 ogre=1")
        assert "Your turn" in pages.parts(view)["turn"]
        assert (
            "Arcane Recovery" in (sheet := pages.parts(view)["sheet"])
            and "Use it again" not in sheet
        )
        assert "Your turn" not in pages.parts(view_of(desk, "kill mira"))["turn"]


@pytest.mark.parametrize("line", ["aloud off", "scene Yard", "go yard", "fight guard"])
def test_a_picture_has_the_stage_until_the_gm_moves_on(desk, tmp_path, line):
    Image.new("L", (2, 2)).save(tmp_path / "map.png")
    play(desk, "new place Yard", f"handout {tmp_path}/map.png", "say Look.", "hide warden")
    play(desk, *["roll mira agi"] * 60)
    seats = Seats(desk.save.folder)
    assert seats.views([TV])[TV].on_show
    play(desk, line)
    assert seats.catch_up() and not seats.views([TV])[TV].on_show
