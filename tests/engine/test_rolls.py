"""Checks, attacks, and the chains of commands that amend them."""

import pytest

from tests.engine.table import play, refusal, seated, shown


@pytest.fixture
def desk():
    return seated()


def test_an_attack_reads_in_two_short_lines(desk):
    assert play(desk, "attack mira warden rolled 5 4 / 3 / 6").text.split("\n") == [
        "Mira Vale attacks Warden: d10[5]+d10[4] = 9 vs d8[3] → hit by 6",
        "Warden takes 3 Stun 6 Wounds (margin 6 + Longsword d8[6] W - armor 3W)",
    ]


def test_a_soak_still_counts_when_the_blow_is_amended(desk):
    play(desk, "attack warden mira rolled 5 4 / 3 / 6", "soak mira 2 rolled 4")
    assert shown(desk, "mira", "stun", "wounds") == (6, 2)
    assert "takes 7 Stun 3 Wounds instead" in play(desk, "boost warden 2").text
    assert shown(desk, "mira", "stun", "wounds") == (7, 3)
    play(desk, "damage 1")
    assert shown(desk, "mira", "stun", "wounds") == (5, 0)
    assert "no damage after all" in play(desk, "reroll warden rolled 1 1").text
    assert shown(desk, "mira", "stun", "wounds", "plot_points") == (0, 0, 4)


def test_a_rerolled_defence_judges_the_attack_again(desk):
    play(desk, "attack guard mira dodge rolled 3 3 / 6 6 / 5")
    assert play(desk, "reroll mira rolled 1 1").facts["wounds"] == 7


def test_a_boosted_defence_can_reverse_a_death(desk):
    play(desk, "hurt mira 10 wound", "attack guard mira rolled 3 3 / 5 / 6")
    assert shown(desk, "mira", "status") == "dead"
    play(desk, "boost mira 2")
    assert shown(desk, "mira", "status", "wounds") == ("ok", 10)


def test_points_cannot_lift_a_botch_but_a_reroll_can(desk):
    play(desk, "roll mira agi+covert vs easy pp 1 rolled 1 1 1")
    assert "botch" in refusal(desk, "boost mira 3")
    assert play(desk, "reroll mira rolled 2 2 1").facts["outcome"] == "success"
    assert shown(desk, "mira", "plot_points") == 5


def test_a_rivals_boost_counts_against_the_whole_group(desk):
    play(desk, "roll party agi vs warden ale rolled 6 / 5 / 4")
    rolls = play(desk, "boost warden 2").facts["rolls"]
    assert [each["outcome"] for each in rolls] == ["tie", "failure"]


def test_nobody_opposes_themselves(desk):
    rolls = play(desk, "roll party agi vs bram ale").facts["rolls"]
    assert [each["who"] for each in rolls] == ["Mira Vale"]
    assert "their own" in refusal(desk, "roll mira agi vs mira ale")


def test_amending_a_roll_for_a_task_replaces_its_share(desk):
    play(desk, "task lock vs easy", "roll party agi for lock rolled 8 / 5")
    assert play(desk, "boost mira 2").facts["outcome"] == "success"
    assert play(desk, "reroll bram rolled 1").facts["progress"] == 10


def test_a_task_keeps_its_raise_in_the_roll_and_in_the_odds(desk):
    play(desk, "roll mira agi for Hush vs easy rolled 9", "task hush raise")
    assert play(desk, "odds mira agi for Hush vs easy").facts["odds"]["success"] == "0"
    assert play(desk, "roll mira agi for Hush vs easy rolled 9").facts["threshold"] == 35


def test_boosting_initiative_moves_the_character(desk):
    facts = play(desk, "fight mira guard=9 rolled 4 4", "boost mira 1").facts
    assert (facts["total"], facts["active"]) == (9, "Mira Vale")


def test_each_further_action_costs_another_step(desk):
    play(desk, "fight mira=9 warden=1", "run", "act extra")
    assert desk.preview("attack warden extra").subject.startswith("Longsword d10+d6 ")


def test_the_active_character_needs_no_name(desk):
    assert play(desk, "fight bram=9 guard=1", "roll endurance vs hard").text.startswith("Bram")


def test_rest_adds_up_until_the_next_hurt(desk):
    play(desk, "hurt mira 2 wound", "rest 1d", "rest 1d")
    assert shown(desk, "mira", "wounds") == 1
    play(desk, "rest 1d", "hurt mira 1 stun", "rest 1d", "rest 5d light")
    assert shown(desk, "mira", "stun", "wounds") == (0, 1)


def test_healing_says_who_is_still_down(desk):
    assert play(desk, "hurt mira 20 stun", "heal mira 2").text.endswith("still knocked out")
    assert play(desk, "heal mira 99").text.endswith("back up")


def test_odds_do_not_promise_to_drop_someone_who_is_down(desk):
    play(desk, "hurt guard 12 stun")
    preview = desk.preview("attack mira guard")
    assert preview.subject.endswith("vs 3 (knocked out)")
    assert "knock out" not in preview.chances


def test_the_offer_to_dodge_keeps_the_dice_and_the_label(desk):
    reply = play(desk, "fight guard=9 mira=1", "attack mira rolled 6 4 / 1 / 2 # a lunge")
    dodged = play(desk, next(hint.line for hint in reply.hints if "dodge" in hint.text)).text
    assert "d6[6]+d4[4] = 10 vs dodge d10[1]+d6[" in dodged
    assert "# a lunge" in dodged


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("roll mira agi total 11", "1 to 10"),
        ("roll mira 2d6 step -1", "take a step"),
        ("roll mira agi step swords -1", "not in this pool"),
        ("attack mira guard surprised rolled 5 5 / 2 / 3", "left over"),
        ("attack mira foes", "one character"),
        ("attack mira guard dodge str+melee", "Athletics"),
        ("roll to-hit +2", "no character"),
    ],
)
def test_a_refusal_says_what_would_work(desk, line, reason):
    assert reason in refusal(desk, line)


@pytest.mark.parametrize(
    ("line", "total", "outcome"),
    [
        ("roll to hit +2 vs 12 rolled 5 5", 12, "success"),
        ("roll darius skill 1 vs 3 rolled 6 1", 7, "success"),
        ("roll darius lore vs 3 total 10", 10, "botch"),
        ("roll darius resistance check vs 1 rolled 1", 1, "success"),
        ("roll darius climbing vs goblin d6 rolled 4 / 4", 4, "success"),
        ("attack goblin darius plus +10 rolled 1 1", 12, "success"),
    ],
)
def test_target_number_rolls(line, total, outcome):
    facts = play(seated("target-number"), line).facts
    assert (facts["total"], facts["outcome"]) == (total, outcome)


def test_a_late_weapon_die_keeps_its_modifiers_and_nobody_dies_of_lost_health():
    desk = seated("target-number")
    assert play(desk, "attack darius goblin damage +20 total 14", "damage 3").facts["wounds"] == 24
    assert shown(desk, "goblin", "status") == "knocked-out"


def test_a_gap_may_be_left_for_a_defence_that_has_no_dice(desk):
    reply = desk.run("attack mira guard surprised total 4 / / 5")
    assert (reply.facts["stun"], reply.facts["wounds"]) == (1, 5)


def test_a_numbered_copy_wins_over_someone_who_has_no_copies(desk):
    desk.run("new npc Bat x2")
    assert desk.run("show b1").facts["name"] == "Bat 1"


@pytest.mark.parametrize("line", ["add guard secret", "fight secret", "fight guard x2 secret"])
def test_secret_is_refused_where_the_players_would_see_all_the_same(desk, line):
    assert "cannot be secret" in desk.run(line).text


def test_a_blow_past_all_soaking_says_so(desk):
    (hint,) = desk.run("hurt mira 40 stun").hints
    assert "No spend would be enough" in hint.text


@pytest.mark.parametrize(
    ("line", "total"), [(" roll d3 rolled 5", 3), ("roll d6+d2 rolled 5 3", 6)]
)
def test_a_d6s_own_face_for_a_smaller_die_is_offered_as_that_dies(line, total):
    desk = seated()
    (suggestion,) = desk.run(line).suggestions
    assert play(desk, suggestion.line).facts["total"] == total
