import tempfile
from itertools import islice
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmdesk.adventure.check import findings, inline_code, not_read_aloud
from gmdesk.adventure.content import inline_rules
from gmdesk.adventure.content.blocks import Aside, BrokenLink, InlineCode, LiveDice, ToCast, ToScene
from gmdesk.adventure.load import load
from gmdesk.adventure.parse import parse_scene, passages
from gmdesk.adventure.search import search


def first_scene(adventure):
    return list(parse_scene(adventure.scenes[0], adventure))


def words(block):
    return "".join(span.text for span in block.inlines)


def test_each_kind_of_block_knows_its_line(opened):
    found = first_scene(
        opened(
            "# A\nSome **bold *both***\n<b>text</b>\n- one\n\t- two\n  more\n3. three\n\n"
            "> Hear \n\n***\n~~~\n> raw\n~~~\na | b\n-|-\n1 | 2 | 3"
        )
    )
    assert [(type(block).__name__, block.line) for block in found] == [
        ("Paragraph", 2),
        ("ListItem", 4),
        ("ListItem", 5),
        ("ListItem", 7),
        ("Passage", 9),
        ("Divider", 11),
        ("CodeBlock", 12),
        ("Table", 15),
    ]
    assert [(span.text, span.bold, span.italic) for span in found[0].inlines] == [
        ("Some ", False, False),
        ("bold ", True, False),
        ("both", True, True),
        (" ", False, False),
        ("text", True, False),
    ]
    assert [(item.marker, item.depth, words(item)) for item in found[1:4]] == [
        ("•", 0, "one"),
        ("•", 1, "two more"),
        ("3.", 0, "three"),
    ]
    assert (words(found[4]), found[6].text) == ("Hear", "> raw")
    assert [cell[0].text for cell in found[7].rows[0]] == ["1", "2 | 3"]


def test_passages_are_numbered_and_callouts_are_asides(opened):
    adventure = opened(
        "> One\n> and more\n>\n> - *Two*\n\n> [!Secret]- Hush\n> No\n\n> [[keep|Three]]"
    )
    assert passages(adventure.scenes[0], adventure) == ["One and more\n\n• Two", "Three"]
    asides = [words(b) for b in first_scene(adventure) if isinstance(b, Aside)]
    assert asides == ["Hush", "No"]


def test_what_is_never_closed_is_pointed_out(opened):
    adventure = opened("# A\n<!-- oops\n# B\n```\n# C")
    assert [scene.title for scene in adventure.scenes] == ["A", "B"]
    assert [finding.line for finding in adventure.problems] == [2, 4]


CRYPT, STAIR = ToScene("b/The Crypt.md:crypt"), ToScene("b/The Crypt.md:the-fee-stair")


@pytest.mark.parametrize(
    ("written", "shown", "link"),
    [
        ("[[the crypt]]", "the crypt", CRYPT),
        ("[[b/The Crypt#The Fée Stair]]", "The Fée Stair", STAIR),
        ("[[The Crypt#^abc]]", "The Crypt", CRYPT),
        ("[[The Fee\nStair|down]]", "down", STAIR),
        ("[[The Crypt^abc-1]]", "The Crypt", CRYPT),
        ("[[#^abc]]", "this page", ToScene("a/a.md:gate")),
        ("[[#Gate]]", "Gate", ToScene("a/a.md:gate")),
        ("[go](../b/The%20Crypt.md#the-f%C3%A9e-stair)", "go", STAIR),
        ("[go](#gate-1)", "go", ToScene("a/a.md:gate-2")),
        ("[[mira]]", "mira", ToCast("Mira")),
        ("[[cast#Guard]]", "Guard", ToCast("Guard")),
        ("Guards", "Guards", ToCast("Guard")),
        ("[[The Crypt#Attic]]", "Attic", BrokenLink("The Crypt#Attic")),
        ("[out](../../The%20Crypt.md)", "out", BrokenLink("../../The Crypt.md")),
        ("[Guard d6](https://example.org/a.md)", "Guard d6", None),
        ("[[map.png]]", "map.png", None),
        ("![Map](map.png)", "[Map]", None),
        ("![[The Crypt]]", "[The Crypt]", None),
        ("2D6 + 1", "2D6 + 1", LiveDice("2D6 + 1")),
        ("d%", "d%", LiveDice("d%")),
        ("9999d6 and6 d6x", "9999d6 and6 d6x", None),
        ("`roll [[x]] d6`", "roll [[x]] d6", InlineCode("roll [[x]] d6")),
        ("a&#x202e;b", "ab", None),
    ],
)
def test_links(opened, sheet, written, shown, link):
    adventure = opened(
        {
            "a/a.md": f"# Gate\n{written}\n# Gate",
            "b/The Crypt.md": "# Crypt\n## The Fée Stair",
            "party.md": sheet("Mira"),
            "cast.md": sheet("Guard"),
        }
    )
    assert [(span.text, span.link) for span in first_scene(adventure)[0].inlines] == [(shown, link)]


def test_findings_and_offers_have_the_right_lines(opened, sheet):
    page = (
        "---\ntitle: x\n---\n# A\nSee `roll\nd6` %%a\nb%%\n\nand\nthen [[Gaurd]] `next`.\n\n"
        "| Who | Do |\n|---|---|\n| [[A|one]] | `undo` |\n| [[Nowhere\\|two]] | |"
    )
    adventure = opened({"a.md": page, "cast.md": sheet("Guard")})
    misspelt, missing = findings(adventure)
    assert (misspelt.line, missing.line) == (10, 15)
    assert "Did you mean Guard?" in misspelt.message and "“Nowhere”" in missing.message
    assert [offer[1:] for offer in inline_code(adventure)] == [
        (5, "roll d6"),
        (10, "next"),
        (14, "undo"),
    ]


def test_text_pasted_from_a_pdf(opened):
    adventure = opened(
        {
            "book.txt": "THE OLD GATE\n"
            "     The road climbs for an hour, and ends at a well-\n"
            "     made gate. Climbing it is a check against\n"
            "     11. It is shut.\n"
            "     Nobody answers a knock, however loud it may be.\n"
            "AGI D6 STR D8\n\fTHE YARD\n• A cart"
        }
    )
    assert [scene.title for scene in adventure.scenes] == ["THE OLD GATE", "THE YARD"]
    road, knock, *_ = map(words, first_scene(adventure))
    assert road.endswith("a well-made gate. Climbing it is a check against 11. It is shut.")
    assert knock.startswith("Nobody answers")


@pytest.mark.parametrize("joint", [" ", "\n", "\n\n"])
@pytest.mark.parametrize("mark", ["", "> "])
def test_a_long_scene_is_parsed_only_as_far_as_it_is_read(opened, monkeypatch, joint, mark):
    sentence = "The **long dark** hall needs `d6. vs 3` and [[keep|a rope. Or two]]."
    adventure = opened(mark + joint.replace("\n", "\n" + mark).join([sentence] * 700))
    parser, parsed = inline_rules.parser(), []
    parse = parser.parseInline
    monkeypatch.setattr(parser, "parseInline", lambda text: parsed.append(text) or parse(text))
    list(islice(parse_scene(adventure.scenes[0], adventure), 2))
    assert 0 < len("".join(parsed)) < 2_500
    shown = " ".join(map(words, first_scene(adventure)))
    expected = "The long dark hall needs d6. vs 3 and a rope. Or two. " * 700
    assert shown.split() == expected.split()
    assert [line for _, line, _ in inline_code(adventure)] == [
        1 + n * joint.count("\n") for n in range(700)
    ]


def test_search_ignores_case_accents_and_wrapping(opened):
    adventure = opened("# Hall\nA **Café** table.\nAn iron\ndoor.\n# The CAFE\n" + "x\n" * 500)
    assert [(hit.line, hit.excerpt) for hit in search(adventure, "cafÉ")] == [
        (5, "The CAFE"),
        (2, "A Café table."),
    ]
    assert [hit.line for hit in search(adventure, "iron door")] == [3]
    assert search(adventure, " ") == search(adventure, "iron x") == []
    assert len(search(adventure, "x")) == 100


MARKUP = [*"\n\n\n >|-#*`[]()!\\=1a", "%%", "<!--", "-->", "```", "[[", "]]", "d6", "[!x]", "&#27;"]
MARKUP += ["\n|d6|a|\n|-|-|\n", "```statblock\n", "---\n", "a: ", "^[", "~~", "==", "GM:"]
MARKUP += [
    "{{descriptive",
    "{{note",
    "}}",
    "<div hidden>",
    "</div>",
    "[!aloud]",
    "\n|Roll||\n-|-\n",
]


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.lists(st.sampled_from(MARKUP), max_size=40).map("".join))
def test_any_text_opens(text):
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "a.md").write_text("Start\n\n" + text)
        adventure = load(folder)
    lines = range(1, text.count("\n") + 4)
    assert len({scene.key for scene in adventure.scenes}) == len(adventure.scenes)
    assert all(
        finding.line in lines for finding in (*findings(adventure), *not_read_aloud(adventure))
    )
    for scene in adventure.scenes:
        assert all(block.line in lines for block in parse_scene(scene, adventure))
        assert "\x1b" not in "".join(passages(scene, adventure))
