"""No `fix` changes who rolled against whom."""

from collections import Counter
from random import Random

import pytest

from gmdesk.engine.history.log import commands_back
from tests.engine.table import attempt, play, seated

TABLES = {
    "cortex": (("mira", "bram"), "add guard x4", "guard"),
    "target-number": (("darius", "ilse"), "add goblin x4", "goblin"),
    "5e": (("tamsin", "wick"), "add hound x4", "hound"),
}


def attacks(desk):
    """By entry and attacker, whom each attack went to, with the dice that it was made with."""
    made = {}
    for entry, _ in commands_back(desk.save):
        for result in (each for each in entry.results if each.strike):
            made.setdefault((entry.number, result.who), []).append(result.rival)
    return made


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize("rules", TABLES)
def test_each_attacker_keeps_their_target_or_the_fix_is_refused(rules, seed):
    random, desk = Random(seed), seated(rules, seed)
    (first, second), seating, foe = TABLES[rules]
    play(desk, *(["new pc Ilse"] if second == "ilse" else []), seating)

    def harm():
        who = random.choice((first, second, *(f"{foe}{n}" for n in range(2, 6))))
        return f"hurt {who} {random.choice((1, 1, 2, 9, 99))}"

    def attack():
        attackers = random.choice((f"{foe}2-5", f"{foe}2-4", f"{foe}3"))
        return f"attack {attackers} {random.choice((f'{first},{second}', f'{second},{first}'))}"

    for _ in range(3):
        attempt(desk, harm())
        attempt(desk, attack())
        attempt(desk, f"heal party {random.randint(1, 20)}")
    fixed = 0
    for _ in range(8):
        before = attacks(desk)
        target = random.choice([e for e, _ in commands_back(desk.save)][:9])
        retyped = target.line.startswith("attack")
        if not attempt(desk, f"fix {target.number} {target.line if retyped else harm()}").ok:
            continue
        fixed += 1
        for (number, who), targets in attacks(desk).items():
            was = before.get((number, who), [])
            if number == target.number:
                # The command that is typed again may make an attack that it did not make before.
                assert len(targets) > len(was) or not Counter(targets) - Counter(was)
            else:
                assert not Counter(targets) - Counter(was), (number, who)
    assert fixed


def test_a_hit_with_real_dice_stays_with_its_target():
    desk = seated("5e")
    play(desk, "add goblin x2", "hurt goblin1 1", "attack goblins tamsin,wick rolled 3 / / 18 / 6")
    play(desk, "fix -2 hurt goblin1 9")
    assert [one.damage.total for one in desk.game.party] == [0, 8]


def test_a_fix_invents_no_attack_and_says_so():
    desk = seated("5e")
    play(desk, "add goblin x2", "hurt goblin1 9", "attack goblins tamsin,wick rolled 18 / 6")
    reply = play(desk, "fix -2 hurt goblin1 1")
    assert "none was made at the table" in " ".join(reply.warnings)
    assert [one.damage.total for one in desk.game.party] == [8, 0]


def test_a_fix_that_names_a_mob_again_means_the_same_member():
    desk = seated()
    play(desk, "add guard x2", "hurt guard2 2", "attack mira guards total 3 / 6")
    play(desk, "fix -2 hurt guard3 2")
    assert "Guard 2" in play(desk, "fix -1 attack mira guards plus 1").text.split("\n")[1]
