"""Exact odds, worked out from the same descriptions that the dice roll."""

from collections import defaultdict
from fractions import Fraction
from functools import partial
from math import inf
from operator import sub

from gmdesk import dice
from gmdesk.base.values import Value, replace
from gmdesk.dice import Effort, Spread, TooCostly
from gmdesk.engine.rolls.check import Check, Outcome
from gmdesk.engine.rolls.pool import Pool, Term

_NEVER = Fraction(0)


class CheckOdds(Value, frozen=True):
    success: Fraction
    """Great successes included."""
    great: Fraction = _NEVER
    botch: Fraction = _NEVER
    tie: Fraction = _NEVER


class FallOdds(Value, frozen=True):
    knockout: Fraction
    """Death included."""
    death: Fraction


class TotalOdds(Value, frozen=True):
    """The odds of a roll with no target. An open end is None."""

    least: int | None
    most: int | None
    mean: Fraction


def totals(pool: Pool, effort: Effort, cap: float = inf) -> Spread:
    """Exact below `cap`, which an open-ended pool needs."""
    return _sum(pool, range(len(pool.terms)), effort, cap)


def _sum(pool: Pool, indexes: range | list[int], effort: Effort, cap: float) -> Spread:
    room = cap - pool.bounds()[0] if cap < inf and pool.may_run_on else inf
    result = None
    for index in indexes:
        term = pool.terms[index]
        own_cap = room + term.bounds()[0] if term.sign > 0 and room < inf else inf
        if index == 0 and pool.rolls_again:
            part = _rolled_again(pool, effort, own_cap)
        else:
            part = dice.spread_of(term.expression, effort, own_cap)
        if term.floor or term.sign < 0:
            part = part.mapped(term.counted)
        result = result.joined(part, effort) if result else part
    return result or Spread.certain(0)


def _exploding(term: Term) -> dice.Expression:
    kinds = dice.dice_in(term.expression)
    return dice.Sum(tuple((1, replace(each, explode=dice.Range(each.sides))) for each in kinds))


def _rolled_again(pool: Pool, effort: Effort, cap: float) -> Spread:
    if cap == inf:
        raise TooCostly
    if pool.again_each:
        return dice.spread_of(_exploding(pool.terms[0]), effort, cap)
    once = dice.spread_of(pool.terms[0].expression, effort)
    return once.repeating(pool.again_from, int(cap), effort)


def _unbotched(pool: Pool, effort: Effort, cap: float) -> Spread:
    """The totals, less the ways that are botches: the weights no longer add up to `ways`."""
    botching = [i for i, term in enumerate(pool.terms) if term.botches and term.has_dice]
    core = _sum(pool, botching, effort, cap)
    if botching:
        ways, total = core.ways, 0
        for term in (pool.terms[index] for index in botching):
            chance, value = dice.all_ones(term.expression)
            ways, total = ways * chance.numerator // chance.denominator, total + term.counted(value)
        if ways:
            core.weights[total] -= ways
    others = [index for index in range(len(pool.terms)) if index not in botching]
    return core.joined(_sum(pool, others, effort, cap), effort) if others else core


def _margins(check: Check, effort: Effort, reach: int) -> Spread:
    """Of the rolls that are no botch; exact up to a margin of `reach`."""
    if not check.standard.under:
        return _excesses(check, effort, reach)
    reach += abs(check.standard.head_start)
    return _excesses(check, effort, reach, depth=reach).mapped(check.standard.margin)


def _excesses(check: Check, effort: Effort, reach: int, depth: int = 1) -> Spread:
    """The totals less the target; exact from `depth` below it to `reach` above."""
    pool, target = check.pool, check.target or 0
    if isinstance(target, int):
        own = _unbotched(pool, effort, target + reach)
        return Spread({total - target: ways for total, ways in own.weights.items()}, own.ways)
    if _has_endless_dice(pool) and _has_endless_dice(target):
        return _endless_excesses(pool, target, effort, range(-depth, reach + 1))
    against = totals(target, effort, pool.bounds()[1] + depth if target.may_run_on else inf)
    cap = target.bounds()[1] + reach if pool.may_run_on else inf
    return _unbotched(pool, effort, cap).joined(against, effort, sub)


def _has_endless_dice(pool: Pool) -> bool:
    return pool.may_run_on and not pool.rolls_again and pool.bounds()[1] == inf


def _endless_excesses(pool: Pool, target: Pool, effort: Effort, wanted: range) -> Spread:
    """Neither side's totals have an end. The ends of `wanted` stand for all beyond them."""
    own, theirs = (
        dice.tail_of(dice.Sum(tuple((term.sign, term.expression) for term in side.terms)), effort)
        for side in (pool, target)
    )
    tail = own.both(theirs)
    floors = sum(term.floor for term in pool.terms + target.terms)
    tail = replace(tail, after=tail.after + floors - wanted.start)
    levels = tail.levels(int(target.bounds()[0]), effort)
    rolled = _unbotched(pool, effort, levels.stop + wanted.stop)
    return tail.differences(rolled, totals(target, effort, levels.stop), levels, wanted, effort)


def check_odds(check: Check, effort: Effort) -> CheckOdds:
    """For a check with a target."""
    if check.standard.automatic:
        return CheckOdds(Fraction(1))
    weights, every = outcomes(check, effort)
    ways: dict[Outcome | None, int] = defaultdict(int)
    for (outcome, _), weight in weights.items():
        ways[outcome] += weight
    return CheckOdds(
        success=Fraction(ways["success"] + ways["great"], every),
        great=Fraction(ways["great"], every),
        botch=Fraction(every - sum(ways.values()), every),
        tie=Fraction(ways["tie"], every),
    )


def outcomes(
    check: Check, effort: Effort, reach: int = 0
) -> tuple[dict[tuple[Outcome | None, int], int], int]:
    """Weights by outcome and margin, and the ways in all. What is left over is a pool's botches.

    The margins are exact up to `reach`, and are all 0 if there is none.
    """
    standard, ways = check.standard, defaultdict[tuple[Outcome | None, int], int](int)
    exact_to = max(reach, (standard.great_from or 0) + 1)
    if not standard.naturals:
        margins = _margins(check, effort, exact_to)
        for margin, weight in margins.weights.items():
            ways[standard.judge(margin), margin if reach else 0] += weight
        return ways, margins.ways
    # A game with naturals has fixed targets, and no pool of its botches or rolls again.
    assert isinstance(check.target, int)
    first, rest = check.pool.terms[0], Pool(check.pool.terms[1:])
    naturals = dice.spread_of(first.expression, effort)
    others = totals(rest, effort, check.target + exact_to if rest.may_run_on else inf)
    effort.spend(len(naturals.weights) * len(others.weights))
    for other, other_weight in others.weights.items():
        for natural, weight in naturals.weights.items():
            margin = natural + other - check.target
            outcome = standard.judge(margin, natural=natural)
            ways[outcome, margin if reach else 0] += weight * other_weight
    return ways, naturals.ways * others.ways


def band_odds(check: Check, effort: Effort) -> dict[str, Fraction]:
    """For a check that is judged in bands, from the lowest."""
    standard = check.standard
    spread = totals(check.pool, effort, standard.bands[-1].least or 0)
    ways = dict.fromkeys((each.name for each in standard.bands), 0)
    for total, weight in spread.weights.items():
        ways[standard.band(total)] += weight
    return {name: Fraction(weight, spread.ways) for name, weight in ways.items()}


def total_odds(pool: Pool, effort: Effort) -> TotalOdds:
    mean = _NEVER
    for index, term in enumerate(pool.terms):
        if term.floor:
            mean += dice.spread_of(term.expression, effort).mapped(term.counted).mean()
        elif index == 0 and pool.again_each:
            mean += dice.mean(_exploding(term), effort)
        elif index == 0 and pool.again_from:
            once = dice.spread_of(term.expression, effort)
            mean += once.mean() / once.chance(lambda natural: natural < pool.again_from)
        else:
            mean += term.sign * dice.mean(term.expression, effort)
    ends = pool.bounds(partial(dice.exact_bounds, effort=effort))
    least, most = (None if abs(end) == inf else int(end) for end in ends)
    return TotalOdds(least, most, mean)
