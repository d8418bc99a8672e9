"""Conditions, and the places in the queue at which they end."""

from collections.abc import Callable

from gmdesk.base.values import replace
from gmdesk.game import events as ev
from gmdesk.game.act import Act
from gmdesk.game.state import Expiry, Fight


def expire(act: Act, due: Callable[[Expiry], bool]) -> None:
    for one in act.game.characters.values():
        for effect in one.effects:
            if effect.ends and due(effect.ends):
                act.emit(ev.EffectEnded(one.id, effect.name))


def reach_place(act: Act, who: str, edge: str, round_: int) -> None:
    expire(act, lambda ends: ends.who == who and ends.edge == edge and ends.round <= round_)


def move(act: Act, to: Callable[[Expiry], Expiry]) -> None:
    for one in act.game.characters.values():
        for effect in one.effects:
            if effect.ends and (ends := to(effect.ends)) != effect.ends:
                act.emit(ev.EffectMoved(one.id, replace(effect, ends=ends)))


def hand_on(act: Act, fight: Fight, leaver: str) -> None:
    """A leaver's place still comes round: just before the next one's, or as the round ends."""
    following = fight.order[fight.order.index(leaver) + 1 :]

    def moved(ends: Expiry) -> Expiry:
        if ends.who != leaver:
            return ends
        round_ = ends.round or fight.round + (leaver in fight.gone)
        return Expiry(following[0], round=round_) if following else Expiry("", round=round_ + 1)

    move(act, moved)
