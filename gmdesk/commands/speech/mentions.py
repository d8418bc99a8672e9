"""Finding in a line whatever may fill a part: people, ratings, things, numbers, times and text."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from gmdesk.base.names import matching
from gmdesk.base.text import fold
from gmdesk.commands.durations import NAMED_HOURS
from gmdesk.commands.slots import Slot
from gmdesk.commands.speech import english
from gmdesk.commands.speech.known import Known
from gmdesk.commands.speech.pieces import MOST_PIECES, Piece, chat_mark, pieces_of
from gmdesk.commands.speech.vocabulary import Said, phrases
from gmdesk.commands.who import kin
from gmdesk.engine.character import family
from gmdesk.engine.things import STASH, pile_key

_MOST_NAME_WORDS = 6
_LEAST_LETTERS = 3
"""Of the start of a name. Fewer would find someone in any small word."""
_MOST_DOUBTFUL = 3
LOOSE, MARKED_OFF, BARE = 1, 2, 3
"""Degrees of strain: a word of table talk taken for a part of a name; a new name or free text that
quotation marks or a colon mark off; and one that nothing marks off."""
_NO_PIECE = Piece("label", "", 0, 0)


class Mention(NamedTuple):
    value: str
    """As the command is to have it."""
    end: int
    """The place of the piece after it."""
    sign: str = ""
    doubt: int = 0
    """Above 0 for one of several things that its words could mean."""
    strain: int = 0
    """Where a line has several readings, only the least strained count."""


class Heard:
    """One line, with what has been found in it so far."""

    def __init__(self, line: str, known: Known) -> None:
        self.line, self.known = line, known
        self.pieces = pieces_of(line)
        if chat_mark(line) and self.pieces:  # Only there are words run together.
            self.pieces = (*known.vocabulary.parted(self.pieces[0]), *self.pieces[1:])
        self.label = ""
        if self.pieces and self.pieces[-1].kind == "label":
            self.label, self.pieces = line[self.pieces[-1].at :], self.pieces[:-1]
        self.length = len(self.pieces)
        self.said: list[Said] = [
            known.vocabulary.said_at(self.pieces, at) for at in range(self.length)
        ]
        self._found: dict[tuple[Slot, int], list[Mention]] = {}

    def __getitem__(self, at: int) -> Piece:
        return self.pieces[at] if 0 <= at < self.length else _NO_PIECE

    @property
    def is_too_long(self) -> bool:
        return self.length > MOST_PIECES

    def ends_of(self, listed: str, at: int) -> list[int]:
        """The places after each of the listed phrases that starts here."""
        said = self.said[at] if at < self.length else {}
        return [end for phrase, end in said.items() if phrase in phrases(listed)]

    def typed(self, at: int, end: int) -> str:
        text = self.line[self[at].at : self[end - 1].end]
        return " ".join(
            (text[1:-1] if self[at].kind == "quoted" else text).replace("_", " ").split()
        )

    def mentions(self, slot: Slot, at: int) -> list[Mention]:
        if at >= self.length:
            return []
        if (slot, at) not in self._found:
            self._found[slot, at] = list(dict.fromkeys(self._find(slot, at)))
        return self._found[slot, at]

    def _find(self, slot: Slot, at: int) -> Iterator[Mention]:
        match slot:
            case Slot.WHO:
                return self._one(at)
            case Slot.GROUP | Slot.PLAYER | Slot.HOLDER:
                return self._group(slot, at)
            case Slot.CROWD:
                return self._several(at)
            case Slot.ACTIVE:
                return (it for it in self.mentions(Slot.GROUP, at) if it.value in self.known.active)
            case Slot.NUMBER | Slot.AMOUNT:
                return self._number(at, dice=slot == Slot.AMOUNT)
            case Slot.CAST | Slot.CREATURE:
                return self._creature(at, unseated=slot == Slot.CREATURE)
            case Slot.POOL:
                return self._pool(at)
            case Slot.FACES:
                return self._faces(at)
            case Slot.TOTALS:
                return self._totals(at)
            case Slot.DURATION:
                return self._duration(at)
            case Slot.HOUR:
                return self._hour(at)
            case Slot.THING:
                return self._thing(at)
            case Slot.NAME:
                return self._new_name(at)
            case Slot.TEXT:
                return self._text(at)
        return self._one_of(slot, at)

    # Names

    def _named(self, slot: Slot, at: int) -> Iterator[tuple[str, list[str], int]]:
        """Each run of pieces from here that means some names: its text, the names, and its end."""
        if self[at].kind not in ("word", "quoted") or self[at].word in english.PUNCTUATION:
            return
        for end in range(at + 1, min(at + _MOST_NAME_WORDS, self.length) + 1):
            typed = fold(self.typed(at, end))
            forms = english.singulars(typed) if slot in (Slot.CAST, Slot.WEAPON) else (typed,)
            forms += (typed.replace("-", " "),) if "-" in typed else ()
            found = [(form, self.known.starting(slot, form)) for form in forms]
            for form, started in found:
                names = matching(form, started)
                if names and self._may_name(slot, form, names, at, end):
                    yield form, names, end
                    break
            if self[at].kind == "quoted" or not any(started for _, started in found):
                return

    def _may_name(self, slot: Slot, typed: str, names: list[str], at: int, end: int) -> bool:
        last = self[end - 1]
        if last.kind == "quoted" or typed == fold(names[0]):
            return True
        if last.word in english.SMALL_WORDS or last.is_filler:
            # In `will+lore` it is no plan.
            return slot == Slot.POOL and "+" in (self[at - 1].word, self[end].word)
        if any(f" {typed} " in f" {fold(name).replace(',', '')} " for name in names):
            return True
        if slot == Slot.CAST or last.kind == "number" or len(last.word) < _LEAST_LETTERS:
            return False
        return slot in (Slot.POOL, Slot.LEVEL, Slot.HELD_EFFECT) or not self.is_vocabulary(end - 1)

    def is_vocabulary(self, at: int) -> bool:
        return self[at].kind == "word" and self.known.vocabulary.knows(self[at].word)

    def _one_of(self, slot: Slot, at: int) -> Iterator[Mention]:
        spoken, quoted = self.known.system.other_names.get(slot, {}), self._quoted
        sign = self[at].sign if slot in (Slot.EFFECT, Slot.HELD_EFFECT) else ""
        if (
            slot == Slot.WEAPON
            and self[at].kind == "word"
            and self[at].word not in english.SMALL_WORDS
        ):
            for name in self.known.weapons_ending(self[at].word):
                yield Mention(quoted(name), at + 1, strain=LOOSE)
        for typed, names, end in self._named(slot, at):
            names = list(dict.fromkeys(spoken.get(name, name) for name in names))
            if slot == Slot.WEAPON and names[1:]:  # Whose weapon it is will settle which.
                yield Mention(quoted(typed), end)
                continue
            for name in names[:_MOST_DOUBTFUL]:
                written = name if slot == Slot.SCENE else quoted(name)
                yield Mention(written, end, sign.replace("--", ""), int(bool(names[1:])))

    def _quoted(self, name: str) -> str:
        return self.known.system.commands().quoted(name)

    def _creature(self, at: int, *, unseated: bool) -> Iterator[Mention]:
        here = {family(name) for name in self.known.seated} if unseated else set()
        for _, names, end in self._named(Slot.CAST, at):
            for name in names[:_MOST_DOUBTFUL]:
                if name not in here:
                    sign = "+" if self[at].sign == "+" else ""
                    yield Mention(self._quoted(name), end, sign, int(bool(names[1:])))

    # People

    def _one(self, at: int) -> Iterator[Mention]:
        known = self.known
        for _, names, end in self._named(Slot.WHO, at):
            for name in names[:_MOST_DOUBTFUL]:
                yield Mention(known.handle(known.seated[name]), end, "", int(bool(names[1:])))
        for stem, end in self._stems(at):
            is_list = self[end + 1].word == "and" and next(self._numbers(stem, end), None)
            if self._is_copy_number(end) and not is_list:
                yield from (
                    Mention(it, end + 1) for it in [self._copies(stem, self[end].word)] if it
                )
        if number := english.ORDINALS.get(self[at].word):
            for stem, end in self._stems(at + 1):
                if ones := self._copies(stem, str(number)):
                    yield Mention(ones, end)

    def _stems(self, at: int) -> Iterator[tuple[str, int]]:
        """What may stand before a copy's number: `turnkey`, `turnkeys`, or the `t` of `t2`."""
        for end in range(at + 1, min(at + _MOST_NAME_WORDS, self.length) + 1):
            if self[end - 1].kind != "word":
                return
            typed = fold(self.typed(at, end))
            stem = next(
                (it for it in english.singulars(typed) if self.known.starting(Slot.WHO, it)), ""
            )
            if not stem:
                if end == at + 1 and self[end].glued and not self.is_vocabulary(at):
                    yield from ((kind, end) for kind in self.known.kinds_shortened_to(typed))
                return
            is_plain = typed not in english.SMALL_WORDS and not self.is_vocabulary(end - 1)
            is_whole = any(stem == fold(family(name)) for name in self.known.seated)
            if self[end].glued or is_whole or (is_plain and len(stem) >= _LEAST_LETTERS):
                yield stem, end

    def _is_copy_number(self, at: int) -> bool:
        piece = self[at]
        hyphenated = piece.sign == "-" and piece.glued
        return piece.kind == "number" and piece.word.isdigit() and (not piece.sign or hyphenated)

    def _copies(self, stem: str, low: str, high: str = "") -> str:
        ones = self.known.copies(stem, int(low[:5]), int((high or low)[:5]))
        return ",".join(map(self.known.handle, ones))

    def _crowd(self, slot: Slot, at: int) -> Iterator[Mention]:
        """One name's worth: someone, a side, all of a kind, or `goblins 2 and 3`."""
        yield from self.mentions(Slot.WHO, at)
        for group, listed in english.GROUPS.items():
            for end in sorted(self.ends_of(listed, at))[-1:]:
                if self.ends_of(english.STASH_NAMES, at):
                    continue
                yield Mention(group, end)
                # What `the party` finds may be theirs to share, and not so much for each.
                if slot == Slot.HOLDER and group == "party" and not self._says_each:
                    yield Mention(STASH, end)
        if self[at].word == "all" and not self.mentions(Slot.GROUP, self.past_filler(at + 1)):
            yield from (
                [Mention("all", at + 1)] if slot == Slot.GROUP and self.known.game.npcs else []
            )
            yield Mention("party", at + 1)
        if slot == Slot.HOLDER:
            yield from (Mention(STASH, end) for end in self.ends_of(english.STASH_NAMES, at))
        yield from self._plural(at)
        for stem, end in self._stems(at):
            yield from self._numbers(stem, end)

    @cached_property
    def _says_each(self) -> bool:
        return any(piece.word in english.EACH for piece in self.pieces)

    def _plural(self, at: int) -> Iterator[Mention]:
        """`all three goblins` is them only if there are three."""
        start, count = at, ""
        if self[at].word in ("all", "both", "every", "each"):
            start = self.past_filler(at + 1)
            count = "2" if self[at].word == "both" else ""
        if self[start].kind == "number" and (start > at or self[at - 1].word == "the"):
            start, count = start + 1, self[start].word
        for end in range(start + 1, min(start + _MOST_NAME_WORDS, self.length) + 1):
            typed = fold(self.typed(start, end))
            if self[at].word in ("every", "each"):
                typed = next(
                    (it for it in self.known.plurals if pile_key(it) == pile_key(typed)), ""
                )
            if typed in self.known.plurals and count in ("", str(len(kin(self.known.game, typed)))):
                yield Mention(self._quoted(typed), end)

    def _numbers(self, stem: str, at: int) -> Iterator[Mention]:
        if not (self._is_copy_number(at) and (ones := self._copies(stem, self[at].word))):
            return
        if self[at + 1].sign == "-" and self._is_copy_number(at + 1):
            if run := self._copies(stem, self[at].word, self[at + 1].word):
                yield Mention(run, at + 2)
        while self[at + 1].word in (",", "and", "/"):
            at += 3 if self[at + 2].word == "and" else 2
            if not (self._is_copy_number(at) and (more := self._copies(stem, self[at].word))):
                return
            ones += f",{more}"
            yield Mention(ones, at + 1)

    def _group(self, slot: Slot, at: int) -> Iterator[Mention]:
        """Names that `and`, or a comma with no space, has joined are never parted."""
        for first in self._crowd(slot, at):
            after = self._past_joiner(first.end)
            rest = self.mentions(slot, after) if after > first.end else []
            for more in [each for each in rest if not each.doubt or not first.doubt][:6]:
                yield Mention(f"{first.value},{more.value}", more.end, "", first.doubt + more.doubt)
            if not rest:
                yield first

    def _several(self, at: int) -> Iterator[Mention]:
        for first in self.mentions(Slot.GROUP, at):
            if first.value not in (each.value for each in self.mentions(Slot.WHO, at)):
                yield first
            for more in self.mentions(Slot.CROWD, first.end) or self.mentions(Slot.WHO, first.end):
                yield Mention(f"{first.value},{more.value}", more.end, "", first.doubt + more.doubt)

    def _past_joiner(self, at: int) -> int:
        if self[at].word == "," and self[at + 1].word == "and":
            at += 1
        tight = self[at].word in (",", "/") and self[at + 1].glued
        return self.past_filler(at + 1) if self[at].word in ("and", "+") or tight else at

    def past_filler(self, at: int) -> int:
        while self[at].is_filler:
            at += 1
        return at

    def joins_people(self, at: int) -> bool:
        """This `and` is no filler: `dunna and nim attack` has two attackers, and no target."""
        if self[at].word != "and" or not self.mentions(Slot.GROUP, self.past_filler(at)):
            return False
        starts = range(max(at - _MOST_NAME_WORDS, 0), at)
        return any(each.end == at for start in starts for each in self._crowd(Slot.GROUP, start))

    # Numbers and dice

    def _number(self, at: int, *, dice: bool) -> Iterator[Mention]:
        piece = self[at]
        if piece.kind == "dice" and dice:
            yield Mention(piece.word, at + 1, piece.sign)
        elif piece.kind == "number" and piece.word.isdigit():
            value, end = int(piece.word[:12]), at + 1
            if self._is_spelled(at) and value >= 20 and value % 10 == 0 and self._is_spelled(end):
                value, end = value + int(self[end].word), end + 1
            if self[end].word == "hundred":
                value, end = value * 100, end + 1
            yield Mention(str(value), end, piece.sign)
        elif piece.word in ("pair", "couple"):
            yield Mention("2", at + 1)
        elif piece.word in english.ARTICLES:
            yield Mention("1", at + 2 if self[at + 1].word == "single" else at + 1, "a")

    def _is_spelled(self, at: int) -> bool:
        return self[at].kind == "number" and self.line[self[at].at].isalpha()

    def _faces(self, at: int) -> Iterator[Mention]:
        """Several numbers, or one after `nat`. Any other lone number is a total."""
        faces, end = [], at
        while self[end].kind == "number" and not self[end].sign:
            faces.append(self[end].word)
            if faces[1:] or self[at - 1].word in ("nat", "natural"):
                yield Mention(" ".join(faces), end + 1)
            end = self.past_filler(end + 1)

    def _totals(self, at: int) -> Iterator[Mention]:
        """`dunna 14, nim got 9`, as `dunna=14 nim=9`."""
        for one in self.mentions(Slot.GROUP, at):
            place = self.past_filler(one.end)
            if self[place].word in ("got", "rolled", "has", "at", "gets", "is", "on", "="):
                place = self.past_filler(place + 1)
            for number in self.mentions(Slot.NUMBER, place):
                if not number.sign:
                    call = f"{one.value}={number.value}"
                    rest = self.mentions(Slot.TOTALS, self.past_filler(number.end))
                    for more in rest[:2] or [Mention("", number.end)]:
                        yield Mention(
                            f"{call} {more.value}".strip(), more.end, "", one.doubt + more.doubt
                        )

    def _pool(self, at: int) -> Iterator[Mention]:
        """Ratings and dice, with `+`, `and`, `plus` or nothing between them."""
        for term in self._terms(at):
            yield term
            place = self._past_plus(term.end)
            for more in self.mentions(Slot.POOL, place)[:4]:
                sign = more.sign or "+"
                # A bare number is a modifier only after a sign, and dice need some joiner.
                if more.sign or not self[place].word[0].isdigit() or place > term.end:
                    yield term._replace(
                        value=f"{term.value}{sign}{more.value}",
                        end=more.end,
                        strain=max(term.strain, more.strain),
                    )
            place = self.past_filler(term.end)
            if self[place].word in ("plus", "add", "minus") and self[place + 1].kind == "number":
                sign = "-" if self[place].word == "minus" else "+"
                yield term._replace(value=term.value + sign + self[place + 1].word, end=place + 2)

    def _past_plus(self, at: int) -> int:
        joins = self[at].word in ("+", "and", "plus", ",", "skill", "with")
        return self.past_filler(at + 1) if joins else at

    def _terms(self, at: int) -> Iterator[Mention]:
        piece, spoken = self[at], self.known.system.other_names.get(Slot.POOL, {})
        if piece.kind == "dice" or (piece.kind == "number" and piece.sign):
            yield Mention(piece.word, at + 1, piece.sign)
        if self._is_spelled(at) and self[at + 1].kind == "dice" and self[at + 1].word[0] == "d":
            yield Mention(piece.word + self[at + 1].word, at + 2)
        if piece.word == "percentile":
            yield Mention("d100", at + 1 + (self[at + 1].word in ("die", "dice")))
        found = list(self._named(Slot.POOL, at))
        for typed, names, end in found[-1:]:
            loose = end == at + 1 and self.is_vocabulary(at) and typed != fold(names[0])
            value = spoken.get(typed) or (f'"{typed}"' if " " in typed else typed)
            yield Mention(value, end, strain=LOOSE * loose)

    # Times

    def _duration(self, at: int) -> Iterator[Mention]:
        for span in self._span(at):
            yield span
            for more in self._span(self.past_filler(span.end)):
                yield Mention(f"{span.value} {more.value}", more.end, span.sign)

    def _span(self, at: int) -> Iterator[Mention]:
        piece = self[at]
        if piece.word == "half" and self[self.past_filler(at + 1)].word == "hour":
            yield Mention("30m", self.past_filler(at + 1) + 1)
        for unit, listed in english.TIMES.items():
            if piece.kind == "number" or piece.word in (*english.ARTICLES, "next"):
                count = piece.word if piece.kind == "number" else "1"
                for end in self.ends_of(listed, at + 1):
                    yield Mention(f"{count}{unit}", end, piece.sign)
            elif piece.sign and self.ends_of(listed, at):  # As in `--hours 8`.
                number = self[place := self.past_filler(at + 1)]
                if number.kind == "number" and not number.sign:
                    yield Mention(f"{number.word}{unit}", place + 1)

    def _hour(self, at: int) -> Iterator[Mention]:
        word, half = self[at].word, self[at + 1].word
        if half in ("am", "pm") and word[0].isdigit():
            yield Mention(word + half, at + 2)
        elif word in NAMED_HOURS or (word[:1].isdigit() and ":" in word):
            yield Mention(word, at + 1)

    # Things and new names

    def _thing(self, at: int) -> Iterator[Mention]:
        piece, known = self[at], self.known
        for short, long in english.COINS.items():
            if piece.word in (short, long) or (piece.word == short[0] and piece.glued):
                unit = english.singulars(self[at + 1].word)
                end = at + 1 + ("piece" in unit or "coin" in unit)
                yield Mention(known.coin(short, piece.word == short or "piece" in unit), end)
                return
        for end in range(at + 1, min(at + _MOST_NAME_WORDS, self.length) + 1):
            name = piece.word not in english.SMALL_WORDS and known.thing(self.typed(at, end))
            if not name:
                return
            if self[end - 1].word not in english.SMALL_WORDS:
                loose = end == at + 1 and self.is_vocabulary(at)
                yield Mention(self._as_a_name(name), end, strain=LOOSE * loose)

    def _as_a_name(self, typed: str) -> str:
        """Its letter case is kept, since the name may be new."""
        keywords = self.known.system.commands().keywords
        plain = all(word.isalpha() and fold(word) not in keywords for word in typed.split())
        return typed if plain else f'"{typed}"'

    def _new_name(self, at: int) -> Iterator[Mention]:
        if self[at].kind == "quoted" and self[at].word:
            yield Mention(f'"{self.typed(at, at + 1)}"', at + 1, strain=MARKED_OFF)
        for end in range(at + 1, min(at + _MOST_NAME_WORDS, self.length) + 1):
            piece = self[end - 1]
            if end - 1 > at and piece.word in ("of", "the", "'s"):
                continue
            if not self._may_be_new(end - 1) or (piece.sign and end - 1 > at):
                return
            # `points of damage` is likelier some other meaning, gone astray, than a new name.
            doubt = any(
                self.is_vocabulary(n) and self.line[self[n].at].islower() for n in range(at, end)
            )
            name = self._as_a_name(self.typed(at, end))
            yield Mention(name, end, self[at].sign, int(doubt), BARE)

    def _may_be_new(self, at: int) -> bool:
        piece = self[at]
        if piece.kind != "word" or not piece.word.isalpha():
            return False
        is_known = any(not each.doubt for each in self.mentions(Slot.GROUP, at))
        is_known |= piece.word in english.SECRECY
        return not (piece.word in english.SMALL_WORDS or is_known)

    @cached_property
    def _text_starts(self) -> int:
        """Where a colon or a quotation mark says that the text begins. It is -1 with neither."""
        for at, piece in enumerate(self.pieces):
            if piece.kind == "quoted" and self.past_filler(at + 1) == self.length:
                return at
            if piece.word == ":" and self[at - 1].word != "to":
                return at + 1
        return -1

    def is_marked_text(self, at: int) -> bool:
        return at == self._text_starts

    def _text(self, at: int) -> Iterator[Mention]:
        piece = self[at]
        options = (it for it in self.pieces[at:] if it.kind == "word" and it.sign.startswith("-"))
        if piece.word in english.PUNCTUATION or any(options):
            return
        text = self.line[piece.at : self[self.length - 1].end if self.label else None].strip()
        if piece.kind == "quoted" and self.is_marked_text(at):
            text = self.typed(at, at + 1)
            text = f'"{text}"' if "#" in text or text[-1:] in ")]" else text
        yield Mention(text, self.length, strain=MARKED_OFF if self.is_marked_text(at) else BARE)
