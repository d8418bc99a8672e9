"""What each seat may see of a save that the desk is writing. It changes nothing."""

from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Literal

from gmdesk.base.errors import Refusal
from gmdesk.base.progress import unwatched
from gmdesk.base.values import replace
from gmdesk.desk.players.links import seats_of
from gmdesk.desk.players.offers import Offers, ask_view
from gmdesk.desk.reviewing.recapping import Recapper
from gmdesk.engine.history.log import RecentGames, cursor_of
from gmdesk.engine.state.ask import INITIATIVE
from gmdesk.engine.state.game import Game
from gmdesk.storage import Save
from gmdesk.storage.pictures import Picture, Pictures
from gmdesk.views.exports.recap import Recap
from gmdesk.views.players.acquaintances import known_lists
from gmdesk.views.players.known import known_selves
from gmdesk.views.players.news import is_on_stage
from gmdesk.views.players.scene_history import SceneHistory
from gmdesk.views.players.seat import (
    TV,
    PastSession,
    SeatView,
    awaited,
    handout_views,
    past_sessions,
    told_to,
)
from gmdesk.views.players.sheet import SheetViews
from gmdesk.views.players.table import table_view
from gmdesk.views.players.turns import known_next, known_turn

_MAX_KNOWN = 200
__all__ = ["Picture", "Seats"]


class Seats:
    """Use it in one thread only. A seat's id is its character's, or `TV`."""

    def __init__(self, folder: Path) -> None:
        self._save = Save(folder, beside_a_writer=True)
        self._games = RecentGames(self._save)
        self._history = SceneHistory(self._save)
        self._sheets = SheetViews()
        self._offers = Offers()
        self._pictures = Pictures(folder)
        self.trouble = ""
        """Why the save could not be read when that was last tried. It is for the GM."""

    def catch_up(self) -> bool:
        """False if nothing has changed, or the save cannot be read just now."""
        try:
            changed, self.trouble = self._save.follow(), ""
        except Refusal as refusal:
            changed, self.trouble = False, str(refusal)
        return changed

    def _game(self) -> Game:
        return self._games(cursor_of(self._save).tip)

    def names(self) -> dict[str, str]:
        """The true name of each seat, to check a link against. It is not for a page."""
        return seats_of(self._game())

    def views(self, seat_ids: Sequence[str]) -> dict[str, SeatView]:
        """What the seats have in common is worked out once, and is the same object in each."""
        save, game, campaign = self._save, self._game(), self._save.campaign()
        public = SeatView(
            table_view(save, game, campaign, games=self._games),
            is_tv=False,
            history=self._history.latest(),
            recaps=_listed(past_sessions(game)),
        )
        turns = _turns(game)
        # Whoever is hidden, removed or made an NPC may be changed unseen, so has no sheet.
        playing = {each.id: each for each in game.party if not each.hidden}
        playing = {seat: playing[seat] for seat in seat_ids if seat in playing}
        selves = known_selves(save, self._games, game, campaign, playing.values())
        known = dict(zip(playing, selves, strict=True))
        views = {}
        for seat in seat_ids:
            view = replace(
                public,
                is_tv=seat == TV,
                awaited=awaited(game) if seat == TV else (),
                told=campaign.remembered(("told", seat), partial(told_to, campaign, seat)),
                known=campaign.remembered(
                    ("known", seat), partial(known_lists, campaign, seat, _MAX_KNOWN)
                ),
                handouts=campaign.remembered(
                    ("handouts", seat), partial(handout_views, campaign, seat)
                ),
            )
            if seat == TV and view.handouts:
                latest = max(n for n, each in campaign.handouts().items() if each.is_for(TV))
                if is_on_stage(save, self._games, latest):
                    view = replace(view, on_show=view.handouts[:1])
            if character := playing.get(seat):
                view = replace(
                    view,
                    sheet=self._sheets.of(game, campaign, character),
                    turn=turns.get(seat, ""),
                    ask=ask_view(game, seat),
                    offers=self._offers.views(game, known[seat]),
                )
            views[seat] = view
        return views

    def recap(self, seat: str, number: int) -> Recap | None:
        """None unless that session is among the seat's `recaps`."""
        save, game = self._save, self._game()
        if number not in past_sessions(game):
            return None
        recapper = Recapper(
            save.name,
            save,
            game,
            save.campaign(),
            save.marks(),
            unwatched,
            for_players=True,
            seat=seat,
            whose="" if seat == TV else "Your own copy",
            admits=None,
            picture=lambda name: f"../handout/{name}",
        )
        return recapper.one(number)

    def picture(self, seat: str, public_id: str) -> Picture | None:
        """None unless it is among the seat's `handouts`."""
        given = self._save.campaign().handouts().values()
        if any(each.picture == public_id and each.is_for(seat) for each in given):
            return self._pictures.kept(public_id)
        return None


def _turns(game: Game) -> dict[str, Literal["now", "next"]]:
    """By the id of each who is acting, or is about to."""
    coming = game.fight.turn_of(known_next(game)) if game.fight else ()
    turns: dict[str, Literal["now", "next"]] = {place.who: "next" for place in coming}
    turns |= dict.fromkeys(known_turn(game).members, "now")
    # The place of someone who has yet to roll Initiative is only being held for them.
    unplaced = game.ask.waiting if game.ask and game.ask.purpose == INITIATIVE else {}
    living = (who for who in turns if game.characters[who].known.status != "dead")
    return {who: turns[who] for who in living if who not in unplaced}


@lru_cache(maxsize=1)
def _listed(numbers: range) -> tuple[PastSession, ...]:
    return tuple(PastSession(number, f"Session {number}") for number in numbers)
