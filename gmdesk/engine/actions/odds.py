"""The exact odds of actions, from the same steps that the runner plays."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import lcm, prod
from typing import NamedTuple, assert_never

from gmdesk import dice
from gmdesk.base.values import Value, replace
from gmdesk.dice import Effort
from gmdesk.dice.spread import Spread
from gmdesk.engine.actions.combat import Combat, combat_of, on_sheet
from gmdesk.engine.actions.plan import PlannedRoll
from gmdesk.engine.rolls.check import SUCCESSES, Check
from gmdesk.engine.rolls.odds import check_odds, outcomes
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.sheets.damage import Damage, DamageStep, HealStep, Impact, Status
from gmdesk.engine.sheets.steps import (
    Action,
    AttackStep,
    ChanceStep,
    ChangeStep,
    Effect,
    EffectStep,
    EndStep,
    Escape,
    FacesStep,
    IfStep,
    PoolStep,
    RemindStep,
    SaveStep,
    SelfStep,
    SpendStep,
    Step,
    Steps,
    with_escape,
)
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game

_MISS, _HIT, _GREAT = range(3)
_PLACE = 1 << 40
"""Damage on several tracks is held as one number, with a track in each place, so that it adds."""
_ALL_PLACES = _PLACE - 1
"""The remainder by this is the sum of a number's places."""


class DamageOdds(Value, frozen=True):
    """What some steps come to, for one target."""

    hit: Fraction
    """At least one attack hits."""
    great: Fraction
    mean: Fraction
    knockout: Fraction
    """Death included."""
    death: Fraction


class _State(NamedTuple):
    best: int
    """The best hit so far."""
    caught: frozenset[Effect] = frozenset()
    used_up: frozenset[tuple[str, str]] = frozenset()
    felled: bool = False
    """By something other than damage."""


class _End(NamedTuple):
    """One way in which an attack can end."""

    hit: int
    dealt: Spread
    uses_up: tuple[tuple[str, str], ...]


_Ways = list[tuple[_State, Spread]]
"""How things may stand, each with the damage so far. Together the weights make up the whole."""


class Outlook:
    """Follows every way that a run of steps at one target can go."""

    def __init__(
        self,
        combat: Combat,
        target: Character,
        effort: Effort,
        *,
        stops: bool = True,
        shared: dict[Hashable, Spread] | None = None,
    ) -> None:
        """If it `stops`, nothing more is done to them once they fall. What it works out of damage
        is kept in `shared`, for the outlooks of the line's other targets."""
        self._shared = {} if shared is None else shared
        self._combat, self._target, self._effort = combat, target, effort
        self._life, self._tracks = target.life, [track.key for track in combat.tracks]
        self._stops = stops and target.status == "ok"
        self._going: _Ways = [(_State(_MISS), Spread.certain(0))]
        self._ended: _Ways = []
        self._ends: dict[Hashable, list[_End]] = {}
        """Copies of a sheet, and an attack that is made twice, share their odds."""
        self._latest: tuple[object, tuple[AttackStep, list[_End]] | None] = None, None
        """The game is asked once to describe an attack, however many ways lead to it."""

    def suffer(self, doer: Character | None, action: Action) -> "Outlook":
        self._going = self._follow(doer, action.steps, self._going)
        return self

    def suffer_attack(self, doer: Character, attack: AttackStep, check: Check) -> "Outlook":
        """With a check that is not the game's own, such as one with more dice bought for it."""
        self._going = [it for way in self._going for it in self._attack(doer, attack, *way, check)]
        return self

    def suffer_save(self, doer: Character | None, save: SaveStep, check: Check) -> "Outlook":
        """With a check that is described already."""
        self._going = [it for way in self._going for it in self._save(doer, save, check, *way)]
        return self

    def odds(self) -> DamageOdds:
        every = self._ended + self._going
        ways = lcm(*(sums.ways for _, sums in every))
        life, before = self._life, self._target.damage
        total, lethal = before.total, before[life.lethal_track]
        place = self._coded(Damage({life.lethal_track: 1})) or 1
        by_hit, points, statuses = [0, 0, 0], 0, defaultdict[Status, int](int)
        for state, sums in every:
            by_hit[state.best] += sum(sums.weights.values()) * (ways // sums.ways)
        for felled in {state.felled for state, _ in every}:
            own = _sum([sums for state, sums in every if state.felled == felled])
            for code, weight in own.weights.items():
                more, weight = code % _ALL_PLACES, weight * (ways // own.ways)
                points += more * weight
                status = life.status_at(total + more, lethal + code // place % _PLACE)
                statuses[life.falls_to if felled else status] += weight
        counts = ways - by_hit[_MISS], by_hit[_GREAT], points, ways - statuses["ok"]
        return DamageOdds(*(Fraction(each, ways) for each in (*counts, statuses["dead"])))

    def results(self) -> Iterator[tuple[Damage, frozenset[Effect], float]]:
        """Each amount of damage, with the effects that came with it, and its chance."""
        everything = Damage({self._tracks[-1]: self._life.falls_at})
        for state, sums in self._ended + self._going:
            for code, weight in sums.weights.items():
                dealt = everything if state.felled else self._decoded(code)
                yield dealt, state.caught, weight / sums.ways

    def _follow(self, doer: Character | None, steps: Steps, ways: _Ways) -> _Ways:
        for step in steps:
            if isinstance(step, AttackStep | SaveStep):
                ways = self._still_up(ways)
            if isinstance(step, SpendStep | RemindStep):
                continue
            ways = _merged([it for way in ways for it in self._step(doer, step, *way)])
        return ways

    def _step(self, doer: Character | None, step: Step, state: _State, sums: Spread) -> _Ways:
        match step:
            case AttackStep():
                assert doer
                return self._attack(doer, step, state, sums)
            case SaveStep():
                check = self._combat.check_for_save(self._now(state), step)
                ways = self._save(doer, step, check, state, sums)
                used = check.pool.uses_up
                return [(it._replace(used_up=it.used_up.union(used)), own) for it, own in ways]
            case IfStep():
                return self._if(doer, step, state, sums)
            case ChanceStep(sides):
                one = Fraction(1, sides)
                return self._either(
                    doer, [(one, step.on(n + 1)) for n in range(sides)], state, sums
                )
            case ChangeStep(fells=True):
                return [(state._replace(felled=True), sums)]
            case SelfStep(steps) if doer:
                # Only its ending of the doer's own effects bears on what the target suffers.
                gone = {(doer.id, each.name) for each in steps if isinstance(each, EndStep)}
                return [(state._replace(used_up=state.used_up | gone), sums)]
            case DamageStep():
                pool = self._combat.pool_for_damage(doer, "", step)
                impact = self._combat.impact(self._now(state), step)
                # An area's targets mostly take it alike.
                key = pool, impact, step.halved, pool.may_run_on and self._deadly(impact)
                if (dealt := self._shared.get(key)) is None:
                    dealt = self._dealt(pool, impact, Spread.certain(0), halved=step.halved)
                    self._shared[key] = dealt
                return [(state, sums.joined(dealt, self._effort))]
            case EffectStep(effect):
                if self._combat.is_immune(self._target, effect.name):
                    return [(state, sums)]
                source = doer.id if doer and step.sourced else effect.source
                bare = replace(effect, triggers=(), form=None, source=source, rounds=step.rounds)
                caught = on_sheet(self._combat, self._target, bare)
                return [(state._replace(caught=state.caught | {caught}), sums)]
            case EndStep(ended):
                gone = {(self._target.id, each.name) for each in self._target.effects_named(ended)}
                return [(state._replace(used_up=state.used_up | gone), sums)]
            case (
                HealStep()
                | SpendStep()
                | RemindStep()
                | SelfStep()
                | ChangeStep()
                | FacesStep()
                | PoolStep()
            ):
                return [(state, sums)]
            case _:
                assert_never(step)

    def _attack(
        self,
        doer: Character,
        attack: AttackStep,
        state: _State,
        sums: Spread,
        check: Check | None = None,
    ) -> _Ways:
        ways: _Ways = []
        attack, ends = self._ends_of(doer, attack, state, check)
        for hit, dealt, used in ends:
            after = _State(
                max(state.best, hit), state.caught, state.used_up.union(used), state.felled
            )
            own = [(after, sums.joined(dealt, self._effort))]
            if not hit:
                ways += self._follow(doer, attack.on_miss, own)
            elif attack.riders and self._target.status == "ok":
                ways += self._follow(doer, attack.riders, self._still_up(own))
            else:
                ways += own
        return ways

    def _ends_of(
        self, doer: Character, attack: AttackStep, state: _State, check: Check | None
    ) -> tuple[AttackStep, list[_End]]:
        has_hit = bool(attack.on_first_hit and state.best)
        asked = doer, attack, state.caught, state.used_up, check, has_hit
        if self._latest[0] != asked:
            combat, target = self._combat, self._now(state)
            attacker = doer.having_used(state.used_up)
            attack = combat.aimed(attacker, target, attack, has_hit=has_hit)
            check = check or combat.check_for_attack(attacker, target, attack)
            pools = tuple(
                combat.pool_for_hit(attacker, target, attack, great=it) for it in (False, True)
            )
            key = check, pools, combat.impact_of_hit(target, attack)
            if (ends := self._ends.get(key)) is None:
                ends = self._ends[key] = self._by_hit(*key)
            self._latest = asked, (attack, ends)
        assert self._latest[1]
        return self._latest[1]

    def _by_hit(self, check: Check, pools: tuple[Pool, ...], impact: Impact) -> list[_End]:
        """The damage of a miss, a hit and a great hit, each weighted by its chance."""
        weights, ways = outcomes(check, self._effort, self._deadly(impact) * impact.margin_hurts)
        margins: dict[int, dict[int, int]] = {_HIT: {}, _GREAT: {}}
        for (outcome, margin), weight in weights.items():
            if outcome in SUCCESSES:
                margins[_GREAT if outcome == "great" else _HIT][margin] = weight
        missed = ways - sum(sum(each.values()) for each in margins.values())
        used = check.pool.uses_up
        found = [_End(_MISS, Spread({0: missed}, ways), used)] if missed else []
        for hit, own in margins.items():
            if own:
                pool = pools[hit == _GREAT]
                dealt = self._dealt(pool, impact, Spread(own, ways), halved=impact.halved)
                found.append(_End(hit, dealt, used + pool.uses_up))
        return found

    def _save(
        self, doer: Character | None, save: SaveStep, check: Check, state: _State, sums: Spread
    ) -> _Ways:
        save = self._combat.save_for(doer, self._now(state), save)
        success = near = check_odds(check, self._effort).success
        if save.badly and isinstance(check.target, int):
            easier = replace(check, target=check.target - save.badly + 1)
            near = check_odds(easier, self._effort).success
        chances = success, near - success, 1 - near
        branches = [save.on_success, save.on_failure, save.on_bad_failure or save.on_failure]
        if not self._stops and isinstance(check.target, int):  # A forecast plays the later saves.
            escape = Escape(self._combat.best_save(self._target, save), check.target)
            branches = [with_escape(each, escape) for each in branches]
        return self._either(doer, list(zip(chances, branches, strict=True)), state, sums)

    def _either(
        self,
        doer: Character | None,
        branches: list[tuple[Fraction, Steps]],
        state: _State,
        sums: Spread,
    ) -> _Ways:
        ways: _Ways = []
        while branches:
            steps = branches[0][1]
            chance = sum((own for own, each in branches if each == steps), Fraction())
            branches = [each for each in branches if each[1] != steps]
            if chance:
                share = sums.joined(Spread({0: chance.numerator}, chance.denominator), self._effort)
                ways += self._follow(doer, steps, [(state, share)])
        return ways

    def _if(self, doer: Character | None, step: IfStep, state: _State, sums: Spread) -> _Ways:
        """A test may be of their life, so it is put to them after each amount of damage."""
        combat, target = self._combat, self._now(state)
        self._effort.spend(20 * len(sums.weights))
        shares: tuple[dict[int, int], dict[int, int]] = {}, {}
        for code, weight in sums.weights.items():
            health = combat.wounded(target, self._decoded(code), critical=False) if code else None
            hurt = target.with_health(health) if health else target
            shares[combat.branch(doer, hurt, step) is step.otherwise][code] = weight
        return [
            way
            for share, steps in zip(shares, (step.then, step.otherwise), strict=True)
            if share
            for way in self._follow(doer, steps, [(state, Spread(share, sums.ways))])
        ]

    def _now(self, state: _State) -> Character:
        character = self._target.having_used(state.used_up)
        return (
            replace(character, effects=(*character.effects, *state.caught))
            if state.caught
            else character
        )

    def _deadly(self, impact: Impact) -> int:
        """Past this much every blow kills, so open-ended dice need be followed no further."""
        return len(impact.tracks) * (self._life.falls_at + impact.armor + 1)

    def _dealt(
        self, pool: Pool, impact: Impact, margins: Spread, *, halved: bool = False
    ) -> Spread:
        points = Spread.certain(0)
        for type_, rolled in _rolled(pool, [impact], self._deadly(impact), halved, self._effort):
            met = impact.resistance(type_)
            own = rolled.mapped(lambda n: n // 2) if halved else rolled
            own = own.mapped(met.of) if str(met) or min(own.weights) < 0 else own
            points = points.joined(own, self._effort)
        if len(impact.tracks) == 1 and not impact.armor:
            return margins.joined(points, self._effort)
        self._effort.spend(5 * len(margins.weights) * len(points.weights))
        if not impact.kind:  # Only their sum matters.
            return margins.joined(points, self._effort).mapped(
                lambda n: self._coded(impact.dealt(n))
            )
        places = [self._coded(Damage({track: 1})) for track in reversed(impact.armored)]

        def past_armor(code: int) -> int:
            armor = impact.armor
            for place in places:
                stopped = min(code // place % _PLACE, armor)
                code, armor = code - stopped * place, armor - stopped
            return code

        points = points.mapped(lambda n: self._coded(impact.before_armor(n, 0)))
        margins = margins.mapped(lambda n: self._coded(impact.before_armor(0, n)))
        return points.joined(margins, self._effort).mapped(past_armor)

    def _still_up(self, ways: _Ways) -> _Ways:
        """Sets aside the ways in which the target has fallen."""
        if not self._stops:
            return ways
        enough, going = self._life.falls_at - self._target.damage.total, []
        for state, sums in ways:
            most = 0 if state.felled else enough
            up = {code: n for code, n in sums.weights.items() if code % _ALL_PLACES < most}
            if len(up) < len(sums.weights):
                fallen = {code: n for code, n in sums.weights.items() if code not in up}
                self._ended.append((state, Spread(fallen, sums.ways)))
            going += [(state, Spread(up, sums.ways))] if up else []
        return going

    def _coded(self, damage: Damage) -> int:
        code = 0
        for track in reversed(self._tracks):
            code = code * _PLACE + damage[track]
        return code

    def _decoded(self, code: int) -> Damage:
        damage = Damage()
        for track in self._tracks:
            code, points = divmod(code, _PLACE)
            if points:
                damage[track] = points
        return damage


def _merged(ways: _Ways) -> _Ways:
    by_state: dict[_State, list[Spread]] = defaultdict(list)
    for state, sums in ways:
        by_state[state].append(sums)
    return [(state, _sum(parts)) for state, parts in by_state.items()]


def _sum(parts: Sequence[Spread]) -> Spread:
    """Of ways that exclude one another."""
    if len(parts) == 1:
        return parts[0]
    ways, weights = lcm(*(each.ways for each in parts)), defaultdict[int, int](int)
    for part in parts:
        scale = ways // part.ways
        for total, weight in part.weights.items():
            weights[total] += weight * scale
    return Spread(weights, ways)


def _rolled(
    pool: Pool, impacts: Sequence[Impact], enough: int, halved: bool, effort: Effort
) -> Iterable[tuple[str, Spread]]:
    """By type of damage. Exploding dice are followed only until they would be `enough`."""
    by_type: dict[str, Spread] = {}
    for term in pool.terms:
        type_ = term.label if impacts[0].resistances else ""
        if pool.may_run_on and term.sign > 0:
            divisor = (1 + halved) * (1 + any(it.resistance(type_).resistant for it in impacts))
            penalties = sum(min(each.bounds()[0], 0) for each in pool.terms)
            part = dice.folded(term.expression, effort, divisor * enough - penalties, divisor)
        else:
            part = dice.spread_of(term.expression, effort)
        part = part.mapped(term.counted) if term.sign < 0 or term.floor else part
        by_type[type_] = by_type[type_].joined(part, effort) if type_ in by_type else part
    return by_type.items()


def odds_by_target(
    game: Game, rolls: Iterable[PlannedRoll], effort: Effort
) -> dict[str, DamageOdds]:
    combat, outlooks = combat_of(game), dict[str, Outlook]()
    shared: dict[Hashable, Spread] = {}
    for roll in with_effects_used_up(game, rolls):
        for who in roll.targets:
            if who not in outlooks:
                outlooks[who] = Outlook(combat, game.characters[who], effort, shared=shared)
            outlooks[who].suffer(roll.doer, roll.action)
    return {who: each.odds() for who, each in outlooks.items()}


def with_effects_used_up(game: Game, rolls: Iterable[PlannedRoll]) -> Iterator[PlannedRoll]:
    """Each doer is as their earlier attacks will have left them."""
    used_up: set[tuple[str, str]] = set()
    for roll in rolls:
        yield (roll := replace(roll, doer=roll.doer.having_used(used_up)))
        if roll.action.attack and any(each.once for each in roll.doer.effects):
            used_up.update(check_of(game, roll).pool.uses_up)


def anyone_falls(
    combat: Combat,
    doer: Character | None,
    save: SaveStep,
    chances: Sequence[tuple[Character, Fraction]],
    effort: Effort,
) -> Fraction:
    """`chances` has each one's of making the save. They all suffer the same roll of its damage."""
    if not (damage := save.damage) or not chances:
        return Fraction()
    victims = [
        (chance, character.life.falls_at - character.damage.total, combat.impact(character, damage))
        for character, chance in chances
    ]
    own = [combat.save_for(doer, character, save) for character, _ in chances]
    divisors = [(_divisor(each.on_failure), _divisor(each.on_success)) for each in own]
    half = any(2 in each for each in divisors)
    impacts, most = [impact for *_, impact in victims], max(enough for _, enough, _ in victims)
    by_type = dict(_rolled(combat.pool_for_damage(doer, "", damage), impacts, most, half, effort))
    effort.spend(10 * len(victims) * prod(len(each.weights) for each in by_type.values()))
    all_stand = 0
    for rolled in product(*(each.weights.items() for each in by_type.values())):
        weight = prod(ways for _, ways in rolled)
        for (chance, enough, impact), both in zip(victims, divisors, strict=True):
            pairs = [(impact.resistance(t), n) for t, (n, _) in zip(by_type, rolled, strict=True)]
            failed, saved = (by and sum(met.of(n // by) for met, n in pairs) for by in both)
            if failed >= enough:
                weight *= chance.numerator * (saved < enough)
            else:
                weight *= chance.denominator
        all_stand += weight
    ways = prod(each.ways for each in by_type.values())
    return 1 - Fraction(all_stand, ways * prod(chance.denominator for _, chance in chances))


def _divisor(steps: Steps) -> int:
    """What they make of a save's damage: 1 for all of it, 2 for half and 0 for none."""
    return next((1 + each.halved for each in steps if isinstance(each, DamageStep)), 0)


def check_of(game: Game, roll: PlannedRoll) -> Check:
    """For an attack."""
    assert roll.action.attack
    target = game.characters[roll.targets[0]]
    combat = combat_of(game)
    attack = combat.aimed(roll.doer, target, roll.action.attack, has_hit=False)
    return combat.check_for_attack(roll.doer, target, attack)
