"""All that one player's page, or the TV's, may show."""

from typing import Literal

from gmdesk.base.text import clean, clean_line
from gmdesk.base.values import Value
from gmdesk.engine.history.campaign import Campaign
from gmdesk.engine.state.game import Game
from gmdesk.views.players.acquaintances import KnownList
from gmdesk.views.players.offers import AskView, OfferView
from gmdesk.views.players.reports import Report
from gmdesk.views.players.sheet import SheetView
from gmdesk.views.players.table import TableView

TV = ""
"""The id of the seat that has only what the whole table may see."""


class HandoutView(Value, frozen=True):
    """A picture or a passage."""

    title: str
    """It may be empty."""
    text: str
    """Plain text, with an empty line between paragraphs."""
    picture: str
    """The public id of its file."""
    private: bool
    """It was not given to everyone."""


class PastSession(Value, frozen=True):
    """One that has a recap."""

    number: int
    heading: str


class SeatView(Value, frozen=True):
    table: TableView
    is_tv: bool
    sheet: SheetView | None = None
    """None on the TV, and for someone who is not now a PC on view, for whatever reason."""
    turn: Literal["", "now", "next"] = ""
    history: tuple[Report | str, ...] = ()
    """The scene's results and the passages that were read aloud in it, newest first."""
    told: tuple[str, ...] = ()
    """All that they alone were told, newest first."""
    handouts: tuple[HandoutView, ...] = ()
    """Newest first."""
    known: tuple[KnownList, ...] = ()
    recaps: tuple[PastSession, ...] = ()
    """Newest first."""
    ask: AskView | None = None
    offers: tuple[OfferView, ...] = ()
    on_show: tuple[HandoutView, ...] = ()
    """On the TV, the newest handout, until the GM moves on."""
    awaited: tuple[str, ...] = ()
    """On the TV, the names of those who have yet to answer the ask."""


def told_to(campaign: Campaign, seat: str) -> tuple[str, ...]:
    return tuple(clean(each.text) for each in reversed(campaign.told(seat)))


def handout_views(campaign: Campaign, seat: str) -> tuple[HandoutView, ...]:
    """What they were handed twice, they have once."""
    views: dict[tuple[str, str], HandoutView] = {}
    for each in campaign.handouts().values():
        if each.is_for(seat):
            views.pop((each.text, each.picture), None)
            views[each.text, each.picture] = HandoutView(
                clean_line(each.title), clean(each.text), each.picture, bool(each.listeners)
            )
    return tuple(reversed(views.values()))


def awaited(game: Game) -> tuple[str, ...]:
    asked = (each for each in game.party if game.ask and each.id in game.ask.waiting)
    return tuple(clean_line(each.known_as) for each in asked if not each.hidden)


def past_sessions(game: Game) -> range:
    """Their numbers, newest first."""
    return range(game.session - 1 if game.in_session else game.session, 0, -1)
