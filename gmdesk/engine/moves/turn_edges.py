"""What happens as a turn begins and ends: counters come back, and effects do their work."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import cast

from gmdesk.engine.actions.combat import Combat
from gmdesk.engine.history import events as ev
from gmdesk.engine.moves import harm
from gmdesk.engine.moves.game_parts import RollsForCounters
from gmdesk.engine.moves.runner import play_due, play_what_is_due
from gmdesk.engine.moves.things import refill
from gmdesk.engine.playing.transaction import Due, Transaction
from gmdesk.engine.rolls.parse import amount_pool
from gmdesk.engine.rolls.result import EFFECT
from gmdesk.engine.sheets.damage import DamageStep, HealStep
from gmdesk.engine.sheets.steps import Effect, When


def begin_turn_of(tx: Transaction, who: str) -> None:
    rules, alive = tx.game.rules, tx[who].status != "dead"
    for counter in filter(tx[who].has_spent, tx[who].own_counters) if alive else ():
        if counter.per == "turn" or (
            isinstance(rules, RollsForCounters) and rules.comes_back(tx, who, counter)
        ):
            refill(tx, who, counter)
    for effect in rules.effects_in_force(tx[who]):
        _work(tx, who, effect, "start")
    for other in tx.game.characters.values():
        for effect in (each for each in other.effects if each.source == who):
            _work(tx, other.id, effect, "source start")


def end_turn_of(tx: Transaction, who: str) -> None:
    for effect in tx.game.rules.effects_in_force(tx[who]):
        _work(tx, who, effect, "end")


def _work(tx: Transaction, who: str, effect: Effect, when: When) -> None:
    steps, fight, rules = effect.steps_when(when), tx.game.fight, tx.game.rules
    # A change of order can bring their place up again in the same round.
    if not steps or not fight or (who, effect.name, when) in fight.affected:
        return
    character, seen = tx[who], tx[who].known
    if isinstance(rules, Combat):
        steps = rules.settled(tx.game.characters.get(effect.source, character), character, steps)
    # An effect may have ended with a fall, and healing has nothing to tell of the unhurt.
    is_hurt = character.damage or seen.damage
    steps = tuple(each for each in steps if not isinstance(each, HealStep) or is_hurt)
    is_over = effect not in rules.effects_in_force(character)
    if character.status == seen.status == "dead" or is_over or not steps:
        return
    with tx.in_secret() if effect.secret else nullcontext():
        tx.emit(ev.EffectActed(who, effect.name, effect.public, when))
        if all(
            isinstance(it, HealStep) or (isinstance(it, DamageStep) and not it.parts[1:])
            for it in steps
        ):
            _hurt_or_heal(tx, who, effect, cast(Sequence[DamageStep | HealStep], steps))
        else:
            play_due(tx, Due(who, effect, steps))
        play_what_is_due(tx)


def _hurt_or_heal(
    tx: Transaction, who: str, effect: Effect, steps: Sequence[DamageStep | HealStep]
) -> None:
    """A game with no `Combat`, and so no runner, has these too."""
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
            blow = harm.resisted(impact, [(roll.total, type_)])
            is_plain = blow.workings == f"{blow.damage.total} {type_}"
            harm.deal(tx, who, blow._replace(workings=type_) if is_plain else blow)
