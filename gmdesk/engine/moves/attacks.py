"""Attack, defence, damage and armor in one go."""

from gmdesk.base.values import replace
from gmdesk.engine import events as ev
from gmdesk.engine.damage import Damage
from gmdesk.engine.game import Character, Game
from gmdesk.engine.moves import actions, checks
from gmdesk.engine.moves.move import Move
from gmdesk.engine.rolls.result import Result, Strike
from gmdesk.engine.rules import Attack, Options, Swing
from gmdesk.engine.transaction import Transaction


class MakeAttack(Move, frozen=True):
    who: str
    target: str
    swing: Swing = Swing()
    options: Options = Options()
    extra: bool = False

    def plan(self, game: Game, attacker: Character, target: Character) -> Attack:
        options = actions.with_extra(game, attacker, self.options) if self.extra else self.options
        return game.rules.attack(attacker.actor, target.actor, self.swing, options)

    def play(self, tx: Transaction) -> None:
        who, target, defence = self.who, self.target, self.swing.defence
        plan = self.plan(tx.game, tx[who], tx[target])
        if who == target:
            tx.object(f"{tx[who].name} would be attacking themselves.")
        actions.spend(tx, who, "attack", extra=self.extra)
        if defence in ("dodge", "block"):
            actions.spend(tx, target, defence)
        if tx.game.fighting(who) and (active := tx.game.active) and active.id != who:
            tx.warnings.append(f"It is {active.name}’s turn.")
        attempt = checks.Attempt(who, plan.check)
        roll = checks.roll_own(tx, attempt)
        opposition = checks.roll_opposition(tx, plan.check)
        if not (opposition and opposition.pool.has_dice):
            tx.dice.skip_gap()
        result = checks.settle(tx, "attack", attempt, roll, target, opposition)
        tx.emit(ev.Rolled(land(tx, result, Strike(plan.weapon, plan.damage, plan.impact))))


class Wield(Move, frozen=True):
    weapons: dict[str, str]
    """By who takes it in hand."""

    def play(self, tx: Transaction) -> None:
        for who, weapon in self.weapons.items():
            tx.emit(ev.Wielded(who, tx.game.rules.weapon(tx[who].actor, weapon).name))


def land(tx: Transaction, result: Result, strike: Strike) -> Result:
    """Deals a judged attack's damage, in place of whatever is left of what it dealt before."""
    roll = strike.roll
    if roll is None and (result.succeeded or tx.dice.holds("damage")):
        roll = tx.dice.roll("damage", strike.pool)
    hit = result.succeeded and roll
    dealt = strike.impact.dealt(hit.total, result.margin or 0) if hit else Damage()
    landed = replace(strike, roll=roll, dealt=dealt)
    tx.may_hurt(result.rival)
    if dealt != strike.dealt:
        truly = landed.remaining, strike.remaining
        seen = landed.seems_to_remain, strike.seems_to_remain
        tx.emit(
            ev.Struck(
                result.rival, result.key, *truly, tx.visibility, None if seen == truly else seen
            )
        )
    return replace(result, strike=replace(landed, status=tx[result.rival].status))
