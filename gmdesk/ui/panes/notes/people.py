"""The people whom the campaign knows, and where a text names them."""

import re
from collections.abc import Iterator
from functools import lru_cache

from gmdesk.base.text import fold
from gmdesk.engine.history.campaign import Campaign
from gmdesk.engine.state.game import Game

_WORD = re.compile(r"[^\W_]+")
_MAX_WORDS = 8
_NO_NAME_ALONE = frozenset(
    {"the", "and", "old", "young", "big", "little", "sir", "lady", "lord", "first", "second"}
)


class KnownNames:
    """Words are looked up, so a text costs the same however many people there are."""

    def __init__(self, names: tuple[str, ...]) -> None:
        """The names are folded."""
        self._whole = {tuple(_WORD.findall(name)): name for name in names}
        self._parts: dict[str, str | None] = {}
        """Whose name has each word, or None if several have it."""
        for words, name in self._whole.items():
            if words and not words[-1].isdigit():
                for word in words:
                    if self._parts.setdefault(word, name) != name:
                        self._parts[word] = None
        for word in [word for word in self._parts if len(word) < 3 or word in _NO_NAME_ALONE]:
            del self._parts[word]

    def whole(self, name: str) -> str | None:
        return self._whole.get(tuple(_WORD.findall(fold(name))))

    def meant_by(self, name: str) -> str | None:
        """A whole name, or one word of it that nobody else has: Mira, for Mira Vale."""
        return self.whole(name) or self._parts.get(fold(name))

    def mentions_in(self, text: str) -> Iterator[tuple[int, int, str]]:
        """The start and end of each name. It needs its capital, or Will would be everywhere."""
        words = list(_WORD.finditer(text)) if self._whole else []
        reached = 0
        for index, first in enumerate(words):
            if first.start() < reached or first[0][0].islower():
                continue
            for last in reversed(words[index : index + _MAX_WORDS]):
                if name := self.meant_by(text[first.start() : last.end()]):
                    reached = last.end()
                    yield first.start(), reached, name
                    break


def known_names(game: Game, campaign: Campaign) -> KnownNames:
    """The same object for as long as the names are the same."""
    seated = (fold(each.name) for each in game.characters.values())
    return _known_names((*campaign.off_stage_names(), *seated))


_known_names = lru_cache(maxsize=1)(KnownNames)
