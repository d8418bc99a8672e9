"""Finding numbers, dice, pools and times."""

import re
from collections.abc import Iterator

from gmdesk.base.names import starting
from gmdesk.base.text import fold
from gmdesk.commands.phrases.durations import NAMED_HOURS
from gmdesk.commands.slots import Slot
from gmdesk.commands.speech import english
from gmdesk.commands.speech.heard import (
    LOOSE,
    Heard,
    Mention,
)
from gmdesk.commands.speech.names import find_named

_DICE = re.compile("[0-9]*d[0-9%f]")


def find_number(heard: Heard, at: int, *, dice: bool) -> Iterator[Mention]:
    piece = heard[at]
    if piece.kind == "dice" and dice:
        yield Mention(piece.word, at + 1, piece.sign)
    elif piece.kind == "number" and piece.word.isdigit():
        value, end = int(piece.word[:12]), at + 1
        if _is_spelled(heard, at) and value >= 20 and value % 10 == 0 and _is_spelled(heard, end):
            value, end = value + int(heard[end].word), end + 1
        if heard[end].word == "hundred":
            value, end = value * 100, end + 1
        yield Mention(str(value), end, piece.sign)
    elif piece.word in ("pair", "couple"):
        yield Mention("2", at + 1)
    elif piece.word in english.ARTICLES:
        yield Mention("1", at + 2 if heard[at + 1].word == "single" else at + 1, "a")


def _is_spelled(heard: Heard, at: int) -> bool:
    return heard[at].kind == "number" and heard.line[heard[at].at].isalpha()


def find_faces(heard: Heard, at: int) -> Iterator[Mention]:
    """Several numbers, or one after `nat`. Any other lone number is a total."""
    faces, end = [], at
    while heard[end].kind == "number" and not heard[end].sign:
        faces.append(heard[end].word)
        if faces[1:] or heard[at - 1].word in ("nat", "natural"):
            yield Mention(" ".join(faces), end + 1)
        end = heard.past_filler(end + 1)


def find_totals(heard: Heard, at: int) -> Iterator[Mention]:
    """`dunna 14, nim got 9`, as `dunna=14 nim=9`."""
    for one in heard.mentions(Slot.GROUP, at):
        place = heard.past_filler(one.end)
        if heard[place].word in ("got", "rolled", "has", "at", "gets", "is", "on", "="):
            place = heard.past_filler(place + 1)
        for number in heard.mentions(Slot.NUMBER, place):
            if not number.sign:
                call = f"{one.value}={number.value}"
                rest = heard.mentions(Slot.TOTALS, heard.past_filler(number.end))
                for more in rest[:2] or [Mention("", number.end)]:
                    yield Mention(
                        f"{call} {more.value}".strip(), more.end, "", one.doubt + more.doubt
                    )


def find_pool(heard: Heard, at: int) -> Iterator[Mention]:
    """Ratings and dice, with `+`, `and`, `plus` or nothing between them."""
    for term in _terms(heard, at):
        yield term
        place = _past_plus(heard, term.end)
        # After any other rating, `/` may lead to one that falls under it.
        if heard[term.end].word == "/" and starting(term.value, heard.known.system.broad_ratings):
            place = term.end + 1
        for more in heard.mentions(Slot.POOL, place)[:4]:
            sign = more.sign or "+"
            # A bare number is a modifier only after a sign, and dice need some joiner.
            if more.sign or not heard[place].word[0].isdigit() or place > term.end:
                yield term._replace(
                    value=f"{term.value}{sign}{more.value}",
                    end=more.end,
                    strain=max(term.strain, more.strain),
                )
        place = heard.past_filler(term.end)
        if heard[place].word in ("plus", "add", "minus") and heard[place + 1].kind == "number":
            sign = "-" if heard[place].word == "minus" else "+"
            yield term._replace(value=term.value + sign + heard[place + 1].word, end=place + 2)


def _past_plus(heard: Heard, at: int) -> int:
    joins = heard[at].word in ("+", "and", "plus", ",", "skill", "with")
    return heard.past_filler(at + 1) if joins else at


def _terms(heard: Heard, at: int) -> Iterator[Mention]:
    piece, spoken = heard[at], heard.known.other_names(Slot.POOL)
    if piece.kind == "dice" or (piece.kind == "number" and piece.sign):
        yield Mention(piece.word, at + 1, piece.sign)
    if _is_spelled(heard, at) and heard[at + 1].kind == "dice" and heard[at + 1].word[0] == "d":
        yield Mention(piece.word + heard[at + 1].word, at + 2)
    if piece.kind == "quoted" and re.fullmatch("[0-9]*d[0-9]+[-+0-9d]*", piece.word):
        yield Mention(piece.word, at + 1)
    if piece.word == "percentile":
        yield Mention("d100", at + 1 + (heard[at + 1].word in ("die", "dice")))
    found = list(find_named(heard, Slot.POOL, at))
    for typed, names, end in found[-1:]:
        loose = end == at + 1 and heard.is_vocabulary(at) and typed != fold(names[0])
        value = spoken.get(typed) or (f'"{typed}"' if " " in typed else typed)
        yield Mention(value, end, strain=LOOSE * loose)


def find_duration(heard: Heard, at: int) -> Iterator[Mention]:
    for span in _span(heard, at):
        yield span
        for more in _span(heard, heard.past_filler(span.end)):
            yield Mention(f"{span.value} {more.value}", more.end, span.sign)


def _span(heard: Heard, at: int) -> Iterator[Mention]:
    piece = heard[at]
    if piece.word == "half" and heard[heard.past_filler(at + 1)].word == "hour":
        yield Mention("30m", heard.past_filler(at + 1) + 1)
    for unit, listed in english.TIMES.items():
        if piece.kind == "number" or piece.word in (*english.ARTICLES, "next"):
            count = piece.word if piece.kind == "number" else "1"
            for end in heard.ends_of(listed, at + 1):
                yield Mention(f"{count}{unit}", end, piece.sign)
        elif piece.sign and heard.ends_of(listed, at):  # As in `--hours 8`.
            number = heard[place := heard.past_filler(at + 1)]
            if number.kind == "number" and not number.sign:
                yield Mention(f"{number.word}{unit}", place + 1)


def find_hour(heard: Heard, at: int) -> Iterator[Mention]:
    word, half = heard[at].word, heard[at + 1].word
    if half in ("am", "pm") and word[0].isdigit():
        yield Mention(word + half, at + 2)
    elif word in NAMED_HOURS or (word[:1].isdigit() and ":" in word):
        yield Mention(word, at + 1)


def find_dice(heard: Heard, at: int) -> Iterator[Mention]:
    return (each for each in heard.mentions(Slot.POOL, at) if _DICE.match(each.value))
