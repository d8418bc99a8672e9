"""Ratings and numbers in their one stored spelling. Anything else is refused with the reason."""

import re

from gmdesk.base.errors import Refusal
from gmdesk.base.text import shortened
from gmdesk.sheets.ladder import rating_at
from gmdesk.sheets.sheet import DamageKind
from gmdesk.sheets.tokens import DASHES, Token, Tokens, at

MOST_LADDER_DICE = 10
MOST_DICE = 100
MOST_POINTS = 9999

_KINDS: dict[str, DamageKind] = {
    "b": "B",
    "basic": "B",
    "s": "S",
    "stun": "S",
    "w": "W",
    "wound": "W",
    "wounds": "W",
}


def _compact(text: str) -> str:
    return re.sub("[–—−]", "-", "".join(text.lower().split()))


def sides_of(text: str) -> list[int]:
    """The sides of each die in a sum of dice, highest first; none if it is something else."""
    sides: list[int] = []
    for term in _compact(text).split("+"):
        if not (die := re.fullmatch(r"([1-9][0-9]?)?d([0-9]{1,3})", term)):
            return []
        sides += [int(die[2])] * int(die[1] or 1)
    return sorted(sides, reverse=True)


def ladder_rating(text: str) -> str:
    sides = sides_of(text)
    if len(sides) > MOST_LADDER_DICE:
        raise Refusal(f"“{shortened(text)}” is past the limit of {MOST_LADDER_DICE} dice.")
    rating = "+".join(f"d{side}" for side in sides)
    if rating != rating_at(sum(sides) // 2):
        raise Refusal(f"“{shortened(text)}” is not a rating. Use d2, d4 … d12, d12+d2 and so on.")
    return rating


def dice_rating(text: str) -> str:
    """Target-number dice: `D6 + 1` is `1d6+1`."""
    compact = _compact(text).replace("%", "100")
    found = re.fullmatch(
        r"((?:\+[0-9]{0,3}d[0-9]{1,3}){1,5})((?:[+-][0-9]{1,3}){0,5})", f"+{compact}"
    )
    terms = re.findall(r"([0-9]*)d([0-9]+)", found[1]) if found else []
    dice = [(int(count or 1), int(sides)) for count, sides in terms]
    if not found or not all(1 <= count <= MOST_DICE and 2 <= sides <= 100 for count, sides in dice):
        raise Refusal(
            f"“{shortened(text)}” cannot be rolled. Use dice like 1d6+1, up to {MOST_DICE}d100."
        )
    bonus = sum(map(int, re.findall(r"[+-][0-9]+", found[2])))
    if abs(bonus) > 999:
        raise Refusal(f"“{shortened(text)}” has a modifier past the limit of 999.")
    return "+".join(f"{count}d{sides}" for count, sides in dice) + (f"{bonus:+}" if bonus else "")


def skill_dice(text: str) -> str:
    """A target-number Skill: `2 +1` is `2d6+1`."""
    found = re.fullmatch(r"([1-9][0-9]?|(?=d))(?:d6)?([+-][0-9]{1,3})?", _compact(text))
    if not found:
        raise Refusal(f"“{shortened(text)}” is not a Skill rating. Use 1 to 99 dice, as in 2 +1.")
    return dice_rating(f"{found[1]}d6{found[2] or ''}")


def whole(text: str, what: str, least: int = 0, most: int = MOST_POINTS) -> int:
    compact = _compact(text)
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", compact) or not least <= int(compact) <= most:
        raise Refusal(f"{what} must be a number from {least} to {most}, not “{shortened(text)}”.")
    return int(compact)


def damage_kind(token: Token) -> DamageKind | None:
    """What `W`, `stun` or `(B)` stands for."""
    return _KINDS.get((token.inner[0] if len(token.inner) == 1 else token).key)


def is_signed(tokens: Tokens, index: int) -> bool:
    """Whether a modifier such as `+1` starts here."""
    return at(tokens, index).text in DASHES | {"+"} and at(tokens, index + 1).kind == "number"


def value_end(tokens: Tokens, index: int) -> int:
    """Where the value that starts here ends. `2 +1` and `1.5` are each one value."""
    mark, more = at(tokens, index + 1), at(tokens, index + 2)
    split = mark.text in (".", ",") and more.kind == "number" and not (mark.spaced or more.spaced)
    longer = tokens[index].kind == "number" and (split or is_signed(tokens, index + 1))
    return index + (3 if longer else 1)
