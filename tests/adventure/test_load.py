import shutil
import subprocess
import sys

import pytest

from gmdesk.adventure import sources
from gmdesk.adventure.check import findings, inline_code
from gmdesk.adventure.create import create
from gmdesk.adventure.load import load
from gmdesk.adventure.sources import bundled, fingerprint, locate
from gmdesk.base.errors import Refusal

DARIUS = "## Darius\nHealth 20, Evade 12, Initiative 1d10\n"


def titles(adventure):
    return [scene.title for scene in adventure.scenes]


def test_bundled_adventures_open_by_part_of_their_name_and_are_sound():
    listings = bundled()
    assert listings[0].name == locate("Blackoon") == locate("escape from")
    for listing in listings:
        adventure = load(listing.name)
        assert (adventure.title, adventure.rules) == (listing.title, listing.rules)
        assert adventure.party and not adventure.editable
        assert findings(adventure) == []


def test_an_existing_path_wins_over_a_bundled_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "blackoon").mkdir()
    assert locate("blackoon") == str(tmp_path.resolve() / "blackoon")
    with pytest.raises(Refusal, match="Did you mean escape-from-blackoon"):
        locate("blakoon")


def test_loading_leaves_the_markdown_parser_unimported():
    script = (
        "import sys; from gmdesk.adventure.load import load;"
        "from gmdesk.adventure.random_tables import random_tables;"
        "assert random_tables(load('escape-from-blackoon'));"
        "assert 'markdown_it' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_a_vault_is_read_in_natural_order_without_its_clutter(opened, sheet):
    adventure = opened(
        {
            "10 End.md": "The end.",
            "2 Transaction/b.markdown": "# B",
            "2 Transaction/Index.md": "# Act",
            "1 Start.TXT": "Go.",
            "Readme.md": "# The Keep\n## Hook",
            "Party.md": "---\ntags: [pc]\n---\n" + sheet("Mira"),
            "CAST.md": sheet("Guard"),
            ".trash/old.md": "# Old",
            "attachments/licence.txt": "Terms",
            "map.png": b"\x89PNG",
        }
    )
    assert titles(adventure) == ["The Keep", "Hook", "1 Start", "Act", "B", "10 End"]
    assert [sheet.name for sheet in (*adventure.party, *adventure.cast)] == ["Mira", "Guard"]
    assert (adventure.title, adventure.rules, adventure.problems) == ("The Keep", "cortex", ())
    assert adventure.editable


def test_headings_of_both_kinds_make_a_tree(opened):
    adventure = opened(
        "Intro\n\nGate\n====\n#tag\n```\n# no\n```\n### The *Deep* [[Hall|Well]] ##\nwet\nfloor\n"
        "---\n\nYard\n----\n%%\n# Cut\n%%\n# End"
    )
    assert [(s.title, s.level, s.line) for s in adventure.scenes] == [
        ("keep", 0, 1),
        ("Gate", 0, 3),
        ("The Deep Well", 1, 9),
        ("Yard", 1, 14),
        ("End", 0, 19),
    ]
    assert adventure.scene("well").text == "wet\nfloor\n---"


def test_namesakes_stay_reachable_and_keys_outlive_a_move(opened, tmp_path):
    adventure = opened("# The Crypt\n## Loot\n# Hall\n## Loot\n## Loot\n## Loot 2")
    for scene in adventure.scenes:
        assert adventure.scene(scene.key) is adventure.scene(scene.name) is scene
    assert adventure.scene("crypt").title == "The Crypt"
    with pytest.raises(Refusal, match=r"Loot \(The Crypt\), Loot \(Hall\)"):
        adventure.scene("loot")
    moved = load(str(shutil.move(adventure.folder, tmp_path / "elsewhere")))
    assert [s.key for s in moved.scenes] == [s.key for s in adventure.scenes]


@pytest.mark.parametrize(
    "front",
    [
        "---\ntitle: The Keep\nrules: target-number\n---\n",
        '\ufeff\r\n--- \r\nTitle: "The Keep"\r\nx:\r\n- a\r\nRules: Target Number # y\r\n---\r\n',
    ],
)
def test_front_matter_as_people_write_it(folder, front):
    adventure = load(str(folder({"one.md": front + "# Gate"}) / "one.md"))
    assert (adventure.title, adventure.rules) == ("The Keep", "target-number")
    assert titles(adventure) == ["Gate"]


def test_front_matter_that_is_not_at_the_top_is_pointed_out(opened):
    adventure = opened("# Keep\n\n---\nrules: cortex\ntitle: Keep\n---\n")
    assert [(f.line, "very top" in f.message) for f in adventure.problems] == [(4, True)]


def test_stat_blocks_join_the_cast_and_clashes_are_found(opened, sheet):
    quoted = "".join(
        f"> {line}\n" for line in f"[!note]\n```statblock\n{sheet('Rat')}```".split("\n")
    )
    other_rat = sheet("Rat").replace("Agility d6", "Agility d8")
    adventure = opened(f"# A\n{quoted}\n```statblock\n{DARIUS}```\n```statblock\n{other_rat}```")
    assert [sheet.name for sheet in adventure.cast] == ["Rat", "Darius"]
    assert adventure.rules is None
    other_rules, twice = findings(adventure)
    assert (other_rules.line, twice.line) == (9, 13)
    assert "target-number" in other_rules.message and "different sheet" in twice.message


def test_a_bad_rating_is_found_on_its_own_line(opened, sheet):
    adventure = opened(f"# A\n\n```statblock\n{sheet('Rat')}Skills: Covert d7\n```")
    assert {finding.line for finding in adventure.problems} == {6}


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b" \n", "empty"), (b"caf\xe9", "not UTF-8"), (b"x" * 2_000_001, "limit of 2 MB")],
    ids=["empty", "latin-1", "large"],
)
def test_an_unreadable_file_is_a_finding_in_a_folder_and_a_refusal_alone(opened, content, cause):
    adventure = opened({"good.md": "# Gate", "bad.md": content})
    (finding,) = adventure.problems
    assert titles(adventure) == ["Gate"]
    assert "bad.md" in finding.message and cause in finding.message
    with pytest.raises(Refusal, match=f"bad.md .*{cause}"):
        load(str(finding.file))


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "has no scenes"),
        ({"a.md": "---\nrules: chess\n---\nx"}, "a.md, line 2: .*cortex, target-number"),
        ({f"{n}.md": "x" for n in range(4)}, "limit of 3 text files"),
        ({f"{n}.md": "x" * 600_000 for n in range(2)}, "limit of 1 MB of text"),
    ],
)
def test_refusals(opened, monkeypatch, files, message):
    monkeypatch.setattr(sources, "MAX_FILES", 3)
    monkeypatch.setattr(sources, "MAX_TOTAL_BYTES", 1_000_000)
    with pytest.raises(Refusal, match=message):
        opened(files)


@pytest.mark.skipif(sys.platform == "win32", reason="Symbolic links need a privilege there")
def test_symbolic_links_never_leave_the_folder(folder, tmp_path):
    root = folder({"a.md": "# Gate"})
    (tmp_path / "diary.md").write_text("# Diary")
    (root / "out.md").symlink_to(tmp_path / "diary.md")
    (root / "up").symlink_to(tmp_path)
    (root / "round").symlink_to(root)
    (root / "loop.md").symlink_to(root / "loop.md")
    adventure = load(str(root))
    assert titles(adventure) == ["Gate"]
    assert [finding.file.name for finding in adventure.problems] == ["loop.md", "out.md", "up"]


def test_the_fingerprint_follows_the_text_and_survives_a_missing_folder(folder):
    source = str(folder({"a.md": "# Gate"}))
    prints = [fingerprint(source)]
    folder({".obsidian/workspace.md": "x", "map.png": "x"})
    assert fingerprint(source) == prints[0]
    for change in ({"a.md": "# Gates"}, {"b.md": "# Yard"}):
        prints.append(fingerprint(str(folder(change))))
    shutil.rmtree(source)
    assert len({*prints, fingerprint(source)}) == 4
    with pytest.raises(Refusal, match="Old Keep is not there"):
        load(source)


@pytest.mark.parametrize("rules", ["cortex", "target-number", "any"])
def test_a_new_adventure_is_sound_and_never_overwritten(tmp_path, rules):
    root = tmp_path / "the-old-mill"
    create(root, rules)
    adventure = load(str(root))
    assert (adventure.title, adventure.rules) == ("The Old Mill", rules)
    assert findings(adventure) == []
    assert [sheet.name for sheet in adventure.cast] == ["Toll Keeper", "Robber"]
    assert "fight robber x2" in [code for _, _, code in inline_code(adventure)]
    (root / "README.md").write_text("mine")
    with pytest.raises(Refusal, match="already exists"):
        create(root, rules)
    assert (root / "README.md").read_text() == "mine"


@pytest.mark.parametrize(
    ("front", "hint", "asked_first"),
    [
        ("", None, "cortex"),
        ("", "target-number", "target-number"),
        ("---\nrules: target-number\n---\n", "cortex", "target-number"),
    ],
)
def test_the_stated_rules_are_asked_first_and_else_the_callers(folder, front, hint, asked_first):
    assert load(str(folder({"a.md": f"{front}# Gate"})), hint).sheet_rules == asked_first
