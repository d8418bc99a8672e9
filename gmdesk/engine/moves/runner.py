"""The one runner of actions, for every game: it rolls what their steps say, and applies it."""

import collections
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import assert_never

from gmdesk.base.errors import Refusal
from gmdesk.base.text import counted, listed
from gmdesk.base.values import replace
from gmdesk.engine.actions.combat import after_a_fall, combat_of
from gmdesk.engine.actions.plan import ActionPlan, Doer, InTurn, why_unpaid, with_one_defence
from gmdesk.engine.history import events as ev
from gmdesk.engine.moves import checks, effects, harm
from gmdesk.engine.moves.actions import require_turn_left, spend, warn_if_out_of_turn
from gmdesk.engine.moves.checks import Attempt
from gmdesk.engine.moves.game_parts import FollowsBlows, PlaysChanges
from gmdesk.engine.moves.targets import Targets, standing_among
from gmdesk.engine.moves.things import change_own_counter, change_things
from gmdesk.engine.playing.secrecy import as_a_stranger
from gmdesk.engine.playing.transaction import Due, Transaction
from gmdesk.engine.rolls.dice_source import TypedDice
from gmdesk.engine.rolls.parse import amount_pool
from gmdesk.engine.rolls.pool import Pool, Roll, Term
from gmdesk.engine.rolls.result import EFFECT, SAVE, Result, RollToMake, Strike
from gmdesk.engine.sheets.damage import NO_DAMAGE, DamageStep, HealStep
from gmdesk.engine.sheets.steps import (
    Action,
    AttackStep,
    ChanceStep,
    ChangeStep,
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
from gmdesk.engine.state.game import Task

_NO_PLAN = ActionPlan((), ())


def take_actions(tx: Transaction, plan: ActionPlan) -> None:
    Runner(tx, plan).play()


class Runner:
    def __init__(self, tx: Transaction, plan: ActionPlan, *, is_aside: bool = False) -> None:
        """If it `is_aside`, the line's real dice are for something else."""
        self.is_aside = is_aside
        self._tx, self._plan, self._combat = tx, plan, combat_of(tx.game)
        self._called = dict(plan.called)
        self._targets, self._savers = Targets(tx, plan.targets), InTurn()
        self._made, self._have_hit = collections.Counter[str](), set[str]()
        self._reminded = set[str]()
        rolls = list(plan.rolls(tx.game))
        self._several = plan.several or len(rolls) > 1
        self._attacks_to_come = sum(each.action.strikes for each in rolls)

    def play(self) -> None:
        tx, idle = self._tx, dict[str, list[str]]()
        for doer in self._plan.doers:
            if why := self._why_idle(doer):
                idle.setdefault(why, []).append(doer.who)
            else:
                self._act(doer)
        if sum(map(len, idle.values())) == len(self._plan.doers):
            raise Refusal(f"None of them can attack: {', '.join(idle)}.")
        _tell_of_the_idle(tx, idle)
        tx.warnings += [f"The total for {tx[who].name} was not needed." for who in self._called]

    def _why_idle(self, doer: Doer) -> str:
        tx, plan = self._tx, self._plan
        if why := plan.why_idle(tx.game, doer):
            return why
        parts = [part for action in doer.actions for part in action.parts]
        attack = parts[0].attack if plan.group and not parts[1:] else None
        ammo = attack.ammo if attack and not tx.force else ""
        if ammo and not tx.campaign.pile(tx[doer.who], ammo):
            return f"no {ammo}"
        return self._targets.why_none_left() or (self._targets.why_not(doer.who) if attack else "")

    def _act(self, doer: Doer) -> None:
        tx, who, unplayed = self._tx, doer.who, {}
        if self._plan.targets == (who,) and any(p.attack for a in doer.actions for p in a.parts):
            tx.refuse_unless_forced(f"{tx[who].name} would be attacking themselves.")
        self._spend_turn(doer)
        was_up = tx[who].status == "ok"
        for action in doer.actions:
            if why := why_unpaid(tx[who], action):
                tx.refuse_unless_forced(f"{tx[who].name}’s {why}.")
            # What announces a routine, and pays for it, comes before its parts.
            opening = action.steps if action.routine and action.steps_first else ()
            self.follow(who, action, opening, self._plan.targets)
            for part in action.parts:
                # A routine goes on without a part that is spent.
                unpaid = why_unpaid(tx[who], part) if action.routine else ""
                why = self._targets.why_none_left() or unpaid or self._why_uncalled()
                if was_up and tx[who].known_status != "ok":
                    why = "they are down"
                if why := why or self._take(doer, action, part):
                    tx.warnings.append(f"No {part.name} from {tx[who].name}: {why}.")
                else:
                    unplayed[part.name] = part.unplayed
            if action.routine:
                self.follow(who, action, () if opening else action.steps, self._plan.targets)
                unplayed[action.name] = action.unplayed
        for name, text in unplayed.items():
            if text and text not in self._reminded:
                self._reminded.add(text)
                tx.emit(ev.Acted(who, name, text))

    def _spend_turn(self, doer: Doer) -> None:
        tx, who = self._tx, doer.who
        timings = {each.timing for each in doer.actions}
        if "action" in timings:
            spend(tx, who, doer.actions[0].purpose, extra=doer.extra)
        elif helpless := self._combat.say(tx[who].helpless):
            tx.refuse_unless_forced(f"{tx[who].name} is {helpless} and has no action.")
        elif "minor" in timings:
            require_turn_left(tx, who)
        if timings != {"free"}:
            warn_if_out_of_turn(tx, who)
            if doer.out_of_turn and tx.game.fight and who not in tx.game.fight.acting:
                tx.warnings.append(doer.out_of_turn)

    def _why_uncalled(self) -> str:
        tx = self._tx
        stops = self._plan.as_called and not (tx.dice.has_typed_dice or tx.precedent.replaying)
        return "no total was called for it" if stops else ""

    def _take(self, doer: Doer, action: Action, part: Action) -> str:
        """Gives the reason, if it cannot be played after all."""
        # The dice of a lone doer's first roll follow it to whatever `fix` makes of it.
        self._made[doer.who] += 1
        key = doer.dice_key + (f" {n}" if (n := self._made[doer.who]) > 1 else "")
        if part.strikes:
            self._attacks_to_come -= 1
            if why := self._targets.why_not(doer.who):
                self._targets.pass_over(doer.who)
                return why
            targets: tuple[str, ...] = (self._targets.choose(doer.who),)
        else:
            targets = self._plan.who_saves(action, part, self._savers) if part.has_odds else ()
        self.follow(doer.who, part, part.steps, targets or self._plan.targets, key)
        return ""

    def follow(
        self, who: str, action: Action, steps: Steps, targets: Sequence[str], key: str = ""
    ) -> None:
        """Plays steps, for the doer `who` if there is one. `key` tells their dice from others'."""
        kinds = collections.Counter[type]()
        for step in steps:
            kinds[type(step)] += 1
            own = key + (f" and {n}" if (n := kinds[type(step)]) > 1 else "")
            self._step(who, action, step, targets, own)

    def _step(self, who: str, action: Action, step: Step, targets: Sequence[str], key: str) -> None:
        tx = self._tx
        match step:
            case AttackStep():
                for index, target in enumerate(targets):
                    self._attack(who, action, step, target, key + f" on {target}" * bool(index))
            case SaveStep():
                self._demand_saves(who, action, step, targets, key)
            case DamageStep():
                self._damage(who, action, step, targets, key)
            case HealStep(amount):
                pool = amount_pool([amount])
                points = harm.amount_of(tx, "healing", pool, f"healing{key}")
                for target in targets:
                    worth = self._combat.healing_for(tx[target], pool, points)
                    harm.heal_the_living(tx, target, worth, amount.type)
            case EffectStep():
                for target in targets:
                    effects.inflict(tx, who, target, step)
            case EndStep(name):
                for target in targets:
                    ending = self._combat.effects_called(tx[target], name)
                    effects.end_unless_on_view(tx, target, ending)
                play_what_is_due(tx)
            case SpendStep(counter, cost):
                if tx[who].own_counter(counter):
                    change_own_counter(tx, who, counter, -cost)
            case RemindStep(text, told, name):
                tx.emit(ev.Acted(who, name or action.name, text, told))
            case IfStep():
                self._branch(who, action, step, targets, key)
            case SelfStep(steps):
                self.follow(who, action, steps, [who] if who else [], f"{key} self")
            case ChanceStep(sides):
                for target in targets:
                    own = f"{key} chance {target}"
                    face = tx.roll(EFFECT, target, Pool((Term(f"d{sides}", action.name),)), own)
                    self.follow(who, action, step.on(face), [target], own)
            case PoolStep(dice, steps):
                points = tx.roll(EFFECT, who, Pool((Term(dice, action.name),)), f"pool{key}")
                self.follow(who, action, steps, _covered(tx, targets, points), f"{key} pool")
            case ChangeStep():
                self._change(who, step, targets, key)
            case FacesStep():
                pass
            case _:
                assert_never(step)

    def _branch(
        self, who: str, action: Action, step: IfStep, targets: Sequence[str], key: str
    ) -> None:
        tx = self._tx
        doer = tx[who] if who else None
        passed = [it for it in targets if self._combat.branch(doer, tx[it], step) is step.then]
        others = [it for it in targets if it not in passed]
        for group, steps, own in (
            (passed, step.then, key),
            (others, step.otherwise, f"{key} else"),
        ):
            if group:
                self.follow(who, action, steps, group, own)
            # A hit's riders pass over the wrong sort in silence, but an action would seem lost.
            if group and not steps and step is _first_deed(action.steps):
                tx.warnings.append(
                    f"{action.name} does nothing to {listed(tx[it].name for it in group)}."
                )

    def _change(self, who: str, step: ChangeStep, targets: Sequence[str], key: str) -> None:
        tx, rules = self._tx, self._combat
        assert isinstance(rules, PlaysChanges)
        pool = amount_pool([step.amount]) if step.amount.dice else Pool()
        points = tx.roll(EFFECT, who, pool, f"change{key}") if pool.has_dice else pool.bounds()[0]
        for target in targets:
            rules.change(tx, who, target, step, int(points))

    def _attack(self, who: str, action: Action, attack: AttackStep, target: str, key: str) -> None:
        tx, combat = self._tx, self._combat
        unaimed = with_one_defence(tx.game, attack, target, self._targets.attacks_on(target))
        attack = combat.aimed(tx[who], tx[target], unaimed, has_hit=who in self._have_hit)
        attacker = tx[who]
        had, guards = tx[who].effects, combat.effects_in_force(tx[target])
        attempt = Attempt(who, combat.check_for_attack(tx[who], tx[target], attack))
        if who == target:
            tx.refuse_unless_forced(f"{tx[who].name} would be attacking themselves.")
        if (defence := attack.words.defence) and combat.defences[defence].active:
            spend(tx, target, defence)
        _use_ammunition(tx, who, attack)
        attempt = replace(attempt, total=self._called.pop(who, None))
        roll = checks.roll_own(tx, attempt, f"roll{key}")
        opposition = checks.roll_opposition(tx, attempt.check, f"against{key}")
        defended = opposition and opposition.pool.has_dice
        if not (self._several or defended or combat.dice_come_in_pairs):
            tx.dice.skip_gap()
        result = checks.settle(tx, "attack", attempt, roll, target, opposition)
        pool = combat.pool_for_hit(tx[who], tx[target], attack, great=result.outcome == "great")
        known = self._known_damage(attacker, unaimed, result)
        is_awaited = known.has_dice and tx.awaits_damage and not tx.dice.holds(f"damage{key}")
        awaited = RollToMake(f"damage{key}", known) if is_awaited else None
        damage = None if awaited else self._roll_damage(pool, f"damage{key}", hit=result.succeeded)
        # Only a roll that can be amended need remember what a hit would bring.
        riders = attack.riders if combat.roll_kind("attack").amendable else ()
        impact = combat.impact_of_hit(tx[target], attack)
        strike = Strike(
            attack.name,
            damage.pool if damage else pool,
            impact,
            damage,
            riders=riders,
            awaited=awaited,
            dice_key=key,
            known_roll=_total_of(damage, known) if damage and known.has_dice else None,
        )
        tx.emit(ev.Rolled(harm.land_strike(tx, replace(result, group=self._several), strike)))
        play_what_is_due(tx)
        steps = attack.riders if result.succeeded else attack.on_miss
        if result.succeeded and not standing_among(tx, [target]):
            steps = after_a_fall(steps, dead=tx[target].known_status == "dead")
        if isinstance(combat, FollowsBlows):
            combat.acted(tx, who, had)
        self.follow(who, action, steps, [target], f"{key} after")
        if result.succeeded:
            self._have_hit.add(who)
            for effect in guards if combat.is_close(attack) else ():
                if steps := effect.steps_when("struck"):
                    back = Action(effect.name, steps)
                    tx.emit(ev.Acted(target, effect.name))
                    _aside(tx).follow(target, back, steps, [who], f"{key} {effect.name}")

    def _known_damage(self, attacker: Character, attack: AttackStep, result: Result) -> Pool:
        """The dice of a hit that a player has sent, which must not depend on their target's
        sheet."""
        tx, combat = self._tx, self._combat
        if not (
            result.succeeded and (tx.awaits_damage or tx.author == attacker.id) and attacker.pc
        ):
            return Pool()
        both = attacker.known, as_a_stranger(combat, tx[result.rival])
        attack = combat.aimed(*both, attack, has_hit=attacker.id in self._have_hit)
        return combat.pool_for_hit(*both, attack, great=result.outcome == "great")

    def _roll_damage(self, pool: Pool, key: str, *, hit: bool) -> Roll | None:
        """After a miss, dice that have fallen are kept in case the roll is amended."""
        dice = self._tx.dice
        if not hit and self._several:
            # The next dice are the next attack's, unless there are too many for that.
            in_pairs = self._combat.dice_come_in_pairs
            if not in_pairs or dice.groups_left <= 2 * self._attacks_to_come:
                if in_pairs:
                    dice.skip_gap()
                return dice.roll_aside(key, pool) if dice.fell_earlier(key) else None
        elif not hit and not dice.holds(key):
            return None
        roll = dice.roll(key, pool)
        if pool.terms or not roll.total:
            return roll if pool.terms else None
        # The sheet has no damage for it, and its player has called a number.
        return Roll(Pool((Term(str(roll.total)),)), roll.total, (str(roll.total),), (roll.total,))

    def _damage(
        self, who: str, action: Action, step: DamageStep, targets: Sequence[str], key: str
    ) -> None:
        """Its dice are rolled once, however many it hurts."""
        tx = self._tx
        pool = self._combat.pool_for_damage(tx[who] if who else None, action.name, step)
        purpose = "damage" if action.purpose == "attack" else action.purpose
        roll = (tx.dice.roll_aside if self.is_aside else tx.dice.roll)(f"{purpose}{key}", pool)
        if pool.has_dice or not self.is_aside:
            tx.emit(ev.Rolled(tx.result(purpose, who, roll)))
        for target in targets:
            impact = self._combat.impact(tx[target], step)
            harm.deal(tx, target, harm.taken(tx[target], impact, roll, halved=step.halved))
        play_what_is_due(tx)

    def _demand_saves(
        self, who: str, action: Action, save: SaveStep, targets: Sequence[str], key: str
    ) -> None:
        check_for, called = self._combat.check_for_save, self._called
        attempts = {
            f"save{key} {each}": Attempt(
                each, check_for(self._tx[each], save), called.pop(each, None)
            )
            for each in targets
        }
        self.saves(who, action, save, attempts, key, group=self._several or len(targets) > 1)

    def saves(
        self,
        who: str,
        action: Action,
        save: SaveStep,
        attempts: Mapping[str, Attempt],
        key: str,
        *,
        group: bool,
    ) -> None:
        """`attempts` are by the key of their dice. The damage is rolled once, and first."""
        tx, damage = self._tx, None
        # Among several rolls, the line's real dice are left for its attacks.
        throw = tx.dice.roll_aside if self._several or self.is_aside else tx.dice.roll
        if save.damage:
            pool = self._combat.pool_for_damage(tx[who] if who else None, action.name, save.damage)
            damage = throw(f"damage{key}", pool)
            if pool.has_dice:
                tx.emit(ev.Rolled(tx.result("damage", who, damage)))
        for own, attempt in attempts.items():
            if attempt.total is None:
                roll = throw(own, attempt.check.pool)
            else:
                roll = tx.dice.roll_aside(own, attempt.check.pool, TypedDice(total=attempt.total))
            result = checks.settle(tx, SAVE, attempt, roll, who, None)
            result = replace(result, group=group, forced_by=action.name)
            adapted = self._combat.save_for(tx[who] if who else None, tx[attempt.who], save)
            self._settle_save(action, adapted, result, damage, own)

    def _settle_save(
        self, action: Action, save: SaveStep, result: Result, damage: Roll | None, key: str
    ) -> None:
        tx, target, doer = self._tx, result.who, result.rival
        resistance = "" if result.succeeded else self._plan.resisting.get(target, "")
        result = _overruled(result, resistance) if resistance else result
        steps = save.on_success if result.succeeded else save.on_failure
        if save.badly and not result.succeeded and -(result.margin or 0) >= save.badly:
            steps = save.on_bad_failure
        hurt = next((each for each in steps if isinstance(each, DamageStep)), None)
        suffered = harm.Taken(NO_DAMAGE)
        if damage and hurt:
            impact = self._combat.impact(tx[target], hurt)
            suffered = harm.taken(tx[target], impact, damage, halved=hurt.halved)
        tx.emit(ev.Rolled(replace(result, suffered=suffered.damage if damage else None)))
        if resistance:
            change_own_counter(tx, target, resistance, -1)
        if damage and hurt:
            harm.deal(tx, target, suffered, by=doer)
            play_what_is_due(tx)
        escape = Escape(self._combat.best_save(tx[target], save), result.target or 0)
        rest = tuple(each for each in steps if not (damage and each is hurt))
        if tx[target].known.status == "dead":
            rest = after_a_fall(rest, dead=True)
        self.follow(doer, action, with_escape(rest, escape), [target], f" {key}")


def _first_deed(steps: Steps) -> Step | None:
    return next((it for it in steps if not isinstance(it, RemindStep | SpendStep | SelfStep)), None)


def _covered(tx: Transaction, targets: Sequence[str], points: int) -> list[str]:
    def left(who: str) -> int:
        return tx[who].sheet.full_life - tx[who].damage.total

    awake = sorted(
        (it for it in targets if "unconscious" not in tx[it].helpless and tx[it].status == "ok"),
        key=left,
    )
    sums = accumulate(map(left, awake))
    return [who for who, needed in zip(awake, sums, strict=True) if needed <= points]


def _aside(tx: Transaction) -> Runner:
    return Runner(tx, _NO_PLAN, is_aside=True)


def play_what_is_due(tx: Transaction) -> None:
    """Follows up the blows that have landed, and the effects that have ended."""
    while tx.due:
        due = tx.due.popleft()
        if isinstance(due, Due):
            play_due(tx, due)
        elif isinstance(rules := tx.game.rules, FollowsBlows):
            rules.blow_landed(tx, due)


def play_due(tx: Transaction, due: Due) -> None:
    """The effect's source is the doer, for as long as they are at the table."""
    seated, name = tx.game.characters, due.effect.name
    if due.bearer in seated:
        doer = due.effect.source if due.effect.source in seated else due.bearer
        key = f" {due.bearer} {name} {tx.game.round}"
        _aside(tx).follow(doer, Action(name), due.steps, [due.bearer], key)


def _overruled(result: Result, why: str) -> Result:
    pool = result.roll.pool
    pool = replace(pool, remark="; ".join(filter(None, [pool.remark, why])))
    standard = replace(result.standard, ruled="success")
    return checks.judged(replace(result, roll=replace(result.roll, pool=pool), standard=standard))


def _use_ammunition(tx: Transaction, who: str, attack: AttackStep) -> None:
    # An attack's name may add a remark in brackets to that of its thing.
    piles = (tx.campaign.pile(tx[who], it) for it in (attack.name, attack.name.rpartition(" (")[0]))
    if attack.name in tx[who].loose_weapons and not any(piles):
        tx.refuse_unless_forced(f"{tx[who].name} no longer has the {attack.name}.")
    if attack.ammo and tx.campaign.pile(tx[who], attack.ammo):
        change_things(tx, who, attack.ammo, -1, "shot")
    elif attack.ammo:
        tx.refuse_unless_forced(f"{tx[who].name} has no {attack.ammo} for {attack.name}.")


def _tell_of_the_idle(tx: Transaction, idle: dict[str, list[str]]) -> None:
    for why, attackers in idle.items():
        ones = [tx[who] for who in attackers]
        if ones[0].status == "ok":
            names = (
                listed(each.name for each in ones) if len(ones) < 4 else counted(len(ones), "other")
            )
            tx.warnings.append(f"No attack from {names}: {why}.")
        for character in ones:
            if (
                character.status != "ok"
                and character.known_status == "ok"
                and tx.visibility != "secret"
            ):
                tx.warn_beforehand(f"{character.name} fell in secret, and is seen not to attack.")


def play_steps(
    tx: Transaction,
    who: str,
    action: Action,
    targets: Sequence[str],
    plan: ActionPlan = _NO_PLAN,
) -> None:
    """For an action whose turn is paid for already, such as a spell that took rolls to cast."""
    seated = tuple(each for each in targets if each in tx.game.characters)
    Runner(tx, replace(plan, doers=(), targets=seated)).follow(who, action, action.steps, seated)


def finish_task(tx: Transaction, before: Task) -> None:
    """Plays what waits on a task, if the command has just finished it."""
    task = tx.game.tasks[before.name]
    if not (pending := task.pending) or task.done == before.done:
        return
    if not task.done:
        raise Refusal(f"{pending.action.name} has taken effect. Change that with undo or fix.")
    play_steps(tx, pending.who, pending.action, pending.targets)


def _total_of(roll: Roll, known: Pool) -> int | None:
    """Of those of its terms that are known. None if the roll has not all of them."""
    values = dict(zip(roll.pool.terms, roll.values, strict=False))
    if not all(each in values for each in known.terms) or len(values) < len(roll.pool.terms):
        return None
    return sum(values[each] for each in known.terms)
