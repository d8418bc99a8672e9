"""`gmdesk check` and `gmdesk new`."""

import json

import pytest

from gmdesk.adventure.sources import bundled
from gmdesk.desk.check_files import check
from tests.engine.table import CASES

FLAWED = """\
# The Gate

Try `roll mira agi+athletics vs hard`, or `roll mira agi+sowrds vs hard`.
Then `add gaurd x2` and `fight guard x2`.
See [[Nowhere]] and `import pc secrets.md`.

| d6 | Weather |
| --- | --- |
| 1-2 | Rain |
| 5-6 | Sun |

```statblock
## Guard
Agility d7, Strength d6, Vitality d6, Alertness d6, Intelligence d6, Willpower d6
```
"""


@pytest.mark.parametrize("name", [each.name for each in bundled()])
def test_the_bundled_adventures_are_sound(name):
    assert check(name) == []


@pytest.mark.parametrize("rules", ["cortex", "target-number", "any", "5e"])
def test_a_new_adventure_is_sound_and_is_never_overwritten(gmdesk, rules):
    assert gmdesk("new", "My Tale", "--rules", rules)[0] == 0
    assert gmdesk("check", "My Tale") == (0, "0 errors, 0 warnings.\n", "")
    code, _, err = gmdesk("new", "My Tale")
    assert code == 1 and "My Tale" in err


def test_check_gives_file_and_line(gmdesk, tmp_path):
    (tmp_path / "tale").mkdir()
    (tmp_path / "tale/gate.md").write_text(FLAWED, encoding="utf-8")
    (tmp_path / "tale/party.md").write_bytes((CASES / "party.md").read_bytes())
    code, out, _ = gmdesk("check", "tale", "--json")
    problems = json.loads(out)["problems"]
    expected = [(3, "sowrds"), (4, "gaurd"), (5, "Nowhere"), (5, "files"), (7, "3"), (14, "d7")]
    assert code == 1
    assert len(problems) == len(expected), problems
    for problem, (line, word) in zip(problems, expected, strict=True):
        assert problem["file"].endswith("gate.md")
        assert problem["line"] == line and word in problem["message"]


def test_check_reads_a_file_of_sheets(gmdesk, tmp_path):
    text = (CASES / "cast.md").read_text(encoding="utf-8")
    (tmp_path / "foes.txt").write_text(text.replace("Athletics d4", "Athletics d5"), "utf-8")
    code, out, _ = gmdesk("check", "foes.txt")
    assert code == 1 and out.startswith("foes.txt:3: error: ")


def test_check_names_what_is_missing(gmdesk):
    code, _, err = gmdesk("check", "nowhere")
    assert code == 1 and "nowhere" in err


VAULT = {
    "Home.md": "To [[The Port]], [[Old Town#Docks]] or [[Quay]]. Use `rest`, then `table loot`.",
    "Harbour.md": "---\naliases:\n  - The Port\n  - 'Old Town'\ntags:\n  - x\n---\n## Docks\n"
    "| Roll (d4) | Loot |\n| - | - |\n| 1-4 | Rope |\n",
    "Jetty.md": "---\naliases: [Pier, Quay]\n---\nFog.",
    "Daily.md": "[[{{date}}]]",
    "Old Meg.md": "```statblock\nAgi d6 Str d6 Vit d6 Ale d8 Int d8 Wil d8\n```\n"
    "`roll meg ale+perception vs hard`\n`roll meg ale+percpetion`",
}


def test_an_ordinary_vault_shows_only_its_real_mistake(tmp_path):
    for name, text in VAULT.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    (finding,) = check(str(tmp_path))
    assert (finding.file.name, finding.line) == ("Old Meg.md", 5)
    assert "Did you mean Perception?" in finding.message


def test_a_lone_page_is_checked_as_one_though_it_holds_a_stat_block(tmp_path):
    page = tmp_path / "fen.md"
    page.write_text("# Fen\n`roll 2d6` [[Nowhere]]\n## Hag\nAgi d8, Str d6\n", encoding="utf-8")
    (finding,) = check(str(page))
    assert finding.line == 2 and "Nowhere" in finding.message


def test_check_says_what_is_withheld_and_still_passes(gmdesk, tmp_path):
    (tmp_path / "toll.md").write_text("# Toll\n> GM note: He is the heir.\n", encoding="utf-8")
    assert gmdesk("check", "toll.md")[:2] == (
        0,
        "toll.md:2: note: “GM note: He is the heir.” is not read aloud: it is labelled “GM note”.\n"
        "0 errors, 0 warnings, 1 note.\n",
    )
    report = json.loads(gmdesk("check", "toll.md", "--json")[1])
    assert (report["ok"], report["problems"], len(report["notes"])) == (True, [], 1)


def test_a_lone_page_with_a_quoted_stat_block_is_told_of(tmp_path):
    page = tmp_path / "fen.md"
    page.write_text("# Fen\n> Reeds.\n\n> **Hag**\n> Agi d8, Str d6\n", encoding="utf-8")
    assert [each.line for each in check(str(page)) if "stat block" in each.message] == [4]
