"""A game's talk, made ready for reading: which words belong to which meanings."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from gmdesk.base.values import replace
from gmdesk.commands.slots import Slot
from gmdesk.commands.speech import english
from gmdesk.commands.speech.pieces import Piece, pieces_of
from gmdesk.commands.table import Command, CommandTable
from gmdesk.commands.talk import SECRET, SECRET_OR_BLIND, Part, Talk

_SHORTEST_WORD, _LONGEST_COMPOUND = 3, 20
_OPEN = (Slot.TEXT, Slot.SCENE, Slot.TABLE)
Phrases = frozenset[tuple[str, ...]]
Said = dict[tuple[str, ...], int]
"""The phrases that start at one place in a line, each with the place after it."""


@cache
def phrases(listed: str) -> Phrases:
    own = (each.strip() for each in listed.split(","))
    return frozenset(_words(each) for each in own if each and each[0] != "<")


def _words(phrase: str) -> tuple[str, ...]:
    plain = phrase.replace(" ", "").isalpha() and english.NUMBERS.keys().isdisjoint(phrase.split())
    return tuple(phrase.split() if plain else (each.word for each in pieces_of(phrase)))


class Meaning:
    """A talk, with its command's options, and its words in sets."""

    def __init__(self, command: Command, talk: Talk) -> None:
        self.command, self.talk, self.parts = command, talk, talk.parts
        self.cues = [phrases(each) for each in talk.cues]
        self.cued_by = {
            part.name: index
            for index, listed in enumerate(talk.cues)
            for part in talk.parts
            if f"<{part.name}>" in listed
        }
        self.needs = [each for n, each in enumerate(self.cues) if n not in self.cued_by.values()]
        """The cues that only a word can meet. Most meanings are ruled out by these alone."""
        self.has_text = any(each.takes == Slot.TEXT for each in talk.parts)
        self.also = phrases(talk.also)
        listed = (phrase for each in self.listed_words() for phrase in phrases(each))
        self.words = frozenset(word for phrase in listed for word in phrase)
        self.is_open = any(part.takes in _OPEN for part in talk.parts)
        """One of its parts may take words that nothing lists."""
        self.required = list(dict.fromkeys(each.name for each in talk.parts if not each.optional))

    @property
    def answers_questions(self) -> bool:
        return not (self.command.changes or self.command.follows_a_roll or self.talk.outranks)

    def would_lose_a_word_to(self, new_name: str) -> bool:
        """`called alarm` is no name for a clock, though `New Moon` may be."""
        words = (form for word in new_name.split() for form in english.singulars(word))
        return any((word,) in phrases(each) for word in words for each in self.listed_words())

    def listed_words(self) -> Iterator[str]:
        yield from (*self.talk.cues, self.talk.also)
        for part in self.parts:
            yield from (part.led_by, part.trailed_by)
            yield from () if isinstance(part.takes, Slot) else part.takes.values()


def _talks(command: Command, table: CommandTable) -> Iterator[Talk]:
    for talk in command.talk:
        if not talk.borrows:
            yield talk if talk.plain else replace(talk, parts=talk.parts + _options(command, talk))
        elif lender := table.named(talk.borrows):
            for lent in _talks(lender, table):
                if not lent.plain:
                    yield _borrowed(talk, lent)


def _options(command: Command, talk: Talk) -> tuple[Part, ...]:
    """Every change may be kept secret. A talk's own part takes the place of an option."""
    secrecy = SECRET_OR_BLIND if "blind" in command.clauses else SECRET
    secret = (secrecy,) if command.changes and not command.free_text else ()
    own = {each.name for each in talk.parts}
    return tuple(each for each in (*command.talk_options, *secret) if each.name not in own)


def _borrowed(talk: Talk, lent: Talk) -> Talk:
    also = ",".join((talk.also, lent.also))
    return replace(
        lent, verb=talk.verb, cues=lent.cues + talk.cues, also=also, guess=lent.guess or talk.guess
    )


def _bare_cues(meanings: list[Meaning], general: set[str]) -> frozenset[str]:
    """Less any that a finder takes, or that may be the start of a choice, as `slash` is."""
    cues = {phrase[0] for each in meanings for cue in each.cues for phrase in cue if not phrase[1:]}
    cues -= {word for each in general for phrase in phrases(each) for word in phrase}
    cues -= english.SMALL_WORDS | english.HEADINGS | english.WITHIN_MENTIONS
    takes = (part.takes for each in meanings for part in each.parts)
    choices = {word for each in takes if not isinstance(each, Slot) for word in each}
    return frozenset(cues - {word[:end] for word in choices for end in range(4, len(word))})


class Vocabulary:
    def __init__(self, table: CommandTable) -> None:
        self.meanings = [Meaning(each, talk) for each in table for talk in _talks(each, table)]
        listed = {words for each in self.meanings for words in each.listed_words()}
        general = {*english.GROUPS.values(), *english.TIMES.values(), english.STASH_NAMES}
        listed |= general
        self.cues = _bare_cues(self.meanings, general)
        """Unless it is in a name, one of these rules out every meaning that does not list it."""
        self._by_first: dict[str, list[tuple[str, ...]]] = {}
        for phrase in {phrase for each in listed for phrase in phrases(each)}:
            self._by_first.setdefault(phrase[0], []).append(phrase)
        first_cues = (cue.partition(",")[0] for each in self.meanings for cue in each.talk.cues)
        self._first_cues = sorted({word for word in first_cues if word.isalpha()})
        self.words = frozenset(
            word for word, found in self._by_first.items() if any(not p[1:] for p in found)
        )
        """Those that mean something by themselves, and so are never the start of a name."""

    def cues_starting(self, typed: str) -> list[str]:
        return [word for word in self._first_cues if word.startswith(typed)]

    def knows(self, word: str) -> bool:
        return not self.words.isdisjoint(english.singulars(word))

    def parted(self, piece: Piece) -> tuple[Piece, ...]:
        """`endsession` is two words."""
        word = piece.word
        if piece.kind == "word" and len(word) <= _LONGEST_COMPOUND and word not in self._by_first:
            for cut in range(_SHORTEST_WORD, len(word) - _SHORTEST_WORD + 1):
                if word[:cut] in self._by_first and self.knows(word[cut:]):
                    first = piece._replace(word=word[:cut], end=piece.at + cut)
                    return first, Piece("word", word[cut:], first.end, piece.end)
        return (piece,)

    def said_at(self, pieces: Sequence[Piece], at: int) -> Said:
        if pieces[at].kind not in ("word", "number"):
            return {}
        found = {}
        for first in english.stems(pieces[at].word):
            for phrase in self._by_first.get(first, ()):
                rest = pieces[at + 1 : at + len(phrase)]
                if len(rest) == len(phrase) - 1 and all(
                    word in english.stems(each.word) and each.kind != "quoted"
                    for word, each in zip(phrase[1:], rest, strict=True)
                ):
                    found[phrase] = at + len(phrase)
        return found


@lru_cache(maxsize=8)
def vocabulary_of(table: CommandTable) -> Vocabulary:
    return Vocabulary(table)
