"""HTML tags and Homebrewery's layout marks, and the boxes that pairs of them make."""

import re
from collections import defaultdict

from gmdesk.base.values import Value

_KNOWN = (
    "a|abbr|article|aside|b|big|blockquote|body|br|caption|center|cite|code|col|colgroup|dd|del"
    "|details|div|dl|dt|em|figcaption|figure|font|footer|h[1-6]|header|hr|html|i|iframe|img|ins"
    "|kbd|li|main|mark|nav|noscript|ol|p|pre|q|s|section|small|span|strike|strong|sub|summary|sup"
    "|table|tbody|td|template|tfoot|th|thead|tr|tt|u|ul|gm|dm|secret|spoiler|hidden|note"
)
_ATTRIBUTES = r"""(?:"[^"<]*+"|'[^'<]*+'|[^<>])*+"""
# An unknown name makes a tag only with an attribute or a slash: `<the duke>` is the author's text.
TAG = re.compile(
    rf"<(?=(?:{_KNOWN})[\s/>]|/|[\w-]++\s[^<>=]*+=)"
    rf"(?P<closes>/?)(?P<name>[a-z][\w-]*+)(?=[\s/>])(?P<attributes>{_ATTRIBUTES})>",
    re.IGNORECASE,
)
BRACES = re.compile(r"""\{\{(?P<classes>(?:[^\s"{}]|"[^"\n]*+")*+)[ \t]*+|\}\}""")
"""Homebrewery's `{{note,wide` and the `}}` that ends it."""
STYLES = re.compile(r"\{(?:[\w-]++,)*+[\w-]++:[^\s{}][^{}\n]*+\}")
"""Homebrewery's `{width:100px}`, which follows what it styles."""

_COLONS = r"(?m:^[ \t>]*+:{3,}+[ \t]*+(?P<container>[^\n]*+))"
_MARK = re.compile(f"{TAG.pattern}|{BRACES.pattern}|{_COLONS}", re.IGNORECASE)
_LAYOUT_LINE = re.compile(
    r"\s*+(?:\\(?:page|column)(?:break)?|:++|:{3,}+[^:]*+|\{[\w,-]++\}|\^[a-z0-9-]++"
    rf"|\{{\{{pageNumber[^{{}}]*+\}}\}}|(?:(?:{TAG.pattern}|{BRACES.pattern})\s*+)++)?"
    rf"\s*+(?:{STYLES.pattern})?\s*+",
    re.IGNORECASE,
)
_EMPTY_ELEMENTS = ("br", "col", "hr", "img", "input", "link", "meta", "source")
_GM_ELEMENTS = ("details", "template", "noscript", "del", "s", "strike")
_GM_CLASS = re.compile(
    r"(?<![a-z])(?:[gd]m(?:only|notes?)?|keeper|referee|secrets?|spoilers?|hidden|hide|invisible"
    r"|private|notes?|footnote|comment|sidebar|artist|monster|stat-?block)(?![a-z])"
    r"""|display\s*:\s*"?none|(?:opacity|font-size)\s*:\s*0(?![.\d])|color\s*:\s*transparent""",
    re.IGNORECASE,
)
_NOT_A_CLASS = re.compile(
    r"""\b(?:href|src|alt|title)\s*=\s*(?:"[^"]*"|'[^']*'|\S*)|overflow[\w-]*\s*:\s*hidden"""
)
_ALOUD_CLASS = re.compile(
    r"(?<![\w-])(?:descripti(?:on|ve)|read[-_]?aloud|boxed(?:-?text)?)(?![\w-])", re.IGNORECASE
)


class Box(Value, frozen=True):
    """Text that its marks set apart, to be read aloud or else for the GM. Places are offsets."""

    aloud: bool
    start: int
    text_start: int
    text_end: int
    end: int

    @property
    def closed(self) -> bool:
        return self.text_end < self.end


def is_layout(line: str) -> bool:
    """Whether a line holds no words: only marks such as `\\page`, `</div>` or a block's `^id`."""
    return bool(_LAYOUT_LINE.fullmatch(line))


def boxes(text: str) -> list[Box]:
    """In the order in which they open. One that is never closed is the GM's, to the text's end."""
    if not any(mark in text for mark in ("<", "{{", ":::")):
        return []
    found = []
    waiting: defaultdict[str, list[re.Match[str]]] = defaultdict(list)
    for mark in _MARK.finditer(text):
        name = (mark["name"] or ("{{" if mark["container"] is None else ":::")).lower()
        if mark["closes"] or mark[0] == "}}" or mark["container"] == "":
            opening = waiting[name].pop() if waiting[name] else None
            if opening and (whose := _whose(opening)):
                found.append(Box(whose == "players", *opening.span(), *mark.span()))
        elif name not in _EMPTY_ELEMENTS:
            waiting[name].append(mark)
    for openings in waiting.values():
        found += [Box(False, *o.span(), len(text), len(text)) for o in openings if _whose(o)]
    return sorted(found, key=lambda box: box.start)


def _whose(opening: re.Match[str]) -> str:
    """`gm`, `players`, or nothing for a mark that only lays the page out."""
    name = (opening["name"] or "").lower()
    written = opening["attributes"] or opening["classes"] or opening["container"] or ""
    classes = _NOT_A_CLASS.sub("", written)
    if name in _GM_ELEMENTS or _GM_CLASS.search(f"{name} {classes}"):
        return "gm"
    if _ALOUD_CLASS.search(classes):
        return "players"
    return "gm" if name == "aside" or opening["container"] else ""
