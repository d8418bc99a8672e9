"""Attack, defence, damage and armor in one go."""

from gmdesk.base.values import replace
from gmdesk.engine import events as ev
from gmdesk.engine.damage import NO_DAMAGE
from gmdesk.engine.game import Game
from gmdesk.engine.moves import actions, checks
from gmdesk.engine.moves.move import Move
from gmdesk.engine.moves.things import change_things
from gmdesk.engine.rolls.check import Attack
from gmdesk.engine.rolls.result import Result, Strike
from gmdesk.engine.rules import Options, Swing
from gmdesk.engine.transaction import Transaction, seated


class MakeAttack(Move, frozen=True):
    who: str
    target: str
    swing: Swing = Swing()
    options: Options = Options()
    extra: bool = False

    def attack(self, game: Game) -> Attack:
        attacker, target = seated(game, self.who), seated(game, self.target)
        options = actions.with_extra(game, attacker, self.options) if self.extra else self.options
        return game.rules.attack(attacker, target, self.swing, options)

    def play(self, tx: Transaction) -> None:
        who, target, defence = self.who, self.target, self.swing.defence
        attack = self.attack(tx.game)
        if who == target:
            tx.object(f"{tx[who].name} would be attacking themselves.")
        actions.spend(tx, who, "attack", extra=self.extra)
        if defence and tx.game.rules.defences[defence].active:
            actions.spend(tx, target, defence)
        if tx.game.fighting(who) and (active := tx.game.active) and active.id != who:
            tx.warnings.append(f"It is {active.name}’s turn.")
        if attack.ammo and tx.campaign.pile(tx[who], attack.ammo):
            change_things(tx, who, attack.ammo, -1, "shot")
        elif attack.ammo:
            tx.object(f"{tx[who].name} has no {attack.ammo} for {attack.weapon}.")
        attempt = checks.Attempt(who, attack.check)
        roll = checks.roll_own(tx, attempt)
        opposition = checks.roll_opposition(tx, attack.check)
        if not (opposition and opposition.pool.has_dice):
            tx.dice.skip_gap()
        result = checks.settle(tx, "attack", attempt, roll, target, opposition)
        tx.emit(ev.Rolled(land(tx, result, Strike(attack.weapon, attack.damage, attack.impact))))


class Wield(Move, frozen=True):
    weapons: dict[str, str]
    """By who takes it in hand."""

    def play(self, tx: Transaction) -> None:
        for who, weapon in self.weapons.items():
            tx.emit(ev.Wielded(who, tx.game.rules.weapon(tx[who], weapon)))


def land(tx: Transaction, result: Result, strike: Strike) -> Result:
    """Deals a judged attack's damage, in place of whatever is left of what it dealt before."""
    roll = strike.roll
    if roll is None and (result.succeeded or tx.dice.holds("damage")):
        roll = tx.dice.roll("damage", strike.pool)
    hit = result.succeeded and roll
    dealt = strike.impact.dealt(hit.total, result.margin or 0) if hit else NO_DAMAGE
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
