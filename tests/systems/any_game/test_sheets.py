"""Sheets of any game, typed and as text."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmdesk.base.errors import Refusal
from gmdesk.engine.state.installed import parse_sheets
from gmdesk.statblock.spelling import tidy_name
from gmdesk.systems.any_game.sheet import AnySheet, NamedRoll
from gmdesk.systems.any_game.statblock.format import FORMAT
from tests.engine.table import CASES, play, refusal, seated, shown
from tests.test_docs import fenced

ZED = FORMAT.improvise("Zed", "hp 10 init d20+2 roll Sword 3d6*5, Spot Hidden 45% gear rope")
LAYOUTS = [
    "Zed\nHP 10\nInit d20+2\nRolls: Sword 3d6*5, Spot Hidden 45%\nGear: rope",
    "Name: Zed\nHealth: 10\nInitiative: d20 + 2\nSword: 3d6 * 5\nSpot Hidden: 45%\nEquipment: rope",
    "# Heroes\n\n## Zed\n**HP** 10 | **Init** d20+2\n### Skills\n- Sword 3d6*5\n"
    "- Spot Hidden d100 under 45\n### Gear\n- rope",
    "**Zed**\nhp=10; init=d20+2\nRolls: Sword 3d6*5,\n  Spot Hidden 45%.\nGear: a rope.",
    "## Zed\nHP 10, Init d20+2\n\n| Roll | Dice |\n| --- | --- |\n| Sword | 3d6*5 |\n"
    "| Spot Hidden | 45% |\n\nGear: rope",
    "Zed\nHP 10 Init d20+2 Rolls: Sword (3d6*5), Spot Hidden (45%) Gear: rope",
]


@pytest.mark.parametrize("text", LAYOUTS)
def test_layouts(text):
    parsed = FORMAT.parse(f"{text}\n\n{text.replace('Zed', 'Ada').removeprefix('# Heroes')}")
    assert (parsed.sheets[0], parsed.problems) == (ZED, ())
    assert [each.name for each in parsed.sheets] == ["Zed", "Ada"]


@pytest.mark.parametrize("text", ["## Ada\n## Ben", "# Crew\n## Ada\n## Ben", "- Ada\n- Ben"])
def test_a_name_alone_is_a_sheet(text):
    assert FORMAT.parse(text).sheets == (AnySheet("Ada"), AnySheet("Ben"))


def test_the_manuals_block_is_as_it_would_be_written():
    (text,) = fenced("any.md", "statblock")
    assert FORMAT.write(FORMAT.parse(text).sheets[0]) == text


def test_what_is_not_understood_is_kept_and_its_line_named():
    parsed = FORMAT.parse("## Zed\nPace 6\nRolls: Sword d8, Parry 5, Bow d6 at range\nHP 0")
    (zed,) = parsed.sheets
    assert zed.rolls == (NamedRoll("Sword", "d8"),)
    assert zed.notes == "Pace 6\nParry 5\nBow d6 at range\nHP 0"
    assert [each.line for each in parsed.problems] == [3, 3, 4]


def test_prose_with_dice_in_it_is_no_roll():
    (zed,) = FORMAT.parse("## Zed\nHe always carries 2d6\nBites for d4 damage.").sheets
    assert zed.rolls == ()


@pytest.mark.parametrize("rules", ["cortex", "target-number"])
@pytest.mark.parametrize("text", [*LAYOUTS, "## Zed\nAgility d8", "## Zed\nJust a name."])
def test_it_claims_nothing_in_another_games_save(rules, text):
    assert all(each.rules != "any" for each in parse_sheets(text, rules).sheets)


def test_in_its_own_save_it_makes_what_it_can_of_another_games_block():
    desk = seated("any")
    play(desk, "remove all", f"import npc {CASES / 'party.md'}")
    assert shown(desk, "mira", "rolls")["Agility"] == "d10"


WORDS = st.sampled_from(["hp", "roll", "under", "gear", "Notes", "d6", "Rolls", "name:", "drop"])
NAMES = (
    st.lists(WORDS | st.text(st.sampled_from("aZé 1-,:*#'(/=|%_"), max_size=6), max_size=3)
    .map(lambda words: tidy_name(" ".join(words)))
    .filter(lambda name: any(map(str.isalpha, name)))
)
RATINGS = st.sampled_from(
    ["d8+2", "{d8!,d6!}kh1 vs 4", "45%", "3d6*5 under -1", "5d10>=8f1", "4dF"]
)


@settings(max_examples=300)
@given(
    NAMES,
    st.sampled_from(["", "hp 3", "init 12", "hp 9 init d20-1"]),
    st.lists(st.tuples(NAMES, RATINGS), max_size=3),
    st.sampled_from(["", "gear 1,200 gold, health potion, sealed note uses Luck 3 per day, Hp 0"]),
    st.sampled_from(["", "Rolls: 3 * 4", "## HP 3"]),
)
def test_what_is_written_reads_back_the_same(name, figures, rolls, kit, note):
    sheet = FORMAT.amend(AnySheet(name, notes=note), f"{figures} {kit}")[0]
    for roll, rating in rolls:
        sheet = FORMAT.amend(sheet, f'roll "{roll}" {rating}')[0]
    parsed = FORMAT.parse(FORMAT.write(sheet) * 2)
    assert (parsed.sheets, parsed.problems) == ((sheet, sheet), ())


@settings(max_examples=300)
@given(st.lists(WORDS | st.text(max_size=3) | st.sampled_from([*',:"\n#(', "45%", "+2"])))
def test_any_text_is_read_or_refused(words):
    FORMAT.parse(" ".join(words), "Nameless")
    try:
        FORMAT.amend(ZED, " ".join(words))
    except Refusal as refusal:
        assert str(refusal)


@pytest.mark.parametrize(
    ("stats", "reply"),
    [
        ("hp +2 init -1", "Hit Points 14 → 16, Initiative d20+2 → d20+2-1."),
        ("sw d10 vs 6", "roll Sword d8+2 → d10 vs 6."),
        ("spot under 50", "roll Spot d100 under 45 → d100 under 50."),
        ("roll sword dance d6", "new roll Sword Dance d6."),
        ("drop sneak", "roll Sneak is dropped."),
    ],
)
def test_set_says_what_changed(stats, reply):
    assert play(seated("any"), f"set mira {stats}").text == f"Mira Vale: {reply}"


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("set mira swrod d10", "Did you mean Sword?"),
        ("set mira helth 3", "Did you mean health?"),
        ("set mira roll Parry 5", "has no dice"),
        ("set mira roll Bow", "Give the dice"),
        ("set mira roll Bow d6 under", "Give the number"),
        ("set mira roll Bow d6>4", ">="),
        ("set mira hp 0", "from 1"),
        ("set mira hp 3 hp 4", "twice"),
        ("set bram hp +3", "no Hit Points to change"),
        ("set bram init +3", "added to"),
        ("new npc Rat note hungry", "follows a colon"),
        ("new npc Rat bite d4", "Say what the d4 is for"),
        ("new npc Rat: hungry, init 2", "before the colon"),
    ],
)
def test_refusals(line, says):
    assert says in refusal(seated("any"), line)


def test_a_name_with_a_hyphen_is_told_from_a_subtraction():
    desk = seated("any")
    play(desk, "set mira roll Fast-Talk d6")
    assert play(desk, "roll mira fast-talk-sword rolled 6 1").facts["total"] == 3
