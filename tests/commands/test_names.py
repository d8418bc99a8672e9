import pytest

from gmdesk.base.text import Phrase
from gmdesk.commands.phrases.who import MAX_NAMES, handle
from gmdesk.engine.sheets.steps import Options
from tests.engine.table import play, refusal, seated, shown

AWKWARD = [
    *("Zoë d'Arc", "李明", "Jean-Luc", "Smith, John", "[/]", "a=b"),
    *("R2 D2", "D6", "47", "Unit 7", "Party", "Secret", "Hard", "Fight", "Agility"),
]


@pytest.mark.parametrize("name", AWKWARD)
def test_any_name_can_be_typed_in_quotes_or_by_its_handle(name):
    desk = seated()
    play(desk, f'new npc "{name}"')
    one = desk.game.npcs[-1]
    assert one.known_as == name
    for typed in (f'"{name}"', f"“{name.upper()}”", handle(desk.game, one)):
        assert shown(desk, typed, "name") == name
        assert play(desk, f"roll {typed} agi vs 3").text.startswith(f"{name}: ")
        assert f"vs {name}’s " in play(desk, f"roll mira agi vs {typed} ale").text
        assert f"attacks {name}:" in play(desk, f"attack mira {typed} total 2").text
        assert play(desk, f"hurt mira,{typed} 0").text.endswith(f"{name} takes no damage.")
        assert play(desk, f"fight mira=1 {typed}=9").facts["active"] == name
        play(desk, "fight end")


def test_accents_and_curled_apostrophes_never_matter():
    desk = seated()
    play(desk, "new pc Zoë d'Arc")
    assert {shown(desk, typed, "name") for typed in ("ZOE", "d’arc", "zoe d'arc")} == {"Zoë d'Arc"}


@pytest.mark.parametrize("line", ["show {}", "hurt {} 1", "fight {}", "roll party agi {}=1"])
def test_a_line_lists_only_so_many_names(line):
    names = ",".join(["mira"] * (MAX_NAMES + 2))
    assert "at most" in refusal(seated(), line.format(names))


def test_one_command_plays_only_so_much():
    desk = seated()
    play(desk, "add guard x60", "rule initiative each-round", "fight", "effect all asleep for 99")
    assert "too much" in refusal(desk, "next")
    assert "too long" in refusal(desk, "roll all " + "+".join(["agi"] * 20))


@pytest.mark.parametrize(
    "pool",
    [
        "agi+sw",
        "melee/sw-reck+2[rope]",
        "-(d4+1)+agi",
        "(d4+1)[a-b]*2+end",
        "d66+d00-15%",
        "bra+lore/x",
    ],
)
def test_a_pool_written_in_full_rolls_the_same(pool):
    game = seated().game
    rules, mira = game.rules, game.party[0]
    typed, whole = Phrase(pool), rules.in_full(mira, Phrase(pool))
    assert rules.pool(mira, whole, Options(), aimed=True) == rules.pool(
        mira, typed, Options(), aimed=True
    )
    assert rules.in_full(mira, whole) == whole
