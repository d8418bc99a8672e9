"""A page of text, Markdown or HTML as lines of words, each with what its markup said of it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gmdesk.statblock.lines import NOTE
from gmdesk.systems.fifth.statblock.labels import label_named
from gmdesk.systems.fifth.statblock.wording import words_in
from gmdesk.systems.fifth.words import ABILITIES

_LEAD = re.compile(
    r"(?P<quote>[ \t>]*+)(?:\[![\w-]{1,30}\][-+]? ?)?"
    r"(?:(?P<heading>#{1,6}+)(?:[ \t]++|(?=[A-Z]))|"
    # A sign before a number is no bullet: a sum was wrapped there.
    r"(?P<bullet>(?:\*|[-+](?! [0-9]++(?:d[0-9]++)?[ ).,]))[ \t]++|[•·◦▪][ \t]*+))?"
)
_BOLD = re.compile(
    r"(?:[*_]{2,3}|(?:<(?:b|i|u|em|strong)>){1,3})(?P<name>[^*_<]{1,160}+)"
    r"(?:[*_]{1,3}|(?:</(?:b|i|u|em|strong)>){1,3})"
)
_BOLD_NOTE = re.compile(r"\*\*Notes:?\*\*:? ++(?=\S)")
_NO_WORDS = re.compile(r"[-=_*~|:+ \t]*+|\\(?:page|column)\w{0,5}|\{\{[^ ]{0,200}+|\^[\w-]{1,40}")
_FRAME = re.compile(r"```|~~~|\}\}[ \t]*+$|\{\{monster")
_INLINE_STYLE = re.compile(r"\{\{[\w,:#=%-]{1,100}+ ?|\}\}")
_TAG = re.compile(r"(?i)<(/?)(h[1-6r]|p|br|li|tr|table|div)(?:[ /][^<>]{0,300})?>")
_COMMENT = re.compile(r"<!--(?:(?!<!--|-->).){0,5000}+-->", re.DOTALL)
_AS_MARKDOWN = {
    **{f"h{level}": f"\n{'#' * level} " for level in range(1, 7)},
    **dict.fromkeys(("p", "hr", "div"), "\n\n"),
    "li": "\n- ",
}
_LOST_SPACE = re.compile(
    r"([a-z)][.:](?=[A-Z][a-z ])|\bHit:(?=[0-9])|\b(?:Weapon|Spell)(?=Attack)"
    r"|^(?:Damage|Condition|Saving|Armor|Hit)(?=[A-Z][a-z])"
    r"|(?:^Languages|^Senses|^Skills|Throws|Immunities|Resistances|Vulnerabilities)(?=\w))"
)
"""Copying from a PDF loses the space where bold or italics end."""
_CELL_MARK = re.compile(r"\|(?![^\[\]|]{1,200}\]\])")
"""The bar in `[[page|words]]` parts no cells."""
_MAX_COLUMNS = 20


class Line(NamedTuple):
    number: int
    text: str
    heading: int = 0
    """The level of a heading."""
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
    for number, written in _by_label(_as_markdown(text)):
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
        # In Markdown a quotation's paragraph may run on without the mark.
        quoted = quoted or (not gap and bool(lines) and lines[-1].quoted and not lead["heading"])
        frame = frame or (gap and bool(lines) and lines[-1].quoted != quoted)
        bold = _BOLD.match(rest)
        name = words_in(bold["name"]) if bold else ""
        level = len(lead["heading"] or "")
        lines.append(Line(number, words, level, name, bool(lead["bullet"]), quoted, gap, frame))
        gap = frame = False
    return lines


def _as_markdown(text: str) -> Iterator[tuple[int, str]]:
    """One line of HTML may be several of Markdown. They keep its number."""
    in_table = False
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    for number, written in enumerate(text.split("\n"), 1):
        tags = "<" in written and _TAG.findall(written)
        in_table = in_table or any(tag == ("", "table") for tag in tags or ())
        if not (tags or in_table) or written.lstrip("> ").startswith(("|", NOTE, '## "')):
            yield number, written
            continue
        quote = "> " if written.lstrip().startswith(">") else ""
        pieces = _TAG.sub(_mark_of, written.lstrip("> \t")).split("\n")
        # The line's own start and end are breaks already.
        pieces = pieces[not pieces[0].strip() : len(pieces) - (not pieces[-1].strip())]
        yield from ((number, quote + each) for each in pieces if _words(each) or not in_table)
        in_table = in_table and ("/", "table") not in (tags or ())


def _mark_of(tag: re.Match[str]) -> str:
    name = tag[2].lower()
    return "\n" if tag[1] and name != "div" else _AS_MARKDOWN.get(name, "\n")


def _by_label(lines: Iterator[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """A table with stats across its top, such as `AC | HP | Speed`, as a line for each cell."""
    labels: list[str] = []
    for number, written in lines:
        quote, bar, row = written.partition("|")
        is_row = bar and not quote.strip("> \t") and row.count("|") <= _MAX_COLUMNS
        cells = _CELL_MARK.split(row.rstrip().removesuffix("|")) if is_row else []
        if labels and len(cells) == len(labels):
            for label, cell in zip(labels, cells, strict=True):
                if not _NO_WORDS.fullmatch(cell):
                    yield number, quote + (f"{label}: {cell}" if label else f"###### {cell}")
            continue
        labels = _labels_in(cells)
        if not labels:
            yield number, written


def _labels_in(cells: list[str]) -> list[str]:
    """Those of a table's head, if it has Hit Points. That of a column of names is empty."""
    words = [words_in(cell) for cell in cells]
    stats = [label_named(each) for each in words]
    if "Hit Points" not in stats or len(set(stats) - {"", *ABILITIES}) < 2:
        return []
    has_values = any(re.search("[0-9]", each) for each in words)
    return [] if has_values else [words[0] if stats[0] else "", *words[1:]]


def _words(written: str) -> str:
    text = _INLINE_STYLE.sub(" ", written).replace("::", " ").removesuffix("\\")
    if text.startswith("|"):
        text = _CELL_MARK.sub(" ", text)
    return _LOST_SPACE.sub(r"\1 ", words_in(text))
