"""How the names on a sheet are spelled."""

import re

from gmdesk.base.text import clean_line
from gmdesk.statblock.tokens import (
    Tokens,
    spelled,
    trimmed,
)

LONGEST_NAME = 60
TYPESET = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\xad": "", "\u200b": ""}
)
_SMALL_WORDS = frozenset({"a", "an", "and", "as", "at", "for", "from", "in", "of", "the", "to"})


def tidy_text(text: str) -> str:
    """The text on one line. Its quotes become curly, because straight ones mark off a name."""
    words = " ".join(clean_line(text).translate(TYPESET).split())
    return re.sub(r'(?<![^\s(\[])"', "“", words).replace('"', "”")


def tidy_name(text: str) -> str:
    """A name that is safe to show, to type in a command and to write out."""
    return tidy_text(text)[:LONGEST_NAME].rstrip()


def text_of(tokens: Tokens) -> str:
    """What the tokens say. Double quotes around the whole only hold it together."""
    tokens = trimmed(tokens)
    if len(tokens) == 1 and tokens[0].kind == "quoted":
        return tidy_text(tokens[0].text[1:-1])
    return tidy_text(spelled(tokens))


def titled(name: str) -> str:
    """`tough as nails` or `TOUGH AS NAILS` as `Tough as Nails`."""
    return re.sub(
        r"[\w'’]+",
        lambda word: word[0] if word.start() and word[0] in _SMALL_WORDS else word[0].capitalize(),
        name.lower(),
    )


def is_titled(name: str) -> bool:
    return all(not word[0].islower() or word in _SMALL_WORDS for word in name.split())
