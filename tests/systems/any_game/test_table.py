"""A table where no rules are assumed, and the manual's four games played at it."""

import re
from random import Random

import pytest

from gmdesk.desk.opening import open_desk, scratch_desk
from gmdesk.desk.saves import Saves
from gmdesk.ui.players.layout import table_lines
from gmdesk.views.exports import recap
from tests.engine.table import attempt, play, refusal, seated, shown
from tests.test_docs import ROOT, fenced
from tests.views.test_random_games import everything_shown, live, stopped_clock  # noqa: F401

OUTCOMES = {
    "Savage Worlds": ["raise", "failure", "success", "success"],
    "Blades": ["partial", "full"],
    "d100": ["success", "failure", "success", "failure"],
    "Cortex Prime": ["success", "success"],
}


@pytest.mark.parametrize("game", OUTCOMES)
def test_the_manuals_games_play(game):
    session = dict(zip(OUTCOMES, fenced("any.md", "session"), strict=True))[game]
    desk = scratch_desk(rules="any", seed=1)
    replies = [play(desk, line.removeprefix("> ")) for line in session.splitlines()]
    assert [each.warnings for each in replies if each.warnings] == []
    assert list(filter(None, (each.facts.get("outcome") for each in replies))) == OUTCOMES[game]


def test_the_manuals_commands_play_in_order():
    page = (ROOT / "docs" / "any.md").read_text(encoding="utf-8")
    assert play(scratch_desk(rules="any"), *re.findall(r"(?m)^\| `(.*?)` \|", page))


def test_someone_with_no_hit_points_cannot_be_hurt_until_they_have_some():
    desk = seated("any")
    assert shown(desk, "bram", "hp", "max_hp", "status") == (None, None, "ok")
    assert "set bram hp 10" in refusal(desk, "hurt bram 3")
    assert "Bram Oake has no Hit Points" in play(desk, "hurt party 3").warnings[0]
    play(desk, "set bram hp 4", "hurt bram 9")
    assert shown(desk, "bram", "hp", "status") == (0, "knocked-out")
    play(desk, "set bram drop hp")
    assert shown(desk, "bram", "hp", "status") == (None, "ok")
    assert "has no Hit Points" in refusal(desk, "fix -3 set bram init 3")


def test_no_view_speaks_of_a_life_that_is_not_there():
    desk = scratch_desk(rules="any")
    play(desk, "new pc Ada hp 3", "hurt ada 1", "set ada drop hp", "session next")
    play(desk, "new npc Hob", "fight", "roll ada d6 vs 3")
    views = [
        *(play(desk, f"show {each}").text for each in ("ada", "all", "fight")),
        *(row.plain for size in ((80, 24), (30, 6)) for row in table_lines(live(desk), *size)),
        "".join(recap.as_html(desk.review.reader().recap(""))).partition("<body>")[2],
    ]
    assert not re.search('Hit Points|hurt|left|▆|✖|/0|None|"life"', "\n".join(views))


def test_with_no_initiative_the_order_is_as_listed():
    desk = scratch_desk(rules="any")
    play(desk, "new pc Ada", "new pc Ben", "new npc Hob", "new npc Imp init d6", "new npc Cy")
    assert play(desk, "fight hob ben imp ada").facts["order"] == ["Imp", "Hob", "Ben", "Ada"]
    assert play(desk, "join cy").facts["order"][-1] == "Cy"
    play(desk, "rule initiative each-round", "effect hob asleep")
    turns = [play(desk, "next").facts["active"] for _ in range(9)]
    assert turns == ["Hob", "Ben", "Ada", "Cy", "Imp", "Hob", "Ben", "Ada", "Cy"]


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("attack mira guard", "and then hurt"),
        ("forecast guard", "type odds"),
        ("roll mira spot+bram", "no roll called"),
        ("roll bram spot+sneak", "different targets"),
        ("roll mira sword under +2", "it has none"),
        ("roll mira spot vs guard sword", "Only one of those"),
        ("roll d6 vs 3 under 5", "Choose either"),
    ],
)
def test_refusals(line, says):
    assert says in refusal(seated("any"), line)


def test_a_save_opens_again_and_its_rolls_can_be_fixed(tmp_path):
    with open_desk(Saves(tmp_path), "game", rules="any") as desk:
        play(desk, "new pc Zed hp 9 roll Spot 45%", "rule bands low 4 high", "note hm")
        play(desk, "roll zed spot under /2 rolled 30", "roll d6 rolled 5", "hurt zed d4")
        game = desk.game
    with open_desk(Saves(tmp_path), "game") as desk:
        assert desk.game == game
        play(desk, "fix 3 set zed spot under 80")
        assert "vs 40 or under → success" in play(desk, "log").text


def public_step(random):
    who, other = random.sample(("mira", "bram", "guard", "warden"), 2)
    return random.choice(
        [
            *(f"roll {who} {pool}" for pool in ("sword", "{sword,sneak}kh1 vs 4", "d20 under 9")),
            *("roll party spot", "roll party sword", "roll party sword blind", f"reroll {who}"),
            f"roll {who} d100 under TARGET blind",
            f"roll {who} sword under {other} sword",
            *("rule bands miss 7 mixed 10 hit", "rule bands low 4 high", "rule bands off"),
            *(f"hurt {who} d4", "heal mira,guard 9", f"effect {who} dazed -1 public"),
            *("fight mira=9 bram=3 guard=5 warden=3", "next", "next", "next", "fight end"),
        ]
    )


def secret_step(random):
    who, number = random.choice(("mira", "bram", "guard", "warden")), random.randint(1, 99)
    return random.choice(
        [
            f"roll {who} {random.choice(('spot', 'sword'))} secret",
            f"roll xyzzy spot vs {who} secret",
            "roll xyzzy sword",
            f"counter {who} Doom {number}",
            f"set {random.choice(('guard', 'warden'))} spot under {number} roll Plugh d{number}",
            f"effect {who} cursed",
        ]
    )


@pytest.mark.parametrize("seed", range(10))
def test_secrets_make_no_difference_to_what_the_players_see(seed):
    random, secrets = Random(seed), Random(-seed)
    plain, scheming = desks = seated("any"), seated("any")
    play(scheming, "new npc Xyzzy hidden roll Spot 50%, Sword d6")
    for step in range(50):
        line = public_step(random)
        # A secret roll would be the one that is rerolled.
        if line.startswith("reroll"):
            lines = [line.replace("reroll", "roll") + " sword", line]
        else:
            lines = [line]
        attempt(scheming, secret_step(secrets))
        for desk in desks:
            desk.random = lambda step=step: Random(f"{seed} {step}")
            for each in lines:
                attempt(desk, each.replace("TARGET", str(secrets.randint(1, 99))))
        assert live(scheming) == live(plain), line
    assert everything_shown(scheming) == everything_shown(plain)


@pytest.mark.parametrize("line", ["roll mira spot vs warden", "roll warden spot vs mira"])
def test_the_players_never_learn_the_number_that_an_npc_is_under(line):
    def seen(number):
        desk = seated("any")
        play(desk, f"set warden spot under {number}", "roll warden spot rolled 9")
        play(desk, f"{line} rolled 1 / 99")
        return everything_shown(desk)

    assert seen(63) == seen(71)


def test_healing_counts_from_no_hit_points():
    desk = scratch_desk(rules="any")
    play(desk, "new pc Zed hp 10", "hurt zed 30", "heal zed 2")
    assert shown(desk, "zed", "hp", "status") == (2, "ok")
