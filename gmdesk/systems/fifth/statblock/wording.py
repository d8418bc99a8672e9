"""The small pieces of wording that every reader of a stat block shares."""

import re

from gmdesk import dice
from gmdesk.base.text import clean_line
from gmdesk.statblock.limits import compact
from gmdesk.statblock.markup import without_markup
from gmdesk.systems.fifth.words import ABILITIES, CONDITIONS, DAMAGE_TYPES

ABILITY = "(?:" + "|".join(f"{each[:3]}(?:{each[3:]})?" for each in ABILITIES) + ")"
DAMAGE_TYPE = f"(?:{'|'.join(DAMAGE_TYPES)})"
CONDITION = f"(?:{'|'.join(CONDITIONS)})"
DICE = r"[0-9]{0,4}d[0-9]{1,4}(?: ?[+-] ?(?:[0-9]{1,4}d)?[0-9]{1,4}){0,4}"

HALF_DAMAGE = re.compile(
    r"(?<!equal to )\bhal(?:f|ves|ving) (?:as much|"
    r"(?:(?:of )?(?:the|that|this) )?(?:\w+ )?damage"
    r"(?! (?:dealt|taken|with weapon))|(?:on|with) (?:a )?s|if made)"
    r"|\bfor half\b|\bdamage (?:is halved|by half)",
    re.IGNORECASE,
)
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
COUNTS = {word: count for count, word in enumerate(_NUMBERS, 1)}
COUNTS |= {"twelve": 12, "a": 1, "an": 1, "once": 1, "twice": 2, "thrice": 3}

_PLAIN_MARKS = str.maketrans("–—−‑‐‒⏤’＋", "-------'+")
_MISSCANNED = re.compile(r"(?:(?<=\bDC )|(?<=\())l(?= ?d[0-9]|[0-9])")
"""Text from a scanned page may have the letter l for the figure 1."""
_SPLIT_DICE = re.compile(r"(?<=[0-9] \()([0-9]{1,2}) ?d ?(?=[0-9])")
_PLUS_DICE = re.compile(r"(?<=[0-9]) plus (?=[0-9]d[0-9]{1,2}\) \w+ damage)")
_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=[A-Z])")


def words_in(text: str) -> str:
    """On one line, with no markup, and with the slips of a scanned page mended."""
    text = _SPLIT_DICE.sub(r"\1d", _MISSCANNED.sub("1", without_markup(text)))
    text = _PLUS_DICE.sub(" + ", text) if " plus " in text else text
    return " ".join(clean_line(text).replace("lighting damage", "lightning damage").split())


def count_of(word: str) -> int:
    return int(word) if word.isdigit() else COUNTS[word.lower()]


def plain(text: str) -> str:
    """With a keyboard's dashes and apostrophes. Every character keeps its place."""
    return text.translate(_PLAIN_MARKS)


def sentences(text: str) -> list[str]:
    return [each for each in _SENTENCE_END.split(text) if each]


def ability_named(word: str) -> str:
    return next(each for each in ABILITIES if each[:3].lower() == word[:3].lower())


def notation(written: str) -> str:
    """`2d6 + 3` as `2d6+3`. Dice that cannot be rolled are refused."""
    text = compact(written)
    if not text.isdigit():
        dice.parse(text)
    return text
