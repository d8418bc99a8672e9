"""Live dice, and the marks of Obsidian, Homebrewery and HTML, as the GM sees them."""

import pytest

from gmdesk.adventure.content.blocks import LiveDice
from gmdesk.adventure.load import load
from gmdesk.adventure.parse import parse_scene
from gmdesk.desk.opening import scratch_desk
from gmdesk.ui.panes.notes.typesetting import Typesetter
from gmdesk.world.names import KnownNames
from tests.engine.table import CASES


def spans_of(adventure):
    return [span for block in parse_scene(adventure.scenes[0], adventure) for span in block.inlines]


def reaches(adventure, rules="cortex"):
    """The least and the most of each roll on offer, as the desk would play it."""
    offered = dict.fromkeys(
        s.link.notation for s in spans_of(adventure) if isinstance(s.link, LiveDice)
    )
    desk = scratch_desk(rules=rules)
    odds = [desk.run(f"odds {notation}").facts["odds"] for notation in offered]
    return [(each["min"], each["max"]) for each in odds]


def test_the_strongbox_is_rolled_whole():
    assert reaches(load(str(CASES.resolve() / "pages/live-dice.md"))) == [(100, 800), (20, 80)]


@pytest.mark.parametrize("rules", ["cortex", "target-number", "any"])
@pytest.mark.parametrize(
    ("text", "reach"),
    [
        ("1d8–2 rats", [(-1, 6)]),
        ("1d8 − 2", [(-1, 6)]),
        ("20+2d10 years", [(22, 40)]),
        ("1d4x1,000gp", [(1000, 4000)]),
        ("**2d8** × 50", [(100, 800)]),
        ("2d8*50 and 1d4*20", [(100, 800), (20, 80)]),
        ("(1d4 + 1) ×\n10 feet", [(20, 50)]),
        ("7 (2d6), or 4d6kh3.", [(2, 12), (3, 18)]),
        ("Take 2d6! Then +1d4, in a 1d6-foot pit.", [(2, 12), (1, 4), (1, 6)]),
        ("1d6/2, or 1d4/round", [(0, 3), (1, 4)]),
        ("2d6 or 5d10>=8f1, 4d6k3.", [(2, 12), (-5, 5), (3, 18)]),
        ("Roll {d8!, d6!}kh1+1 or {d8,d6,100}kl2.", [(2, None), (2, 14)]),
        ("d6!p, 2d6ro<=2 or d6!>=5", [(1, None), (2, 12), (1, None)]),
        ("6x 4d6k3 for scores, 10x 1d6 gold", [(3, 18), (10, 60)]),
        ("2d6 — 3 are asleep", [(2, 12)]),
        ("1-2: 1d4, 3 or 1d6", [(1, 4), (1, 6)]),
    ],
)
def test_a_roll_is_offered_whole(opened, text, reach, rules):
    assert reaches(opened(text), rules) == reach


@pytest.mark.parametrize(
    "text",
    [
        *("1d8 + Strength", "level × 1d6", "Agility d8 + Swords d6", "1d6 x level", "1d8—2"),
        *("1d6 × 1.5", "1d6 × 2,5", "1d4 × 10k", "1d8/1d10", "1d4 plus 2"),
        *("d20 > 10", "d20>10", "d20 >= 10", "2d6>=6", "3d6<=12", "1d6=1", "1d4k gold"),
        *("{d8,Strength}kh1", "2d6d8", "5d10>=8 + Wits"),
        *("Room 3 - 2d6 rats", "1d8 cut + 1d6 fire", "**2d8**50", "see a.org/d20", "½ × 1d6"),
    ],
)
def test_no_part_of_a_roll_is_offered(opened, text):
    assert [span.link for span in spans_of(opened(text)) if span.link] == []


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("A door. ^door-1\n\n^table", "A door."),
        ("2^10 is a lot", "2^10 is a lot"),
        ("Ale.^[Watered.] Rum[^r].\n[^r]: Neat.", "Ale. [Watered.] Rum[r].[r]: Neat."),
        ("a == b, `==c== <b>`", "a == b, ==c== <b>"),
        ('<center><font color="red">Keep\nout</font></center>', "Keep out"),
        ("<p>One</p><p>Two<br/>Three</p>", "One\nTwo\nThree"),
        ("<style>\n.page { color: red }\n</style>\nText", "Text"),
        ("{{wide\nText {{color:red,bold here}}\n}}\n\\page\n:\n{{pageNumber,auto}}", "Text here"),
        ("**Speed** :: 30\n{margin-top:5px}\n\\column", "Speed 30"),
        ("{a set} for <the duke>", "{a set} for <the duke>"),
    ],
)
def test_marks_show_as_their_text(opened, written, shown):
    assert "".join(span.text for span in spans_of(opened(written))).rstrip() == shown


def test_struck_and_highlighted_words_are_drawn_so(opened):
    adventure = opened("~~sweet~~ ==*very* sour==")
    (block,) = parse_scene(adventure.scenes[0], adventure)
    line = Typesetter("", 0, lambda code: False, KnownNames(()), 60, lambda name: "").set(block)[-1]

    def words(style):
        marked = [span for span in line.spans if getattr(span.style, style, None)]
        return "".join(line.plain[span.start : span.end] for span in marked)

    assert (words("strike"), words("reverse")) == ("sweet", "very sour")
