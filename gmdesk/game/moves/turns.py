"""Passing the turn. Everyone's place comes up once a round, whatever happens to the order."""

from gmdesk.base.errors import Refusal
from gmdesk.game import events as ev
from gmdesk.game.act import Act
from gmdesk.game.moves import effects, initiative
from gmdesk.game.state import HELPLESS_EFFECTS, Character, Fight, Game


def current(game: Game) -> Fight:
    if game.fight is None:
        raise Refusal("There is no fight. Start one with: fight")
    return game.fight


def _will_act(one: Character) -> bool:
    """Now, or once timed effects have run out."""
    lasting = (effect.name.lower() for effect in one.effects if not effect.ends)
    return one.status == "ok" and not any(name in HELPLESS_EFFECTS for name in lasting)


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
    return one.status == "ok"


def pass_turn(act: Act) -> None:
    fight = current(act.game)
    if not anyone_can_act(act.game):
        raise Refusal("Nobody in the fight can act. Heal or clear someone, or: fight end")
    if fight.active:
        effects.reach_place(act, fight.active, "end", fight.round)
    open_turn(act, settled=True)


def open_turn(act: Act, *, settled: bool) -> None:
    """Gives the turn to the highest who has not had one this round and can act."""
    while anyone_can_act(act.game):
        fight = current(act.game)
        who = next((who for who in fight.order if who not in fight.gone), None)
        if who is None:
            settled = _begin_round(act, fight.round + 1)
            continue
        effects.reach_place(act, who, "start", fight.round)
        if not (why := act[who].helpless):
            act.emit(ev.TurnBegan(who, settled))
            return
        act.emit(ev.TurnSkipped(who, why))
        effects.reach_place(act, who, "end", fight.round)


def _begin_round(act: Act, number: int) -> bool:
    """Says whether the order is settled. It is not while new totals may still be called out."""
    act.emit(ev.RoundBegan(number))
    effects.expire(act, lambda ends: 0 < ends.round < number + (not ends.who))
    if act.game.rules.setting("initiative") != "each-round":
        return True
    order = current(act.game).order
    initiative.place(act, (), {who: initiative.roll_for(act, who, None, number) for who in order})
    return False
