import pytest

from gmdesk.views.players.table import table_view
from gmdesk.views.players.text import table_text
from tests.engine.table import play, refusal, shown
from tests.systems.fifth.life_table import offered, seated


@pytest.fixture
def desk():
    return seated()


def on_view(desk):
    return table_text(table_view(desk.save, desk.game, desk.campaign))


def tally(desk, who):
    return tuple(shown(desk, who, "death_saves").values())


@pytest.mark.parametrize(
    ("words", "taken"),
    [
        ("9", 9),
        ("9 fire", 0),
        ("9 piercing", 4),
        ("9 bludg", 18),
        ("3 force 3 bludgeoning", 9),
        ("9 piercing half", 2),
        ("3 piercing + 3 piercing", 3),
        ("5 piercing damage plus 4 fire and 2 cold", 4),
        ("2d6+1 piercing d4 cold rolled 3 4 2", 6),
        ("d6+1 cold critical rolled 3 4", 8),
        ("2d6 piercing 3 cold total 9", 7),
    ],
)
def test_typed_damage(desk, words, taken):
    assert play(desk, f"hurt hound {words}").facts["damage"] == taken
    assert shown(desk, "hound", "hp") == 26 - taken


def test_the_arithmetic_is_shown_to_the_gm_alone(desk):
    assert "9 piercing, resistant: 4" in play(desk, "hurt hound 9 piercing").text
    assert "resistant" not in on_view(desk)


def test_force_after_an_amount_is_a_type_of_damage(desk):
    play(desk, "set hound immune force")
    for line in ("hurt hound 9 force", "roll hound dex save vs 30 damage 2d4 force half"):
        assert not play(desk, line).entry.forced
    assert shown(desk, "hound", "hp") == 26


def test_a_quality_gets_past_and_a_name_may_hold_a_type(desk):
    play(desk, "add wight", "add fire giant", "hurt wight 9 slashing")
    play(desk, "hurt wight 5 slashing silvered", "hurt fire giant 9 cold")
    assert (shown(desk, "wight", "hp"), shown(desk, "giant", "hp")) == (36, 153)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("hurt hound 9 fier", "Did you mean fire?"),
        ("hurt hound fire", "not dice"),
        ("hurt hound d6 fire d6 cold total 7", "shared among types"),
        ("roll wick death", "not dying"),
        ("stabilize wick", "not dying"),
    ],
)
def test_refusals(desk, line, why):
    assert why in refusal(desk, line)


def test_temporary_hit_points_go_first_and_undo_brings_them_back(desk):
    assert "do not add up" in play(desk, "temp tamsin 5", "temp tamsin 3").warnings[0]
    assert "5 temporary" in on_view(desk)
    play(desk, "hurt tamsin 7")
    assert shown(desk, "tamsin", "hp", "temp_hp") == (26, 0)
    play(desk, "undo", "fix -2 temp tamsin 9")
    assert shown(desk, "tamsin", "hp", "temp_hp") == (28, 9)


def test_hit_points_stop_at_nothing_and_massive_damage_kills(desk):
    play(desk, "hurt wick 27", "heal wick 3")
    assert shown(desk, "wick", "hp", "status") == (3, "ok")
    play(desk, "hurt wick 17")
    assert shown(desk, "wick", "status") == "dead"
    assert "dead" in refusal(desk, "heal wick 3")
    play(desk, "hurt tamsin 5", "heal party 2")
    assert shown(desk, "wick", "status") == "dead"
    play(desk, "heal wick 1 force")
    assert shown(desk, "wick", "hp", "status") == (1, "ok")


@pytest.mark.parametrize(
    ("lines", "status", "saves"),
    [
        (["roll wick death rolled 9", "roll wick death save total 10"], "dying", (1, 1)),
        (["roll wick death wick=1"], "dying", (0, 2)),
        (["roll wick death +1d4 rolled 1 4"], "dying", (0, 2)),
        (["roll wick death adv rolled 1 12"], "dying", (1, 0)),
        (["roll wick death rolled 4", "roll wick death total 20"], "ok", (0, 0)),
        (["roll wick death rolled 12"] * 3, "stable", (0, 0)),
        (["hurt wick 1", "hurt wick 1 critical"], "dead", (0, 0)),
        (["stabilise wick", "hurt wick 1"], "dying", (0, 1)),
        (["temp wick 5", "hurt wick 0"], "dying", (0, 0)),
        (["roll wick death rolled 2", "fix -1 roll wick death rolled 12"], "dying", (1, 0)),
    ],
)
def test_dying(desk, lines, status, saves):
    play(desk, "hurt wick 14", *lines)
    assert (shown(desk, "wick", "status"), tally(desk, "wick")) == (status, saves)


def test_the_players_see_the_tally_unless_the_saves_are_secret(desk):
    play(desk, "hurt wick 14", "roll wick death rolled 3", "roll wick death rolled 1 secret")
    assert shown(desk, "wick", "status") == "dead"
    assert "dying ✓0 ✗1" in on_view(desk) and "dead" not in on_view(desk)
    play(desk, "reveal wick")
    assert "dead" in on_view(desk)


def test_a_fall_in_the_open_is_seen_after_secret_damage(desk):
    play(desk, "temp wick 3", "hurt wick 15 secret")
    assert "14 of 14 left, 3 temporary" in on_view(desk)
    play(desk, "hurt wick 2", "roll wick death rolled 15")
    assert "dying ✓1 ✗0" in on_view(desk)


@pytest.mark.parametrize(
    ("lines", "status"),
    [
        (["hurt hound 26"], "dead"),
        (["spare hound", "hurt hound 99"], "stable"),
        (["spare hound", "spare hound off", "hurt hound 99"], "dead"),
        (["hurt hound 99", "spare hound"], "stable"),
        (["hurt hound 99", "spare hound", "hurt hound 1"], "dead"),
    ],
)
def test_an_npc_dies_unless_spared(desk, lines, status):
    play(desk, *lines)
    assert shown(desk, "hound", "status") == status


def test_it_is_too_late_to_spare_once_time_has_passed(desk):
    play(desk, "hurt hound 99", "wait 10m")
    assert "too late" in refusal(desk, "spare hound")


def test_a_fix_plays_the_later_blows_again(desk):
    first = play(desk, "hurt wick 14").facts["number"]
    play(desk, "hurt wick 3 critical", f"fix {first} hurt wick 4")
    assert shown(desk, "wick", "hp", "status") == (7, "ok")


def test_the_recap_knows_who_died_of_their_saves(desk):
    play(desk, "hurt wick 14", "roll wick death rolled 1", "roll wick death rolled 2")
    for for_players in (False, True):
        items = desk.review.reader(for_players=for_players).items("")
        assert [harm.status for item in items for harm in item.harms] == ["dying", "dead"]


def test_a_short_rest_spends_no_more_hit_dice_than_are_needed(desk):
    play(desk, "hurt party 12", "counter tamsin Surge 1 per short rest", "use tamsin surge")
    play(desk, "counter tamsin Rage 1 per long rest", "use tamsin rage")
    reply = play(desk, "rest short spend 3 rolled 4 / 9")
    assert reply.warnings == ("Wick has no Hit Dice to spend.",)
    assert shown(desk, "tamsin", "hp", "counters") == (28, {"Hit Dice": 1, "Surge": 1, "Rage": 0})


def test_hit_dice_may_be_spent_one_by_one(desk):
    assert offered(play(desk, "hurt tamsin 20", "rest short")) == ["roll tamsin hit dice"]
    play(desk, "roll tamsin hit dice 2 rolled 1 2", "roll tamsin hd total 3")
    assert shown(desk, "tamsin", "hp") == 18
    assert "no Hit Dice left" in refusal(desk, "roll tamsin hit die")


def test_a_long_rest(desk):
    play(desk, "hurt tamsin 27", "roll tamsin hit dice 3 rolled 1 1 1", "temp tamsin 4")
    play(desk, "effect tamsin exhaustion 4", "hurt wick 14")
    assert "dying" in refusal(desk, "rest long")
    before = desk.game.clock
    play(desk, "stabilize wick", "rest long")
    assert desk.game.clock - before == 8 * 3600
    facts = shown(desk, "tamsin", "hp", "temp_hp", "counters", "effects")
    assert facts == (28, 0, {"Hit Dice": 1}, ["exhaustion 3"])
    assert shown(desk, "wick", "hp") == 1


def test_spell_slots_come_back_only_with_a_long_rest(desk):
    play(desk, "add mage", "use mage slot 3", "use mage 3rd slot", "rest short mage")
    assert shown(desk, "mage", "counters")["3rd-level Slots"] == 1
    play(desk, "rest long mage")
    assert shown(desk, "mage", "counters")["3rd-level Slots"] == 3


def test_copies_roll_their_hit_points_by_a_house_rule(desk):
    def lives():
        return [one.life.points for one in desk.game.npcs if one.name.startswith("Ogre")]

    play(desk, "add ogre x6")
    assert set(lives()) == {59}
    play(desk, "undo", "rule hit-points rolled", "add ogre x6")
    rolled = lives()
    play(desk, "fix -1 add ogre x5")
    assert len(set(rolled)) > 1 and lives() == rolled[:5]


def test_the_form_takes_its_own_examples(desk):
    form = desk.system.character_form()
    texts = {line.title: line.example for line in form.lines} | {"Name": "Pip", "Notes": ""}
    sheet, problems = form.filled_in(desk.system.sheet_format(), {"Dexterity": "16"}, texts)
    assert not problems
    assert (sheet.hit_points, sheet.modifier("Dexterity"), len(sheet.actions)) == (21, 3, 2)


@pytest.mark.parametrize("name", ["hurt", "temp", "spare", "stabilize", "rest", "effect"])
def test_the_examples_play(desk, name):
    play(desk, *desk.system.commands()[name].examples)
