"""A party in CSV, in every game."""

import re
from itertools import zip_longest

import pytest

from gmdesk.desk.opening import scratch_desk
from gmdesk.engine.state.installed import parse_sheets
from tests.engine.table import play, refusal, shown
from tests.formats.files import attacks, only, read

PARTIES = {
    "5e": "name,health,armor_class,initiative_bonus\nPerrin,24,16,1\nSabeth,18,13,3",
    "cortex": "Name,Agility,Strength,Vitality,Alertness,Intelligence,Willpower,Athletics\n"
    "Perrin,d8,d6,d8,d6,d6,d10,d4\nSabeth,d10,d6,d6,d8,d8,d6,d6",
    "target-number": "name,health,evade,initiative,Tracking\n"
    "Perrin,20,12,1d10,2\nSabeth,18,11,1d8,1",
    "any": "name,hp,Brawl\nPerrin,24,2d6\nSabeth,18,1d6",
}
VARIANTS = {
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "spaces after commas": lambda text: text.replace(",", ", "),
    "quotes": lambda text: '"' + text.replace(",", '","').replace("\n", '"\n"') + '"',
    "a title": lambda text: "The Tuesday group,,,\n\n" + text,
    "empty rows": lambda text: ",,,\n" + text.replace("\n", "\n,,,\n\n"),
    "empty columns": lambda text: "," + text.replace("\n", ",\n,"),
    "capitals": lambda text: text.partition("\n")[0].upper() + "\n" + text.partition("\n")[2],
    "decimals": lambda text: re.sub(r",([0-9]+)\b", r",\1.0", text),
    "Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
}


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("rules", PARTIES)
def test_a_spreadsheets_ordinary_variants_give_the_same_party(tmp_path, rules, variant):
    clean, desk = parse_sheets(PARTIES[rules], rules), scratch_desk(rules=rules)
    assert [each.name for each in clean.sheets] == ["Perrin", "Sabeth"] and not clean.problems
    (path := tmp_path / "party.csv").write_bytes(VARIANTS[variant](PARTIES[rules]).encode())
    assert not play(desk, f"import pc {path}").warnings
    assert [repr(it.sheet).lower() for it in desk.game.party] == [
        repr(it).lower() for it in clean.sheets
    ]


def test_a_fuller_row_of_fifth_edition():
    sheet = only(
        read(
            "Character,Class,Level,HP,AC,Dex Score,Attacks,gp,Player\n"
            'Pip,Rogue,5,33,15,18,"Rapier +7 1d8+4 piercing",9,Sam'
        )
    )
    assert (sheet.classes, sheet.scores, sheet.notes) == (
        {"rogue": 5},
        {"Dexterity": 18},
        "Player: Sam",
    )
    assert (attacks(sheet), list(map(str, sheet.gear))) == (
        {"Rapier": (7, "1d8+4 piercing")},
        ["9 gold"],
    )


def test_a_bad_row_is_named_by_its_line_and_costs_no_other(desk, tmp_path):
    rows = (
        "name,hp,ac,luck\nPerrin,24,16,\nSabeth,lots,13,\n,9,9,\nOdo,,12,\nIvy,7,11,3\nKit,7,11,,4"
    )
    (tmp_path / "party.csv").write_text(rows)
    warnings = play(desk, "import pc party.csv").warnings
    assert [each.partition(":")[0] for each in warnings] == [
        f"party.csv, line {n}" for n in range(3, 8)
    ]
    assert [each.name for each in desk.game.party] == ["Perrin", "Ivy"] and shown(
        desk, "ivy", "hp"
    ) == 7


@pytest.mark.parametrize("rules", PARTIES)
def test_a_row_of_sums_is_nobody(rules):
    last = PARTIES[rules].splitlines()[-1].replace("Sabeth", "Party total")
    parsed = parse_sheets(f"{PARTIES[rules]}\n{last}", rules)
    assert [each.name for each in parsed.sheets] == ["Perrin", "Sabeth"]
    assert [(it.line, "row of sums" in it.message) for it in parsed.problems] == [(4, True)]


@pytest.mark.parametrize("gold", ["1250", "1,250", "1 250", "1\xa0250", "1250.00", "1,250 gp"])
def test_coins_are_counted_however_thousands_are_written(gold):
    sheet = only(read(f"name;hp;ac;gp\nPip;9;12;{gold}"))
    assert [(each.name, each.count) for each in sheet.gear] == [("gold", 1250)]


@pytest.mark.parametrize("gold", ["1.250", "12.5", "lots", "10 sp"])
def test_coins_that_cannot_be_counted_are_reported(gold):
    parsed = read(f"name;hp;ac;gp\nPip;9;12;{gold}")
    assert (parsed.sheets[0].gear, parsed.sheets[0].notes) == ((), f"Carries: {gold} gold")
    assert "no whole count of gold" in parsed.problems[0].message


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", "hp,ac\n9,12", "with Name among them"),
        ("a.csv", "name,hp,ac", "a row below"),
        ("a.json", '// mine\n{"name": "Cat"}', "as JSON does"),
        ("a.pdf", "", "as a PDF does"),
    ],
)
@pytest.mark.parametrize("verb", ["import", "library add"])
def test_a_file_with_nothing_in_it_is_told_what_it_needs(desk, tmp_path, verb, name, text, cause):
    (tmp_path / name).write_text(text)
    assert cause in refusal(desk, f"{verb} {name}")


def test_a_rating_under_any_heading_is_played_or_reported():
    text = "name,health,evade,init,Tracking,Skill Animal Lore,Shoe size,Age,Gold\n"
    parsed = parse_sheets(text + "Perrin,20,12,1d10,2 +1,3,44,30,40", "target-number")
    (sheet,) = parsed.sheets
    assert {it.name: it.rating for it in sheet.skills} == {
        "Tracking": "2d6+1",
        "Animal Lore": "3d6",
    }
    assert (sheet.notes, list(map(str, sheet.gear))) == ("Shoe size: 44\nAge: 30", ["40 gold"])
    assert [each.message for each in parsed.problems] == [
        "Perrin: “Shoe size” is no stat, and is kept in the notes."
    ]


def test_modifiers_that_lost_their_plus_signs():
    sheet = only(read("name,hp,ac,str,dex,con\nCy,9,12,3,0,2"))
    assert [sheet.modifier(it) for it in ("Strength", "Dexterity", "Constitution")] == [3, 0, 2]
    assert only(read("name,hp,ac,str,int\nWolf,9,12,12,3")).scores["Intelligence"] == 3
    assert "a score or a modifier" in read("name,hp,ac,dex\nCy,9,12,3").problems[0].message


def test_a_passive_perception_and_a_spell_among_the_attacks():
    (sheet,) = read("name,hp,ac,perception,attacks\nAna,9,12,14,Fire Bolt +7 2d10 fire").sheets
    assert (sheet.passive_perception, sheet.skills) == (14, {})
    assert (sheet.actions[0].reach, sheet.actions[0].is_spell) == ("ranged", True)


@pytest.mark.parametrize("corner", ["", "Name"])
def test_a_column_for_each_character(corner):
    parsed = read(f"Party,,\n{corner},Perrin,Sabeth\nHP,44,27\nAC,18,12")
    assert [(it.name, it.hit_points, it.armor_class) for it in parsed.sheets] == [
        ("Perrin", 44, 18),
        ("Sabeth", 27, 12),
    ]


def test_a_skill_after_a_column_of_weapons_is_no_weapon():
    text = (
        PARTIES["cortex"]
        .replace("Athletics", "Weapons,Athletics")
        .replace("d10,d4", "d10,Club d6 S,d4")
    )
    sheet = parse_sheets(text, "cortex").sheets[0]
    assert [it.name for it in sheet.weapons] == ["Club"] and "Athletics" in repr(sheet.skills)


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("rules", ["5e", "cortex", "target-number"])
def test_a_party_reads_the_same_on_its_side(rules, separator):
    rows = [line.split(",") for line in PARTIES[rules].replace("_", " ").splitlines()]
    sideways = "\n".join(map(separator.join, zip(*rows, strict=True)))
    assert parse_sheets(sideways, rules).sheets == parse_sheets(PARTIES[rules], rules).sheets


def test_one_stat_block_with_tabs_is_no_spreadsheet():
    bite = "Bite. Melee Weapon Attack: +4 to hit. Hit: 5 (1d6 + 2) acid damage."
    goblin = only(read(f"Name\tGoblin\nArmor Class\t15\nHit Points\t7\nActions\n{bite}"))
    assert attacks(goblin) == {"Bite": (4, "1d6+2 acid")}
    names, cells = (each.split(",") for each in PARTIES["cortex"].splitlines()[:2])
    text = "\n".join(map("\t".join, zip(names[:7], cells, strict=False)))
    assert [each.name for each in parse_sheets(text, "cortex").sheets] == ["Perrin"]


def test_a_second_table_has_its_own_headings():
    parsed = read("name,hp,ac\nPerrin,24,16\n\nac,name,hp\n9,Rat,3")
    assert [(it.name, it.hit_points) for it in parsed.sheets] == [("Perrin", 24), ("Rat", 3)]


def test_stat_blocks_may_follow_a_table():
    block = (
        "Bram\nAgility d8, Strength d6, Vitality d6, Alertness d6, Intelligence d6, Willpower d6"
    )
    parsed = parse_sheets(f"{PARTIES['cortex']}\n\n{block}", "cortex")
    assert [each.name for each in parsed.sheets] == ["Perrin", "Sabeth", "Bram"]


@pytest.mark.parametrize("rules", PARTIES)
def test_no_row_is_passed_over_in_silence(rules):
    parsed = parse_sheets(f"{PARTIES[rules]}\nOdo,soon,soon", rules)
    assert len(parsed.sheets) == 3 or 4 in [each.line for each in parsed.problems]


def on_its_side(table):
    rows = [line.split(",") for line in table.replace("_", " ").splitlines()]
    return "\n".join(map(",".join, zip_longest(*rows, fillvalue="")))


@pytest.mark.parametrize("rules", ["5e", "cortex", "target-number"])
def test_no_column_is_passed_over_in_silence(rules):
    parsed = parse_sheets(on_its_side(f"{PARTIES[rules]}\nOdo,soon,soon"), rules)
    assert [each.name for each in parsed.sheets] == ["Perrin", "Sabeth"]
    assert [(it.line, it.error, "Odo" in it.message) for it in parsed.problems] == [(1, True, True)]


@pytest.mark.parametrize("story", ["Brave", "A long story. " * 400], ids=["short", "long"])
@pytest.mark.parametrize("rules", PARTIES)
def test_a_party_with_notes_reads_the_same_on_its_side(rules, story):
    headings, *rows = PARTIES[rules].replace("_", " ").splitlines()
    table = "\n".join(
        [headings.replace(",", ",Notes,", 1), *(it.replace(",", f",{story},", 1) for it in rows)]
    )
    upright = parse_sheets(table, rules).sheets
    assert [each.name for each in upright] == ["Perrin", "Sabeth"]
    assert parse_sheets(on_its_side(table), rules).sheets == upright


def test_heroes_named_like_stats_do_not_turn_a_table():
    parsed = read("name,hp,ac\nDex,24,16\nCon,18,13")
    assert [(it.name, it.hit_points) for it in parsed.sheets] == [("Dex", 24), ("Con", 18)]


def test_columns_have_the_limit_of_lines():
    parsed = parse_sheets("name,Perrin,Sabeth\nhp" + ",1" * 100_001 + "\nac,9,9", "5e")
    assert not parsed.sheets and "past the limit" in parsed.problems[0].message
