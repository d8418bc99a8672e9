"""Attack, defence, damage and armor in one go."""

from gmdesk.base.values import replace
from gmdesk.game import events as ev
from gmdesk.game.act import Act
from gmdesk.game.moves import actions, checks
from gmdesk.game.moves.move import Move
from gmdesk.game.result import Result, Strike
from gmdesk.game.state import Character, Game
from gmdesk.rules.damage import Damage
from gmdesk.rules.ruleset import Attack, Options, Swing


class MakeAttack(Move, frozen=True):
    who: str
    target: str
    swing: Swing = Swing()
    options: Options = Options()
    extra: bool = False

    def plan(self, game: Game, attacker: Character, target: Character) -> Attack:
        options = actions.with_extra(game, attacker, self.options) if self.extra else self.options
        return game.rules.attack(attacker.actor, target.actor, self.swing, options)

    def play(self, act: Act) -> None:
        who, target, defence = self.who, self.target, self.swing.defence
        plan = self.plan(act.game, act[who], act[target])
        if who == target:
            act.object(f"{act[who].name} would be attacking themselves.")
        actions.spend(act, who, "attack", extra=self.extra)
        if defence in ("dodge", "block"):
            actions.spend(act, target, defence)
        if act.game.fighting(who) and (active := act.game.active) and active.id != who:
            act.warnings.append(f"It is {active.name}’s turn.")
        attempt = checks.Attempt(who, plan.check)
        roll = checks.roll_own(act, attempt)
        opposition = checks.roll_opposition(act, plan.check)
        if not (opposition and opposition.pool.has_dice):
            act.cup.skip_gap()
        result = checks.settle(act, "attack", attempt, roll, target, opposition)
        act.emit(ev.Rolled(land(act, result, Strike(plan.weapon, plan.damage, plan.impact))))


class Wield(Move, frozen=True):
    weapons: dict[str, str]
    """By who takes it in hand."""

    def play(self, act: Act) -> None:
        for who, weapon in self.weapons.items():
            act.emit(ev.Wielded(who, act.game.rules.weapon(act[who].actor, weapon).name))


def land(act: Act, result: Result, strike: Strike) -> Result:
    """Deals a judged attack's damage, in place of whatever is left of what it dealt before."""
    roll = strike.roll
    if roll is None and (result.succeeded or act.cup.holds("damage")):
        roll = act.cup.roll("damage", strike.pool)
    hit = result.succeeded and roll
    dealt = strike.impact.dealt(hit.total, result.margin or 0) if hit else Damage()
    landed = replace(strike, roll=roll, dealt=dealt)
    act.may_hurt(result.rival)
    if dealt != strike.dealt:
        truly = landed.remaining, strike.remaining
        seen = landed.seems_to_remain, strike.seems_to_remain
        act.emit(
            ev.Struck(
                result.rival, result.key, *truly, act.visibility, None if seen == truly else seen
            )
        )
    return replace(result, strike=replace(landed, status=act[result.rival].status))
