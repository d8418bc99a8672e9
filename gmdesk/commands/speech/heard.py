"""One line as it was heard: its pieces, the phrases among them, and what they mention."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from gmdesk.commands.slots import Slot
from gmdesk.commands.speech import english
from gmdesk.commands.speech.known import Known
from gmdesk.commands.speech.pieces import MAX_PIECES, Piece, chat_mark, pieces_of
from gmdesk.commands.speech.vocabulary import Said, phrases

MAX_NAME_WORDS = 6
LEAST_LETTERS = 3
"""Of the start of a name. Fewer would find someone in any small word."""
MAX_DOUBTFUL = 3
"""So many of the things that a doubtful word could mean are tried for an offer."""
_MAX_MENTIONS = 48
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


def _parted(line: str, known: Known) -> Iterator[Piece]:
    """Words are run together only in a bot's verb, or in an option."""
    for piece in pieces_of(line):
        is_a_verb = 0 < chat_mark(line) == piece.at
        may_part = is_a_verb or (piece.sign.startswith("-") and not known.is_in_a_name(piece.word))
        yield from known.vocabulary.parted(piece) if may_part else (piece,)


class Heard:
    """It keeps what has been found, since many meanings ask the same of one place."""

    def __init__(self, line: str, known: Known, finders: "Mapping[Slot, Finder]") -> None:
        self.line, self.known, self._finders = line, known, finders
        self.pieces = tuple(_parted(line, known))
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
        return self.length > MAX_PIECES

    def ends_of(self, listed: str, at: int) -> list[int]:
        """The places after each of the listed phrases that starts here."""
        if not (listed and at < self.length and self.said[at]):
            return []
        own = phrases(listed)
        return [end for phrase, end in self.said[at].items() if phrase in own]

    def typed(self, at: int, end: int) -> str:
        text = self.line[self[at].at : self[end - 1].end]
        return " ".join(
            (text[1:-1] if self[at].kind == "quoted" else text).replace("_", " ").split()
        )

    def mentions(self, slot: Slot, at: int) -> list[Mention]:
        if at >= self.length:
            return []
        if (slot, at) not in self._found:
            self._found[slot, at] = list(
                islice(
                    dict.fromkeys(it for it in self._finders[slot](self, at) if it.doubt <= 2),
                    _MAX_MENTIONS,
                )
            )
        return self._found[slot, at]

    def is_vocabulary(self, at: int) -> bool:
        return self[at].kind == "word" and self.known.vocabulary.knows(self[at].word)

    def quoted(self, name: str) -> str:
        return self.known.system.commands().quoted(name)

    @cached_property
    def says_each(self) -> bool:
        return any(piece.word in english.EACH for piece in self.pieces)

    def past_filler(self, at: int) -> int:
        while self[at].is_filler:
            at += 1
        return at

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


Finder = Callable[[Heard, int], Iterator[Mention]]
"""It gives all that may be mentioned from one place on."""
