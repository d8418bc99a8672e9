import pytest

from gmdesk.views.exports.recap import as_markdown
from tests.engine.table import play, refusal, shown
from tests.systems.fifth.life_table import offered, seated


@pytest.fixture
def desk():
    return seated("fight hound=15 tamsin=10 wick=5")


def known(desk, name):
    one = next(one for one in desk.game.characters.values() if one.name == name)
    return [effect.name for effect in one.effects if effect.public]


@pytest.mark.parametrize(
    ("words", "public"),
    [
        ("Paralysed", ["paralyzed"]),
        ("is asleep for 2", ["unconscious"]),
        ("prone, stun and afraid", ["prone", "stunned", "frightened"]),
        ("conc on Bless", ["concentrating on Bless"]),
        ("charmed secret", []),
        ("cursed", []),
        ('"charged" public', ["charged"]),
    ],
)
def test_spellings_and_what_the_players_see(desk, words, public):
    play(desk, f"effect tamsin {words}")
    assert known(desk, "Tamsin") == public


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("effect hound poisoned", "immune"),
        ("effect tamsin posioned", "Did you mean poisoned?"),
        ("effect tamsin prone badly", "not understood"),
        ("effect tamsin stunned until wis", "DC"),
        ("effect tamsin exhaustion 7", "from 0 to 6"),
        ("effect tamsin exhaustion -1", "no exhaustion"),
        ("roll tamsin paralyzed", "no save"),
        ("roll tamsin concentration", "not concentrating"),
        ("rest long", "fight"),
    ],
)
def test_refusals(desk, line, why):
    assert why in refusal(desk, line)


def test_the_immune_are_left_out_of_a_group(desk):
    assert "immune" in play(desk, "effect all poisoned").warnings[0]
    play(desk, "clear wick poison", "effect wick paralyzed", "clear wick paralysed")
    assert [known(desk, name) for name in ("Hound", "Tamsin", "Wick")] == [[], ["poisoned"], []]


def test_exhaustion_halves_the_maximum_and_then_kills(desk):
    play(desk, "effect tamsin exhausted", "effect tamsin exhaustion +3", "heal tamsin 9")
    assert shown(desk, "tamsin", "hp", "max_hp", "effects") == (14, 14, ["exhaustion 4"])
    play(desk, "effect tamsin exhaustion -1")
    assert shown(desk, "tamsin", "hp", "max_hp") == (14, 28)
    play(desk, "effect tamsin exhaustion 6")
    assert shown(desk, "tamsin", "status") == "dead"


@pytest.mark.parametrize(
    ("line", "active"),
    [
        ("effect tamsin restrained", "Tamsin"),
        ("effect tamsin stunned", "Wick"),
        ("effect tamsin stunned until con 12", "Tamsin"),
        ("hurt tamsin 28", "Tamsin"),
        ("hurt tamsin 56", "Wick"),
    ],
)
def test_the_helpless_are_skipped_unless_they_have_a_save(desk, line, active):
    assert play(desk, line, "next").facts["active"] == active


def test_each_save_that_is_due_is_offered_in_turn(desk):
    play(desk, "effect tamsin paralyzed poisoned until dc 13 wisdom save for 10")
    play(desk, "effect tamsin hexed until cha 11 public", "hurt tamsin 28")
    saves = ["roll tamsin paralyzed", "roll tamsin hexed"]
    assert offered(play(desk, "next")) == ["roll tamsin death", *saves]
    assert offered(play(desk, "roll death rolled 10")) == saves
    assert offered(play(desk, "roll tamsin paralyzed rolled 12")) == saves[1:]
    play(desk, "fix -1 roll tamsin paralyzed total 13")
    assert known(desk, "Tamsin") == ["hexed"]


def test_damage_offers_a_save_for_concentration_and_a_failure_ends_it(desk):
    play(desk, "effect tamsin concentrating on bless", "effect tamsin concentrating on haste")
    assert offered(play(desk, "hurt tamsin 25")) == ["roll tamsin concentration vs 12"]
    play(desk, "roll tamsin concentration rolled 10")
    assert known(desk, "Tamsin") == ["concentrating on haste"]
    play(desk, "roll tamsin concentration vs 10 10 10 rolled 15 / 2 / 15")
    assert known(desk, "Tamsin") == []


@pytest.mark.parametrize("line", ["hurt tamsin 28", "effect tamsin stunned"])
def test_concentration_ends_with_a_fall_or_incapacity(desk, line):
    play(desk, "effect tamsin concentrating", line)
    assert "concentrating" not in shown(desk, "tamsin", "effects")


def cinders(desk, who="hound"):
    return shown(desk, who, "counters")["Cinders"]


def test_recharge_is_rolled_as_the_turn_begins_and_only_once(desk):
    play(desk, "use hound cinders", "next", "next")
    assert "does not recharge" in play(desk, "next rolled 4").text
    assert not play(desk, "delay", "next").entry.results and cinders(desk) == 0
    play(desk, "next", "next", "next rolled 2", "fix -1 next rolled 5")
    assert cinders(desk) == 1
    told = desk.review.reader(for_players=True).items("")
    assert "Cinders" not in " ".join(str(line) for item in told for line in item.lines)


def test_each_of_a_mob_rolls_its_own_recharge():
    desk = seated("fight wick=20 ankheg x2=9 mob")
    play(desk, "use ankheg1-2 acid", "next rolled 6 / 5")
    assert [shown(desk, f"ankheg{n}", "counters")["Acid Spray"] for n in (1, 2)] == [1, 0]


def test_a_legendary_action_is_offered_after_the_turns_of_others():
    desk = seated("fight adult red dragon=20 tamsin=10 wick=5")
    assert not play(desk, "next").hints
    (line,) = offered(play(desk, "next"))
    play(desk, f"{line} rolled 1")
    assert shown(desk, "dragon", "counters")["Legendary Actions"] == 2
    assert not play(desk, "next").hints
    assert shown(desk, "dragon", "counters")["Legendary Actions"] == 3


def test_concentration_outlasts_a_secret_fall_until_that_is_revealed(desk):
    play(desk, "effect wick concentrating", "hurt wick 14 secret")
    assert known(desk, "Wick") == ["concentrating"]
    play(desk, "reveal wick")
    assert known(desk, "Wick") == []
    assert offered(play(desk, "fight end")) == ["roll wick death"]


@pytest.mark.parametrize("rest", ["rest short", "rest long"])
def test_the_prone_get_up_after_a_rest(rest):
    desk = seated("effect wick prone", "effect wick poisoned", rest)
    assert [each.name for one in desk.game.party for each in one.effects] == ["poisoned"]


def test_a_death_save_that_is_doubled_or_forgotten_is_warned_of(desk):
    play(desk, "hurt wick 14", "next", "next")
    assert not play(desk, "roll wick death rolled 12").warnings
    assert "already made a death save" in play(desk, "roll wick death rolled 12").warnings[0]
    assert not play(desk, "undo", "next").warnings
    assert "Wick’s turn ended with no death save." in play(desk, "next", "next", "next").warnings
    assert not play(desk, "undo", "roll wick death rolled 12").warnings


def test_a_legendary_action_is_offered_after_the_turn_of_someone_who_is_down():
    desk = seated("fight adult red dragon=20 wick=10 tamsin=5", "hurt wick 14")
    assert "legendary action" not in str(play(desk, "next").hints)
    assert "legendary action" in str(play(desk, "next").hints)


def test_prone_outlasts_the_condition_that_came_with_it(desk):
    play(desk, "set hound action Slam dc 12 con prone, stunned for 1 round repeats")
    play(desk, "attack hound tamsin with slam tamsin=3", "roll tamsin stunned total 19")
    assert known(desk, "Tamsin") == ["prone"]


def test_the_plural_of_a_last_name_means_all_the_copies():
    desk = seated("add dire wolf x2", "fight wolves=9 wick=3")
    assert [place.initiative for place in desk.game.fight.places] == [9, 9, 3]
    play(desk, "add winter wolf")
    assert "Winter Wolf" in refusal(desk, "hurt wolves 3")


def test_a_name_with_a_comma_is_offered_readably():
    desk = seated('new npc "Imp, Red" hp 9 legendary action Nip +1 1', 'new npc "Imp, Blue" hp 9')
    assert "“Imp, Blue”" in refusal(desk, "hurt imp 1")
    reply = play(desk, 'fight wick=20 tamsin=10 "imp, red"=5', "next")
    assert offered(reply)[0].startswith("attack red wick")


def recapped(desk):
    return "\n".join(as_markdown(desk.review.reader().recap("")))


def test_the_recap_does_not_take_a_save_after_a_hit_for_an_attack(desk):
    play(desk, "set hound attack Sting +3 1 piercing dc 11 con poisoned")
    play(desk, "attack hound tamsin with sting tamsin=19 rolled 15")
    assert "hit Tamsin" not in recapped(desk)
    play(desk, "star")
    assert "★ Hound hit Tamsin." in recapped(desk)


def test_one_temporary_hit_point(desk):
    assert "1 temporary Hit Point." in play(desk, "temp wick 1").text


def test_a_sign_on_hit_points_or_armor_class_is_a_change(desk):
    play(desk, "set tamsin hp +7 ac -1")
    assert shown(desk, "tamsin", "max_hp", "ac") == (35, 15)
    assert "would leave Hit Points at -5" in refusal(desk, "set tamsin hp -40")
