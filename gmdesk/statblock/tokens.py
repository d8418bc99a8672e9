"""Stat block text as words, dice, numbers, marks and bracketed groups."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from gmdesk.base.text import fold
from gmdesk.base.values import Value

Kind = Literal["quoted", "die", "number", "word", "mark", "group", "end"]

QUOTED = r'(?<!\w)"[^"]+"'
SEPARATORS = frozenset(",;|/•·")
DASHES = frozenset("-–—−")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
# Anything that starts like a die is one, so that `d1O` and `d6!` are reported, not misread.
# A `b`, `s` or `w` that touches a die or a number is a unit, and becomes a token of its own.
_TOKEN = (
    rf"(?i)(\s*+)(?:({QUOTED})|(\d*+d(?:\d++(?=[bsw]\b)|\d[\w!]*|%))|(\d++(?=[bsw]?\b))"
    r"|(\w+(?:(?:['’]|-(?!d?\d))\w+)*['’]?)|(\.+|\S))"
)
_KINDS: tuple[Kind, ...] = ("quoted", "die", "number", "word", "mark")
# In `1d6 +2 against fire`, the number is not part of the die.
_AFTER_A_BONUS = frozenset({"to", "hit", "vs", "against", "when", "on", "step", "steps"})
_MAX_LINKS = 4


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

    @property
    def bare(self) -> "Token":
        """The token without its brackets, if they hold just one."""
        return self.inner[0] if len(self.inner) == 1 else self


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
    return sign.text == "+" and not (
        sign.spaced and after.key.removeprefix("to-") in _AFTER_A_BONUS
    )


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
    return "".join(f" {token.text}" if token.spaced else token.text for token in tokens).strip()


def has_die(tokens: Tokens) -> bool:
    return any(token.kind == "die" or has_die(token.inner) for token in tokens)


def is_link(token: Token) -> bool:
    """Whether this may stand between a name and its value, as in `Might: d8`."""
    return token.kind == "mark" and token.text not in "+([{"


def is_signed(tokens: Tokens, index: int) -> bool:
    """Whether a modifier such as `+1` starts here."""
    return at(tokens, index).text in DASHES | {"+"} and at(tokens, index + 1).kind == "number"


def past_links(tokens: Tokens, index: int) -> int:
    """The index after any `:` or dash. A minus that touches its number is a sign, and stays."""
    for _ in range(_MAX_LINKS):
        token = at(tokens, index)
        signed = is_signed(tokens, index) and token.spaced and not tokens[index + 1].spaced
        if signed or not is_link(token):
            break
        index += 1
    return index


def value_end(tokens: Tokens, index: int) -> int:
    """Where the value that starts here ends. `-2`, `2 +1` and `1.5` are each one value."""
    if is_signed(tokens, index):
        return index + 2
    mark, more = at(tokens, index + 1), at(tokens, index + 2)
    split = mark.text in (".", ",") and more.kind == "number" and not (mark.spaced or more.spaced)
    longer = tokens[index].kind == "number" and (split or is_signed(tokens, index + 1))
    return index + (3 if longer else 1)


def phrase_at(tokens: Tokens, index: int, labels: Mapping[str, str]) -> tuple[str, int]:
    """The label whose longest spelling starts here, if any, and the index after it."""
    if at(tokens, index).kind != "word":
        return "", index
    keys = [token.key for token in tokens[index : index + 3]]
    for count in range(len(keys), 0, -1):
        if label := labels.get(" ".join(keys[:count])):
            return label, index + count
    return "", index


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
