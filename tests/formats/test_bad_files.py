"""Files of another kind, past a limit, or with any value where another belongs."""

import copy
import json
import subprocess
import sys
from random import Random

import pytest

from gmdesk.systems.fifth.statblock.write import write_sheet
from tests.engine.table import refusal
from tests.formats.files import (
    beyond,
    compendium,
    effect,
    fivetools,
    fivetools_spell,
    foundry,
    foundry_rogue,
    item,
    modifier,
    monster_xml,
    official,
    read,
    saved,
    weapon,
)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"name": "left-pad", "version": "1.0"}, "not a creature, a spell or an item as 5etools"),
        ({"name": "Barge", "type": "vehicle", "system": {"a": 1}}, "kind “vehicle”"),
        ('{"monster": [{"name": "Cat", ', "is cut off"),
        ('{"monster": [{"name": Cat}]}', "The JSON cannot be read from here"),
        (compendium(monster_xml())[:-60], "cannot be read"),
        ('{"a": ' + "[" * 41 + "]" * 41 + "}", "deeper than the limit of 40"),
        ('[{"a": 1}' + ",0" * 3_000_000 + "]", "limit of 3,000,000 values"),
        ('[{"a": 1}' + ",0" * 50_000 + "]", "limit of 50,000 records"),
        (compendium("<b/>" * 3_000_000), "limit of 3,000,000 values"),
        (
            '<?xml version="1.0"?><!DOCTYPE a [<!ENTITY b "c">]>' + monster_xml("&b;"),
            "defines entities",
        ),
        ('<?xml version="1.0"?><svg></svg>', "has no <monster>"),
        (
            '<?xml version="1.0"?><pc version="5"><character><name>A</name></character></pc>',
            "for Game Master",
        ),
        ("PK\x03\x04", "Save it as CSV"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_it_is_refused_with_its_cause(desk, tmp_path, content, cause):
    saved(tmp_path / "file", content)
    assert cause in refusal(desk, "import npc file") and cause in refusal(desk, "library add file")


def test_a_file_past_the_limit_of_size(desk, tmp_path):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(50_000_001)
    assert "limit of 50 MB" in refusal(desk, "library add huge.json")


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def spoiled(sample, random):
    strays = [
        None,
        True,
        -1,
        0.5,
        10**12,
        float("inf"),
        "",
        "x",
        "@prof",
        "1d0",
        [],
        [[]],
        {},
        [{}],
        {"a": {}},
    ]
    sample = copy.deepcopy(sample)
    for holder, key in random.sample(list(places(sample)), 2):
        holder[key] = random.choice(strays)
    return sample


RING = item("Ring", "equipment", effects=[effect("attributes.ac.bonus", 2, "@prof")], rarity="rare")
CLAW = weapon("Claw", 1, 6, "slashing", "[[/attack extended]]. [[/damage extended]]. [[/save]]")
SAMPLES = [
    beyond(modifiers={"feat": [modifier("bonus", "initiative", 5, statId=2)]}),
    foundry([CLAW, RING]),
    foundry_rogue(),
    {
        "monster": [fivetools(resist=[{"resist": ["fire"]}], speed={"walk": 5})],
        "spell": [fivetools_spell()],
    },
    {"form fields": official()},
]


@pytest.mark.parametrize(
    "sample", SAMPLES, ids=["Beyond", "Foundry", "Foundry hero", "5etools", "form"]
)
def test_any_value_anywhere_gives_a_sheet_that_reads_back_or_a_reason(sample):
    random = Random(1)
    for _ in range(150):
        parsed = read(json.dumps(spoiled(sample, random)))
        assert parsed.sheets or parsed.problems or parsed.cards
        for sheet in parsed.sheets:
            (again,) = read(write_sheet(sheet)).sheets
            assert (again.hit_points, again.armor_class) == (sheet.hit_points, sheet.armor_class)


def test_a_launch_and_a_text_block_load_no_other_tools_reader(tmp_path):
    program = (
        "import sys; from gmdesk.desk.opening import scratch_desk; import gmdesk.ui.app;"
        "assert scratch_desk(rules='5e').run('new pc Zed hp 9').ok; print(*sys.modules)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    assert "fifth.statblock.format" in loaded
    assert not any(
        each in loaded for each in ("pypdf", "foundry", "beyond", "fivetools", "fight_club")
    )
