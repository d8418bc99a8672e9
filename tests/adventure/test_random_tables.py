import pytest

from gmdesk.adventure import blocks, findings, tables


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
        ("d4+1", ["2, 4", "3, 5"], 4, "2, 4"),
    ],
)
def test_ranges_as_people_write_them(opened, dice, labels, total, label):
    adventure = opened(table(dice, labels))
    assert tables(adventure)[0].row_for(total) == f"row {label}"
    assert findings(adventure) == []


def test_a_row_is_plain_text_that_keeps_its_commands(opened):
    (omens,) = tables(opened("d2|Omen|Then\n-|-|-\n1|*Rats* in [[keep|here]]|`fight rat x2`\n2|No"))
    assert [omens.row_for(total) for total in (1, 2, 3)] == [
        "Rats in here · `fight rat x2`",
        "No",
        None,
    ]


def test_names_are_unique_and_shown_with_every_part_of_a_long_table(opened):
    long, short = table("d%", range(1, 101)), table("d2", "12")
    adventure = opened(f"# Moor\n{long}{table('Day', '12')}# Fen\n{short}```\n{short}```")
    assert [each.name for each in tables(adventure)] == ["Omen (Moor)", "Omen (Fen)"]
    *parts, ordinary = blocks(adventure.scenes[0], adventure)
    assert {part.name for part in parts} == {"Omen (Moor)"} and ordinary.name is None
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
