"""Finding the names that the table knows, new names and free text."""

import re
from collections.abc import Iterator

from gmdesk.base.names import matching
from gmdesk.base.text import fold
from gmdesk.commands.slots import Slot
from gmdesk.commands.speech import english
from gmdesk.commands.speech.heard import (
    BARE,
    LEAST_LETTERS,
    LOOSE,
    MARKED_OFF,
    MAX_DOUBTFUL,
    MAX_NAME_WORDS,
    Heard,
    Mention,
)
from gmdesk.engine.state.character import family

_INFLECTED = (Slot.CAST, Slot.WEAPON, Slot.FEATURE, Slot.SPELL)
_CAMEL = re.compile("(?<=[a-z])(?=[A-Z])")


def find_named(heard: Heard, slot: Slot, at: int) -> Iterator[tuple[str, list[str], int]]:
    """Each run of pieces from here that means some names: its text, the names, and its end."""
    if heard[at].kind not in ("word", "quoted") or heard[at].word in english.PUNCTUATION:
        return
    for end in range(at + 1, min(at + MAX_NAME_WORDS, heard.length) + 1):
        typed = fold(heard.typed(at, end))
        forms = english.singulars(typed) if slot in _INFLECTED else (typed,)
        forms += (typed.replace("-", " "),) if "-" in typed else ()
        spaced = _CAMEL.sub(" ", heard.typed(at, end)).lower()  # As in `sleightOfHand`.
        forms += (spaced,) if spaced != typed and slot != Slot.WHO else ()
        found = [(form, heard.known.starting(slot, form)) for form in forms]
        for form, started in found:
            names = matching(form, started)
            if names and _may_name(heard, slot, form, names, at, end):
                yield form, names, end
                break
        if heard[at].kind == "quoted" or not any(started for _, started in found):
            return


def _may_name(heard: Heard, slot: Slot, typed: str, names: list[str], at: int, end: int) -> bool:
    last, least = heard[end - 1], LEAST_LETTERS + (slot == Slot.EFFECT)
    if last.kind == "quoted" or typed == fold(names[0]):
        return True
    if last.word in english.SMALL_WORDS or last.is_filler:
        # In `will+lore` it is no plan.
        return slot == Slot.POOL and not {"+", "/"}.isdisjoint(
            (heard[at - 1].word, heard[end].word)
        )
    if any(f" {typed} " in f" {fold(name).replace(',', '')} " for name in names):
        return True
    if slot == Slot.CAST or last.kind == "number" or len(last.word) < least:
        return False
    return slot in (Slot.POOL, Slot.LEVEL, Slot.HELD_EFFECT) or not heard.is_vocabulary(end - 1)


def find_known_name(heard: Heard, at: int, slot: Slot) -> Iterator[Mention]:
    spoken, quoted = heard.known.other_names(slot), heard.quoted
    sign = heard[at].sign if slot in (Slot.EFFECT, Slot.HELD_EFFECT) else ""
    if (
        slot == Slot.WEAPON
        and heard[at].kind == "word"
        and heard[at].word not in english.SMALL_WORDS
    ):
        for name in heard.known.weapons_ending(heard[at].word):
            yield Mention(quoted(name), at + 1, strain=LOOSE)
    if slot == Slot.HELD_EFFECT and heard[at].word.startswith("un"):
        for name in heard.known.starting(slot, heard[at].word[2:]) if heard[at].word[5:] else ():
            yield Mention(quoted(name), at + 1, "-")
    for typed, names, end in find_named(heard, slot, at):
        names = list(dict.fromkeys(spoken.get(name, name) for name in names))
        if slot in (Slot.WEAPON, Slot.FEATURE) and names[1:]:  # Whose it is will settle which.
            yield Mention(quoted(typed), end)
            continue
        for name in names[:MAX_DOUBTFUL]:
            written = name if slot == Slot.SCENE else quoted(name)
            strain = LOOSE * (typed in english.OTHER_EFFECTS and not sign)
            yield Mention(written, end, sign.replace("--", ""), int(bool(names[1:])), strain)


def find_creature(heard: Heard, at: int, *, unseated: bool) -> Iterator[Mention]:
    here = {family(name) for name in heard.known.seated} if unseated else set()
    for _, names, end in find_named(heard, Slot.CAST, at):
        for name in names[:MAX_DOUBTFUL]:
            if name not in here:
                sign = "+" if heard[at].sign == "+" else ""
                yield Mention(heard.quoted(name), end, sign, int(bool(names[1:])))


def find_coin(heard: Heard, at: int) -> Iterator[Mention]:
    for end in (at + 2, at + 1):
        if end <= heard.length and (coin := heard.known.game.coinage.named(heard.typed(at, end))):
            yield Mention(coin.name, end)


def find_thing(heard: Heard, at: int) -> Iterator[Mention]:
    piece, known = heard[at], heard.known
    is_a_unit = piece.glued and heard[at - 1].kind == "number"
    for short, long in english.COINS.items():
        if piece.word in (short, long, f"{long}s") or (piece.word == short[0] and is_a_unit):
            unit = english.singulars(heard[at + 1].word)
            end = at + 1 + ("piece" in unit or "coin" in unit)
            yield Mention(known.coin(short, piece.word == short or "piece" in unit), end)
            return
    for end in range(at + 1, min(at + MAX_NAME_WORDS, heard.length) + 1):
        name = piece.word not in english.SMALL_WORDS and known.thing(heard.typed(at, end))
        if not name:
            return
        if heard[end - 1].word not in english.SMALL_WORDS:
            loose = end == at + 1 and heard.is_vocabulary(at)
            yield Mention(_as_a_name(heard, name), end, strain=LOOSE * loose)


def _as_a_name(heard: Heard, typed: str) -> str:
    """Its letter case is kept, since the name may be new."""
    keywords = heard.known.system.commands().keywords
    plain = all(word.isalpha() and fold(word) not in keywords for word in typed.split())
    return typed if plain else f'"{typed}"'


def find_new_name(heard: Heard, at: int) -> Iterator[Mention]:
    if heard[at].kind == "quoted" and heard[at].word:
        yield Mention(f'"{heard.typed(at, at + 1)}"', at + 1, strain=MARKED_OFF)
    for end in range(at + 1, min(at + MAX_NAME_WORDS, heard.length) + 1):
        piece = heard[end - 1]
        if end - 1 > at and piece.word in ("of", "the", "'s"):
            continue
        if not _may_be_new(heard, end - 1) or (piece.sign and end - 1 > at):
            return
        # `points of damage` is likelier some other meaning, gone astray, than a new name.
        doubt = any(
            heard.is_vocabulary(n) and heard.line[heard[n].at].islower() for n in range(at, end)
        )
        name = _as_a_name(heard, heard.typed(at, end))
        yield Mention(name, end, heard[at].sign, int(doubt), BARE)


def _may_be_new(heard: Heard, at: int) -> bool:
    piece = heard[at]
    if piece.kind != "word" or not piece.word.isalpha():
        return False
    is_known = any(not each.doubt for each in heard.mentions(Slot.GROUP, at))
    is_known |= piece.word in english.SECRECY
    return not (piece.word in english.SMALL_WORDS or is_known)


def find_text(heard: Heard, at: int) -> Iterator[Mention]:
    piece = heard[at]
    options = (it for it in heard.pieces[at:] if it.kind == "word" and it.sign.startswith("-"))
    if piece.word in (*english.PUNCTUATION, "'s") or any(options):
        return
    text = heard.line[piece.at : heard[heard.length - 1].end if heard.label else None].strip()
    if piece.kind == "quoted" and heard.is_marked_text(at):
        text = heard.typed(at, at + 1)
        text = f'"{text}"' if "#" in text or text[-1:] in ")]" else text
    yield Mention(text, heard.length, strain=MARKED_OFF if heard.is_marked_text(at) else BARE)


def find_reason(heard: Heard, at: int) -> Iterator[Mention]:
    """`for that speech`, to the end of the line, if nothing in it could be meant to count."""
    if heard[at].word not in english.REASONS or heard.past_filler(at + 1) == heard.length:
        return
    counts = english.HEDGES | english.SECRECY | english.EACH
    for place in range(at + 1, heard.length):
        piece = heard[place]
        if piece.kind != "word" or piece.word in counts or heard.mentions(Slot.HOLDER, place):
            return
    yield Mention(heard.typed(at, heard.length).rstrip("."), heard.length)
