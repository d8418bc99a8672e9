"""Changing a roll after it is known: `boost`, `reroll` and the late damage die."""

from gmdesk.base.errors import Refusal
from gmdesk.base.values import replace
from gmdesk.game import events as ev
from gmdesk.game.act import Act
from gmdesk.game.cup import Given
from gmdesk.game.moves import attacks, checks, harm, points, queue
from gmdesk.game.result import Result
from gmdesk.rules.pool import Pool, Roll

_AMENDABLE = ("check", "attack", "task", "initiative", "recovery")


def _latest(act: Act, who: str) -> tuple[Result, Roll]:
    """The character's latest result, and their own roll in it."""
    name = act[who].name if who else "The GM"
    result = act.game.latest_roll(who)
    if result is None or result.standard.automatic:
        raise Refusal(f"{name} has no roll to change.")
    if result.purpose not in _AMENDABLE:
        raise Refusal(
            f"{name}’s latest roll was a {result.purpose} roll. Change it with undo or fix."
        )
    act.reopen(result)
    return result, result.roll if result.who == who else result.opposition or result.roll


def boost(act: Act, who: str, spent: int) -> None:
    result, roll = _latest(act, who)
    if roll.botch and result.who == who:
        raise Refusal("That roll is a botch, and Plot Points spent afterwards cannot lift it.")
    points.pay(act, who, spent, "boost")
    _judge_again(act, result, who, replace(roll, boost=roll.boost + spent))


def reroll(act: Act, who: str) -> None:
    """The same pool, with any Plot Points that were paid for it."""
    result, roll = _latest(act, who)
    _judge_again(act, result, who, replace(act.cup.roll("roll", roll.pool), boost=roll.boost))


def weapon_die(act: Act, given: Given) -> None:
    """The table's roll of the weapon's dice replaces the desk's, on the latest attack."""
    result = next((each for each in reversed(act.game.open_rolls) if each.strike), None)
    if result is None or result.strike is None:
        raise Refusal("There is no attack to give the damage of. For direct damage, use hurt.")
    act.reopen(result)
    strike = result.strike
    weapon = Pool(strike.pool.terms[:1])
    if not weapon.has_dice:
        raise Refusal(f"{strike.weapon} has no damage die.")
    if len(weapon.sizes) > 1 and len(given.faces) == 1:
        given = replace(given, faces=(), total=given.faces[0])
    own = act.cup.roll("weapon", weapon, given)
    if strike.roll and strike.roll.shown:
        shown, values = strike.roll.shown[1:], strike.roll.values[1:]
    else:
        rest = act.cup.roll("damage", Pool(strike.pool.terms[1:]))
        shown, values = rest.shown, rest.values
    shown = (*(own.shown or [f"{weapon.terms[0].notation}[{own.total}]"]), *shown)
    roll = Roll(strike.pool, own.total + sum(values), shown, (own.total, *values))
    if not result.succeeded:
        act.warnings.append("That attack missed. The damage is kept in case that changes.")
    act.emit(ev.Amended(attacks.land(act, result, replace(strike, roll=roll))))


def _judge_again(act: Act, before: Result, who: str, roll: Roll) -> None:
    if before.who == who:
        amended = [replace(before, roll=roll)]
    else:
        # One opposing roll may have stood against a whole group.
        stood = [each for each in act.game.open_rolls if each.entry == before.entry]
        amended = [replace(each, opposition=roll, target=roll.total) for each in stood]
    for result in map(checks.judged, amended):
        act.emit(ev.Amended(_with_consequences(act, before, result)))


def _with_consequences(act: Act, before: Result, result: Result) -> Result:
    if result.strike:
        return attacks.land(act, result, result.strike)
    if result.work:
        task = act.game.tasks.get(result.work.task)
        if task is None or task.run != result.work.run:
            raise Refusal(f"“{result.work.task}” has been dropped or begun afresh since that roll.")
        return checks.contribute(act, result, task)
    if result.purpose == "initiative":
        if not act.game.fight or result.entry < act.game.fight.began:
            raise Refusal("That was Initiative for a fight that is over.")
        queue.set_initiative(act, {result.who: result.roll.total})
    if result.purpose == "recovery" and result.succeeded != before.succeeded:
        if before.succeeded:
            raise Refusal("That roll has healed a Wound already. Use undo to take it back.")
        harm.mend(act, result.who, 1, "W")
    return result
