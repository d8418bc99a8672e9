"""Mobs, group attacks, and turns that are put off or handed on."""

from fractions import Fraction

import pytest

from gmdesk.views.players.entries import PublicEntry
from tests.engine.table import play, refusal, seated, shown


@pytest.fixture
def desk():
    """It is the turn of three rats, who roll one die against one and have no damage die."""
    desk = seated()
    play(desk, "new npc Rat x3", "fight mira=12 rats=8 mob bram=3", "next")
    return desk


def turn(desk, *lines):
    play(desk, *lines, "show fight")
    return desk.game.turn_name.split()[0], desk.game.round


def order(desk):
    names = (
        each[0].mob or desk.game.characters[each[0].who].name for each in desk.game.fight.turns
    )
    return [name.split()[0] for name in names]


def pairs(reply):
    return [(roll["who"], roll["against"].split()[0]) for roll in reply.facts["rolls"]]


def test_a_mob_rolls_initiative_once_and_the_word_is_for_the_name_before_it():
    desk = seated()
    reply = play(desk, "fight mira=30 guard x12 mob warden=-5 rolled 3 4")
    assert [each.purpose for each in reply.entry.results] == ["initiative"] * 3
    assert order(desk) == ["Mira", "Guards", "Warden"]
    assert len(play(desk, "show fight").facts["mobs"]["Guards"]) == 12


@pytest.mark.parametrize(
    "upset",
    [
        "hurt rat1 99",
        "remove rat1",
        "leave rat1",
        "rename rat1 Nibs",
        "hide rat1",
        "mob rats off",
        "add rat x2 mob",
        "init rat2 5",
    ],
)
def test_a_mobs_turn_outlasts_whatever_befalls_a_member(desk, upset):
    play(desk, upset)
    assert desk.game.active.name.startswith(("Rat", "Nibs")) and not desk.game.active.helpless
    assert turn(desk, "next") == ("Bram", 1)


def test_a_mob_is_skipped_in_one_line_and_only_when_none_can_act(desk):
    assert "skipped" not in play(desk, "hurt rat1-2 99", "next", "next", "next").text
    assert play(desk, "hurt rat3 99", "next", "next", "next").text.count("skipped") == 1
    assert turn(desk) == ("Bram", 3)


def test_effects_on_every_member_end_once_a_round(desk):
    play(desk, "effect rats dazed for 2", "effect mira marked until start rat3", "remove rat1")
    play(desk, "next", "next", "next")
    assert shown(desk, "mira", "effects") == [] and shown(desk, "rat3", "effects") == ["dazed"]
    play(desk, "next", "next", "next")
    assert shown(desk, "rat2", "effects") == shown(desk, "rat3", "effects") == []


def test_newcomers_to_a_mob_that_has_gone_have_a_turn_of_their_own(desk):
    assert turn(desk, "next", "add rat x2 mob", "next") == ("Rats", 1)
    assert pairs(play(desk, "attack bram plus -20")) == [("Rat 4", "Bram"), ("Rat 5", "Bram")]
    assert len(play(desk, "next", "next", "attack bram plus -20").facts["rolls"]) == 5


def test_a_mobs_name_serves_for_those_who_join_it_and_for_the_end_of_an_effect(desk):
    play(desk, "add rat x2", "join rats mob", "effect bram pinned until end rats")
    assert len(play(desk, "show fight").facts["acting"]) == 5
    play(desk, "next")
    assert shown(desk, "bram", "effects") == []


def test_a_called_initiative_makes_a_second_mob(desk):
    play(desk, "join rat=1 x2 mob", "init rats-b +20")
    assert order(desk) == ["Rats-B", "Mira", "Rats", "Bram"]


def test_a_mob_that_forms_on_a_members_turn_shares_it():
    desk = seated()
    play(
        desk, "new npc Wolf x3", "fight mira=9 wolf1=8 bram=5 wolf2=3 wolf3=1", "next", "mob wolves"
    )
    assert len(play(desk, "attack bram plus -20").facts["rolls"]) == 3
    assert [turn(desk, "next") for _ in range(2)] == [("Bram", 1), ("Mira", 2)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("mob party", "is a PC"),
        ("mob rats", "a mob already"),
        ("mob bram off", "in no mob"),
        ("init rat1=3 rat2=4", "one Initiative"),
        ("delay after mira", "no turn left"),
        ("delay after rat2", "after themselves"),
        ("delay after warden", "not in the fight"),
        ("delay secret", "cannot be secret"),
        ("mob rats off secret", "cannot be secret"),
        ("next party", "one character, or one mob"),
        ("attack mira bram,rat1", "one attack"),
        ("attack rats rats", "themselves"),
    ],
)
def test_a_refusal_names_its_cause(desk, line, cause):
    assert cause in refusal(desk, line)


def test_attacks_are_shared_and_pass_over_whoever_falls(desk):
    reply = play(
        desk, "add rat x1 mob", "hurt mira 13", "attack mira,bram rolled 6/1 /1/6 /6/2 /1/6"
    )
    assert [target for _, target in pairs(reply)] == ["Mira", "Bram", "Bram", "Bram"]
    assert reply.facts["stun"] == sum(roll["stun"] for roll in reply.facts["rolls"]) > 0
    play(desk, "undo")
    assert shown(desk, "bram", "stun") == 0 and not shown(desk, "rat1", "action_used")


def test_once_every_target_is_down_the_rest_keep_their_action(desk):
    reply = play(desk, "hurt mira 13", "attack mira rolled 6 / 1 / 6 / 1")
    assert pairs(reply) == [("Rat 1", "Mira")] and "not needed" in reply.warnings[0]
    assert pairs(play(desk, "attack bram")) == [("Rat 2", "Bram"), ("Rat 3", "Bram")]
    assert "action used" in refusal(desk, "attack bram")


def test_real_dice_run_on_and_a_miss_takes_no_damage_dice():
    desk = seated("target-number")
    play(desk, "new npc Imp x3", "fight imps=9 mob darius=1", "attack imp3 darius total 2")
    reply = play(desk, "attack darius rolled 1 2 / 9 9 / 2")
    assert [roll["total"] for roll in reply.facts["rolls"]] == [3, 18]
    assert reply.facts["wounds"] == 2


def test_those_with_no_ammunition_stay_out(desk):
    play(desk, "set rats weapon Sling d4 (agi+ranged, ammo stones)", "give rat2 2 stones")
    reply = play(desk, "attack bram")
    assert pairs(reply) == [("Rat 2", "Bram")] and "no stones" in reply.warnings[0]
    assert shown(desk, "rat2", "items") == {"stones": 1}


def test_a_dodge_meets_the_first_attack(desk):
    assert play(desk, "attack bram dodge").text.count("dodge") == 1


def test_a_defenders_points_go_to_the_last_hit_and_to_no_other(desk):
    play(desk, "attack mira rolled 6 / 2 / 4 / 3 / 2 / 9")
    assert "Rat 2" in play(desk, "boost mira 2").text
    assert shown(desk, "mira", "stun", "wounds") == (2, 2)
    assert "fix" in refusal(desk, "damage 3")


def test_a_fix_keeps_each_attackers_dice_and_the_turns(desk):
    play(desk, "hurt rat1 1")
    totals = [roll["total"] for roll in play(desk, "attack bram").facts["rolls"]]
    play(desk, "delay", "next rats", "next", "fix -5 hurt rat1 99")
    assert turn(desk) == ("Mira", 2)
    assert [each.roll.total for each in desk.game.open_rolls if each.strike] == totals[1:]


def test_a_hero_strikes_the_member_who_looks_most_hurt(desk):
    play(desk, "hurt rat1 99", "hurt rat3 1", "hurt rat2 5 secret")
    assert "attacks Rat 3" in play(desk, "attack mira ra").text


def test_the_odds_of_a_group_are_the_sums_of_each_attacks(desk):
    one = Fraction(play(desk, "odds attack rat1 mira").facts["odds"]["success"])
    assert Fraction(play(desk, "odds attack mira").facts["odds"]["hits"]) == 3 * one


def test_a_hidden_member_is_neither_named_nor_shown_to_have_the_turn(desk):
    reply = play(desk, "hide rat1", "attack bram")
    told = " ".join(map(str, PublicEntry(reply.entry).lines))
    assert "Someone attacks" in told and "Rat 1" not in told
    assert desk.game.active.name == "Rat 2"


def test_a_place_that_was_waited_for_is_kept(desk):
    play(desk, "next", "next", "delay", "join warden=8", "init bram 8")
    assert order(desk).index("Mira") == order(desk).index("Rats") + 1


def test_a_turn_that_is_put_off_starts_once_and_ends_once(desk):
    play(desk, "effect bram covered until start rat1", "effect mira marked until end rat1")
    assert turn(desk, "delay") == ("Bram", 1)
    assert turn(desk, "next") == ("Rats", 1)
    assert shown(desk, "bram", "effects") and shown(desk, "mira", "effects")
    assert "Nobody else" in refusal(desk, "delay")
    assert turn(desk, "next") == ("Mira", 2)
    assert shown(desk, "bram", "effects") and not shown(desk, "mira", "effects")


def test_handing_the_turn_on_leaves_the_order_and_may_open_a_round(desk):
    assert turn(desk, "next bram", "next rats") == ("Rats", 2)
    assert turn(desk, "next") == ("Mira", 2) and order(desk) == ["Mira", "Rats", "Bram"]
    play(desk, "effect bram asleep")
    assert "asleep" in refusal(desk, "next bram")


def test_a_forecast_takes_a_mob(desk):
    assert play(desk, "forecast rat x2 mob").facts["forecast"]["party_wins"] > 0.5


def test_a_hidden_member_does_not_attack_its_own_mob(desk):
    play(desk, "hide rat3")
    assert "attacking themselves" in desk.run("attack rats").text


@pytest.mark.parametrize("side", ["party", "ally"])
def test_someone_who_changes_sides_leaves_their_mob(desk, side):
    play(desk, f"side rat2 {side}")
    assert [len(members) for members in desk.game.fight.mobs.values()] == [2]
    play(desk, "side rats neutral")
    assert [len(members) for members in desk.game.fight.mobs.values()] == [2]


def test_a_delay_names_whoever_will_really_go_before(desk):
    play(desk, "fight end", "fight mira=12 guard=9 warden=5 bram=2", "next bram")
    assert "until after Warden" in play(desk, "delay").text
    assert [play(desk, "next").facts["active"] for _ in range(2)] == ["Warden", "Bram Oake"]
