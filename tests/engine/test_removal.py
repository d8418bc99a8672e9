"""Removing someone never loses the person."""

import pytest

from tests.engine.table import CASES, play, refusal, shown


@pytest.mark.parametrize(
    "line", ["add mira", "fight mira guard", f"import pc {CASES / 'party.md'}"], ids=lambda s: s[:8]
)
def test_a_pc_comes_back_however_they_are_seated(desk, line):
    play(desk, "hurt mira 4 wound", "effect mira cursed", "wield mira shortbow")
    before = play(desk, "show mira").facts
    play(desk, "remove mira")
    assert "Bring them back with add" in refusal(desk, "hurt mira 1")
    assert "Mira Vale is back" in play(desk, line).text
    assert play(desk, "show mira").facts == before


def test_a_count_asks_for_a_fresh_one_and_keeps_the_old(desk):
    play(desk, "hurt warden 3 wound", "remove warden mira", "add warden x1 mira x1")
    assert shown(desk, "warden2", "wounds", "pc") == (0, False)
    assert shown(desk, "mira", "name", "pc") == ("Mira Vale 2", True)
    play(desk, "add warden")
    assert shown(desk, "warden", "name", "wounds") == ("Warden", 3)


def test_a_mook_is_not_kept(desk):
    play(desk, "add guard", "remove guard g2", "add guard")
    assert (shown(desk, "guard", "name"), desk.campaign.off_stage_names()) == ("Guard 3", [])


def test_the_hidden_come_back_hidden(desk):
    play(desk, "hide warden", "remove warden guard", "add warden", "add guard hidden")
    assert [shown(desk, who, "hidden") for who in ("warden", "guard")] == [True, True]


def test_timed_effects_end_with_the_removal(desk):
    play(desk, "fight", "effect mira winded for 3", "effect mira cursed")
    assert "no longer winded" in play(desk, "remove mira").text
    play(desk, "fight end", "add mira", "fight")
    assert shown(desk, "mira", "effects") == ["cursed"]


def test_a_removed_name_is_not_given_to_another(desk):
    play(desk, "remove mira")
    assert "Bring them back" in refusal(desk, "new pc Mira Vale")
    play(desk, "undo")
    assert (shown(desk, "mira", "pc"), desk.campaign.off_stage_names()) == (True, [])
