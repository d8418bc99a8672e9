"""Checks, attacks and forced saves, as a GM types them."""

import pytest

from tests.engine.table import CASES, play, refusal, seated, shown


@pytest.fixture
def desk():
    desk = seated("5e")
    play(desk, f"import npc {CASES}/fifth/wyrm.md")
    return desk


def hp(desk, who):
    return shown(desk, who, "hp")


@pytest.mark.parametrize(
    ("line", "total", "outcome"),
    [
        ("roll tamsin int vs 10 rolled 10", 10, "success"),
        ("roll tamsin sleight of hand vs very easy rolled 3", 4, "failure"),
        ("roll tamsin strength saving throw vs dc 15 rolled 10", 15, "success"),
        ("roll wick dex save +1d4 vs 15 cover half rolled 8 3", 15, "success"),
        ("roll wick stealth vs 15 adv dis rolled 11", 15, "success"),
        ("roll d20+3 vs 15 adv rolled 2 12", 15, "success"),
        ("roll wick perception vs hard total 27", 27, "success"),
        ("roll tamsin athletics vs hound athletics rolled 7 / 10", 12, "tie"),
        ("attack tamsin hound cover three-quarters rolled 12", 17, "failure"),
        ("attack tamsin hound total 25 / 9", 25, "critical"),
        ("attack tamsin hound total 24 / 9 crit", 24, "critical"),
        ("attack wick hound total 20 / 9", 20, "success"),
        ("attack wick hound wick=13 damage 3", 13, "success"),
    ],
)
def test_totals(desk, line, total, outcome):
    facts = play(desk, line).facts
    assert (facts["total"], facts["outcome"]) == (total, outcome)


@pytest.mark.parametrize(
    ("effects", "line", "dice", "says"),
    [
        (["wick poisoned"], "roll wick stealth", "2d20kl1", "disadvantage: poisoned"),
        (["wick poisoned"], "roll wick dex save vs 9", "d20", ""),
        (["wick exhaustion 2"], "roll wick wis save vs 9", "d20", ""),
        (["wick exhaustion 3"], "roll wick wis save vs 9", "2d20kl1", "exhaustion"),
        (["wick restrained"], "roll wick dex save vs 9", "2d20kl1", "restrained"),
        (["wick dodging"], "attack hound wick with paw", "2d20kl1", "target dodging"),
        (["wick stunned"], "roll wick str save vs 1", "d20", "always fails: stunned) → failure"),
        (["hound prone"], "attack tamsin hound far", "2d20kl1", "target prone"),
        ([], "attack tamsin hound with longbow near", "2d20kl1", "too close"),
        (
            ["hound prone", "hound blinded", "tamsin frightened"],
            "attack tamsin hound adv",
            "d20",
            "they cancel",
        ),
        (["hound paralyzed"], "attack tamsin hound rolled 2 9", "2d20kh1", "critical hit"),
        (["hound shielded ac +5"], "attack tamsin hound", "d20", "AC 18"),
    ],
)
def test_conditions_change_the_dice_and_say_why(desk, effects, line, dice, says):
    reply = play(desk, *(f"effect {each}" for each in effects), line)
    assert reply.entry.results[0].roll.pool.terms[0].notation == dice
    assert says in reply.text


def test_equal_initiative_goes_by_dexterity_and_then_to_the_party(desk):
    order = play(desk, "fight wyrm=9 tamsin=9 hound=9 wick=9").facts["order"]
    assert order == ["Wick", "Kiln Hound", "Tamsin Reed", "Slate Wyrm"]


@pytest.mark.parametrize(
    ("words", "damage"),
    [
        ("rolled 15 / 3 3", 4),
        ("silvered rolled 15 / 3 3", 9),
        ("damage +1d6 rolled 15 / 3 3 1", 5),
        ("damage +1d6 radiant - 1 rolled 15 / 3 3 5", 9),
        ("magical damage +1d6+1 radiant rolled 20 / 1 1 1 1 2 2", 12),
        ("total 18 damage 7 slashing + 5 fire", 8),
    ],
)
def test_each_type_of_damage_meets_its_own_defence(desk, words, damage):
    assert play(desk, f"attack tamsin wyrm {words}").facts["damage"] == damage


@pytest.mark.parametrize("dice", ["2 / 15 / 4", "2 / / 15 / 4", "2 / 3 2 / 15 / 4"])
def test_the_damage_of_a_miss_may_be_given_or_not(desk, dice):
    assert play(desk, f"attack hound tamsin rolled {dice}").facts["damage"] == 6


def test_force_after_an_amount_is_a_type_of_damage(desk):
    reply = play(desk, "attack tamsin wyrm total 19 damage 8 force")
    assert (reply.facts["damage"], reply.entry.forced) == (8, False)
    play(desk, "damage +2 force", "hurt wyrm 5 force")
    assert hp(desk, "wyrm") == 105
    assert play(desk, "attack tamsin wyrm plus 2 force").entry.forced
    assert not play(desk, "hurt wyrm 5 force").entry.forced


def test_attacks_are_shared_and_stop_when_nobody_stands(desk):
    rolls = play(desk, "attack hound tamsin,wick with paw x3 plus -30").facts["rolls"]
    assert [each["against"] for each in rolls] == ["Tamsin Reed", "Wick", "Tamsin Reed"]
    reply = play(desk, "heal wick 14", "hurt wick 13", "attack hound wick rolled 15 / 1 1")
    assert len(reply.facts["rolls"]) == 1 and "No Paw" in reply.warnings[0]


def test_a_mob_makes_all_its_multiattacks(desk):
    play(
        desk,
        "set tamsin hp 500",
        "add hound x2",
        "fight tamsin=1 foes=9",
        "mob hound1-3",
        "leave wyrm",
    )
    assert len(play(desk, "attack tamsin").facts["rolls"]) == 6


def test_a_save_rides_on_a_hit_and_changes_the_next_attack(desk):
    reply = play(desk, "attack wyrm tamsin tamsin=5 rolled 10 / 1 / 2 9 / 1")
    assert shown(desk, "tamsin", "effects", "hp") == (["prone"], 22)
    assert "target prone" in reply.text
    facts = play(desk, "attack wyrm wick with sting wick=13 rolled 10 / 2 / 3 4").facts
    assert (facts["outcome"], facts["damage"]) == ("success", 5)


def test_what_is_not_played_is_shown_to_the_gm_alone(desk):
    for line in ("attack wyrm tamsin with horn", "attack wyrm with listen"):
        reply = play(desk, line)
        assert "xyzzy" in reply.text
        assert any("xyzzy" in str(each.text) for each in reply.brief.statements)
    for players in (True, False):
        items = desk.review.reader(for_players=players).items("")
        assert any("xyzzy" in line.text for item in items for line in item.lines) != players


def test_a_legendary_action_costs_what_it_says(desk):
    play(desk, "fight tamsin=9 wyrm=5")
    assert not play(desk, "attack wyrm tamsin with lash").warnings
    assert "takes 2 legendary actions, with 1 left" in refusal(desk, "attack wyrm wick with lash")
    play(desk, "attack wyrm wick with lash force")
    assert shown(desk, "wyrm", "counters")["Legendary Actions"] == 0


@pytest.mark.parametrize(
    "line",
    [
        "roll wyrm dex save vs 30 damage 3d6+200 fire half effect prone rolled 1 1 2 # a fireball",
        "attack hound wyrm with cinders damage 204 wyrm=3",
    ],
)
def test_legendary_resistance_takes_back_all_that_the_failure_did(desk, line):
    offer = play(desk, line).hints[0]
    assert shown(desk, "wyrm", "status") == "dead"
    assert not play(desk, offer.line).hints
    left, effects, counters = shown(desk, "wyrm", "hp", "effects", "counters")
    assert (left, effects, counters["Legendary Resistance"]) == (18, [], 1)


def test_legendary_resistance_keeps_the_dice_of_a_plain_save(desk):
    failed = play(desk, "roll wyrm wis save vs 40")
    facts = play(desk, failed.hints[0].line).facts
    assert (facts["total"], facts["outcome"]) == (failed.facts["total"], "success")


def test_an_area_reaches_the_dying(desk):
    play(desk, "hurt wick 14", "roll party dex save vs 5 damage 2 fire")
    assert shown(desk, "wick", "death_saves")["failures"] == 1


def test_late_damage_takes_the_place_of_the_desks_even_after_a_death(desk):
    play(desk, "hurt hound 20", "attack tamsin hound total 17")
    assert shown(desk, "hound", "status") == "dead"
    play(desk, "damage 2")
    assert hp(desk, "hound") == 2


@pytest.mark.parametrize("hit", ["total 17 / 5", "total 17 damage 5", "rolled 12 / 1 1"])
def test_late_damage_with_a_sign_is_added(desk, hit):
    play(desk, f"attack tamsin wyrm magical {hit}", "damage +1d4+10 radiant", "damage +20")
    assert 36 <= 120 - hp(desk, "wyrm") <= 39


def test_a_fix_keeps_the_dice_of_every_attack(desk):
    first = play(desk, "set party hp 99", "attack hound tamsin plus 30").facts
    again = play(desk, "fix -1 attack hound wick plus 30").facts
    assert [each["total"] for each in again["rolls"]] == [each["total"] for each in first["rolls"]]
    assert (hp(desk, "tamsin"), hp(desk, "wick")) == (99, 99 - first["damage"])


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("attack wick hound", "no such attack"),
        ("attack wick hound rolled 15", "no such attack"),
        ("attack tamsin hound with mual", "Did you mean Maul"),
        ("attack tamsin hound damage +2d6 radient", "Did you mean radiant"),
        ("attack tamsin hound damage +1d4 fire total 17 / 9", "one total will not do"),
        ("attack hound party with bite", "makes one attack"),
        ("attack hound party with cinders near", "no attack roll"),
        ("attack hound tamsin with multiattack crit", "one attack"),
        ("attack hound tamsin with bite tamsin=4", "makes no roll"),
        ("attack hound tamsin with cinders resist", "Legendary Resistance"),
        ("attack wyrm wick with listen", "takes no target"),
        ("roll wick stealth vs 15 +1d4", "before “vs”"),
        ("roll wick stealth vs 15 damage 2d6", "needs a save"),
        ("roll wick wis save vs 15 cover half", "only on a Dexterity save"),
        ("roll wick dex save vs 15 half", "after the damage"),
        ("roll 2d6 adv", "starts with d20"),
        ("roll wick save vs 10", "which save"),
    ],
)
def test_refusals(desk, line, says):
    assert says in refusal(desk, line)


def test_the_bar_offers_the_traits_that_bear_on_a_roll(desk):
    assert [each.name for each in desk.preview("roll wyrm wis save vs 15").traits] == [
        "Magic Resistance"
    ]
    assert not desk.preview("roll wyrm stealth vs 15").traits


def test_completion_and_the_roll_dialog(desk):
    def offered(line):
        return [each.name for each in desk.complete(line).choices]

    assert offered("attack hound wick with ") == ["Multiattack", "Bite", "Paw", "Cinders"]
    assert offered("roll wick ste") == ["Stealth"]
    rows = desk.system.roll_form(desk.game, desk.game.party[0])
    for index in range(max(len(row.answers) for row in rows)):
        words = (row.answers[index % len(row.answers)][1] for row in rows)
        play(desk, f"roll tamsin {''.join(words)}")


def test_a_forecast_says_what_it_left_out(desk):
    reply = play(desk, "forecast wyrm")
    assert reply.facts["forecast"]["no_attack"] == ["Wick"]
    assert "No attack to play for Wick" in reply.text
    assert "Legendary Resistance" in reply.text and "Magic Resistance" not in reply.text


def test_a_forecast_uses_what_recharges(desk):
    play(desk, "remove wyrm", "remove wick", "hurt tamsin 27", "set hound hp 1")
    ready = play(desk, "forecast").facts["forecast"]["party_wins"]
    spent = play(desk, "use hound cinders", "forecast").facts["forecast"]["party_wins"]
    # With Cinders ready, Tamsin must win Initiative, which she does 171 times in 400, and hit.
    assert ready == pytest.approx(171 / 400 * 13 / 20, abs=0.025)
    assert spent > ready + 0.05


@pytest.mark.parametrize("name", ["roll", "attack", "damage"])
def test_the_examples_play(name):
    desk = seated("5e")
    play(desk, "set all hp 200", *desk.system.commands()[name].examples)
