"""The styles and links inside a paragraph or a cell."""

import re
from collections.abc import Iterator

from gmdesk.adventure.content.blocks import Inline
from gmdesk.adventure.content.inline_rules import parser
from gmdesk.adventure.content.layout import chunk_end
from gmdesk.adventure.markup.markdown import wiki_parts
from gmdesk.base.text import clean_line
from gmdesk.base.values import Value, replace

_BROKEN_WORD = re.compile(r"\w-$")
_STYLES = {"strong": "bold", "em": "italic", "s": "struck", "mark": "highlighted"}


class LinkTarget(Value, frozen=True):
    address: str
    """Empty for a picture, which leads nowhere."""
    wiki: bool = False


def plain(markdown: str, *, backticks: bool = False) -> str:
    """The words alone. Plain text cannot show that some are struck out, so those are left out."""
    return "".join(
        f"`{inline.text}`" if inline.code and backticks else inline.text
        for inline, _ in styled(markdown, 0)
        if not inline.struck
    )


def styled(markdown: str, line: int) -> list[tuple[Inline, LinkTarget | None]]:
    """Runs of one style, each with the address that the author linked it to."""
    runs: list[tuple[Inline, LinkTarget | None]] = []
    while markdown:
        end = chunk_end(markdown)
        for inline, target in _runs(markdown[:end], line):
            before = runs[-1][0].text if runs else ""
            if before and not inline.code and runs[-1] == (replace(inline, text=before), target):
                runs[-1] = replace(inline, text=before + inline.text), target
            else:
                runs.append((inline, target))
        markdown = markdown[end:]
    return runs


def _runs(markdown: str, first_line: int) -> Iterator[tuple[Inline, LinkTarget | None]]:
    depths = dict.fromkeys(_STYLES.values(), 0)
    line, before = first_line, ""
    breaks = False
    around: LinkTarget | None = None
    for token in parser().parseInline(markdown)[0].children or ():
        text, target = clean_line(token.content), around
        name, _, side = token.type.partition("_")
        if style := _STYLES.get(name):
            depths[style] = depths[style] + 1 if side == "open" else max(depths[style] - 1, 0)
        match token.type:
            case "place":
                line = first_line + markdown.count("\n", 0, token.meta["at"])
            case "link_open":
                around = LinkTarget(str(token.attrs["href"]))
            case "link_close":
                around = None
            case "wiki":
                address, text = wiki_parts(text)
                target = LinkTarget(address, wiki=True)
            case "image" | "embed":
                text, target = f"[{text.partition('|')[0] or 'image'}]", LinkTarget("")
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
            inline = Inline(text, code=code, line=line if code or target else 0)
            yield replace(inline, **{style: depth > 0 for style, depth in depths.items()}), target
