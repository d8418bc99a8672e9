"""Stats typed on one line."""

import pytest

from gmdesk.base.errors import Refusal
from gmdesk.sheets import (
    Armor,
    Skill,
    Trait,
    Weapon,
    amend,
    improvise,
    sheet_warnings,
    starts_stats,
    tidy_name,
    write_sheet,
)

MIRA = improvise(
    "Mira", "cortex", "melee d6 melee/swords d8 asset Brave d4 weapon Sabre d6 (agi+sw)"
)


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
    assert write_sheet(amend(MIRA, stats)).splitlines() == [
        "## Mira",
        "Agility d8, Strength d6, Vitality d6, Alertness d6, Intelligence d6, Willpower d6",
        "Life Points 14, Plot Points 3, Armor 2W",
        "Skills: Melee Weapons d4 (Swords d10, Axes d8)",
        "Assets: Brave d6",
        "Complications: Oath d4",
        "Weapons: Sabre d6 (Agility + Swords), Knife d4 W (Strength + Melee Weapons)",
    ]


def test_target_number():
    stats = "health 8 tracking 2 +1 weapon Knife 1d4 (to-hit +1) evade 14 climbing 1 resist 2d6"
    assert write_sheet(improvise("Rat", "target-number", stats)).splitlines() == [
        "## Rat",
        "Health 8, Evade 14, Initiative 1d10",
        "Skills: Tracking 2 +1, Climbing 1",
        "Checks: Resistance 2d6, Knockout 2d6",
        "Weapons: Knife 1d4 (to-Hit +1)",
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
    assert sheet_warnings(sheet) == ["Sabre attacks with Swords, which is not on the sheet."]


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
    ("line", "rules", "name"),
    [
        ("Old Tom agi d8", "cortex", "Old Tom"),
        ("Old Will melee weapons d4", "cortex", "Old Will"),
        ("Guard 2 lp 14", "cortex", "Guard 2"),
        ("Ale Seller melee/axes d8", "cortex", "Ale Seller"),
        ("Thug asset Big d4", "cortex", "Thug"),
        ("Old Tom atheltics d4", "cortex", "Old Tom"),
        ("Weapon Master agi d8", "cortex", "Weapon Master"),
        ("Cave Rat tracking 2 +1", "target-number", "Cave Rat"),
        ("Cave Rat 2 health 3", "target-number", "Cave Rat 2"),
    ],
)
def test_where_a_name_ends(line, rules, name):
    words = line.split()
    end = next(i for i in range(1, len(words)) if starts_stats(" ".join(words[i:]), rules))
    assert " ".join(words[:end]) == name


def test_tidy_name():
    assert tidy_name(' Owen\t"Sparks"  \x1bG ') == "Owen “Sparks” G"
    assert tidy_name("[b]x") == "[b]x"
    assert len(tidy_name("x" * 99)) == 60
