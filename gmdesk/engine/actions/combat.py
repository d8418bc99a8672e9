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
from gmdesk.engine.sheets.damage import DamageStep, Impact
from gmdesk.engine.sheets.effect import Effect
from gmdesk.engine.sheets.steps import Action, AttackStep, AttackWords, Options, SaveStep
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

    def hit_damage(self, attacker: Character, attack: AttackStep, *, great: bool) -> Pool:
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

    def tactics(self, character: Character) -> Sequence[Tactic]:
        """In a forecast they take the first that they can pay for, and with none do nothing."""
        action = self.action(character, self.weapon(character))
        return (Tactic(action.name, (worded(action, AttackWords(), Options(force=True)),)),)

    def left_out_of_forecast(self, character: Character) -> Sequence[str]:
        """What their sheet has that their tactics do not play."""
        return ()

    def main_threat_left_out(self, side: Sequence[Character]) -> Sequence[Character]:
        """Those of one side without whose unplayed powers a forecast would mislead, if any."""
        return ()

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
    def pool_for_hit(self, attacker: Character, attack: AttackStep, *, great: bool) -> Pool:
        pool = described(lambda one: self.hit_damage(one, attack, great=great), attacker)
        return within_limits(pool)

    @final
    def pool_for_damage(self, doer: Character | None, name: str, step: DamageStep) -> Pool:
        return within_limits(described(lambda one: self.damage_pool(one, name, step), doer))

    @final
    def impact_of_hit(self, target: Character, attack: AttackStep) -> Impact:
        return self.impact(target, attack.damage or DamageStep(()))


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
