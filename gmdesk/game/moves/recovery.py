"""Rest, second wind and the game clock."""

from gmdesk.base.errors import Refusal
from gmdesk.game import events as ev
from gmdesk.game.act import Act
from gmdesk.game.moves import checks, harm
from gmdesk.game.moves.move import Move
from gmdesk.game.state import DAY, HOUR
from gmdesk.rules.check import Check
from gmdesk.rules.cortex import Cortex
from gmdesk.rules.cortex.difficulty import recovery_level
from gmdesk.rules.ruleset import Options
from gmdesk.rules.terms import Phrase

_BETWEEN_WOUND_ROLLS = 2 * DAY


class Wait(Move, frozen=True):
    seconds: int

    def play(self, act: Act) -> None:
        if act.game.fight:
            act.warnings.append("A fight is still under way. End it with: fight end")
        act.emit(ev.TimePassed(self.seconds, act.game.clock + self.seconds))


class Rest(Move, frozen=True):
    targets: tuple[str, ...]
    seconds: int
    options: Options = Options()
    light: bool = False

    def play(self, act: Act) -> None:
        Wait(self.seconds).play(act)
        for who in self.targets:
            self._rest(act, who)
        options = self.options
        if (options.steps or options.plot_points or options.again) and not act.cup.throws:
            raise Refusal("Nobody rolls dice in this rest, so there is nothing for that to change.")

    def _rest(self, act: Act, who: str) -> None:
        one = act[who]
        if one.status == "dead":
            act.warnings.append(f"{one.name} is dead, and rest does not help.")
            if one.seems != "dead":
                act.cautions.append(f"{one.name} is secretly dead, and would not be seen to mend.")
            return
        eased = self.seconds * (1 if self.light else 2) // HOUR
        if eased and (one.damage.stun or act.seen(who).damage.stun):
            harm.mend(act, who, eased, "S")
        if one.damage.wounds and not self.light:
            rolls, carried = divmod(one.rested + self.seconds, _BETWEEN_WOUND_ROLLS)
            for count in range(rolls):
                if act[who].damage.wounds:
                    _recover(act, who, count, self.options)
            act.emit(ev.Rested(who, carried))


class SecondWind(Move, frozen=True):
    targets: tuple[str, ...]
    attribute: str = ""
    """Empty for the better of the two."""
    options: Options = Options()

    def play(self, act: Act) -> None:
        for who in self.targets:
            _second_wind(act, who, self.attribute, self.options)


def _recover(act: Act, who: str, count: int, options: Options) -> None:
    rules = Cortex(act.game.house)
    pool = rules.pool(act[who].actor, Phrase("Endurance"), options, aimed=True)
    attempt = checks.Attempt(who, rules.at_level(pool, recovery_level(act[who].damage.wounds)))
    roll = checks.roll_own(act, attempt, f"recovery {who} {count}")
    result = checks.settle(act, "recovery", attempt, roll, "", None)
    act.emit(ev.Rolled(result))
    if result.succeeded:
        harm.mend(act, who, 1, "W")


def _second_wind(act: Act, who: str, attribute: str, options: Options) -> None:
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
