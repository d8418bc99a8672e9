"""Several games in one text, and a game that reads only labelled lines."""

import pytest

from gmdesk.api.fields import labelled_blocks
from gmdesk.engine.sheets.sheet import ParsedSheets, Sheet, SheetFormat
from gmdesk.engine.sheets.text import parse_with
from gmdesk.statblock.findings import Problem
from gmdesk.statblock.vocabulary import Vocabulary, spellings
from gmdesk.systems.cortex.statblock.format import FORMAT as CORTEX
from gmdesk.systems.target_number.statblock.format import FORMAT as TARGET_NUMBER

VOCAB = Vocabulary(
    spellings({"Luck": "lk"}), spellings({"Knacks": "knack"}), number_stats=("Luck",)
)
ODA = "## Oda\nAgi d8, Str d6, Vit d6, Ale d6, Int d6, Wil d7\n"
RAT = "## Rat\nHealth 8, Evade 14, Initiative 1d10\n"
ZED = "## Zed\nLuck 3\nSkills: Fight d8\n"
NOBODY = "## Ghost\nSkills: Guns d6\n"


class LuckSheet(Sheet, frozen=True, tag="luck"):
    pass


class LuckFormat:
    """It fills in none of the optional fields."""

    fits, is_stat_label = SheetFormat.fits, SheetFormat.is_stat_label
    most_characters, most_lines = SheetFormat.most_characters, SheetFormat.most_lines

    def parse(self, text, nameless=""):
        blocks = labelled_blocks(text, VOCAB, nameless)
        names = [block.name for block, fields in blocks if any(f[1] == "Luck" for f in fields)]
        return ParsedSheets(tuple(map(LuckSheet, names)))


def names(parsed):
    return [sheet.name for sheet in parsed.sheets]


@pytest.mark.parametrize("formats", [(CORTEX, TARGET_NUMBER), (TARGET_NUMBER, CORTEX)])
def test_sheets_keep_their_order_and_problems_come_once(formats):
    parsed = parse_with("Roll d6 first, or do not.\n" + RAT + ODA + NOBODY + RAT, formats)
    assert names(parsed) == ["Rat", "Oda", "Rat"]
    assert [problem.line for problem in parsed.problems] == [1, 5, 7]
    needs = "A stat block needs Attributes, such as Agility d8, or Health and Evade."
    assert parsed.problems[-1] == Problem(7, needs, error=True)


@pytest.mark.parametrize(("text", "left"), [(ODA, 2), (ODA + RAT, 1), (ODA + NOBODY, 0)])
def test_a_later_format_is_taken_only_for_an_unclaimed_block(text, left):
    formats = iter([CORTEX, TARGET_NUMBER, LuckFormat()])
    parse_with(text, formats)
    assert len(list(formats)) == left


def test_a_plain_format_may_come_first_or_later():
    assert names(parse_with(ZED, [LuckFormat(), CORTEX])) == ["Zed"]
    assert names(parse_with(RAT, [LuckFormat(), CORTEX, TARGET_NUMBER])) == ["Rat"]
    parsed = parse_with(ZED + RAT, [TARGET_NUMBER, CORTEX, LuckFormat()])
    assert (names(parsed), parsed.problems) == (["Zed", "Rat"], ())


def test_labelled_blocks():
    text = (
        "**Zed** - a thief\nLK 3\nKnacks: “Quick”, Sly\nHe limps.\n\nAnn\nLuck: 2\nKnacks\n- Calm"
    )
    (zed, first), (ann, second) = labelled_blocks(text, VOCAB)
    assert (zed.name, zed.epithet, ann.name, ann.line) == ("Zed", "a thief", "Ann", 6)
    assert first == [(2, "Luck", "3"), (3, "Knacks", "“Quick”, Sly"), (4, "Notes", "He limps.")]
    assert second == [(7, "Luck", "2"), (9, "Knacks", "Calm")]
