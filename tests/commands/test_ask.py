"""`ask`, at a desk that shares nothing."""

from random import Random

import pytest

from gmdesk.desk.opening import open_desk
from gmdesk.desk.saves import Saves
from tests.commands.phones import Phone
from tests.engine.table import attempt, play, refusal, seated, shown

SPOT = "ask party ale+perception vs hard"


def waiting(desk):
    ask = play(desk, "show ask").facts["ask"]
    return ask and ask["waiting"]


def test_it_closes_with_the_last_answer_and_gives_the_table():
    desk = seated()
    assert [hint.line for hint in play(desk, SPOT).hints] == ["ask rest", "ask cancel"]
    assert play(desk, "ask mira=12").facts["ask"] == {
        "roll": "Alertness+Perception vs Hard 11",
        "blind": False,
        "answers": [{"who": "Mira Vale", "total": 12, "outcome": "success"}],
        "waiting": ["Bram Oake"],
    }
    last = play(desk, "ask answer bram rolled 3")
    assert last.facts["ask"] is None
    assert [each["total"] for each in last.facts["answers"]] == [12, 3]
    assert [score.total for score in last.brief.statements[-1].scores] == [12, 3]


@pytest.mark.parametrize(
    ("rules", "line", "roll", "dice", "target"),
    [
        ("cortex", SPOT, "Alertness + Perception", "d8+d4", "vs Hard 11"),
        ("cortex", f"{SPOT} blind", "Alertness + Perception", "d8+d4", ""),
        ("cortex", "ask mira agi+2[a trap] # secret", "Agility", "d10+2", ""),
        ("5e", "ask party dex save vs 15 adv", "Dexterity save", "2d20kh1+1", "vs DC 15"),
        ("any", "ask party spot", "Spot", "d100", "vs 45 or under"),
        ("any", "ask party spot under /2", "Spot", "d100", "vs 22 or under"),
        ("target-number", "ask party tracking vs 8", "Tracking", "2d6+1", "vs TN 8"),
    ],
)
def test_each_game_asks_in_its_own_words(rules, line, roll, dice, target):
    desk = seated(rules)
    play(desk, line)
    ask = Phone(desk, desk.game.party[0].name).ask
    assert (ask.roll, ask.dice, ask.target) == (roll, dice, target)
    play(desk, "ask rest")
    assert desk.game.ask is None


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ask party ale+percepshun", "percepshun"),
        (f"{SPOT} secret", "cannot be secret"),
        ("ask guard agi", "not a PC"),
        ("ask 2d6", "whom to ask"),
        ("ask party agi pp 2", "chooses what to spend"),
        ("ask party 2x agi", "answers once"),
        ("ask party agi mira=4", "Ask first"),
        ("ask initiative blind", "cannot be blind"),
        ("ask initiative secret", "cannot be secret"),
        ("ask initiative vs 9", "does nothing"),
        ("ask rest", "No roll is asked for"),
    ],
)
def test_a_slip_is_refused_at_once(line, cause):
    assert cause in refusal(seated(), line)


@pytest.mark.parametrize(
    "line",
    ["ask mira=3", "ask rest secret", "ask cancel secret", "ask rest vs 3", "ask bram=99"],
)
def test_so_is_a_bad_answer(line):
    desk = seated()
    play(desk, SPOT, "ask mira=5")
    refusal(desk, line)


def test_it_survives_undo_fix_and_resuming(desk, tmp_path):
    asked = play(desk, SPOT).entry.number
    play(desk, "ask mira=8", "ask bram=4", "undo", f"fix {asked} ask party ale+perception vs 5")
    desk.close()
    with open_desk(Saves(tmp_path / "saves"), "game") as resumed:
        ask = play(resumed, "show ask").facts["ask"]
        assert (ask["answers"][0]["outcome"], ask["waiting"]) == ("success", ["Bram Oake"])


def test_a_blind_ask_makes_blind_answers():
    desk = seated()
    play(desk, f"{SPOT} blind")
    assert play(desk, "ask rest").entry.visibility == "blind"


def test_an_amendment_changes_the_answer():
    desk = seated()
    reply = play(desk, SPOT, "ask mira=10", "boost mira 2")
    assert reply.facts["ask"]["answers"][0]["outcome"] == "success"


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("roll mira ale+perception+brave vs easy", ["Bram Oake"]),
        ("roll party ale+perception", None),
        ("roll mira agi+covert vs hard", ["Mira Vale", "Bram Oake"]),
        ("roll mira ale+perception secret", ["Mira Vale", "Bram Oake"]),
        ("hurt mira 40 secret", ["Mira Vale", "Bram Oake"]),
        ("hurt mira 40", ["Bram Oake"]),
        ("away mira", ["Bram Oake"]),
        ("remove bram", ["Mira Vale"]),
        ("remove party", None),
        ("ask bram str", ["Bram Oake"]),
        ("scene The yard", None),
        ("session end", None),
    ],
)
def test_what_other_commands_do_to_it(line, left):
    desk = seated()
    play(desk, SPOT, line)
    assert waiting(desk) == left


def test_an_ask_that_is_cut_short_says_who_had_not_answered():
    desk = seated()
    assert "no answer from Bram Oake" in play(desk, SPOT, "ask mira=5", "ask mira agi").text
    assert "no answer from Mira Vale" in play(desk, "scene The yard").warnings[0]


def test_an_area_rolls_its_damage_once():
    desk = seated("5e")
    play(desk, "ask party dex save vs 15 damage 2d6 fire + d4 cold half rolled 3 5 2")
    assert "Still asked: Wick" in play(desk, "roll wick dex save vs 15").warnings[-1]
    assert "consequences for" in refusal(desk, "ask party perception")
    play(desk, "ask tamsin=15", "ask wick=3")
    assert (shown(desk, "tamsin", "hp"), shown(desk, "wick", "hp")) == (28 - 5, 14 - 10)


def test_initiative_starts_a_fight_and_the_turn_follows_the_top():
    desk = seated()
    play(desk, "ask initiative", "ask mira=30")
    assert (desk.game.turn_name, waiting(desk)) == ("Mira Vale", ["Bram Oake"])
    play(desk, "init bram 31")
    assert (desk.game.turn_name, waiting(desk)) == ("Bram Oake", None)


@pytest.mark.parametrize("line", ["next", "attack guard bram", "fight end"])
def test_initiative_is_asked_only_until_play_begins(line):
    desk = seated()
    play(desk, "fight guard=20 mira=5 bram=4", "ask initiative", line)
    assert waiting(desk) is None
    assert not desk.game.fight or "settled" in refusal(desk, "ask initiative")


def test_a_hidden_fighter_who_has_acted_does_not_act_again():
    desk = seated()
    play(desk, "fight guard=20 mira=5 bram=4", "hide guard", "ask initiative", "act guard")
    play(desk, "ask mira=30", "next")
    assert (desk.game.turn_name, waiting(desk)) == ("Mira Vale", ["Bram Oake"])


@pytest.mark.parametrize("seed", range(40))
def test_initiative_never_skips_or_repeats_a_turn(seed):
    random, desk = Random(seed), seated(seed=seed)
    play(desk, f"rule initiative {random.choice(['once', 'each-round'])}", "fight")
    play(desk, f"hide {random.choice(['guard', 'warden'])}")
    for round_ in (1, 2):
        turns = []
        while desk.game.round == round_:
            for _ in range(random.randrange(4)):
                name = random.choice(["mira", "bram"])
                lines = ["ask initiative", f"ask answer {name}", f"ask {name}=19", "ask rest"]
                attempt(desk, random.choice(lines))
            turns.append(desk.game.turn_name)
            play(desk, "next")
        assert sorted(turns) == ["Bram Oake", "Guard", "Mira Vale", "Warden"]


def test_it_completes():
    desk = seated()

    def choices(line):
        return [each.text for each in desk.complete(line).choices]

    assert choices("ask ") == ["party", "initiative", "mira", "bram"]
    assert choices("ask mira ale+perc") == ["perception"]
    assert "hard" in choices("ask party ale vs ")
    play(desk, SPOT)
    assert choices("ask r") == ["rest"]
    assert choices("ask answer b") == ["bram"]
