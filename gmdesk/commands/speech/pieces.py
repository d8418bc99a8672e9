"""Cutting a line into words, numbers and dice, without the dress of dice bots and shells."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Literal, NamedTuple

from gmdesk.base.text import fold
from gmdesk.commands.speech.english import FILLER, NUMBERS, PUNCTUATION
from gmdesk.commands.words import STRAIGHT

MAX_PIECES = 80
"""Table talk is read this far. Only free text may run on beyond it."""

_DIE = r"[0-9]{0,12}d(?:[0-9]{1,12}|%|f\b)(?:(?:k[hl]?|d[hl]|ro?|[<>]?=)[0-9]{1,4}|!)*"
_PIECE = re.compile(
    rf"""(?P<quoted>"[^"]*"|(?<![\w'’])['‘][^'‘’]+['’](?!\w))
    |(?P<arrow>-+>|=>|→|>=?)
    |(?P<label>\#(?![0-9]).*)
    |(?P<sign>\+\s?|[-−–])?(?:\[\[)?
     (?P<dice>(?<![^\W\dx]){_DIE}(?:\s?[-+]\s?(?:{_DIE}|[0-9]{{1,4}}))*)(?![0-9])(?:\]\])?
    |(?P<time>[0-9]{{1,2}}:[0-9]{{2}}(?![0-9]))
    |(?P<sign2>\+\s?|[-−–])?
     (?P<number>[0-9]{{1,3}}(?:,[0-9]{{3}})+(?![0-9])|[0-9]+(?:\.[0-9]+)?)
    |(?P<dash>(?<![^\s,(])(?:--?|[—–+]))?(?P<word>[^\W\d_]+(?:['’]t\b)?|['’](?:s|ll|d|re|ve|m)\b)
    |(?P<other>[^\s_@\#])""",
    re.VERBOSE | re.IGNORECASE,
)
_SAME = {
    ">=": "vs",
    "&": "and",
    "—": "-",
    "–": "-",
    "×": "x",
    "'re": "are",
    "|": ",",
}
_BOT_VERBS = {"i": "init", "a": "attack", "ma": "attack", "s": "save", "mc": "check", "ms": "save"}
"""What the first word means after `!` or `/`."""
_POINTED_AT = re.compile(r"\b(?:this|that|each|which|no) one$", re.IGNORECASE)
"""In `this one is hard`, the word is no number."""
_CHAT = re.compile(r"\s*[!/.](?=[^\W\d_])")


class Piece(NamedTuple):
    kind: Literal["word", "number", "dice", "quoted", "label"]
    word: str
    """Folded. A number's is its digits, even if it was spelled out."""
    at: int
    end: int
    sign: str = ""
    """`+` or `-` before a number or a word, or `--` before an option."""
    glued: bool = False
    """No space parts it from the piece before, as in `t2` and `5g`."""

    @property
    def is_filler(self) -> bool:
        return self.kind == "word" and (self.word in FILLER or self.word in PUNCTUATION)


def chat_mark(line: str) -> int:
    """The length of a leading `!` or `/`."""
    return found.end() if (found := _CHAT.match(line)) else 0


@lru_cache(maxsize=4)
def pieces_of(line: str) -> tuple[Piece, ...]:
    return tuple(islice(_pieces(line), MAX_PIECES + 1))


def _pieces(line: str) -> Iterator[Piece]:
    start, end = chat_mark(line), -1
    for found in _PIECE.finditer(line.translate(STRAIGHT), start):
        kind, glued = found.lastgroup or "", found.start() == end
        (at, end), word = found.span(kind), fold(found[kind])
        sign = (found["sign"] or found["sign2"] or found["dash"] or "").strip()
        sign = {"−": "-", "–": "-", "—": "--"}.get(sign, sign)
        if kind == "quoted":
            yield Piece("quoted", word[1:-1].strip(), at, end)
        elif kind == "label":
            yield Piece("label", word, at, end)
        elif kind == "dice":
            yield Piece("dice", word.replace(" ", ""), at, end := found.end(), sign, glued)
        elif kind == "number":
            yield Piece("number", word.replace(",", ""), at, end, sign, glued)
        elif word in NUMBERS and not _POINTED_AT.search(line, max(at - 8, 0), end):
            yield Piece("number", str(NUMBERS[word]), at, end, sign)
        else:
            word = _SAME.get(word, "to" if kind == "arrow" else word)
            word = _BOT_VERBS.get(word, word) if at == start > 0 else word
            # The hyphen of `read-aloud` is only a space.
            if not (word == "-" and glued and line[end : end + 1].isalpha()):
                yield Piece("word", word, at, end, sign, glued)


def is_dressed(line: str) -> bool:
    """It has the marks of a dice bot or a shell, which the documented grammar has no use for."""
    return bool(chat_mark(line)) or any(
        each.kind == "word" and each.sign in ("-", "--") for each in pieces_of(line)
    )


def has_options(line: str) -> bool:
    return any(each.kind == "word" and each.sign == "--" for each in pieces_of(line))


def undressed(line: str) -> str:
    """Without a leading `!` or `/`, an `@`, dashes before an option, or a closing full stop."""
    line = line[chat_mark(line) :].strip()
    head, quote, rest = line.partition('"')
    head = re.sub(r"(?<!\S)(?:@|--)(?=[^\W\d_])", "", head)
    return re.sub(r"(?<=[\w)])\.$", "", head + quote + rest)
