"""Getting better: soaking a blow, a second wind, and rest."""

from fractions import Fraction

from gmdesk.base.errors import Refusal
from gmdesk.base.text import Phrase
from gmdesk.dice import Effort
from gmdesk.engine.history import events as ev
from gmdesk.engine.moves import checks, counters, harm
from gmdesk.engine.moves.clock import Wait, refresh
from gmdesk.engine.moves.harm import open_blow
from gmdesk.engine.moves.move import Move
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.rolls.check import Check
from gmdesk.engine.rolls.odds import FallOdds, totals
from gmdesk.engine.rolls.pool import Cost
from gmdesk.engine.sheets.damage import STATUSES, Damage
from gmdesk.engine.sheets.steps import Options
from gmdesk.engine.state.calendar import DAY, HOUR
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.rules import Rules
from gmdesk.systems.cortex.combat import STUN, WOUNDS
from gmdesk.systems.cortex.difficulty import recovery_level
from gmdesk.systems.cortex.plot_points import held, soak_pool
from gmdesk.systems.cortex.rules import CortexRules
from gmdesk.systems.cortex.sheet import PLOT_POINTS
from gmdesk.views.gm.odds import by_spend

_BETWEEN_WOUND_ROLLS = 2 * DAY


class Soak(Move, frozen=True):
    who: str
    points: int
    blow: int
    """The entry that dealt it."""

    def play(self, tx: Transaction) -> None:
        blow = open_blow(tx[self.who])
        if blow.entry != self.blow:
            raise Refusal("It would soak another blow.")
        tx.keep_as_secret_as(blow.visibility)
        counters.pay(tx, self.who, Cost(PLOT_POINTS, self.points, "soak"))
        harm.absorb(tx, self.who, tx.roll("soak", self.who, soak_pool(self.points)))


def soak_odds(character: Character, blow: Damage, points: int, effort: Effort) -> FallOdds:
    """The chance that they are still down after soaking."""
    rolls = totals(soak_pool(points), effort)
    ways = dict.fromkeys(STATUSES, 0)
    for roll, weight in rolls.weights.items():
        ways[
            character.life.status(character.damage - harm.absorbed(CortexRules({}), blow, roll))
        ] += weight
    return FallOdds(1 - Fraction(ways["ok"], rolls.ways), Fraction(ways["dead"], rolls.ways))


def soak_choices(rules: Rules, character: Character, blow: Damage, effort: Effort) -> list[str]:
    """What each spend would do for someone who is down."""
    if character.status == "ok" or not held(character):
        return []
    odds = {
        points: soak_odds(character, blow, points, effort)
        for points in range(1, held(character) + 1)
    }
    lines = []
    if character.status == "dead":
        lines += by_spend(rules, "live", {n: 1 - each.death for n, each in odds.items()})
    lines += by_spend(rules, "stay up", {n: 1 - each.knockout for n, each in odds.items()})
    return lines or ["No spend would be enough: 0%"]


class Rest(Move, frozen=True):
    targets: tuple[str, ...]
    seconds: int
    options: Options = Options()
    light: bool = False
    off_stage: bool = False
    """The desk rolls, since any dice in the line are for something else."""

    def play(self, tx: Transaction) -> None:
        Wait(self.seconds).play(tx)
        for who in self.targets:
            self.mend(tx, who)
        if not self.light:
            refresh(tx, self.targets)
        if self.options.change_the_dice and not tx.dice.throws:
            raise Refusal("Nobody rolls dice in this rest, so there is nothing for that to change.")

    def mend(self, tx: Transaction, who: str) -> None:
        """What the rest does for one of them. The clock has moved already."""
        character = tx[who]
        if character.status == "dead":
            tx.warnings.append(f"{character.name} is dead, and rest does not help.")
            if character.known_status != "dead":
                tx.cautions.append(
                    f"{character.name} is secretly dead, and would not be seen to mend."
                )
            return
        eased = self.seconds * (1 if self.light else 2) // HOUR
        if eased and (character.damage[STUN.key] or tx[who].known.damage[STUN.key]):
            harm.heal(tx, who, eased, STUN.key)
        if character.damage[WOUNDS.key] and not self.light:
            rolls, carried = divmod(character.rested + self.seconds, _BETWEEN_WOUND_ROLLS)
            for count in range(rolls):
                if tx[who].damage[WOUNDS.key]:
                    _recover(tx, who, count, self)
            tx.emit(ev.Rested(who, carried))


class SecondWind(Move, frozen=True):
    targets: tuple[str, ...]
    attribute: str = ""
    """Empty for the better of the two."""
    options: Options = Options()

    def play(self, tx: Transaction) -> None:
        for who in self.targets:
            _second_wind(tx, who, self.attribute, self.options)


def _recover(tx: Transaction, who: str, count: int, rest: Rest) -> None:
    rules = CortexRules(tx.game.house)
    pool = rules.pool_for(tx[who], Phrase("Endurance"), rest.options)
    attempt = checks.Attempt(who, rules.at_level(pool, recovery_level(tx[who].damage[WOUNDS.key])))
    key = f"recovery {who} {count}"
    roll = tx.dice.roll_aside(key, pool) if rest.off_stage else checks.roll_own(tx, attempt, key)
    result = checks.settle(tx, "recovery", attempt, roll, "", None)
    tx.emit(ev.Rolled(result))
    if result.succeeded:
        harm.heal(tx, who, 1, WOUNDS.key)


def _second_wind(tx: Transaction, who: str, attribute: str, options: Options) -> None:
    character = tx[who]
    if character.status == "dead":
        raise Refusal(f"{character.name} is dead.")
    if character.used_on.get("second wind") == tx.game.day:
        tx.refuse_unless_forced(
            f"{character.name} has had a second wind today; it comes once a game day."
        )
    if not character.damage[STUN.key]:
        tx.warnings.append(f"{character.name} had no Stun, and has used up today’s second wind.")
    pools = [
        tx.game.rules.pool_for(character, Phrase(name), options, aimed=False).without_botch()
        for name in ([attribute] if attribute else ["Vitality", "Willpower"])
    ]
    attempt = checks.Attempt(who, Check(max(pools, key=lambda pool: pool.bounds()[1])))
    result = tx.result("second wind", who, checks.roll_own(tx, attempt))
    tx.emit(ev.Rolled(result))
    tx.emit(ev.UsedToday(who, "second wind", tx.game.day))
    harm.heal(tx, who, result.roll.total, STUN.key)
