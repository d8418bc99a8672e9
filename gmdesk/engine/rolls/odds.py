"""Exact odds, worked out from the same descriptions that the dice roll."""

from collections import defaultdict
from fractions import Fraction
from functools import partial
from math import inf
from operator import sub

from gmdesk import dice
from gmdesk.base.values import Value, replace
from gmdesk.dice import Effort, Spread, TooCostly
from gmdesk.engine.damage import NO_DAMAGE, STATUSES, Damage, Life, Status
from gmdesk.engine.rolls.check import SUCCESSES, Attack, Check, Outcome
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
    if check.standard.naturals:
        weights, every = outcomes(check, effort)
        great, tie = (Fraction(weights[each], every) for each in ("great", "tie"))
        return CheckOdds(Fraction(weights["success"], every) + great, great, tie=tie)
    margins = _margins(check, effort, (check.standard.great_from or 0) + 1)
    ways: dict[Outcome | None, int] = defaultdict(int)
    for margin, weight in margins.weights.items():
        ways[check.standard.judge(margin)] += weight
    return CheckOdds(
        success=Fraction(ways["success"] + ways["great"], margins.ways),
        great=Fraction(ways["great"], margins.ways),
        botch=Fraction(margins.ways - sum(ways.values()), margins.ways),
        tie=Fraction(ways["tie"], margins.ways),
    )


def outcomes(check: Check, effort: Effort) -> tuple[dict[Outcome | None, int], int]:
    """Weights, and the ways in all, for a fixed target and a pool with no botch or repeat."""
    standard, first, rest = check.standard, check.pool.terms[0], Pool(check.pool.terms[1:])
    assert isinstance(check.target, int)
    naturals = dice.spread_of(first.expression, effort)
    cap = check.target + (standard.great_from or 0) if rest.may_run_on else inf
    others = totals(rest, effort, cap)
    effort.spend(len(naturals.weights) * len(others.weights))
    ways: dict[Outcome | None, int] = defaultdict(int)
    for other, other_weight in others.weights.items():
        for natural, weight in naturals.weights.items():
            outcome = standard.judge(natural + other - check.target, natural=natural)
            ways[outcome] += weight * other_weight
    return ways, naturals.ways * others.ways


def band_odds(check: Check, effort: Effort) -> dict[str, Fraction]:
    """For a check that is judged in bands, from the lowest."""
    standard = check.standard
    spread = totals(check.pool, effort, standard.bands[-1].least or 0)
    ways = dict.fromkeys((each.name for each in standard.bands), 0)
    for total, weight in spread.weights.items():
        ways[standard.band(total)] += weight
    return {name: Fraction(weight, spread.ways) for name, weight in ways.items()}


def _hits_and_rolls(attack: Attack, life: Life, effort: Effort) -> tuple[Spread, Spread]:
    """The margins that would hurt, without the misses, and the totals of the damage dice."""
    # Past this much every blow kills, so open-ended dice need be followed no further.
    impact = attack.impact
    deadly = len(impact.tracks) * (life.points + impact.armor + 1)
    margins = _margins(attack.check, effort, deadly if impact.margin_hurts else 1)
    hits: dict[int, int] = defaultdict(int)
    for margin, weight in margins.weights.items():
        if attack.check.standard.judge(margin) in SUCCESSES:
            hits[margin if impact.margin_hurts else 0] += weight
    rolls = totals(attack.damage, effort, deadly)
    effort.spend(6 * len(hits) * len(rolls.weights), margins.ways * rolls.ways)
    return Spread(hits, margins.ways), rolls


def blows(attack: Attack, life: Life, effort: Effort) -> tuple[dict[Damage, int], int]:
    """The damage that an attack may deal, none for a miss: weights, and the ways in all."""
    hits, rolls = _hits_and_rolls(attack, life, effort)
    dealt: dict[Damage, int] = defaultdict(int)
    dealt[NO_DAMAGE] = (hits.ways - sum(hits.weights.values())) * rolls.ways
    for margin, weight in hits.weights.items():
        for rolled, rolled_weight in rolls.weights.items():
            dealt[attack.impact.dealt(rolled, margin)] += weight * rolled_weight
    return dealt, hits.ways * rolls.ways


def attack_odds(attack: Attack, life: Life, damage: Damage, effort: Effort) -> FallOdds:
    """The chance that a target who has taken `damage` is down after the attack."""
    hits, rolls = _hits_and_rolls(attack, life, effort)

    def chance(*statuses: Status) -> Fraction:
        if life.status(damage) in statuses:
            return Fraction(1)
        # A roll that is too low at one margin is too low at every smaller one, so one walk down
        # the margins and up the rolls finds all the pairs that are enough.
        untried, enough, ways = sorted(rolls.weights, reverse=True), rolls.ways, 0
        for margin in sorted(hits.weights, reverse=True):
            while untried:
                if life.status(damage + attack.impact.dealt(untried[-1], margin)) in statuses:
                    break
                enough -= rolls.weights[untried.pop()]
            ways += hits.weights[margin] * enough
        return Fraction(ways, hits.ways * rolls.ways)

    return FallOdds(chance(*STATUSES[1:]), chance("dead"))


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
