"""Taking what the phones send: each request once, and under a house rule only as the GM allows."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from gmdesk.base.errors import Refusal, report_fault
from gmdesk.base.text import clean
from gmdesk.commands.host import Host
from gmdesk.commands.phrases.who import handle
from gmdesk.commands.plan import Hint, Reply
from gmdesk.desk.lines.playing import Played
from gmdesk.desk.lines.together import keep_all
from gmdesk.desk.players import real_dice
from gmdesk.desk.players.offers import Offers
from gmdesk.desk.players.playing import NOT_ASKED, NOT_OFFERED, Playing, offer_for
from gmdesk.desk.players.requests import AnswerRequest, Declined, Request, RequestReply
from gmdesk.engine.history.log import Log, RecentGames
from gmdesk.engine.state.game import Game
from gmdesk.engine.state.rules import PHONES
from gmdesk.views.players.known import known_selves

TAKEN = "The desk has it."
HELD = "The GM is to confirm it."
STILL_HELD = "The GM has yet to confirm your last."
NOT_KEPT = "The desk could not keep that. Try again."

_ENTRIES_SEARCHED = 500
"""So far back, a resumed desk still knows the requests that it has taken."""
_REFUSALS_KEPT = 200


class _Desk(Host, Protocol):
    game: Game


class _Held(NamedTuple):
    request: Request
    title: str
    hint: Hint


class RequestTaker:
    def __init__(self, log: Log, desk: _Desk, keep: Callable[[Played], Reply]) -> None:
        self._log, self._desk, self._keep = log, desk, keep
        self._games, self._offers = RecentGames(log), Offers()
        self._taken: set[tuple[str, str]] = set()
        self._read = max(log.last - _ENTRIES_SEARCHED, 0)
        self._refused: dict[tuple[str, Request], str] = {}
        self._held: dict[str, _Held] = {}
        """By seat, the oldest first."""

    def take(self, seat: str, request: Request) -> RequestReply:
        try:
            if request.which_dice:
                dice = real_dice.names_of(self._playing(seat, request).rolls)
                return RequestReply(True, "", dice=dice)
            if self._was_taken(seat, request):
                return RequestReply(True, TAKEN)
            if message := self._refused.get((seat, request)):
                return RequestReply(False, message)
            playing, rules = self._playing(seat, request), self._desk.game.rules
            if playing.offer.kind == "end" and seat in self._held:
                raise Declined(STILL_HELD)
            if playing.offer.kind == "action" and rules.setting(PHONES) == "confirm":
                return self._hold(seat, request, playing)
            return RequestReply(True, TAKEN, self._kept(playing))
        except Declined as declined:
            if not request.which_dice:
                self._refuse(seat, request, str(declined))
            return RequestReply(False, str(declined))
        except Refusal as refusal:
            cause = f"What a player sent was not kept. {clean(str(refusal))}"
        except Exception as error:
            cause = report_fault(error, "What a player sent was not kept.")
        return RequestReply(False, NOT_KEPT, Reply(cause, ok=False))

    def _playing(self, seat: str, request: Request) -> Playing:
        log, desk, game = self._log, self._desk, self._desk.game
        if seat not in game.characters:
            raise Declined(NOT_ASKED if isinstance(request, AnswerRequest) else NOT_OFFERED)
        (known,) = known_selves(log, self._games, game, desk.campaign, [game.characters[seat]])
        return Playing(
            log, desk, game, known, offer_for(request, game, known, self._offers), request
        )

    def _kept(self, playing: Playing) -> Reply:
        played = playing.played()
        return keep_all(played, self._keep) if played[1:] else self._keep(played[0])

    def _refuse(self, seat: str, request: Request, message: str) -> None:
        self._refused[seat, request] = message
        if len(self._refused) > _REFUSALS_KEPT:
            del self._refused[next(iter(self._refused))]

    def _was_taken(self, seat: str, request: Request) -> bool:
        """Whether the save has an entry for this request, even one that has been undone."""
        for number in range(self._read + 1, self._log.last + 1):
            if (entry := self._log.entry(number)).request:
                self._taken.add((entry.author, entry.request))
            self._read = number
        return (seat, request.id) in self._taken

    # What waits for the GM

    def _hold(self, seat: str, request: Request, playing: Playing) -> RequestReply:
        if held := self._held.get(seat):
            if held.request != request:
                raise Declined(STILL_HELD)
            return RequestReply(True, HELD)
        wants = f"{self._desk.game.characters[seat].name} wants: {playing.description}"
        self._held[seat] = _Held(request, playing.offer.title, Hint(wants, "allow"))
        return RequestReply(True, HELD, Reply(f"{wants}. Type allow, or deny.", hints=self.hints))

    @property
    def hints(self) -> tuple[Hint, ...]:
        """For the request that `allow` would play."""
        return tuple(each.hint for each in self._held.values())[:1]

    def settle(self, *, allow: bool) -> Reply:
        """The oldest that waits. Its player is told if it is not played."""
        if not self._held:
            raise Refusal("No player’s action is waiting.")
        held = self._held.pop(seat := next(iter(self._held)))
        why = "The GM has turned it down."
        if allow:
            try:
                return self._kept(self._playing(seat, held.request))
            except Declined as declined:
                why = str(declined)
        self._refuse(seat, held.request, why)
        if not (one := self._desk.game.characters.get(seat)):
            return Reply(f"Not played: {held.hint.text}", hints=self.hints)
        told = f"tell {handle(self._desk.game, one)} Not played: {held.title}. {why}"
        return self._desk.play_together((told,))
