"""Conditions, and the places in the queue at which they end."""

from collections.abc import Callable, Iterable
from typing import Literal

from gmdesk.base.errors import Refusal
from gmdesk.base.values import replace
from gmdesk.engine.actions.combat import on_sheet
from gmdesk.engine.history import events as ev
from gmdesk.engine.moves.move import Move
from gmdesk.engine.playing.transaction import Due, Transaction
from gmdesk.engine.sheets.steps import Effect, EffectStep, Expiry
from gmdesk.engine.state.game import Fight, Game


class AddEffects(Move, frozen=True):
    effects: dict[str, Effect]
    """By who gets it, since a modifier lands on something from their own sheet."""
    seconds: int = 0
    """How long they last on the game clock, if they are timed by that."""

    def play(self, tx: Transaction) -> None:
        for who, effect in self.effects.items():
            parent = tx.game.rules.parent_effect(tx[effect.source], effect) if effect.source else ""
            put_on(tx, who, replace(effect, parent=parent), self.seconds)


def put_on(tx: Transaction, who: str, effect: Effect, seconds: int = 0) -> None:
    ends = effect.ends
    if ends and not (tx.game.fighting(ends.who) if ends.who else tx.game.fight):
        raise Refusal("The turn at which it ends would never come.")
    held = tx[who].effects_named(effect.name)
    # The one that it takes the place of must give back what it lent.
    if replaced := [each for each in held if each.steps_when("ended")]:
        tx.due.extend(Due(who, each, each.steps_when("ended")) for each in replaced)
    # The players cannot unlearn an effect because its modifiers have changed.
    public = effect.public or any(each.public for each in held)
    until = tx.game.clock + seconds if seconds else 0
    secret = bool(effect.triggers or effect.quiet) and tx.visibility != "public" and not public
    tx.emit(
        ev.EffectBegan(who, replace(effect, public=public, until=until, secret=secret), seconds)
    )
    if tx.game.fighting(who):
        time_by_their_turn(tx, who)
    end_lapsed(tx, who)


class ClearEffects(Move, frozen=True):
    names: dict[str, tuple[str, ...]]
    """By who has them."""

    def play(self, tx: Transaction) -> None:
        for who, names in self.names.items():
            held = {effect.name: effect for effect in tx[who].effects}
            if missing := [name for name in names if name not in held]:
                raise Refusal(f"{tx[who].name} would not be {missing[0]}.")
            end(tx, who, [held[name] for name in names])


def end(tx: Transaction, who: str, effects: Iterable[Effect]) -> None:
    for effect in effects:
        # An earlier one may have taken it along.
        if tx[who].effects_named(effect.name):
            tx.emit(ev.EffectEnded(who, effect.name, effect.public, effect.quiet))
            if steps := effect.steps_when("ended"):
                tx.due.append(Due(who, effect, steps))
            end_unsustained(tx, who)
            beside = tx.game.rules.lapsed(tx[who])
            end_unless_on_view(tx, who, [each for each in beside if each.rules])


def end_unless_on_view(tx: Transaction, who: str, effects: Iterable[Effect]) -> None:
    end(tx, who, [each for each in effects if tx.may_end(who, each)])


def end_unsustained(tx: Transaction, source: str) -> None:
    """Ends the effects that someone caused, and can keep up no longer."""
    caused = [
        (o.id, e) for o in tx.game.characters.values() for e in o.effects if e.source == source
    ]
    for who, effect in caused:
        if not tx.game.rules.sustains(tx[source], effect):
            end_unless_on_view(tx, who, [effect])


def inflict(tx: Transaction, doer: str, target: str, step: EffectStep) -> None:
    """The immune are only mentioned."""
    effect = on_sheet(tx.game.rules, tx[target], step.effect)
    if effect.quiet and step.until and not tx.game.fighting(target):
        return  # It counts something by the turn, and there are no turns.
    if tx.game.rules.is_immune(tx[target], effect.name):
        tx.warnings.append(f"{tx[target].name} is immune to being {effect.name}.")
        return
    # What a spell is called would give away a caster whom the players have not seen.
    is_unseen = effect.level is not None and doer and tx[doer].hidden
    public = effect.public and tx.visibility == "public" and not is_unseen
    ends = _expiry(tx.game, doer, target, step) or effect.ends
    waiting = 0 if tx.game.fight else step.rounds
    effect = replace(effect, ends=ends, public=public, rounds=waiting)
    seconds = step.seconds or waiting * tx.game.rules.round_seconds
    if not step.sourced:
        AddEffects({target: effect}, seconds).play(tx)
    # Its doer may have fallen, or lost hold of it, part-way through the action.
    elif not doer or tx.game.rules.sustains(tx[doer], replace(effect, name="")):
        put_on(tx, target, replace(effect, source=doer), seconds)


def _expiry(game: Game, doer: str, target: str, step: EffectStep) -> Expiry | None:
    if not (fight := game.fight) or not step.rounds:
        return None
    if step.until == "this turn":
        return Expiry(
            fight.active, "end" if fight.active else "start", fight.round + (not fight.active)
        )
    whose = target if step.until.startswith("victim") else doer
    if not (step.until and game.fighting(whose)):
        return Expiry(fight.active, round=fight.round + step.rounds)
    to_come = fight.is_due(whose) and whose not in fight.acting
    edge: Literal["start", "end"] = "end" if step.until.endswith("end") else "start"
    return Expiry(whose, edge, fight.round + (not to_come))


def time_by_their_turn(tx: Transaction, who: str) -> None:
    """Gives a place in the queue to the ends of a fighter's effects that were waiting for one."""
    if not (fight := tx.game.fight):
        return
    for effect in tx[who].effects:
        if effect.rounds:
            ends = Expiry("", round=fight.round + effect.rounds)
            tx.emit(ev.EffectMoved(who, replace(effect, ends=ends, until=0, rounds=0)))
        elif effect.name in tx.game.rules.one_turn_effects and not (effect.ends or effect.until):
            to_come = fight.is_due(who) or who in fight.acting or not fight.settled
            ends = Expiry(who, "end", fight.round + (not to_come))
            tx.emit(ev.EffectMoved(who, replace(effect, ends=ends)))


def end_lapsed(tx: Transaction, who: str) -> None:
    """One that the players know of stays for as long as only a secret would end it."""
    end_unsustained(tx, who)
    character, rules = tx[who], tx.game.rules
    if not (lapsed := rules.lapsed(character)):
        return
    seen = rules.lapsed(character.known) if tx.visibility == "public" else ()
    for effect in lapsed:
        if character.hidden or not effect.public or effect in seen:
            end(tx, who, [effect])
        else:
            tx.warnings.append(
                f"{character.name} only seems to be {effect.name}, until you clear that."
            )


def expire(tx: Transaction, due: Callable[[Expiry], bool]) -> None:
    for character in tx.game.characters.values():
        end(
            tx,
            character.id,
            [effect for effect in character.effects if effect.ends and due(effect.ends)],
        )


def reach_place(tx: Transaction, who: str, edge: str, round_: int) -> None:
    expire(tx, lambda ends: ends.who == who and ends.edge == edge and ends.round <= round_)


def move(tx: Transaction, to: Callable[[Expiry], Expiry]) -> None:
    for character in tx.game.characters.values():
        for effect in character.effects:
            if effect.ends and (ends := to(effect.ends)) != effect.ends:
                tx.emit(ev.EffectMoved(character.id, replace(effect, ends=ends)))


def hand_on(tx: Transaction, fight: Fight, leaver: str) -> None:
    """A leaver's place still comes round: just before the next one's, or as the round ends.

    In a mob it comes round as before, with any other member's who is at the same point.
    """
    state = fight.is_due(leaver), leaver in fight.acting
    mates = [
        each.who
        for each in fight.turn_of(leaver)
        if each.who != leaver and (fight.is_due(each.who), each.who in fight.acting) == state
    ]
    following = fight.order[fight.order.index(leaver) + 1 :]

    def moved(ends: Expiry) -> Expiry:
        if ends.who != leaver:
            return ends
        if mates:
            return replace(ends, who=mates[0])
        round_ = ends.round or fight.round + (leaver in fight.gone)
        return Expiry(following[0], round=round_) if following else Expiry("", round=round_ + 1)

    move(tx, moved)
