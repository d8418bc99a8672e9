"""The small pieces of wording that every reader of a stat block shares."""

import re

from gmdesk import dice
from gmdesk.base.text import clean_line
from gmdesk.statblock.limits import compact
from gmdesk.statblock.spelling import TYPESET
from gmdesk.systems.fifth.words import ABILITIES, CONDITIONS, DAMAGE_TYPES

ABILITY = "(?:" + "|".join(f"{each[:3]}(?:{each[3:]})?" for each in ABILITIES) + ")"
DAMAGE_TYPE = f"(?:{'|'.join(DAMAGE_TYPES)})"
CONDITION = f"(?:{'|'.join(CONDITIONS)})"
DICE = r"[0-9]{0,4}d[0-9]{1,4}(?: ?[+-] ?(?:[0-9]{1,4}d)?[0-9]{1,4}){0,4}"

_PLAIN_MARKS = str.maketrans("–—−‑‐‒’＋", "------'+")
_LINK = r"\[\[(?:[^\[\]|]{1,200}\|)?([^\[\]|]{1,200})\]\]|\[([^\[\]]{1,200})\]\([^()]{0,300}\)"
_MARKUP = r"[*`]+|(?<!\w)_+|(?<!_)_++(?!\w)|</?(?:[biup]|em|strong|div|span)(?: [^<>]{0,200})?>"
_SPACE = r"<br ?/?>|&nbsp;|&emsp;"
_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=[A-Z])")


def without_markup(text: str) -> str:
    """The words alone, on one line."""
    text = re.sub(_SPACE, " ", clean_line(text).translate(TYPESET))
    text = re.sub(_LINK, lambda link: link[1] or link[2], text)
    return " ".join(re.sub(_MARKUP, "", text).split())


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
