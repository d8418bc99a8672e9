"""What answers a roll that has been made: reactions, late bonuses and their real dice."""

import pytest

from tests.engine.table import play, refusal, shown
from tests.systems.fifth.life_table import offered
from tests.systems.fifth.test_powers import counter, desk, effects, players_read

__all__ = ["desk"]


def test_a_called_extra_joins_a_called_damage_once(desk):
    play(desk, "attack vex dummy total 17 damage 9", "use vex sneak attack total 14")
    assert shown(desk, "dummy", "hp") == 177


@pytest.mark.parametrize(("face", "hp"), [(1, 200), (2, 192)])
def test_a_late_die_is_added_to_a_called_total(desk, face, hp):
    play(desk, "new pc Lute bard 7 cha 18", "use lute bardic inspiration vex", "set dummy ac 17")
    play(desk, "attack vex dummy total 15 / 8", f"use vex inspiration rolled {face}")
    assert shown(desk, "dummy", "hp") == hp


def test_an_aura_is_added_to_a_called_save(desk):
    (aura,) = offered(play(desk, "roll bran wis save vs 15 total 13"))
    assert "13 + 3 bolstered = 16 vs DC 15 → success" in play(desk, aura).text


def test_a_second_try_at_a_called_save_rolls_one_new_die(desk):
    play(desk, "new pc Brak fighter 9", "roll brak wis save vs 15 total 3")
    assert "Wisdom save d20[" in play(desk, "use brak indomitable").text


def test_deflecting_comes_off_called_damage(desk):
    play(desk, "rule edition 2024", "new pc Mei monk 7 dex 18 hp 50", "add ogre")
    play(desk, "attack ogre mei total 22 / 20", "use mei deflect attacks rolled 6")
    assert shown(desk, "mei", "hp") == 47


def test_a_countered_counterspell_lets_the_spell_through_with_its_own_dice(desk):
    play(desk, "add mage", "cast mage fireball korg total 30 korg=3", "cast ilya counterspell")
    assert shown(desk, "korg", "hp") == 75
    play(desk, "cast mage counterspell")
    assert shown(desk, "korg", "hp") == 45
    assert counter(desk, "mage", "3rd-level Slots") == 1
    assert counter(desk, "ilya", "3rd-level Slots") == 2


def test_a_counterspell_meets_a_shield(desk):
    play(desk, "add mage", "attack vex mage rolled 6 / 4", "cast mage shield")
    assert shown(desk, "mage", "hp") == 40
    play(desk, "cast ilya counterspell")
    assert shown(desk, "mage", "hp") == 32


@pytest.mark.parametrize(("said", "hp"), [("mage=19", 45), ("total 2", 75)])
def test_the_save_against_a_counterspell_may_be_called(desk, said, hp):
    play(desk, "rule edition 2024", "add mage", "cast mage fireball korg for 30 korg=3")
    play(desk, f"cast ilya counterspell {said}")
    assert shown(desk, "korg", "hp") == hp


def test_the_players_do_not_learn_a_spells_level_from_the_check_against_it(desk):
    play(desk, "add mage", "cast mage cone of cold korg", "cast ilya counterspell total 12")
    assert "vs" not in players_read(desk).partition("Ilya:")[2].partition("\n")[0]
    assert "Ilya: " in players_read(desk)


def test_shield_is_not_wasted_on_the_save_that_followed_the_hit(desk):
    play(desk, "add ogre", "cast ilya haste korg", "attack ogre ilya rolled 8 / 1 1")
    play(desk, "roll ilya concentration total 4")
    assert "undo" in refusal(desk, "cast ilya shield")


def test_a_reaction_is_offered_to_one_whom_the_hit_drops_but_not_to_the_fallen(desk):
    play(desk, "add ogre", "hurt vex 50")
    assert "use vex uncanny dodge" in offered(play(desk, "attack ogre vex rolled 15 / 1 1"))
    assert "use vex uncanny dodge" not in offered(play(desk, "attack ogre vex rolled 15 15"))


def test_legendary_resistance_turns_the_save_just_failed(desk):
    play(desk, "add vampire", "cast ilya fireball vampire for 30 vampire=10")
    play(desk, "use vampire legendary resistance")
    assert shown(desk, "vampire", "hp") == 129


def test_one_smite_of_2024_is_free_and_none_comes_twice_in_a_turn(desk):
    play(desk, "rule edition 2024", "set sera edition 2024", "fight sera=20 dummy=1")
    assert offered(play(desk, "attack sera dummy rolled 15"))[0] == "cast sera divine smite"
    assert not any("smite" in each for each in offered(play(desk, "sera smites")))
    play(desk, "attack sera dummy rolled 15")
    assert "bonus action" in refusal(desk, "cast sera divine smite")
    assert counter(desk, "sera", "1st-level Slots") == 4
    play(desk, "next", "next", "attack sera dummy rolled 15", "cast sera divine smite")
    assert counter(desk, "sera", "1st-level Slots") == 3


def test_a_mastery_is_offered_only_with_its_weapons(desk):
    play(desk, "rule edition 2024", "set korg edition 2024 features topple, graze")
    play(desk, "set korg attack Greatsword +7 2d6+4 slashing attack Maul +7 2d6+4 bludgeoning")
    assert offered(play(desk, "attack korg dummy with greatsword rolled 15")) == []
    assert offered(play(desk, "attack korg dummy with maul rolled 15")) == ["use korg topple"]
    play(desk, "use korg topple dummy=2")
    assert "prone" in effects(desk, "dummy")
    play(desk, "heal dummy 99", "attack korg dummy with greatsword rolled 1 1", "use korg graze")
    assert shown(desk, "dummy", "hp") == 196
