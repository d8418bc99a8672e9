from math import sqrt
from random import Random

import pytest

from gmdesk.desk.opening import scratch_desk
from tests.engine.table import play, refusal, seated


def test_a_duel_agrees_with_its_exact_answer():
    desk = scratch_desk(rules="target-number", seed=1)
    play(
        desk,
        "new pc Ann health 1 evade 14 initiative 1d4+9",
        "new npc Bob health 1 evade 16 initiative 1d4",
    )
    before = desk.game
    found = play(desk, "forecast bob").facts["forecast"]
    # The first hit wins. Ann always opens, and 2d10 reaches 16 in 15 ways, 14 in 28.
    ann, bob = 0.15, 0.28
    wins = ann / (1 - (1 - ann) * (1 - bob))
    assert found["party_wins"] == pytest.approx(wins, abs=1.5 * found["margin"])
    assert found["pc_knockout"] == pytest.approx(1 - found["party_wins"])
    assert (found["pc_death"], found["rounds"]) == (0, 2)
    assert desk.game is before


def fight_at_the_desk(seed):
    desk, random = seated(seed=seed), Random(seed)
    play(desk, "rule wound-penalty on", "fight")
    while True:
        attacker = desk.game.active
        enemies = [
            one
            for one in desk.game.characters.values()
            if one.pc != attacker.pc and one.status == "ok"
        ]
        play(desk, f"attack {random.choice(enemies).name}")
        party, foes = ([one.status for one in side] for side in (desk.game.party, desk.game.npcs))
        if "ok" not in party or "ok" not in foes:
            return "ok" in party, set(party) != {"ok"}, "dead" in party
        play(desk, "next")


def test_it_agrees_with_fights_played_at_the_desk():
    fights = [fight_at_the_desk(seed) for seed in range(200)]
    found = play(seated(), "rule wound-penalty on", "forecast").facts["forecast"]
    for index, key in enumerate(("party_wins", "pc_knockout", "pc_death")):
        share = sum(fight[index] for fight in fights) / len(fights)
        error = sqrt(found[key] * (1 - found[key]) / len(fights))
        assert share == pytest.approx(found[key], abs=3 * error), key


def test_it_needs_two_sides():
    desk = seated()
    play(desk, "hurt party 99")
    assert "on their feet" in refusal(desk, "forecast guard x2")
