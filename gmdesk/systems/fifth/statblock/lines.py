"""A page of text or Markdown as lines of words, each with what its markup said of it."""

import re
from typing import NamedTuple

from gmdesk.statblock.lines import NOTE
from gmdesk.systems.fifth.statblock.wording import without_markup

_LEAD = re.compile(
    r"(?P<quote>[ \t>]*+)(?:\[![\w-]{1,30}\][-+]? ?)?"
    r"(?:(?P<heading>#{1,6}+)(?:[ \t]++|(?=[A-Z]))|"
    # A sign before a number is no bullet: a sum was wrapped there.
    r"(?P<bullet>(?:\*|[-+](?! [0-9]++(?:d[0-9]++)?[ ).,]))[ \t]++|[•·◦▪][ \t]*+))?"
)
_BOLD = re.compile(
    r"(?:[*_]{2,3}|(?:<(?:b|i|em|strong)>){1,2})(?P<name>[^*_<]{1,160}+)"
    r"(?:[*_]{1,3}|(?:</(?:b|i|em|strong)>){1,2})"
)
_BOLD_NOTE = re.compile(r"\*\*Notes:?\*\*:? ++(?=\S)")
_NO_WORDS = re.compile(r"[-=_*~|:+ \t]*+|\\(?:page|column)\w{0,5}|\{\{[^ ]{0,200}+")
_FRAME = re.compile(r"```|~~~|\}\}[ \t]*+$|\{\{monster")
_INLINE_STYLE = re.compile(r"\{\{[\w,:#=%-]{1,100}+ ?|\}\}")


class Line(NamedTuple):
    number: int
    text: str
    heading: int = 0
    """The level of a Markdown heading."""
    bold: str = ""
    """The bold words that it starts with."""
    bullet: bool = False
    quoted: bool = False
    after_gap: bool = False
    """A blank line or a rule stands above it."""
    after_frame: bool = False
    """A fence, a quotation or Homebrewery's braces open or close above it."""


def lines_of(text: str) -> list[Line]:
    lines: list[Line] = []
    gap = frame = False
    for number, written in enumerate(text.split("\n"), 1):
        lead = _LEAD.match(written)
        assert lead
        rest, quoted = written[lead.end() :].strip(), ">" in lead["quote"]
        if _FRAME.match(rest):
            gap = frame = True
            continue
        is_quoted_name = lead["heading"] and rest[:1] == rest[-1:] == '"'
        words = rest if is_quoted_name or rest.startswith(NOTE) else _words(rest)
        if note := _BOLD_NOTE.match(rest):
            words = NOTE + _words(rest[note.end() :])
        if _NO_WORDS.fullmatch(rest) or not words:
            gap = True
            continue
        frame = frame or (gap and bool(lines) and lines[-1].quoted != quoted)
        bold = _BOLD.match(rest)
        name = without_markup(bold["name"]) if bold else ""
        level = len(lead["heading"] or "")
        lines.append(Line(number, words, level, name, bool(lead["bullet"]), quoted, gap, frame))
        gap = frame = False
    return lines


def _words(written: str) -> str:
    text = _INLINE_STYLE.sub(" ", written).replace("::", " ").removesuffix("\\")
    if text.startswith("|"):
        text = text.replace("|", " ")
    return without_markup(text)
