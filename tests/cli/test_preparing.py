"""`gmdesk check` and `gmdesk new`."""

import json

import pytest

from gmdesk import adventure
from gmdesk.desk.checking import check
from tests.game.table import CASES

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


@pytest.mark.parametrize("name", [each.name for each in adventure.bundled()])
def test_the_bundled_adventures_are_sound(name):
    assert check(name) == []


@pytest.mark.parametrize("rules", ["cortex", "target-number"])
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
