"""The boxes that pairs of tags make, and whether each is to be read aloud or is the GM's."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable

from gmdesk.adventure.markup.markdown import with_fences
from gmdesk.adventure.markup.tags import BRACES, TAG
from gmdesk.base.values import Value

_CODE = re.compile(r"`[^`\n]++`")
_COLONS = r"(?m:^[ \t>]*+:{3,}+[ \t]*+(?P<container>[^\n]*+))"
_MARK = re.compile(f"{TAG.pattern}|{BRACES.pattern}|{_COLONS}", re.IGNORECASE)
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
    lines: range
    """The indexes of the lines that it touches."""

    @property
    def closed(self) -> bool:
        return self.text_end < self.end


def boxes(text: str) -> list[Box]:
    """In the order in which they open. One that is never closed is the GM's, to the text's end."""
    if not any(mark in text for mark in ("<", "{{", ":::")):
        return []
    line_ends = [mark.start() for mark in re.finditer("\n", text)]

    def box(aloud: bool, opening: re.Match[str], text_end: int, end: int) -> Box:
        lines = range(bisect_left(line_ends, opening.start()), bisect_left(line_ends, end) + 1)
        return Box(aloud, *opening.span(), text_end, end, lines)

    found = []
    waiting: defaultdict[str, list[re.Match[str]]] = defaultdict(list)
    for mark in _MARK.finditer(text):
        name = (mark["name"] or ("{{" if mark["container"] is None else ":::")).lower()
        if mark["closes"] or mark[0] == "}}" or mark["container"] == "":
            opening = waiting[name].pop() if waiting[name] else None
            if opening and (whose := _whose(opening)):
                found.append(box(whose == "players", opening, *mark.span()))
        elif name not in _EMPTY_ELEMENTS:
            waiting[name].append(mark)
    for openings in waiting.values():
        found += [box(False, each, len(text), len(text)) for each in openings if _whose(each)]
    return sorted(found, key=lambda each: each.start)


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


def boxes_outside_code(text: str) -> list[Box]:
    """A tag in a fence or between backticks is an example, and makes no box."""
    if not boxes(text):
        return []
    blanked = (
        " " * len(line) if fence else _CODE.sub(lambda code: " " * len(code[0]), line)
        for line, fence in with_fences(text.split("\n"))
    )
    return boxes("\n".join(blanked))


def covered(ranges: Iterable[range]) -> set[int]:
    """Every index in ranges that come in order. Each is added once, as boxes may nest deeply."""
    indexes: set[int] = set()
    reached = 0
    for each in ranges:
        indexes.update(range(max(each.start, reached), each.stop))
        reached = max(reached, each.stop)
    return indexes
