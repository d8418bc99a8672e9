"""What fifth edition's spells and features cost: python -m benchmarks.powers"""

import tempfile
from functools import partial
from pathlib import Path

import icepool

from benchmarks.dice import compare, d, from_cold, icepool_from_cold
from benchmarks.screen import gmdesk, named
from benchmarks.talk import PRESSES, last_key
from benchmarks.timing import in_turns, report, seconds
from gmdesk.commands.parse import parse_line
from gmdesk.desk.opening import open_desk, scratch_desk
from gmdesk.desk.saves import Saves
from gmdesk.dice import Effort
from gmdesk.engine.actions.odds import odds_by_target

TABLE = (
    "new pc Ilya wizard 7 ac 12 hp 44 int 18 attack Dagger +5 1d4+2 piercing",
    "new pc Korg barbarian 7 ac 15 hp 75 attack Greataxe +7 1d12+4 slashing",
    "new pc Vex rogue 7 ac 16 hp 52 attack Rapier +7 1d8+4 piercing",
    "new pc Bran cleric 7 ac 18 hp 66 wis 18 attack Mace +5 1d6+2 bludgeoning",
    *(f"new npc Foe{n} ac 15 hp {20 + 3 * n} dex {n:+} attack Club +5 2d6+3" for n in range(6)),
)
KEYS = {
    "cast ilya fire bolt foe1": "attack ilya foe1 with dagger",
    "cast ilya fireball foe1": "attack ilya foe1 with dagger",
    "cast ilya fireball foes": "attack ilya foe1 with dagger",
}


def seated(*lines):
    desk = scratch_desk(rules="5e", seed=1)
    for line in (*TABLE, *lines):
        assert desk.run(line).ok, line
    return desk


def drops(desk, line):
    """What works out the chance that each target drops, from the sheets and the parsed line."""
    plan = parse_line(line, desk.game, desk.campaign, desk).plan.move.plan(desk.game)
    rolls = partial(plan.rolls, desk.game)
    return lambda: [it.knockout for it in odds_by_target(desk.game, rolls(), Effort()).values()]


def icepool_fireball():
    fire = 8 @ d(6)
    taken = (
        icepool.map(lambda saved, n: n // (1 + saved), d(20) + n >= 15, fire) for n in range(6)
    )
    return [each.probability(">=", 20 + 3 * n) for n, each in enumerate(taken)]


def icepool_sneak_attack():
    def outcome(face, bonus):
        return 2 if face == 20 else int(face > 1 and face + bonus + 7 >= 15)

    hits = {1: d(8) + 4 @ d(6) + 4, 2: 2 @ d(8) + 8 @ d(6) + 4}
    return [icepool.map(outcome, d(20).highest(2, 1), d(4)).map(hits).probability(">=", 23)]


def odds():
    desk = seated("cast bran bless vex")
    print("Exact odds against icepool, both from cold")
    for what, line, theirs in (
        ("Fireball", "cast ilya fireball foes", icepool_fireball),
        ("Sneak Attack", "attack vex foe1 adv using sneak attack", icepool_sneak_attack),
    ):
        ours = drops(desk, line)
        assert ours() == theirs(), what
        compare(what, partial(from_cold, ours), partial(icepool_from_cold, theirs), 3, rounds=201)


def forecasts():
    plain = seated(
        *(f"set {who} {name} 0" for who, name in (("ilya", "wizard"), ("bran", "cleric")))
    )
    runs = (seated(), "forecast mage priest veteran x2"), (plain, "forecast veteran x4")
    casters, baseline = in_turns([partial(seconds, desk.run, line) for desk, line in runs], 5)
    report("A forecast with casters on both sides", [casters], [baseline], "(target 3)")


def keys():
    with tempfile.TemporaryDirectory() as name:
        with open_desk(Saves(Path(name)), "powers", rules="5e", seed=1) as desk:
            for line in (*TABLE, "fight"):
                desk.run(line)
        for size in ((80, 24), (160, 48)):
            with gmdesk(Path(name), "powers", size=size) as terminal:
                terminal.until("Ilya")
                terminal.settle(1)
                for pair in KEYS.items():
                    times = [[last_key(terminal, line) for line in pair] for _ in range(PRESSES)]
                    report(f"{named(size)} {pair[0]}", *zip(*times, strict=True), "(target 1.2)")


if __name__ == "__main__":
    odds()
    forecasts()
    keys()
