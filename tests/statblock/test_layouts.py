"""Stat blocks in the layouts that players use, and in mixtures and manglings of them."""

import textwrap
from itertools import zip_longest
from pathlib import Path

import pytest

from gmdesk.base.values import replace
from gmdesk.engine.sheets.text import parse_with
from gmdesk.systems.cortex.sheet import Armor, Trait, Weapon
from gmdesk.systems.cortex.statblock.format import FORMAT as CORTEX
from gmdesk.systems.target_number.statblock.format import FORMAT as TARGET_NUMBER

CASES = Path(__file__).parents[1] / "cases"
SAMPLES = {
    path.name: path.read_text(encoding="utf-8")
    for path in sorted([*(CASES / "layouts").iterdir(), *CASES.glob("*.md")])
    if not path.name.startswith("any-")
}
SIX = "Agility d8, Strength d6, Vitality d6, Alertness d10, Intelligence d4, Willpower d12+d2"
FORMATS = {"cortex": CORTEX, "target-number": TARGET_NUMBER}


def parse(text):
    return parse_with(text, FORMATS.values())


def write(sheet):
    return FORMATS[sheet.rules].write(sheet)


def only(text):
    (sheet,) = parse(text).sheets
    return sheet


def written(text):
    return "\n".join(map(write, parse(text).sheets))


def problems(text):
    return [(problem.line, problem.error) for problem in parse(text).problems]


@pytest.mark.parametrize(
    ("file", "name", "ratings", "skills"),
    [
        (
            "book.txt",
            "MARSH STALKER",
            "d10 d12+d4 d8 d8 d2 d6",
            "Athletics d6 (Swimming d10), Covert d6 (Stealth d8, Camouflage d10), "
            "Unarmed Combat d6",
        ),
        (
            "bullets.txt",
            "Owen “Sparks” Gómez",
            "d8 d6 d6 d10 d10 d8",
            "Guns d2, Tech d6 (Radios d8, Hacking d10)",
        ),
        (
            "colons.txt",
            "Major Ida Crane",
            "d8 d6 d6 d10 d8 d8",
            "Athletics d4, Covert d6 (Disguise d8), Guns d6, Unarmed Combat d4",
        ),
        (
            "forum.txt",
            "Lieutenant D'Arcy",
            "d8 d12+d2 d8 d6 d6 d6",
            "Guns d6, Knowledge d6 (Engines d8, Guns d8), Craft d6 (Engines d10)",
        ),
        (
            "one-a-line.txt",
            "Nell Okoro",
            "d6 d6 d8 d8 d10 d8",
            "Influence d4, Medical Expertise d6 (Surgery d10, Long-Term Care d8), Perception d6",
        ),
        (
            "prose.txt",
            "Tom Reyes",
            "d6 d8 d10 d8 d6 d8",
            "Athletics d4, Guns d6 (Shotguns d8, Pistols d12), Melee Weapon Combat d6 (Clubs d8), "
            "Survival d6",
        ),
        (
            "table.md",
            "Sister Anwen",
            "d6 d4 d6 d8 d8 d12",
            "Discipline d6 (Faith d10), Medicine d4",
        ),
    ],
)
def test_each_layout(file, name, ratings, skills):
    sheet = only(SAMPLES[file])
    assert (sheet.name, list(sheet.attributes.values())) == (name, ratings.split())
    assert f"\nSkills: {skills}\n" in write(sheet)
    assert problems(SAMPLES[file]) == []


def test_traits_keep_their_text():
    assert only(SAMPLES["forum.txt"]).assets == (Trait("Strong back", "d4", "helps with lifting"),)
    assert only(SAMPLES["bullets.txt"]).assets[1] == Trait("Loyal", "d6", "Mara")
    tom = only(SAMPLES["prose.txt"])
    assert [trait.name for trait in tom.assets] == ["Steady", "Brawler", "Hard-Headed"]
    assert tom.complications == (Trait("Oath", "", "Mercy, Major"), Trait("Rival", "", "The Guild"))
    assert tom.notes == "former marshal, part-time smuggler"


def wrapped(width):
    def wrap(text):
        return "\n".join(
            line if line.startswith("|") else textwrap.fill(line, width, break_on_hyphens=False)
            for line in text.split("\n")
        )

    return wrap


MANGLINGS = {
    "upper": str.upper,
    "lower": str.lower,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "no blank lines": lambda text: text.replace("\n\n", "\n"),
    "title": lambda text: f"Thursday Night Irregulars\n\n{text}",
    "heading": lambda text: f"# Our party\n{text}",
    "front matter": lambda text: f"---\ntitle: Heroes\nrules: cortex\n---\n{text}",
    "quoted": lambda text: textwrap.indent(text, "> "),
    "indented": lambda text: textwrap.indent(text, "    "),
    "fenced": lambda text: f"```statblock\n{text}```\n",
    **{f"wrapped at {width}": wrapped(width) for width in range(46, 80, 3)},
}


@pytest.mark.parametrize("mangle", MANGLINGS.values(), ids=MANGLINGS)
def test_mangling_changes_nothing(mangle):
    for text in SAMPLES.values():
        assert written(mangle(text)).lower() == written(text).lower()


@pytest.mark.parametrize("gap", ["", "\n", "\n---\n"])
def test_any_layout_may_follow_any_other(gap):
    for first in SAMPLES.values():
        for second in SAMPLES.values():
            apart = parse(first).sheets + parse(second).sheets
            assert parse(first + gap + second).sheets == apart


def test_one_case_gives_usual_names():
    for change in (str.upper, str.lower):
        assert only(change(SAMPLES["colons.txt"])).skills == only(SAMPLES["colons.txt"]).skills


ODA = only(
    f"Oda Finch\n{SIX}\nLife Points 21, Armor 2W\n"
    "Skills: Covert d4, Melee Weapons d6 (Swords d10, Long Knives d8)\nAssets: Tough as Nails d4\n"
    "Weapons: Sabre d8 W (Agility + Swords)"
)
OTHER_LAYOUTS = {
    "forum tags": """[b]Oda Finch[/b]
        [b]Agi[/b] d8 / [b]Str[/b] d6 / Vit d6 / Ale d10 / Int d4 / Wil d12+d2
        HP: 21 | Armour: 2 (W)
        [u]Skills:[/u] Covert d4; Melee Weapons d6 [Swords d10; Long Knives d8]
        Assets: Tough as Nails (d4)
        Attacks: Sabre (Agi+Swords, d8 W)""",
    "one paragraph": """Oda Finch: Agi d8, Str d6, Vit d6, Ale d10, Int d4, Wil d12+d2; LP 21;
        Armor 2W. Skills: Covert d4, Melee Weapons d6/Swords d10/Long Knives d8. Assets: Tough as
        Nails d4. Weapons: Sabre d8W (Agility + Swords).""",
    "tables": """## Oda Finch
        | Attribute | Die |
        |---|---|
        | Agility | d8 |
        | Strength | d6 |
        | Vitality | d6 |
        | Alertness | d10 |
        | Intelligence | d4 |
        | Willpower | d12+d2 |
        | Life Points | 21 |
        | Armor | 2W |

        | Skill | Die | Specialties |
        |---|---|---|
        | Covert | d4 | |
        | Melee Weapons | d6 | Swords d10, Long Knives d8 |

        | Asset | Die |
        |---|---|
        | Tough as Nails | d4 |

        | Weapon | Damage | Pool |
        |---|---|---|
        | Sabre | d8 W | Agility + Swords |""",
    "spreadsheet": """Agi,Str,Vit,Ale,Int,Wil,Name,LP,Armor,Skills,Assets,Weapons
        d8,d6,d6,d10,d4,d12+d2,Oda Finch,21,2W,"Covert d4, Melee Weapons d6 (Swords d10, """
    """Long Knives d8)",Tough as Nails d4,Sabre d8 W (Agility + Swords)""",
    "nested keys": """---
        name: Oda Finch
        attributes:
          agility: d8
          strength: d6
          vitality: d6
          alertness: d10
          intelligence: d4
          willpower: d12+d2
        life_points: 21
        armor: 2W
        skills:
          - Covert: d4
          - Melee Weapons: d6
            - Swords: d10
            - Long Knives: d8
        assets: [Tough as Nails d4]
        weapons:
          - Sabre: d8 W, Agility + Swords
        ---""",
    "columns and leaders": """=== Oda Finch ===
        AGI  STR  VIT  ALE  INT  WIL
        d8   d6   d6   d10  d4   d12 + d2
        Life Points.....21    Armor = 2 W
        SKILLS
        Covert..........d4
        Melee Weapons...d6
        Melee Weapons/Swords d10
        Melee Weapons (Long Knives) d8
        ASSETS
        1. Tough as Nails — d4
        WEAPONS
        Sabre: damage d8 W; Agility + Swords""",
    "dice first": """**Oda Finch**
        d8 Agility, d6 Strength, d6 Vitality
        d10 Alertness, d4 Intelligence, d12+d2 Willpower
        21 Life Points, Armor 2W
        Skills: d4 Covert, d6 Melee Weapons (d10 Swords, d8 Long Knives)
        Assets:
        - d4 Tough as Nails
        Weapons: Sabre d8 W (Agility + Swords)""",
    "lists first, narrow": """# Oda Finch
        ### Assets
        - **Tough as Nails (d4)**
        ### Skills
        Covert d4, Melee
        Weapons d6 (Swords
        d10, Long
        Knives d8)
        ### Attributes
        Agility
        d8 Strength d6 Vitality d6
        Alertness d10 Intelligence d4 Willpower d12 +
        d2 Life
        Points 21 Armor 2W
        Weapons Sabre d8
        W (Agility +
        Swords)""",
    "no labels, two columns": """Oda Finch
        Agility (d8)   Strength (d6)   Vitality (d6)   Covert d4
        Alertness-d10  Intelligence-d4  Willpower-d12+d2
        LP 21 Armor 2W
        Melee Weapons d6: Swords d10, Long Knives d8
        Asset: Tough as Nails d4
        Weapon: Sabre d8 (W) (Agility + Swords)""",
}


@pytest.mark.parametrize("text", OTHER_LAYOUTS.values(), ids=OTHER_LAYOUTS)
def test_other_layouts(text):
    text = text.replace("\n        ", "\n")
    assert (only(text), problems(text)) == (ODA, [])
    assert ODA.weapons == (Weapon("Sabre", "d8", "W", ("Agility", "Swords")),)


@pytest.mark.parametrize(
    "line",
    [
        "Skills: Guns d7",
        "Skills: Guns d20",
        "Skills: Guns d6 (Pistols d1O)",
        "Skills: Guns 4",
        "Skills: Guns d8+d6",
        "Assets: Brave 99d12",
        "Assets: Brave d4+1",
        "Weapons: Axe d9 W",
        "Life Points 0",
        "Life Points 1.5",
        "Armor -2",
        "Plot Points " + "9" * 5000,
    ],
    ids=lambda line: line[:30],
)
def test_unreadable_value_is_an_error_and_is_kept(line):
    text = f"Oda\n{SIX}\n\n{line}"
    assert problems(text) == [(4, True)]
    assert line.split()[-1].strip(")") in only(text).notes


@pytest.mark.parametrize(
    "line",
    [
        "Gear: 2d6 coins",
        "Her bite does d4 damage to anyone close.",
        "Luck d8",
        "Agility d4",
        "Initiative d4+d4",
        "Armor: a thick coat",
        "Plot Points: six",
    ],
)
def test_what_is_not_understood_is_kept_with_a_warning(line):
    for above in ("Life Points 9", "Weapons: Axe d6"):
        if line.startswith(("Luck", "Agility")) and above.startswith("Weapons"):
            continue
        text = f"Oda\n{SIX}\n{above}\n{line}"
        assert problems(text) == [(4, False)]
        assert only(text) == replace(only(f"Oda\n{SIX}\n{above}"), notes=line)


def test_prose_is_kept_in_order():
    text = (
        f"## Oda\nA quiet woman.\n{SIX}\nAssets: Calm d4\nRole: cook\n### Past\nShe left, at last."
    )
    assert only(text).notes == "A quiet woman.\nRole: cook\nPast\nShe left, at last."
    assert problems(text) == []


def test_missing_and_bad_attributes():
    parsed = parse("Oda\nAgility d8, Strength d7\nVitality 2d12, Alertness d6, Int d6")
    assert parsed.sheets[0].attributes["Vitality"] == "d12+d12"
    missing, bad = parsed.problems
    assert "Willpower" in missing.message and not missing.error
    assert (bad.line, bad.error) == (2, True) and "d7" in bad.message


def test_derived_stats_that_agree_are_understood():
    text = f"Oda\n{SIX}\nInitiative d10+d8, Endurance d6+d12+d2, Resistance 2d6"
    assert (only(text).notes, problems(text)) == ("", [])


def test_names_that_look_like_labels():
    sheet = only(
        f"Oda\n{SIX}\nSkills\nDiscipline d6\n- Resistance d8\n- Intelligence d8\nAssets\n"
        "Weapons Master d4\nStrength of Will d6\nAttack Dog d2\nArmor d4\nEnemy (Bo) d2\n"
        "Enemy (Al) d4"
    )
    assert [skill.name for skill in sheet.skills] == ["Discipline", "Resistance", "Intelligence"]
    assert [trait.name for trait in sheet.assets] == [
        "Weapons Master", "Strength of Will", "Attack Dog", "Armor", "Enemy", "Enemy (Al)"
    ]  # fmt: skip


def test_a_pool_is_never_guessed():
    sheet = only(f"Oda\n{SIX}\nWeapons: Colt 45 d6 W (range 30 ft), Stun Baton d4 S")
    assert sheet.weapons == (Weapon("Colt 45", "d6", "W"), Weapon("Stun Baton", "d4", "S"))
    assert sheet.notes == "Colt 45: range 30 ft"


def test_named_armor():
    sheet = only(f"Oda\n{SIX}\nArmor: chain mail (3W)")
    assert (sheet.armor, sheet.notes) == (Armor(3, "W"), "Armor: chain mail (3W)")


def test_sheet_past_the_limits_only_warns():
    text = (
        f"Oda\n{SIX}\nPP 13\nSkills: Guns d8,\nCovert d6 (Locks d4)\nWeapons: Axe d6 (Str + Axes)"
    )
    assert problems(text) == [(3, False), (4, False), (5, False), (6, False)]


@pytest.mark.parametrize("name", ["[/]", "[b]x", "Guard 2", "R2-D2", "李娜", "Will", "Dr. Eno"])
def test_odd_names_stay(name):
    assert only(f"## {name}\n{SIX}").name == name


def test_a_doubtful_or_missing_name_is_reported():
    assert problems(f"Oda Finch\nHuman Ranger\n{SIX}") == [(2, False)]
    assert (only(SIX).name, problems(SIX)) == ("Unnamed", [(1, False)])
    assert only(f"Oda Finch\nHuman ranger\nHome: Blackoon\n{SIX}").name == "Oda Finch"


@pytest.mark.parametrize("text", ["", "\n \n", "# Scene\nRoll d6 for rain.\n\nSkills matter here."])
def test_no_stat_block(text):
    assert (parse(text).sheets, problems(text)) == ((), [])


@pytest.mark.parametrize("text", ["Oda\nSkills: Guns d6", "Orc\nSTR 16, DEX 12, INT 7\nHP 15"])
def test_block_that_cannot_be_used(text):
    assert (parse(text).sheets, problems(text)) == ((), [(2, True)])


@pytest.mark.parametrize(
    ("line", "understood"),
    [
        ("Traits: Coward (d6 Complication)", "Complications: Coward d6 (Complication)"),
        ("Assets: Name (of a king)", "Assets: Name (of a king)"),
        ("Assets: Calm d4\nHe owes the inn d6 coins", "Notes: He owes the inn d6 coins"),
        ("Skills\nKnowledge: d6\nHistory: d8", "Skills: Knowledge d6 (History d8)"),
        ("Skills: Guns (d6) (Pistols (d8))", "Skills: Guns d6 (Pistols d8)"),
        ("Skills: Guns d6 (Pistols d8, Covert d4", "Skills: Guns d6, Covert d4"),
        ("Weapons: Rifle d8W Agi/Guns", "Weapons: Rifle d8 W (Agility + Guns)"),
        ("Life Points 9/14", "Life Points 14"),
        ("Skills Guns d6, Pistols d8, Rifles d10", "Skills: Guns d6 (Pistols d8, Rifles d10)"),
        ("Skills: Guns d6, Athletics d8", "Skills: Guns d6, Athletics d8"),
        ("Skills: Guns d6; Sorcery d8", "Skills: Guns d6; Sorcery d8"),
        ("Skills: Lore d6 (Law d8), Sorcery d8", "Skills: Lore d6 (Law d8); Sorcery d8"),
        ("Skills: Inﬂuence d6/Leader-\nship d8", "Skills: Influence d6 (Leadership d8)"),
        ("Skills: Guns d4, Percep\xad\ntion d4", "Skills: Guns d4, Perception d4"),
        ("SKILLS: PERCEP-\n\nTION D4", "Skills: Perception d4"),
        ("Skills-\nathletics d4", "Skills: Athletics d4"),
        ("Skills: [[Rules/Lore|Lore]]&nbsp;d4", "Skills: Lore d4"),
        ("Skills Guns d4\nEquipment Knife d2, rope", "Notes: Equipment: Knife d2, rope"),
    ],
)
def test_entries_that_could_be_misread(line, understood):
    assert understood in written(f"Oda\n{SIX}\n{line}").splitlines()


def test_namesakes_are_told_apart():
    sheets = parse(f"## Guard - Captain\n{SIX}\n## Guard - Recruit\n{SIX}").sheets
    assert [sheet.name for sheet in sheets] == ["Guard (Captain)", "Guard (Recruit)"]


def test_text_past_the_limit():
    assert problems("x\n" * 20_001) == [(1, True)]


def test_a_short_table_row_never_shifts_the_columns():
    text = "Oda\n| Agi | Str | Vit | Ale |\n| d4 | d8 | d10 |\nSkills: Guns d4"
    assert parse(text).sheets == ()
    assert problems(text) == [(3, False), (4, True)]


def test_a_specialty_after_a_comma_is_not_taken_silently():
    (problem,) = parse(f"Oda\n{SIX}\nSkills: Guns d6, Pistols d8, Rifles d8").problems
    assert (problem.line, problem.error) == (3, False) and "Specialty of Guns" in problem.message


@pytest.mark.parametrize(
    "top",
    [
        "<h2>Oda Finch</h2>",
        "> [!statblock]- Oda Finch",
        "Character\tName:\tOda Finch",
        "Name: Oda Finch     Player: Sam",
        "The Lame Duck\n=====\nOda Finch",
        "# The Lame Duck\nOda Finch",
    ],
)
def test_the_first_name_is_found_among_what_surrounds_it(top):
    sheets = parse(f"{top}\n{SIX}\nTilly Roe\n{SIX}").sheets
    assert [sheet.name for sheet in sheets] == ["Oda Finch", "Tilly Roe"]


@pytest.mark.parametrize(("mark", "corner"), [("|", "| "), ("|", "Stat"), ("\t", "")])
def test_a_table_with_a_column_for_each_character(mark, corner):
    rows = [
        (corner, "Rook", "Wren"),
        ("Agility", "d8", "d4"),
        ("Vitality", "d10", "d12+d2"),
        ("Skills", "Covert d4", "Lore d6 (Law d8)"),
    ]
    rook, wren = parse("\n".join(map(mark.join, rows))).sheets
    assert (rook.name, rook.attributes["Agility"], len(rook.skills)) == ("Rook", "d8", 1)
    assert (wren.name, wren.attributes["Vitality"], len(wren.skills)) == ("Wren", "d12+d2", 2)


@pytest.mark.parametrize(
    "traits",
    [
        "Stingy (-2), Quick Study (+2)",
        "Quick Study (+2 points)\nStingy [−2]",
        "Traits: Quick Study (Minor, +2); Stingy (–2)",
        "Traits: Stingy d2 (-2); Quick Study d2 (+2)",
        "- Stingy d2 (-2)\n- Quick Study d2 (+2)\n- Guns d4",
        "Skills\nGuns d4\nStingy (-2), Quick Study (+2)",
        "Skills: Guns d4, Covert d2\nStingy (-2), Quick Study (+2)",
        "Weapons: Sap d4 S, Axe d6 W\nStingy (-2), Quick Study (+2)",
        "Assets: Quick Study (-2)\nComplications: Stingy (+2)",
    ],
)
def test_a_point_cost_tells_an_asset_from_a_complication(traits):
    text = f"Oda\n{SIX}\n{traits}\n\nBram\n{SIX}"
    oda, bram = parse(text).sheets
    assert [trait.name for trait in oda.assets] == ["Quick Study"]
    assert [trait.name for trait in oda.complications] == ["Stingy"]
    assert (oda.notes, bram.name, problems(text)) == ("", "Bram", [])


def test_a_point_cost_is_kept_with_its_sign():
    sheet = only(SAMPLES["point-costs.txt"])
    assert sheet.complications == (Trait("Stingy", note="-2"), Trait("Hunted", note="-4"))
    assert only(write(sheet)) == sheet


def beside(left, right, gutter):
    rows = zip_longest(left.split("\n"), right.split("\n"), fillvalue="")
    return "\n".join(gutter(one) + other for one, other in rows)


@pytest.mark.parametrize("gutter", ["{:100}".format, "{}\t".format, "| {} | ".format])
@pytest.mark.parametrize(
    ("left", "right"),
    [
        (f"Oda\n{SIX}", f"Bram\n{SIX}"),
        ("Oda\n" + SIX.replace(", ", "\n"), "Bram\n" + SIX.replace(", ", "\n")),
        ("Oda\n" + SIX.replace(", ", "\n"), "Bram\nA ferryman\n" + SIX.replace(", ", "\n")),
        (f"Oda\n{SIX}\nSkills: Guns d4", f"Bram\nA ferryman\n{SIX}"),
        ("Rat\nHealth 8\nEvade 14", "Bat\nHealth 3\nEvade 16"),
    ],
    ids=range(5),
)
def test_stat_blocks_in_two_columns_are_refused_by_name(left, right, gutter):
    parsed = parse(beside(left, right, gutter))
    (problem,) = parsed.problems
    assert not parsed.sheets and problem.error and "side by side" in problem.message


def test_one_characters_stats_may_stand_in_a_grid():
    grid = "Agility d8    Alertness d6\nStrength d6    Intelligence d6\nVitality d6    Willpower d6"
    text = f"Oda\n{grid}\n\nBram\n{SIX}\n\nCato\n{SIX.replace(', ', '    ')}"
    assert [sheet.name for sheet in parse(text).sheets] == ["Oda", "Bram", "Cato"]


@pytest.mark.parametrize("mark", [",", ";", "\t"])
def test_a_spreadsheets_cell_may_have_a_line_break(mark):
    text = (
        "Name,Agi,Str,Vit,Ale,Int,Wil,Notes\n"
        '"Mira\nVale",d10,d6,d8,d8,d6,d6,"Owes money.\n\nHates boats."\n'
        "Bram,d6,d6,d6,d6,d6,d6,Big.\n"
    )
    broken = parse(text.replace(",", mark))
    plain = text.replace("Mira\n", "Mira ").replace(".\n\n", ". ").replace(",", mark)
    assert [sheet.name for sheet in broken.sheets] == ["Mira Vale", "Bram"]
    assert broken.sheets == parse(plain).sheets
