"""People, things, counters, threads and time, in both games."""

import pytest

from gmdesk.engine.sheets.things import pile_key
from tests.engine.table import play, refusal, seated, shown


@pytest.fixture
def desk():
    return seated()


def threads(desk):
    return play(desk, "show threads").facts["threads"]


@pytest.mark.parametrize(
    ("one", "several"),
    [
        ("torch", "Torches"),
        ("axe", "axes"),
        ("knife", "knives"),
        ("ruby", "rubies"),
        ("key", "keys"),
        ("compass", "compasses"),
        ("potion of healing", "potions of healing"),
        ("wolf tooth", "wolf teeth"),
    ],
)
def test_singular_and_plural_are_one_pile(desk, one, several):
    play(desk, f"give mira {one}", f"give mira 2 {several}", f"use mira {one}")
    assert shown(desk, "mira", "items") == {several: 2}


@pytest.mark.parametrize(
    ("several", "one"),
    [
        ("torches", "torch"),
        ("axes", "axe"),
        ("boxes", "box"),
        ("knives", "knife"),
        ("loaves", "loaf"),
        ("rubies", "ruby"),
        ("pies", "pie"),
        ("potions of healing", "potion of healing"),
        ("gold", "1 gold"),
        ("boots", "boots"),
    ],
)
def test_one_of_several_is_told_in_the_singular(desk, several, one):
    play(desk, f"give stash 2 {several}")
    assert f"gets {one} from" in play(desk, f"give mira {several} from stash").text
    assert f"uses {one}," in play(desk, f"use mira {several}").text


def test_one_thing_with_a_plural_name_keeps_it(desk):
    assert play(desk, "give mira bellows").text == "Mira Vale gets bellows."


@pytest.mark.parametrize(("one", "other"), [("rope", "robe"), ("gem", "gum"), ("map", "mop")])
def test_other_things_are_other_piles(one, other):
    assert pile_key(one) != pile_key(other)


def test_things_change_hands_and_none_is_made_or_lost(desk):
    play(
        desk,
        "give stash 1,000 gold",
        "give party 300 gold from stash",
        "give bram all gold from mira",
    )
    assert (shown(desk, "mira", "items"), shown(desk, "bram", "items")) == ({}, {"gold": 600})
    assert "400 gold" in play(desk, "show stash").text
    # The first hero could be paid, and the second not.
    assert "has 400 gold, and this takes 600" in refusal(desk, "give party 300 gold from stash")
    assert shown(desk, "mira", "items") == {}


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("take mira 41 gold", "has 40 gold"),
        ("take mira glod", "gold"),
        ("use mira r", "rope"),
        ("give mira 0 gold", "1 or more"),
        ("give mira 2 gold 3", "not understood"),
        ("give mira -2 gold", "not understood"),
        ("give mira gold from mira", "themselves"),
        ("give mria gold", "Mira"),
        ("give mira 999999999 gold", "at most"),
        ("give mira gold secret", "secret"),
        ("thread done dragon", "dragon"),
        ("clock alrm +1", "Alarm"),
        ("away guard", "no player"),
        ("back mira", "here already"),
        ("xp mira -1", "0 XP"),
        ("rename guard Mira Vale", "Mira Vale"),
    ],
)
def test_a_slip_changes_nothing(desk, line, says):
    play(desk, "give mira 40 gold", "give mira rope", "give mira rations", "clock Alarm 4")
    before = shown(desk, "mira", "items")
    assert says in refusal(desk, line)
    assert shown(desk, "mira", "items") == before


@pytest.mark.parametrize(
    ("per", "not_yet", "refills"),
    [
        ("fight", ["scene Yard"], ["fight", "fight end", "fight"]),
        ("scene", ["wait 1d"], ["scene Yard"]),
        ("session", ["scene Yard"], ["session next"]),
        ("day", ["wait until 23:59"], ["wait 1m"]),
        ("rest", ["wait 1d"], ["rest party 8h"]),
    ],
)
def test_a_counter_is_full_again_after_its_period(desk, per, not_yet, refills):
    play(desk, f"counter mira Wards 2 per {per}", "use mira wards 2", *not_yet)
    assert f"next {per}" in refusal(desk, "use mira wards")
    play(desk, *refills)
    assert shown(desk, "mira", "counters")["Wards"] == 2


def test_where_a_game_has_no_rest_a_night_s_wait_is_one():
    desk = seated("target-number")
    play(desk, "counter darius Slots 2 per rest", "use darius slots", "wait 7h")
    assert shown(desk, "darius", "counters") == {"Slots": 1}
    play(desk, "wait 8h")
    assert shown(desk, "darius", "counters") == {"Slots": 2}


def test_someone_off_stage_keeps_all_that_they_had(desk):
    keys = ("side", "items", "counters", "xp", "wounds", "effects")
    play(desk, "side warden ally", "give warden 2 keys", "counter warden Nerve 3", "xp warden +4")
    play(desk, "hurt warden 2 wound", "effect warden cursed")
    before = shown(desk, "warden", *keys)
    play(desk, "remove warden")
    assert shown(desk, "warden", "presence") == "off-stage"
    assert shown(desk, "warden", *keys) == before
    assert "Warden" not in [one.name for one in desk.game.npcs]
    play(desk, "add warden")
    assert shown(desk, "warden", *keys) == before


def test_a_copy_is_not_removed_with_what_they_were_given(desk):
    play(desk, "add guard x2", "give guard3 crown")
    assert "crown" in refusal(desk, "remove guard3")
    play(desk, "give stash crown from guard3", "remove guard3")


def test_leaving_in_the_middle_of_a_fight_passes_the_turn(desk):
    play(desk, "fight mira=9 bram=8 guard=3", "next")
    assert play(desk, "away bram").facts["active"] == "Guard"


def test_a_reminder_and_a_timed_effect_wait_on_the_game_clock(desk):
    play(desk, "remind 2d The ship sails", "effect mira cursed for 3d")
    assert "ship" not in play(desk, "wait 1d").text
    assert "The ship sails" in play(desk, "rest party 1d").text
    assert shown(desk, "mira", "effects")
    assert "no longer cursed" in play(desk, "wait 1d").text


def test_waiting_until_an_hour_that_is_past_goes_to_the_next_day(desk):
    play(desk, "wait until 20:00", "wait until 6:30")
    assert (desk.game.day, desk.game.clock % 86_400) == (2, 6.5 * 3600)


def test_a_clock_stops_when_it_is_full_and_outlasts_its_scene(desk):
    play(desk, "clock Alarm 4", "clock alarm +3", "scene Yard", "session next")
    reply = play(desk, "clock alarm +3")
    assert (reply.facts["progress"], reply.facts["threshold"]) == (4, 4)
    assert reply.warnings


def test_undo_and_redo_reach_every_kind_of_record(desk):
    def state():
        people = [shown(desk, who, "items", "presence") for who in ("mira", "warden")]
        told = desk.campaign.told(desk.game.party[0].id)
        return people, threads(desk), told, desk.campaign.scenes(1)

    lines = ["give mira 3 keys", "give warden key from mira", "thread Who lied?", "scene Yard"]
    lines += ["tell mira Run", "summary We ran.", "remove warden", "thread done lied"]
    states = [state()]
    for line in lines:
        play(desk, line)
        states.append(state())
    for expected in reversed(states[:-1]):
        play(desk, "undo")
        assert state() == expected
    for expected in states[1:]:
        play(desk, "redo")
        assert state() == expected


def test_fix_carries_through_later_things(desk):
    gift = play(desk, "give mira 40 gold").facts["number"]
    play(desk, "give warden 15 gold from mira", "remove warden")
    assert "gold" in refusal(desk, f"fix {gift} give mira 4 gold")
    play(desk, f"fix {gift} give mira 50 gold")
    assert [shown(desk, who, "items") for who in ("mira", "warden")] == [{"gold": 35}, {"gold": 15}]
    play(desk, "undo")
    assert shown(desk, "mira", "items") == {"gold": 25}


def test_an_earlier_scene_is_summed_up_without_starting_a_session(desk):
    play(desk, "scene Gate")
    rolled = play(desk, "roll mira d8").facts["number"]
    play(desk, "scene Yard", "session end", f"summary #{rolled} First try", "summary The yard")
    play(desk, f"summary #{rolled} The gate")
    assert [each.summary for each in desk.campaign.scenes(1)][-2:] == ["The gate", "The yard"]
    assert (desk.game.session, desk.game.in_session) == (1, False)


def test_the_bookkeeping_after_a_session_is_a_part_of_it(desk):
    play(desk, "scene Gate", "thread Who lied?", "session end", "thread done lied", "thread Why?")
    awarded = play(desk, "xp party +6").facts["number"]
    play(desk, "tell mira Run", "remind 2d Tide", "advance mira covert", "summary We ran.")
    play(desk, f"fix {awarded} xp party +15")
    assert (desk.game.session, desk.game.in_session) == (1, False)
    assert shown(desk, "bram", "xp") == 15
    play(desk, "roll d6")
    assert desk.game.session == 2


def test_the_card_has_what_a_gm_needs_after_three_weeks(desk):
    play(
        desk, "scene Gate", "summary We ran.", "thread Who lied?", "thread Paid", "thread done paid"
    )
    play(desk, "clock Alarm 4", "remind 2d The ship sails", "hurt mira 2 wound", "away bram")
    card = play(desk, "session end", "show previously").text
    for words in (
        "We ran.",
        "Who lied?",
        "Alarm 0/4",
        "sails, in 2 days",
        "2 Wounds",
        "Away: Bram",
    ):
        assert words in card
    assert "Paid" not in card


@pytest.mark.parametrize("change", ["gear 20 gold", "gear 2 gold", "drop gear gold"])
def test_a_sheet_never_takes_what_was_won_in_play(desk, change):
    play(desk, "new pc Oda gear 10 gold, 2 ropes", "give oda 500 gold")
    assert "still has 510 gold" in play(desk, f"set oda {change}").warnings[-1]
    play(desk, "set oda gear 3 ropes")
    assert shown(desk, "oda", "items") == {"gold": 510, "ropes": 3}


def test_reading_back_an_older_sheet_keeps_what_came_since(desk, tmp_path):
    file = tmp_path / "oda.md"
    play(desk, "new pc Oda gear 10 gold", "give oda 500 gold", "give oda 2 keys")
    play(desk, f"write oda {file}", "give oda 7 gold", f"update {file}")
    assert shown(desk, "oda", "items") == {"gold": 517, "keys": 2}


def test_fix_keeps_a_made_up_person(desk):
    made = play(desk, "new npc").facts
    notes = shown(desk, f'"{made["name"]}"', "notes")
    play(desk, f'give "{made["name"]}" 3 gold', f"fix {made['number']} new npc ally")
    found = shown(desk, f'"{made["name"]}"', "side", "items", "notes")
    assert found == ("ally", {"gold": 3}, notes)


def test_fix_never_puts_one_summary_over_another(desk):
    play(desk, "scene Gate", "summary At the gate", "scene Yard", "summary In the yard")
    assert "summary of its own" in refusal(desk, "fix -2 note Wrong")


def test_made_up_npcs_never_share_a_name(desk):
    names = [play(desk, "new npc").facts["name"] for _ in range(20)]
    assert len(set(names)) == 20
    assert shown(desk, f'"{names[0]}"', "notes")
