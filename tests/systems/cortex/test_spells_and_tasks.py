"""Spells, tasks that take time, and chases."""

import pytest

from gmdesk.views.players.entries import PublicEntry
from tests.engine.table import play, refusal, seated, shown


@pytest.fixture
def table():
    desk = seated()
    play(desk, "set party spell Deep Hush (wil+perception, easy)")
    return desk


def progress(desk, *lines):
    return play(desk, *lines).facts["progress"]


def heard(reply):
    return "\n".join(line.text for line in PublicEntry(reply.entry).lines)


def test_each_caster_has_their_own_progress(table):
    assert progress(table, "cast mira hush rolled 6 4") == 10
    assert progress(table, "cast bram deep hush rolled 3") == 3
    assert "done" in play(table, "cast mira hush plus brave rolled 2 2 2").text
    assert progress(table, "cast mira hush rolled 2 2") == 4
    assert progress(table, "boost mira 2") == 6


@pytest.mark.parametrize("line", ["scene The Yard", "rest 1h", "wait 5m", "session end"])
def test_a_half_cast_spell_lapses(table, line):
    assert progress(table, "cast mira hush rolled 6 4", line, "cast mira hush rolled 2 2") == 4


def test_a_botched_spell_may_be_raised_and_cast_with_another_pool(table):
    play(table, play(table, "cast mira hush rolled 1 1").hints[0].line)
    reply = play(table, "cast mira hush rolled 2 2")
    assert (reply.facts["threshold"], reply.warnings) == (35, ())
    assert progress(table, "cast mira agi+int for hush rolled 3 3") == 10
    assert "lapses" in refusal(table, "task hush each 10m")


def test_in_a_fight_the_active_character_casts(table):
    play(table, "fight mira=9 bram=5 guard=1")
    assert [each.name for each in table.complete("cast ").choices][:2] == ["Deep Hush", "Mira Vale"]
    assert "done now" in table.preview("cast hush").chances
    play(table, "cast hush")
    assert "action" in refusal(table, "cast mira hush")
    assert "Did you mean Deep Hush" in refusal(table, "cast hsuh")
    assert "no spells" in refusal(table, "cast guard hush")
    assert "takes no target" in refusal(table, "cast bram hush guard")


def test_a_fix_of_the_spell_reaches_its_casting(table):
    play(table, "cast mira hush rolled 6 4", "fix -2 set party spell Deep Hush (wil+covert, hard)")
    assert [task.threshold for task in table.game.tasks.values()] == [55]
    assert "no spell called" in refusal(table, "fix -2 set party lp 20")


def test_the_players_hear_the_roll_and_not_the_spell(table):
    assert "Hush" not in heard(play(table, "cast mira hush"))
    assert not heard(play(table, "cast mira hush secret"))


def test_reroll_spends_the_asset_that_grants_it(table):
    play(
        table, "set mira asset Lucky (reroll once a session)", "roll mira agi+covert", "reroll mira"
    )
    assert "next session" in refusal(table, "reroll mira")
    play(table, "session end")
    assert shown(table, "mira", "counters") == {"Lucky": 1}


def test_each_roll_takes_its_time_and_can_still_be_boosted(table):
    start = table.game.clock
    assert "10 minutes a roll" in play(table, "task lock vs hard each 10m").text
    play(table, "roll party agi+covert for lock mira=5 bram=4", "task lock raise")
    assert progress(table, "boost mira 1") == 10
    play(table, "roll mira agi+covert for lock", "task lock each none", "roll mira agi for lock")
    assert table.game.clock == start + 20 * 60
    play(table, "task lock each 1h", "fight")
    assert "longer" in refusal(table, "roll mira agi for lock")


def test_a_chase_gains_and_loses_its_margins(table):
    chase = "roll mira agi+athletics for chase vs guard agi+athletics"
    assert "Declare it" in refusal(table, chase)
    play(table, "task chase vs 10")
    assert progress(table, f"{chase} total 9 / 3") == 6
    assert progress(table, f"{chase} total 4 / 8") == 2
    assert progress(table, f"{chase} total 4 / 9") == 0
    assert progress(table, "boost mira 4") == 1
    assert progress(table, "reroll guard total 2") == 8
    reply = play(table, f"{chase} total 9 / 7")
    assert reply.facts["outcome"] == "success"
    assert heard(reply).endswith("9 vs Guard’s 7")


def test_the_odds_of_a_chase(table):
    play(table, "task chase vs 2")
    # A d4 beats another by 2 or more in 3 of 16 ways.
    assert play(table, "odds d4 for chase vs d4").facts["odds"]["success"] == "3/16"


def test_a_clock_is_no_task(table):
    play(table, "clock Alarm 6")
    for line in ("task alarm vs easy", "task alarm drop", "roll mira agi for alarm vs easy"):
        assert "is a clock" in refusal(table, line)
    assert "no task" in refusal(table, "roll mira agi for ala")
    assert not table.complete("roll mira agi for ").choices
