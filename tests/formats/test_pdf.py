"""Characters on fillable PDFs."""

import pytest

from tests.engine.table import play, refusal, shown
from tests.formats.files import attacks, official, only, pdf, read_form


def test_the_official_sheet_arrives_ready_to_play(desk, tmp_path):
    pdf(tmp_path / "wren.pdf", official())
    assert not play(desk, "import pc wren.pdf").warnings
    sheet = desk.game.party[0].sheet
    assert shown(desk, "wren", "hp", "ac") == (27, 18)
    assert (sheet.classes, sheet.slots, sheet.save("Wisdom")) == ({"cleric": 3}, (4, 2), 5)
    assert (sheet.skill("Medicine"), sheet.spells) == (5, ("Guiding Bolt", "Cure Wounds"))
    assert attacks(sheet) == {
        "Warhammer": (4, "1d8+2 bludgeoning"),
        "Two-handed Warhammer": (4, "1d10+2 bludgeoning"),
    }
    assert "1,200 gold" in play(desk, "show wren").text
    assert "2 torches" in play(desk, "show wren").text
    assert (
        play(desk, "add ogre", "cast wren guiding bolt ogre rolled 15 / 1 1 1 1").facts["damage"]
        == 4
    )


def test_what_follows_from_a_level_moves_with_it(desk, tmp_path):
    pdf(tmp_path / "wren.pdf", official(**{"SpellSaveDC  2": "13"}))
    play(desk, "import pc wren.pdf", "level wren 5")
    sheet = desk.game.party[0].sheet
    assert (sheet.slots, sheet.save("Wisdom"), sheet.spell_dc) == ((4, 3, 2), 6, 0)


def test_beyonds_sheet():
    fields = official(ClassLevel=None, HPMax=None, Equipment=None) | {
        **{"CLASS  LEVEL": "Cleric 3 / Warlock 1", "MaxHP": "34", "Eq Name0": "Crossbow, light"},
        **{"Eq Qty0": "2", "spellName0": "Detect Magic [R]", "spellSaveDC0": "15 / 15"},
        "Defenses": "Resistances - Poison, Fire* \nImmunities - Magical Sleep",
        "Speed": "25 ft. (Walking), 30 ft. (Swimming)",
        "FeaturesTraits1": "=== FEATS ===\n\n* Fighting Style • PHB 1\n   | Archery • PHB\n\n"
        "* Stone Skin • PHB 2\nYou shrug off a blow.\n   | 2 / Long Rest • 1 Reaction",
    }
    sheet = only(read_form(fields))
    assert (sheet.hit_points, sheet.classes) == (34, {"cleric": 3, "warlock": 1})
    assert (sheet.spell_dc, sheet.speed) == (15, "25 ft., swim 30 ft.")
    assert [each.type for each in sheet.resiliences] == ["poison"]
    assert "Fire" in sheet.unplayed_resiliences and "Detect Magic" in sheet.spells
    assert [(each.name, each.uses) for each in sheet.traits] == [("Archery", 0), ("Stone Skin", 2)]
    assert "2 Light Crossbow" in map(str, sheet.gear)


def test_the_sheet_of_2024():
    numbered = {1: "Akra", 7: "Wizard", 11: "5", 13: "12", 16: "32", 30: "Dagger", 31: "+5"}
    numbered |= {32: "1d4+2 Piercing", 64: "8", 66: "14", 67: "14", 63: "18", 65: "12", 68: "10"}
    numbered |= {20: "+4", 70: "+7", 87: "+3", 269: "9", "106.0": "Fireball"}
    sheet = only(read_form({f"Text{key}": value for key, value in numbered.items()}))
    assert (sheet.name, sheet.classes, sheet.edition) == ("Akra", {"wizard": 5}, "2024")
    assert (sheet.scores["Intelligence"], sheet.skill("Arcana"), sheet.save("Dexterity")) == (
        18,
        7,
        3,
    )
    assert (attacks(sheet), sheet.spells) == ({"Dagger": (5, "1d4+2 piercing")}, ("Fireball",))


@pytest.mark.parametrize(
    ("big", "small", "score", "modifier"),
    [
        ("+2", "14", 14, 2),
        ("2", "14", 14, 2),
        ("8", "-1", 8, -1),
        ("15", None, 15, 2),
        ("+3", None, None, 3),
    ],
)
def test_a_score_is_told_from_its_modifier_by_value(big, small, score, modifier):
    sheet = only(read_form(official(STR=big, STRmod=small)))
    assert (sheet.scores.get("Strength"), sheet.modifier("Strength")) == (score, modifier)


@pytest.mark.parametrize(
    ("changes", "lacks", "answer"),
    [
        ({"HPMax": "31/43"}, "Hit Points", "hp 43"),
        ({"AC": None}, "Armor Class", "ac 10"),
        ({"DEX": "13", "DEXmod ": "+2"}, "Dexterity", "dex 14"),
        ({"DEX": "3", "DEXmod ": None}, "Dexterity", "dex 16"),
        ({"ClassLevel": "Cleric"}, "Class Levels", "cleric 3"),
    ],
)
def test_a_figure_that_is_not_certain_is_asked_for(desk, tmp_path, changes, lacks, answer):
    pdf(tmp_path / "wren.pdf", official(**changes))
    asked = refusal(desk, "import pc wren.pdf")
    assert f"Wren needs {lacks}." in asked and f"wren.pdf with {answer.split()[0]} N" in asked
    assert "still needs" in refusal(desk, "import pc wren.pdf with speed 30")
    assert not play(desk, f"import pc wren.pdf with {answer}").warnings
    assert desk.game.party[0].name == "Wren"


@pytest.mark.parametrize(
    ("written", "classes"),
    [
        ("Level 6 Druid", {"druid": 6}),
        ("Wizard [School of Evocation] (3)", {"wizard": 3}),
        ("rogue 3 /Assassin", {"rogue": 3}),
        ("5th level Life Cleric", {"cleric": 5}),
    ],
)
def test_classes_as_players_write_them(written, classes):
    assert only(read_form(official(ClassLevel=written))).classes == classes


def test_a_class_from_outside_the_srd_still_counts_for_proficiency():
    parsed = read_form(official(ClassLevel="Ranger 2 / Tinker 3", HD="2d10 + 3d8"))
    assert "Tinker is no class of the SRD" in parsed.problems[0].message
    assert (parsed.sheets[0].proficiency, len(parsed.sheets[0].hit_die_sizes)) == (3, 5)


@pytest.mark.parametrize("written", [0, 1])
def test_an_aura_counts_once_whether_or_not_the_saves_have_it(desk, tmp_path, written):
    bonuses = {
        "Strength": 2,
        "Dexterity": 0,
        "Constitution": 2,
        "Intelligence": -1,
        "Wisdom": 6,
        "Charisma": 4,
    }
    saves = {f"ST {name}": f"{bonus + written:+}" for name, bonus in bonuses.items()}
    pdf(tmp_path / "wren.pdf", official(ClassLevel="Paladin 6", **saves))
    assert play(desk, "import pc wren.pdf", "roll wren str save rolled 10").facts["total"] == 13


@pytest.mark.parametrize(
    ("damage", "read"),
    [
        ("1d8 + str", "1d8+2 bludgeoning"),
        ("2d6 Fire", "2d6 fire"),
        ("1d6 18-20x2", ""),
        ("1d6 + 15ft", ""),
    ],
)
def test_damage_is_read_or_reported(damage, read):
    parsed = read_form(official(**{"Wpn1 Damage": damage}))
    assert attacks(parsed.sheets[0])["Warhammer"] == (4, read)
    assert read or (
        damage in parsed.problems[0].message and damage in parsed.sheets[0].actions[0].unplayed
    )


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: pdf(path, {}), "no form fields"),
        (lambda path: pdf(path, {"AC": ""}), "nothing filled in"),
        (lambda path: pdf(path, official(), password="open sesame"), "is locked"),
        (lambda path: path.write_bytes(pdf(path, official()).read_bytes()[:300]), "damaged"),
        (lambda path: pdf(path, {"Surname": "Smith"}), "Its fields include “Surname”"),
        (lambda path: pdf(path, dict.fromkeys(map(str, range(20_001)), "x")), "limit of 20,000"),
    ],
)
def test_a_pdf_that_cannot_be_used_says_why(desk, tmp_path, make, cause):
    make(tmp_path / "wren.pdf")
    assert cause in refusal(desk, "import pc wren.pdf")


def test_content_says_what_a_file_is_and_an_owners_lock_is_no_bar(desk, tmp_path):
    pdf(tmp_path / "wren.txt", official(CharacterName=None), password="")
    assert "wren" in play(desk, "import pc wren.txt").text.lower()


@pytest.mark.parametrize(
    ("written", "gear", "notes"),
    [
        ("Rope, Key: the cellar’s, 2 torches", ["Rope", "torches"], "Carries: Key: the cellar’s"),
        ("A ring, which was her aunt’s", [], "Carries: A ring, which was her aunt’s"),
        (", ".join(f"Jar of jam no{n}" for n in range(30)), ["Jar of jam no29"], ""),
    ],
)
def test_one_odd_thing_does_not_cost_a_list_of_gear(written, gear, notes):
    sheet = only(read_form(official(Equipment=written, GP=None)))
    assert [each.name for each in sheet.gear][-max(len(gear), 1) :] == gear
    assert [it for it in sheet.notes.splitlines() if "Carries" in it] == notes.splitlines()


def test_what_players_write_by_hand():
    written = {"Wpn1 Damage": "d6+4 P", "Spells 1099": "Aid 1d8+3"}
    written["AttacksSpellcasting"] = "Handaxe +7 1d6+4 slashing\nHates geese"
    sheet = only(read_form(official(**written)))
    assert [damage for _, damage in attacks(sheet).values()] == ["d6+4 piercing", "1d6+4 slashing"]
    assert "Aid" in sheet.spells and "Attacks: Hates geese" in sheet.notes
