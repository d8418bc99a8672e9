"""Exact odds, worked out from the same descriptions that the dice roll."""

from collections import defaultdict
from fractions import Fraction
from math import inf
from operator import sub

from gmdesk import dice
from gmdesk.base.values import Value, replace
from gmdesk.dice import Effort, Spread, TooCostly
from gmdesk.engine.damage import Damage, Life
from gmdesk.engine.rolls.check import SUCCESSES, Check, Outcome
from gmdesk.engine.rolls.pool import Pool, Term
from gmdesk.engine.rules import Attack

_NEVER = Fraction(0)


class CheckOdds(Value, frozen=True):
    success: Fraction
    """Extraordinary successes included."""
    extraordinary: Fraction = _NEVER
    botch: Fraction = _NEVER
    tie: Fraction = _NEVER


class Peril(Value, frozen=True):
    knockout: Fraction
    """Death included."""
    death: Fraction


class Reach(Value, frozen=True):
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
    margins = _margins(check, effort, (check.standard.extraordinary or 0) + 1)
    ways: dict[Outcome | None, int] = defaultdict(int)
    for margin, weight in margins.weights.items():
        ways[check.standard.judge(margin)] += weight
    return CheckOdds(
        success=Fraction(ways["success"] + ways["extraordinary"], margins.ways),
        extraordinary=Fraction(ways["extraordinary"], margins.ways),
        botch=Fraction(margins.ways - sum(ways.values()), margins.ways),
        tie=Fraction(ways["tie"], margins.ways),
    )


def blows(attack: Attack, life: Life, effort: Effort) -> tuple[dict[Damage, int], int]:
    """The damage that an attack may deal, none for a miss: weights, and the ways in all."""
    # Past this much every blow kills, so open-ended dice need be followed no further.
    deadly = 2 * (life.points + attack.impact.armor.points) + 2
    margins = _margins(attack.check, effort, deadly if attack.impact.margin_hurts else 1)
    rolls = totals(attack.damage, effort, deadly)
    hits: dict[int, int] = defaultdict(int)
    for margin, weight in margins.weights.items():
        if attack.check.standard.judge(margin) in SUCCESSES:
            hits[margin * attack.impact.margin_hurts] += weight
    effort.spend(6 * len(hits) * len(rolls.weights), margins.ways * rolls.ways)
    dealt: dict[Damage, int] = defaultdict(int)
    dealt[Damage()] = (margins.ways - sum(hits.values())) * rolls.ways
    for margin, weight in hits.items():
        for rolled, rolled_weight in rolls.weights.items():
            dealt[attack.impact.dealt(rolled, margin)] += weight * rolled_weight
    return dealt, margins.ways * rolls.ways


def attack_peril(attack: Attack, life: Life, damage: Damage, effort: Effort) -> Peril:
    """The chance that a target who has taken `damage` is down after the attack."""
    dealt, ways = blows(attack, life, effort)
    return _peril([(damage + blow, weight) for blow, weight in dealt.items()], ways, life)


def soak_peril(pool: Pool, blow: Damage, life: Life, damage: Damage, effort: Effort) -> Peril:
    """The chance that a character is still down after soaking `blow`, a part of `damage`."""
    soaks = totals(pool, effort)
    after = [(damage - blow + blow.less(soak), weight) for soak, weight in soaks.weights.items()]
    return _peril(after, soaks.ways, life)


def _peril(outcomes: list[tuple[Damage, int]], ways: int, life: Life) -> Peril:
    counts = dict.fromkeys(("ok", "knocked-out", "dead"), 0)
    for damage, weight in outcomes:
        counts[life.status(damage)] += weight
    return Peril(Fraction(ways - counts["ok"], ways), Fraction(counts["dead"], ways))


def reach(pool: Pool, effort: Effort) -> Reach:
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
    return Reach(least, most, mean)
