"""The exact odds of an expression."""

from fractions import Fraction
from math import inf, prod
from operator import add, floordiv, mul, sub

from gmdesk.dice.bounds import bounds
from gmdesk.dice.expression import (
    FUDGE,
    Dice,
    Expression,
    Labelled,
    Number,
    Product,
    Sum,
    written_dice,
)
from gmdesk.dice.rolling import Roller
from gmdesk.dice.spread import Effort, Spread, TooCostly


def spread_of(expression: Expression, effort: Effort, cap: float = inf) -> Spread:
    """Exact below `cap`. Open-ended dice need a cap, and tell only that the rest reaches it."""
    match expression:
        case Number(value):
            return Spread.certain(value)
        case Dice():
            return _of_dice(expression, effort, cap)
        case Labelled(inner):
            return spread_of(inner, effort, cap)
        case Sum(terms):
            result = Spread.certain(0)
            room = cap - bounds(expression)[0] if cap < inf else inf
            for sign, term in terms:
                own_cap = room + bounds(term)[0] if sign > 0 and room < inf else inf
                part = spread_of(term, effort, own_cap)
                result = result.joined(part, effort, add if sign > 0 else sub)
            return result
        case Product(factors):
            result = Spread.certain(1)
            own_cap = _cap_before_scaling(expression, cap)
            for operator, factor in factors:
                part = spread_of(factor, effort, own_cap if operator == "*" else inf)
                result = result.joined(part, effort, mul if operator == "*" else floordiv)
            return result


def _cap_before_scaling(product: Product, cap: float) -> float:
    """A cap for one factor that is sure to reach `cap`, whatever the others do to it."""
    ends = [(operator, *bounds(factor)) for operator, factor in product.factors]
    divisors = [high for operator, _, high in ends if operator == "/"]
    if any(low < 1 for _, low, _ in ends):
        return inf
    # Only the first factor is sure to come before every rounding down.
    late = any(high == inf for _, _, high in ends[1:]) and divisors
    return inf if late else max(cap, 1) * prod(divisors)


def _one_die(dice: Dice, effort: Effort) -> Spread:
    faces = dice.faces
    effort.spend(len(faces))
    if dice.reroll_once and dice.reroll in faces:
        weights = {face: 1 if face == dice.reroll else len(faces) + 1 for face in faces}
    else:
        weights = {face: 1 for face in faces if face != dice.reroll}
    return Spread(weights, sum(weights.values()))


def _of_dice(dice: Dice, effort: Effort, cap: float) -> Spread:
    if not dice.kept:
        return Spread.certain(0)
    if dice.kept == dice.count and not (dice.explodes or dice.reroll or dice.digits):
        return Spread.even(dice.count, dice.faces, effort)
    die = _one_die(dice, effort)
    if dice.open_ended:
        if cap == inf:
            raise TooCostly
        die = die.repeating(dice.sides, int(cap), effort)
    if dice.kept < dice.count:
        return die.kept(dice.count, dice.kept, dice.keep_highest, effort)
    result = die
    for _ in range(dice.count - 1):
        result = result.joined(die, effort)
    return result


def mean(expression: Expression, effort: Effort) -> Fraction:
    """Without the whole spread where that can be done, so that it holds for any number of dice."""
    match expression:
        case Dice(count=count, kept=kept) if kept == count > 0:
            die = _one_die(expression, effort)
            again = Fraction(die.weights.get(expression.sides, 0), die.ways)
            return count * die.mean() / (1 - again * expression.open_ended)
        case Labelled(inner):
            return mean(inner, effort)
        case Sum(terms):
            return sum((sign * mean(term, effort) for sign, term in terms), Fraction(0))
        case Product(factors) if all(operator == "*" for operator, _ in factors):
            return prod((mean(factor, effort) for _, factor in factors), start=Fraction(1))
        case _:
            return spread_of(expression, effort).mean()


def all_ones(expression: Expression) -> tuple[Fraction, int]:
    """The chance that every die shows 1, and the total when they do. Fudge dice never do."""
    ones = ways = 1
    for dice in written_dice(expression):
        lowest, faces = dice.faces[0], len(dice.faces)
        if dice.sides == FUDGE or not dice.can_show(lowest):
            return Fraction(0), 0
        if dice.reroll not in dice.faces:
            ways *= faces**dice.count
        elif dice.reroll_once:
            ones *= (1 if dice.reroll == lowest else faces + 1) ** dice.count
            ways *= faces ** (2 * dice.count)
        else:
            ways *= (faces - 1) ** dice.count
    if isinstance(expression, Dice) and not expression.digits:
        return Fraction(ones, ways), expression.kept
    return Fraction(ones, ways), Roller(lambda sides: 1).roll(expression)[0]
