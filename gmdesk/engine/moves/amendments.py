"""Changing a roll after it is known: a bought bonus, new dice, or the late damage die."""

from gmdesk.base.errors import Refusal
from gmdesk.base.values import replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.moves import checks, counters, harm, turn_order
from gmdesk.engine.moves.move import Move
from gmdesk.engine.moves.runner import finish_task, play_steps, play_what_is_due
from gmdesk.engine.moves.targets import standing_among
from gmdesk.engine.moves.things import change_own_counter
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.rolls.dice_source import TypedDice
from gmdesk.engine.rolls.pool import Cost, Pool, Roll
from gmdesk.engine.rolls.result import Result, Strike
from gmdesk.engine.sheets.damage import Damage
from gmdesk.engine.sheets.steps import Action
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game

_CLOSES = "A roll closes with its scene or session, and at a rest or a wait."


class BuyBonus(Move, frozen=True):
    who: str
    roll: int
    """The entry that holds it."""
    cost: Cost
    bonus: int
    label: str

    def play(self, tx: Transaction) -> None:
        result, roll = _reopen(tx, self.who, self.roll)
        if roll.botch and result.who == self.who:
            spent = tx.game.rules.counter(self.cost.counter).plural
            raise Refusal(f"That roll is a botch, and {spent} spent afterwards cannot lift it.")
        counters.pay(tx, self.who, self.cost)
        raised = replace(roll, bonus=roll.bonus + self.bonus, bonus_label=self.label)
        _judge_again(tx, result, self.who, raised)


class Reroll(Move, frozen=True):
    """The same pool, with whatever was bought for it."""

    who: str
    roll: int

    def play(self, tx: Transaction) -> None:
        result, roll = _reopen(tx, self.who, self.roll)
        grants = [each for each in tx[self.who].own_counters if each.rerolls] if self.who else []
        if grants:
            change_own_counter(tx, self.who, max(grants, key=lambda each: each.held).name, -1)
        again = replace(
            tx.dice.roll("roll", roll.pool), bonus=roll.bonus, bonus_label=roll.bonus_label
        )
        _judge_again(tx, result, self.who, again)


class GiveDamage(Move, frozen=True):
    """The table's roll of the weapon's dice replaces the desk's, on the latest attack."""

    attack: int
    faces: tuple[int, ...]

    def play(self, tx: Transaction) -> None:
        result, strike = latest_attack(tx.game)
        if result.entry != self.attack:
            raise Refusal("It would go to another attack.")
        if result.group:
            raise Refusal("That line made several attacks. Give their dice with fix and rolled.")
        tx.reopen(result)
        weapon = Pool(strike.pool.terms[:1])
        if not weapon.has_dice:
            raise Refusal(f"{strike.weapon} has no damage die.")
        summed = len(weapon.sizes) > 1 and len(self.faces) == 1
        given = TypedDice(total=self.faces[0]) if summed else TypedDice(self.faces)
        own = tx.dice.roll("weapon", weapon, given)
        if strike.roll and strike.roll.shown:
            shown, values = strike.roll.shown[1:], strike.roll.values[1:]
        else:
            rest = tx.dice.roll("damage", Pool(strike.pool.terms[1:]))
            shown, values = rest.shown, rest.values
        shown = (*(own.shown or [f"{weapon.terms[0].notation}[{own.total}]"]), *shown)
        roll = Roll(strike.pool, own.total + sum(values), shown, (own.total, *values))
        if not result.succeeded:
            tx.warnings.append("That attack missed. The damage is kept in case that changes.")
        _amend(tx, harm.land_strike(tx, result, replace(strike, roll=roll)))


class LandDamage(Move, frozen=True):
    """The damage that an attack awaits from its player, dealt now and not when it hit."""

    attack: int

    def play(self, tx: Transaction) -> None:
        hits = [it for it in tx.game.open_rolls if it.entry == self.attack and it.strike]
        if not any(each.strike and each.strike.awaited for each in hits):
            raise Refusal(f"#{self.attack} awaits no damage.")
        for result in hits:
            if (strike := _of_the_seated(tx.game, result).strike) and strike.awaited:
                tx.reopen(result)
                roll = tx.dice.roll(strike.awaited.key, strike.pool)
                _amend(tx, harm.land_strike(tx, result, replace(strike, roll=roll)))
                play_what_is_due(tx)


def latest_attack(game: Game) -> tuple[Result, Strike]:
    for result in reversed(game.open_rolls):
        if result.strike:
            return _of_the_seated(game, result), result.strike
    raise Refusal(f"There is no attack to give the damage of. {_CLOSES} For damage, use hurt.")


def latest_roll(game: Game, character: Character | None) -> Result:
    """A character's, or with nobody named the latest of bare dice."""
    name = character.name if character else "The GM"
    result = game.latest_roll(character.id if character else "")
    if result is None or result.standard.automatic:
        raise Refusal(f"{name} has no roll to change. {_CLOSES}")
    if not game.rules.roll_kind(result.purpose).amendable:
        kind = f"{'an' if result.purpose[0] in 'aeiou' else 'a'} {result.purpose}"
        raise Refusal(f"{name}’s latest roll was {kind} roll. Change it with undo or fix.")
    if character and result.strike and result.who != character.id:
        # Of several defences in one line, the last that let damage through is the one to change.
        beside = (each for each in game.open_rolls if each.entry == result.entry)
        hits = [each for each in beside if each.hurt and character.id in each.rollers]
        result = hits[-1] if hits else result
    return _of_the_seated(game, result)


def last_roller(game: Game) -> Character | None:
    """None if the latest roll of all was of bare dice."""
    latest = game.open_rolls[-1:]
    return game.characters.get(_of_the_seated(game, latest[0]).who) if latest else None


def _of_the_seated(game: Game, result: Result) -> Result:
    if any(who and who not in game.characters for who in (result.who, result.rival)):
        raise Refusal("Someone in that roll has been removed since. Use undo or fix.")
    return result


def _reopen(tx: Transaction, who: str, entry: int) -> tuple[Result, Roll]:
    """The character's latest result, and their own roll in it."""
    result = latest_roll(tx.game, tx[who] if who else None)
    if result.entry != entry:
        raise Refusal("It would go to another roll.")
    tx.reopen(result)
    return result, result.roll if result.who == who else result.opposition or result.roll


def _judge_again(tx: Transaction, before: Result, who: str, roll: Roll) -> None:
    if before.who == who:
        amended = [replace(before, roll=roll)]
    elif before.strike:
        amended = [replace(before, opposition=roll, target=roll.total)]
    else:
        # One opposing roll may have stood against a whole group.
        stood = [
            each
            for each in tx.game.open_rolls
            if each.entry == before.entry or (before.ask and each.ask == before.ask)
            if not each.who or each.who in tx.game.characters
        ]
        amended = [replace(each, opposition=roll, target=roll.total) for each in stood]
    tasks = tx.game.tasks
    for result in map(checks.judged, amended):
        _amend(tx, _with_consequences(tx, before, result))
        if result.strike and result.succeeded and not before.succeeded:
            riders = Action(result.strike.weapon, result.strike.riders)
            play_steps(tx, result.who, riders, standing_among(tx, [result.rival]))
    if before.work:
        finish_task(tx, tasks[before.work.task])


def _amend(tx: Transaction, result: Result) -> None:
    """Whatever amends it next must be as secret as this, or it would show what this did."""
    tx.emit(ev.Amended(replace(result, visibility=tx.visibility)))


def _with_consequences(tx: Transaction, before: Result, result: Result) -> Result:
    if strike := result.strike:
        if strike.riders and before.succeeded and not result.succeeded:
            raise Refusal(harm.MORE_THAN_DAMAGE)
        if result.succeeded and strike.pool.terms and not strike.roll:
            strike = replace(strike, roll=tx.dice.roll("damage", strike.pool))
        return harm.land_strike(tx, result, strike)
    if result.work:
        task = tx.game.tasks.get(result.work.task)
        if task is None or task.run != result.work.run:
            raise Refusal(f"“{result.work.task}” has been dropped or begun afresh since that roll.")
        return checks.contribute(tx, [result], task)[0]
    if result.purpose == "initiative":
        if not tx.game.fight or result.entry < tx.game.fight.began:
            raise Refusal("That was Initiative for a fight that is over.")
        turn_order.set_initiative(tx, result.who, result.roll.total)
    track = tx.game.rules.roll_kind(result.purpose).heals
    if track and result.succeeded != before.succeeded:
        if before.succeeded:
            healed = tx.game.rules.describe(Damage({track: 1}))
            raise Refusal(f"That roll has healed {healed} already. Use undo to take it back.")
        harm.heal(tx, result.who, 1, track)
    if result.withstands and result.succeeded != tx[result.who].holding_on:
        if tx[result.who].damage.total > result.withstands:
            raise Refusal(f"{tx[result.who].name} has been hurt again since that check.")
        tx.emit(ev.HeldOn(result.who, result.succeeded))
    return result
