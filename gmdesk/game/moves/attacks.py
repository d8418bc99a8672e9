"""Attack, defence, damage and armor in one go."""

from gmdesk.base.values import replace
from gmdesk.game import events as ev
from gmdesk.game.act import Act
from gmdesk.game.moves import actions, checks
from gmdesk.game.result import Result, Strike
from gmdesk.rules.damage import Damage
from gmdesk.rules.ruleset import Attack, Defence


def attack(act: Act, who: str, target: str, plan: Attack, defence: Defence, *, extra: bool) -> None:
    if who == target:
        act.object(f"{act[who].name} would be attacking themselves.")
    actions.spend(act, who, "attack", extra=extra)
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


def land(act: Act, result: Result, strike: Strike) -> Result:
    """Deals a judged attack's damage, in place of any that it dealt before."""
    roll = strike.roll
    if roll is None and (result.succeeded or act.cup.holds("damage")):
        roll = act.cup.roll("damage", strike.pool)
    hit = result.succeeded and roll
    dealt = strike.impact.dealt(hit.total, result.margin or 0) if hit else Damage()
    if dealt != strike.dealt:
        now, before = dealt.less(strike.soaked), strike.dealt.less(strike.soaked)
        act.emit(ev.Struck(result.rival, result.key, now, before))
    status = act[result.rival].status
    return replace(result, strike=replace(strike, roll=roll, dealt=dealt, status=status))
