from collections import defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmdesk.engine.history import events as ev
from gmdesk.engine.moves import turns
from tests.engine.table import attempt, play, refusal, seated, shown


@pytest.fixture
def desk():
    desk = seated()
    play(desk, "fight mira=12 bram=9 guard=5")
    return desk


def whose(desk, *lines):
    facts = play(desk, *lines, "show fight").facts
    return facts["active"].split()[0], facts["round"]


someone = st.sampled_from(["mira", "bram", "guard", "warden", "rat1", "rat2", "rat3", "rats"])
upsets = st.builds(
    str.format,
    st.sampled_from(
        [
            *["next"] * 8,
            "join {0}={2}",
            "init {0} {2}",
            "leave {0}",
            "hurt {0} 20 stun",
            "heal {0} 99",
            "effect {0} asleep for {2}",
            "effect {0} restrained until end {1}",
            "effect all surprised until start {1}",
            "clear {0}",
            "delay",
            "delay after {0}",
            "next {0}",
            "mob {0},{1}",
            "mob rats",
            "mob {0} off",
            "add rat x{2} mob",
            "hide {0}",
            "reveal {0}",
        ]
    ),
    someone,
    someone,
    st.integers(1, 3),
)


@settings(max_examples=100)
@given(st.sampled_from(["once", "each-round"]), st.lists(upsets, min_size=15, max_size=40))
def test_nobody_able_is_skipped_or_goes_twice_in_a_round(rule, lines):
    desk = seated()
    play(desk, f"rule initiative {rule}", "new npc Rat x3")
    play(desk, "fight mira=2 bram=2 guard=2 rats=2 mob")
    played, passed_over = defaultdict(list), defaultdict(set)
    for line in lines:
        before = desk.game
        reply = attempt(desk, line)
        if not (fight := desk.game.fight):
            break
        round_, was, now = before.fight.round, set(before.fight.acting), set(fight.acting)
        staying = was & set(fight.order)
        passed_over[round_] |= was - staying
        if reply.ok and line.startswith("next"):
            assert was.isdisjoint(played[round_])
            played[round_] += was
        elif staying and before.fight.settled and not line.startswith("delay"):
            assert now >= staying
        for event in reply.entry.events if reply.ok else ():
            if isinstance(event, ev.TurnSkipped):
                assert event.why
                passed_over[round_].add(event.who)
            elif isinstance(event, ev.RoundBegan):
                assert {*played[round_], *passed_over[round_]} >= set(fight.order)
                round_ = event.number
        assert [place for turn in fight.turns for place in turn] == list(fight.places)
        totals = [place.initiative for place in fight.places]
        assert totals == sorted(totals, reverse=True)
        if reply.ok and line.startswith(("next", "delay")) and now:
            assert not desk.game.active.helpless
        if line == "next" and reply.ok and rule == "once" and round_ <= before.fight.round + 1:
            assert next(turns.upcoming(before))[0].id in now


def test_a_newcomer_gets_a_turn_this_round(desk):
    assert whose(desk, "next", "join warden=20") == ("Bram", 1)
    assert whose(desk, "next") == ("Warden", 1)
    assert whose(desk, "next") == ("Guard", 1)


def test_a_total_called_lower_down_does_not_begin_the_turn_again(desk):
    play(desk, "effect bram covered until start mira", "init guard 10", "join warden=1")
    assert shown(desk, "bram", "effects") == ["covered"]


def test_someone_put_back_before_the_first_next_still_has_their_turn(desk):
    assert whose(desk, "leave mira", "join mira=7", "next") == ("Mira", 1)


def test_each_round_totals_may_be_called_until_someone_acts(desk):
    play(desk, "rule initiative each-round", "next", "next", "next")
    assert whose(desk, "init guard=30 mira=2 bram=1") == ("Guard", 2)
    assert whose(desk, "join warden=40") == ("Guard", 2)
    assert whose(desk, "attack mira", "init bram 50") == ("Guard", 2)


def test_an_effect_outlasts_the_one_whose_turn_would_end_it(desk):
    play(desk, "effect mira blessed until end bram", "remove bram")
    assert shown(desk, "mira", "effects") == ["blessed"]
    play(desk, "next")
    assert shown(desk, "mira", "effects") == []


def test_a_fight_waits_while_everyone_is_down_and_sleeps_through_timed_effects(desk):
    play(desk, "hurt all 20 stun")
    assert "Nobody" in refusal(desk, "next")
    assert whose(desk, "heal bram 20", "effect bram asleep for 3", "next") == ("Bram", 4)


def test_timed_effects_end_with_the_fight(desk):
    play(desk, "effect mira dazed for 9", "effect mira cursed", "fight end")
    assert shown(desk, "mira", "effects") == ["cursed"]


def test_hidden_holds_for_someone_already_seated(desk):
    play(desk, "join warden hidden")
    assert shown(desk, "warden", "hidden")
