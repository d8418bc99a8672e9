"""Playing a move as a command of its own, with all that follows from it."""

from gmdesk.engine.moves.move import Move
from gmdesk.engine.moves.numbering import follow_the_players
from gmdesk.engine.moves.runner import play_what_is_due
from gmdesk.engine.playing.transaction import Transaction


def play_whole(move: Move, tx: Transaction, tip: int) -> None:
    """`tip` is the entry that it comes after."""
    if move.begins_session or not tx.game.session:
        tx.begin_session(tip)
    move.play(tx)
    play_what_is_due(tx)
    follow_the_players(tx)
