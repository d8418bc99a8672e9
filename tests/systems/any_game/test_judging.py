"""Over, under and in bands: the outcomes, their odds, and how every view tells them."""

import csv
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmdesk.desk.opening import scratch_desk
from gmdesk.views import charts
from gmdesk.views.exports import log as logs
from gmdesk.views.exports import recap
from gmdesk.views.players.table import table_view
from gmdesk.views.players.text import table_text
from tests.dice.exhaustive import enumerated
from tests.engine.table import play, refusal, seated
from tests.engine.test_odds import played_every_way, promised
from tests.views.test_brief import rows

BANDS = "rule bands miss 7 weak hit 10 strong hit"


def judged(desk, line):
    facts = play(desk, line).facts
    return facts["target"], facts["margin"], facts["outcome"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("roll d100 under 45 rolled 45", (45, 0, "success")),
        ("roll d100 under 45 rolled 46", (45, -1, "failure")),
        ("roll mira spot rolled 5", (45, 40, "success")),
        ("roll mira spot under 20 rolled 30", (20, -10, "failure")),
        ("roll mira spot under +20 rolled 60", (65, 5, "success")),
        ("roll mira spot under -20 rolled 30", (25, -5, "failure")),
        ("roll mira spot under /2 rolled 22", (22, 0, "success")),
        ("roll bram sneak rolled 4", (4, 0, "success")),
        ("roll mira sword-sneak vs -1 rolled 1 2 2", (-1, 0, "success")),
        ("roll mira {sw,sn,d4}kh2 vs 9 rolled 1 2 3 4", (9, 0, "success")),
        ("roll mira {d8-sword,d4}kh1 vs 3 rolled 8 1 1", (3, 2, "success")),
        ("roll mira sword under guard sword rolled 1 / 5", (5, 2, "success")),
        ("roll mira sword vs guard sword rolled 1 / 5", (5, -2, "failure")),
        # The lower total loses here, since the Warden is further under their own number.
        ("roll mira spot vs warden rolled 40 / 50", (50, -8, "failure")),
        ("roll mira spot vs warden total 32 / 50", (50, 0, "success")),
    ],
)
def test_a_margin_is_positive_for_a_success(line, expected):
    desk = seated("any")
    play(desk, BANDS)
    assert judged(desk, line) == expected


def test_a_penalty_hinders_both_over_and_under():
    desk = seated("any")
    play(desk, "effect mira dazed -2")
    assert judged(desk, "roll mira sword vs 6 rolled 5") == (6, -1, "failure")
    assert judged(desk, "roll mira spot rolled 44") == (45, -1, "failure")


def test_a_reroll_is_judged_as_its_roll_was():
    desk = seated("any")
    play(desk, "roll mira spot vs warden rolled 40 / 50")
    assert judged(desk, "reroll warden rolled 90") == (90, 32, "success")
    play(desk, BANDS, "roll mira sneak rolled 1 1", "rule bands off")
    assert play(desk, "reroll mira rolled 6 6").facts["outcome"] == "strong hit"


@pytest.mark.parametrize("line", ["roll mira spot +20", "roll mira spot vs 30"])
def test_what_may_have_been_meant_the_other_way_gets_a_warning(line):
    assert "under" in play(seated("any"), line).warnings[0]


def test_luck_counts_a_low_roll_as_a_success():
    desk = seated("any")
    play(desk, "roll mira d100 under 5 rolled 2", "roll mira spot vs warden rolled 40 / 50")
    figures = desk.review.reader().figures("")
    assert (figures.party.achieved, figures.moments[0].chance) == (1, 0.05)


@pytest.mark.parametrize("rules", ["cortex", "target-number"])
def test_other_games_say_that_they_do_not_roll_under(rules):
    assert "do not roll under" in refusal(scratch_desk(rules=rules), "roll d100 under 45")


def small_table():
    desk = scratch_desk(rules="any")
    play(
        desk,
        "new pc Ann roll Spot d6 under 2, Hit d4+1, Dash 2d3 vs 4",
        "new npc Bob roll Hide 2d3 under 5, Duck d4",
        "effect ann dazed spot -1",
    )
    return desk


@settings(max_examples=40)
@given(
    st.sampled_from(["spot", "hit+d2", "dash-d3", "{hit,dash,d2}kh2", "3d3>=2", "2d3-4"]),
    st.sampled_from(["under 0", "under 3", "under 99", "under bob duck", "under bob hide", "vs 3"]),
)
def test_the_odds_of_a_roll_under_are_those_of_the_real_roller(pool, target):
    desk, line = small_table(), f"roll ann {pool} {target}"
    outcomes = played_every_way(desk, line, lambda played: played.entry.results[0].outcome)
    assert promised(desk, line)["success"] == outcomes.get("success", 0)


@settings(max_examples=30)
@given(
    st.sampled_from(["hit", "2d4kh1", "hit-d6", "{hit,d6,d2}kh2", "3d3>=2"]),
    st.lists(st.integers(-3, 9), min_size=1, max_size=3, unique=True).map(sorted),
)
def test_the_odds_of_bands_are_those_of_the_real_roller(pool, leasts):
    desk, names = small_table(), "abcd"[: len(leasts) + 1]
    play(desk, "rule bands a " + " ".join(f"{n} {b}" for n, b in zip(leasts, "bcd", strict=False)))
    line = f"roll ann {pool}"
    outcomes = played_every_way(desk, line, lambda played: played.entry.results[0].band)
    odds = promised(desk, line)
    assert {name: odds[name] for name in names} == {name: outcomes.get(name, 0) for name in names}


def exploding(draw, sides):
    face = draw(sides)
    return face + exploding(draw, sides) if face == sides else face


@pytest.mark.parametrize(
    ("own", "theirs", "wins"),
    [
        ("d3! under 6", "d4 under 2", lambda d: 6 - exploding(d, 3) >= 2 - d(4)),
        ("d4 under 1", "d3! under 7", lambda d: 1 - d(4) >= 7 - exploding(d, 3)),
        ("d3! under 1", "d4! under 5", lambda d: 1 - exploding(d, 3) >= 5 - exploding(d, 4)),
        ("d3! under 5", "d4! under 1", lambda d: 5 - exploding(d, 3) >= 1 - exploding(d, 4)),
    ],
)
def test_the_odds_hold_for_dice_that_have_no_end(own, theirs, wins):
    desk = scratch_desk(rules="any")
    play(desk, f"new pc Ann roll Try {own}", f"new npc Bob roll Try {theirs}")
    chances, cut = enumerated(wins, most_faces=14)
    assert cut < Fraction(1, 10_000)
    assert 0 <= promised(desk, "ann try vs bob")["success"] - chances[True] <= cut


@pytest.mark.parametrize(
    ("bands", "says"),
    [
        ("", "Give the bands"),
        ("miss", "from the lowest"),
        ("7 hit", "from the lowest"),
        ("miss 7", "from the lowest"),
        ("miss 7-9 mixed 10+ hit", "from the lowest"),
        ("miss 7 mixed 7 hit", "must rise"),
        ("hit 7 Hit", "Two bands"),
        ("low 7 mean", "a key of that name"),
        ("low 7 starred", "a mark of that name"),
        ("off 7 on", "turns the bands off"),
    ],
)
def test_bands_that_are_refused(bands, says):
    assert says in refusal(seated("any"), f"rule bands {bands}")


@pytest.fixture
def banded():
    desk = seated("any")
    play(desk, BANDS, "roll mira sneak rolled 4 4", "roll party 2d6 mira=3 bram=11")
    play(desk, "rule bands <b>bad</b> 4 [/]good", "roll mira sneak rolled 4 4", "rule bands off")
    return desk


@pytest.mark.parametrize("for_players", [False, True])
def test_every_view_has_the_bands_that_a_roll_was_judged_by(banded, for_players):
    reader = banded.review.reader(for_players=for_players)

    def outcomes(wanted):
        table = "".join(logs.written("csv", reader.rules, reader.items(wanted)))
        return [row["outcome"] for row in csv.DictReader(table.splitlines())]

    assert outcomes("kind:roll") == ["weak hit", "miss", "strong hit", "[/]good"]
    assert outcomes('is:"Weak Hit"') == outcomes("weak kind:roll") == ["weak hit"]
    assert outcomes("who:bram is:miss") == outcomes("is:<b>bad</b>,success") == []
    assert "miss 1 · weak hit 1 · [/]good 1" in str(charts.report(reader.figures("")))
    story = "".join(recap.as_markdown(reader.recap("")))
    assert "Mira Vale rolled “miss” on a test, while Bram Oake rolled “strong hit”" in story
    assert "<b>bad" not in "".join(recap.as_html(reader.recap("")))


def test_a_band_that_never_was_is_refused_in_a_filter(banded):
    assert "Did you mean weak hit?" in refusal(banded, "log is:week")


def test_the_short_results_and_the_players_view_lead_with_the_band():
    desk = seated("any")
    assert "Weak hit · Mira Vale: 8" in rows(play(desk, BANDS, "roll mira sneak rolled 4 4"))[0]
    tally, scores = rows(play(desk, "roll party 2d6 mira=3 bram=11"))
    assert "1 strong hit, 1 miss" in tally and "3 Mira: miss" in scores
    shown = table_text(table_view(desk.save, desk.game, desk.campaign))
    assert "Weak hit (8): Mira Vale" in shown and "Strong hit: Bram Oake (11)" in shown


def test_a_fix_is_judged_by_the_bands_of_its_time(banded):
    assert play(banded, "fix 4 roll mira sneak+2").facts["outcome"] == "strong hit"
