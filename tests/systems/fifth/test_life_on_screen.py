from gmdesk.ui.rows.characters import character_rows, listing
from gmdesk.ui.rows.sheet import sheet_lines
from gmdesk.views.players.table import party
from tests.engine.table import play
from tests.systems.fifth.life_table import seated


def test_a_dragons_actions_come_first_in_two_narrow_rows():
    game = seated("fight adult red dragon=20 wick=5").game
    lines = [line.plain for line in sheet_lines(game, game.active, (), 79, 10, fighting=True)]
    assert "Multiattack" in lines[0] and "Fire Breath Dex 21 18d6" in lines[1]


def test_the_rows_have_hit_points_passive_scores_and_the_tally():
    desk = seated("temp tamsin 5", "hurt wick 14")
    play(desk, "roll wick death rolled 1")
    header, rows = character_rows(
        desk.game, listing(desk.game, (), is_queue=False), 80, is_queue=False
    )
    tamsin, wick, _ = (row.drawn().plain for row in rows)
    assert "28/28" in tamsin and "+5 temp" in tamsin and "dying ✓0 ✗2" in wick
    assert wick[header.plain.index("AC") :].startswith("12  13  13  10")


def test_exhaustion_halves_the_maximum_that_is_shown():
    desk = seated("effect tamsin exhaustion 4", "hurt tamsin 3", "effect wick exhaustion 4 secret")
    _, rows = character_rows(desk.game, listing(desk.game, (), is_queue=False), 80, is_queue=False)
    assert "11/14" in rows[0].drawn().plain and "7/7" in rows[1].drawn().plain
    assert "11 of 14 Hit Points" in play(desk, "show tamsin").text
    seen = [(one.vitals.left, one.vitals.life) for one in party(desk.game)]
    assert seen == [(11, 14), (14, 14)]


def test_the_preview_keeps_the_chance_to_hit_when_the_damage_is_too_much_to_sum():
    desk = seated("set tamsin hp 200 ac 20", "add pit fiend")
    assert desk.preview("attack fiend tamsin").chances.startswith("hit 75%")
