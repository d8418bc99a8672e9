"""What a line of table talk may mean, for certain or at a guess, and why it means nothing."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from itertools import islice

from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold, shortened
from gmdesk.commands.slots import Slot
from gmdesk.commands.speech import english
from gmdesk.commands.speech.fitting import Fit, Fitter, TooTangled
from gmdesk.commands.speech.known import NAMED, Known
from gmdesk.commands.speech.mentions import hear
from gmdesk.commands.speech.pieces import MAX_PIECES, Piece
from gmdesk.commands.speech.questions import is_a_question

_MAX_SLIPS, _LONGEST_SLIP = 3, 30
_CLOSE, _CLOSE_IF_SHORT = 0.74, 0.66
"""As alike as a word with one slip in four letters, and in three."""
_CLOSE_TO_TALK = 0.84
"""Many an English word is near some other, so a slip in one of those must be smaller."""
_MAX_JOINTS = 4
_MAX_GUESSES = 200
_DOUBT_OF_A_SLIP = 0.5


class Reading:
    def __init__(self, line: str, known: Known) -> None:
        self.heard = hear(line, known)
        self._fitter = Fitter(self.heard, guessing=False)

    def certain(self) -> list[Fit]:
        """What the table knows comes before a made-up name, and a quoted one before a bare one."""
        try:
            fits = _distinct(self._fitter.fits())
        except TooTangled:
            return []
        return [each for each in fits if each.strain == min(fit.strain for fit in fits)]

    def guesses(self) -> list[Fit]:
        """The likeliest first."""
        tries, fits = [(self.heard, 0.0)], list[Fit]()
        if mended := self._with_slips_mended():
            tries.append((hear(mended, self.heard.known), _DOUBT_OF_A_SLIP))
        for heard, doubt in tries:
            with suppress(TooTangled):
                for fit in islice(Fitter(heard, guessing=True).fits(), _MAX_GUESSES):
                    fits.append(fit._replace(doubt=fit.doubt + doubt))
        fits.sort(key=lambda fit: fit.doubt + fit.strain / 2)
        return _distinct(fits)

    def clauses(self) -> Iterator[tuple["Reading", "Reading"]]:
        """The ways to part it in two at an `and` or a comma. The second may share its subject."""
        # With two people named, nothing says which of them the second clause is about.
        heard, subject = self.heard, [] if self.named()[1:] else self.named()
        joints = [each for each in heard.pieces if each.word in ("and", "then", ",", ";")]
        for joint in [] if heard.label or self.is_no_order else joints[:_MAX_JOINTS]:
            first, rest = (
                heard.line[: joint.at],
                heard.line[joint.end :].strip().removeprefix("then "),
            )
            if rest.lower().startswith(("a ", "an ")):  # It goes on with a list.
                continue
            for second in (rest, *(f"{name} {rest}" for name in subject)):
                yield Reading(first, heard.known), Reading(second, heard.known)

    def _with_slips_mended(self) -> str:
        heard, line = self.heard, self.heard.line
        names = [name for slot in NAMED for name in heard.known.names(slot)]
        names += heard.known.host.cast()
        people = [word for name in heard.known.seated for word in fold(name).split()]
        others = [word for name in names for word in fold(name).split()]
        talk = sorted(word for word in heard.known.vocabulary.words if len(word) > 3)
        for piece in reversed(list(islice(self._unknown(), _MAX_SLIPS))):
            typed = piece.word[:_LONGEST_SLIP]
            close = (
                get_close_matches(typed, people, 1, _CLOSE if typed[3:] else _CLOSE_IF_SHORT)
                or get_close_matches(typed, others, 1, _CLOSE)
                or get_close_matches(typed, talk, 1, _CLOSE_TO_TALK)
            )
            if close and abs(len(typed) - len(close[0])) <= 1:
                line = line[: piece.at] + close[0] + line[piece.end :]
        return line if line != heard.line else ""

    def _unknown(self) -> Iterator[Piece]:
        heard, covered = self.heard, 0
        for at, piece in enumerate(heard.pieces):
            ends = [
                m.end
                for slot in (*NAMED, Slot.GROUP, Slot.THING, Slot.CAST)
                for m in heard.mentions(slot, at)
            ]
            covered = max(covered, *heard.said[at].values(), *ends, 0)
            small = piece.word in english.SMALL_WORDS or piece.is_filler
            if at >= covered and piece.kind == "word" and not small:
                yield piece

    def hedge(self, among: Iterable[str] = english.HEDGES) -> Piece | None:
        """The first word that makes the line no order, unless it is within a known name."""
        heard, covered, hedges = self.heard, 0, frozenset(among)
        if hedges.isdisjoint(piece.word for piece in heard.pieces):
            return None
        slots = (*NAMED, Slot.THING, Slot.SCENE)
        for at, piece in enumerate(heard.pieces):
            covered = max(covered, *(m.end for slot in slots for m in heard.mentions(slot, at)), 0)
            if at >= covered and piece.kind == "word" and piece.word in hedges:
                return piece
        return None

    @property
    def is_no_order(self) -> bool:
        return is_a_question(self.heard) or self.hedge() is not None

    def refusal(self) -> Refusal | None:
        """Why no meaning fits. None if not even its first word is table talk."""
        heard = self.heard
        if is_a_question(heard):
            return Refusal("That is a question, so nothing is played.")
        if hedge := self.hedge():
            return no_order(hedge.word, hedge.at)
        unknown = next(self._unknown(), None)
        if unknown and unknown is heard[0] and not self._names_someone():
            return None
        if heard.is_too_long:
            return Refusal(
                f"Table talk stops at {MAX_PIECES} words and marks.", heard.pieces[-1].at
            )
        if unknown:
            word = shortened(heard.line[unknown.at : unknown.end])
            return Refusal(f"“{word}” is not understood here.", unknown.at)
        for at in range(heard.length):
            people = heard.mentions(Slot.GROUP, at)
            if people and all(each.doubt for each in people):
                word = shortened(heard.typed(at, people[0].end))
                return Refusal(f"“{word}” could be several people. Say which.", heard[at].at)
        return Refusal(
            "That is not one whole action. Say who does what, and one thing in a line.",
            heard[self._fitter.reached].at or None,
        )

    def blames_a_small_word(self, refusal: Refusal) -> bool:
        """The grammar would say that there is no character “the”."""
        word = "" if refusal.at is None else fold(self.heard.line[refusal.at :].partition(" ")[0])
        return word in (*english.ARTICLES, *english.PREPOSITIONS, "the", "everyone", "everybody")

    def _names_someone(self) -> bool:
        return any(self.heard.mentions(Slot.WHO, at) for at in range(2, self.heard.length))

    def named(self) -> list[str]:
        """Those whom the line names."""
        heard = self.heard
        found = (each for at in range(heard.length) for each in heard.mentions(Slot.WHO, at))
        return list(dict.fromkeys(each.value for each in found if not each.doubt))


def no_order(hedge: str, at: int | None = None) -> Refusal:
    return Refusal(f"With “{hedge}” in it, nothing is played.", at)


def _distinct(fits: Iterable[Fit]) -> list[Fit]:
    by_line: dict[str, Fit] = {}
    for fit in fits:
        by_line.setdefault(fit.line, fit)
    return list(by_line.values())
