"""The people, places and clues that one player knows of. Only what they saw is ever filed so."""

from itertools import islice

from gmdesk.base.text import clean_line
from gmdesk.base.values import Value
from gmdesk.engine.history.campaign import Campaign
from gmdesk.engine.state.records import Kind

_HEADINGS: dict[Kind, str] = {"clue": "Clues", "person": "People", "place": "Places"}


class KnownList(Value, frozen=True):
    heading: str
    names: tuple[str, ...]
    is_long: bool
    """Each needs a line of its own."""


def known_lists(
    campaign: Campaign, seat: str, most: int, session: int = 0
) -> tuple[KnownList, ...]:
    """The latest `most` of each kind, as of the end of a session, or else of now."""
    lists = []
    for kind, heading in _HEADINGS.items():
        known = (
            it.name for it in campaign.known_to(seat, kind) if not session or it.session <= session
        )
        if names := tuple(map(clean_line, dict.fromkeys(islice(known, most))))[::-1]:
            lists.append(KnownList(heading, names, kind == "clue"))
    return tuple(lists)
