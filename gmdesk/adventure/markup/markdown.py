"""The little Markdown that must be known to find scenes without parsing them."""

import html
import re
from collections.abc import Iterator, Sequence

from gmdesk.adventure.markup.tags import BRACES, STYLES, TAG
from gmdesk.base.text import clean_line, shortened
from gmdesk.base.values import Value

HEADING = re.compile(r"\s*+(#{1,6})\s++(?=\S)")
LIST_MARK = re.compile(r"\s*+(?:[-*+•]|\d{1,3}[.)])\s++(?:\[.\]\s++)?")
# A quotation may open on the line of a list item, but `- > 10` means more than ten.
_QUOTE_MARKS = re.compile(rf"(?:(?:\s*+>|(?:{LIST_MARK.pattern})++>(?! ?[=\d])) ?)*+")
DIE = r"\d{0,4}[dD](?:\d{1,5}|%|(?<=\dd)F)"

# A longer run of tildes is an ornament in pasted text.
_FENCE = re.compile(
    rf"((?:[\s>]++|{LIST_MARK.pattern})*+)(`{{3,}}+(?!.*`)|~{{3,4}}+(?!.*~))\s*+(\w*)"
)
_MAX_TITLE = 200
_WIKI_LINK = re.compile(r"\[\[([^\[\]]+)\]\]")
_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^()]*\)")
_STYLE = re.compile(r"\\(\W|_)|[*`]|==|~~|(?<!\w)_+|_+(?!\w)")
_NO_PART_OF_A_TITLE = re.compile(
    rf"\[\^[^\[\]]*\]|\s\^[\w-]+\s*$|\{{#[\w-]+\}}|{BRACES.pattern}|{STYLES.pattern}"
)
_BLOCK_ID = re.compile(r"#?\^[A-Za-z0-9-]+\s*$")


class Fence(Value, frozen=True):
    language: str
    body: tuple[str, ...]
    closed: bool

    @property
    def length(self) -> int:
        """In lines, with its own marks."""
        return len(self.body) + (2 if self.closed else 1)


def fence_at(lines: Sequence[str], start: int) -> Fence | None:
    """The fenced block that opens on this line. One in a quotation ends with the quotation."""
    opening = _FENCE.match(lines[start])
    if not opening:
        return None
    prefix, marks, language = opening.groups()
    quoted = ">" in prefix
    body: list[str] = []
    for index in range(start + 1, len(lines)):
        line = lines[index]
        if quoted and not line.lstrip().startswith(">"):
            break
        bare = line.strip(" \t\xa0>" if quoted else None)
        if bare.startswith(marks) and not bare.strip(marks[0]):
            return Fence(language.lower(), tuple(body), closed=True)
        body.append(line.removeprefix(prefix) if bare else "")
    return Fence(language.lower(), tuple(body), closed=False)


def with_fences(lines: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each line, with the line that opened the fence that it is in, or else with nothing."""
    opening, end = "", 0
    for index, line in enumerate(lines):
        if index >= end:
            fence = fence_at(lines, index)
            opening, end = (line, index + fence.length) if fence else ("", 0)
        yield line, opening


def quote_marks(line: str) -> str:
    """The `>` marks that a line starts with."""
    marks = _QUOTE_MARKS.match(line)
    return marks[0] if marks else ""


def wiki_parts(link: str) -> tuple[str, str]:
    """The target and the words to show, for what stands between `[[` and `]]`."""
    target, _, alias = " ".join(link.split()).replace("\\|", "|").partition("|")
    # A link to a block, `Note#^id` or `Note^id`, leads to the top of its page.
    target = _BLOCK_ID.sub("", target).strip()
    page, *headings = target.split("#")
    words = alias or (headings[-1] if headings else page.rpartition("/")[2])
    return target or "#", words.strip() or "this page"


def plain_title(markdown: str) -> str:
    """A heading or a header cell without its markup."""
    text = TAG.sub(lambda tag: " " if tag["name"].lower() == "br" else "", markdown)
    text = _WIKI_LINK.sub(lambda link: wiki_parts(link[1])[1], text)
    text = shortened(_LINK.sub(r"\1", text), _MAX_TITLE)
    text = _STYLE.sub(r"\1", _NO_PART_OF_A_TITLE.sub("", re.sub(r"\{\{(\w+)\}\}", r"\1", text)))
    return " ".join(clean_line(html.unescape(text)).split())
