"""Counts, braces, ranges and other rollers' spellings, against the roller itself."""

from fractions import Fraction
from math import inf, prod
from random import Random

import icepool
import pytest

from gmdesk import dice
from gmdesk.base.errors import Refusal
from gmdesk.base.values import replace
from gmdesk.desk.opening import scratch_desk
from gmdesk.dice import Effort, Roller, TooCostly
from gmdesk.engine.actions.odds import Outlook
from gmdesk.engine.rolls import odds
from gmdesk.engine.rolls.check import Check, Standard
from gmdesk.engine.rolls.pool import Pool, Term, roll
from gmdesk.engine.sheets.damage import Damage, DamagePart, DamageStep
from gmdesk.engine.sheets.steps import Action
from tests.dice.exhaustive import chance, enumerated
from tests.dice.test_notation import chances_of

KEEPS = ["", "", "k1", "kh2", "kl1", "kl2", "d1", "dh1"]
COUNTS = ["", "", "", ">=2", ">=3", "<=1", "=2", ">=3f1", "=1f>=3", ">=4f<=2"]
ONCE = ["", "", "ro1", "ro<=2", "ro>=3"]
REROLLS = [*ONCE, "r1", "r<=2", "r>=3"]
EXPLOSIONS = ["", "!", "!", "!!", "!p", "!!p", "!>=3", "!!>=3", "!p>=3", "!2", "!p1"]
SHAPES = ["{}+{}", "{}-{}", "({})x2+{}", "({})/2+{}", "({})*({})", "({})[a]+{}"]
NEGLIGIBLE = Fraction(1, 10**9)


def any_notation(random, rerolls, explosions, depth=2):
    pick = random.choice
    if not depth or random.random() < 0.4:
        if random.random() < 0.2:
            return pick(["2", "dF", "2dF>=1f0", "0d3", "(d2-2)"])
        count = pick(["", "", 2, 3])
        keep = pick(KEEPS) if count else ""
        return f"{count}d{pick([2, 3, 4])}{keep}{pick(rerolls)}{pick(COUNTS)}{pick(explosions)}"
    parts = [any_notation(random, rerolls, explosions, depth - 1) for _ in range(pick([2, 2, 3]))]
    if random.random() < 0.6:
        return f"{{{','.join(parts)}}}{pick(KEEPS)}{pick(COUNTS)}"
    return pick(SHAPES).format(*parts)


def samples(seed, count, most_ways, rerolls=ONCE, explosions=("",)):
    random = Random(seed)
    while count:
        try:
            expression = dice.parse(any_notation(random, rerolls, explosions))
        except Refusal:
            continue
        thrown = list(dice.dice_in(expression))
        if thrown and prod(d.ways_to_show(d.faces) ** d.count for d in thrown) <= most_ways:
            count -= 1
            yield expression


def totals_of(expression, **limit):
    return enumerated(lambda draw: Roller(draw).roll(expression)[0], **limit)


@pytest.mark.parametrize("seed", range(4))
def test_odds_equal_an_enumeration_of_the_roller(seed):
    for expression in samples(seed, 80, 600):
        totals, cut = totals_of(expression)
        assert not cut
        assert chances_of(dice.spread_of(expression, Effort())) == totals, str(expression)
        assert dice.mean(expression, Effort()) == sum(n * each for n, each in totals.items())
        assert dice.exact_bounds(expression, Effort()) == (min(totals), max(totals))
        assert dice.parse(str(expression)) == expression


@pytest.mark.parametrize("seed", range(4))
def test_endless_odds_differ_from_an_enumeration_only_by_the_runs_cut_short(seed):
    weighed = 0
    for expression in samples(seed, 60, 36, REROLLS, EXPLOSIONS):
        totals, cut = totals_of(expression, most_faces=7)
        try:
            low, high = dice.exact_bounds(expression, Effort())
            spreads = {cap: dice.spread_of(expression, Effort(), cap) for cap in (0, 3, 8)}
        except TooCostly:
            continue
        weighed += 1
        assert all(low <= total <= high for total in totals)
        for cap, spread in spreads.items():
            found = chances_of(spread)
            assert sum(found.values()) == 1
            for total in range(-8, cap):
                seen = totals.get(total, 0)
                assert seen <= found.get(total, 0) <= seen + cut, str(expression)
    assert weighed > 45


@pytest.mark.parametrize(
    "text",
    ["{d3!,d2!}kh1", "{d3!>=2,d2!p,2}kh2", "2d3k1!!>=2+d2", "{d3!pro1,d2!x2}kh1", "2d3>=2!"],
)
def test_low_totals_of_exploding_dice_equal_an_enumeration(text):
    """A run this long has surely reached 4, so none that matters is cut short."""
    expression = dice.parse(text)
    totals, _ = totals_of(expression, most_faces=11)
    found = chances_of(dice.spread_of(expression, Effort(), 4))
    assert {n: p for n, p in found.items() if n < 4} == {n: p for n, p in totals.items() if n < 4}


def far_spread(expression):
    """So far out that what lies beyond is negligible."""
    spread = dice.spread_of(expression, Effort(10**7), 150)
    if spread.chance(lambda total: total >= 150) > NEGLIGIBLE / 1000:
        raise TooCostly
    return spread


def test_the_mean_of_endless_dice_is_the_limit_of_their_spread():
    weighed = 0
    for expression in samples(1, 500, 200, REROLLS, EXPLOSIONS):
        try:
            mean, spread = dice.mean(expression, Effort()), far_spread(expression)
        except TooCostly:
            continue
        weighed += dice.bounds(expression)[1] == inf
        assert 0 <= mean - spread.mean() < NEGLIGIBLE, str(expression)
    assert weighed > 80


@pytest.mark.parametrize(
    "standard", [Standard(equal="tie", great_from=3), Standard(under=True, own_targets=(4, 6))]
)
def test_endless_dice_against_each_other_are_the_limit_of_their_spreads(standard):
    endless = [e for e in samples(2, 320, 30, REROLLS, EXPLOSIONS) if dice.bounds(e)[1] == inf]
    weighed = 0
    for own, other in zip(endless[::2], endless[1::2], strict=False):
        check = Check(Pool((Term(str(own)),)), Pool((Term(str(other)),)), standard)
        try:
            found = odds.check_odds(check, Effort())
            excess = far_spread(own).joined(far_spread(other), Effort(10**8), int.__sub__)
        except TooCostly:
            continue
        weighed += 1
        judged = [(standard.judge(standard.margin(n)), p) for n, p in chances_of(excess).items()]
        for exact, outcomes in ((found.success, "success great"), (found.tie, "tie")):
            near = sum(each for outcome, each in judged if outcome in outcomes.split())
            assert abs(exact - near) < NEGLIGIBLE, str(check)
    assert weighed > 20


@pytest.mark.parametrize("divisor", [1, 2, 4])
@pytest.mark.parametrize("text", ["2d6!-3", "{d8!,d6!}kh1", "d4!p", "3d6>=5!", "2d6>=5!*3", "2d6"])
def test_folded_dice_keep_their_low_totals_and_their_mean_when_divided(text, divisor):
    expression = dice.parse(text)
    found, far = dice.folded(expression, Effort(), 9, divisor), far_spread(expression)
    assert all(found.chance(n.__eq__) == far.chance(n.__eq__) for n in range(-1, 9))
    assert min(found.weights.values()) > 0
    assert found.mean() == dice.mean(expression, Effort())
    ours, theirs = (each.mapped(lambda n: n // divisor).mean() for each in (found, far))
    assert abs(ours - theirs) < NEGLIGIBLE


def test_botches_and_successes_match_the_roller():
    for expression in samples(3, 80, 20, REROLLS, EXPLOSIONS):
        pool = Pool((Term(str(expression), botches=True),))
        check = Check(pool, 2)
        try:
            found = odds.check_odds(check, Effort())
        except TooCostly:
            continue

        def outcome(draw, check=check):
            rolled = roll(check.pool, draw)
            return check.standard.judge(rolled.total - 2, botch=rolled.botch)

        outcomes, cut = enumerated(outcome, most_faces=7)
        for exact, name in ((found.botch, "botch"), (found.success, "success")):
            seen = chance(outcomes, name.__eq__)
            assert seen <= exact <= seen + cut, str(expression)


@pytest.mark.parametrize("notation", ["{d4!,d3}kh1", "3d4>=3f1", "d4!p", "2d3>=3!"])
def test_a_knockout_by_such_damage_matches_the_roller(notation):
    desk = scratch_desk(rules="target-number")
    for name in ("Ada", "Ben"):
        desk.run(f"new pc {name} {desk.game.rules.sheet_format().example}")
    ada, ben = desk.game.party
    ben = replace(ben, damage=Damage(wounds=ben.life.points - 2))
    action = Action("Zap", (DamageStep((DamagePart(notation),)),))

    def falls(draw):
        return roll(Pool((Term(notation),)), draw).total >= 2

    outcomes, cut = enumerated(falls, most_faces=9)
    exact = Outlook(desk.system, ben, Effort()).suffer(ada, action).odds().knockout
    assert 0 < outcomes[True] <= exact <= outcomes[True] + cut < 1


@pytest.mark.parametrize(
    ("text", "die"),
    [
        (
            "{d4,d6,d8,d8,d10,d12}kh2",
            icepool.highest(*map(icepool.d, (4, 6, 8, 8, 10, 12)), keep=2),
        ),
        (
            "{2d6,d12,d8+2,7}dh1",
            icepool.lowest(2 @ icepool.d6, icepool.d12, icepool.d8 + 2, 7, keep=3),
        ),
        ("9d10>=8f1", 9 @ icepool.d10.map(lambda face: (face >= 8) - (face == 1))),
        ("4d6r<=2k3", icepool.d6.reroll([1, 2], depth="inf").highest(4, 3)),
        ("{d6!,d8}kl1", icepool.lowest(icepool.d6.explode(depth=3), icepool.d8)),
        ("5d6>=8!!", 5 @ icepool.d6.explode(depth=3).map(lambda total: int(total >= 8))),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_odds_agree_with_icepool(text, die):
    found = chances_of(dice.spread_of(dice.parse(text), Effort()))
    assert found == {total: die.probability(total) for total in die.outcomes()}


@pytest.mark.parametrize(
    ("text", "faces", "rolled"),
    [
        ("4d10>=8f1", [8, 1, 7, 10], (1, "4d10>=8f1[8✓,1✗,7,10✓]")),
        ("2d10≥8!", [10, 3, 9], (2, "2d10>=8![10✓+9✓,3]")),
        ("2d6>=8!!", [6, 5, 2], (1, "2d6>=8!![6+2✓,5]")),
        ("d6!>=5", [5, 6, 4], (15, "d6!>=5[5+6+4]")),
        ("d6!p", [6, 6, 1], (11, "d6!p[6+6-1+1-1]")),
        ("d6r<=2", [1, 2, 3], (3, "d6r<=2[1→2→3]")),
        ("d6ro<=2", [1, 2], (2, "d6ro<=2[1→2]")),
        ("3D6 K2", [1, 5, 3], (8, "3d6k2[(1),5,3]")),
        ("3d6d1 x 10", [1, 5, 3], (80, "3d6d1[(1),5,3]*10")),
        ("{d8!, d6!+1}kh1", [8, 2, 5], (10, "{d8![8+2],(d6![5]+1)}kh1")),
        ("{d8,d6,d4}kh2>=4", [3, 4, 1], (1, "{d8[3],d6[4]✓,(d4[1])}kh2>=4")),
    ],
)
def test_the_arithmetic_shows_every_throw(text, faces, rolled):
    left = iter(faces)
    assert Roller(lambda sides: next(left)).roll(dice.parse(text)) == rolled


@pytest.mark.parametrize(
    ("text", "reason", "at"),
    [
        ("5d10>7", ">=7 to include 7, or >=8", 4),
        ("d6r<3", "r<=3 to include 3, or r<=2", 2),
        ("{d6,d8} > 4", ">=5", 8),
        ("5d10! >=8", ">=8! to count", 4),
        ("5d6!!>=8", "write >=8!!", 3),
        ("d20+5>=15", "follows vs", 5),
        ("2d6>=7", "No die", 3),
        ("3d6<=12", "Every die", 3),
        ("5d10f1", "count of successes", 4),
        ("4d6k3>=5!", "“!!”", 8),
        ("4d6<=2f6!", "cannot be a failure", 6),
        ("d8d6", "+d6", 2),
        ("2d6 d8", "“d8”", 4),
        ("2d6 xp", "# xp", 4),
        ("6x4d6", "6*4d6", 1),
        ("{4d6}kh3", "commas", 5),
        ("{d6,d8}!", "each die", 7),
        ("{d6,d8", "never closed", 0),
        ("{d6,}", "“}”", 4),
        ("{" * 21 + "1", "20 deep", 20),
        ("d6r<=6", "never end", 2),
        ("d6!>=3r<=2", "never end", 2),
        ("200d100!>=2", "10,000 throws", 7),
    ],
    ids=lambda each: str(each)[:20],
)
def test_a_refusal_points_at_its_cause(text, reason, at):
    with pytest.raises(Refusal) as caught:
        dice.parse(text)
    assert reason in str(caught.value)
    assert caught.value.at == at


@pytest.mark.parametrize(
    "text", ["{d97!,d89!,d83!}kh2", "9d100!>=50k4", "{" + "d10000," * 99 + "d4}kh50"], ids=len
)
def test_odds_that_are_too_costly_are_declined(text):
    with pytest.raises(TooCostly):
        dice.mean(dice.parse(text), Effort())
