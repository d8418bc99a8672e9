"""Exact odds, worked out from the same descriptions that the dice roll."""

from collections import defaultdict
from fractions import Fraction
from math import inf
from operator import sub

from gmdesk import dice
from gmdesk.base.values import Value, replace
from gmdesk.dice import Effort, Spread, TooCostly
from gmdesk.engine.damage import NO_DAMAGE, STATUSES, Damage, Life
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
    return dice.Sum(
        tuple((1, replace(each, explodes=True)) for each in dice.dice_in(term.expression))
    )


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
    pool, target = check.pool, check.target or 0
    if isinstance(target, int):
        own = _unbotched(pool, effort, target + reach)
        return Spread({total - target: ways for total, ways in own.weights.items()}, own.ways)
    against = totals(target, effort, pool.bounds()[1] + 1 if target.may_run_on else inf)
    cap = target.bounds()[1] + reach if pool.may_run_on else inf
    return _unbotched(pool, effort, cap).joined(against, effort, sub)


def check_odds(check: Check, effort: Effort) -> CheckOdds:
    """For a check with a target."""
    if check.standard.automatic:
        return CheckOdds(Fraction(1))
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


def blows(attack: Attack, life: Life, effort: Effort) -> tuple[dict[Damage, int], int]:
    """The damage that an attack may deal, none for a miss: weights, and the ways in all."""
    # Past this much every blow kills, so open-ended dice need be followed no further.
    impact = attack.impact
    deadly = len(impact.tracks) * (life.points + impact.armor + 1)
    margins = _margins(attack.check, effort, deadly if impact.margin_hurts else 1)
    rolls = totals(attack.damage, effort, deadly)
    hits: dict[int, int] = defaultdict(int)
    for margin, weight in margins.weights.items():
        if attack.check.standard.judge(margin) in SUCCESSES:
            hits[margin if impact.margin_hurts else 0] += weight
    effort.spend(6 * len(hits) * len(rolls.weights), margins.ways * rolls.ways)
    # Many throws come to the same damage, which is then worked out only once.
    throws: dict[tuple[int, int], int] = defaultdict(int)
    adds_up = impact.margin_hurts and not impact.kind
    for margin, weight in hits.items():
        for rolled, rolled_weight in rolls.weights.items():
            throw = (0, max(rolled, 0) + margin) if adds_up else (rolled, margin)
            throws[throw] += weight * rolled_weight
    dealt: dict[Damage, int] = defaultdict(int)
    dealt[NO_DAMAGE] = (margins.ways - sum(hits.values())) * rolls.ways
    for throw, weight in throws.items():
        dealt[impact.dealt(*throw)] += weight
    return dealt, margins.ways * rolls.ways


def attack_odds(attack: Attack, life: Life, damage: Damage, effort: Effort) -> FallOdds:
    """The chance that a target who has taken `damage` is down after the attack."""
    dealt, ways = blows(attack, life, effort)
    return fall_odds([(damage + blow, weight) for blow, weight in dealt.items()], ways, life)


def fall_odds(outcomes: list[tuple[Damage, int]], ways: int, life: Life) -> FallOdds:
    """`outcomes` are the damage that a character may end with, each with its weight."""
    counts = dict.fromkeys(STATUSES, 0)
    for damage, weight in outcomes:
        counts[life.status(damage)] += weight
    return FallOdds(Fraction(ways - counts["ok"], ways), Fraction(counts["dead"], ways))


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
    least, most = (None if abs(end) == inf else int(end) for end in pool.bounds())
    return TotalOdds(least, most, mean)
