"""Short and long rests, and spending Hit Dice."""

from collections.abc import Sequence

from gmdesk.base.errors import Refusal
from gmdesk.base.values import replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.moves import effects
from gmdesk.engine.moves.clock import pass_time, refresh
from gmdesk.engine.moves.harm import change_health
from gmdesk.engine.moves.move import Move
from gmdesk.engine.moves.things import change_own_counter, refill
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.rolls.pool import Pool, Term
from gmdesk.engine.sheets.damage import Health
from gmdesk.engine.state.calendar import DAY, HOUR, MINUTE
from gmdesk.engine.state.character import Character
from gmdesk.systems.fifth import hit_points
from gmdesk.systems.fifth.conditions import concentration_of, exhaustion_of, is_revised
from gmdesk.systems.fifth.life.afflictions import DEADLY_EXHAUSTION, exhaust
from gmdesk.systems.fifth.life.harm import heal
from gmdesk.systems.fifth.powers.prose import power_of
from gmdesk.systems.fifth.sheet import sheet_of
from gmdesk.systems.fifth.words import HIT_DICE

_LONG_REST = "long rest"
_NIGHT = 8 * HOUR


class ShortRest(Move, frozen=True):
    resting: tuple[str, ...]
    spend: int = 0
    """The most Hit Dice that each spends."""

    def play(self, tx: Transaction) -> None:
        resting = _settle_down(tx, self.resting)
        pass_time(tx, HOUR)
        refresh(tx, resting)
        _get_up(tx, resting)
        for who in resting:
            _refill(tx, who, "fight", "turn")
            _regain_one(tx, who)
            if self.spend and hit_points.is_hurt(tx[who]):
                if hit_points.hit_dice_left(tx[who]):
                    _spend(tx, who, self.spend)
                else:
                    tx.warnings.append(f"{tx[who].name} has no Hit Dice to spend.")


class LongRest(Move, frozen=True):
    resting: tuple[str, ...]

    def play(self, tx: Transaction) -> None:
        resting = _settle_down(tx, self.resting)
        rested = [who for who in resting if tx[who].status == "ok" or tx.force]
        pass_time(tx, _NIGHT)
        refresh(tx, rested)
        _get_up(tx, resting)
        for who in resting:
            if who in rested:
                _warn_if_too_soon(tx, who)
                _recover(tx, who)
            else:
                tx.warnings.append(f"{tx[who].name} began at 0 Hit Points, and only wakes with 1.")
                heal(tx, who, 1, helps=("stable",))


def _regain_one(tx: Transaction, who: str) -> None:
    for trait in sheet_of(tx[who]).traits:
        counter = tx[who].own_counter(trait.name)
        if (
            counter
            and counter.held < counter.full
            and "one per short rest" in power_of(trait).flags
        ):
            change_own_counter(tx, who, counter.name, 1)


def _warn_if_too_soon(tx: Transaction, who: str) -> None:
    clock, last = tx.game.clock, tx[who].used_at.get(_LONG_REST)
    if last and clock - last < DAY:
        tx.warnings.append(f"{tx[who].name} has had a long rest within 24 hours already.")
    tx.emit(ev.UsedToday(who, _LONG_REST, clock // DAY, clock))


def _recover(tx: Transaction, who: str) -> None:
    character = tx[who]
    if held := concentration_of(character):
        effects.end_unless_on_view(tx, who, [held])
    effects.end_unless_on_view(
        tx, who, [each for _, each in character.modifiers(hit_points.MAXIMUM)]
    )
    exhaust(tx, who, exhaustion_of(character) - 1)
    for effect in (each for each in character.effects if "eases" in each.rules):
        if modifiers := tuple(
            replace(it, amount=it.amount + 1) for it in effect.modifiers if it.amount < -1
        ):
            effects.put_on(tx, who, replace(effect, modifiers=modifiers))
        else:
            effects.end_unless_on_view(tx, who, [effect])
    if character.damage or tx[who].known.damage:
        heal(tx, who, character.sheet.full_life)
    change_health(tx, who, _without_temporary)
    _refill(tx, who, "fight", "turn", "day", "long rest")


def wake_in_time(tx: Transaction, who: str, seconds: int) -> None:
    """The stable regain a Hit Point after 1d4 hours. `seconds` have just passed."""
    healths = (tx[who].health, tx[who].known.health)
    stable = [each.survival for each in healths if each.survival.fall == "stable"]
    if not stable or seconds < MINUTE:
        return
    if not (wakes_at := stable[0].wakes_at):
        roll = tx.dice.roll_aside(f"wakes {who}", Pool((Term("d4", "Hours"),)))
        tx.emit(ev.Rolled(tx.result("waking", who, roll)))
        wakes_at = tx.game.clock - seconds + roll.total * HOUR

    def waiting(character: Character) -> Health:
        if character.status != "stable":
            return character.health
        return Health(character.damage, replace(character.survival, wakes_at=wakes_at))

    if wakes_at <= tx.game.clock:
        heal(tx, who, 1, helps=("stable",))
    else:
        change_health(tx, who, waiting)


def rest_off_stage(tx: Transaction, who: str, seconds: int) -> None:
    """A long rest for the first night, and one for each day after it."""
    wake_in_time(tx, who, seconds)
    if tx[who].status != "ok" or seconds < HOUR:
        return
    _get_up(tx, [who])
    _refill(tx, who, "rest")
    nights = (seconds + DAY - _NIGHT) // DAY
    for _ in range(min(nights, DEADLY_EXHAUSTION)):
        _recover(tx, who)


def _without_temporary(character: Character) -> Health:
    return Health(character.damage, replace(character.survival, temporary=0))


def _settle_down(tx: Transaction, named: Sequence[str]) -> list[str]:
    """Those of the resters who are able to rest."""
    if tx.game.fight:
        tx.refuse_unless_forced("A fight is still under way. End it with: fight end.")
    for character in map(tx.__getitem__, named):
        if character.status == "dying":
            tx.refuse_unless_forced(
                f"{character.name} is dying. Roll their death saves, or stabilize them."
            )
    tx.warnings += [f"{tx[who].name} is dead." for who in named if tx[who].status == "dead"]
    return [who for who in named if tx[who].status != "dead"]


def _get_up(tx: Transaction, resting: Sequence[str]) -> None:
    """Ends being prone, or a fall in one fight would give disadvantage in the next."""
    for who in resting:
        if prone := [each for each in tx[who].effects if each.name == "prone"]:
            effects.end(tx, who, prone)


def _refill(tx: Transaction, who: str, *periods: str) -> None:
    """By the rules of 2014, only half of the Hit Dice come back at a time."""
    for counter in tx[who].own_counters:
        if counter.per not in periods or not tx[who].has_spent(counter):
            continue
        if (
            counter.name == HIT_DICE
            and counter.held < counter.full
            and not is_revised(tx.game.rules)
        ):
            back = min(max(counter.full // 2, 1), counter.full - counter.held)
            change_own_counter(tx, who, HIT_DICE, back)
        else:
            refill(tx, who, counter)


class SpendHitDice(Move, frozen=True):
    who: str
    count: int = 1

    def play(self, tx: Transaction) -> None:
        character = tx[self.who]
        if not sheet_of(character).hit_die_sizes:
            raise Refusal(
                f"{character.name}’s sheet has no Hit Dice. Give what they rolled with heal."
            )
        if (held := hit_points.hit_dice_left(character)) < self.count:
            raise Refusal(
                f"{character.name} has {held or 'no'} Hit {'Die' if held == 1 else 'Dice'} left."
            )
        if character.status in ("dying", "dead"):
            raise Refusal(f"{character.name} is {character.status}.")
        if not hit_points.is_hurt(character):
            raise Refusal(f"{character.name} has all their Hit Points.")
        if tx.game.fighting(character.id):
            tx.refuse_unless_forced(
                "Hit Dice are spent at the end of a short rest, and not in a fight."
            )
        _heal_by_dice(tx, character, self.count)


def _spend(tx: Transaction, who: str, most: int) -> None:
    """Spends Hit Dice one at a time, so that none is wasted."""
    for _ in range(min(most, hit_points.hit_dice_left(tx[who]))):
        if hit_points.is_hurt(tx[who]):
            _heal_by_dice(tx, tx[who], 1)


def _heal_by_dice(tx: Transaction, character: Character, count: int) -> None:
    sheet, held = sheet_of(character), hit_points.hit_dice_left(character)
    # The largest go first, so those that are left are the smallest.
    sizes = sheet.hit_die_sizes[-held:][:count]
    terms = [Term(f"{sizes.count(sides)}d{sides}") for sides in dict.fromkeys(sizes)]
    if bonus := sheet.modifier("Constitution") * count:
        terms.append(Term(str(abs(bonus)), "Constitution", sign=-1 if bonus < 0 else 1))
    points = tx.roll(
        "hit dice", character.id, Pool(tuple(terms)), f"hit dice {character.id} {held}"
    )
    heal(tx, character.id, max(points, 0))
    change_own_counter(tx, character.id, HIT_DICE, -count)
