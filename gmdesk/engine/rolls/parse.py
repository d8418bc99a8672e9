"""Splitting a typed pool, such as `might+axes-2`, into names and dice."""

import re
from collections.abc import Callable, Iterable, Iterator

from gmdesk import dice
from gmdesk.base.errors import Refusal
from gmdesk.base.text import Phrase, fold
from gmdesk.base.values import Value
from gmdesk.engine.rolls.pool import Pool, Term
from gmdesk.engine.sheets.damage import DamagePart

_PIECE = re.compile(r'"[^"]*"?|\[[^\]]*\]?|\w+|\s+|.')
_SIGNS = ("+", "-", "−", "–")
_DICE_START = re.compile(r"[0-9({\[*/)]|d\s*[0-9%]|df(?:\b|[kdx][hl]?[0-9])", re.IGNORECASE)
REPEATS = re.compile(r"([0-9]+)[x×]", re.IGNORECASE)
"""The word before a pool that asks for so many separate rolls."""


class Name(Value, frozen=True):
    """A term that only a game can turn into dice."""

    text: str
    sign: int
    at: int | None


def number_in(text: str) -> int | None:
    """The whole number that the text is, with its sign, if it is one."""
    found = re.fullmatch(r"([-+−–]?)\s*([0-9]{1,9})%?", text)
    return int(found[2]) * (-1 if found[1] not in "+" else 1) if found else None


def looks_like_dice(text: str) -> bool:
    return bool(_DICE_START.match(text.lstrip("+-−– ")))


def parse_terms(phrase: Phrase, names: Iterable[str] = ()) -> list[Term | Name]:
    """`names` tells a hyphen within one of them from a minus sign."""
    if len(phrase.text) > dice.MAX_CHARACTERS:
        at = phrase.at + dice.MAX_CHARACTERS
        raise Refusal(f"A roll stops at {dice.MAX_CHARACTERS:,} characters.", at)
    hyphenated = [fold(name) for name in names if "-" in name]
    return [
        _term(sign, text, phrase.at + start)
        for sign, text, start in _signed_parts(phrase.text, hyphenated)
    ]


def with_whole_names(terms: Iterable[Term | Name], whole: Callable[[Name], str]) -> Phrase:
    """Terms written out so that `parse_terms` gives them back, each name as `whole` spells it."""
    text = ""
    for term in terms:
        text += "+" if term.sign > 0 else "-"
        if isinstance(term, Name):
            text += f'"{whole(term)}"'
        else:
            grouped = isinstance(term.expression, dice.Sum)
            if term.label:
                text += str(dice.Labelled(term.expression, term.label))
            else:
                text += f"({term.notation})" if grouped else term.notation
    return Phrase(text.removeprefix("+"))


def dice_terms(phrase: Phrase) -> tuple[Term, ...]:
    """Terms in which no name may stand."""
    terms = []
    for term in parse_terms(phrase):
        if isinstance(term, Name):
            raise Refusal(f"“{term.text}” is not dice or a number, such as 2d6+1.", term.at)
        terms.append(term)
    return tuple(terms)


def amount_pool(parts: Iterable[DamagePart]) -> Pool:
    return Pool(tuple(term for part in parts for term in dice_terms(Phrase(part.dice))))


def within_limits(pool: Pool) -> Pool:
    if len(pool.sizes) > dice.MAX_DICE:
        raise Refusal(f"A roll has at most {dice.MAX_DICE:,} dice.")
    return pool


def _signed_parts(text: str, hyphenated: list[str]) -> Iterator[tuple[int, str, int]]:
    sign, start, depth, last = 1, 0, 0, ""
    for found in _PIECE.finditer(text):
        piece = found[0]
        depth += (piece in ("(", "{")) - (piece in (")", "}"))
        splits = piece in _SIGNS and depth <= 0 and last not in ("*", "/", "×", "÷")
        if splits and hyphenated:
            joined = fold(last + text[found.start() : found.start() + 2])
            splits = not (last.isalpha() and any(joined in name for name in hyphenated))
        if splits:
            if text[start : found.start()].strip():
                yield sign, text[start : found.start()], start
                sign = 1
            sign *= 1 if piece == "+" else -1
            start = found.end()
        last = piece.strip() or last
    yield sign, text[start:], start


def _term(sign: int, text: str, at: int) -> Term | Name:
    at += len(text) - len(text.lstrip())
    text = text.strip()
    if text and not _DICE_START.match(text):
        return Name(text.replace('"', ""), sign, at)
    try:
        expression = dice.parse(text)
    except Refusal as refusal:
        raise Refusal(str(refusal), at + (refusal.at or 0)) from refusal
    if isinstance(expression, dice.Labelled):
        return Term(str(expression.inner), expression.label, sign)
    return Term(str(expression), sign=sign)
