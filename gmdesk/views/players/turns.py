"""Whose turn it seems to be, and who seems to be next."""

from gmdesk.base.values import replace
from gmdesk.engine.character import Character
from gmdesk.engine.game import Game
from gmdesk.engine.moves.turns import upcoming


def fighters(game: Game) -> list[Character]:
    order = game.fight.order if game.fight else []
    return [one for who in order if not (one := game.characters[who]).hidden]


def turns_on_view(game: Game) -> list[list[Character]]:
    """Those on view who share each turn: one character, or several of a mob."""
    return [[one] for one in fighters(game)]


def seeming_turn(game: Game) -> tuple[str, int]:
    """Whose turn it seems to be, and in which round. A hidden one's goes to the next on view."""
    if not game.fight or not fighters(game):
        return "", 0
    unseen = game.fight.rounds_unseen
    if game.active and not game.active.hidden:
        return game.active.id, game.fight.round - unseen
    coming = ((one.id, round_ - unseen) for one, round_ in upcoming(game) if not one.hidden)
    return next(coming, ("", 0))


def seeming_next(game: Game) -> str:
    """Whom the players would expect next, knowing of no private effect that costs a turn."""
    active, this_round = now = seeming_turn(game)
    if not game.fight or not active:
        return ""
    known = {
        who: replace(one, effects=tuple(effect for effect in one.effects if effect.public))
        for who, one in game.characters.items()
    }
    coming = [
        (one, round_ - game.fight.rounds_unseen)
        for one, round_ in upcoming(replace(game, characters=known))
    ]
    turns = [(one.id, round_) for one, round_ in coming]
    # While a hidden character acts, the turn that seems to have begun is still to come.
    start = turns.index(now) + 1 if now in turns else 0
    for one, round_ in coming[start:]:
        if round_ > this_round + 1 or (round_ > this_round and game.rules.initiative_each_round):
            break
        if not one.hidden and one.appearance.status == "ok" and one.id != active:
            return one.id
    return ""
