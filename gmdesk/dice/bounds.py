"""The least and the most that an expression can total."""

from collections.abc import Callable
from math import inf

from gmdesk.dice.expression import Dice, Expression, Group, Labelled, Number, Product, Sum

Bounds = tuple[float, float]
"""Whole numbers, or an infinity at an open end."""


def _any_score(tallied: Dice | Group) -> Bounds:
    can_fail = tallied.tally and tallied.tally.failure.ends
    return -tallied.kept if can_fail else 0, tallied.kept


def bounds(
    expression: Expression, of_tally: Callable[[Dice | Group], Bounds] = _any_score
) -> Bounds:
    """Only its odds can tell what a tally of sums may score, so by default that is anything."""
    match expression:
        case Number(value):
            return value, value
        case Dice(kept=0) | Group(kept=0):
            return 0, 0
        case Dice(kept=kept):
            if expression.tally_of_sums:
                return of_tally(expression)
            low, high = bounds_of_one(expression)
            return kept * low, kept * high
        case Group(members, kept, keep_highest=highest):
            if expression.tally:
                return of_tally(expression)
            lows, highs = zip(*(bounds(member, of_tally) for member in members), strict=True)
            low = sum(sorted(lows, reverse=highest)[:kept])
            return low, sum(sorted(highs, reverse=highest)[:kept])
        case Labelled(inner):
            return bounds(inner, of_tally)
        case Sum(terms):
            ends = [sorted(sign * end for end in bounds(term, of_tally)) for sign, term in terms]
            return sum(low for low, _ in ends), sum(high for _, high in ends)
        case Product(factors):
            result: Bounds = (1, 1)
            for operator, factor in factors:
                result = combined(result, operator, bounds(factor, of_tally))
            return result


def combined(left: Bounds, operator: str, right: Bounds) -> Bounds:
    """The bounds of a product, or of a quotient whose divisor keeps to one side of zero."""
    operate = _times if operator == "*" else _over
    corners = [operate(a, b) for a in left for b in right]
    return min(corners), max(corners)


def bounds_of_one(dice: Dice) -> Bounds:
    """Of one die with all its throws. No throw that explodes is worth less than nothing."""
    if dice.plain:
        return dice.faces[0], dice.faces[-1]
    faces = dice.telling_faces
    exploding = [face for face in faces if face in dice.explode]
    ending = [face for face in faces if face not in dice.explode]
    totals: list[float] = [dice.worth(face, first=True) for face in ending]
    if exploding:
        firsts = [dice.worth(face, first=True) for face in exploding]
        lasts = [dice.worth(face, first=False) for face in ending]
        grows = any(dice.worth(face, first=False) for face in exploding)
        totals += [min(firsts) + min(lasts), inf if grows else max(firsts) + max(lasts)]
    return min(totals), max(totals)


def _times(a: float, b: float) -> float:
    return a * b if a and b else 0


def _over(a: float, b: float) -> float:
    if abs(a) == inf:
        return a if b > 0 else -a
    return int(a // b)
