"""What effects do besides add a number, in every game, and the steps that put them on."""

from fractions import Fraction

import pytest

from gmdesk.views.json_data import entry_facts
from gmdesk.views.players.entries import PublicEntry
from tests.dice.exhaustive import chance
from tests.engine.table import play, refusal, seated, shown
from tests.engine.test_odds import played_every_way
from tests.systems.fifth import life_table


def effects_on(desk, name):
    return [each.name for each in desk.campaign.named(desk.game, name).effects]


def heard(desk, *lines):
    entries = [play(desk, line).entry for line in lines]
    return [line.text for entry in entries for line in PublicEntry(entry).lines]


@pytest.mark.parametrize(
    ("rules", "effect", "line"),
    [
        ("cortex", "effect bram aided +d4", "roll bram wil vs 7"),
        ("cortex", "effect bram cursed -d4", "roll bram wil vs 3"),
        ("5e", "effect wick blessed saves +1d4", "roll wick wis save vs 15"),
        ("5e", "effect wick baned saves -1d2 wis saves dis", "roll wick wis save vs 9"),
    ],
)
def test_the_odds_with_an_effects_dice_are_those_of_every_throw(rules, effect, line):
    desk = seated(rules)
    plain = play(desk, f"odds {line}").facts["odds"]["success"]
    promised = play(desk, effect, f"odds {line}").facts["odds"]["success"]
    ways = played_every_way(desk, line, lambda played: played.entry.results[0].succeeded)
    assert Fraction(promised) == chance(ways, bool) != Fraction(plain)


def test_the_odds_of_damage_count_dice_and_a_lent_resistance():
    desk = life_table.seated(
        "effect hound favored damage +1d2", "effect wick warded resist slashing ac -8"
    )
    line = "attack hound wick with paw"
    ways = played_every_way(desk, line, lambda played: entry_facts(played.entry)["damage"])
    promised = play(desk, f"odds {line}").facts["odds"]["damage"]
    assert Fraction(promised) == sum(damage * weight for damage, weight in ways.items())


def test_once_ends_with_the_first_roll_that_it_changes_and_undo_brings_it_back():
    desk = life_table.seated("effect wick guided checks +1d4 once", "roll wick wis save vs 10")
    assert effects_on(desk, "Wick") == ["guided"]
    assert play(desk, "roll wick perception vs 10 rolled 9 4").facts["total"] == 16
    assert effects_on(desk, "Wick") == []
    play(desk, "undo")
    assert effects_on(desk, "Wick") == ["guided"]


def test_a_turn_is_worked_on_once_however_the_order_changes():
    desk = seated()
    play(desk, "fight mira=9 guard=5 bram=1", "effect guard burning takes 2 stun", "next")
    play(desk, "delay", "next")
    assert shown(desk, "guard", "stun") == 2
    play(desk, "next", "next", "next")
    assert shown(desk, "guard", "stun") == 4


def test_the_players_hear_the_same_with_a_secret_tick_as_with_none():
    def fight(*secrets):
        desk = life_table.seated("fight tamsin=20 wick=10 hound=5", *secrets)
        lines = ("next", "hurt wick 2", "next", "next", "next", "heal wick 1")
        return heard(desk, *lines), desk.campaign.named(desk.game, "Wick")

    plain, unharmed = fight()
    told, cursed = fight("effect wick cursed takes 1d4 necrotic secret")
    assert told == plain
    assert cursed.known.damage == unharmed.damage != cursed.damage


@pytest.mark.parametrize(
    "ending", ["clear wick", "kill wick", "effect wick concentrating on haste", "rest long"]
)
def test_what_a_caster_keeps_up_ends_with_their_concentration(ending):
    desk = life_table.seated(
        "effect wick concentrating on bless",
        "effect tamsin blessed attacks +1d4 by wick",
        "effect tamsin inspired +1",
        ending,
    )
    assert effects_on(desk, "Tamsin") == ["inspired"]


def test_a_source_who_is_not_concentrating_is_remarked_on():
    reply = play(life_table.seated(), "effect hound baned attacks -1d4 by wick")
    assert "Wick is not concentrating" in reply.warnings[0]


def test_a_grapple_ends_when_its_holder_falls_whatever_their_name():
    desk = life_table.seated("add vampire spawn", "effect wick grappled by spawn")
    assert effects_on(desk, "Wick") == ["grappled"]
    play(desk, "kill vampire")
    assert effects_on(desk, "Wick") == []


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("effect tamsin poisoned by wikc", "by wick"),
        ("effect tamsin poisoned by a snake", "someone at the table"),
        ("effect tamsin lucky attacks +d", "not understood"),
        ("effect tamsin exhaustion once", "exhaustion"),
        ("effect tamsin marked once", "changes no roll"),
    ],
)
def test_a_slip_never_becomes_part_of_a_name(line, why):
    assert why in refusal(life_table.seated(), line)


def test_a_spell_takes_effect_when_a_boost_finishes_it():
    desk = seated()
    play(desk, "set mira spell Mend (wil+perception, easy, heals 3 wound)", "hurt bram 5 wound")
    play(desk, "cast mira mend bram total 14 force")
    assert shown(desk, "bram", "wounds") == 5
    play(desk, "boost mira 1")
    assert shown(desk, "bram", "wounds") == 2


def test_a_spells_save_halves_its_damage_and_spares_its_effect():
    desk = seated()
    steps = "save agi vs {}, deals 6 stun, half, effect dazed"
    play(desk, f"set mira spell Zap (wil+perception, easy, {steps.format(60)})")
    play(desk, "cast mira zap warden total 15 force")
    assert (shown(desk, "warden", "stun"), effects_on(desk, "Warden")) == (6, ["dazed"])
    play(desk, f"set mira spell Zap (wil+perception, easy, {steps.format(2)})")
    play(desk, "effect guard nimble +d2", "cast mira zap guard total 15 force")
    assert (shown(desk, "guard", "stun"), effects_on(desk, "Guard")) == (3, ["nimble"])


@pytest.mark.parametrize(
    ("lines", "stun"), [(["fight guard=9 mira=1", *["next"] * 8], 4), (["wait 1m"], 0)]
)
def test_a_spell_that_is_cast_before_a_fight_still_ends(lines, stun):
    desk = seated()
    play(desk, "set mira spell Scorch (wil+perception, easy, effect burning takes 2 stun for 2)")
    assert "for 2 rounds" in play(desk, "cast mira scorch guard total 18 force").text
    play(desk, *lines)
    assert (shown(desk, "guard", "stun"), effects_on(desk, "Guard")) == (stun, [])


def test_dice_in_a_spells_note_are_pointed_out():
    reply = play(seated(), "set mira spell Scorch (wil+perception, easy, 2d6 wound)")
    assert "deals 2d6 wound" in reply.warnings[0]


def test_numbered_names_may_be_joined_by_a_bare_comma():
    desk = life_table.seated("add ghoul x2")
    assert len(play(desk, "roll ghoul 1,ghoul 2 cha save vs 13").entry.results) == 2


def test_a_secret_counter_stays_so_while_its_holder_is_out_of_the_party():
    desk = seated()
    play(desk, "counter mira Charm 3 public", "counter mira charm +4 secret")
    play(desk, "side mira foe", "side mira party")
    mira = desk.campaign.named(desk.game, "Mira Vale")
    assert [each.own_counter("Charm").held for each in (mira, mira.known)] == [7, 3]
