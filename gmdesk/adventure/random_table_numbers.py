"""The numbers in a random table's first column, and the dice that they call for."""

import re
from collections.abc import Sequence
from math import isfinite

from gmdesk import dice
from gmdesk.adventure.live_dice import is_notation
from gmdesk.adventure.markup.markdown import DIE, plain_title

_ROLL = r"(?:roll(?:ed|s)?|di(?:c)?e(?:roll|result)?|result|total)"
_DICE_HEADER = re.compile(
    rf"(?:{_ROLL}(?:an?|on)?:?)?\(?({DIE}(?:[+-](?:{DIE}|\d{{1,5}}))*)\)?{_ROLL}?[:.]?"
)
_ROLL_HEADER = re.compile(rf"(?!total)(?:{_ROLL}|d|🎲)[:.]?")
_RANGE = re.compile(
    r"(?P<low>-?\d{1,9})(?:(?:-+|to|\.\.)(?P<high>-?\d{1,9})"
    r"|(?P<up>\+|or(?:more|higher))|(?P<down>-|or(?:less|lower)))?\.?"
    r"|(?:≤|<=)(?P<most>\d{1,9})|(?:≥|>=)(?P<least>\d{1,9})"
)
_DASHES = str.maketrans("–—−‑‐", "-----", " ")
_ENDLESS = 10**10
_USUAL_DICE = ("2d4", "2d6", "3d6", "d66", "d666")


def _compact(cell: str) -> str:
    return plain_title(cell).lower().translate(_DASHES)


def dice_in_header(cell: str) -> str:
    header = _DICE_HEADER.fullmatch(_compact(cell))
    return header[1] if header and is_notation(header[1]) else ""


def says_roll(cell: str) -> bool:
    """Whether a header calls for dice without naming them."""
    return bool(_ROLL_HEADER.fullmatch(_compact(cell)))


def ranges_of(cell: str, notation: str = "") -> tuple[range, ...]:
    """The totals that a row is for: none if they cannot be read."""
    # Percentile dice show 100 as 00, and a d10 shows 10 as 0.
    faces = {"00": 100, "000": 1000}
    if notation and totals_of(notation) == range(1, 11):
        faces["0"] = 10
    ranges = []
    for part in _compact(cell).split(","):
        found = _RANGE.fullmatch(part)
        if not found:
            return ()
        first = found["low"] or found["most"] or found["least"]
        low, high = (faces.get(end) or int(end) for end in (first, found["high"] or first))
        start = -_ENDLESS if found["down"] or found["most"] else low
        ranges.append(range(start, _ENDLESS if found["up"] or found["least"] else high + 1))
    return tuple(ranges) if all(ranges) else ()


def totals_of(notation: str) -> Sequence[int]:
    """All that the dice can total, in order. A d66 has no 17, and exploding dice give nothing."""
    expression = dice.parse(notation)
    if isinstance(expression, dice.Dice) and expression.count == 1 and not expression.tally:
        return expression.faces
    low, high = dice.bounds(expression)
    if not isfinite(high - low):
        return ()
    return range(int(low), int(high) + 1)


def dice_for(cells: list[str], named_above: list[str]) -> str:
    """The dice of a table that does not name them, if its numbers leave no doubt."""
    ranges = [each for cell in cells for each in ranges_of(cell)]
    if not ranges:
        return ""
    low, high = min(each[0] for each in ranges), max(each[-1] for each in ranges)
    one_die = [f"d{high}"] if 1 < high <= dice.MAX_SIDES and high not in (66, 666) else []
    for notation in (*named_above, *one_die, *_USUAL_DICE):
        totals = totals_of(notation)
        if totals and (totals[0], totals[-1]) == (low, high):
            return notation
    return ""
