"""Characters in D&D Beyond's JSON, which has the parts of each figure and not their sum."""

import pytest

from tests.formats.files import CINDERS, armor, attacks, beyond, class_, modifier, only, read, thing

SHIELD, LEATHER = armor("Shield", 4, 2), armor("Leather", 1, 11)
RING = {"canAttune": True, "grantedModifiers": [modifier("bonus", "armor-class", 1)]}


def unarmored(name, stat):
    defence = modifier("set", "unarmored-armor-class", statId=stat, componentId=7)
    return {
        "classes": [class_(name, 3, [(7, "Unarmored Defense")])],
        "modifiers": {"class": [defence]},
    }


@pytest.mark.parametrize(
    ("changes", "wanted"),
    [
        ({"inventory": [LEATHER, SHIELD]}, 16),
        ({"inventory": [armor("Scale", 2, 14)]}, 16),
        ({"inventory": [armor("Plate", 3, 18)]}, 18),
        ({"inventory": [armor("Plate", 3, 18, equipped=False)]}, 13),
        ({"inventory": [thing("Ring", attuned=True, **RING)]}, 14),
        ({"inventory": [thing("Ring", **RING)]}, 13),
        (unarmored("Barbarian", 3) | {"inventory": [SHIELD]}, 17),
        (unarmored("Barbarian", 3) | {"inventory": [LEATHER]}, 14),
        (unarmored("Monk", 5), 14),
        (unarmored("Monk", 5) | {"inventory": [SHIELD]}, 15),
        ({"modifiers": {"class": [modifier("bonus", "armored-armor-class", 1)]}}, 13),
        ({"characterValues": [{"typeId": 1, "value": 21}]}, 21),
        ({"characterValues": [{"typeId": 3, "value": 2}]}, 15),
    ],
)
def test_armor_class(changes, wanted):
    assert only(read(beyond((15, 16, 14, 10, 12, 8), **changes))).armor_class == wanted


@pytest.mark.parametrize(
    "changes",
    [
        {"modifiers": {"feat": [modifier("bonus", "armor-class", 2, restriction="while dancing")]}},
        {"modifiers": {"race": [modifier("set", "minimum-base-armor", 17)]}},
        {"characterValues": [{"typeId": 4, "value": 15}]},
    ],
)
def test_an_armor_class_that_is_not_certain_is_asked_for(changes):
    parsed = read(beyond(**changes))
    assert not parsed.sheets and parsed.readings[0].lacks == ("Armor Class",)


def test_hit_points_by_the_level_count_only_their_own_class():
    classes = [class_("Fighter", 3), class_("Sorcerer", 2, [(9, "Scales")])]
    scales, tough = (modifier("bonus", "hit-points-per-level", n, componentId=9) for n in (1, 2))
    parsed = read(beyond(classes=classes, modifiers={"class": [scales], "feat": [tough]}))
    assert (
        "Hit Points 44 = 22 from Hit Dice + 10 Con + 2 Scales + 10 feat"
        in parsed.readings[0].worked_out
    )
    assert only(read(beyond(overrideHitPoints=50))).hit_points == 50


def test_scores():
    belt = thing("Belt", grantedModifiers=[modifier("set", "dexterity-score", 21)])
    potion = thing(
        "Potion", isConsumable=True, grantedModifiers=[modifier("set", "wisdom-score", 25)]
    )
    raised = {"race": [modifier("bonus", "strength-score", 2)] * 3}
    by_hand = {"bonusStats": [{"id": 3, "value": 2}], "overrideStats": [{"id": 6, "value": 19}]}
    sheet = only(read(beyond(inventory=[belt, potion], modifiers=raised, **by_hand)))
    assert list(sheet.scores.values()) == [20, 21, 16, 10, 12, 19]
    assert sheet.hit_points == 22 + 3 * 3


def test_only_the_first_class_gives_saves():
    classes = [
        class_("Rogue", 1, [(2, "Proficiencies")]),
        class_("Fighter", 3, [(1, "Proficiencies")]),
    ]
    classes[1]["isStartingClass"] = True
    given = [
        modifier("proficiency", "strength-saving-throws", componentId=1),
        modifier("proficiency", "dexterity-saving-throws", componentId=2),
        modifier("expertise", "stealth", componentId=2),
    ]
    sheet = only(read(beyond(classes=classes, modifiers={"class": given})))
    assert (sheet.save("Strength"), sheet.save("Dexterity"), sheet.skill("Stealth")) == (4, 2, 6)


def test_weapons():
    properties = [{"name": "Finesse"}, {"name": "Versatile", "notes": "1d10"}]
    own = [modifier("bonus", "magic", 1), modifier("damage", "cold", dice={"diceString": "1d6"})]
    own.append(modifier("damage", "fire", dice={"diceString": "2d6"}, restriction="against trolls"))
    kind = {"filterType": "Weapon", "categoryId": 2, "magic": True, "damageType": "Slashing"}
    blade = thing(
        "Rime", damage={"diceString": "1d8"}, properties=properties, grantedModifiers=own, **kind
    )
    sheet = only(read(beyond((10, 18, 14, 10, 12, 8), inventory=[blade])))
    assert attacks(sheet) == {
        "Rime (magical)": (7, "1d8+5 slashing + 1d6 cold"),
        "Two-handed Rime (magical)": (7, "1d10+5 slashing + 1d6 cold"),
        "Unarmed Strike": (2, "1 bludgeoning"),
    }
    assert "against trolls" in sheet.actions[0].unplayed
    assert attacks(only(read(beyond(modifiers={}))))["Greataxe"] == (2, "1d12+2 slashing")


def test_a_caster_has_slots_though_none_is_said_to_be_available():
    knight = class_("Fighter", 7, spellRules={"multiClassSpellSlotDivisor": 3})
    knight["subclassDefinition"] = {"canCastSpells": True, "spellCastingAbilityId": 4}
    spell = {"definition": {"name": "Cinder Bloom", "level": 2, "description": f"<p>{CINDERS}</p>"}}
    slots = [{"level": 1, "used": 0, "available": 0}]
    parsed = read(beyond(classes=[knight], classSpells=[{"spells": [spell]}], spellSlots=slots))
    sheet = only(parsed)
    assert (sheet.slots, sheet.spell_dc, sheet.spells) == ((4, 2), 11, ("Cinder Bloom",))
    assert [each.notes for each in parsed.cards] == [CINDERS]


def test_a_private_character_says_what_to_do():
    (problem,) = read({"id": 1, "success": False, "data": None}).problems
    assert "Make the character public" in problem.message


def test_a_switch_for_what_will_pass_is_not_in_the_figures():
    caster = class_("Sorcerer", 3, canCastSpells=True, spellCastingAbilityId=6)
    bonus = modifier("bonus", "sorcerer-spell-save-dc", 1, componentId=9)
    option = {"definition": {"id": 9, "name": "Activate Innate Sorcery"}}
    file = beyond(classes=[caster], modifiers={"class": [bonus]}, options={"class": [option]})
    assert "Spell DC 9 = 8 + 2 proficiency − 1 Cha" in read(file).readings[0].worked_out


def test_armor_and_weapons_of_no_stated_kind_are_asked_about():
    held = [thing("Hide", armorClass=12), thing("Maul", damage={"diceString": "2d6"})]
    said = " ".join(each.message for each in read(beyond(inventory=held)).problems)
    assert "what kind of armor Hide is" in said and "too little of Maul" in said
