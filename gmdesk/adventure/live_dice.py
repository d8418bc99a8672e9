"""The rolls in running text. Each is offered whole or not at all, as a part would mislead."""

import re
from collections.abc import Iterator

from gmdesk import dice
from gmdesk.adventure.markup.markdown import DIE
from gmdesk.base.errors import Refusal

_RANGE = r"(?:[<>]=|[≤≥])\d{1,4}"
_SUFFIX = (
    rf"(?:(?:ro?|f|!!?p?)?{_RANGE}|[kdf]\d{{1,3}}|(?:[kd][hl]|ro?)\d{{0,3}}"
    r"|!!?p\b|!!?(?=\S*\d| ?[-+*×] ?\d| [a-z]))"
)
_NUMBER = r"\d++(?:,\d{3}(?!\d))*+(?:[.,]\d++)?"
_BRACES = rf"\{{[^{{}}]{{3,80}}+\}}{_SUFFIX}{{1,3}}"
_OPERAND = rf"\(*+(?:{DIE}{_SUFFIX}{{0,5}}|{_BRACES}|{_NUMBER})\)*+"
_OPERATOR = r"(?:\s?[-+*/×÷−–‑xX·]\s?|—)"
_ARITHMETIC = re.compile(rf"(?<![\w.]){_OPERAND}(?:{_OPERATOR}{_OPERAND})*+")
_HAS_DIE = re.compile(r"[dD][\d%]|\ddF")
_IN_DOUBT = re.compile(
    r"—"  # It may be punctuation or a minus.
    r"|^\(*\d+\s[-–]\s"  # `Room 3 - 2d6 rats`
    r"|/\s?\(*\d*[dD]"  # `1d8/1d10` is a choice.
    r"|,(?!\d{3}\b)(?![^{]*\})"  # `2d6+1,2` may be a list.
    r"|\b2[dD]\d+[<>≤≥]"  # `2d6>=6` may be a target for the total.
)
_SEPARATE_ROLLS = re.compile(r"(\d{1,2}x )(\d+[dD]\d+[kd].*)")
"""In prose only dice that keep or drop are surely repeated: `10x 1d6 gold` multiplies."""
_THOUSANDS = re.compile(r",(?![^{]*\})")
_GOES_ON = re.compile(
    r"(?!(?:[cegps]p|ft|k?m|lbs?)\b)[\w\0%]"  # A unit may touch its number: `2d6×10gp`.
    r"|\s?[+*×÷−^]|\s?[<>≤≥]=?\s?\d|=\d|\s[xX]\s|[-–][A-Z(]|\s(?:plus|minus|times)\s"
    rf"|(?:\s[^\W\d]+){{1,2}}\s?\+\s?(?:[^\W\d]+\s){{0,2}}{DIE}"  # `1d8 slashing + 1d6 fire`
)
_BEGAN_EARLIER = re.compile(
    r"(?:[/=#\0]|[\w)]\s?[*×÷−]\s?|[\w)](?:\+|\s\+\s|\s[xX]\s)|\d\s(?:plus|minus|times)\s"
    rf"|{DIE}(?:\s[^\W\d]+){{0,2}}\s?\+\s?(?:[^\W\d]+\s){{0,2}})$"
)
_NEAR = 60
_NOTATION = str.maketrans("xX·‑\xa0\u202f\u2009", "***-   ")


def is_notation(notation: str) -> bool:
    try:
        dice.parse(notation)
    except Refusal:
        return False
    return True


def rolls_in(text: str) -> Iterator[tuple[int, int, str]]:
    """The start, end and notation of each roll. A null character in the text joins two words."""
    if not _HAS_DIE.search(text):
        return
    for found in _ARITHMETIC.finditer(text):
        if not _HAS_DIE.search(found[0]) or len(found[0]) > _NEAR * 2:
            continue
        before = text[max(found.start() - _NEAR, 0) : found.start()]
        if _BEGAN_EARLIER.search(before) or _GOES_ON.match(text, found.end()):
            continue
        start, end = _inside_brackets(text, *found.span())
        written = text[start:end]
        separate = _SEPARATE_ROLLS.fullmatch(written)
        repeats, roll = separate.groups() if separate else ("", written)
        if not _IN_DOUBT.search(written) and is_notation(notation := _as_notation(roll)):
            yield start, end, repeats + notation


def _as_notation(written: str) -> str:
    return _THOUSANDS.sub("", written).translate(_NOTATION)


def _inside_brackets(text: str, start: int, end: int) -> tuple[int, int]:
    """Leaves out the brackets that are the sentence's, as in `7 (2d6)` and `(or 2d6)`."""
    while True:
        written = text[start:end]
        unclosed = written.count("(") - written.count(")")
        if unclosed > 0 and written[0] == "(":
            start += 1
        elif unclosed < 0 and written[-1] == ")":
            end -= 1
        elif written[0] + written[-1] == "()" and is_notation(_as_notation(written[1:-1])):
            start, end = start + 1, end - 1
        else:
            return start, end
