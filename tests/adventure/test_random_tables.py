import pytest

from gmdesk.adventure.check import findings
from gmdesk.adventure.parse import parse_scene
from gmdesk.adventure.random_tables import random_tables


def table(dice, labels, name="Omen"):
    rows = "".join(f"| {label} | row {label} |\n" for label in labels)
    return f"| {dice} | {name} |\n| :-: | --- |\n{rows}\n"


@pytest.mark.parametrize(
    ("dice", "labels", "total", "label"),
    [
        ("d6", ["1", "2-3", "4", "5+"], 9, "5+"),
        ("**2D6**", ["6 or less", "7", "8 – 12"], 12, "8 – 12"),
        ("d%", ["01–95", "96-00"], 100, "96-00"),
        ("d100", ["1 to 99", "00"], 100, "00"),
        ("d10", ["1-8", "9-0"], 10, "9-0"),
        ("d00", ["≤50", "≥51"], 100, "≥51"),
        ("d66", ["11-26", "31-46", "51-66"], 35, "31-46"),
        ("d666", ["111-366", "411-666"], 411, "411-666"),
        ("`dice: 1d4`", ["1-2", "3-4"], 3, "3-4"),
        ("d4+1", ["2, 4", "3, 5"], 4, "2, 4"),
    ],
)
def test_ranges_as_people_write_them(opened, dice, labels, total, label):
    adventure = opened(table(dice, labels))
    assert random_tables(adventure)[0].row_for(total) == f"row {label}"
    assert findings(adventure) == []


def test_a_row_is_plain_text_that_keeps_its_commands(opened):
    (omens,) = random_tables(
        opened("d2|Omen| |\n-|-|-\n1|*Rats* in [[keep|here]]|`fight rat x2`\n2|No")
    )
    assert [omens.row_for(total) for total in (1, 2, 3)] == [
        "Rats in here · `fight rat x2`",
        "No",
        None,
    ]


def test_names_are_unique_and_shown_with_every_part_of_a_long_table(opened):
    long, short = table("d%", range(1, 101)), table("d2", "12")
    adventure = opened(f"# Moor\n{long}{table('Day', '12')}# Fen\n{short}```\n{short}```")
    assert [each.name for each in random_tables(adventure)] == ["Omen (Moor)", "Omen (Fen)"]
    *parts, ordinary = parse_scene(adventure.scenes[0], adventure)
    assert {part.names for part in parts} == {("Omen (Moor)",)} and not ordinary.names
    assert [part.continues for part in parts] == [False, True, True, True]
    assert sum(len(part.rows) for part in parts) == 100


def test_gaps_overlaps_and_unreadable_rows_are_found(opened):
    adventure = opened("# A\n" + table("2d6", ["1", "2-5", "5-6", "lots", "9-11"]))
    assert [
        (f.line, f.message.removeprefix("The table “Omen” has ")) for f in findings(adventure)
    ] == [
        (2, "no row for 7–8 or 12."),
        (4, "a row for 1, which 2d6 never rolls."),
        (6, "more than one row for 5."),
        (7, "a row for “lots”. Write a number or a range: 1, 2-3 or 5+."),
    ]


def results(adventure):
    """Each table's dice, and its results for 1, 2, 3 and 4."""
    return {
        each.name: (each.dice, *(each.row_for(total) for total in range(1, 5)))
        for each in random_tables(adventure)
    }


def test_each_column_is_a_table_and_its_faults_are_told_once(opened):
    adventure = opened("|d4|Dawn|Dusk|\n|-|-|-|\n|1-2|Mist|Sleet|\n|3|Frost||")
    both = "Dawn: Mist · Dusk: Sleet"
    assert results(adventure) == {
        "Dawn": ("d4", "Mist", "Mist", "Frost", None),
        "Dusk": ("d4", "Sleet", "Sleet", "—", None),
        "Whole row": ("d4", both, both, "Dawn: Frost", None),
    }
    assert next(parse_scene(adventure.scenes[0], adventure)).names == ("Dawn", "Dusk", "Whole row")
    assert [each.message for each in findings(adventure)] == ["The table “Dawn” has no row for 4."]


@pytest.mark.parametrize(
    "text",
    [
        "|d4|Loot|d4|Loot|\n|-|-|-|-|\n|1|a|3|c|\n|2|b|4|d|",
        "|d4|Loot|d4|Loot|\n|-|-|-|-|\n|1|a|2|b|\n|3|c|4|d|",
        "|d4|Loot||d4|Loot (cont.)|\n|-|-|-|-|-|\n|1|a||3|c|\n|2|b||4|d|",
        "|d4|Loot|||\n|-|-|-|-|\n|1|a|4|d|\n|2|b|—|—|\n|3|c|||",
        "|Roll|Loot|Roll|Loot|\n|-|-|-|-|\n|1|a|3|c|\n|2|b|4|d|",
        "|d4|Loot|\n|-|-|\n|1|a|\n|2|b|\n\n\\column\n\n|d4|Loot|\n|-|-|\n|3|c|\n|4|d|",
        "| | |\n|-|-|\n|**d4**|**Loot**|\n|**1**|a|\n|2|b|\n|3|c|\n|4|d|",
        "|Roll|Loot|\n|-|-|\n|1|a|\n|2|b|\n|3|c|\n|4|d|\n^loot",
        "{{wide\n|<b>d4</b>|Loot|\n|-|-|\n|1|a|\n|2|==b==|\n|3|c<br>|\n|4|~~x~~ d|\n}}",
        "> [!note]\n> |Die|Loot|\n> |-|-|\n> |1|a|\n> |2|b|\n> |3|c|\n> |4|d|",
    ],
)
def test_one_table_in_many_layouts(opened, text):
    adventure = opened(text)
    assert results(adventure) == {"Loot": ("d4", *"abcd")}
    assert findings(adventure) == []


def test_tables_side_by_side_stay_apart(opened):
    adventure = opened("|d2|Name|d4|Job|\n|-|-|-|-|\n|1|Ada|1-3|Cook|\n|2|Bo|4|Spy|")
    assert results(adventure) == {
        "Name": ("d2", "Ada", "Bo", None, None),
        "Job": ("d4", "Cook", "Cook", "Cook", "Spy"),
    }


@pytest.mark.parametrize(
    ("above", "labels", "dice"),
    [
        ("", ["01-50", "51-00"], "d100"),
        ("", ["2-6", "7-12"], "2d6"),
        ("", ["11-36", "41-66"], "d66"),
        ("Roll d8+d12 each hour.", ["2-10", "11-20"], "d8+d12"),
        ("It takes 1d4 hours.", ["1-3", "4-6"], "d6"),
    ],
)
def test_the_dice_of_a_table_headed_roll(opened, above, labels, dice):
    (omens,) = random_tables(opened(f"{above}\n\n{table('Roll', labels)}"))
    assert omens.dice == dice


@pytest.mark.parametrize(
    ("header", "labels", "level"),
    [
        ("Roll", ["2-10", "11-20"], "warning"),
        ("Roll", ["6-", "7-9", "10+"], "warning"),
        ("Level", ["1", "2"], "note"),
        ("", ["1", "2"], "note"),
    ],
)
def test_a_numbered_table_that_cannot_be_rolled_is_named(opened, header, labels, level):
    adventure = opened(table(header, labels))
    (finding,) = findings(adventure)
    assert not random_tables(adventure)
    assert finding.level == level and "“Omen” is numbered, but cannot be rolled" in finding.message


def test_a_gap_in_a_d66_table_is_one_that_can_be_rolled(opened):
    (finding,) = findings(opened(table("d66", ["11-16", "21-35", "42-66"])))
    assert finding.message.endswith("no row for 36–41.")


def test_exploding_dice_above_a_table_are_not_taken_for_its_own(opened):
    adventure = opened("Roll 2d6! on this.\n\n" + table("Roll", ["2-6", "7-12"]))
    assert [each.dice for each in random_tables(adventure)] == ["2d6"]
