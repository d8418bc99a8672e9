"""What the one driver of typed stats, and the one stripper of markup, do in every game."""

import pytest

from gmdesk.desk.opening import scratch_desk
from gmdesk.statblock.markup import without_markup, without_markup_but_in_quotes
from tests.engine.table import play, refusal


@pytest.mark.parametrize("rules", ["cortex", "target-number", "5e", "any"])
def test_drop_takes_the_start_of_a_name(rules):
    desk = scratch_desk(rules=rules)
    play(desk, "new pc Zed", "set zed gear lantern, lance, rope")
    assert "lance" in refusal(desk, "set zed drop lan")
    assert "nothing called “sword”" in refusal(desk, "set zed drop sword")
    play(desk, "set zed drop lant", "set zed drop gear ro")
    assert [each.name for each in desk.game.party[0].sheet.gear] == ["lance"]


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("**Agility** [[Dice|d8]] &amp; [b]more[/b]", "Agility d8 & more"),
        ("[Darkvision](senses.md#Darkvision)<br>60 ft.", "Darkvision 60 ft."),
        ("Brave [d4](in the dark)", "Brave [d4](in the dark)"),
        ("a&#8238;b&#27;", "ab"),
    ],
)
def test_markup_comes_off(written, plain):
    assert without_markup(written) == plain


def test_a_quoted_name_keeps_its_marks():
    assert without_markup_but_in_quotes('![](a.png "Title") **"*Star*"** d6') == ' "*Star*" d6'
