"""Simple, group and opposed checks, and the rolling that tasks and attacks share with them."""

from collections import Counter
from collections.abc import Sequence

from gmdesk.base.errors import Refusal
from gmdesk.base.text import Phrase
from gmdesk.base.values import Value, replace
from gmdesk.dice import MAX_DICE
from gmdesk.engine.history import events as ev
from gmdesk.engine.moves import actions, counters
from gmdesk.engine.moves.move import Move
from gmdesk.engine.playing.transaction import Transaction, seated
from gmdesk.engine.rolls.check import Check
from gmdesk.engine.rolls.dice_source import TypedDice
from gmdesk.engine.rolls.pool import Pool, Roll
from gmdesk.engine.rolls.result import Result, Work
from gmdesk.engine.sheets.steps import Options
from gmdesk.engine.state.game import Game, Task


class Contestant(Value, frozen=True):
    """One of those who roll in a check, as its move keeps them."""

    who: str
    """Empty for bare dice."""
    pool: str
    """With every name in full. Its dice are looked up when it is played."""
    total: int | None = None
    """As it was called at the table."""


class Attempt(Value, frozen=True):
    """One character's check, or bare dice."""

    who: str
    check: Check
    total: int | None = None


class MakeCheck(Move, frozen=True):
    """Everyone rolls, and then any opposition rolls once against them all."""

    rollers: tuple[Contestant, ...]
    against: str | Contestant | None = None
    """A level or a number, or the opposition."""
    options: Options = Options()
    group: bool = False
    extra: bool = False
    opposition: Roll | None = None
    """If it has been rolled already, as it is once for all who are asked."""

    def attempts(self, game: Game) -> list[Attempt]:
        rules, against = game.rules, self.against
        found = attempts_of(game, self.rollers, self.options, self.extra, against is not None)
        if against is None:
            return found
        target: Phrase | Pool
        if isinstance(against, str):
            target = Phrase(against)
        elif self.opposition:
            target = self.opposition.pool
        else:
            plain = Options(force=self.options.force)
            target = attempts_of(game, [against], plain, extra=False, aimed=True)[0].check.pool
        return [replace(each, check=rules.against(each.check.pool, target)) for each in found]

    def rival(self, game: Game) -> str:
        """Empty if there is none, or they have left since they rolled."""
        who = self.against.who if isinstance(self.against, Contestant) else ""
        return who if who in game.characters else ""

    def play(self, tx: Transaction) -> None:
        self.play_attempts(tx, self.attempts(tx.game))

    def play_attempts(self, tx: Transaction, attempts: Sequence[Attempt]) -> None:
        """A game that finds each roller's target by itself gives its own attempts."""
        standard, options = attempts[0].check.standard, self.options
        called = any(each.total is not None for each in attempts) or tx.dice.has_typed_dice
        if standard.automatic and (called or options.change_the_dice):
            raise Refusal(f"A {standard.name} action needs no dice, so leave out what is for them.")
        for attempt in attempts if self.extra else ():
            actions.spend(tx, attempt.who, "act", extra=True)
        rolls = roll_each(tx, attempts, group=self.group)
        opposition = self.opposition or roll_opposition(tx, attempts[0].check)
        for attempt, roll in rolls:
            result = settle(tx, "check", attempt, roll, self.rival(tx.game), opposition)
            result = replace(result, group=self.group, withstands=_withstands(tx.game, attempt))
            tx.emit(ev.Rolled(result))
            if result.withstands and result.succeeded:
                tx.emit(ev.HeldOn(result.who))


def attempts_of(
    game: Game, rollers: Sequence[Contestant], options: Options, extra: bool, aimed: bool
) -> list[Attempt]:
    """With their dice as the game now has them, and no target yet."""
    rules, attempts, dice = game.rules, [], 0
    used_up: set[tuple[str, str]] = set()
    for roller in rollers:
        one = seated(game, roller.who) if roller.who else None
        one = one and one.having_used(used_up)
        own = actions.with_extra(game, one, options) if one and extra else options
        pool = rules.pool_for(one, Phrase(roller.pool), own, aimed=aimed)
        used_up.update(pool.uses_up)
        if (dice := dice + len(pool.sizes)) > MAX_DICE:
            raise Refusal(f"A roll has at most {MAX_DICE:,} dice, a group’s all together.")
        attempts.append(Attempt(roller.who, Check(pool), roller.total))
    return attempts


def _withstands(game: Game, attempt: Attempt) -> int:
    """The damage that has knocked them out, if this is the check that could keep them up."""
    character, terms = game.characters.get(attempt.who), attempt.check.pool.terms
    named = terms and game.rules.last_stand and terms[0].label == game.rules.last_stand
    return (
        character.damage.total if character and named and character.status == "knocked-out" else 0
    )


def judged(result: Result) -> Result:
    roll = result.roll
    outcome = result.standard.judge(result.margin, botch=roll.botch, natural=roll.natural)
    return replace(result, outcome=outcome)


def settle(
    tx: Transaction, purpose: str, attempt: Attempt, roll: Roll, rival: str, opposition: Roll | None
) -> Result:
    check = attempt.check
    fixed = None if isinstance(check.target, Pool) else check.target
    return judged(
        replace(
            tx.result(purpose, attempt.who, roll),
            standard=check.standard,
            target=opposition.total if opposition else fixed,
            rival=rival,
            opposition=opposition,
            chances=tx.chances(check),
        )
    )


def roll_own(tx: Transaction, attempt: Attempt, key: str = "roll", *, group: bool = False) -> Roll:
    """Pays whatever the pool costs, and rolls."""
    pool = attempt.check.pool
    if _withstands(tx.game, attempt):
        if tx.visibility != "secret" and (character := tx[attempt.who]).known_status == "ok":
            tx.warn_beforehand(f"{character.name} fell in secret, and the players see this check.")
        if attempt.check.target is None:
            tx.warnings.append("With no target, the check cannot keep them up. Add: vs 8")
    elif attempt.who and (character := tx[attempt.who]).status != "ok":
        # A group's roll takes in the secretly dead, who would be missed.
        if character.status == "dead" and not (group and character.known_status == "ok"):
            tx.refuse_unless_forced(f"{character.name} is dead.")
        state = tx.game.rules.say(character.helpless)
        tx.warnings.append(
            f"{character.name} is {'secretly ' if character.known_status == 'ok' else ''}{state}."
        )
    if pool.cost:
        counters.pay(tx, attempt.who, pool.cost)
    return tx.dice.roll(
        key, pool, None if attempt.total is None else TypedDice(total=attempt.total)
    )


def roll_opposition(tx: Transaction, check: Check, key: str = "against") -> Roll | None:
    return tx.dice.roll(key, check.target) if isinstance(check.target, Pool) else None


def roll_each(
    tx: Transaction, attempts: Sequence[Attempt], *, group: bool
) -> list[tuple[Attempt, Roll]]:
    # A lone roll's dice follow it to whoever `fix` names; in a group each keeps their own.
    alone = len({each.who for each in attempts}) == 1
    made: Counter[str] = Counter()
    rolls = []
    for each in attempts:
        made[each.who] += 1
        key = "roll" if alone else f"roll {each.who}"
        if made[each.who] > 1:
            key += f" x{made[each.who]}"
        rolls.append((each, roll_own(tx, each, key, group=group)))
    return rolls


def contribute(tx: Transaction, results: Sequence[Result], task: Task) -> list[Result]:
    """Adds one entry's rolls to the task, in place of anything that they added before.

    An opposed roll adds its margin, and so may lose ground, but none that was never gained. A
    group's are summed first, so that their order cannot matter.
    """
    entry, gains = results[0].entry, [_gain(each) for each in results]
    earlier = sum(each.work.added for each in results if each.work)
    without = task.progress - task.shortfalls.get(entry, 0) - earlier
    progress = (without if results[0].group else max(without, 0)) + sum(gains)
    still_open = {each.entry for each in tx.game.open_rolls} - {entry}
    shortfalls = {each: n for each, n in task.shortfalls.items() if each in still_open}
    if progress < 0 and results[0].group:
        shortfalls[entry] = -progress
    elif progress < 0:
        gains[0] -= progress
    task = replace(task, progress=max(progress, 0), shortfalls=shortfalls)
    tx.emit(ev.TaskAdvanced(task))
    return [
        replace(
            result,
            outcome="botch" if result.roll.botch else "success" if task.done else "progress",
            work=Work(task.name, task.run, gain, task.progress, task.threshold),
        )
        for result, gain in zip(results, gains, strict=True)
    ]


def _gain(result: Result) -> int:
    gain = max(result.roll.total, 0) if result.margin is None else result.margin
    return min(gain, 0) if result.roll.botch else gain
