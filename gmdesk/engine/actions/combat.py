"""The part of a game that has attacks. It says what is rolled, and never rolls anything itself."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar, final

from gmdesk.base.errors import Refusal
from gmdesk.base.text import Phrase
from gmdesk.base.values import Value, replace
from gmdesk.engine.rolls.check import Check
from gmdesk.engine.rolls.parse import amount_pool, dice_terms, within_limits
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.sheets.damage import DamageStep, HealStep, Impact
from gmdesk.engine.sheets.steps import (
    Action,
    AttackStep,
    AttackWords,
    ChangeStep,
    Effect,
    EffectStep,
    EndStep,
    IfStep,
    Options,
    SaveStep,
    SelfStep,
    Step,
    Steps,
    rewritten,
)
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.effect_rolls import described, with_effects
from gmdesk.engine.state.game import Game
from gmdesk.engine.state.rules import Rules

DAMAGE = "damage"
"""What a modifier lands on, if it is for damage."""


class Tactic(Value, frozen=True):
    """One way to spend a turn in a forecast."""

    name: str
    blows: tuple[Action, ...]
    area: bool = False
    """Each blow falls on half of the standing enemies, rounded up."""
    counter: str = ""
    """The own counter of which it spends one."""
    returns: float = 0
    """The chance that the counter is full again as a turn begins."""
    heals: int = 0
    """With this it is only for getting a fallen ally up, with so much life."""
    is_extra: bool = False
    """It leaves them their turn. Of such blows, they take the first that they can pay for."""


class Combat(Rules):
    dice_come_in_pairs: ClassVar[bool] = False
    """Real dice for several attacks keep a place for the damage of a miss."""
    forecast_tactics: ClassVar[str] = ""
    """How everyone fights in a forecast, if the game has `tactics` of its own."""

    @abstractmethod
    def action(self, character: Character, name: str) -> Action:
        """One of their `weapons`, as steps."""

    @abstractmethod
    def attack_check(self, attacker: Character, target: Character, attack: AttackStep) -> Check: ...

    def hit_damage(
        self, attacker: Character, target: Character, attack: AttackStep, *, great: bool
    ) -> Pool:
        """The weapon's dice are its first term."""
        if not attack.damage:
            return Pool()
        first, *rest = amount_pool(attack.damage.parts).terms
        typed = dice_terms(attack.words.damage) if attack.words.damage else ()
        pool = Pool((replace(first, label=attack.name), *rest, *typed))
        return with_effects(pool, attacker, DAMAGE)

    def damage_pool(self, doer: Character | None, name: str, step: DamageStep) -> Pool:
        """For damage that no attack roll deals. `name` is the action's."""
        first, *rest = amount_pool(step.parts).terms
        pool = Pool((replace(first, label=name, public_label=name), *rest))
        return with_effects(pool, doer, DAMAGE)

    def save_check(self, target: Character, save: SaveStep, roll: str) -> Check:
        """`roll` is one of the save's."""
        pool = self.pool(target, Phrase(roll + save.plus), save.options, aimed=True)
        return self.against(pool, Phrase(save.target))

    def best_save(self, target: Character, save: SaveStep) -> str:
        return save.rolls[0]

    def passes(self, doer: Character | None, target: Character, test: str) -> bool:
        """For one of an `IfStep`'s tests."""
        return bool(target.effects_named(test))

    def armed(self, attacker: Character, target: Character, attack: AttackStep) -> AttackStep:
        """The attack as the effects on either side change its steps."""
        return attack

    def save_for(self, doer: Character | None, target: Character, save: SaveStep) -> SaveStep:
        """Likewise for what a save brings. Its damage must keep its parts."""
        return save

    def healing_for(self, target: Character, pool: Pool, points: int) -> int:
        """What a roll of healing is worth to them."""
        return points

    def is_close(self, attack: AttackStep) -> bool:
        return attack.reach != "ranged"

    def tactics(self, character: Character) -> Sequence[Tactic]:
        """In a forecast they take the first that they can pay for, and with none do nothing."""
        action = self.action(character, self.weapon(character))
        return (Tactic(action.name, (worded(action, AttackWords(), Options(force=True)),)),)

    def entering_a_forecast(self, character: Character) -> Character:
        """With no effects but those that they would take on as any fight begins."""
        return replace(character, effects=())

    def forecast_facts(self, fighters: Sequence[Character]) -> tuple[str, dict[str, object]]:
        """What else it says of such a fight, in a sentence and for JSON."""
        return "", {}

    def left_out_of_forecast(self, character: Character) -> Sequence[str]:
        """What their sheet has that their tactics do not play."""
        return ()

    def main_threat_left_out(self, side: Sequence[Character]) -> Sequence[Character]:
        """Those of one side without whose unplayed powers a forecast would mislead, if any."""
        return ()

    @final
    def branch(self, doer: Character | None, target: Character, step: IfStep) -> Steps:
        passed = any(self.passes(doer, target, test) for test in step.tests)
        return step.then if passed else step.otherwise

    @final
    def settled(self, doer: Character | None, target: Character, steps: Steps) -> Steps:
        """With each outermost `IfStep` that may deal damage decided now."""
        found: Steps = ()
        for step in steps:
            if isinstance(step, IfStep) and _hurts_or_heals(step):
                found += self.settled(doer, target, self.branch(doer, target, step))
            else:
                found += (step,)
        return found

    @final
    def aimed(
        self, attacker: Character, target: Character, attack: AttackStep, *, has_hit: bool
    ) -> AttackStep:
        """Ready to be rolled. All the damage of a hit is one roll, so a great hit doubles it
        all."""
        more = () if has_hit else attack.on_first_hit
        for effect in self.effects_in_force(attacker):
            if own := effect.steps_when("hitting"):
                more += own + (SelfStep((EndStep(effect.name),)),) * effect.once
        if attack.damage and (more or attack.riders):
            steps = self.settled(attacker, target, attack.riders + more)
            parts = (part for it in steps if isinstance(it, DamageStep) for part in it.parts)
            damage = replace(attack.damage, parts=(*attack.damage.parts, *parts))
            usual = damage.parts[0].type if damage.parts else ""
            typed = tuple(replace(each, type=each.type or usual) for each in damage.parts)
            riders = (each for each in steps if not isinstance(each, DamageStep))
            attack = replace(attack, on_hit=(replace(damage, parts=typed), *riders))
        return self.armed(attacker, target, attack)

    @final
    def check_for_attack(self, attacker: Character, target: Character, attack: AttackStep) -> Check:
        return described(
            lambda *both: self.attack_check(both[0], both[1], attack), attacker, target
        )

    @final
    def check_for_save(self, target: Character, save: SaveStep) -> Check:
        roll = self.best_save(target, save)
        return described(lambda one: self.save_check(one, save, roll), target)

    @final
    def pool_for_hit(
        self, attacker: Character, target: Character, attack: AttackStep, *, great: bool
    ) -> Pool:
        pool = described(
            lambda *both: self.hit_damage(both[0], both[1], attack, great=great), attacker, target
        )
        return within_limits(pool)

    @final
    def pool_for_damage(self, doer: Character | None, name: str, step: DamageStep) -> Pool:
        return within_limits(described(lambda one: self.damage_pool(one, name, step), doer))

    @final
    def impact_of_hit(self, target: Character, attack: AttackStep) -> Impact:
        damage = attack.damage or DamageStep(())
        impact = self.impact(target, damage)
        return replace(impact, halved=True) if damage.halved else impact


def _hurts_or_heals(step: IfStep) -> bool:
    branches = step.then + step.otherwise
    nested = (each for each in branches if isinstance(each, IfStep))
    return any(isinstance(each, DamageStep | HealStep) for each in branches) or any(
        map(_hurts_or_heals, nested)
    )


def after_a_fall(steps: Steps, *, dead: bool) -> Steps:
    """What is left of a hit's riders once it has felled its target."""

    def kept(step: Step) -> Steps:
        if isinstance(step, SaveStep):  # A drain still matters to the dying.
            is_moot = dead or not any(isinstance(it, ChangeStep) for it in step.on_failure)
        else:
            is_moot = isinstance(step, DamageStep) or (dead and isinstance(step, EffectStep))
        return () if is_moot else (step,)

    return tuple(
        each
        for it in steps
        for each in ((it,) if isinstance(it, SelfStep) else rewritten((it,), kept))
    )


def combat_of(game: Game) -> Combat:
    if not isinstance(rules := game.rules, Combat):
        raise Refusal("These rules do not know how a hit is scored.")
    return rules


def worded(action: Action, words: AttackWords, options: Options) -> Action:
    """With what the GM has added, on each of its attacks."""
    steps = (
        replace(each, words=words, options=options) if isinstance(each, AttackStep) else each
        for each in action.steps
    )
    routine = tuple(worded(each, words, options) for each in action.routine)
    return replace(action, steps=tuple(steps), routine=routine)


def on_sheet(rules: Rules, target: Character, effect: Effect) -> Effect:
    """A step's effect, with what its modifiers land on named as the target's sheet has it."""
    modifiers = (
        replace(each, term=rules.modified_term(target.sheet, each.term))
        for each in effect.modifiers
    )
    return replace(effect, modifiers=tuple(modifiers))
