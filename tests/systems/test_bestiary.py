"""The creatures that come with fifth edition."""

import json
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from gmdesk.desk import check_files
from gmdesk.desk.opening import scratch_desk
from gmdesk.library.library import BESTIARY, Library
from gmdesk.library.search import search
from gmdesk.systems.fifth.statblock.format import FORMAT
from scripts import bestiary
from tests.engine.table import play

ROOT = Path(__file__).parents[2]
LURKER = {
    "name": "Marsh Lurker",
    "hit_points": 30,
    "armor_class": 12,
    "desc": "It waits for years beneath the reeds for one careless step.",
    "special_abilities": [
        {
            "name": "Regeneration",
            "desc": "The lurker regains 7 hit points at the start of its turn.",
        },
        {"name": "Reedsong", "desc": "Whoever hears the reeds at dusk forgets the way home."},
    ],
    "actions": [
        {
            "name": "Coil",
            "desc": "Melee Weapon Attack: +5 to hit, reach 15 ft., one target. Hit: 6 (1d6 + 3)"
            " bludgeoning damage, and the target is grappled (escape DC 13). The mud remembers.",
        }
    ],
}


@pytest.fixture
def desk(tmp_path):
    return scratch_desk(rules="5e", seed=1, saves=tmp_path)


def test_every_creature_can_be_seated_and_written_and_read_again(desk):
    names = [each.name for each in search(desk.library, "")]
    assert len(names) == 322 and not desk.library.problem
    for name in names:
        sheet = desk.library.sheet(name)
        assert FORMAT.parse(FORMAT.write(sheet)).sheets == (sheet,)
        assert not any(action.text not in ("", action.unplayed) for action in sheet.actions)
        assert not desk.preview(f"fight {name}").problem


def test_a_blank_table(desk):
    play(desk, "fight goblin x4", "join adult red dragon")
    assert len(desk.game.characters) == 5
    assert play(desk, "show dragon").facts["max_hp"] == 256
    assert "escape DC 13" in play(desk, "show giant toad").text


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("undead cr 2", "Ghast, Minotaur Skeleton, Ogre Zombie, Will-o'-Wisp"),
        ("CR 24 - 30 dra", "Ancient Gold Dragon, Ancient Red Dragon"),
        ("cr25+", "Tarrasque"),
        ("goblinoid challenge 0.25-1/2", "Goblin, Hobgoblin"),
        ("crab", "Crab, Giant Crab"),
    ],
)
def test_searching(desk, words, names):
    assert (
        ", ".join(each["name"] for each in play(desk, f"library {words}").facts["found"]) == names
    )


def test_a_bad_range_is_refused(desk):
    assert "no number or range" in desk.run("library cr 1/0").text


def test_the_gms_own_wins_until_it_is_removed(desk, tmp_path):
    (file := tmp_path / "goblin.md").write_text("## Goblin\nAC 11\nHP 99\n", encoding="utf-8")
    play(desk, f"library add {file}")
    assert play(desk, "show goblin").facts["max_hp"] == 99
    assert play(desk, "library").facts == {"creatures": 322, "own": ["Goblin"]}
    play(desk, "library remove goblin")
    assert play(desk, "show goblin").facts["max_hp"] == 7
    assert "comes with the game" in desk.run("library remove goblin").text


def test_a_block_may_start_from_one_in_a_later_file(desk, tmp_path):
    (folder := tmp_path / "vault").mkdir()
    for name, base, more in (("Chief", "Raider", "ac: 19"), ("Raider", "Goblin", "hp: 20")):
        fence = f"```statblock\nname: {name}\nextends: {base}\n{more}\n```\n"
        (folder / f"{name}.md").write_text(fence, encoding="utf-8")
    assert not play(desk, f"library add {folder}").warnings
    chief = desk.library.sheet("chief")
    assert (chief.armor_class, chief.hit_points, chief.challenge) == (19, 20, "1/4")


def test_an_adventure_may_use_them(tmp_path):
    page = "---\nrules: 5e\n---\n# Cave\n\nAn [[Owlbear]]. `fight goblin x4` `hurt dire wolf 3`\n"
    (book := tmp_path / "book.md").write_text(page, encoding="utf-8")
    assert not check_files.check(str(book))


def test_the_script_keeps_the_figures_and_says_where_there_is_more():
    source = json.dumps([LURKER])
    whole = FORMAT.parse(source).sheets[0]
    sheet = bestiary.figures_only(whole)
    assert sheet.actions[0].unplayed == "Grapples, escape DC 13; more in the SRD."
    assert "7 hit points" in sheet.traits[0].text and sheet.traits[1].text == "More in the SRD."
    assert sheet.notes == "Coil reach 15 ft."
    assert not bestiary.borrowed(source, bestiary.encoded([sheet], type(sheet)))
    assert bestiary.borrowed(source, bestiary.encoded([whole], type(whole)))


def test_they_are_in_the_wheel_with_their_credit(tmp_path):
    wheel = next(WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"]))
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    assert {f"gmdesk/systems/fifth/{name}" for name in (BESTIARY, "bestiary/credit.txt")} < {*names}
    assert "Creative Commons" in Library("5e").credit and "5e-bits" in Library("5e").credit
