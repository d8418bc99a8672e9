"""No more is played than was said, and things end when the rules say."""

import pytest

from gmdesk.desk.opening import scratch_desk
from gmdesk.views.players.entries import PublicEntry
from gmdesk.views.players.reports import report
from tests.commands.phones import Phone
from tests.engine.table import CASES, play, refusal, seated, shown


@pytest.fixture
def desk():
    desk = seated("5e")
    play(desk, f"import pc {CASES / 'fifth' / 'twice.md'}", "new npc Dummy ac 10 hp 200")
    return desk


def strikes(reply):
    return [each for each in reply.entry.results if each.strike]


@pytest.mark.parametrize(
    ("words", "count"),
    [
        ("", 2),
        ("total 19", 1),
        ("total 8 / 11", 1),
        ("hale=19", 1),
        ("damage 11", 1),
        ("total 25 crit", 1),
        ("total 19 / 5 / 17 / 6", 2),
        ("with multiattack total 19", 2),
        ("rolled 15 / 4", 2),
    ],
)
def test_how_many_attacks_a_line_makes(desk, words, count):
    assert len(strikes(play(desk, f"attack hale dummy {words}"))) == count


def test_a_routine_stops_with_the_totals(desk):
    play(desk, "add owlbear", "add troll")
    reply = play(desk, "attack troll dummy total 19 / 5 / 17 / 6")
    assert len(strikes(reply)) == 2 and "no total was called" in reply.warnings[0]


def test_later_damage_leaves_a_called_attack_single(desk):
    play(desk, "effect hale raging damage +2", "attack hale dummy total 19", "damage 7")
    play(desk, "damage +1d4 fire")
    assert 200 - 11 <= shown(desk, "dummy", "hp") <= 200 - 8


def test_an_attack_out_of_turn_is_one_unless_several_are_named(desk):
    play(desk, "fight wick=20 hound=10 hale=5 tamsin=1")
    reply = play(desk, "attack hound hale")
    assert len(strikes(reply)) == 1 and "with multiattack" in reply.warnings[0]
    assert len(strikes(play(desk, "attack hound hale,tamsin"))) == 2
    assert len(strikes(play(desk, "next", "attack hale"))) == 2


def test_a_bonus_with_its_own_dice_is_not_added_to_the_weapons(desk):
    reply = play(desk, "add mage", "attack mage dummy plus 6 damage 2d10 fire rolled 10 / 1 1")
    assert reply.facts["total"] == 16
    with_dagger = "attack mage dummy with dagger plus 1 damage 2d4 rolled 10 / 1 1"
    assert play(desk, with_dagger).facts["total"] == 16


def test_a_save_that_ends_an_effect_ends_the_turn(desk):
    play(desk, "fight dummy=20 tamsin=10", "effect tamsin frightened until wis 11")
    assert play(desk, "next").hints == ()
    assert "As the turn ends" in play(desk, "attack dummy total 5").hints[0].text
    assert "no roll against being frightened" in play(desk, "next").warnings[0]
    play(desk, "next", "roll tamsin frightened total 15")
    assert "no action left" in refusal(desk, "attack dummy")
    play(desk, "next", "attack tamsin dummy", "next", "attack dummy")


@pytest.mark.parametrize("reorder", [(), ("init dummy=12",), ("init dummy=1", "init dummy=30")])
def test_surprise_costs_one_turn_however_the_order_is_called(desk, reorder):
    play(desk, "effect dummy surprised", "fight dummy=20 tamsin=15 wick=5", *reorder)
    turns = [(desk.game.round, desk.game.active.name)]
    while desk.game.round < 3:
        play(desk, "next")
        turns.append((desk.game.round, desk.game.active.name))
    assert next(round_ for round_, name in turns if name == "Dummy") == 2


def test_surprise_ends_as_their_place_passes(desk):
    play(desk, "fight dummy=20 tamsin=15 wick=5", "effect wick surprised", "next", "next")
    assert (desk.game.round, shown(desk, "wick", "effects")) == (2, [])


def test_the_stable_wake_after_their_own_d4_of_hours(desk):
    hours = play(desk, "hurt wick 14", "stabilize wick", "wait 30m").entry.results[0].roll.total
    play(desk, f"wait {hours * 60 - 31}m")
    assert shown(desk, "wick", "status") == "stable"
    play(desk, "wait 1m")
    assert shown(desk, "wick", "status", "hp") == ("ok", 1)


def test_long_rests_a_day_apart_draw_no_warning(desk):
    assert play(desk, "rest long", "wait 16h", "rest long").warnings == ()
    assert "24 hours" in play(desk, "wait 15h", "rest long").warnings[0]


def test_the_absent_and_those_off_stage_rest(desk):
    play(desk, "hurt wick,hound 5 cold", "away wick", "remove hound", "rest long", "add hound")
    assert (shown(desk, "wick", "hp"), shown(desk, "hound", "hp")) == (14, 26)


@pytest.mark.parametrize(
    ("hurt", "change", "left", "status"),
    [
        (8, "-8", 20, "ok"),
        (8, "-4", 20, "ok"),
        (8, "-12", 16, "ok"),
        (8, "+5", 25, "ok"),
        (28, "-8", 0, "dying"),
        (28, "+8", 0, "dying"),
        (27, "-10", 1, "ok"),
    ],
)
def test_hit_points_fall_only_to_a_new_maximum(desk, hurt, change, left, status):
    play(desk, f"hurt tamsin {hurt}", f"set tamsin hp {change}")
    assert shown(desk, "tamsin", "hp", "status") == (left, status)
    assert desk.game.party[0].known_state is None


def on_the_tv(desk, line):
    found = report(type(desk.system), PublicEntry(play(desk, line).entry))
    return [str(each) for each in (*found.outcomes, *found.lines)]


def test_a_save_is_told_as_one_with_what_forced_it(desk):
    play(desk, "add wolf", "set wick action Burning Hands dc 13 dex 3d6 fire half")
    lines = on_the_tv(desk, "attack wolf tamsin tamsin=3 rolled 19 / 1 1")
    assert lines[0].startswith("Hit") and lines[1].startswith("Failed the save against Wolf")
    assert on_the_tv(desk, "attack wick dummy,hound with burning dummy=2 hound=19")[:2] == [
        "Saved against Wick’s Burning Hands: Kiln Hound (19)",
        "Failed the save against Wick’s Burning Hands: Dummy (2)",
    ]
    assert "Cinders" not in str(on_the_tv(desk, "attack hound tamsin with cinders"))


def test_a_total_far_outside_the_dice_is_refused(desk):
    tamsin = Phone(desk, "Tamsin")
    assert not tamsin.send(tamsin.taking("Roll", "Dexterity +", total=177)).ok
    assert tamsin.send(tamsin.taking("Roll", "Dexterity +", total=31)).ok
    assert "far from that" in refusal(desk, "roll tamsin stealth total 177")
    play(desk, "hurt tamsin 28")
    assert not tamsin.send(tamsin.taking("Death save", total=120)).ok


@pytest.mark.parametrize("line", ["hurt wick 14", "effect wick unconscious"])
def test_the_unconscious_spend_nothing(desk, line):
    wick = Phone(desk, "Wick")
    request = play(desk, "set wick uses Slots 2") and wick.taking("Use Slots")
    play(desk, line)
    assert not wick.send(request).ok


def test_the_bar_has_the_traits_of_a_mixed_group(desk):
    play(desk, "add archmage", "add goblin")
    traits = desk.preview("roll archmage,goblin wis save vs 15").traits
    assert [each.name for each in traits] == ["Archmage: Magic Resistance"]


def desk_with(*lines):
    desk = scratch_desk(rules="5e", seed=1)
    for line in lines:
        reply = desk.run(line)
        assert reply.ok, reply.text
    return desk, reply


HERO = "new pc Ash ac 15 hp 90 str +0 dex +4 attack Axe +5 1d8+3 slashing"


@pytest.mark.parametrize(
    ("foes", "unplayed"),
    [
        ("succubus", ["Succubus/Incubus"]),
        ("archmage", None),
        ("mage ogre", None),
        ("priest troll x2", None),
        ("ogre", None),
    ],
)
def test_a_forecast_gives_no_figure_when_a_main_threat_is_left_out(foes, unplayed):
    _, reply = desk_with(HERO, f"forecast {foes}")
    assert reply.facts["forecast"].get("unplayed") == unplayed
    assert (
        ("%" not in reply.text) == (reply.facts["forecast"]["party_wins"] is None) == bool(unplayed)
    )


@pytest.mark.parametrize("line", ["hurt rakshasa 5 fire", "attack ash rakshasa total 25 damage 5"])
def test_a_defence_that_is_not_played_is_shown_with_the_result(line):
    _, reply = desk_with(HERO, "add rakshasa", line)
    assert any("good creature’s magic weapon" in each for each in reply.warnings)


def test_a_victim_saves_with_the_better_of_two_abilities():
    _, reply = desk_with(HERO, "add bulette", "attack bulette ash with leap")
    assert "Dexterity save" in reply.text


def test_a_routine_shares_out_its_saves():
    wisp = "new npc Wisp hp 9 action Chill dc 30 con 2 cold multiattack chill x2"
    desk, _ = desk_with(HERO, "new pc Bo hp 90", wisp, "attack wisp ash, bo")
    assert [desk.run(f"show {who}").facts["hp"] for who in ("ash", "bo")] == [88, 88]


@pytest.mark.parametrize(
    "line",
    [
        "roll ash dex save vs 13+2",
        "roll ash dex save vs 15 +2",
        "effect ash poisoned (from the wine)",
        "effect ash badly poisoned",
    ],
)
def test_words_that_would_be_played_as_something_else_are_refused(line):
    assert not desk_with(HERO)[0].run(line).ok


def test_one_total_against_damage_is_asked_about():
    desk, _ = desk_with(HERO)
    save, damage = desk.run("roll ash dex save vs 30 damage 4d6 fire total 17").suggestions
    assert desk.run(damage.line).ok and desk.run("show ash").facts["hp"] == 73
    assert desk.run(save.line).facts["total"] == 17


@pytest.mark.parametrize(
    ("weapon", "typed"),
    [
        ("Silvered Dagger +7 1d4+4 piercing", "silvered dagger"),
        ('"Rapier +1" +7 1d4+4 piercing', "rapier"),
        ("Brand +7 1d4+4 slashing magical", "brand"),
    ],
)
def test_a_weapon_is_what_its_sheet_says(weapon, typed):
    attack = f"attack ash werewolf with {typed} total 20 / 6"
    assert (
        desk_with(HERO, f"set ash attack {weapon}", "add werewolf", attack)[1].facts["damage"] == 6
    )


@pytest.mark.parametrize(
    ("until", "turns"),
    [("", 3), ("until end", 4), ("until victim start", 1), ("until victim end", 2)],
)
def test_a_condition_lasts_until_the_turn_that_is_named(until, turns):
    wisp = f"new npc Wisp hp 9 action Flash dc 30 con blinded for 1 round {until}"
    desk, _ = desk_with(HERO, "new pc Bo", wisp, "fight wisp=9 ash=5 bo=1", "attack wisp ash")
    for _ in range(turns):
        assert desk.run("show ash").facts["effects"] == ["blinded"]
        desk.run("next")
    assert not desk.run("show ash").facts["effects"]
