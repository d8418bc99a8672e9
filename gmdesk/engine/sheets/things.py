"""Things that are carried, in piles. One arrow and three arrows are the same pile."""

import re
from functools import lru_cache

from gmdesk.base.text import fold
from gmdesk.base.values import Value

STASH = "stash"
"""Stands for a character's id, as the holder of what the party shares."""
MAX_IN_A_PILE = 999_999_999
_IRREGULAR = {"teeth": "tooth", "feet": "foot", "geese": "goose", "mice": "mouse", "dice": "die"}
_PAIRS = ("boots", "gloves", "manacles", "tools", "clothes", "shears", "spectacles", "supplies")
_ENDINGS = (
    ("(?<=kni)ves$", "fe"),
    ("((?<=l)|(?<=oa)|(?<=ea)|(?<=ar))ves$", "f"),
    (r"(?<=\w\w)(?<!ook)ies$", "y"),
    ("((?<=ch)|(?<=sh)|(?<=ss)|(?<=[^a]x)|(?<=ato))es$", ""),
    ("s$", ""),
)
_PLURALS = (
    ("(?<![Hh]u)(?<![Ss]ha)man$", "men"),
    ("((?<=l)|(?<=ar)|(?<=ie))f$", "ves"),
    ("(?<![aeiou])y$", "ies"),
    ("((?<=ch)|(?<=sh)|(?<=[sxz]))$", "es"),
    ("$", "s"),
)


class Pile(Value, frozen=True, tag=True):
    name: str
    count: int = 1
    was_several: bool = False
    """One of it is then a `torch`, whereas `manacles` that were only ever one stay as they are."""
    since: int = 0
    """The entry that gave its holder the first of it."""
    is_money: bool = False
    """One of it is then `1 gold`."""

    @property
    def key(self) -> str:
        return pile_key(self.name)

    def __str__(self) -> str:
        if self.count != 1:
            return f"{self.count:,} {self.name}"
        return "1 " * self.is_money + (_singular(self.name) if self.was_several else self.name)

    @property
    def numbered(self) -> str:
        """With its number, even if that is 1."""
        return f"1 {self}" if self.count == 1 and not self.is_money else str(self)


def _singular(name: str) -> str:
    if not _is_plural(name) or fold(name).endswith(_PAIRS):
        return name
    head, of, rest = name.partition(" of ")
    for ending, singular in _ENDINGS:
        if re.search(ending, head, re.IGNORECASE):
            return re.sub(ending, singular, head, flags=re.IGNORECASE) + of + rest
    return name


def plural(name: str) -> str:
    head, of, rest = name.partition(" of ")
    if _is_plural(name):
        return name
    ending, several = next(each for each in _PLURALS if re.search(each[0], head))
    return re.sub(ending, several, head) + of + rest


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
