"""Whatever can be read or typed is written so that it reads back the same."""

from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmdesk.base.errors import Refusal
from gmdesk.engine.sheets.text import parse_with
from gmdesk.systems.cortex.statblock.format import FORMAT as CORTEX
from gmdesk.systems.target_number.statblock.format import FORMAT as TARGET_NUMBER

CASES = Path(__file__).parents[1] / "cases"
SAMPLES = sorted(set(CASES.glob("*.md")) - set(CASES.glob("any-*")))
QUICK = settings(max_examples=150, derandomize=True, deadline=None, database=None)

PIECES = [
    *'\n\n\n,,;:/|()[]+-"*_#>.=\\`',
    *["d4", "d6", "d8", "d12+d2", "d7", "2", "+1", "1d6+1", "W", "S", "x", "é", "ß", "[b]", "[/b]"],
    *["Agility", "str", "Health", "Evade", "Armor", "LP", "Resistance", "Initiative", "Name:"],
    *["\nSkills:", "\nAssets:", "\nWeapons:", "Traits", "Notes:", "\n## ", "\n- ", "none", "drop"],
    *["Guns", "melee", "Melee Weapons", "Swords", "Old Tom", "(Agi + Swords)", "to-hit", "again"],
    *["skill", "asset", "weapon", "Guns d6", "Axe d8", "(Pistols d8)"],
    *["\nGear:", "\nUses:", "\nSpells:", "gear", "uses", "spell", "per day", "a", "x2", "1,000"],
    *["(wil + lore, easy)", "(ammo bolts)", "ammo", "she"],
]
SOUP = st.lists(
    st.tuples(st.sampled_from(PIECES) | st.text(max_size=2), st.sampled_from([" ", " ", ""])),
    max_size=30,
).map(lambda parts: "".join(piece + gap for piece, gap in parts))
ODD = SOUP.map(lambda text: text.replace('"', "")[:40])
FORMATS = {"cortex": CORTEX, "target-number": TARGET_NUMBER}
RULES = st.sampled_from(list(FORMATS))


def parse(text):
    return parse_with(text, FORMATS.values())


def write(sheet):
    return FORMATS[sheet.rules].write(sheet)


def assert_reads_back(sheets):
    parsed = parse("\n".join(map(write, sheets)))
    assert parsed.sheets == tuple(sheets)
    assert not any(problem.error for problem in parsed.problems)


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_the_written_layout(path):
    text = path.read_text(encoding="utf-8")
    assert "\n".join(map(write, parse(text).sheets)) == text


@QUICK
@given(SOUP, st.sampled_from(["\nAgi d8, Str d6\n", "\nHealth 8, Evade 9\n"]), SOUP)
def test_whatever_is_read(above, stats, below):
    text = above + stats + below
    parsed = parse(text)
    assert all(1 <= problem.line <= len(text.splitlines()) + 1 for problem in parsed.problems)
    assert_reads_back(parsed.sheets)


@QUICK
@given(SOUP, RULES, ODD, ODD, SOUP)
def test_whatever_is_typed(name, rules, first, second, stats):
    sheets = [FORMATS[rules].improvise("Thug", "")]
    with suppress(Refusal):
        sheets.append(FORMATS[rules].improvise(name, ""))
    for line in (
        f'skill "{first}" d6',
        f'"{first}"/"{second}" d8',
        f'guns/"{first}" d8',
        f'asset "{first}" d4 ("{second}")',
        f'complication "{second}"',
        f'weapon "{second}" d6',
        f'weapon Axe d6 (agi + "{second}")',
        f'weapon Bow d6 (ammo "{first}")',
        f'gear "{first}", 3 "{second}"',
        f"gear {first}",
        f'uses "{second}" 2 per day',
        f'spell "{first}" 2d6',
        f'spell "{first}" (wil + lore, easy, "{second}")',
        f'drop "{first}"',
        stats,
    ):
        FORMATS[rules].starts_stats(line)
        with suppress(Refusal):
            sheets.append(FORMATS[rules].amend(sheets[-1], line)[0])
    assert_reads_back(sheets)


@pytest.mark.parametrize("typed", ['asset "Sel\ufb01sh\u200b" d4', 'weapon "A\xadxe \u200b" d6'])
def test_a_typed_name_loses_what_a_pasted_one_does(typed):
    assert_reads_back([CORTEX.improvise("Thug", typed)])


def test_a_name_that_looks_like_forum_tags():
    assert_reads_back([CORTEX.improvise("Thug", 'asset "[b]Big[/b]" d4')])


def test_the_examples_in_the_manual():
    manual = (CASES.parents[1] / "docs" / "sheets.md").read_text(encoding="utf-8")
    examples = [part.split("```")[0] for part in manual.split("```statblock\n")[1:]]
    results = [parse(example) for example in examples]
    assert [parsed.problems for parsed in results] == [(), ()]
    assert [write(parsed.sheets[0]) for parsed in results] == examples
