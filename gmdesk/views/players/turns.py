"""Whose turn it seems to be, and who seems to be next."""

from itertools import dropwhile

from gmdesk.base.values import Value, replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.moves.turns import upcoming
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game, Turn

MAY_MOVE_THE_TURN = ev.TurnBegan | ev.FightEnded | ev.Joined | ev.Left | ev.Hid | ev.Appeared


class KnownTurn(Value, frozen=True):
    members: frozenset[str] = frozenset()
    """The ids of those on view whose turn it is."""
    round: int = 0
    """0 outside a fight, or while nobody on view can act."""

    def follows(self, earlier: "KnownTurn") -> bool:
        """A mob's turn goes on while its members come and go."""
        is_anothers = bool(self.members) and self.members.isdisjoint(earlier.members)
        return self.round != earlier.round or is_anothers


def fighters(game: Game) -> list[Character]:
    order = game.fight.order if game.fight else []
    return [one for who in order if not (one := game.characters[who]).hidden]


def turns_on_view(game: Game) -> list[list[Character]]:
    """Those on view who share each turn: one character, or several of a mob."""
    turns = (_on_view(game, turn) for turn in game.fight.turns) if game.fight else ()
    return [members for members in turns if members]


def _on_view(game: Game, turn: Turn) -> list[Character]:
    return [one for place in turn if not (one := game.characters[place.who]).hidden]


def known_turn(game: Game) -> KnownTurn:
    """A hidden character's turn goes to the next on view."""
    if not (fight := game.fight):
        return KnownTurn()
    acting = [(who, fight.round) for who in fight.acting if not game.characters[who].hidden]
    turns = acting or [
        (character.id, round_) for character, round_ in upcoming(game) if not character.hidden
    ]
    if not turns:
        return KnownTurn()
    who, round_ = turns[0]
    # Which member leads a mob can change with a secret fall, so all of them are named.
    members = frozenset(each.id for each in _on_view(game, fight.turn_of(who)))
    return KnownTurn(members, round_ - fight.rounds_unseen)


def known_next(game: Game) -> str:
    """Whom the players would expect next, knowing of no private effect that costs a turn."""
    now = known_turn(game)
    if not game.fight or not now.members:
        return ""
    known = {
        who: replace(
            character, effects=tuple(effect for effect in character.effects if effect.public)
        )
        for who, character in game.characters.items()
    }
    coming = [
        (character, round_ - game.fight.rounds_unseen)
        for character, round_ in upcoming(replace(game, characters=known))
    ]
    if now.members.isdisjoint(game.fight.acting):
        # While a hidden character acts, the turn that seems to have begun is still to come.
        coming = list(dropwhile(lambda each: each[0].id not in now.members, coming))
    for character, round_ in coming:
        if round_ > now.round and game.rules.initiative_each_round:
            break
        has_turn = character.known.status in ("ok", "dying")
        if not character.hidden and has_turn and character.id not in now.members:
            return character.id
    return ""
