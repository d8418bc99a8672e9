"""The library, in a game that comes with no creatures of its own."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from gmdesk.desk import check_files
from gmdesk.desk.opening import open_desk, scratch_desk
from gmdesk.desk.saves import Saves
from gmdesk.library import shelf
from gmdesk.library import writing as storage
from gmdesk.library.files import Gathered
from gmdesk.library.library import Library
from tests.engine.table import play

NAMES = ("Goblin", "Goblin Boss", "Giant Rat", "Old Red Dragon", "Old Blue Dragon", "Wolf")


def block(name, strength="d6"):
    others = "Vitality d6, Alertness d6, Intelligence d6, Willpower d6"
    return f"## {name}\nAgility d6, Strength {strength}, {others}\n\n"


@pytest.fixture
def saves(tmp_path):
    return Saves(tmp_path / "saves")


@pytest.fixture
def shelve(tmp_path):
    def shelve(desk, text, name="blocks.md"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return desk.run(f"library add {tmp_path / name}")

    return shelve


@pytest.fixture
def desk(saves, shelve):
    """A blank table, whose library was filled from another save."""
    with open_desk(saves, "first") as first:
        assert shelve(first, "".join(map(block, NAMES))).facts["added"] == list(NAMES)
    with open_desk(saves, "game", seed=1) as desk:
        yield desk


def seated(desk):
    return [one.name for one in desk.game.characters.values()]


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("fight goblin x2", ["Goblin 1", "Goblin 2"]),
        ("fight old red dragon=12 wolf", ["Old Red Dragon", "Wolf"]),
        ("fight old red", ["Old Red Dragon"]),
        ("add goblin boss goblin", ["Goblin Boss", "Goblin"]),
        ("add goblin, boss", ["Goblin", "Goblin Boss"]),
        ('add "GIANT rat" wol', ["Giant Rat", "Wolf"]),
    ],
)
def test_a_blank_table_knows_its_names(desk, line, names):
    play(desk, line)
    assert seated(desk) == names


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("fight dragon", "could be Old Red Dragon or Old Blue Dragon"),
        ("fight golbin", "Did you mean Goblin?"),
        ("show wolv", "Did you mean Wolf?"),
        ("add xyzzy", "library WORDS"),
        ("library remove gob", "could be Goblin or Goblin Boss"),
        ("library remove xyzzy", "has no “xyzzy”"),
        ("library add nowhere.md", "Cannot read nowhere.md"),
        ("library add", "Give a file or a folder"),
    ],
)
def test_a_slip_is_refused(desk, line, said):
    reply = desk.run(line)
    assert not reply.ok and said in reply.text


def test_join_show_and_forecast_reach_it(desk):
    play(desk, "new pc Mira", "fight wolf", "join giant rat x2")
    assert seated(desk) == ["Mira", "Wolf", "Giant Rat 1", "Giant Rat 2"]
    assert play(desk, "show old blue dragon").facts["presence"] == "unseated"
    assert play(desk, "forecast goblin x2").facts["forecast"]["fights"]


def test_the_save_comes_first(desk):
    play(desk, "new npc Gobbo", "new npc Giant", "new npc Rat", "new npc Dire Wolf")
    play(desk, "fight gob giant rat wolf")
    assert seated(desk) == ["Gobbo", "Giant", "Rat", "Dire Wolf"]
    assert play(desk, "show wolf").facts["name"] == "Dire Wolf"
    play(desk, "add gob", "add wolf x1")
    assert seated(desk)[-2:] == ["Gobbo 2", "Wolf"]


def test_a_sheet_of_the_save_wins_over_its_namesake(desk):
    play(desk, "new npc Wolf strength d12", "add wolf x2")
    assert len({str(one.sheet) for one in desk.game.characters.values()}) == 1


def test_completion(desk):
    def offered(line):
        found = desk.complete(line)
        return [line[: found.start] + each.text for each in found.choices if each.note == "library"]

    assert offered("fight gob") == ["fight goblin", 'fight "Goblin Boss"']
    assert offered("fight wolf old r") == ['fight wolf "Old Red Dragon"']
    assert offered("library remove wo") == ["library remove wolf"]
    assert offered("fight ") == offered("fight goblin ") == []


def test_a_key_decodes_no_sheet_to_find_names(desk, monkeypatch):
    monkeypatch.setattr(shelf, "_sheet_in", None)
    assert len(desk.complete("fight gob").choices) == 2
    assert "could be" in desk.preview("fight gob").problem
    assert len(play(desk, "library dragon").facts["found"]) == 2


def test_it_is_no_save_and_a_save_needs_none_of_it(desk, saves):
    play(desk, "fight goblin x2")
    desk.close()
    assert {each.name for each in saves.listing()} == {"first", "game"}
    shutil.rmtree(saves.folder / ".library")
    with open_desk(saves, "game") as again:
        play(again, "undo", "redo", "add goblin", "show goblin1")
    assert not saves.verify("game")


def test_each_game_has_its_own(desk, saves):
    with open_desk(saves, "other", rules="target-number") as other:
        assert not other.run("add goblin").ok
    assert not scratch_desk().run("add goblin").ok


@pytest.mark.parametrize("change", ["replace", "remove"])
def test_a_displaced_block_can_be_brought_back(desk, shelve, change):
    before = desk.library.sheet("wolf")
    replacing = change == "replace"
    reply = shelve(desk, block("WOLF", "d12")) if replacing else play(desk, "library remove wolf")
    assert desk.library.sheet("wolf") != before
    play(desk, reply.text.partition("To go back: ")[2])
    assert desk.library.sheet("wolf") == before


def test_a_folder_loads_all_that_can_be_read(desk, tmp_path):
    (folder := tmp_path / "my vault" / "deep").mkdir(parents=True)
    (folder / "a.md").write_text(
        block("Bat") + "## Broken\nSkills: Guns d4\n\n" + block("Eel"), "utf-8"
    )
    (folder / "b.txt").write_text(block("Bat", "d8") + block("Wolf"), "utf-8-sig")
    (folder / "c.md").write_bytes(b"\xff\xfe")
    reply = play(desk, f'library add "{folder.parent}"')
    assert reply.facts == {"added": ["Bat", "Eel"], "replaced": [], "unchanged": 1}
    said = "\n".join(reply.warnings)
    assert "a.md, line " in said and "Bat is left out" in said and "c.md is not UTF-8" in said


def test_desks_that_write_at_once_lose_nothing(saves, shelve):
    def add(number):
        return shelve(scratch_desk(saves=saves.folder), block(f"Imp{number}"), f"{number}.md").ok

    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(add, range(16)))
    assert play(scratch_desk(saves=saves.folder), "library").facts["creatures"] == 16


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[:-20],
        lambda data: b"\xff" + data[1:],
        lambda data: data.replace(b'"name":"Old Blue', b'"name"!"Old Blue'),
    ],
)
def test_damage_costs_only_the_lines_that_it_is_on(desk, shelve, spoil):
    file = desk.library.own_file
    file.write_bytes(spoilt := spoil(file.read_bytes()))
    play(desk, "add wolf")
    lost = desk.run('add "Old Blue Dragon"')
    assert lost.ok or "is damaged at line" in lost.text
    assert "is damaged at line" in play(desk, "library").warnings[0]
    assert "damaged-1.jsonl" in shelve(desk, block("Bat")).warnings[0]
    assert (file.parent / "damaged-1.jsonl").read_bytes() == spoilt
    assert not play(desk, "library").warnings


def test_a_newer_library_is_left_alone(desk, shelve):
    file = desk.library.own_file
    file.write_bytes(newer := file.read_bytes().replace(b'"format":2', b'"format":9'))
    assert "newer gmdesk" in shelve(desk, block("Bat")).text and file.read_bytes() == newer


def test_its_limit(desk, shelve, monkeypatch):
    monkeypatch.setattr(storage, "MAX_SHEETS", len(NAMES))
    assert "past the limit" in shelve(desk, block("Bat")).text
    assert not desk.library.sheet("bat")


def test_an_adventure_may_name_its_creatures(desk, saves, tmp_path):
    page = "# Cave\n\nA [[Giant Rat]]. `hurt old red dragon 2` `fight goblin x4`\n"
    (book := tmp_path / "book.md").write_text(page, encoding="utf-8")
    assert not check_files.check(str(book), saves.folder)
    assert len(check_files.check(str(book))) == 3


def test_one_long_file_shows_its_progress(tmp_path):
    file = tmp_path / "eels.md"
    file.write_text("".join(f"## Eel {n}\nAC 9, HP 9\n" for n in range(10)), encoding="utf-8")
    shares = []
    Gathered(file, Library("5e"), lambda done, total: shares.append(done / total))
    assert shares == sorted(shares) and len(set(shares)) == 20
