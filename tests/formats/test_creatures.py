"""Creatures of Foundry, 5etools, Fight Club and Open5e."""

import json

import pytest

from tests.engine.table import play
from tests.formats.files import (
    attacks,
    compendium,
    effect,
    fivetools,
    foundry,
    foundry_rogue,
    item,
    monster_xml,
    only,
    read,
    saved,
    weapon,
)

SCALE = item(
    "Scale", "equipment", equipped=True, armor={"value": 14, "dex": 2}, type={"value": "medium"}
)
SHIELD = item("Shield", "equipment", equipped=True, armor={"value": 2}, type={"value": "shield"})


def ring(**system):
    return item("Ring", "equipment", effects=[effect("attributes.ac.bonus", 2, "+1")], **system)


@pytest.mark.parametrize(
    ("ac", "held", "wanted"),
    [
        ({"calc": "default", "flat": 20}, [SCALE, SHIELD], 18),
        ({"calc": "natural", "flat": 15}, [SHIELD], 17),
        ({"calc": "flat", "flat": 15}, [SHIELD], 15),
        ({"calc": "unarmoredMonk"}, [], 14),
        ({"calc": "custom", "formula": "12 + max(@abilities.dex.mod, @prof - 1)"}, [], 15),
        ({"value": "19"}, [], 19),
        (None, [ring(equipped=True)], 14),
        (None, [ring(equipped=False)], 13),
        (None, [ring(equipped=True, attunement="required", attuned=False)], 13),
    ],
)
def test_foundrys_armor_class(ac, held, wanted):
    assert only(read(foundry(held, ac=ac))).armor_class == wanted


def test_a_formula_that_only_foundry_knows_is_asked_for():
    parsed = read(foundry(ac={"calc": "custom", "formula": "11 + @flags.summon.level"}))
    assert not parsed.sheets and "only Foundry can work out" in parsed.readings[0].question


def test_an_effect_that_will_pass_is_left_out_and_said_to_be():
    blessed = effect("abilities.str.value", 5, "25", duration={"seconds": 60})
    parsed = read(foundry() | {"effects": [blessed]})
    assert parsed.sheets[0].scores["Strength"] == 14 and "Charm" in parsed.problems[0].message


def test_foundrys_prose_gets_its_figures_from_the_activities():
    save = {"_id": "b", "type": "save", "activation": {"type": "action"}}
    save |= {"save": {"ability": ["dex"], "dc": {"calculation": "con"}}}
    save |= {
        "damage": {"onSave": "half", "parts": [{"number": 4, "denomination": 6, "types": ["fire"]}]}
    }
    told = "<p>Dexterity Saving Throw: DC [[lookup @save.dc.value activity=b]], all in a Cone</p>"
    told += "<p>Failure: [[/damage average]] damage.</p><p>Success: Half damage.</p>"
    twice = "The [[lookup @name lowercase]]{monster} makes two [[/item .Claw]] attacks."
    held = [
        item(
            "Multiattack",
            "feat",
            twice,
            activities={"c": {"name": "Use", "activation": {"type": "action"}}},
        ),
        weapon("Claw", 1, 6, "slashing", "[[/attack extended]]. [[/damage extended]]."),
        weapon("Bow", 1, 8, "piercing", type={"value": "martialR"}, magicalBonus=1),
        item(
            "Breath",
            "feat",
            told,
            activities={"b": save},
            uses={"recovery": [{"period": "recharge", "formula": "5"}]},
        ),
        item("Gust", "feat", "It is &amp;Reference[Prone apply=false].", activities={"b": save}),
    ]
    traits = {"dr": {"value": ["cold", "slashing"], "bypasses": ["mgc", "sil"]}}
    sheet = only(read(foundry(held, traits=traits, skills={"ste": {"value": 2}})))
    both, _, _, breath, gust = sheet.actions
    assert (attacks(sheet)["Claw"], attacks(sheet)["Bow"]) == (
        (5, "1d6+2 slashing"),
        (7, "1d8+4 piercing"),
    )
    assert both.routines == (("Claw", "Claw"),) and gust.unplayed == "It is Prone."
    assert breath.save == gust.save and (breath.recharge, breath.save.dc, breath.save.half) == (
        5,
        13,
        True,
    )
    assert (sheet.save("Dexterity"), sheet.skill("Stealth")) == (6, 9)
    assert {it.type: it.unless for it in sheet.resiliences} == {
        "cold": (),
        "slashing": ("magical", "silvered"),
    }


def test_an_older_actor_and_a_pack_of_them():
    bite = {"actionType": "mwak", "activation": {"type": "action"}, "attackBonus": "1"}
    bite["damage"] = {"parts": [["2d4 + @mod", "piercing"]]}
    actor = foundry([{"name": "Bite", "type": "weapon", "data": bite}])
    actor["data"] = actor.pop("system")
    first, second = read("\n".join(json.dumps(actor | {"name": each}) for each in "AB")).sheets
    assert (attacks(first), second.name) == ({"Bite": (6, "2d4+2 piercing")}, "B")


def test_a_foundry_hero():
    parsed = read(foundry_rogue())
    sheet = only(parsed)
    assert (sheet.classes, sheet.armor_class) == ({"rogue": 3}, 14)
    assert attacks(sheet) == {"Rapier": (5, "1d8+3 piercing")}
    assert "Hit Points 24 = 18 from Hit Dice + 6 Con" in parsed.readings[0].worked_out


def test_the_tags_of_5etools(desk, tmp_path):
    spit = "{@actSave dex} {@dc 12}, one creature. {@actSaveFail} 7 ({@damage 2d6}) Acid damage."
    spit += " {@actSaveSuccess} Half damage."
    casting = {"name": "Spellcasting", "headerEntries": ["It uses Wisdom (spell save {@dc 13})."]}
    casting |= {
        "spells": {"1": {"slots": 2, "spells": ["{@spell bane|phb}"]}},
        "daily": {"1e": ["{@spell web}"]},
    }
    mundane = {"resist": ["piercing"], "note": "from nonmagical attacks"}
    creature = fivetools(
        bonus=[{"name": "Spit {@recharge 5}", "entries": [spit]}],
        spellcasting=[casting],
        resist=["fire", mundane],
        save={"con": "+4"},
        skill={"sleight of hand": "+3"},
    )
    sheet = only(read({"monster": [creature]}))
    spit = sheet.actions[1]
    assert (spit.timing, spit.recharge, spit.save.dc, spit.save.half) == (
        "bonus action",
        5,
        12,
        True,
    )
    assert (sheet.slots, sheet.armor_note, sheet.challenge) == ((2,), "leather armor", "1")
    assert (sheet.saves, sheet.skills) == ({"Constitution": 4}, {"Sleight of Hand": 3})
    assert {it.type: it.unless for it in sheet.resiliences} == {
        "fire": (),
        "piercing": ("magical",),
    }
    saved(tmp_path / "one.json", creature)
    assert "13" in play(desk, "import npc one.json", "add ogre", "cast lamp bane ogre").text


def test_a_copy_may_stand_above_its_original():
    gore = {
        "name": "Gore",
        "entries": ["{@atk mw} {@hit 7} to hit. {@h}4 ({@damage 1d8}) fire damage."],
    }
    changes = {"action": {"mode": "replaceArr", "replace": "Lick", "items": gore}}
    copy = {"name": "Old Wick", "str": 20, "_copy": {"name": "Lamp Eater", "_mod": changes}}
    dwarf = {"name": "Stub", "_copy": {"name": "Old Wick", "_templates": [{"name": "Dwarf"}]}}
    parsed = read({"monster": [dwarf, copy, fivetools()]})
    stub = next(each for each in parsed.sheets if each.name == "Stub")
    assert (stub.hit_points, stub.scores["Strength"], attacks(stub)) == (
        26,
        20,
        {"Gore": (7, "1d8 fire")},
    )
    assert ["without the template Dwarf" in each.message for each in parsed.problems] == [True]


@pytest.mark.parametrize("special", ["5 + 10 per spell level", "equal to your level", "40 + 10"])
def test_hit_points_that_hang_on_a_summoner_are_asked_for(special):
    parsed = read({"monster": [fivetools(name="Spirit", hp={"special": special}), fivetools()]})
    assert [each.name for each in parsed.sheets] == ["Lamp Eater"]
    assert special in parsed.problems[0].message and parsed.problems[0].line == 3


def test_fight_club():
    more = (
        "<save>Con +4</save><skill>Perception +3</skill><skill>Stealth +5</skill>"
        "<spells>bane, web</spells><slots>2,4,2</slots>"
        "<action><name>Pinch</name><text>It pinches.</text><attack>Pinch|+3|1d6+1</attack></action>"
        "<action><name>Hide (Bonus Action)</name><text>It hides.</text>"
        "<recharge>D5</recharge></action>"
        "<legendary><name>Scuttle</name><text>It moves.</text><text>Sideways.</text></legendary>"
        "<legendary><name>Lair Actions</name></legendary>"
        "<legendary><text>• The gutters overflow, and the whole floor is slick.</text></legendary>"
    )
    sheet = only(read(compendium(f"<!-- {monster_xml('Old')} -->", monster_xml(more=more))))
    assert [(each.name, each.timing) for each in sheet.actions] == [
        ("Pinch", "action"),
        ("Hide", "bonus action"),
        ("Scuttle", "legendary action"),
        ("Lair 1", "lair action"),
    ]
    assert (attacks(sheet)["Pinch"], sheet.actions[1].recharge) == ((3, "1d6+1 "), 5)
    assert (sheet.skills, sheet.slots) == ({"Perception": 3, "Stealth": 5}, (4, 2))


def test_a_character_of_game_master():
    pc = "<pc><label>Dace</label><name>Human Sorcerer 6</name><ac>11</ac><hp>33/40 (6d6)</hp></pc>"
    sheet = only(read(f"<characters>{pc}</characters>"))
    assert (sheet.name, sheet.classes, sheet.hit_points) == ("Dace", {"sorcerer": 6}, 40)


@pytest.mark.parametrize(
    "bad",
    [monster_xml("Cat & Dog"), monster_xml("Cat")[:-10], "<monster><name>Cat</name></monster>"],
)
def test_one_bad_creature_of_xml_costs_no_other(bad):
    parsed = read(compendium(monster_xml("A"), bad, monster_xml("B")))
    assert [each.name for each in parsed.sheets] == ["A", "B"]
    assert [(each.line in (4, 5), each.message[:3]) for each in parsed.problems] == [(True, "Cat")]


def test_a_page_of_open5e():
    creature = {
        "name": "Moth",
        "armor_class": 12,
        "hit_points": 9,
        "strength": 4,
        "dexterity_save": 5,
    }
    creature |= {
        "skills": {"perception": 4},
        "damage_resistances": "cold; piercing from nonmagical attacks",
    }
    sheet = only(read({"count": 1, "next": None, "results": [creature]}))
    assert (sheet.saves, sheet.skills, len(sheet.resiliences)) == (
        {"Dexterity": 5},
        {"Perception": 4},
        2,
    )


def test_the_legendary_actions_of_an_older_actor():
    held = [
        item("Legendary Resistance", "feat", "It succeeds.", uses={"max": 3, "type": "day"}),
        item("Legendary Actions", "feat", "It can take 2 legendary actions."),
        item("Glare (Costs 2 Actions)", "feat", "It glares."),
    ]
    sheet = only(read(foundry(held)))
    assert (sheet.legendary_actions, sheet.traits[0].uses) == (2, 3)
    assert [(it.timing, it.cost) for it in sheet.actions] == [("legendary action", 2)]


def test_a_save_in_terse_words_is_played_from_its_activity():
    save = {
        "type": "save",
        "activation": {"type": "action"},
        "save": {"ability": ["dex"], "dc": {"formula": "17"}},
        "damage": {"parts": [{"number": 2, "denomination": 8, "types": ["fire"]}]},
    }
    vents = item("Vents", "feat", "DC 17 Dexterity or 9 (2d8) fire.", activities={"a": save})
    forced = only(read(foundry([vents]))).actions[0].save
    assert (forced.dc, forced.damage[0].dice) == (17, "2d8")


def test_open5es_own_files():
    bite = {"name": "Bite", "desc": "Melee Weapon Attack: +4 to hit. Hit: 5 (1d6 + 2) acid damage."}
    fields = {"name": "Eel", "hit_points": 9, "armor_class": 12, "strength": 8}
    fields["actions_json"] = json.dumps([bite])
    sheet = only(read([{"model": "api.monster", "fields": fields}]))
    assert attacks(sheet) == {"Bite": (4, "1d6+2 acid")}


def test_a_compendium_that_is_cut_off_says_so():
    parsed = read(compendium(monster_xml()).removesuffix("</compendium>"))
    assert len(parsed.sheets) == 1 and "cut off" in parsed.problems[0].message


def test_a_score_of_nought_is_reported():
    parsed = read(compendium(monster_xml(more="<str>18</str><int>0</int>")))
    assert "modifier of +0, for Intelligence" in parsed.problems[0].message
