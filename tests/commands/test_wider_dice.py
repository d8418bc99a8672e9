"""The wider notation at the desk, where it must not be taken for names, copies or totals."""

import re
from fractions import Fraction

import pytest

from gmdesk.desk.notes.live_page import is_live
from gmdesk.desk.opening import scratch_desk
from gmdesk.systems.cortex.system import Cortex
from gmdesk.views.gm.brief_rolls import of_rolls


@pytest.fixture(params=["cortex", "target-number", "any", "5e"])
def desk(request):
    desk = scratch_desk(rules=request.param, seed=1)
    for name in ("Mira", "Drake"):
        assert desk.run(f"new pc {name} {desk.game.rules.sheet_format().example}").ok
    return desk


def latest(desk):
    return desk.entry(desk.save.last)


def totals(reply):
    assert reply.ok, reply.text
    return [each["total"] for each in reply.facts["rolls"]]


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("3d6=6 rolled 6 6 1", 2),
        ("d6=6 rolled 6", 1),
        ("roll mira 3d10>=8f1+1 rolled 8 9 1", 2),
        ("{d8, d6-1}kh1 - 2 rolled 3 6", 3),
        ("roll mira {d8!,d6!}kh1 rolled 8 3 2", 11),
        ("roll 2d4 x4 rolled 1 2", 12),
        ("roll 4dFk2 rolled + - 0 +", 2),
        ("roll d100r<=50 rolled 30 77", 77),
        ("roll 5d10>=8 total 4", 4),
    ],
)
def test_one_roll(desk, line, total):
    facts = desk.run(line).facts
    assert facts["total"] == total
    assert "rolls" not in facts


def test_names_and_called_totals_stand_beside_braces_and_counts(desk):
    assert totals(desk.run("roll mira,drake {d8,d6}=6 mira=2 d1=0")) == [2, 0]
    assert not desk.run("roll 5d10>=8 total 6").ok


def test_separate_rolls_keep_their_dice_through_a_fix(desk):
    first = desk.run("6x 4d6k3 rolled 6 6 6 1 / / 1 2 3 4")
    six = totals(first)
    assert (len(six), six[0], six[2]) == (6, 18, 9)
    assert desk.run(f"fix {first.facts['number']} roll 6x 4d6k3+1").ok
    shown = str(desk.run("log").text)
    assert re.findall(r"\+ 1 = (\d+)", shown)[:6] == [str(total + 1) for total in six]


def test_separate_rolls_have_the_odds_of_one(desk):
    assert desk.run("odds 6x 4d6k3").facts == desk.run("odds 4d6k3").facts
    assert len(totals(desk.run("roll mira 3x d20 vs 9"))) == 3
    assert len(totals(desk.run("roll 2x party d20 vs 9"))) == 4


@pytest.mark.parametrize("line", ["0x d6", "101x d6", "roll 6x", "roll mira 2x d6 mira=3"])
def test_separate_rolls_that_make_no_sense(desk, line):
    last = desk.save.last
    assert not desk.run(line).ok
    assert desk.save.last == last


def test_the_screen_tells_separate_rolls_apart_by_their_dice(desk):
    desk.run("2x 3d6k2 rolled 1 2 3 / 6 5 4")
    (told,) = of_rolls(latest(desk), latest(desk).results, desk.game)
    assert [each.name.text for each in told.scores] == ["3d6k2[(1),2,3]", "3d6k2[6,5,(4)]"]


@pytest.mark.parametrize(
    ("code", "live"),
    [("6x 4d6k3", True), ("{d8!, d6!}kh1 vs 4", True), ("6x", False), ("{a, b}", False)],
)
def test_inline_code_on_a_page(code, live):
    assert is_live(Cortex.commands(), code) == live


def test_exploding_damage_has_exact_odds_in_fifth_edition():
    desk = scratch_desk(rules="5e")
    desk.run("new pc Wick hp 10 ac 12")
    found = desk.run("odds wick dex save vs 11 damage d6! fire half").facts["odds"]
    # A d6! reaches 10 once in 12 and 20 five times in 1,296. Its mean is 21/5, or 9/5 when halved.
    assert Fraction(found["knockout"]) == (Fraction(1, 12) + Fraction(5, 1296)) / 2
    assert Fraction(found["damage"]) == 3
    assert not desk.run("roll wick 2x dex save vs 11 damage d6 fire").ok
