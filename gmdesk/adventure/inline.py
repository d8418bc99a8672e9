"""The styles, links and dice inside a paragraph or a cell."""

import re
from collections.abc import Iterator

from gmdesk.adventure.adventure import Scene
from gmdesk.adventure.content import Code, Dice, Link, Span, Spans, ToCast
from gmdesk.adventure.inline_rules import parser
from gmdesk.adventure.layout import cut
from gmdesk.adventure.links import Links
from gmdesk.adventure.live_dice import rolls_in
from gmdesk.adventure.markup import wiki_parts
from gmdesk.base.text import clean_line
from gmdesk.base.values import Value, replace

_BROKEN_WORD = re.compile(r"\w-$")
_STYLES = {"strong": "bold", "em": "italic", "s": "struck", "mark": "highlighted"}


class _Target(Value, frozen=True):
    address: str
    wiki: bool = False


def spans(markdown: str, line: int, scene: Scene, links: Links) -> Spans:
    styled = _styled(markdown, line)
    # Dice are sought in the whole text, since a roll may change style midway: `**2d8** × 50`.
    text, starts = "", []
    for span, _ in styled:
        if text[-1:].isalnum() and span.text[0].isalnum():
            text += "\0"
        starts.append(len(text))
        text += span.text
    rolls = list(rolls_in(text))
    found: list[Span] = []
    for (span, target), at in zip(styled, starts, strict=True):
        if target:
            follow = links.wiki if target.wiki else links.ordinary
            link = follow(target.address, scene) if target.address else None
            found.append(replace(span, link=link))
        elif span.code:
            found.append(replace(span, link=Code(span.text)))
        else:
            own = [
                (max(start - at, 0), end - at, Dice(notation))
                for start, end, notation in rolls
                if start < at + len(span.text) and end > at
            ]
            found += _live(span, own, links)
    return tuple(found)


def plain(markdown: str, *, backticks: bool = False) -> str:
    """The words alone. Plain text cannot show that some are struck out, so those are left out."""
    return "".join(
        f"`{span.text}`" if span.code and backticks else span.text
        for span, _ in _styled(markdown, 0)
        if not span.struck
    )


def _live(span: Span, rolls: list[tuple[int, int, Dice]], links: Links) -> Iterator[Span]:
    """Running text, with its dice and its mentions of the cast picked out."""
    found: list[tuple[int, int, Link]] = [
        (*name.span(), ToCast(links.mentions[name[1]]))
        for name in links.mention.finditer(span.text)
    ]
    at = 0
    for start, end, link in sorted([*found, *rolls], key=lambda each: each[0]):
        if start > at:
            yield replace(span, text=span.text[at:start])
        if start >= at:
            yield replace(span, text=span.text[start:end], link=link)
            at = end
    if at < len(span.text):
        yield replace(span, text=span.text[at:])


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
    depths = dict.fromkeys(_STYLES.values(), 0)
    line, before = first_line, ""
    breaks = False
    around: _Target | None = None
    for token in parser().parseInline(markdown)[0].children or ():
        text, target = clean_line(token.content), around
        name, _, side = token.type.partition("_")
        if style := _STYLES.get(name):
            depths[style] = depths[style] + 1 if side == "open" else max(depths[style] - 1, 0)
        match token.type:
            case "place":
                line = first_line + markdown.count("\n", 0, token.meta["at"])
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
                text = "" if _BROKEN_WORD.match(before[-2:]) or not before else " "
            case "hardbreak":
                text = "\n"
            case "tagbreak":
                breaks = True
        if breaks and (text := text.lstrip()):
            # However many tags stand between two lines, they make one break.
            text, breaks = f"\n{text}" if before.strip() else text, False
        if text:
            code, before = token.type == "code_inline", text
            span = Span(text, code=code, line=line if code or target else 0)
            yield replace(span, **{style: depth > 0 for style, depth in depths.items()}), target
