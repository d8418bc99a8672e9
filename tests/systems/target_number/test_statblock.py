"""Target-number stat blocks and typed stats."""

from pathlib import Path

import pytest

from gmdesk.systems.target_number.sheet import Skill, Weapon
from gmdesk.systems.target_number.statblock.format import FORMAT

CASES = Path(__file__).parents[2] / "cases"


def test_the_written_layout():
    (darius,) = FORMAT.parse((CASES / "target-number-party.md").read_text(encoding="utf-8")).sheets
    assert (darius.rules, darius.health, darius.evade) == ("target-number", 20, 12)
    assert darius.skills[:2] == (Skill("Tracking", "2d6+1"), Skill("Climbing", "1d6"))
    assert darius.checks == {"Resistance": "1d6", "Knockout": "2d6"}
    assert darius.weapons == (
        Weapon("Battle Axe", "1d6+1", to_hit=2),
        Weapon("Rapier", "1d4", again=18),
    )


def test_another_layout():
    text = (
        "Rat\nHP: 8\nEvade Score: 12\nInit: d10 + 1\nSkills\n- Tracking: 2+1\n- Climbing (1)\n"
        "Weapons\n- Bite: to-hit +2, damage 1d4+1\n- Claw +1 to hit, 1d3\n- Tail 1d6 +2 to hit"
    )
    (rat,) = FORMAT.parse(text).sheets
    assert FORMAT.write(rat).splitlines()[1:] == [
        "Health 8, Evade 12, Initiative 1d10+1",
        "Skills: Tracking 2 +1, Climbing 1",
        "Weapons: Bite 1d4+1 (to-Hit +2), Claw 1d3 (to-Hit +1), Tail 1d6 (to-Hit +2)",
    ]


def test_typed_stats():
    stats = "health 8 tracking 2 +1 weapon Knife 1d4 (to-hit +1) evade 14 climbing 1 resist 2d6"
    assert FORMAT.write(FORMAT.improvise("Rat", stats)).splitlines() == [
        "## Rat",
        "Health 8, Evade 14, Initiative 1d10",
        "Skills: Tracking 2 +1, Climbing 1",
        "Checks: Resistance 2d6, Knockout 2d6",
        "Weapons: Knife 1d4 (to-Hit +1)",
    ]


@pytest.mark.parametrize(
    ("line", "name"),
    [("Cave Rat tracking 2 +1", "Cave Rat"), ("Cave Rat 2 health 3", "Cave Rat 2")],
)
def test_where_a_name_ends(line, name):
    words = line.split()
    end = next(i for i in range(1, len(words)) if FORMAT.starts_stats(" ".join(words[i:])))
    assert " ".join(words[:end]) == name
