import pytest

from gmdesk.views.figures import DieFigures


def test_rolls_are_counted_as_they_ended_and_luck_as_the_dice_fell(table):
    table.play("roll mira d8 vs 4 rolled 4", "boost mira 1", "roll mira d8 vs 4 rolled 1")
    table.play("roll mira d12 vs 3 rolled 12", "roll mira d8", "roll mira d8 vs 1", "undo")
    mira = table.tally("Mira Vale")
    counts = [mira[key] for key in ("rolls", "judged", "successes", "extraordinary", "botches")]
    assert counts == [4, 3, 2, 1, 1]
    assert (mira["achieved"], mira["expected"], mira["luck"]) == (1, 1.75, -0.75)


def test_a_boosted_defence_does_not_change_the_attackers_luck(table):
    table.play("attack guard mira total 5 / 4", "boost mira 3")
    guard = table.tally("Guard")
    assert (guard["successes"], guard["achieved"], guard["dealt"]) == (0, 1, 0)


def test_damage_and_plot_points(table):
    table.play("attack bram mira total 9 / 5 / 1", "damage 6", "soak mira 2 rolled 3")
    table.play("hurt mira 2", "pp mira +3", "pp mira -1")
    assert table.tally("Bram Oake")["dealt"] == 10
    mira = table.tally("Mira Vale", "who:mira")
    assert (mira["taken"], mira["earned"], mira["spent"]) == (10 - 3 + 2, 3, 3)


def test_copies_share_a_row_unless_one_is_asked_for(table):
    table.play("add guard", "roll guard d6", "roll g2 d6", "roll g2 d6")
    assert table.tally("Guard ×2")["rolls"] == 3
    assert table.tally("Guard 2", "who:g2")["rolls"] == 2


def test_spotlight_and_sessions(table):
    table.play("roll bram d6", "session next", *["roll mira d6"] * 3, "roll guard d6", "new pc Ash")
    stats = table.stats()
    lights = [(each["name"], each["share"], each["rolls_since"]) for each in stats["spotlight"]]
    assert lights == [("Mira Vale", 0.75, 0), ("Bram Oake", 0.25, 3), ("Ash", 0, None)]
    assert [(each["session"], each["rolls"]) for each in stats["sessions"]] == [(1, 1), (2, 3)]
    assert table.tally("Bram Oake", "session:2")["rolls"] == 0


def test_the_least_likely_moments_come_first(table):
    table.play("roll mira d20 vs 19 rolled 20", "roll bram d10+d10 vs 5 rolled 1 1")
    table.play("roll mira d8 vs 4 rolled 8")
    moments = [(each["number"], each["chance"]) for each in table.stats()["unlikely"]]
    assert moments == [(4, 0.01), (3, 0.05)]


def test_real_dice_are_kept_apart_from_the_desks(table):
    table.play("roll 3d6 rolled 6 6 2", "roll 4d6")
    desk, real = table.stats()["dice"]
    assert (desk["source"], desk["throws"]) == ("desk", 4)
    assert (real["source"], real["faces"]) == ("table", {"2": 1, "6": 2})


@pytest.mark.parametrize(
    ("counts", "verdict"),
    [
        ((0, 0, 0, 0, 0, 30), "too few to judge"),
        ((24, 15, 20, 18, 17, 26), "looks fair"),
        ((15, 15, 15, 15, 15, 45), "uneven"),
    ],
)
def test_a_die_is_judged_only_on_a_large_sample(counts, verdict):
    assert DieFigures(6, "table", dict(enumerate(counts, 1))).verdict == verdict


def test_the_charts_fit_80_columns_and_leave_out_what_a_game_lacks(target_number):
    target_number.play("roll darius tracking vs 8", "attack darius goblin")
    report = target_number.gmdesk("stats")
    assert "Luck" in report
    assert "PP" not in report
    assert all(len(line) <= 80 for line in report.splitlines() if "#" not in line)
