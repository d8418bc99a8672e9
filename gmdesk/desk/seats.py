"""What each seat may see of a save that the desk is writing. It changes nothing."""

from collections.abc import Iterable
from pathlib import Path

from gmdesk.base.errors import Refusal
from gmdesk.base.values import Value
from gmdesk.desk.links import seats_of
from gmdesk.storage import Save
from gmdesk.views.exports.recap import Recap
from gmdesk.views.players.seat import TV, SeatView, sheet_view
from gmdesk.views.players.table import table_view


class Picture(Value, frozen=True):
    content: bytes
    media_type: str


class Seats:
    """Use it in one thread only. A seat's id is its character's, or `TV`."""

    def __init__(self, folder: Path) -> None:
        self._save = Save(folder)

    def catch_up(self) -> bool:
        """False if nothing has changed, or the save cannot be read just now."""
        try:
            return self._save.refresh()
        except Refusal:
            return False

    def names(self) -> dict[str, str]:
        """The true name of each seat, to check a link against. It is not for a page."""
        return seats_of(self._save.game())

    def views(self, seat_ids: Iterable[str]) -> dict[str, SeatView]:
        save = self._save
        game, campaign = save.game(), save.campaign()
        table = table_view(save, game, campaign)
        party = {one.id: one for one in game.party if not one.hidden}
        return {
            seat: SeatView(
                table,
                seat == TV,
                sheet_view(game, campaign, party[seat]) if seat in party else None,
                history=table.news.reports,
            )
            for seat in seat_ids
        }

    def recap(self, seat: str, number: int) -> Recap | None:
        """None unless that session is among the seat's `recaps`."""
        return None

    def picture(self, seat: str, public_id: str) -> Picture | None:
        """None unless it is among the seat's `handouts`."""
        return None
