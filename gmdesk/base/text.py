"""Making users' text safe to show, and easy to compare."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache

from gmdesk.base.values import Value

# Control characters, direction overrides and lone surrogates: each can restyle or crash a terminal.
# A pasted colour code goes whole, so that its `[32m` is not left in a name.
_UNSAFE = re.compile(
    r"\x1b\[[0-9;]{0,40}m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
)
_LINE_END = re.compile(r"\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
# Letters that have no decomposition, and the apostrophes of word processors.
_PLAIN = str.maketrans(
    {"’": "'", "‘": "'", "ʼ": "'", "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"}
)


def clean(text: str) -> str:
    """Text of many lines, with `\\n` line ends and nothing that a terminal would obey."""
    return unicodedata.normalize("NFC", _UNSAFE.sub("", _LINE_END.sub("\n", text)))


def clean_line(text: str) -> str:
    """The same for one line: line ends and tabs become spaces."""
    return re.sub(r"[^\S ]", " ", clean(text))


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The form in which text is compared: case and accents never matter."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def listed(items: Iterable[str], last: str = "and") -> str:
    """`a, b and c`."""
    *others, final = list(items) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 round`, `2 rounds`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def with_figure(name: str, figure: object) -> str:
    """`Alarm 3`, but `Door 2: 3`, where the two numbers would run together."""
    return f"{name}{':' if name[-1:].isdigit() else ''} {figure}"


def date_text(time: datetime) -> str:
    """`3 Jan 2027`, in local time."""
    local = time.astimezone()
    return f"{local.day} {local:%b %Y}"


def shortened(text: str, most: int = 40) -> str:
    """Typed text, cut to a length that fits in a message."""
    return text if len(text) <= most else text[: most - 1] + "…"


class Phrase(Value, frozen=True):
    """Typed text with its place in the line, so that a refusal can point at it."""

    text: str
    at: int = 0
