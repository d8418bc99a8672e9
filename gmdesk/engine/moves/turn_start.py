"""What happens to someone as their turn begins: counters come back, and effects do their work."""

from contextlib import nullcontext

from gmdesk.engine.history import events as ev
from gmdesk.engine.moves import harm
from gmdesk.engine.moves.recovery import RollsForCounters
from gmdesk.engine.moves.things import refill
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.rolls.parse import amount_pool
from gmdesk.engine.rolls.result import EFFECT
from gmdesk.engine.sheets.damage import DamageStep, HealStep
from gmdesk.engine.sheets.effect import Effect


def begin_turn_of(tx: Transaction, who: str) -> None:
    rules, alive = tx.game.rules, tx[who].status != "dead"
    for counter in filter(tx[who].has_spent, tx[who].own_counters) if alive else ():
        if counter.per == "turn" or (
            isinstance(rules, RollsForCounters) and rules.comes_back(tx, who, counter)
        ):
            refill(tx, who, counter)
    for effect in tx[who].effects:
        fight = tx.game.fight
        # A change of order can bring their place up again in the same round.
        if effect.each_turn and fight and (who, effect.name) not in fight.affected:
            with tx.in_secret() if effect.secret else nullcontext():
                _work(tx, who, effect)


def _work(tx: Transaction, who: str, effect: Effect) -> None:
    character, seen = tx[who], tx[who].known
    # An effect may have ended with a fall, and healing has nothing to tell of the unhurt.
    is_hurt = character.damage or seen.damage
    steps = [each for each in effect.each_turn if isinstance(each, DamageStep) or is_hurt]
    if character.status == seen.status == "dead" or effect not in character.effects or not steps:
        return
    tx.emit(ev.EffectActed(who, effect.name, effect.public))
    throw = tx.dice.roll_aside if effect.secret else tx.dice.roll
    for index, step in enumerate(steps):
        part = step.amount if isinstance(step, HealStep) else step.parts[0]
        roll = throw(f"effect {who} {effect.name} {index} {tx.game.round}", amount_pool([part]))
        if roll.pool.has_dice:
            tx.emit(ev.Rolled(tx.result(EFFECT, who, roll)))
        if isinstance(step, HealStep):
            harm.heal_the_living(tx, who, max(roll.total, 0), part.type)
        else:
            impact = tx.game.rules.impact(tx[who], step)
            type_ = part.type if impact.resistances else ""
            points, workings = impact.resisted([(roll.total, type_)])
            plain = workings == f"{points} {type_}"
            harm.deal(tx, who, impact.dealt(points), workings=type_ if plain else workings)
