"""Playing one request.

It is judged on the game as its player knows it, and is then played on the true one. Its reply is
settled by the first alone, and holds no result: that reaches the page as any other does.
"""

from collections.abc import Iterator
from functools import cached_property
from random import Random
from typing import Any, cast

from gmdesk.base.errors import Objection, Refusal
from gmdesk.base.text import clean_line
from gmdesk.base.values import replace
from gmdesk.commands.host import Host
from gmdesk.commands.offers import Offer, someone, with_names
from gmdesk.commands.parse import parse_line
from gmdesk.commands.phrases.who import handle
from gmdesk.commands.plan import Change, Plan, Reply
from gmdesk.desk.lines import fixing
from gmdesk.desk.lines.playing import Played, play, transaction_for
from gmdesk.desk.players import offers, real_dice
from gmdesk.desk.players.requests import AnswerRequest, Declined, Request
from gmdesk.dice import Effort
from gmdesk.engine.history.entry import Cursor, Entry
from gmdesk.engine.history.log import Log, cursor_of, one_step
from gmdesk.engine.playing.secrecy import as_a_stranger
from gmdesk.engine.playing.transaction import seated
from gmdesk.engine.rolls.dice_source import DiceSource
from gmdesk.engine.rolls.result import RollToMake, Throw
from gmdesk.engine.state.ask import INITIATIVE
from gmdesk.engine.state.game import Fight, Game
from gmdesk.views.players.known import KnownSelf

NOT_ASKED = "That roll is no longer asked of you."
NOT_OFFERED = "That is no longer on offer."
BAD_CHOICE = "Choose again from what is offered."
ONLY_TOTAL = "Your sheet has no dice for that, so give the total."
NOT_ALLOWED = "The desk cannot play that as it is. Check what you chose, or ask the GM."
_ANSWER = "ask answer {}"


def offer_for(request: Request, game: Game, known: KnownSelf, made: offers.Offers) -> Offer:
    if isinstance(request, AnswerRequest):
        asked = offers.ask_view(game, known.character.id)
        if not asked or asked.key != request.ask:
            raise Declined(NOT_ASKED)
        rows = offers.answer_rows(game, known.character)
        return Offer("roll", asked.roll, _ANSWER, rows, has_dice=True)
    if not (offer := made.under(request.offer, game, known)):
        raise Declined(NOT_OFFERED)
    return offer


class Playing:
    def __init__(
        self, log: Log, host: Host, game: Game, known: KnownSelf, offer: Offer, request: Request
    ) -> None:
        self._log, self._host, self._game, self._cursor = log, host, game, cursor_of(log)
        self._known, self._seat = known, known.character.id
        self.offer, self._request = offer, request
        if (chosen := offers.chosen_words(offer.rows, request.options)) is None:
            raise Declined(BAD_CHOICE)
        self._words = offer.start.replace("{}", someone(self._seat), 1) + chosen + offer.end

    def _line(self, game: Game) -> str:
        return with_names(self._words, lambda who: handle(game, seated(game, who)))

    @property
    def description(self) -> str:
        """For the GM."""
        return f"{self._line(self._game)} {real_dice.spelled(self._throws)}".strip()

    # As the player knows it

    @cached_property
    def rolls(self) -> tuple[RollToMake, ...]:
        """Those that are theirs to make. It declines what they know not to be allowed."""
        offer = self.offer
        if offer.answers or not offer.has_dice:
            return offer.rolls
        is_an_action = offer.kind == "action"
        own = offers.with_character(self._game, self._known.character)
        game = _table_as_known(self._game, self._known) if is_an_action else own
        try:
            host = _as_it_was(self._host, None)
            intent = parse_line(self._line(game), game, self._host.campaign, host)
            tx = transaction_for(intent, self._log.last + 1, Random(0))
            tx.odds_effort, tx.awaits_damage = Effort(0), True
            tx.author = "" if is_an_action else self._seat
            entry = play(tx, intent, _change(intent.plan), self._cursor).entry
        except Objection as objection:
            why = clean_line(objection.reason) if is_an_action else NOT_ALLOWED
            raise Declined(why) from objection
        except Refusal as refusal:
            raise Declined(NOT_ALLOWED) from refusal
        return real_dice.own_rolls(game.rules, entry, tx.dice.rolls, self._seat)

    @cached_property
    def _throws(self) -> tuple[Throw, ...]:
        return () if self._is_called else real_dice.throws_for(self.rolls, self._request)

    @property
    def _is_called(self) -> bool:
        """The table rolls Initiative in its own way, so it is called, as the GM would call it."""
        ask, request = self._game.ask, self._request
        if not (self.offer.start == _ANSWER and ask and ask.purpose == INITIATIVE) or self.rolls:
            return False
        if request.faces:
            raise Declined(ONLY_TOTAL)
        return request.total is not None

    # As it truly is

    def played(self) -> list[Played]:
        """One `undo` takes them all back."""
        line = self._line(self._game) + f"={self._request.total}" * self._is_called
        description = self.description
        try:
            if self.offer.kind == "end":
                return list(self._turn_ended())
            played = self._fixed(line) if self.offer.answers else self._as_offered(line)
        except Refusal as refusal:
            # Only a secret can be in the way, so it is left to the GM, and the player is not told.
            note = f"note Not played: {description}. {refusal}"
            return [self._play(note, self._game, self._cursor)]
        return [replace(played, warnings=(*played.warnings, *self._misfits(played.entry)))]

    def _as_offered(self, line: str) -> Played:
        played = self._play(line, self._game, self._cursor, self._throws)
        # A blind ask is the one offer that may rightly come to something not public.
        veiled = played.entry.visibility != "public" and self.offer.start != _ANSWER
        if veiled or played.entry.amends != self.offer.amends:
            raise Refusal("It would go to a roll or a blow that they do not know of.")
        return played

    def _turn_ended(self) -> Iterator[Played]:
        """It seems to be their turn while someone hidden has it, and that must not show."""
        game, cursor = self._game, self._cursor
        for index in range(len(game.characters)):
            is_theirs = bool(game.fight and self._seat in game.fight.acting)
            played = self._play(offers.END_OF_TURN, game, cursor, later=index)
            passed = f"{game.turn_name}’s turn was passed over. Play it out of turn, or undo."
            has_acted = bool(game.fight and any(map(game.actions_spent, game.fight.acting)))
            warnings = (*played.warnings, *[passed] * (not is_theirs and not has_acted))
            yield Played(replace(played.entry, joined=index > 0), played.game, warnings)
            if is_theirs:
                return
            game, cursor = played.game, played.entry.after
        raise Refusal("Their turn would never come.")

    def _fixed(self, line: str) -> Played:
        log, host, game, cursor = self._log, self._host, self._game, self._cursor
        old = host.command(self.offer.answers)
        awaits_damage = old.awaits_damage and not self.offer.gives_damage
        sender, fixes = fixing.Sender(self._seat, self._throws, awaits_damage), list[Played]()

        def fix(which: int, line: str, start: int) -> Reply:
            fixes.append(fixing.fix(log, host, game, cursor, which, line, start, sender))
            return Reply("")

        plan = parse_line(line, game, host.campaign, _as_it_was(host, old, fix=fix)).plan
        if not isinstance(plan, Change):
            plan.run()
        if not fixes:
            raise Refusal(f"It would not change #{old.number}.")
        if not fixes[0].entry.revisions:
            return replace(fixes[0], entry=replace(fixes[0].entry, request=self._request.id))
        latest = (each.number for each in one_step(log, cursor.tip))
        entry = replace(
            fixes[0].entry,
            author=self._seat,
            request=self._request.id,
            people={self._seat: old.people[self._seat]},
            joined=old.author == self._seat and old.number in latest,
        )
        return replace(fixes[0], entry=entry)

    def _play(
        self, line: str, game: Game, cursor: Cursor, throws: tuple[Throw, ...] = (), later: int = 0
    ) -> Played:
        intent = parse_line(line, game, self._host.campaign, _as_it_was(self._host, None))
        tx = transaction_for(intent, self._log.last + 1 + later, Random(0))
        tx.author, tx.request = self._seat, self._request.id
        tx.awaits_damage = bool(throws) and self.offer.kind == "action"
        # Any total has been checked already, against the dice that they know of.
        tx.dice = DiceSource(self._host.random(), earlier=throws, force=True, trusting=True)
        return play(tx, intent, _change(intent.plan), cursor)

    def _misfits(self, entry: Entry) -> Iterator[str]:
        """A private effect, or a figure of their target's, may have changed their dice."""
        entry = entry.revisions[0] if entry.revisions else entry
        name, sent = self._known.character.name, self._throws
        keys = [each.key for each in sent]
        if tuple(each for each in entry.throws if each.key in keys) != sent:
            faces = real_dice.spelled(sent)
            yield f"{name} sent “{faces}” for other dice than were needed. Any missing were rolled."
        elif sent and sent[0].total is not None:
            own = [each for each in entry.results if each.who == self._seat]
            rolls = [it.strike.roll if it.strike else None for it in own]
            rolls = rolls if self.offer.gives_damage else [it.roll for it in own[:1]]
            known = self.rolls[0].pool
            if any(it and (it.pool.private or it.pool.sizes != known.sizes) for it in rolls):
                yield f"{name}’s total leaves out what they do not know of. Change it with fix."


def _change(plan: Plan) -> Change:
    if not isinstance(plan, Change):
        raise Refusal("That plays nothing.")
    return plan


def _table_as_known(game: Game, known: KnownSelf) -> Game:
    """For the rehearsal of an action: it has nobody hidden, and nothing from another's sheet."""
    one = known.character
    people = {it.id: as_a_stranger(game.rules, game.characters[it.id]) for it in known.on_view}
    people[one.id], fight = one, None
    if game.fight and known.round:
        places = tuple(each for each in game.fight.places if each.who in people)
        fight = Fight(game.fight.began, places, known.round, one.id * known.has_turn)
        fight = replace(fight, settled=True, actions={one.id: known.actions_spent})
    tasks = {name: replace(each, progress=0) for name, each in game.tasks.items()}
    return replace(game, characters=people, fight=fight, tasks=tasks, open_rolls=(), ask=None)


class _HostWith:
    """A host, with some of its methods replaced."""

    def __init__(self, host: Host, **methods: object) -> None:
        self._host = host
        vars(self).update(methods)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._host, name)


def _as_it_was(host: Host, latest: Entry | None, **methods: object) -> Host:
    """A reaction goes to the entry that the player answers, whatever has been typed since."""
    commands = [latest] if latest else []
    return cast(Host, _HostWith(host, latest_commands=lambda: iter(commands), **methods))
