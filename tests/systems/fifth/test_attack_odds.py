"""The odds equal an enumeration of the real roller, for seeded creatures and lines."""

from fractions import Fraction
from random import Random

import pytest

from gmdesk.base.values import replace
from gmdesk.desk.desk import Desk
from gmdesk.desk.memory_save import MemorySave
from gmdesk.engine.sheets.damage import DamagePart
from gmdesk.systems.fifth.sheet import ForcedSave, Resilience, SheetAction
from gmdesk.views.json_data import entry_facts
from tests.dice.exhaustive import chance
from tests.engine.table import play, seated
from tests.engine.test_odds import played_every_way

TYPES = ("fire", "cold")


def parts(random, *dice):
    return tuple(DamagePart(random.choice(dice), random.choice(TYPES)) for _ in range(2))


def table(random, *actions):
    """The hound has these actions, and the party has few Hit Points and odd defences."""
    game = seated("5e").game

    def changed(one):
        if not one.pc:
            return replace(one, sheet=replace(one.sheet, actions=actions))
        levels = ("immune", "resistant", "resistant", "vulnerable")
        defences = tuple(Resilience(random.choice(TYPES), random.choice(levels)) for _ in range(2))
        sheet = replace(one.sheet, hit_points=random.randint(2, 7), resiliences=defences)
        return replace(one, sheet=replace(sheet, armor_class=random.choice((2, 12, 16, 30))))

    characters = {who: changed(one) for who, one in game.characters.items()}
    desk = Desk(MemorySave(replace(game, characters=characters)), seed=1)
    play(desk, f"temp wick {random.randint(1, 3)}")
    return desk


def assert_exact(desk, line, *, saves=False):
    def observe(played):
        attacks = [each.outcome for each in played.entry.results if bool(each.strike) != saves]
        fell = any(one.status != "ok" for one in played.game.party)
        hit = bool({"success", "great"} & set(attacks))
        return hit, "great" in attacks, fell, entry_facts(played.entry)["damage"]

    ways = played_every_way(desk, line, observe)
    counted = {
        "success": chance(ways, lambda each: each[0]),
        "critical": chance(ways, lambda each: each[1]),
        "knockout": chance(ways, lambda each: each[2]),
        "damage": sum(each[3] * weight for each, weight in ways.items()),
    }
    promised = play(desk, f"odds {line}").facts["odds"]
    assert {"knockout", "damage"} <= promised.keys()
    for key in promised.keys() - {"rolls"}:
        assert Fraction(promised[key]) == counted[key], (line, key)


@pytest.mark.parametrize("seed", range(8))
def test_one_attack(seed):
    random = Random(seed)
    bite = SheetAction(
        name="Bite", to_hit=random.randint(-1, 9), damage=parts(random, "d2", "d2-2", "3")
    )
    desk = table(random, bite)
    words = ("", "adv", "dis", "plus -1d4", "cover half", "damage +d2 cold", "damage -1", "")[seed]
    if seed == 7:
        play(desk, "effect wick paralyzed")
    assert_exact(desk, f"attack hound wick {words}")


@pytest.mark.parametrize("seed", range(4))
def test_multiattack(seed):
    random = Random(seed)
    bite = SheetAction(name="Bite", to_hit=4, damage=(DamagePart("d2+1", "fire"),))
    paw = SheetAction(name="Paw", to_hit=random.randint(0, 6), damage=parts(random, "1", "2"))
    desk = table(random, bite, paw, SheetAction(name="Multiattack", routines=(("Bite", "Paw"),)))
    assert_exact(desk, "attack hound wick")


@pytest.mark.parametrize("seed", range(3))
def test_a_save_that_rides_on_a_hit(seed):
    random = Random(seed)
    save = ForcedSave("Constitution", 12, parts(random, "1", "3"), half=seed != 1)
    bite = SheetAction(name="Bite", to_hit=4, damage=(DamagePart("d2", "fire"),), save=save)
    assert_exact(table(random, bite), "attack hound wick")


def test_a_condition_that_changes_the_next_attack():
    """After the wail, the bite has advantage and any hit is a critical one."""
    wail = SheetAction(name="Wail", save=ForcedSave("Wisdom", 5, conditions=("paralyzed",)))
    bite = SheetAction(name="Bite", to_hit=4, damage=(DamagePart("d2", "acid"),))
    desk = table(Random(1), wail, bite)
    assert_exact(desk, "attack hound wick with wail, bite")


@pytest.mark.parametrize("seed", range(3))
def test_an_area(seed):
    random = Random(seed)
    damage = (DamagePart("d2+2", "fire"), DamagePart("d2", "cold"))
    desk = table(
        random, SheetAction(name="Breath", save=ForcedSave("Dexterity", 12, damage, seed != 1))
    )
    assert_exact(desk, "attack hound party", saves=True)
    assert_exact(desk, "roll wick dex save vs 14 damage d6 fire half cover half", saves=True)
