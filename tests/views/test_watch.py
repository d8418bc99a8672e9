"""The players' screen: what it holds, and how that fits a TV with a large font."""

import re

import pytest

from gmdesk.desk.reviewing.review import Follower
from gmdesk.storage import Save
from gmdesk.ui.players.layout import table_lines

PASSAGE = " ".join(f"word{number}" for number in range(200))
SIZES = [(40, 10), (40, 12), (60, 18), (80, 24), (110, 10), (160, 48)]


def view(table, seat=""):
    return Follower(Save(table.folder), seat).table


def results(table):
    """Newest first."""
    reports = view(table).news.reports
    return [str(line) for each in reports for line in (*each.outcomes, *each.lines)]


def screen(shown, size, seconds=0):
    return [line.plain.strip() for line in table_lines(shown, *size, seconds)]


def every_page(shown, size):
    pages = {" ".join(screen(shown, size, seconds)): None for seconds in range(0, 300, 5)}
    return " ".join(pages)


def crowd(table):
    table.play("add guard x19", *(f"new pc {name}" for name in ("Ada", "Cyr", "Dov", "Eli")))
    table.play("clock Alarm 6 show", "clock Tide 20 show", "give mira 40 gold", "tell mira Run")


def test_a_roll_says_its_outcome_first(table):
    table.play("roll mira d8 vs 3 rolled 5", "attack guard mira total 2 / 9", "roll d6 rolled 4")
    assert results(table) == [
        "A roll of 4.",
        "Miss (2 vs 9): Guard attacks Mira Vale",
        "Success (5 vs 3): Mira Vale",
    ]


def test_a_group_is_told_by_outcome_with_its_copies_counted(table):
    table.play("add guard x2", "roll mira,bram,guard1,guard2,guard3 d8 vs 4 rolled 5/2/6/7/3")
    assert results(table) == [
        "Success: Mira Vale (5), Guard ×2",
        "Failure: Bram Oake (2), Guard 3 (3)",
    ]


def test_a_blind_group_is_told_by_its_totals_alone(table):
    table.play("add guard", "roll mira,guard1,guard2 d8 vs 4 rolled 8/2/6 blind")
    assert results(table) == ["Rolled: Mira Vale (8), Guard ×2 (2, 6)"]


def test_what_befalls_several_alike_is_said_once(table):
    table.play("new pc Ada", "pp party +1")
    assert results(table) == ["Mira Vale, Bram Oake and Ada: each gains 1 Plot Point."]


@pytest.mark.parametrize(
    "lines",
    [["scene Road"], ["session end"], ["session next"], ["fight end"], ["undo"], ["next", "next"]],
)
def test_a_result_goes_when_play_moves_on(table, lines):
    table.play("fight mira=9 guard=5 bram=2", "roll mira d8")
    for line in lines:
        assert results(table)
        table.play(line)
    assert not results(table)
    table.play("redo" if lines == ["undo"] else "undo")
    assert results(table)


def test_a_fight_begins_with_no_results(table):
    table.play("roll mira d8", "fight")
    assert not results(table)


def test_nothing_unseen_changes_the_view(table):
    table.play("hide warden", "fight mira=9 warden=7 guard=5 bram=2", "roll mira d8", "next")
    before = view(table)
    assert (before.active.name, before.next.name) == ("Guard", "Bram Oake")
    assert before.news.reports
    for line in ("roll warden d8", "next", "effect bram asleep", "roll mira d8 secret", "undo"):
        table.play(line)
        assert view(table) == before, line


def test_next_passes_over_those_who_are_seen_to_be_out(table):
    table.play("fight mira=9 warden=7 guard=5 bram=2", "hurt warden 99")
    table.play("effect guard asleep public")
    assert view(table).next.name == "Bram Oake"
    table.play("next")
    assert view(table).next.name == "Mira Vale"


def test_the_fallen_share_a_line_once_their_turn_is_over(table):
    table.play("add guard x2", "fight mira=9 guard1=8 guard2=7 guard3=6 bram=2")
    table.play("hurt guard1,guard2,warden 99 wound", "hurt mira 14 stun")
    assert view(table).active.name == "Mira Vale"
    table.play("next")
    shown = view(table)
    assert [row.name for row in shown.order] == ["Guard 3", "Bram Oake"]
    assert "✖ knocked out: Mira Vale. dead: Guard ×2, Warden." in screen(shown, (80, 24))


def test_a_mob_is_one_row_and_one_turn_of_those_on_view(table):
    table.play("new npc Rat x4", "new npc Spy x9 hidden", "fight mira=9 rats=5 spies=5 bram=2")
    table.play("mob spies,rats", "hurt rat1 99 wound", "hurt rat2 99 wound secret")
    assert view(table).next.name == "Rats"
    table.play("next")
    rows = screen(view(table), (80, 24))
    assert rows[0] == "▶ Rats’ turn"
    assert "Next: Bram Oake" in rows[1]
    assert {"▶ Rats 3 standing", "✖ dead: Rat 1."} <= {" ".join(row.split()) for row in rows}


def test_a_mob_with_one_member_on_view_is_that_character(table):
    table.play("add guard x3 hidden", "fight mira=9 guards=5")
    before = view(table)
    table.play("mob guards")
    assert view(table) == before


def test_a_groups_attack_is_a_score_and_a_sum_for_each_victim(table):
    table.play("new npc Rat x4", "attack rats mira,bram rolled 6 / 1 / 6 / 1 / 1 / 5 / 1 / 5")
    assert results(table) == [
        "2 hits: Rats against Mira Vale and Bram Oake",
        "Mira Vale takes 3 Stun 2 Wounds.",
        "Bram Oake takes 3 Stun.",
    ]


def test_a_groups_attack_does_not_count_who_took_part(table):
    table.play("new npc Rat x4", "fight rats=9 mob mira=1", "attack mira rolled 1/5/1/5/1/5/1/5")
    before = view(table)
    table.play("undo", "hurt rat1 99 secret", "attack mira rolled 1/5/1/5/1/5")
    assert view(table) == before
    assert results(table) == ["No hits: Rats against Mira Vale"]


def test_the_partys_attack_says_who_hit(table):
    table.play("attack party guard total 4 / 5 / 10 / 5 / 1")
    assert results(table)[:2] == ["Hit: Bram Oake (10)", "Miss: Mira Vale (4)"]


@pytest.mark.parametrize("size", SIZES)
def test_the_turn_the_clocks_and_a_whole_group_roll_have_room(table, size):
    crowd(table)
    table.play("fight", "next", f"say {PASSAGE}", "roll all d8 vs 4")
    shown = view(table, "mira")
    rows, pages = screen(shown, size), every_page(shown, size)
    assert f"▶ {shown.active.name}’s turn" in rows[:2]
    assert f"Next: {shown.next.name}" in "".join(rows[:4])
    assert rows[-1].endswith("0/20")
    assert "Alarm" in "".join(rows[-2:])
    names = [name for roster in shown.news.reports[0].outcomes for name in roster.names]
    assert len(names) >= 8
    assert all(name in pages for name in names)


@pytest.mark.parametrize("size", SIZES)
def test_a_long_passage_is_all_shown_in_pages(table, size):
    crowd(table)
    table.play("fight", f"say {PASSAGE}")
    assert re.findall(r"word\d+", every_page(view(table), size)) == PASSAGE.split()


def test_what_a_player_was_just_told_comes_first_and_only_for_them(table):
    crowd(table)
    table.play("fight", f"say {PASSAGE}")
    before = view(table, "bram")
    table.play("tell mira Duck")
    assert "┃ For you alone: Duck" in screen(view(table, "mira"), (40, 10))
    assert view(table, "bram") == before


def test_a_party_with_no_room_for_its_rows_stands_side_by_side(table):
    crowd(table)
    table.play("roll mira d8")
    text = " ".join(screen(view(table), (40, 10)))
    assert all(f"{one.name}: " in text for one in table.desk.game.party)


@pytest.mark.parametrize("last", ["fight end", "roll all d8 vs 4", f"say {PASSAGE}"], ids=len)
def test_every_size_is_filled_and_not_overfilled(table, last):
    crowd(table)
    table.play(f"new npc {'長' * 30}", f"clock {'Long' * 10} 4 show", "fight")
    table.play("hurt guard2,guard3,ada 99", "effect mira poisoned public", last)
    shown = view(table, "mira")
    for width in (1, 12, 40, 41, 58, 59, 80, 109, 110, 250):
        for height in (0, 1, 3, 10, 11, 16, 30, 70):
            lines = table_lines(shown, width, height, waiting=height == 11)
            assert len(lines) == height
            assert width < 40 or max((line.cell_len for line in lines), default=0) <= width
