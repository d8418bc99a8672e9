"""How far `boost`, `reroll`, `damage` and `soak` reach back."""

import pytest

from tests.engine.table import play, refusal, seated, shown

BLOW = "attack mira guard rolled 5 5 / 3 / 4"


@pytest.mark.parametrize("healed", range(0, 14, 3))
@pytest.mark.parametrize("earlier", [0, 3])
def test_a_blow_that_is_rerolled_to_a_miss_leaves_what_a_miss_would_have(earlier, healed):
    amended, missed = seated(), seated()
    rest = (f"heal guard {healed} wound", "hurt guard 2 wound")
    play(amended, f"hurt guard {earlier} wound", BLOW, *rest, "reroll mira rolled 4 4")
    play(missed, f"hurt guard {earlier} wound", "attack mira guard rolled 1 2 / 4", *rest)
    play(amended, "reroll mira rolled 1 1")
    assert shown(amended, "guard", "stun", "wounds") == shown(missed, "guard", "stun", "wounds")


def test_a_boost_after_a_heal_adds_only_what_it_adds():
    desk = seated()
    play(desk, BLOW, "heal guard 99", "boost mira 2")
    assert shown(desk, "guard", "stun", "wounds") == (1, 1)


@pytest.mark.parametrize(
    "later", ["scene Road", "session end", "session next", "wait 1m", "rest 1m"]
)
def test_rolls_and_blows_close_when_the_story_moves_on(later):
    desk = seated()
    play(desk, "attack guard mira rolled 5 4 / 3 / 2", later)
    for line in ("boost mira 1", "reroll guard", "reroll", "damage 1", "soak mira 1"):
        assert "scene" in refusal(desk, line)
    play(desk, "undo", "soak mira 1", "reroll guard")


def test_the_last_blow_of_a_fight_stays_open():
    desk = seated()
    play(desk, "fight", "attack mira guard rolled 2 2 / 6 force", "fight end", "boost mira 3")


def test_a_near_miss_says_what_was_needed():
    desk = seated()
    reply = play(desk, "roll mira agi+covert vs average rolled 3 3")
    assert reply.text.endswith("6 vs Average 7 → failure by 1, needed 8")
    assert reply.hints[0].line == "boost mira 2"
    reply = play(desk, "rule difficulty meet", "roll mira agi+covert vs average rolled 3 3")
    assert reply.text.endswith("failure by 1")


@pytest.mark.parametrize("line", ["damage 8", "boost mira 1", "reroll", "reroll mira"])
def test_a_removal_does_not_send_an_amendment_to_an_older_roll(line):
    desk = seated()
    play(desk, "roll bram d6", BLOW, "attack mira warden rolled 5 5 / 3 / 2", "remove warden")
    assert "has been removed" in refusal(desk, line)


def test_two_blows_that_shared_a_heal_take_back_no_later_wound():
    desk = seated()
    play(desk, "attack guard mira rolled 4 4 / 3 / 3", "attack warden mira rolled 5 5 / 3 / 2")
    play(desk, "heal mira 4 wound", "reroll guard rolled 1 1", "hurt mira 6 wound")
    play(desk, "reroll warden rolled 1 1")
    assert shown(desk, "mira", "stun", "wounds") == (0, 6)


def test_a_blow_that_is_taken_back_interrupts_nothing():
    desk = seated()
    play(desk, "hurt mira 2 wound", "rest 1d", "attack guard mira rolled 4 4 / 3 / 3")
    play(desk, "boost mira 6", "rest 1d")
    assert shown(desk, "mira", "wounds") == 1
    desk = seated("target-number")
    play(desk, "hurt darius 20", "roll darius knockout vs 8 rolled 5 5")
    play(desk, "attack goblin darius rolled 9 9 / 3", "reroll goblin rolled 2 3")
    assert shown(desk, "darius", "status") == "ok"


def test_amending_a_healed_blow_says_so_and_leaves_a_fresh_one_open():
    desk = seated()
    play(desk, "attack guard mira rolled 6 4 / 2 / 2", "heal mira 20", "hurt mira 3 wound")
    assert "takes no damage" in (text := play(desk, "damage 1").text) and "- healed 10" in text
    play(desk, "soak mira 1")
