"""Playing what a phone sends.

A request is judged on the game as its player knows it, and is then played on the true one. Its
reply is settled by the first alone, and holds no result: that reaches the page as any other does.
"""

from collections.abc import Callable
from random import Random

from gmdesk import dice
from gmdesk.base.errors import Refusal, report_fault
from gmdesk.base.text import clean
from gmdesk.base.values import replace
from gmdesk.commands.host import Host
from gmdesk.commands.offers import Offer
from gmdesk.commands.parse import parse_line
from gmdesk.commands.phrases.who import handle
from gmdesk.commands.plan import Change, Reply
from gmdesk.desk.lines.playing import Played, play, transaction_for
from gmdesk.desk.players import offers
from gmdesk.desk.players.requests import AnswerRequest, Request, RequestReply
from gmdesk.dice import Effort
from gmdesk.engine.history.entry import Cursor
from gmdesk.engine.history.log import Log
from gmdesk.engine.rolls.dice_source import DiceSource
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.rolls.result import Throw
from gmdesk.engine.state.ask import INITIATIVE
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game
from gmdesk.views.players.known import known_self

TAKEN = "The desk has it."
NOT_ASKED = "That roll is no longer asked of you."
NOT_OFFERED = "That is no longer on offer."
BAD_CHOICE = "Choose again from what is offered."
BAD_FACES = "Those faces do not fit {}. Give one for each die in order, then any that rolled again."
BAD_TOTAL = "That total cannot come from {}."
FACES_OR_TOTAL = "Give the faces or the total, and not both."
ONLY_TOTAL = "Your sheet has no dice for that, so give the total."
NO_DICE = "That takes no dice."
NOT_ALLOWED = "The desk cannot roll that. Ask the GM."
NOT_KEPT = "The desk could not keep that. Try again."

_ANSWER = "ask answer {}"
_ENTRIES_SEARCHED = 500
"""So far back, a resumed desk still knows the requests that it has taken."""
_REFUSALS_KEPT = 200
_FUDGE_FACES = {-1: "-", 1: "+"}


class _Declined(Exception):
    """It holds one of the messages above, and never a refusal's own, which may name a secret."""


class RequestTaker:
    def __init__(self, log: Log, host: Host, keep: Callable[[Played], Reply]) -> None:
        self._log, self._host, self._keep = log, host, keep
        self._taken: set[tuple[str, str]] = set()
        self._read = max(log.last - _ENTRIES_SEARCHED, 0)
        self._refused: dict[tuple[str, Request], str] = {}

    def take(self, seat: str, request: Request, game: Game, cursor: Cursor) -> RequestReply:
        try:
            if self._was_taken(seat, request):
                return RequestReply(True, TAKEN)
            if message := self._refused.get((seat, request)):
                return RequestReply(False, message)
            played = _Playing(self._log, self._host, game, cursor, seat, request).played()
            return RequestReply(True, TAKEN, self._keep(played))
        except _Declined as declined:
            self._refused[seat, request] = str(declined)
            if len(self._refused) > _REFUSALS_KEPT:
                del self._refused[next(iter(self._refused))]
            return RequestReply(False, str(declined))
        except Refusal as refusal:
            cause = f"What a player sent was not kept. {clean(str(refusal))}"
        except Exception as error:
            cause = report_fault(error, "What a player sent was not kept.")
        return RequestReply(False, NOT_KEPT, Reply(cause, ok=False))

    def _was_taken(self, seat: str, request: Request) -> bool:
        """Whether the save has an entry for this request, even one that has been undone."""
        for number in range(self._read + 1, self._log.last + 1):
            if (entry := self._log.entry(number)).request:
                self._taken.add((entry.author, entry.request))
            self._read = number
        return (seat, request.id) in self._taken


class _Playing:
    """One request."""

    def __init__(
        self, log: Log, host: Host, game: Game, cursor: Cursor, seat: str, request: Request
    ) -> None:
        if seat not in game.characters:
            raise _Declined(NOT_ASKED if isinstance(request, AnswerRequest) else NOT_OFFERED)
        self._log, self._host, self._game, self._cursor = log, host, game, cursor
        self._request, self._known = request, known_self(log, game, game.characters[seat])

    @property
    def _one(self) -> Character:
        return self._known.character

    def played(self) -> Played:
        offer = self._offer()
        if (chosen := offers.chosen_words(offer.rows, self._request.options)) is None:
            raise _Declined(BAD_CHOICE)
        line = offer.start.replace("{}", handle(self._game, self._one), 1) + chosen
        real, throws = self._real_dice(offer, line)
        try:
            played = self._with_real_dice(line, real, throws)
            # A blind ask is the one offer that may rightly come to something not public.
            veiled = played.entry.visibility != "public" and offer.start != _ANSWER
            if veiled or played.entry.amends != offer.amends:
                raise Refusal("It would go to a roll or a blow that they do not know of.")
        except Refusal as refusal:
            # Only a secret can be in the way, so it is left to the GM, and the player is not told.
            return self._play(f"note Not played: {line}{real}. {refusal}")
        return played

    def _offer(self) -> Offer:
        game, request = self._game, self._request
        if isinstance(request, AnswerRequest):
            asked = offers.ask_view(game, self._one.id)
            if not asked or asked.key != request.ask:
                raise _Declined(NOT_ASKED)
            rows = offers.answer_rows(game, self._one)
            return Offer("roll", asked.roll, _ANSWER, rows, has_dice=True)
        if not (offer := offers.offers(game, self._known).get(request.offer)):
            raise _Declined(NOT_OFFERED)
        return offer

    def _real_dice(self, offer: Offer, line: str) -> tuple[str, tuple[Throw, ...]]:
        """The words that give them, once they fit the dice that the player knows of."""
        faces, total = self._request.faces, self._request.total
        if not offer.has_dice:
            if faces or total is not None:
                raise _Declined(NO_DICE)
            return "", ()
        if faces and total is not None:
            raise _Declined(FACES_OR_TOTAL)
        results = self._rehearse(line, NOT_ALLOWED).entry.results
        if not faces and total is None:
            return "", ()
        pool = next((each.roll.pool for each in results if each.who == self._one.id), Pool())
        if not pool.sizes and any(each.purpose == INITIATIVE for each in results):
            # The table rolls it in its own way, so it is called, as the GM would call it.
            if faces:
                raise _Declined(ONLY_TOTAL)
            self._rehearse(f"{line}={total}", NOT_ALLOWED)
            return f"={total}", ()
        words = f" rolled {_spelled(faces, pool)}" if faces else f" total {total}"
        # An effect that they know of may have made the dice other than their sheet's.
        misfit = (BAD_FACES if faces else BAD_TOTAL).format(offers.bare_dice(pool) or "this roll")
        rehearsed = self._rehearse(line + words, misfit)
        return words, tuple(each for each in rehearsed.entry.throws if each.source == "table")

    def _rehearse(self, line: str, if_refused: str) -> Played:
        try:
            return self._play(line, known=offers.with_character(self._game, self._one))
        except Refusal as refusal:
            raise _Declined(if_refused) from refusal

    def _with_real_dice(self, line: str, real: str, throws: tuple[Throw, ...]) -> Played:
        name = self._one.name
        try:
            played = self._play(line + real)
        except Refusal:
            if not real:
                raise
            # A private effect has changed the dice, so the faces are kept where they fit.
            played = self._play(line, earlier=throws)
            warning = (
                f"{name} sent “{real.strip()}” for other dice. The desk rolled what did not fit."
            )
            return replace(played, warnings=(*played.warnings, warning))
        own = (each.roll for each in played.entry.results if each.who == self._one.id)
        if self._request.total is not None and any(roll.pool.private for roll in own):
            warning = f"{name}’s total leaves out what they do not know of. Change it with fix."
            return replace(played, warnings=(*played.warnings, warning))
        return played

    def _play(
        self, line: str, known: Game | None = None, earlier: tuple[Throw, ...] = ()
    ) -> Played:
        """On the `known` game it is a rehearsal, whose dice are thrown away."""
        intent = parse_line(line, known or self._game, self._host.campaign, self._host)
        if not isinstance(intent.plan, Change):
            raise Refusal("That plays nothing.")
        tx = transaction_for(intent, self._log.last + 1, Random(0))
        tx.author, tx.request = self._one.id, self._request.id
        if known:
            tx.odds_effort = Effort(0)
        else:
            # The rehearsal has checked any total, against the dice that they know of.
            tx.dice = DiceSource(self._host.random(), intent.given, earlier, force=True)
        return play(tx, intent, intent.plan, self._cursor)


def _spelled(faces: tuple[int, ...], pool: Pool) -> str:
    fudge = {index for index, sides in enumerate(pool.sizes) if sides == dice.FUDGE}
    return " ".join(
        _FUDGE_FACES.get(face, str(face)) if index in fudge else str(face)
        for index, face in enumerate(faces)
    )
