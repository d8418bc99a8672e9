"""Gear, uses, spells and ammunition, in stat blocks and typed."""

import pytest

from gmdesk.base.errors import Refusal
from tests.engine.table import play, refusal, seated, shown
from tests.statblock.test_round_trip import CORTEX, TARGET_NUMBER, assert_reads_back, parse, write

HEADS = (
    "## Oda\nAgi d6, Str d6, Vit d6, Ale d6, Int d6, Wil d6\n",
    "## Oda\nHealth 8, Evade 9, Initiative 1d10\n",
)
CORTEX_HEAD, TARGET_NUMBER_HEAD = HEADS


def lines_after_the_stats(text):
    parsed = parse(text)
    assert_reads_back(parsed.sheets)
    return "\n".join(write(parsed.sheets[0]).splitlines()[2:]), parsed.problems


@pytest.mark.parametrize("head", HEADS, ids=["cortex", "target-number"])
@pytest.mark.parametrize(
    ("text", "understood"),
    [
        ("Gear: 40 gold, 20 arrows, rope", "Gear: 40 gold, 20 arrows, rope"),
        ("**Equipment:** 1,200 gold; a lamp, and arrows x20.", "Gear: 1200 gold, lamp, 20 arrows"),
        ("### Inventory\n- Torches (3)\n- Gold: 5\n- 2x oil", "Gear: 3 Torches, 5 Gold, 2 oil"),
        ("Gear:\n* rope (50 ft)\n* 1 arrow\n* 2 arrows", 'Gear: "rope (50 ft)", 3 arrows'),
        (
            "Gear: lamp, 40\ngold, tinder\nbox, rope,\noil",
            "Gear: lamp, 40 gold, tinder box, rope, oil",
        ),
        ("Gear: rope,\nUses: Luck 1", "Gear: rope\nUses: Luck 1"),
        ("Gear: rope. Uses: Luck 1/day", "Gear: rope\nUses: Luck 1 per day"),
        ("Uses: Luck 1, Second\nSight 2 per\nday", "Uses: Luck 1, Second Sight 2 per day"),
        ("Gear: none", ""),
        ("Gear: rope\nShe is tall, and shy.", "Gear: rope\nNotes: She is tall, and shy."),
        ("Uses: Lucky 1 per session, Charges 3", "Uses: Lucky 1 per session, Charges 3"),
        ("Uses\n- Rage (twice a day)\n- 3 slots", "Uses: Rage 2 per day, slots 3"),
    ],
)
def test_lists_as_people_write_them(head, text, understood):
    assert lines_after_the_stats(head + text) == (understood, ())


@pytest.mark.parametrize("head", HEADS, ids=["cortex", "target-number"])
@pytest.mark.parametrize(
    ("line", "warned"),
    [
        ("Gear: Whatever she can steal, and nothing more.", False),
        ("Equipment: Travels light. Hates boots.", False),
        ("Gear: 40 gold, a letter that she never opens", True),
        ("Gear: 2d6 coins", True),
        ("Uses: her wits", False),
        ("Uses: Luck 1 per week", True),
        ("Spells: none worth the name", False),
        ("Spells: Hush (Easy)", True),
    ],
)
def test_prose_is_kept_whole(head, line, warned):
    understood, problems = lines_after_the_stats(head + line)
    assert understood == f"Notes: {line}"
    assert [problem.error for problem in problems] == [False] * warned


def test_a_list_of_gear_does_not_take_the_next_name():
    sheets = parse(
        f"{CORTEX_HEAD}Gear\n- Rope\n- Lamp\n{CORTEX_HEAD.replace('## Oda', 'Tom')}"
    ).sheets
    assert [(sheet.name, len(sheet.gear)) for sheet in sheets] == [("Oda", 2), ("Tom", 0)]


@pytest.mark.parametrize(
    ("text", "understood"),
    [
        (
            CORTEX_HEAD + "Spells\n- Hush (wil+lore, easy, calms, briefly)\n- Ward (int; 40)",
            "Spells: Hush (Willpower + Lore, Easy, calms, briefly), Ward (Intelligence, 40)",
        ),
        (
            CORTEX_HEAD + "Weapons: Bow d6 W (agi + ranged, ammo: long arrows)",
            "Weapons: Bow d6 W (Agility + Ranged Weapons, ammo long arrows)",
        ),
        (
            TARGET_NUMBER_HEAD + "Spells: Lesser Fireball: 4d6 + 6, Spark (1d4 damage)",
            "Spells: Lesser Fireball 4d6+6, Spark 1d4",
        ),
        (
            TARGET_NUMBER_HEAD + "Weapons: Bow 1d6 (ammo arrows, to-hit +1)",
            "Weapons: Bow 1d6 (to-Hit +1, ammo arrows)",
        ),
    ],
)
def test_spells_and_ammunition(text, understood):
    assert lines_after_the_stats(text) == (understood, ())


@pytest.mark.parametrize(("rules", "who"), [("cortex", "mira"), ("target-number", "darius")])
def test_typed_gear_and_uses_are_played(rules, who):
    desk = seated(rules)
    reply = play(desk, f"set {who} gear 2 arrows, rope uses Luck 2 per scene weapon Bow d6")
    assert "new gear arrows ×2" in reply.text and "new uses Luck 2 per scene" in reply.text
    pool = "agi+bows, " if rules == "cortex" else ""
    play(desk, f"set {who} weapon Bow ({pool}ammo arrows)", "new npc Dummy gear 3 coins hp 90")
    play(desk, *[f"attack {who} dummy with bow"] * 2, f"use {who} luck")
    assert "no arrows" in refusal(desk, f"attack {who} dummy with bow")
    assert shown(desk, who, "items", "counters") == ({"rope": 1}, {"Luck": 1})
    assert shown(desk, "dummy", "items", "life_points") == ({"coins": 3}, 90)
    play(desk, f"set {who} drop rope drop luck weapon Bow (ammo none)")
    play(desk, f"attack {who} dummy with bow")
    assert shown(desk, who, "items", "counters") == ({}, {})


def test_gear_is_dropped_apart_from_a_weapon_of_its_name():
    sheet = CORTEX.improvise("Oda", "weapon Axe d6 gear axe")
    assert CORTEX.amend(sheet, "drop axe")[0].gear
    assert CORTEX.amend(sheet, "drop gear axe")[0].weapons


@pytest.mark.parametrize(
    ("sheets", "stats", "why"),
    [
        (CORTEX, "gear", "Name something"),
        (CORTEX, "gear rope melee d4", "is no thing"),
        (CORTEX, "uses Luck", "is no counter"),
        (CORTEX, "spell Hush", "pool and its level"),
        (CORTEX, "spell Hush (wil+lore, esy)", "Did you mean Easy"),
        (CORTEX, "spell Hush (wil+lorr, easy)", "Did you mean Lore"),
        (TARGET_NUMBER, "spell Bolt", "needs its damage"),
        (TARGET_NUMBER, "spell Bolt 1d6 (to-hit +1)", "needs its damage"),
    ],
)
def test_slips_are_refused(sheets, stats, why):
    with pytest.raises(Refusal, match=why):
        sheets.improvise("Oda", stats)


def test_the_new_keywords_leave_names_and_notes_alone():
    desk = seated()
    play(desk, "new npc Old Gear Grinder", "new npc Hob: uses 2 knives")
    assert shown(desk, "grinder", "name") == "Old Gear Grinder"
    assert shown(desk, "hob", "notes") == "uses 2 knives"


@pytest.mark.parametrize(
    ("stats", "counters"),
    [
        ("asset Lucky (one reroll a session)", [(1, "session")]),
        ("asset Lucky d4 (may re-roll 1s twice per day)", [(2, "day")]),
        ("asset Lucky (3 rerolls each scene)", [(3, "scene")]),
        ("asset Lucky (a reroll) uses Lucky 5", [(5, "")]),
        ("asset Lucky (rerolls in the dark)", []),
        ("complication Jinx (must reroll once a session)", []),
    ],
)
def test_an_asset_that_grants_a_reroll_is_a_counter(stats, counters):
    found = CORTEX.improvise("Oda", stats).own_counters()
    assert [(each.held, each.per) for each in found if each.rerolls] == counters
