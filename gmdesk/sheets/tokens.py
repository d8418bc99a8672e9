"""Stat block text as words, dice, numbers, marks and bracketed groups."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from gmdesk.base.text import fold
from gmdesk.base.values import Value

Kind = Literal["quoted", "die", "number", "word", "mark", "group", "end"]

QUOTED = r'(?<!\w)"[^"]+"'
SEPARATORS = frozenset(",;|/•·")
DASHES = frozenset("-–—−")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
# Anything that starts like a die is one, so that `d1O` is reported and not taken for a word.
_TOKEN = (
    rf"(?i)(\s*+)(?:({QUOTED})|(\d*+d(?:\d++(?=[bsw]\b)|\d\w*|%))|(\d++(?=[bsw]?\b))"
    r"|(\w+(?:(?:['’]|-(?!d?\d))\w+)*['’]?)|(\.+|\S))"
)
_KINDS: tuple[Kind, ...] = ("quoted", "die", "number", "word", "mark")
# In `1d6 +2 to hit`, the number is not part of the die.
_AFTER_A_BONUS = frozenset({"to", "to-hit", "hit", "vs", "against", "when", "on", "step", "steps"})


class Token(Value, frozen=True):
    kind: Kind
    text: str
    line: int = 0
    spaced: bool = True
    """Whether space, or the start of a line, comes before it."""
    inner: tuple["Token", ...] = ()

    @property
    def key(self) -> str:
        return fold(self.text)

    @property
    def is_value(self) -> bool:
        return self.kind in ("die", "number")


Tokens = Sequence[Token]
END = Token("end", "")


def at(tokens: Tokens, index: int) -> Token:
    return tokens[index] if 0 <= index < len(tokens) else END


def scan(text: str, line: int = 0) -> list[Token]:
    """The tokens of one line."""
    tokens: list[Token] = []
    for found in re.finditer(_TOKEN, text.rstrip()):
        group = found.lastindex or 0
        tokens.append(Token(_KINDS[group - 2], found[group], line, bool(found[1]) or not tokens))
    return gathered(tokens)


def gathered(tokens: Tokens) -> list[Token]:
    """With `d12 + d2` as one die, and each outermost pair of brackets as one group."""
    return _grouped(_unboxed(_summed(tokens)))


def _summed(tokens: Tokens) -> list[Token]:
    result = []
    start = 0
    while start < len(tokens):
        first, end = tokens[start], start + 1
        while first.kind == "die" and _adds(tokens, end):
            end += 2
        text = spelled(tokens[start:end])
        result.append(Token(first.kind, text, first.line, first.spaced, first.inner))
        start = end
    return result


def _adds(tokens: Tokens, index: int) -> bool:
    sign, term, after = (at(tokens, index + offset) for offset in range(3))
    if term.kind != "number":
        return sign.text == "+" and term.kind == "die"
    if sign.text in DASHES:
        return not term.spaced or after.kind != "word"
    return sign.text == "+" and not (sign.spaced and after.key in _AFTER_A_BONUS)


def _unboxed(tokens: Tokens) -> list[Token]:
    """`[d4]` is just a die."""
    result: list[Token] = []
    for token in tokens:
        opener, die = at(result, len(result) - 2), at(result, len(result) - 1)
        if die.kind == "die" and _CLOSERS.get(opener.text) == token.text:
            result[-2:] = [Token("die", die.text, die.line)]
        else:
            result.append(token)
    return result


def _grouped(tokens: Tokens) -> list[Token]:
    closed_at: dict[int, int] = {}
    opened: list[int] = []
    for index, token in enumerate(tokens):
        if token.text in _CLOSERS:
            opened.append(index)
        elif opened and token.text == _CLOSERS[tokens[opened[-1]].text]:
            closed_at[opened.pop()] = index
    result = []
    start = 0
    while start < len(tokens):
        first, end = tokens[start], closed_at.get(start, start)
        inner = tuple(tokens[start + 1 : end])
        if end > start:
            first = Token(
                "group", spelled(tokens[start : end + 1]), first.line, first.spaced, inner
            )
        result.append(first)
        start = end + 1
    return result


def spelled(tokens: Iterable[Token]) -> str:
    return "".join(" " * token.spaced + token.text for token in tokens).strip()


def has_die(tokens: Tokens) -> bool:
    return any(token.kind == "die" or has_die(token.inner) for token in tokens)


def is_link(token: Token) -> bool:
    """Whether this may stand between a name and its value, as in `Agility: d8`."""
    return token.kind == "mark" and token.text not in "+([{"


def trimmed(tokens: Tokens) -> Tokens:
    """Without the punctuation at either end."""
    kept = [
        index
        for index, token in enumerate(tokens)
        if token.text not in SEPARATORS | DASHES and token.text[0] not in ":=.…→"
    ]
    return tokens[kept[0] : kept[-1] + 1] if kept else ()


def pieces(tokens: Tokens, marks: Iterable[str]) -> list[Tokens]:
    """The runs between any of these marks, leaving out empty ones."""
    cuts = set(marks)
    runs: list[list[Token]] = [[]]
    for token in tokens:
        if token.text in cuts:
            runs.append([])
        else:
            runs[-1].append(token)
    return [run for run in runs if run]
