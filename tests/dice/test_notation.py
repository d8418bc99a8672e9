from contextlib import suppress
from fractions import Fraction
from math import inf, prod
from random import Random

import icepool
import msgspec
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from gmdesk import dice
from gmdesk.base.errors import Refusal
from gmdesk.dice import Effort, Roller, TooCostly
from gmdesk.engine.rolls.pool import Roll
from gmdesk.views.words.arithmetic import arithmetic
from tests.dice.exhaustive import chance, enumerated


def notations(suffixes):
    die = st.builds(
        "{}d{}{}".format,
        st.sampled_from(["", 0, 2, 3]),
        st.sampled_from([2, 3, 4, "F"]),
        st.sampled_from(suffixes),
    )
    leaf = st.one_of(die, die, st.integers(0, 5).map(str))
    shapes = st.sampled_from(["{}+{}", "{}-{}", "({})*{}", "({})/({})", "-({})+{}", "({})[a]+{}"])
    return st.recursive(leaf, lambda part: st.builds(str.format, shapes, part, part), max_leaves=3)


def small(text, most_ways):
    try:
        expression = dice.parse(text)
    except Refusal:
        assume(False)
    assume(prod(len(each.faces) ** each.count for each in dice.dice_in(expression)) <= most_ways)
    return expression


def chances_of(spread):
    return {total: Fraction(ways, spread.ways) for total, ways in spread.weights.items() if ways}


@settings(max_examples=100)
@given(notations(["", "", "kh", "kl2", "dh", "dl1", "ro1", "ro2kh"]))
def test_odds_equal_an_enumeration_of_the_roller(text):
    expression = small(text, 150)
    totals, _ = enumerated(lambda draw: Roller(draw).roll(expression)[0])
    assert chances_of(dice.spread_of(expression, Effort())) == totals
    assert dice.mean(expression, Effort()) == sum(n * each for n, each in totals.items())
    assert dice.bounds(expression) == (min(totals), max(totals))


@given(notations(["", "!", "!", "r1", "r2", "!kh", "!kl", "!ro1"]), st.integers(-2, 9))
def test_open_ended_odds_lie_within_a_deep_enumeration(text, target):
    expression = small(text, 16)
    try:
        spread = dice.spread_of(expression, Effort(), target)
    except TooCostly:
        assume(False)
    totals, cut = enumerated(lambda draw: Roller(draw).roll(expression)[0], most_faces=8)
    seen = chance(totals, lambda total: total >= target)
    assert seen <= spread.chance(lambda total: total >= target) <= seen + cut


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("20d12", 20 @ icepool.d12),
        ("30dF+2", 30 @ icepool.Die([-1, 0, 1]) + 2),
        ("6dfdl2", icepool.Die([-1, 0, 1]).highest(6, 4)),
        ("d6!+4DF", icepool.d6.explode(depth=9) + 4 @ icepool.Die([-1, 0, 1])),
        ("8d10kh3", icepool.d10.highest(8, 3)),
        ("6d8dh2", icepool.d8.lowest(6, 4)),
        ("3d6r1", 3 @ icepool.d6.reroll([1], depth="inf")),
        ("4d6ro1dl", icepool.d6.reroll([1], depth=1).highest(4, 3)),
        ("(d%-15)/d4*2", (icepool.d100 - 15) // icepool.d4 * 2),
        ("2d6!+d4", 2 @ icepool.d6.explode(depth=9) + icepool.d4),
        ("3d4!kh2*3/2", icepool.d4.explode(depth=12).highest(3, 2) * 3 // 2),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_odds_agree_with_icepool(text, die):
    expression = dice.parse(text)
    cap = 40 if "!" in text else inf
    found = chances_of(dice.spread_of(expression, Effort(), cap))
    assert {total: each for total, each in found.items() if total < cap} == {
        total: die.probability(total) for total in die.outcomes() if total < cap
    }


@settings(max_examples=300)
@given(st.text("0123456dDfF%khlrop!+-−*/()[]{},<>= x", max_size=14) | st.text(max_size=8))
def test_any_text_is_rolled_within_its_bounds_or_refused_at_a_place(text):
    try:
        expression = dice.parse(text)
    except Refusal as refusal:
        assert 0 <= refusal.at <= len(text)
        return
    low, high = dice.bounds(expression)
    random = Random(0)
    assert low <= Roller(lambda sides: random.choice(dice.faces(sides))).roll(expression)[0] <= high
    assert dice.bounds(dice.parse(str(expression))) == (low, high)
    with suppress(TooCostly):
        assert low <= dice.mean(expression, Effort(Effort.QUICK)) <= high


@pytest.mark.parametrize(
    ("text", "reason", "at"),
    [
        ("600d6+401d6", "1,000 dice", 6),
        ("d10001", "10,000 sides", 1),
        ("(" * 21 + "1" + ")" * 21, "20 deep", 20),
        ("1+" * 500 + "1", "1,000 characters", 1000),
        ("d2r1!", "never end", 2),
        ("d1r1", "never end", 2),
        ("6/(d2-1)", "could divide by zero", 1),
        ("d6r7", "needs a face", 2),
        ("4dF!", "not rerolled or exploded", 3),
        ("4dFr1", "not rerolled or exploded", 3),
        ("4dFkh2ro", "not rerolled or exploded", 3),
        ("1001dF", "1,000 dice", 0),
        ("dfree", "# dfree", 0),
        ("(d6", "never closed", 0),
        ("2d6 fire", "[fire]", 4),
    ],
    ids=lambda each: str(each)[:20],
)
def test_a_refusal_points_at_its_cause(text, reason, at):
    with pytest.raises(Refusal) as caught:
        dice.parse(text)
    assert reason in str(caught.value)
    assert caught.value.at == at


@pytest.mark.parametrize(
    ("text", "rolled"),
    [
        ("4dF", (1, "4dF[+,0,-,+]")),
        ("DF+2", (3, "dF[+]+2")),
        ("4dfkh2", (2, "4dFkh2[+,(0),(-),+]")),
    ],
)
def test_fudge_dice_show_signs(text, rolled):
    faces = {dice.FUDGE: iter([1, 0, -1, 1])}
    assert Roller(lambda sides: next(faces[sides])).roll(dice.parse(text)) == rolled


def test_a_roll_with_a_fudge_die_is_never_all_ones():
    assert dice.all_ones(dice.parse("4dF"))[0] == dice.all_ones(dice.parse("d6+dF"))[0] == 0


def test_a_d0_is_no_fudge_die():
    assert dice.bounds(dice.parse("4d0")) == (0, 0)
    assert not list(dice.dice_in(dice.parse("4d0")))
    assert [dice.die_name(sides) for sides in (6, dice.FUDGE)] == ["d6", "dF"]


D66 = 10 * icepool.d6 + icepool.d6


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("d00", icepool.d100),
        ("D000", icepool.d(1000)),
        ("d66", D66),
        ("1D666", 10 * D66 + icepool.d6),
        ("2d66kh-1", D66.highest(2, 1) - 1),
        ("d66ro11", D66.reroll([11], depth=1)),
        ("d66ro7", D66),
        ("d066", icepool.d(66)),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_dice_that_are_read_by_their_digits(text, die):
    expression = dice.parse(text)
    chances = {total: die.probability(total) for total in die.outcomes()}
    assert enumerated(lambda draw: Roller(draw).roll(expression)[0])[0] == chances
    assert chances_of(dice.spread_of(expression, Effort())) == chances
    assert dice.bounds(expression) == (min(chances), max(chances))
    assert dice.mean(expression, Effort()) == die.mean()
    assert dice.all_ones(expression) == (chances[min(chances)], min(chances))


def test_a_d66_is_thrown_as_two_d6_with_the_tens_first():
    faces = iter([3, 5])
    roller = Roller(lambda sides: next(faces))
    assert roller.roll(dice.parse("d66")) == (35, "d66[35]")
    assert roller.faces == [3, 5]
    assert [(each.count, each.sides) for each in dice.dice_in(dice.parse("2d666"))] == [(6, 6)]


@pytest.mark.parametrize("notation", ["d66", "2d66kh1", "d66r50"])
def test_a_saved_roll_of_a_die_with_66_sides_still_prints(notation):
    saved = {
        "pool": {"terms": [{"notation": notation, "label": "luck", "sign": -1}]},
        "rolled": -7,
        "shown": [f"{notation}[7]"],
        "values": [-7],
    }
    assert arithmetic(msgspec.convert(saved, Roll)).text == f"- luck {notation}[7] = -7"
