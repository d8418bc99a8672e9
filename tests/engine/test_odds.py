"""The odds against two witnesses: the real roller given every run of faces, and icepool."""

from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d

from gmdesk.base.text import Phrase
from gmdesk.commands.parse import parse_line
from gmdesk.desk.lines import playing
from gmdesk.desk.opening import scratch_desk
from gmdesk.dice import Effort
from gmdesk.engine.history.entry import Cursor
from gmdesk.engine.rolls import odds
from gmdesk.engine.rolls.check import SUCCESSES
from gmdesk.engine.rolls.pool import roll
from gmdesk.engine.sheets.steps import Options
from gmdesk.engine.state.installed import rules_named
from tests.dice.exhaustive import chance, enumerated
from tests.engine.table import play, seated


class Dealer:
    """Stands in for the desk's source of chance."""

    def __init__(self, draw):
        self.randrange = lambda sides: draw(sides) - 1


def played_every_way(desk, line, observe):
    """Below `Desk.run`, which would take the enumerator's call for a face as a fault."""
    intent = parse_line(line, desk.game, desk.campaign, desk)

    def once(draw):
        act = playing.transaction_for(intent, 99, Dealer(draw))
        return observe(playing.play(act, intent, intent.plan, Cursor()))

    return enumerated(once)[0]


def promised(desk, line):
    return {key: Fraction(each) for key, each in play(desk, f"odds {line}").facts["odds"].items()}


def assert_outcomes(expected, outcomes):
    assert expected["success"] == chance(outcomes, SUCCESSES.__contains__)
    expected = expected | {"great": expected["extraordinary"]}
    for outcome in ("great", "botch", "tie"):
        assert expected[outcome] == outcomes.get(outcome, 0), outcome


def small_table(*lines):
    desk = scratch_desk()
    play(
        desk,
        "new pc Ann agi d4 str d2 vit d2 wil d2 melee d2 athletics d2 complication Lame d2",
        "new npc Bob agi d2 str d2 vit d2 wil d4 melee d2 athletics d2",
        *lines,
    )
    return desk


@settings(max_examples=30)
@given(
    st.sampled_from(["agi", "agi+melee", "agi+lame", "str+guns+6", "agi-d2", "2d2kh+5", "guns+4"]),
    st.sampled_from(["", "pp 1", "pp 2"]),
    st.sampled_from(["easy", "0", "5", "bob agi+melee", "bob guns", "d4"]),
    st.sampled_from(["beat", "meet"]),
)
def test_checks_and_opposed_rolls(pool, points, target, rule):
    desk = small_table(f"rule difficulty {rule}")
    line = f"roll ann {pool} {points} vs {target}"
    outcomes = played_every_way(desk, line, lambda end: end.entry.results[0].outcome)
    assert_outcomes(promised(desk, line), outcomes)


@settings(max_examples=15)
@given(
    st.sampled_from(["d2 W", "d2 S", "d4"]),
    st.sampled_from(["0", "1", "2W", "1S"]),
    st.sampled_from(["", "dodge", "block", "surprised pp 2", "damage +3", "plus 6"]),
    st.integers(0, 5),
)
def test_attacks(weapon, armor, manner, hurt):
    desk = small_table(
        f"set ann weapon Axe {weapon} (agi+melee)", f"set bob armor {armor}", f"hurt bob {hurt}"
    )
    line = f"attack ann bob {manner}"
    ends = played_every_way(
        desk, line, lambda end: (end.entry.results[0].outcome, end.game.npcs[0].status)
    )
    expected = promised(desk, line)
    assert expected["success"] == chance(ends, lambda end: end[0] in SUCCESSES)
    assert expected["knockout"] == chance(ends, lambda end: end[1] != "ok")
    assert expected["death"] == chance(ends, lambda end: end[1] == "dead")


@settings(max_examples=15)
@given(st.integers(0, 3), st.integers(1, 16), st.sampled_from(["", "wound"]), st.integers(1, 7))
def test_soaks(earlier, blow, kind, points):
    desk = small_table("pp ann +6", f"hurt ann {earlier}", f"hurt ann {blow} {kind}")
    line = f"soak ann {points}"
    statuses = played_every_way(desk, line, lambda end: end.game.party[0].status)
    expected = promised(desk, line)
    assert expected["knockout"] == 1 - statuses.get("ok", 0)
    assert expected["death"] == statuses.get("dead", 0)


@settings(max_examples=40)
@given(
    st.sampled_from(["all", "each"]),
    st.sampled_from(
        ["skill 1d3", "skill 2d2 +1", "skill 2d3 -d2", "resistance 2d2", "knockout 2d3"]
    ),
    st.integers(1, 9),
)
def test_roll_again(rule, typed, target):
    rules = rules_named("target-number")({"roll-again": rule})
    check = rules.against(
        rules.pool(None, Phrase(typed), Options(), aimed=True), Phrase(str(target))
    )

    def judged(draw):
        result = roll(check.pool, draw)
        return check.standard.judge(result.total - target, botch=result.botch)

    # A run this long has passed the target, however it would have ended.
    outcomes, cut = enumerated(judged, most_faces=9)
    found = odds.check_odds(check, Effort())
    assert found.success == outcomes.get("success", 0) + cut
    assert found.botch == outcomes.get("botch", 0)


def test_checks_agree_with_icepool():
    desk = seated()
    pool = d(12) + d(2) + d(6) + d(8).clip(min_outcome=4)
    found = promised(desk, "bram str+melee pp 4 vs formidable")
    assert found["success"] == pool.probability(">", 15)
    assert found["extraordinary"] == pool.probability(">=", 22)
    margin = d(10) + d(10) - d(8) - d(6)
    found = promised(desk, "mira agi+swords vs warden agi+athletics")
    assert found["success"] == margin.probability(">", 0)
    # A botch of 2 against a 2 is no tie.
    assert found["tie"] == margin.probability(0) - Fraction(1, 100 * 48)


def test_an_attack_agrees_with_icepool():
    def after(attack, defence, weapon):
        if attack == 2 or attack < defence:
            return "ok"
        basic = attack - defence
        wounds = max(basic // 2 + weapon - 3, 0)
        return "down" if wounds + basic - basic // 2 >= 16 else "ok"

    ends = icepool.map(after, d(10) + d(10), d(8), d(8))
    assert promised(seated(), "attack mira warden")["knockout"] == ends.probability("down")


@pytest.mark.parametrize(
    ("rule", "typed", "total"),
    [
        ("all", "darius tracking", (2 @ d(6)).explode(depth=4) + 1),
        ("each", "darius tracking", 2 @ d(6).explode(depth=6) + 1),
        ("each", "to-hit +2 again 17", (2 @ d(10)).explode(range(17, 21), depth=3) + 2),
    ],
    ids=["whole", "each die", "to-hit"],
)
def test_roll_again_agrees_with_icepool(rule, typed, total):
    desk = seated("target-number")
    play(desk, f"rule roll-again {rule}")
    for target in (6, 13, 14, 25, 31):
        assert promised(desk, f"{typed} vs {target}")["success"] == total.probability(">=", target)
