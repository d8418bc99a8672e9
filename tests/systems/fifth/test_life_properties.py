"""Secrecy and the order of turns, as properties over random games."""

from collections import Counter
from random import Random

import pytest

from gmdesk.engine.history import events as ev
from gmdesk.engine.moves import turns
from gmdesk.views.players.table import table_view
from tests.engine.table import attempt
from tests.systems.fifth.life_table import seated
from tests.views.test_random_games import everything_shown, stopped_clock  # noqa: F401

EVERYONE = ("tamsin", "wick", "hound")
FIGHT = "fight hound=15 tamsin=10 wick=5"


def life_line(random):
    who, other = random.sample(EVERYONE, 2)
    number, face = random.randint(1, 16), random.choice((1, 5, 12, 15, 20))
    condition = random.choice(("prone", "stunned", "restrained", "concentrating", "surprised"))
    return random.choice(
        [
            *["next"] * 6,
            *[f"hurt {who} {number} {random.choice(('', 'piercing', 'cold critical'))}"] * 3,
            f"attack {who} {other} force",
            f"heal {who} {number} force",
            f"temp {who} {number}",
            *[f"roll {who} death rolled {face}"] * 3,
            f"stabilize {who}",
            f"spare {who}",
            f"effect {who} {condition} {random.choice(('', 'for 1', 'until wis 12'))}",
            f"effect {who} exhaustion {random.randint(0, 5)}",
            f"roll {who} repeat rolled {face}",
            f"roll {who} concentration vs 10 rolled {face}",
            f"clear {who}",
            "use hound cinders",
            "delay",
        ]
    )


def live(desk):
    return table_view(desk.save, desk.game, desk.campaign)


def run(desk, line, dice):
    desk.random = lambda: Random(dice)
    return attempt(desk, line)


@pytest.mark.parametrize("seed", range(8))
def test_no_secret_changes_what_the_players_see(seed):
    random = Random(seed)
    desk = seated(FIGHT)
    for _ in range(60):
        attempt(desk, life_line(random))
        before = live(desk)
        secret = life_line(random)
        if attempt(desk, f"{secret} secret").ok:
            after = live(desk)
            assert (after.party, after.fallen, after.news) == (
                before.party,
                before.fallen,
                before.news,
            ), secret


@pytest.mark.parametrize("seed", range(8))
def test_secret_figures_make_no_difference_to_what_follows_in_the_open(seed):
    """A fall in the open must be seen, so a step that would differ by one is taken back."""
    random, secrets = Random(seed), Random(-seed)
    plain, scheming = desks = seated(FIGHT), seated(FIGHT)

    def statuses(desk):
        return [one.status for one in desk.game.characters.values()]

    for step in range(60):
        who, number = secrets.choice(EVERYONE), secrets.randint(1, 4)
        secret = secrets.choice(
            [
                f"hurt {who} {number} {secrets.choice(('secret', 'secret critical'))}",
                f"heal {who} {number} secret",
                f"temp {who} {number} secret",
                f"roll {who} death secret rolled {secrets.randint(2, 19)}",
                "use hound cinders",
                "counter hound cinders 1",
            ]
        )
        if attempt(scheming, secret).ok and statuses(scheming) != statuses(plain):
            attempt(scheming, "undo")
        line = life_line(random)
        replies = [run(desk, line, f"{seed} {step}") for desk in desks]
        if statuses(scheming) != statuses(plain) or replies[0].ok != replies[1].ok:
            for desk, reply in zip(desks, replies, strict=True):
                assert not reply.ok or attempt(desk, "undo").ok
        assert live(scheming) == live(plain), (secret, line)
    assert everything_shown(scheming) == everything_shown(plain)


@pytest.mark.parametrize("seed", range(8))
def test_no_save_is_skipped_and_nothing_recharges_twice_in_a_round(seed):
    random, desk = Random(seed), seated(FIGHT)
    recharges = Counter()
    for _ in range(120):
        before, line = desk.game, life_line(random)
        reply = attempt(desk, line)
        round_ = before.round
        for event in reply.entry.events if reply.ok else ():
            if isinstance(event, ev.RoundBegan):
                round_ = event.number
            elif isinstance(event, ev.TurnSkipped):
                one = desk.game.characters[event.who]
                assert one.status != "dying"
                assert one.status == "dead" or not any(each.escape for each in one.effects)
            elif isinstance(event, ev.Rolled) and event.result.purpose == "recharge":
                recharges[round_] += 1
        if line == "next" and reply.ok and round_ <= before.round + 1:
            assert next(turns.upcoming(before))[0].id in desk.game.fight.acting
        for one in desk.game.characters.values():
            assert one.damage.total <= one.life.points
            assert (one.status == "ok") == (one.damage.total < one.life.points)
    assert set(recharges.values()) <= {1}


@pytest.mark.parametrize("seed", range(6))
def test_a_fix_that_changes_nothing_leaves_the_game_as_it_was(seed):
    random, desk = Random(seed), seated(FIGHT, "temp wick 1")
    first = desk.save.last
    for _ in range(40):
        attempt(desk, life_line(random) + random.choice(("", "", "", " secret")))
    before = desk.game.characters
    assert attempt(desk, f"fix {first} temp wick 1 # again").ok
    assert desk.game.characters == before
