"""Passing the turn. Everyone's place comes up once a round, whatever happens to the order."""

from gmdesk.base.errors import Refusal
from gmdesk.engine import events as ev
from gmdesk.engine.character import HELPLESS_EFFECTS, Character
from gmdesk.engine.damage import in_words
from gmdesk.engine.game import Fight, Game
from gmdesk.engine.moves import effects, initiative
from gmdesk.engine.moves.move import Move
from gmdesk.engine.transaction import Transaction


def current(game: Game) -> Fight:
    if game.fight is None:
        raise Refusal("There is no fight. Start one with: fight")
    return game.fight


def _seems_up(one: Character) -> bool:
    """A skipped turn would give away a secret fall, so the turn still stops at them."""
    return "ok" in (one.status, one.seems)


def _why_skipped(one: Character) -> str:
    return one.disabled_by if _seems_up(one) else one.helpless


def _will_act(one: Character) -> bool:
    """Whether they can act now, or will once their timed effects have run out."""
    lasting = (effect.name.lower() for effect in one.effects if not effect.ends)
    return _seems_up(one) and not any(name in HELPLESS_EFFECTS for name in lasting)


def anyone_can_act(game: Game) -> bool:
    return any(_will_act(game.characters[who]) for who in current(game).order)


def upcoming(game: Game) -> list[tuple[Character, int]]:
    """The turns to come in this round and the next, each with its round."""
    fight = current(game)
    waiting = [(who, fight.round) for who in fight.order if who not in fight.gone]
    later = [(who, fight.round + 1) for who in fight.order]
    return [
        (game.characters[who], round_)
        for who, round_ in waiting + later
        if _acts_in(game.characters[who], round_, fight)
    ]


def _acts_in(one: Character, round_: int, fight: Fight) -> bool:
    order = ["", *fight.order]
    for effect in one.effects:
        if effect.name.lower() not in HELPLESS_EFFECTS:
            continue
        if not (ends := effect.ends):
            return False
        passed = ends.who in fight.gone and not (ends.edge == "end" and ends.who == fight.active)
        ends_at = (ends.round or fight.round + passed, order.index(ends.who), ends.edge == "end")
        if ends_at > (round_, order.index(one.id), False):
            return False
    return _seems_up(one)


class PassTurn(Move, frozen=True):
    def play(self, tx: Transaction) -> None:
        fight = current(tx.game)
        if not anyone_can_act(tx.game):
            raise Refusal("Nobody in the fight can act. Heal or clear someone, or: fight end")
        if fight.active:
            effects.reach_place(tx, fight.active, "end", fight.round)
        open_turn(tx, settled=True)


def open_turn(tx: Transaction, *, settled: bool) -> None:
    """Gives the turn to the highest who has not had one this round and can act."""
    if settled and tx.precedent.turn:
        _give_turn_again(tx, *tx.precedent.turn)
        return
    while anyone_can_act(tx.game):
        fight = current(tx.game)
        who = next((who for who in fight.order if who not in fight.gone), None)
        if who is None:
            settled = _begin_round(tx, fight.round + 1)
            continue
        effects.reach_place(tx, who, "start", fight.round)
        if why := _why_skipped(tx[who]):
            _skip(tx, who, why)
        else:
            _begin_turn(tx, who, settled=settled)
            return


def _give_turn_again(tx: Transaction, to: str, round_: int) -> None:
    """For `fix`, which must leave each turn with whoever had it at the table.

    Someone who was passed over then, and can act after all, still has their turn to come. If the
    round is over by now, the log says that they missed it.
    """
    settled = True
    while (fight := current(tx.game)).round <= round_:
        for who in [who for who in fight.order if who not in fight.gone]:
            effects.reach_place(tx, who, "start", fight.round)
            if (who, fight.round) == (to, round_):
                _begin_turn(tx, who, settled=settled)
                return
            if why := _why_skipped(tx[who]):
                _skip(tx, who, why)
            elif fight.round < round_:
                _skip(tx, who, "the round has moved on")
                tx.warnings.append(f"{tx[who].name} has missed a turn in round {fight.round}.")
        settled = _begin_round(tx, fight.round + 1)
    raise Refusal(f"The turn could not go to {tx[to].name} in round {round_}. Use init instead.")


def _skip(tx: Transaction, who: str, why: str) -> None:
    tx.emit(ev.TurnSkipped(who, why))
    effects.reach_place(tx, who, "end", current(tx.game).round)


def _begin_turn(tx: Transaction, who: str, *, settled: bool) -> None:
    one, say = tx[who], tx.game.rules.say
    if one.status != "ok" and one.seems == "ok":
        tx.warnings.append(
            f"{one.name} is secretly {say(in_words(one.status))}. Pass the turn on, or reveal them."
        )
    elif one.status == "ok" and one.seems != "ok":
        tx.warn_beforehand(f"The players think that {one.name} is {say(in_words(one.seems))}.")
    tx.emit(ev.TurnBegan(who, settled))


def _begin_round(tx: Transaction, number: int) -> bool:
    """Says whether the order is settled. It is not while new totals may still be called out."""
    tx.emit(ev.RoundBegan(number))
    effects.expire(tx, lambda ends: 0 < ends.round < number + (not ends.who))
    if not tx.game.rules.initiative_each_round:
        return True
    order = current(tx.game).order
    initiative.place(tx, (), {who: initiative.roll_for(tx, who, None, number) for who in order})
    return False
