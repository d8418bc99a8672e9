"""Rest, second wind and the game clock."""

from gmdesk.base.errors import Refusal
from gmdesk.engine import events as ev
from gmdesk.engine.game import DAY, HOUR
from gmdesk.engine.moves import checks, harm
from gmdesk.engine.moves.move import Move
from gmdesk.engine.rolls.check import Check
from gmdesk.engine.rolls.parse import Phrase
from gmdesk.engine.rules import Options
from gmdesk.engine.transaction import Transaction
from gmdesk.systems.cortex import Cortex
from gmdesk.systems.cortex.difficulty import recovery_level

_BETWEEN_WOUND_ROLLS = 2 * DAY


class Wait(Move, frozen=True):
    seconds: int

    def play(self, tx: Transaction) -> None:
        if tx.game.fight:
            tx.warnings.append("A fight is still under way. End it with: fight end")
        tx.emit(ev.TimePassed(self.seconds, tx.game.clock + self.seconds))


class Rest(Move, frozen=True):
    targets: tuple[str, ...]
    seconds: int
    options: Options = Options()
    light: bool = False

    def play(self, tx: Transaction) -> None:
        Wait(self.seconds).play(tx)
        for who in self.targets:
            self._rest(tx, who)
        options = self.options
        if (options.steps or options.plot_points or options.again) and not tx.dice.throws:
            raise Refusal("Nobody rolls dice in this rest, so there is nothing for that to change.")

    def _rest(self, tx: Transaction, who: str) -> None:
        one = tx[who]
        if one.status == "dead":
            tx.warnings.append(f"{one.name} is dead, and rest does not help.")
            if one.seems != "dead":
                tx.cautions.append(f"{one.name} is secretly dead, and would not be seen to mend.")
            return
        eased = self.seconds * (1 if self.light else 2) // HOUR
        if eased and (one.damage.stun or tx.seen(who).damage.stun):
            harm.mend(tx, who, eased, "S")
        if one.damage.wounds and not self.light:
            rolls, carried = divmod(one.rested + self.seconds, _BETWEEN_WOUND_ROLLS)
            for count in range(rolls):
                if tx[who].damage.wounds:
                    _recover(tx, who, count, self.options)
            tx.emit(ev.Rested(who, carried))


class SecondWind(Move, frozen=True):
    targets: tuple[str, ...]
    attribute: str = ""
    """Empty for the better of the two."""
    options: Options = Options()

    def play(self, tx: Transaction) -> None:
        for who in self.targets:
            _second_wind(tx, who, self.attribute, self.options)


def _recover(tx: Transaction, who: str, count: int, options: Options) -> None:
    rules = Cortex(tx.game.house)
    pool = rules.pool(tx[who].actor, Phrase("Endurance"), options, aimed=True)
    attempt = checks.Attempt(who, rules.at_level(pool, recovery_level(tx[who].damage.wounds)))
    roll = checks.roll_own(tx, attempt, f"recovery {who} {count}")
    result = checks.settle(tx, "recovery", attempt, roll, "", None)
    tx.emit(ev.Rolled(result))
    if result.succeeded:
        harm.mend(tx, who, 1, "W")


def _second_wind(tx: Transaction, who: str, attribute: str, options: Options) -> None:
    one = tx[who]
    if one.status == "dead":
        raise Refusal(f"{one.name} is dead.")
    if one.wind_day == tx.game.day:
        tx.object(f"{one.name} has had a second wind today; it comes once a game day.")
    if not one.damage.stun:
        tx.warnings.append(f"{one.name} had no Stun, and has used up today’s second wind.")
    pools = [
        tx.game.rules.pool(one.actor, Phrase(name), options, aimed=False).without_botch()
        for name in ([attribute] if attribute else ["Vitality", "Willpower"])
    ]
    attempt = checks.Attempt(who, Check(max(pools, key=lambda pool: pool.bounds()[1])))
    result = tx.result("second wind", who, checks.roll_own(tx, attempt))
    tx.emit(ev.Rolled(result))
    tx.emit(ev.WindTaken(who, tx.game.day))
    harm.mend(tx, who, result.roll.total, "S")
