"""The creatures that come with fifth edition."""

import json
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from gmdesk.desk import check_files
from gmdesk.desk.opening import scratch_desk
from gmdesk.library.library import Library
from gmdesk.systems.fifth.powers.books import Book
from gmdesk.systems.fifth.statblock.format import FORMAT
from scripts import bestiary
from scripts.powers import creatures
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


@pytest.mark.parametrize(("edition", "count"), [("2014", 322), ("2024", 330)])
def test_every_creature_can_be_seated_and_written_and_read_again(desk, edition, count):
    desk.run(f"rule edition {edition}")
    names = desk.library.shelves()[0].names
    assert len(names) == count and not desk.library.problem
    for name in names:
        sheet = desk.library.sheet(name)
        assert FORMAT.parse(FORMAT.write(sheet)).sheets == (sheet,)
        assert "in the SRD" not in FORMAT.shown(sheet)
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


def test_the_script_keeps_the_figures_and_takes_the_rest_from_our_own_words():
    whole = FORMAT.parse(json.dumps([LURKER])).sheets[0]
    ours = "## Marsh Lurker: Coil\ngist: It holds on.\nrider: effect grappled escape 13\n"
    sheet = bestiary.figures_only(whole, Book(ours, "ours"))
    (coil,) = sheet.actions
    assert (coil.to_hit, coil.unplayed) == (5, "It holds on.")
    assert coil.plays == "rider: effect grappled escape 13"
    assert sheet.notes == "Coil reach 15 ft."
    prose = [each.text for each in whole.entries]
    assert not bestiary.borrowed(prose, bestiary.encoded([sheet], type(sheet)))
    assert bestiary.borrowed(prose, bestiary.encoded([whole], type(whole)))


@pytest.mark.parametrize("edition", ["2014", "2024"])
def test_each_bestiary_was_written_from_the_powers_as_they_now_are(edition):
    written = {each.plays for sheet in creatures(edition) for each in sheet.entries}
    # The script adds this fact from the source itself.
    written = {
        it.replace(", uses 1 per round", "").removeprefix("uses 1 per round // ") for it in written
    }
    for power in bestiary.powers_of(edition).powers():
        assert power.lines.keys() == {"gist"} or power.in_one_line in written, power.name


def test_they_are_in_the_wheel_with_their_credit(tmp_path):
    wheel = next(WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"]))
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    files = ("bestiary/2024.jsonl", "bestiary/credit.txt", "editions/2024/spells.txt")
    assert {f"gmdesk/systems/fifth/{name}" for name in files} < {*names}
    assert "SRD 5.2.1" in Library("5e").credit
    assert "Creative Commons" in Library("5e").credit and "5e-bits" in Library("5e").credit
