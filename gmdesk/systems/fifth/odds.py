"""The exact odds of attacks and forced saves, from the same descriptions that the dice roll."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import lcm, prod

from gmdesk import dice
from gmdesk.base.values import Value, replace
from gmdesk.dice import Effort, Spread
from gmdesk.engine.character import Character, Effect
from gmdesk.engine.rolls.check import Check
from gmdesk.engine.rolls.odds import outcomes
from gmdesk.engine.rolls.pool import Pool
from gmdesk.systems.fifth import aim, conditions, hit_points
from gmdesk.systems.fifth.aim import Manner
from gmdesk.systems.fifth.attacking import area_save
from gmdesk.systems.fifth.resilience import Factor
from gmdesk.systems.fifth.sheet import Action, ForcedSave

_MISS, _HIT, _CRITICAL = range(3)
_NOTHING = Spread.certain(0)


class Branch(Value, frozen=True):
    """One way in which a roll may go."""

    weight: int
    ways: int
    damage: Spread = _NOTHING
    hit: int = _MISS
    conditions: tuple[str, ...] = ()

    @property
    def chance(self) -> Fraction:
        return Fraction(self.weight, self.ways)


class Toll(Value, frozen=True):
    """What some rolls come to, for one target."""

    damage: Spread
    hit: Fraction
    """At least one attack hits."""
    critical: Fraction
    knockout: Fraction


def enough_to_fell(one: Character) -> int:
    return hit_points.left(one) + one.survival.temporary if one.status == "ok" else 0


def rolled_by_type(
    pool: Pool, effort: Effort, targets: Sequence[Character], qualities: Sequence[str], divisor: int
) -> dict[str, Spread]:
    """Exploding dice are followed only until they would fell any of the targets."""
    by_type: dict[str, Spread] = {}
    for term in pool.terms:
        if pool.may_run_on and term.sign > 0:
            resisted = any(aim.factor(one, term.label, qualities).resistant for one in targets)
            shrinks = 2 * divisor if resisted else divisor
            penalties = sum(min(each.bounds()[0], 0) for each in pool.terms)
            cap = shrinks * max(map(enough_to_fell, targets)) - penalties
            part = dice.folded(term.expression, effort, cap, shrinks)
        else:
            part = dice.spread_of(term.expression, effort)
        part = part.mapped(term.counted) if term.sign < 0 else part
        earlier = by_type.get(term.label)
        by_type[term.label] = earlier.joined(part, effort) if earlier else part
    return by_type


def taken(
    target: Character, pool: Pool, qualities: Sequence[str], effort: Effort, *, halved: bool = False
) -> Spread:
    total = None
    for type_, rolled in rolled_by_type(
        pool, effort, [target], qualities, 2 if halved else 1
    ).items():
        met = aim.factor(target, type_, qualities)
        part = rolled.mapped(lambda points: points // 2) if halved else rolled
        if met != Factor() or min(part.weights) < 0:
            part = part.mapped(met.of)
        total = total.joined(part, effort) if total else part
    return total or _NOTHING


def save_branches(
    target: Character, check: Check, save: ForcedSave, qualities: Sequence[str], effort: Effort
) -> list[Branch]:
    (weights, ways), pool = outcomes(check, effort), aim.damage_pool(save.damage)
    half = taken(target, pool, qualities, effort, halved=True) if save.half else _NOTHING
    whole = taken(target, pool, qualities, effort)
    caught = tuple(name for name in save.conditions if not conditions.is_immune(target, name))
    return [
        Branch(weights["success"], ways, half),
        Branch(weights["failure"], ways, whole, conditions=caught),
    ]


def attack_branches(
    attacker: Character, target: Character, action: Action, manner: Manner, effort: Effort
) -> list[Branch]:
    weights, ways = outcomes(aim.attack_check(attacker, target, action, manner), effort)
    qualities = aim.qualities_of(action, manner)
    branches = [Branch(weights["failure"], ways)]
    for hit, weight in ((_HIT, weights["success"]), (_CRITICAL, weights["great"])):
        pool = aim.hit_damage(attacker, action, manner, critical=hit == _CRITICAL)
        branches.append(Branch(weight, ways, taken(target, pool, qualities, effort), hit))
    return branches


_State = tuple[int, frozenset[str], bool]
"""The best hit so far, the conditions that the target has caught, and whether a save is due."""


class Onslaught:
    """Follows every way that a run of rolls at one target can go, until the target falls."""

    def __init__(self, target: Character, effort: Effort, *, stops: bool = True) -> None:
        """Unless it `stops`, the rolls go on after a fall."""
        self._target, self._effort = target, effort
        self._enough = enough_to_fell(target)
        self._stops = stops and self._enough > 0
        self._going: dict[_State, dict[int, int]] = {(_MISS, frozenset(), False): {0: 1}}
        """The weight of each sum of damage. All the weights are out of `_ways`."""
        self._ended: list[tuple[int, dict[int, int], int]] = []
        """For the ways that felled them: the best hit, the sums, and what those are out of."""
        self._ways = 1
        self._known: list[tuple[object, list[Branch]]] = []

    def suffer(self, attacker: Character, action: Action, manner: Manner) -> None:
        self._step(attacker, action, manner, rider=False)
        if action.to_hit is not None and action.save and self._enough:
            self._step(attacker, action, manner, rider=True)

    def _branches(
        self, attacker: Character, action: Action, manner: Manner, state: _State, rider: bool
    ) -> list[Branch]:
        _, caught, save_due = state
        if rider and not save_due:
            return [Branch(1, 1)]
        # Copies of a sheet, and an attack that is made twice, share their odds.
        key = (attacker.effects, action, caught, rider)
        if known := next((branches for each, branches in self._known if each == key), None):
            return known
        effects = (*self._target.effects, *map(Effect, caught))
        target, qualities = replace(self._target, effects=effects), aim.qualities_of(action, manner)
        if action.save and (rider or action.to_hit is None):
            save = action.save if rider else area_save(action, manner)
            check = aim.save_check(target, save, Manner() if rider else manner)
            branches = save_branches(target, check, save, qualities, self._effort)
        else:
            branches = attack_branches(attacker, target, action, manner, self._effort)
        self._known.append((key, [each for each in branches if each.weight]))
        return self._known[-1][1]

    def _step(self, attacker: Character, action: Action, manner: Manner, *, rider: bool) -> None:
        if self._stops and self._known:
            self._stop_at_a_fall()
        forks = {s: self._branches(attacker, action, manner, s, rider) for s in self._going}
        scale = lcm(*(_ways(each) for branches in forks.values() for each in branches))
        self._ways *= scale
        after: dict[_State, dict[int, int]] = defaultdict(dict)
        for state, before in self._going.items():
            best, caught, _ = state
            for branch in forks[state]:
                self._effort.spend(len(before) * len(branch.damage.weights), self._ways)
                share = branch.weight * scale // _ways(branch)
                save_due = bool(branch.hit and action.save)
                sums = after[max(best, branch.hit), caught.union(branch.conditions), save_due]
                blows, held = branch.damage.weights.items(), sums.get
                for so_far, earlier in before.items():
                    earlier *= share
                    for points, weight in blows:
                        points += so_far
                        sums[points] = held(points, 0) + earlier * weight
        self._going = after

    def _stop_at_a_fall(self) -> None:
        for (best, _, _), sums in self._going.items():
            fatal = {points: sums.pop(points) for points in list(sums) if points >= self._enough}
            self._ended.append((best, fatal, self._ways))

    def toll(self) -> Toll:
        ways = self._ways
        going = ((best, sums, ways) for (best, _, _), sums in self._going.items())
        damage: dict[int, int] = {}
        by_hit = [0, 0, 0]
        for best, sums, out_of in (*self._ended, *going):
            scale = ways // out_of
            by_hit[best] += scale * sum(sums.values())
            for points, weight in sums.items():
                damage[points] = damage.get(points, 0) + scale * weight
        felling = sum(weight for points, weight in damage.items() if points >= self._enough)
        chances = (Fraction(n, ways) for n in (ways - by_hit[_MISS], by_hit[_CRITICAL], felling))
        return Toll(Spread(damage, ways), *chances)


def _ways(branch: Branch) -> int:
    return branch.ways * branch.damage.ways


def anyone_falls(
    saves: Sequence[tuple[Character, Fraction]],
    save: ForcedSave,
    qualities: Sequence[str],
    effort: Effort,
) -> Fraction:
    """`saves` has each one's chance to succeed. They all suffer the same roll of the damage."""
    pool, targets = aim.damage_pool(save.damage), [one for one, _ in saves]
    by_type = rolled_by_type(pool, effort, targets, qualities, 2 if save.half else 1)
    effort.spend(10 * len(saves) * prod(len(each.weights) for each in by_type.values()))
    victims = [
        (chance, enough_to_fell(one), [aim.factor(one, type_, qualities) for type_ in by_type])
        for one, chance in saves
    ]
    all_stand = 0
    for rolled in product(*(each.weights.items() for each in by_type.values())):
        weight = prod(ways for _, ways in rolled)
        for chance, enough, factors in victims:
            pairs = [(met, points) for met, (points, _) in zip(factors, rolled, strict=True)]
            whole = sum(met.of(points) for met, points in pairs)
            half = sum(met.of(points // 2) for met, points in pairs) if save.half else 0
            if whole < enough:
                weight *= chance.denominator
            else:
                weight *= chance.numerator if half < enough else 0
        all_stand += weight
    ways = prod(each.ways for each in by_type.values())
    return 1 - Fraction(all_stand, ways * prod(chance.denominator for _, chance in saves))
