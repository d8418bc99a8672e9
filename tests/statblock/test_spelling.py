"""How names are spelled."""

import pytest

from gmdesk.engine.state.installed import parse_sheets
from gmdesk.statblock.spelling import tidy_name


def test_tidy_name():
    assert tidy_name(' Owen\t"Sparks"  \x1bG ') == "Owen “Sparks” G"
    assert tidy_name("[b]x") == "[b]x"
    assert len(tidy_name("x" * 99)) == 60


@pytest.mark.parametrize(
    ("rules", "stats"),
    [
        ("cortex", "Agi d6 Str d6 Vit d6 Ale d6 Int d6 Wil d6"),
        ("target-number", "Health 8 Evade 9"),
    ],
)
def test_a_die_that_explodes_is_not_taken_for_a_plain_one(rules, stats):
    parsed = parse_sheets(f"Bo\n{stats}\nWeapons: Axe 1d6!", rules)
    assert parsed.sheets[0].weapons == () and "1d6!" in parsed.sheets[0].notes
    assert any("1d6!" in problem.message for problem in parsed.problems)
