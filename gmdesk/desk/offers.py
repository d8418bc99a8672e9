"""What a player may do from their seat."""

from gmdesk.engine.game import Game
from gmdesk.engine.history import Log
from gmdesk.views.players.offers import AskView, OfferView


def ask_view(game: Game, seat: str) -> AskView | None:
    """None unless the GM is waiting for this PC."""
    return None


def offer_views(log: Log, game: Game, seat: str) -> tuple[OfferView, ...]:
    return ()
