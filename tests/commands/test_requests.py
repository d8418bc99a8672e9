"""What a phone may send, and that no reply or offer tells it a secret."""

import json
from random import Random

import pytest

from gmdesk.base.errors import Refusal
from gmdesk.base.values import replace
from gmdesk.desk.opening import open_desk
from gmdesk.desk.players import playing, real_dice
from gmdesk.desk.players.requests import decode_request
from gmdesk.desk.saves import Saves
from tests.commands.phones import Phone, any_choice
from tests.engine.table import attempt, play, seated, shown

SPOT = "ask party ale+perception vs hard"


@pytest.fixture
def mira(desk):
    return Phone(desk, "Mira")


@pytest.mark.parametrize(
    "change",
    [
        {"type": "line"},
        {"line": "undo"},
        {"id": ""},
        {"id": "a\n"},
        {"ask": "x force"},
        {"faces": [1] * 61},
        {"faces": ["1 force"]},
        {"total": 10**9},
        {"options": ["a"] * 101},
    ],
)
def test_a_request_is_strictly_bounded(change):
    whole = {"type": "answer", "id": "a", "ask": "b"}
    assert decode_request(json.dumps(whole).encode())
    with pytest.raises(Refusal):
        decode_request(json.dumps(whole | change).encode())


@pytest.mark.parametrize(("dice", "total"), [({"faces": (8, 3)}, 11), ({"total": 12}, 12)])
def test_an_answer_may_have_real_dice(desk, mira, dice, total):
    play(desk, SPOT)
    assert mira.answer(**dice).facts["total"] == total
    assert mira.ask is None and Phone(desk, "Bram").ask


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"faces": (3, 5)}, "Die 2 is a d4, which cannot show 5."),
        ({"faces": (3,)}, "Die 2 is missing. The dice are d8, d4."),
        ({"faces": (3, 3, 3)}, real_dice.BAD_FACES.format("d8+d4")),
        ({"total": 13}, real_dice.BAD_TOTAL.format("d8+d4")),
        ({"faces": (1, 1), "total": 2}, real_dice.FACES_OR_TOTAL),
        ({"options": ("force",)}, playing.BAD_CHOICE),
        ({"ask": "another"}, playing.NOT_ASKED),
    ],
)
def test_a_bad_answer_changes_nothing(desk, mira, change, message):
    last = play(desk, SPOT).entry.number
    outcome = mira.send(replace(mira.answering(), **change))
    assert (outcome.ok, outcome.message, outcome.reply) == (False, message, None)
    assert desk.save.last == last


def test_nobody_answers_twice_or_for_another_or_for_an_earlier_ask(desk, mira):
    play(desk, "ask mira agi")
    second, late = mira.answering(), mira.answering()
    assert not Phone(desk, "Bram").send(second).ok
    assert not desk.take_request("", second).ok
    assert "Roll from your sheet" not in mira.titles
    mira.answer()
    assert mira.send(second).message == playing.NOT_ASKED
    play(desk, "ask mira agi")
    assert mira.send(late).message == playing.NOT_ASKED


def test_a_repeat_counts_once_even_after_undo_and_a_restart(desk, mira, tmp_path):
    play(desk, SPOT)
    request = mira.answering()
    first = mira.send(request)
    again = replace(first, reply=None)
    assert mira.send(request) == again
    assert "sent by Mira Vale" in play(desk, "undo").text
    assert mira.send(request) == again
    desk.close()
    with open_desk(Saves(tmp_path / "saves"), "game") as resumed:
        mira = Phone(resumed, "Mira")
        assert mira.send(request) == again
        assert mira.answer().ok


def test_an_entry_names_its_author_everywhere_and_can_be_fixed(desk, mira, tmp_path):
    asked = play(desk, SPOT).entry.number
    reply = mira.answer(faces=(5, 3))
    assert reply.facts["author"] == "Mira Vale"
    assert "sent by Mira Vale" in str(reply.brief.statements[0].text)
    play(desk, f"fix {asked} ask party ale+perception vs 5", "fix -1 ask answer mira rolled 6 3")
    for ending in ("txt", "md", "csv", "jsonl"):
        play(desk, f"export log {tmp_path / f'log.{ending}'}")
        assert "sent by Mira Vale" in (tmp_path / f"log.{ending}").read_text(encoding="utf-8-sig")
    row = json.loads((tmp_path / "log.jsonl").read_text(encoding="utf-8-sig").splitlines()[-1])
    assert (row["author"], row["total"], row["outcome"]) == ("Mira Vale", 9, "success")


def test_cortex_rolls_from_the_sheet_and_spends_plot_points(desk, mira):
    choices = ("Agility", "Swords", "Brave", "Reckless", "2 PP")
    assert mira.take("Roll", *choices, faces=(5, 5, 3, 1, 4)).facts["total"] == 16
    assert mira.take("Boost your 16", "1 PP").facts["total"] == 17
    play(desk, "hurt mira 5 wound")
    mira.take("Soak 5", "3 PP", faces=(4,))
    assert shown(desk, "mira", "wounds", "plot_points") == (1, 0)
    assert mira.titles == ["Roll from your sheet"]


@pytest.mark.parametrize("labels", [(), ("Swords",), ("Agility", "Swords", "Covert")])
def test_a_pool_must_be_a_whole_choice(mira, labels):
    assert mira.send(mira.taking("Roll", *labels)).message == playing.BAD_CHOICE


@pytest.mark.parametrize("rules", ["cortex", "target-number", "5e", "any"])
def test_every_roll_on_offer_can_be_made(rules):
    desk = seated(rules)
    for one in desk.game.party:
        phone = Phone(desk, one.name)
        for option in next(it for it in phone.offers if it.kind == "roll").rows[0].options:
            assert phone.take("Roll", option.label).entry.results


def test_fudge_dice_are_given_as_numbers():
    desk = seated("any")
    play(desk, "ask mira 4dF+d6")
    assert Phone(desk, "Mira").answer(faces=(-1, 0, 1, 1, 1)).facts["total"] == 2


def test_a_death_save_is_offered_once_on_their_turn():
    desk = seated("5e")
    wick = Phone(desk, "Wick")
    play(desk, "fight tamsin=9 wick=5", "hurt wick 14")
    assert wick.titles == []
    play(desk, "next")
    wick.take("Death save", faces=(12,))
    assert wick.titles == ["End my turn in round 1"]
    play(desk, "next", "next")
    assert wick.titles == ["Death save"]


def test_a_counter_is_used_until_it_is_spent(desk, mira):
    play(desk, 'counter mira "Second Sight" 1 public')
    mira.take("Use Second Sight")
    assert shown(desk, "mira", "counters") == {"Second Sight": 0}
    assert mira.titles == ["Roll from your sheet"]


def test_no_phone_begins_a_session(desk, mira):
    play(desk, "session end")
    assert mira.titles == []


def test_a_blind_roll_cannot_be_boosted(desk, mira):
    play(desk, f"{SPOT} blind")
    mira.answer()
    assert mira.titles == ["Roll from your sheet"]


def test_what_a_secret_stands_in_the_way_of_is_left_to_the_gm(desk, mira):
    play(desk, "roll mira agi vs hard rolled 5", "roll mira ale secret rolled 7")
    assert "Not played: boost mira 2" in mira.take("Boost your 5", "2 PP").text
    assert shown(desk, "mira", "plot_points") == 6


def test_faces_for_dice_that_a_private_effect_has_shrunk_are_taken(desk, mira):
    play(desk, "effect mira cursed ale -2", SPOT)
    assert mira.ask.dice == "d8+d4"
    assert "for other dice" in mira.answer(faces=(8, 3)).warnings[-1]


PUBLIC = {
    "cortex": [SPOT, f"{SPOT} blind", "roll mira agi vs 9 rolled 4"],
    "5e": ["ask party dex save vs 15", "ask party stealth blind"],
}
SECRET = {
    "cortex": [
        *("pp mira -3 secret", "hurt mira 1 stun secret", "effect mira cursed ale -2"),
        *("roll mira ale+perception secret", "counter mira luck -1 secret", "wait 1h secret"),
        *("counter mira luck drop secret", "counter mira Doom 3 secret", "hurt mira 50 secret"),
    ],
    "5e": [
        *("hurt wick 40 secret", "effect wick poisoned secret", "effect wick cursed -2"),
        *("roll wick dex save secret", "counter wick luck -2 secret", "hurt wick 14 secret"),
    ],
}


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize(("rules", "name"), [("cortex", "Mira"), ("5e", "Wick")])
def test_secrets_change_no_offer_and_no_reply(rules, name, seed):
    """The request is taken back at once, since its public result may rightly differ."""
    random = Random(seed)
    plain, veiled = (Phone(seated(rules), name) for _ in range(2))
    for phone in (plain, veiled):
        play(phone.desk, f"hurt {name} 3", f"counter {name} Luck 2 public")
    for _ in range(12):
        attempt(veiled.desk, random.choice(SECRET[rules]))
        line = random.choice([*PUBLIC[rules], "ask cancel"])
        if attempt(veiled.desk, line).ok:
            play(plain.desk, line)
        assert (plain.ask, plain.offers) == (veiled.ask, veiled.offers)
        dice = random.choice([{}, {"total": random.randrange(14)}, {"faces": (8, 4)}])
        requests = [plain.answering(**dice)] if plain.ask else []
        for offer in plain.offers:
            request = plain.taking(offer.title, **(dice if offer.has_dice else {}))
            requests.append(replace(request, options=tuple(any_choice(random, offer))))
        for request in requests:
            outcomes = [phone.send(request) for phone in (plain, veiled)]
            assert len({(each.ok, each.message) for each in outcomes}) == 1
            for phone in (plain, veiled) if outcomes[0].ok else ():
                play(phone.desk, "undo")


@pytest.mark.parametrize(("effect", "dice"), [("agi -1 public", "d8"), ("agi -1", "d10")])
def test_faces_that_do_not_fit_are_told_the_dice_that_the_player_knows(desk, mira, effect, dice):
    play(desk, f"effect mira lame {effect}")
    outcome = mira.send(mira.taking("Roll", "Agility", faces=(11,)))
    assert outcome.message == f"Die 1 is a {dice}, which cannot show 11."


@pytest.mark.parametrize("total", [14, -1])
def test_initiative_that_has_no_dice_on_the_sheet_is_called(tmp_path, total):
    with open_desk(Saves(tmp_path), "game", rules="any") as desk:
        play(desk, "new pc Ada", "new pc Bo", "ask initiative")
        ada = Phone(desk, "Ada")
        assert ada.send(ada.answering(faces=(14,))).message == playing.ONLY_TOTAL
        assert f"Ada at {total}" in ada.answer(total=total).text


def test_a_fifth_edition_player_may_roll_with_advantage_but_not_waste_a_hit_die():
    desk = seated("5e")
    tamsin = Phone(desk, "Tamsin")
    assert shown(desk, "tamsin", "counters")["Hit Dice"] == 3
    assert tamsin.titles == ["Roll from your sheet"]
    assert tamsin.take("Roll", "Athletics", "Advantage", faces=(4, 15)).facts["total"] == 20
    play(desk, "ask tamsin athletics vs 12")
    assert tamsin.answer("Disadvantage", faces=(4, 15)).facts["total"] == 9
    play(desk, "ask tamsin athletics vs 12 dis")
    assert tamsin.answer("Advantage", faces=(15,)).facts["total"] == 20


@pytest.mark.parametrize("between", [(), ("undo",), ("wait 1h",)])
def test_a_form_that_was_opened_for_one_roll_spends_on_no_other(desk, mira, between):
    play(desk, "roll mira agi vs hard rolled 5", "hurt mira 2")
    requests = [mira.taking("Boost", "2 PP"), mira.taking("Soak", "1 PP")]
    play(desk, *between, "roll mira agi vs hard rolled 5", "hurt mira 2")
    assert [mira.send(each).message for each in requests] == [playing.NOT_OFFERED] * 2


@pytest.mark.parametrize(
    ("line", "enough"),
    [
        ("roll mira agi vs 11 rolled 10", "2 PP: 12, enough"),
        ("attack guard mira total 7 / 4", "4 PP: 8, enough"),
    ],
)
def test_a_boost_marks_the_least_that_is_enough(desk, mira, line, enough):
    play(desk, line)
    (row,) = next(each for each in mira.offers if each.title.startswith("Boost")).rows
    (marked,) = (each.label for each in row.options if "enough" in each.label)
    points = int(marked[0])
    outcomes = [play(desk, f"boost mira {n}").entry.results[0].succeeded for n in (points - 1, 1)]
    assert marked == enough and outcomes[0] != outcomes[1]


@pytest.mark.parametrize(
    ("pool", "dice"),
    [("agi+swords", "d10 d10"), ("2d6+d4+1", "d6 d6 d4"), ("d66", "d6 d6"), ("4dF", "dF dF dF dF")],
)
def test_a_phone_is_told_each_die_that_it_is_to_throw(desk, mira, pool, dice):
    last = play(desk, f"ask mira {pool}").entry.number
    assert " ".join(mira.send(mira.answering(which_dice=True)).dice) == dice
    assert desk.save.last == last
