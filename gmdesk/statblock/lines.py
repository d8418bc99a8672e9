"""Text as lines of tokens, with Markdown and forum markup taken off."""

import re

from gmdesk.base.text import clean
from gmdesk.base.values import Value, replace
from gmdesk.statblock.markup import without_markup_but_in_quotes
from gmdesk.statblock.tokens import (
    Token,
    scan,
)
from gmdesk.statblock.vocabulary import KIT_SECTIONS, Vocabulary

NOTE = "Notes: "
"""What follows this on a line is kept word for word, whatever it looks like."""

# A plus is no bullet before a die or a closing bracket: a sum was wrapped there.
_BULLET = r"[-*–—]\s+|\+\s++(?![dD]\d|[^(]*\))|[•·◦▪‣●○■]\s*|\d{1,2}[.)]\s+"
_LEAD = rf"([\s>]*+)(?:(#{{1,6}})(?:\s+|(?=[^\W\d]))|({_BULLET}))?"
_BOLD = r"(?i)\*\*|__|==|\[b\]|\[!|<(?:b|strong|h[1-6])>"
_ALL_BOLD = re.compile(r"(?:\*\*|__|</\w+>|\[/b\])\s*$")
_LABELLED = re.compile(r"(?i)((?:limited )?[a-z]+)( *[|=\t] *| +)([^|=\t:]+)")
_KIT_LIST = re.compile(r"(?i)[0-9]|[^.]*(?:,[^.]*| [0-9]+(?: per \w+| ?/ ?\w+))\.?$")
_KIT_COLUMN = re.compile(r"(?i)qty|quantity|count|number|amount|weight|cost|value|notes?|per|max")
_BROKEN_WORD = r"(?<![\w-])([^\W\d_]{2,}+)[-\xad‐] *+(\n\s*+)(?![dD][\d%])([^\W\d_]{2,}+)\b(:?)"
_RULE = r"[\s>]*+(?:(?:```|~~~)[\w\s`~-]*|[-=_*~|:+,;\s]*)"


class Line(Value, frozen=True):
    number: int
    text: str
    tokens: list[Token]
    heading: int = 0
    """The level of a Markdown heading."""
    bullet: bool = False
    indent: int = 0
    bold: bool = False
    is_note: bool = False

    def with_text(self, text: str) -> "Line":
        return replace(self, text=text, tokens=scan(text, self.number))


def lines_of(text: str, vocab: Vocabulary) -> list[Line]:
    """The lines that say something. Blank lines mean nothing, as pasting adds and loses them."""
    lines: list[Line] = []
    raw = re.sub(_BROKEN_WORD, lambda broken: _mended(broken, vocab), clean(text)).split("\n")
    start = _past_front_matter(raw, vocab)
    for number, written in enumerate(raw[start:], start + 1):
        if not re.fullmatch(_RULE, written):
            lines.append(_line(number, written, vocab))
        elif lines and lines[-1].number == number - 1 and written.startswith("==="):
            lines[-1] = replace(lines[-1], bold=True)
    return [line for line in lines if line.text]


def _mended(broken: re.Match[str], vocab: Vocabulary) -> str:
    """A word that was hyphenated at a margin goes whole on its first line."""
    head, gap, tail, colon = broken.groups()
    labelled = head.lower() in vocab.all_sections or (colon and tail.lower() in vocab.all_sections)
    runs_on = tail.islower() or (head + tail).isupper()
    return f"{head}{tail}{colon}{gap}" if runs_on and not labelled else broken[0]


def _past_front_matter(raw: list[str], vocab: Vocabulary) -> int:
    """Front matter is skipped, unless the stats are in it."""
    rules = [index for index, line in enumerate(raw) if line.strip() == "---"][:2]
    if len(rules) < 2 or any(line.strip() for line in raw[: rules[0]]):
        return 0
    inside = raw[rules[0] + 1 : rules[1]]
    return 0 if any(vocab.labels_in(scan(line)) for line in inside) else rules[1] + 1


def _line(number: int, written: str, vocab: Vocabulary) -> Line:
    lead = re.match(_LEAD, written)
    assert lead is not None
    text = written[lead.end() :].strip()
    if text[: len(NOTE)].lower() == NOTE.lower():
        return Line(number, text[len(NOTE) :].strip(), [], is_note=True)
    bold = bool(re.match(_BOLD, text))
    text = without_markup_but_in_quotes(text).replace("\xa0", " ").strip("= " if bold else " ")
    if lead[2]:
        text = text.rstrip("# ")
    text = text.strip().removeprefix("|").removesuffix("|").strip()
    if not lead[2]:
        text = _with_colon(text, vocab, bold=bold and not _ALL_BOLD.search(written))
    heading, indent = len(lead[2] or ""), len(lead[1].replace(">", "").expandtabs(4))
    return Line(number, text, scan(text, number), heading, bool(lead[3]), indent, bold)


def _with_colon(text: str, vocab: Vocabulary, *, bold: bool) -> str:
    """Prose may open with `Gear` or `Uses`, so these need a colon. Other marks do as well."""
    if not (found := _LABELLED.fullmatch(text)):
        return text
    label, mark, value = found[1].lower(), found[2].strip(" "), found[3]
    if KIT_SECTIONS.get(label) in ("Gear", "Uses") and not _KIT_COLUMN.fullmatch(value.strip()):
        is_list = bool(mark or bold or _KIT_LIST.match(value))
    else:
        is_list = mark == "|" and label in vocab.stats and value[0].isdigit()
    return f"{found[1]}: {value}" if is_list else text
