"""The exact odds of an expression.

`keeping` and `tails` are imported where they are used, so that the first screen does without them.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import reduce
from math import inf, prod
from operator import add, floordiv, mul, sub

from gmdesk.base.values import replace
from gmdesk.dice.bounds import Bounds, bounds, bounds_of_one
from gmdesk.dice.expression import (
    FUDGE,
    Dice,
    Expression,
    Group,
    Labelled,
    Number,
    Product,
    Sum,
    written_dice,
)
from gmdesk.dice.keeping import among_alike, among_unlike, kept_reaching
from gmdesk.dice.rolling import Roller
from gmdesk.dice.spread import ENDLESS_ODDS, Effort, Spread, Throw, TooCostly
from gmdesk.dice.tails import Tail


def spread_of(expression: Expression, effort: Effort, cap: float = inf) -> Spread:
    """Exact below `cap`. Open-ended dice need a cap, and tell only that the rest reaches it."""
    match expression:
        case Number(value):
            return Spread.certain(value)
        case Dice():
            return _of_dice(expression, effort, cap)
        case Group():
            return _of_group(expression, effort, cap)
        case Labelled(inner):
            return spread_of(inner, effort, cap)
        case Sum(terms):
            result = Spread.certain(sum(s * t.value for s, t in terms if isinstance(t, Number)))
            room = cap - bounds(expression)[0] if cap < inf else inf
            for sign, term in terms:
                if isinstance(term, Number):
                    continue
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
    """A cap for one factor that is sure to reach `cap`, unless another makes it 0."""
    ends = [(operator, *bounds(factor)) for operator, factor in product.factors]
    divisors = [high for operator, _, high in ends if operator == "/"]
    if any(low < 0 for _, low, _ in ends):
        return inf
    # Only the first factor is sure to come before every rounding down.
    late = any(high == inf for _, _, high in ends[1:]) and divisors
    return inf if late else max(cap, 1) * prod(divisors)


def _throw(dice: Dice, effort: Effort, *, first: bool) -> Throw:
    faces = dice.faces
    effort.spend(3 * len(faces))
    rerolled, exploding = dice.reroll.among(faces), dice.explode.among(faces)
    usual = dice.ways_to_show(faces[:1] if faces[0] not in rerolled else faces[-1:])
    unusual = dice.ways_to_show(rerolled[:1])
    ends: dict[int, int] = defaultdict(int)
    goes_on: dict[int, int] = defaultdict(int)
    for face in faces:
        if weight := unusual if face in rerolled else usual:
            (goes_on if face in exploding else ends)[dice.worth(face, first=first)] += weight
    ways = dice.ways_to_show(faces)
    return Throw(Spread(ends, ways), Spread(goes_on, ways))


def _throws(dice: Dice, effort: Effort) -> tuple[Throw, Throw]:
    """A die's first throw, and any later one."""
    first = _throw(dice, effort, first=True)
    return first, _throw(dice, effort, first=False) if dice.penetrates else first


def _of_dice(dice: Dice, effort: Effort, cap: float) -> Spread:
    if not dice.kept:
        return Spread.certain(0)
    if dice.kept == dice.count and dice.plain and not dice.digits:
        return Spread.even(dice.count, dice.faces, effort)
    if tally := dice.tally_of_sums:
        cap = max(tally.ends) + 1
    elif cap < inf and dice.kept > 1:
        cap -= (dice.kept - 1) * bounds_of_one(dice)[0]
    if dice.plain and not dice.digits:
        die = Spread.even(1, dice.faces, effort)
    else:
        first, later = _throws(dice, effort)
        die = first.followed_by(later, cap, effort)
    if dice.kept < dice.count:
        score = tally.score if tally else int
        return among_alike(die, dice.count, dice.kept, dice.keep_highest, score, effort)
    return _added([die.mapped(tally.score) if tally else die] * dice.count, effort)


def _of_group(group: Group, effort: Effort, cap: float) -> Spread:
    if not group.kept:
        return Spread.certain(0)
    if tally := group.tally:
        cap = max(tally.ends) + 1
    elif cap < inf or not group.keep_highest:
        # Keeping the lowest may give endless dice an end.
        effort.spend(len(str(group)))
        cap = min(cap, bounds(group)[1] + 1)
        if group.kept > 1:
            cap -= (group.kept - 1) * min(bounds(member)[0] for member in group.members)
    rolls = [spread_of(member, effort, cap) for member in group.members]
    if group.kept < group.count:
        score = tally.score if tally else int
        return among_unlike(rolls, group.kept, group.keep_highest, score, effort)
    return _added([roll.mapped(tally.score) if tally else roll for roll in rolls], effort)


def _added(rolls: list[Spread], effort: Effort) -> Spread:
    return reduce(lambda total, roll: total.joined(roll, effort), rolls)


def exact_bounds(expression: Expression, effort: Effort) -> Bounds:
    def of_tally(tallied: Dice | Group) -> Bounds:
        # Dice that are alike can all fall the same way.
        alike = tallied.kept if isinstance(tallied, Dice) else 1
        one = _one_of(tallied) if isinstance(tallied, Dice) else tallied
        scores = [score for score, weight in spread_of(one, effort).weights.items() if weight]
        return alike * min(scores), alike * max(scores)

    return bounds(expression, of_tally)


def mean(expression: Expression, effort: Effort) -> Fraction:
    """Without the whole spread where that can be done, so that it holds for any number of dice."""
    match expression:
        case Dice(count=count, kept=kept) if kept == count > 0:
            return count * _mean_of_one(expression, effort)
        case Group(members, kept, tally=None) if kept == len(members):
            return sum((mean(member, effort) for member in members), Fraction(0))
        case Labelled(inner):
            return mean(inner, effort)
        case Sum(terms):
            return sum((sign * mean(term, effort) for sign, term in terms), Fraction(0))
        case Product(factors) if all(operator == "*" for operator, _ in factors):
            return prod((mean(factor, effort) for _, factor in factors), start=Fraction(1))
        case _ if bounds(expression)[1] < inf:
            return spread_of(expression, effort).mean()
        case Dice(kept=kept, keep_highest=highest) | Group(kept=kept, keep_highest=highest):
            return _endless_mean(_members(expression), kept, highest, effort)
        case _:
            return _endless_mean(Counter([expression]), 1, True, effort)


def _mean_of_one(dice: Dice, effort: Effort) -> Fraction:
    if dice.plain:
        # A d66's faces are as evenly set about their middle as any other's.
        return Fraction(dice.faces[0] + dice.faces[-1], 2)
    if dice.tally_of_sums:
        return spread_of(_one_of(dice), effort).mean()
    first, later = _throws(dice, effort)
    ends = later.ending.chance(lambda _: True)
    more = (later.ending.mean() + later.exploding.mean()) * (1 - ends) / ends
    return first.ending.mean() + first.exploding.mean() + more


def _one_of(dice: Dice) -> Dice:
    return replace(dice, count=1, kept=1)


def folded(expression: Expression, effort: Effort, cap: float, divisor: int = 1) -> Spread:
    """A spread that is exact below `cap`, and whose few totals above it keep the mean exact.

    They keep the chance of each remainder by `divisor` too, so it may be divided and rounded.
    """
    low, high = bounds(expression)
    if high < inf or low == -inf or cap == inf:
        return spread_of(expression, effort)
    cap = int(cap)
    spread = spread_of(expression, effort, cap)
    chances = {n: Fraction(weight, spread.ways) for n, weight in spread.weights.items() if n < cap}
    for remainder, chance in enumerate(_remainders(expression, divisor, effort)):
        below = sum(each for n, each in chances.items() if n % divisor == remainder)
        chances[cap + (remainder - cap) % divisor] = chance - below
    # Part of one total's chance moves out as far as it must to make up the mean.
    short = mean(expression, effort) - sum(n * each for n, each in chances.items())
    source = max(range(cap, cap + divisor), key=chances.__getitem__)
    distance = divisor * (short // (divisor * chances[source]) + 1)
    chances[source] -= short / distance
    chances[source + distance] = short / distance
    return Spread.of_chances(chances, effort)


def _remainders(expression: Expression, divisor: int, effort: Effort) -> list[Fraction]:
    """The chance of each. One more raises a quotient just when the remainder was the highest."""
    if divisor == 1:
        return [Fraction(1)]
    lift = divisor * (1 + abs(int(bounds(expression)[0])))
    raised = (Sum(((1, expression), (1, Number(lift + n)))) for n in range(divisor, -1, -1))
    means = [mean(Product((("*", each), ("/", Number(divisor)))), effort) for each in raised]
    return list(map(sub, means, means[1:]))


def _members(pool: Dice | Group) -> Counter[Expression]:
    if isinstance(pool, Group):
        return Counter(pool.members)
    return Counter({_one_of(pool): pool.count})


def _endless_mean(
    members: Counter[Expression], kept: int, highest: bool, effort: Effort
) -> Fraction:
    """Each kept roll is the lowest total there is, and one more for each level that it reaches."""
    tail = _tail_among(members, effort)
    lowest = int(min(bounds(member)[0] for member in members))
    levels = tail.levels(lowest + 1, effort)
    spreads = {member: spread_of(member, effort, levels.stop) for member in members}
    rolls = [spreads[member] for member in members.elements()]
    effort.spend(len(rolls), 1 << sum(roll.ways.bit_length() for roll in rolls))
    (above,) = tail.sums([list(kept_reaching(rolls, kept, highest, levels, effort))], effort)
    return kept * lowest + above / prod(roll.ways for roll in rolls)


def _tail_among(members: Counter[Expression], effort: Effort) -> Tail:
    tails = (tail_of(member, effort).any_of(count) for member, count in members.items())
    return reduce(lambda tail, other: tail.either(other), tails)


def tail_of(expression: Expression, effort: Effort) -> Tail:
    low, high = bounds(expression)
    if low == -inf:
        raise TooCostly(ENDLESS_ODDS)
    if high < inf:
        return Tail(int(high))
    match expression:
        case Labelled(inner):
            return tail_of(inner, effort)
        case Dice(count=count, kept=kept) if kept == count:
            steps = _throw(expression, effort, first=False).steps
            most_at_once = 1 if expression.tally else expression.faces[-1]
            return Tail.of_die(most_at_once + 1, steps, effort).added(count)
        case Group(members, kept) if kept == len(members):
            return reduce(Tail.plus, (tail_of(member, effort) for member in members))
        case Dice(kept=1) | Group(kept=1):
            return _tail_among(_members(expression), effort)
        case Sum(terms):
            signed = (term if sign > 0 else Sum(((sign, term),)) for sign, term in terms)
            return reduce(Tail.plus, (tail_of(term, effort) for term in signed))
        case Product():
            return _tail_of_product(expression, effort)
    raise TooCostly(ENDLESS_ODDS)


def _tail_of_product(product: Product, effort: Effort) -> Tail:
    """Of endless dice that are multiplied and divided by numbers."""
    tail, scale = None, 1
    for operator, factor in product.factors:
        low, high = bounds(factor)
        if low == high > 0 and tail:
            tail = tail.times(int(low)) if operator == "*" else tail.over(int(low))
        elif low == high > 0:
            scale = scale * int(low) if operator == "*" else scale // int(low)
        elif high == inf and operator == "*" and scale and not tail:
            tail = tail_of(factor, effort).times(scale)
        else:
            raise TooCostly(ENDLESS_ODDS)
    assert tail
    return tail


def all_ones(expression: Expression) -> tuple[Fraction, int]:
    """The chance that every die shows 1, and the total when they do. Fudge dice never do."""
    if isinstance(expression, Dice) and expression.plain and not expression.digits:
        ways = expression.sides**expression.count
        return (Fraction(1, ways), expression.kept) if ways else (Fraction(0), 0)
    ones = ways = 1
    for dice in written_dice(expression):
        lowest = dice.faces[:1]
        showing = dice.ways_to_show(lowest)
        if dice.sides == FUDGE or not showing or lowest[0] in dice.explode:
            return Fraction(0), 0
        ones *= showing**dice.count
        ways *= dice.ways_to_show(dice.faces) ** dice.count
    return Fraction(ones, ways), Roller(lambda sides: 1).roll(expression)[0]
