"""Rest, second wind and the game clock."""

from collections.abc import Sequence

from gmdesk.base.errors import Refusal
from gmdesk.game import events as ev
from gmdesk.game.act import Act
from gmdesk.game.moves import checks, harm
from gmdesk.game.state import DAY, HOUR
from gmdesk.rules.check import Check
from gmdesk.rules.cortex import Cortex
from gmdesk.rules.cortex.difficulty import recovery_level
from gmdesk.rules.ruleset import Options
from gmdesk.rules.terms import Phrase

_BETWEEN_WOUND_ROLLS = 2 * DAY


def wait(act: Act, seconds: int) -> None:
    if act.game.fight:
        act.warnings.append("A fight is still under way. End it with: fight end")
    act.emit(ev.TimePassed(seconds, act.game.clock + seconds))


def rest(act: Act, resting: Sequence[str], seconds: int, options: Options, *, light: bool) -> None:
    wait(act, seconds)
    for one in map(act.__getitem__, resting):
        if one.status == "dead":
            act.warnings.append(f"{one.name} is dead, and rest does not help.")
            continue
        if one.damage.stun and (eased := seconds * (1 if light else 2) // HOUR):
            harm.mend(act, one.id, eased, "S")
        if one.damage.wounds and not light:
            rolls, carried = divmod(one.rested + seconds, _BETWEEN_WOUND_ROLLS)
            for count in range(rolls):
                if act[one.id].damage.wounds:
                    _recover(act, one.id, count, options)
            act.emit(ev.Rested(one.id, carried))


def _recover(act: Act, who: str, count: int, options: Options) -> None:
    rules = Cortex(act.game.house)
    pool = rules.pool(act[who].actor, Phrase("Endurance"), options, aimed=True)
    attempt = checks.Attempt(who, rules.at_level(pool, recovery_level(act[who].damage.wounds)))
    roll = checks.roll_own(act, attempt, f"recovery {who} {count}")
    result = checks.settle(act, "recovery", attempt, roll, "", None)
    act.emit(ev.Rolled(result))
    if result.succeeded:
        harm.mend(act, who, 1, "W")


def second_wind(act: Act, who: str, attribute: str, options: Options) -> None:
    """With no Attribute named, the better of the two."""
    one = act[who]
    if one.status == "dead":
        raise Refusal(f"{one.name} is dead.")
    if one.wind_day == act.game.day:
        act.object(f"{one.name} has had a second wind today; it comes once a game day.")
    if not one.damage.stun:
        act.warnings.append(f"{one.name} had no Stun, and has used up today’s second wind.")
    pools = [
        act.game.rules.pool(one.actor, Phrase(name), options, aimed=False).without_botch()
        for name in ([attribute] if attribute else ["Vitality", "Willpower"])
    ]
    attempt = checks.Attempt(who, Check(max(pools, key=lambda pool: pool.bounds()[1])))
    result = act.result("second wind", who, checks.roll_own(act, attempt))
    act.emit(ev.Rolled(result))
    act.emit(ev.WindTaken(who, act.game.day))
    harm.mend(act, who, result.roll.total, "S")
