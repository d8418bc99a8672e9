"""Whose turn it seems to be, and who seems to be next."""

from itertools import dropwhile

from gmdesk.base.values import Value, replace
from gmdesk.engine.character import Character
from gmdesk.engine.game import Game, Turn
from gmdesk.engine.moves.turns import upcoming


class SeemingTurn(Value, frozen=True):
    members: frozenset[str] = frozenset()
    """The ids of those on view whose turn it is."""
    round: int = 0
    """0 outside a fight, or while nobody on view can act."""


def fighters(game: Game) -> list[Character]:
    order = game.fight.order if game.fight else []
    return [one for who in order if not (one := game.characters[who]).hidden]


def turns_on_view(game: Game) -> list[list[Character]]:
    """Those on view who share each turn: one character, or several of a mob."""
    turns = (_on_view(game, turn) for turn in game.fight.turns) if game.fight else ()
    return [members for members in turns if members]


def _on_view(game: Game, turn: Turn) -> list[Character]:
    return [one for place in turn if not (one := game.characters[place.who]).hidden]


def seeming_turn(game: Game) -> SeemingTurn:
    """A hidden character's turn goes to the next on view."""
    if not (fight := game.fight):
        return SeemingTurn()
    acting = [(who, fight.round) for who in fight.acting if not game.characters[who].hidden]
    turns = acting or [(one.id, round_) for one, round_ in upcoming(game) if not one.hidden]
    if not turns:
        return SeemingTurn()
    who, round_ = turns[0]
    # Which member leads a mob can change with a secret fall, so all of them are named.
    members = frozenset(one.id for one in _on_view(game, fight.turn_of(who)))
    return SeemingTurn(members, round_ - fight.rounds_unseen)


def seeming_next(game: Game) -> str:
    """Whom the players would expect next, knowing of no private effect that costs a turn."""
    now = seeming_turn(game)
    if not game.fight or not now.members:
        return ""
    known = {
        who: replace(one, effects=tuple(effect for effect in one.effects if effect.public))
        for who, one in game.characters.items()
    }
    coming = [
        (one, round_ - game.fight.rounds_unseen)
        for one, round_ in upcoming(replace(game, characters=known))
    ]
    if now.members.isdisjoint(game.fight.acting):
        # While a hidden character acts, the turn that seems to have begun is still to come.
        coming = list(dropwhile(lambda each: each[0].id not in now.members, coming))
    for one, round_ in coming:
        if round_ > now.round and game.rules.initiative_each_round:
            break
        has_turn = one.known.status in ("ok", "dying")
        if not one.hidden and has_turn and one.id not in now.members:
            return one.id
    return ""
