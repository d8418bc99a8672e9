"""Cortex stats typed on one line."""

import pytest

from gmdesk.base.errors import Refusal
from gmdesk.systems.cortex.sheet import PLOT_POINTS, Armor, Skill, Trait, Weapon
from gmdesk.systems.cortex.statblock.format import FORMAT

MIRA = FORMAT.improvise("Mira", "melee d6 melee/swords d8 asset Brave d4 weapon Sabre d6 (agi+sw)")


def amend(sheet, stats):
    return FORMAT.amend(sheet, stats)[0]


@pytest.mark.parametrize(
    "stats",
    [
        "agi d8 melee d4 armor 2W lp 14 pp 3 melee/axes d8 swords d10 asset Brave d6 "
        "complication Oath d4 weapon Knife d4 W (str+melee)",
        "Agility: D8, Melee Weapons: d4; armour 2 w, Life Points 14, plot points=3, mel/Axes d8, "
        "melee/sw d10, bra d6, complication: oath d4, weapon knife d4w (Strength + Melee Weapons)",
    ],
)
def test_amend(stats):
    assert FORMAT.write(amend(MIRA, stats)).splitlines() == [
        "## Mira",
        "Agility d8, Strength d6, Vitality d6, Alertness d6, Intelligence d6, Willpower d6",
        "Life Points 14, Plot Points 3, Armor 2W",
        "Skills: Melee Weapons d4 (Swords d10, Axes d8)",
        "Assets: Brave d6",
        "Complications: Oath d4",
        "Weapons: Sabre d6 (Agility + Swords), Knife d4 W (Strength + Melee Weapons)",
    ]


def test_changing_a_weapon_keeps_the_rest_of_it():
    assert amend(MIRA, "sabre d8 w").weapons == (Weapon("Sabre", "d8", "W", ("Agility", "Swords")),)


def test_what_follows_a_weapon_is_not_its_pool():
    sheet = amend(MIRA, "weapon Club d4 str d10 weapon Axe d6 str+melee/axes agi d4")
    assert [weapon.pool for weapon in sheet.weapons[1:]] == [(), ("Strength", "Melee Weapons/Axes")]
    assert (sheet.attributes["Strength"], sheet.attributes["Agility"]) == ("d10", "d4")


def test_drop():
    sheet = amend(MIRA, "drop brave drop swords armor 0")
    assert (sheet.assets, sheet.skills, sheet.armor) == (
        (),
        (Skill("Melee Weapons", "d6"),),
        Armor(),
    )
    assert FORMAT.warnings(sheet) == ["Sabre attacks with Swords, which is not on the sheet."]


def test_new_things_are_introduced():
    sheet = amend(MIRA, 'skill sailing d4 asset "Skill of Ages" complication Lame armor 1')
    assert sheet.skills[-1] == Skill("Sailing", "d4")
    assert (sheet.assets[-1], sheet.complications) == (Trait("Skill of Ages"), (Trait("Lame"),))


@pytest.mark.parametrize(
    ("stats", "says"),
    [
        ("atheltics d4", "Did you mean Athletics?"),
        ("per d4", "Perception or Performance"),
        ("agi d7", "not a rating"),
        ("agi", "needs a value"),
        ("d8", "name is missing"),
        ("lp 0", "from 1"),
        ("pp -1", "from 0"),
        ("init d8", "cannot be set"),
        ("meele/axes d8", "Did you mean Melee Weapons?"),
        ("weapon Knife", "needs its damage"),
        ("weapon Knife d4 (str+meele)", "Did you mean Melee Weapons?"),
        ("weapon Knife d4 (sharp)", "not understood"),
        ("drop brvae", "Did you mean Brave?"),
        ("", "Say what to change"),
        ("agi d8 " * 200, "limit"),
    ],
    ids=lambda text: text[:30],
)
def test_refusals(stats, says):
    with pytest.raises(Refusal) as refusal:
        amend(MIRA, stats)
    assert says in str(refusal.value)


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("Old Tom agi d8", "Old Tom"),
        ("Old Will melee weapons d4", "Old Will"),
        ("Guard 2 lp 14", "Guard 2"),
        ("Ale Seller melee/axes d8", "Ale Seller"),
        ("Thug asset Big d4", "Thug"),
        ("Old Tom atheltics d4", "Old Tom"),
        ("Weapon Master agi d8", "Weapon Master"),
    ],
)
def test_where_a_name_ends(line, name):
    words = line.split()
    end = next(i for i in range(1, len(words)) if FORMAT.starts_stats(" ".join(words[i:])))
    assert " ".join(words[:end]) == name


def test_plot_points_are_a_counter():
    sheet, parts = FORMAT.amend(MIRA, "pp 3")
    assert (MIRA.counters, sheet.counters, parts) == ({}, {PLOT_POINTS: 3}, ("Plot Points",))
