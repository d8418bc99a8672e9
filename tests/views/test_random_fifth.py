"""What the players are shown of fifth edition, and what `fix` keeps, over random games."""

import re
from random import Random

import pytest

from gmdesk.engine.history.log import cursor_of, game_at
from tests.engine.table import CASES, attempt, play, seated
from tests.views.test_random_games import everything_shown, live, stopped_clock

__all__ = ["stopped_clock"]

SEEN = ("tamsin", "wick", "hound", "wyrm")


def table():
    desk = seated("5e")
    play(desk, f"import npc {CASES}/fifth/wyrm.md", "set all hp 7777")
    return desk


def run(desk, line, dice):
    desk.random = lambda: Random(dice)
    return attempt(desk, line)


def step(random):
    who, other = random.sample(SEEN, 2)
    pc, edge = random.choice(SEEN[:2]), random.choice(("", "", "adv", "dis"))
    return random.choice(
        [
            f"roll {who} {random.choice(('stealth', 'dex save', 'str'))} vs 12 {edge}",
            f"roll party wis save vs 12 effect frightened {edge}",
            f"roll {who},{other} dex save vs 13 damage 2d6 fire half",
            f"attack {random.choice(SEEN[2:])} {random.choice((pc, 'party'))} {edge}",
            f"attack hound {pc},wyrm with cinders force",
            f"attack wyrm {pc} with sting",
            f"attack tamsin {random.choice(SEEN[2:])} {edge} damage +1d6 radiant",
            "attack wick wyrm total 18 / 5",
            f"clear {pc}",
        ]
    )


@pytest.mark.parametrize("seed", range(6))
def test_secret_rolls_and_figures_make_no_difference_to_what_the_players_see(seed):
    random, secrets = Random(seed), Random(f"a{seed}")
    plain, scheming = table(), table()
    for number in range(30):
        who = secrets.choice(SEEN)
        secret = secrets.choice(
            (
                f"attack hound {who} with bite",
                f"roll {who} con save vs 15 damage 3d6 acid half",
                "attack wyrm with listen force",
            )
        )
        run(scheming, f"{secret} secret", secrets.random())
        line = step(random)
        assert len({run(desk, line, number).ok for desk in (plain, scheming)}) == 1, line
        assert live(scheming) == live(plain), line
    assert everything_shown(scheming) == everything_shown(plain)


@pytest.mark.parametrize("seed", range(4))
def test_the_players_never_see_a_creatures_figures_or_its_text(seed):
    random, desk = Random(seed), table()
    play(desk, "set party hp 900")
    for number in range(40):
        run(desk, step(random), number)
    assert not re.search(
        r"xyzzy|\bAC\b|7,?777|resistant|immune|Legendary|cinders|bite|horn",
        everything_shown(desk),
        re.IGNORECASE,
    )
    lines = (
        line.text for each in desk.review.reader(for_players=True).items("") for line in each.lines
    )
    assert not any(
        re.search(r"\[|\+| vs ", line) for line in lines if line.startswith(("Ki", "Sl"))
    )


@pytest.mark.parametrize("seed", range(6))
def test_a_fix_to_the_same_words_changes_nothing(seed):
    random, desk = Random(seed), table()
    played = [reply.entry for _ in range(20) if (reply := attempt(desk, step(random))).entry]
    before = desk.game.characters
    for entry in random.sample(played, 4):
        play(desk, f"fix {entry.number} {entry.line}")
        assert desk.game.characters == before, entry.line
    assert game_at(desk.save, cursor_of(desk.save).tip) == desk.game
