"""The styles, links and dice inside a paragraph or a cell."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from gmdesk import dice
from gmdesk.adventure.adventure import Scene
from gmdesk.adventure.content import Code, Dice, Link, Span, Spans, ToCast
from gmdesk.adventure.layout import cut
from gmdesk.adventure.links import Links
from gmdesk.adventure.markup import DIE, wiki_parts
from gmdesk.base.errors import Refusal
from gmdesk.base.text import clean_line
from gmdesk.base.values import Value, replace

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

_WIKI_LINK = re.compile(r"(!?)\[\[([^\[\]]{1,300})\]\]")
_DICE = re.compile(
    rf"(?<![\w/=#]){DIE}(?:[kd][hl]\d{{0,3}})?"
    rf"(?:(?:[-−]| [-−] | ?[+*] ?)(?:{DIE}|\d{{1,5}})(?!\w))*(?!\w)"
)
_BROKEN_WORD = re.compile(r"\w-$")


class _Target(Value, frozen=True):
    address: str
    wiki: bool = False


def spans(markdown: str, line: int, scene: Scene, links: Links) -> Spans:
    found: list[Span] = []
    for span, target in _styled(markdown, line):
        if target:
            follow = links.wiki if target.wiki else links.ordinary
            link = follow(target.address, scene) if target.address else None
            found.append(replace(span, link=link))
        elif span.code:
            found.append(replace(span, link=Code(span.text)))
        else:
            found += _live(span, links)
    return tuple(found)


def plain(markdown: str, *, backticks: bool = False) -> str:
    return "".join(
        f"`{span.text}`" if span.code and backticks else span.text
        for span, _ in _styled(markdown, 0)
    )


def _live(span: Span, links: Links) -> Iterator[Span]:
    """Running text, with its dice and its mentions of the cast picked out."""
    found: list[tuple[int, int, Link]] = [
        (*name.span(), ToCast(links.mentions[name[1]]))
        for name in links.mention.finditer(span.text)
    ]
    found += [(*roll.span(), Dice(roll[0])) for roll in _DICE.finditer(span.text) if rolls(roll[0])]
    at = 0
    for start, end, link in sorted(found, key=lambda each: each[0]):
        if start > at:
            yield replace(span, text=span.text[at:start])
        if start >= at:
            yield replace(span, text=span.text[start:end], link=link)
            at = end
    if at < len(span.text):
        yield replace(span, text=span.text[at:])


def rolls(notation: str) -> bool:
    try:
        dice.parse(notation)
    except Refusal:
        return False
    return True


def _styled(markdown: str, line: int) -> list[tuple[Span, _Target | None]]:
    """Runs of one style, each with the address that the author linked it to."""
    runs: list[tuple[Span, _Target | None]] = []
    while markdown:
        end = cut(markdown)
        for span, target in _runs(markdown[:end], line):
            if (
                runs
                and not span.code
                and runs[-1] == (replace(span, text=runs[-1][0].text), target)
            ):
                runs[-1] = replace(span, text=runs[-1][0].text + span.text), target
            else:
                runs.append((span, target))
        markdown = markdown[end:]
    return runs


def _runs(markdown: str, first_line: int) -> Iterator[tuple[Span, _Target | None]]:
    bold = italic = 0
    line, before = first_line, ""
    around: _Target | None = None
    for token in _parser().parseInline(markdown)[0].children or ():
        text, target = clean_line(token.content), around
        match token.type:
            case "place":
                line = first_line + markdown.count("\n", 0, token.meta["at"])
            case "strong_open" | "strong_close":
                bold += token.nesting
            case "em_open" | "em_close":
                italic += token.nesting
            case "link_open":
                around = _Target(str(token.attrs["href"]))
            case "link_close":
                around = None
            case "wiki":
                address, text = wiki_parts(text)
                target = _Target(address, wiki=True)
            case "image" | "embed":
                text, target = f"[{text.partition('|')[0] or 'image'}]", _Target("")
            case "softbreak":
                text = "" if _BROKEN_WORD.match(before[-2:]) else " "
            case "hardbreak":
                text = "\n"
        code, before = token.type == "code_inline", text
        if text:
            yield Span(text, bold > 0, italic > 0, code, line=line if code or target else 0), target


@cache
def _parser() -> "MarkdownIt":
    # Imported late: it is slow to load, and resuming a game needs no page.
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False})
    parser.inline.ruler.before("backticks", "place", _note_place)
    parser.inline.ruler.before("link", "wiki", _wiki_link)
    return parser


def _note_place(state: "StateInline", silent: bool) -> bool:
    """markdown-it keeps no positions inside a paragraph, and findings need a link's line."""
    if not silent and state.src[state.pos] in "`[":
        state.push("place", "", 0).meta = {"at": state.pos}
    return False


def _wiki_link(state: "StateInline", silent: bool) -> bool:
    link = _WIKI_LINK.match(state.src, state.pos, state.posMax)
    if not link:
        return False
    if not silent:
        state.push("embed" if link[1] else "wiki", "", 0).content = link[2]
    state.pos = link.end()
    return True
