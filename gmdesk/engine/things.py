"""Things that are carried, in piles. One arrow and three arrows are the same pile."""

import re
from functools import lru_cache

from gmdesk.base.text import fold
from gmdesk.base.values import Value

STASH = "stash"
"""Stands for a character's id, as the holder of what the party shares."""
MOST_IN_A_PILE = 999_999_999
_IRREGULAR = {"teeth": "tooth", "feet": "foot", "geese": "goose", "mice": "mouse", "dice": "die"}


class Pile(Value, frozen=True, tag=True):
    name: str
    count: int = 1

    @property
    def key(self) -> str:
        return pile_key(self.name)

    def __str__(self) -> str:
        return (
            self.name if self.count == 1 and not _is_plural(self.name) else self.counted(self.count)
        )

    def counted(self, count: int) -> str:
        """`40 gold`, or `1 × torches` where the name that was typed does not fit the number."""
        return (
            f"1 × {self.name}" if count == 1 and _is_plural(self.name) else f"{count:,} {self.name}"
        )


def _is_plural(name: str) -> bool:
    head = fold(name).partition(" of ")[0]
    return head.endswith("s") and not head.endswith(("ss", "us", "is"))


@lru_cache(maxsize=8192)
def pile_key(name: str) -> str:
    """The same for a name's singular and plural. It is never shown, so it need not be a word."""
    return " ".join(_stem(word) for word in fold(name).split())


def _stem(word: str) -> str:
    word = _IRREGULAR.get(word, word)
    if len(word) > 2 and not word.endswith("ss"):
        word = re.sub("ves$", "f", word).removesuffix("s")
    # What is left of `torches`, `axe`, `rubies` or `compasses` ends like its singular.
    word = re.sub("y$", "i", word.removesuffix("e")) if len(word) > 2 else word
    return re.sub("(?<=..)s+$", "", word).replace("v", "f")
