"""All that one player's page, or the TV's, may show."""

from typing import Literal

from gmdesk.base.text import clean_line
from gmdesk.base.values import Value, replace
from gmdesk.engine.campaign import Campaign
from gmdesk.engine.character import Character
from gmdesk.engine.declarations import Section
from gmdesk.engine.game import Game
from gmdesk.engine.sheet import OwnCounter
from gmdesk.views.players.reports import Report
from gmdesk.views.players.table import CharacterView, TableView, character_view

TV = ""
"""The id of the seat that has only what the whole table may see."""


class SheetView(Value, frozen=True):
    """A PC as their own player knows them."""

    character: CharacterView
    """Its vitals have their life, tracks, counters and all their things."""
    headline: tuple[str, ...]
    sections: tuple[Section, ...]
    """None of them is empty."""
    own_counters: tuple[OwnCounter, ...]
    xp: int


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
    recaps: tuple[PastSession, ...] = ()
    """Newest first."""


def sheet_view(game: Game, campaign: Campaign, one: Character) -> SheetView:
    known = replace(one.as_known(one.appearance.health), appears=None)
    things = tuple(clean_line(str(pile)) for pile in campaign.things(one))
    sections = game.rules.sections(known, fighting=game.fighting(one.id))
    return SheetView(
        character_view(one, things),
        tuple(game.rules.headline(one.sheet)),
        tuple(each for each in sections if each.stats),
        one.own_counters,
        one.xp,
    )
