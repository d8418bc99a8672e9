"""Several commands in one line, and the commands that take several things or none."""

import pytest

from gmdesk.desk.opening import open_desk, scratch_desk
from gmdesk.desk.saves import Saves
from tests.engine.table import play, refusal, seated, shown

LINE = "together add guard x2 && mira gets 3 gold && tell bram Run && thread Who rang?"


def state(desk):
    return desk.game, play(desk, "show threads").text, shown(desk, "mira", "items")


def test_they_are_undone_and_redone_as_one_even_after_a_restart(desk, tmp_path):
    before, last = state(desk), desk.save.last
    reply = play(desk, LINE)
    after = state(desk)
    assert desk.save.last == last + 4 == reply.facts["number"] and after != before
    assert [each["seen_by"] for each in reply.facts["commands"]][2:] == [["Bram Oake"], []]
    desk.close()
    with open_desk(Saves(tmp_path / "saves"), "game") as again:
        play(again, "undo")
        assert state(again) == before
        assert "Run" not in "".join(it.text for it in again.review.reader(seat="bram").items(""))
        play(again, "redo")
        assert state(again) == after
        play(again, "hurt mira 1", "undo")
        assert state(again) == after


@pytest.mark.parametrize("last", ["take mira 9 gold", "undo", "import pc party.md", "show mira"])
def test_one_that_cannot_be_played_stops_them_all(desk, last):
    assert last in refusal(desk, f"{LINE} && {last}")


def test_the_preview_says_who_sees_each(desk):
    assert "tell bram Run · Only Bram sees it" in desk.preview(LINE).passage


@pytest.mark.parametrize("rules", ["cortex", "target-number", "5e"])
def test_the_killed_stay_dead_until_healing_is_forced(rules):
    desk = seated(rules)
    who = desk.known.handle(desk.game.npcs[0])
    play(desk, f"kill {who}", f"hurt {who} 1")
    assert desk.game.npcs[0].status == "dead" and "already" in refusal(desk, f"kill {who}")
    assert refusal(desk, f"heal {who}")
    play(desk, f"heal {who} force")
    assert (desk.game.npcs[0].status, desk.game.npcs[0].damage.total) == ("ok", 0)


def test_a_secret_killing_is_not_seen(desk):
    play(desk, "kill guard secret")
    guard = desk.game.npcs[0]
    assert (guard.status, guard.known_status) == ("dead", "ok")


def test_healing_with_no_amount_is_to_the_full(desk):
    play(desk, "hurt party 9", "heal bram stun", "heal mira")
    assert [dict(one.damage) for one in desk.game.party] == [{}, {"wounds": 4}]


@pytest.mark.parametrize(
    ("things", "items"),
    [
        ("40 gold, a rope, and 3 torches", {"gold": 40, "rope": 1, "torches": 3}),
        ("1,000 gold and a key", {"gold": 1000, "key": 1}),
        ("hammer and tongs", {"hammer and tongs": 1}),
        ('"ring, plain", 2 keys', {"ring, plain": 1, "keys": 2}),
    ],
)
def test_several_things_in_one_give(desk, things, items):
    play(desk, f"give stash {things}")
    assert play(desk, "show stash").facts["items"] == items


def test_a_list_that_cannot_all_be_given_gives_nothing(desk):
    play(desk, "give mira 3 gold")
    assert "rope" in refusal(desk, "give bram 2 gold, 1 rope from mira")
    assert "line of their own" in refusal(desk, "give bram 2 gold, 3 xp")


def test_a_rest_in_the_target_number_game_heals_what_the_gm_says():
    desk = scratch_desk(rules="target-number")
    play(desk, "new pc Ada", "hurt ada 6", "counter ada Luck 2 per rest", "use ada luck")
    assert "Nobody is healed" in play(desk, "rest 1h").warnings[0]
    play(desk, "rest 8h heal 4")
    (ada,) = desk.game.party
    assert (ada.damage.total, ada.own_counters[0].held, desk.game.clock) == (2, 2, 17 * 3600)
