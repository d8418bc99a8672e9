"""Whatever can be read or typed is written so that it reads back the same."""

from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmdesk.base.errors import Refusal
from gmdesk.sheets import amend, improvise, read_sheets, starts_stats, write_sheet

CASES = Path(__file__).parents[1] / "cases"
QUICK = settings(max_examples=150, derandomize=True, deadline=None, database=None)

PIECES = [
    *'\n\n\n,,;:/|()[]+-"*_#>.=\\`',
    *["d4", "d6", "d8", "d12+d2", "d7", "2", "+1", "1d6+1", "W", "S", "x", "é", "ß", "[b]", "[/b]"],
    *["Agility", "str", "Health", "Evade", "Armor", "LP", "Resistance", "Initiative", "Name:"],
    *["\nSkills:", "\nAssets:", "\nWeapons:", "Traits", "Notes:", "\n## ", "\n- ", "none", "drop"],
    *["Guns", "melee", "Melee Weapons", "Swords", "Old Tom", "(Agi + Swords)", "to-hit", "again"],
    *["skill", "asset", "weapon", "Guns d6", "Axe d8", "(Pistols d8)"],
]
SOUP = st.lists(
    st.tuples(st.sampled_from(PIECES) | st.text(max_size=2), st.sampled_from([" ", " ", ""])),
    max_size=30,
).map(lambda parts: "".join(piece + gap for piece, gap in parts))
ODD = SOUP.map(lambda text: text.replace('"', "")[:40])
RULES = st.sampled_from(["cortex", "target-number"])


def assert_reads_back(sheets):
    reading = read_sheets("\n".join(map(write_sheet, sheets)))
    assert reading.sheets == tuple(sheets)
    assert not any(problem.error for problem in reading.problems)


@pytest.mark.parametrize("path", sorted(CASES.glob("*.md")), ids=lambda path: path.name)
def test_the_written_layout(path):
    text = path.read_text(encoding="utf-8")
    assert "\n".join(map(write_sheet, read_sheets(text).sheets)) == text


@QUICK
@given(SOUP, st.sampled_from(["\nAgi d8, Str d6\n", "\nHealth 8, Evade 9\n"]), SOUP)
def test_whatever_is_read(above, stats, below):
    text = above + stats + below
    reading = read_sheets(text)
    assert all(1 <= problem.line <= len(text.splitlines()) + 1 for problem in reading.problems)
    assert_reads_back(reading.sheets)


@QUICK
@given(SOUP, RULES, ODD, ODD, SOUP)
def test_whatever_is_typed(name, rules, first, second, stats):
    sheets = [improvise("Thug", rules, "")]
    with suppress(Refusal):
        sheets.append(improvise(name, rules, ""))
    for line in (
        f'skill "{first}" d6',
        f'"{first}"/"{second}" d8',
        f'guns/"{first}" d8',
        f'asset "{first}" d4 ("{second}")',
        f'complication "{second}"',
        f'weapon "{second}" d6',
        f'weapon Axe d6 (agi + "{second}")',
        f'drop "{first}"',
        stats,
    ):
        starts_stats(line, rules)
        with suppress(Refusal):
            sheets.append(amend(sheets[-1], line))
    assert_reads_back(sheets)


def test_the_examples_in_the_manual():
    manual = (CASES.parents[1] / "docs" / "sheets.md").read_text(encoding="utf-8")
    examples = [part.split("```")[0] for part in manual.split("```statblock\n")[1:]]
    readings = [read_sheets(example) for example in examples]
    assert [reading.problems for reading in readings] == [(), ()]
    assert [write_sheet(reading.sheets[0]) for reading in readings] == examples
