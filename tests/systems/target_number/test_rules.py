"""Lasting modifiers, the Knockout Check and real dice, under the target-number rules."""

import pytest

from gmdesk.engine.rolls.dice_source import can_total
from gmdesk.engine.rolls.pool import Pool, Term, roll
from tests.dice.exhaustive import enumerated
from tests.engine.table import play, refusal, seated, shown


@pytest.fixture
def desk():
    return seated("target-number")


@pytest.mark.parametrize(
    ("modifier", "totals"),
    [
        ("+2", (8, 7, 6)),
        ("checks -1", (5, 4, 4)),
        ("tracking +3", (9, 5, 4)),
        ("knockout check +1", (6, 6, 4)),
        ("to hit -4", (6, 5, 0)),
        ("evade +4 damage +4 initiative +4", (6, 5, 4)),
    ],
)
def test_a_modifier_lands_on_what_it_names(desk, modifier, totals):
    play(desk, f"effect darius charmed {modifier}")
    lines = ("darius tracking rolled 2 3", "darius knockout rolled 2 3", "darius to-hit rolled 1 1")
    assert tuple(play(desk, f"roll {line}").facts["total"] for line in lines) == totals


def test_evade_counts_in_the_odds_and_the_roll(desk):
    before = play(desk, "odds attack darius goblin plus +3").facts["odds"]["success"]
    play(desk, "effect goblin prone evade -3")
    assert play(desk, "odds attack darius goblin").facts["odds"]["success"] == before
    assert play(desk, "attack darius goblin rolled 4 5 / 1").facts["outcome"] == "success"


def test_a_knockout_check_keeps_them_up_until_they_are_next_hurt(desk):
    play(desk, "fight darius=9 goblin=3")
    assert play(desk, "hurt darius 22").hints[0].line == "roll darius knockout vs "
    play(desk, "roll darius knockout vs 8 rolled 2 2")
    assert shown(desk, "darius", "status") == "knocked-out"
    play(desk, "reroll darius rolled 5 5", "heal darius 1", "hurt darius 0", "next")
    assert play(desk, "next").facts["active"] == "Darius"
    odds = play(desk, "odds attack goblin darius").facts["odds"]
    assert odds["knockout"] == odds["success"]
    assert "knocked out" in play(desk, "hurt darius 1").text


def test_an_old_check_cannot_be_rerolled_against_a_new_wound(desk):
    play(desk, "hurt darius 20", "roll darius knockout vs 8 rolled 2 2", "hurt darius 5")
    assert "hurt again" in refusal(desk, "reroll darius rolled 6 6")


def test_a_knockout_check_is_only_a_roll_for_someone_who_is_up(desk):
    play(desk, "hurt darius 5", "roll darius knockout vs 2 rolled 6 6", "hurt darius 15")
    assert shown(desk, "darius", "status") == "knocked-out"


@pytest.mark.parametrize("notation", ["d4*3", "2d4ro2*2", "d3*10+d3", "d66", "3d4kh1-d2"])
def test_a_called_total_is_one_that_the_dice_can_make(notation):
    pool = Pool((Term(notation),))
    possible = set(enumerated(lambda draw: roll(pool, draw).total)[0])
    assert {total for total in range(-5, 70) if can_total(pool, total)} == possible


def test_the_totals_of_a_roll_again_are_left_out(desk):
    line = "roll darius tracking vs 8 total {}"
    refused = [total for total in range(3, 29) if not desk.run(line.format(total)).ok]
    assert refused == [13, 14, 25, 26]
    play(desk, line.format("13 force"))


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("d% rolled 50 9", 59),
        ("d% rolled 00 7", 7),
        ("d% rolled 1 0", 10),
        ("d% rolled 00 0", 100),
        ("d%+d6 rolled 5 9 3", 62),
        ("d%+d6 rolled 5 3", 8),
        ("2d% rolled 5 9", 14),
        ("d66 rolled 35", 35),
        ("d666+1 rolled 3 5 1", 352),
        ("2d10 rolled 0 4", 14),
    ],
)
def test_dice_as_they_lie_on_the_table(desk, line, total):
    assert play(desk, f"roll {line}").facts["total"] == total
