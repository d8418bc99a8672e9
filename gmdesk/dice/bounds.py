"""The least and the most that an expression can total."""

from math import inf

from gmdesk.dice.expression import Dice, Expression, Labelled, Number, Product, Sum

Bounds = tuple[float, float]
"""Whole numbers, or an infinity at an open end."""


def bounds(expression: Expression) -> Bounds:
    match expression:
        case Number(value):
            return value, value
        case Dice():
            return _of_dice(expression)
        case Labelled(inner):
            return bounds(inner)
        case Sum(terms):
            ends = [sorted(sign * end for end in bounds(term)) for sign, term in terms]
            return sum(low for low, _ in ends), sum(high for _, high in ends)
        case Product(factors):
            result: Bounds = (1, 1)
            for operator, factor in factors:
                result = combined(result, operator, bounds(factor))
            return result


def combined(left: Bounds, operator: str, right: Bounds) -> Bounds:
    """The bounds of a product, or of a quotient whose divisor keeps to one side of zero."""
    operate = _times if operator == "*" else _over
    corners = [operate(a, b) for a in left for b in right]
    return min(corners), max(corners)


def _of_dice(dice: Dice) -> Bounds:
    if not dice.kept:
        return 0, 0
    faces = dice.faces
    low = faces[0] if dice.can_show(faces[0]) else faces[1]
    high = faces[-1] if dice.can_show(faces[-1]) else faces[-2]
    return dice.kept * low, inf if dice.open_ended else dice.kept * high


def _times(a: float, b: float) -> float:
    return a * b if a and b else 0


def _over(a: float, b: float) -> float:
    if abs(a) == inf:
        return a if b > 0 else -a
    return int(a // b)
