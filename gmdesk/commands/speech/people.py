"""Finding people: one, a side, all of a kind, or several joined."""

from collections.abc import Iterator

from gmdesk.base.text import fold
from gmdesk.commands.phrases.who import kin
from gmdesk.commands.slots import Slot
from gmdesk.commands.speech import english
from gmdesk.commands.speech.heard import (
    LEAST_LETTERS,
    MAX_DOUBTFUL,
    MAX_NAME_WORDS,
    Heard,
    Mention,
)
from gmdesk.commands.speech.names import find_named
from gmdesk.engine.sheets.things import STASH, pile_key, plural
from gmdesk.engine.state.character import family


def find_someone(heard: Heard, at: int) -> Iterator[Mention]:
    known = heard.known
    for _, names, end in find_named(heard, Slot.WHO, at):
        for name in names[:MAX_DOUBTFUL]:
            yield Mention(known.handle(known.seated[name]), end, "", int(bool(names[1:])))
    for stem, end in _stems(heard, at):
        is_list = heard[end + 1].word == "and" and next(_numbers(heard, stem, end), None)
        is_plural = fold(heard.typed(at, end)) in heard.known.plurals
        if _is_copy_number(heard, end) and not (is_list or is_plural):
            yield from (
                Mention(it, end + 1) for it in [_copies(heard, stem, heard[end].word)] if it
            )
    if number := english.ORDINALS.get(heard[at].word):
        for stem, end in _stems(heard, at + 1):
            if ones := _copies(heard, stem, str(number)):
                yield Mention(ones, end)


def _stems(heard: Heard, at: int) -> Iterator[tuple[str, int]]:
    """What may stand before a copy's number: `turnkey`, `turnkeys`, or the `t` of `t2`."""
    for end in range(at + 1, min(at + MAX_NAME_WORDS, heard.length) + 1):
        if heard[end - 1].kind != "word":
            return
        typed = fold(heard.typed(at, end))
        stem = next(
            (it for it in english.singulars(typed) if heard.known.starting(Slot.WHO, it)), ""
        )
        if not stem:
            if end == at + 1 and heard[end].glued and not heard.is_vocabulary(at):
                yield from ((kind, end) for kind in heard.known.kinds_shortened_to(typed))
            return
        is_plain = typed not in english.SMALL_WORDS and not heard.is_vocabulary(end - 1)
        is_whole = any(stem == fold(family(name)) for name in heard.known.seated)
        if heard[end].glued or is_whole or (is_plain and len(stem) >= LEAST_LETTERS):
            yield stem, end


def _is_copy_number(heard: Heard, at: int) -> bool:
    piece = heard[at]
    hyphenated = piece.sign == "-" and piece.glued
    return piece.kind == "number" and piece.word.isdigit() and (not piece.sign or hyphenated)


def _copies(heard: Heard, stem: str, low: str, high: str = "") -> str:
    ones = heard.known.copies(stem, int(low[:5]), int((high or low)[:5]))
    return ",".join(map(heard.known.handle, ones))


def _one_name(heard: Heard, slot: Slot, at: int) -> Iterator[Mention]:
    """One name's worth: someone, a side, all of a kind, or `goblins 2 and 3`."""
    yield from heard.mentions(Slot.WHO, at)
    for group, listed in english.GROUPS.items():
        for end in sorted(heard.ends_of(listed, at))[-1:]:
            if heard.ends_of(english.STASH_NAMES, at):
                continue
            yield Mention(group, end)
            # What `the party` finds may be theirs to share, and not so much for each.
            if slot == Slot.HOLDER and group == "party" and not heard.says_each:
                yield Mention(STASH, end)
    if heard[at].word == "all" and not heard.mentions(Slot.GROUP, heard.past_filler(at + 1)):
        yield from (
            [Mention("all", at + 1)] if slot == Slot.GROUP and heard.known.game.npcs else []
        )
        yield Mention("party", at + 1)
    if slot == Slot.HOLDER:
        yield from (Mention(STASH, end) for end in heard.ends_of(english.STASH_NAMES, at))
    yield from _plural(heard, at)
    for stem, end in _stems(heard, at):
        yield from _numbers(heard, stem, end)
        if heard[end].word == "*" and plural(stem) in heard.known.plurals:
            yield Mention(heard.quoted(plural(stem)), end + 1)


def _plural(heard: Heard, at: int) -> Iterator[Mention]:
    """`all three goblins` is them only if there are three."""
    start, count = at, ""
    if heard[at].word in ("all", "both", "every", "each"):
        start = heard.past_filler(at + 1)
        count = "2" if heard[at].word == "both" else ""
    if heard[start].kind == "number" and (start > at or heard[at - 1].word == "the"):
        start, count = start + 1, heard[start].word
    for end in range(start + 1, min(start + MAX_NAME_WORDS, heard.length) + 1):
        typed = fold(heard.typed(start, end))
        if heard[at].word in ("every", "each"):
            typed = next((it for it in heard.known.plurals if pile_key(it) == pile_key(typed)), "")
        if typed in heard.known.plurals and count in ("", str(len(kin(heard.known.game, typed)))):
            yield Mention(heard.quoted(typed), end)


def _numbers(heard: Heard, stem: str, at: int) -> Iterator[Mention]:
    if not (_is_copy_number(heard, at) and (ones := _copies(heard, stem, heard[at].word))):
        return
    is_a_range = heard[at + 1].sign == "-" and _is_copy_number(heard, at + 1)
    if is_a_range and (run := _copies(heard, stem, heard[at].word, heard[at + 1].word)):
        yield Mention(run, at + 2)
    while heard[at + 1].word in (",", "and", "/"):
        at += 3 if heard[at + 2].word == "and" else 2
        if not (_is_copy_number(heard, at) and (more := _copies(heard, stem, heard[at].word))):
            return
        ones += f",{more}"
        yield Mention(ones, at + 1)


def find_group(heard: Heard, at: int, slot: Slot) -> Iterator[Mention]:
    """Names that `and`, or a comma with no space, has joined are never parted."""
    for first in _one_name(heard, slot, at):
        after = _past_joiner(heard, first.end)
        rest = heard.mentions(slot, after) if after > first.end else []
        for more in [each for each in rest if not each.doubt or not first.doubt][:6]:
            yield Mention(f"{first.value},{more.value}", more.end, "", first.doubt + more.doubt)
        if not rest:
            yield (
                first._replace(sign="'s")
                if slot == Slot.HOLDER and _owns(heard, first.end)
                else first
            )


def _owns(heard: Heard, at: int) -> bool:
    """In `mira's 5 gold` she is not the one who gets it."""
    owned = heard.mentions(Slot.THING, at + 1) or heard[at + 1].kind == "number"
    return heard[at].word == "'s" and bool(owned)


def find_npcs(heard: Heard, at: int) -> Iterator[Mention]:
    pcs = {"party", "all", *map(heard.known.handle, heard.known.game.party)}
    return (it for it in heard.mentions(Slot.GROUP, at) if pcs.isdisjoint(it.value.split(",")))


def are_a_list(heard: Heard, earlier: str, at: int, later: Mention) -> bool:
    """Whether two names with no `and` between them are both meant, as in `g2 g3 prone`.

    They are not in `mira's wolf dies`, in `mira, the ogre is dead`, or in `edda will die`.
    """
    comma = heard[at - 1].word == ","
    before, after = heard[at - 1 - comma], heard[later.end]
    ends_in_s = bool(english.singulars(after.word)[1:]) and heard.is_vocabulary(later.end)
    is_singular = ends_in_s or after.word in ("is", "'s", "has")
    hedged = not english.HEDGES.isdisjoint((before.word, heard[at].word))
    sides = {heard.known.is_friendly(name) for name in f"{earlier},{later.value}".split(",")}
    return not (before.is_filler or is_singular or hedged) and len(sides) == 1


def find_crowd(heard: Heard, at: int) -> Iterator[Mention]:
    for first in heard.mentions(Slot.GROUP, at):
        if first.value not in (each.value for each in heard.mentions(Slot.WHO, at)):
            yield first
        for more in heard.mentions(Slot.CROWD, first.end) or heard.mentions(Slot.WHO, first.end):
            yield Mention(f"{first.value},{more.value}", more.end, "", first.doubt + more.doubt)


def find_active(heard: Heard, at: int) -> Iterator[Mention]:
    return (each for each in heard.mentions(Slot.GROUP, at) if each.value in heard.known.active)


def _past_joiner(heard: Heard, at: int) -> int:
    if heard[at].word == "," and heard[at + 1].word == "and":
        at += 1
    tight = heard[at].word in (",", "/") and heard[at + 1].glued
    return heard.past_filler(at + 1) if heard[at].word in ("and", "+") or tight else at


def joins_people(heard: Heard, at: int) -> bool:
    """This `and` is no filler: `dunna and nim attack` has two attackers, and no target."""
    if heard[at].word != "and" or not heard.mentions(Slot.GROUP, heard.past_filler(at)):
        return False
    starts = range(max(at - MAX_NAME_WORDS, 0), at)
    return any(each.end == at for start in starts for each in _one_name(heard, Slot.GROUP, start))
