"""Asking players for a roll, and making it for each as their answer comes."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Protocol, cast, runtime_checkable

from gmdesk.base.errors import Refusal
from gmdesk.base.text import listed
from gmdesk.base.values import replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.moves import turn_order, turns
from gmdesk.engine.moves.checks import Attempt, MakeCheck, roll_opposition
from gmdesk.engine.moves.fights import BeginFight
from gmdesk.engine.moves.move import Move, restored, stored
from gmdesk.engine.playing.transaction import Transaction, seated
from gmdesk.engine.rolls.check import Check
from gmdesk.engine.sheets.steps import Options
from gmdesk.engine.state.ask import INITIATIVE, Ask, ratings
from gmdesk.engine.state.game import Game


@runtime_checkable
class Askable(Protocol):
    """A game's own move around a check, which may be played for a few rollers at a time."""

    purpose: ClassVar[str]
    """That of its rollers' results."""

    @property
    def check(self) -> MakeCheck: ...

    def attempts(self, game: Game) -> list[Attempt]: ...

    def with_check(self, check: MakeCheck) -> Move: ...

    def for_asking(self, tx: Transaction) -> Move:
        """Rolls whatever the whole group shares, and gives the move with that settled."""


class AskForRoll(Move, frozen=True):
    roll: dict[str, Any]
    """A stored `MakeCheck` or `Askable`."""

    def play(self, tx: Transaction) -> None:
        move = restored(self.roll, tx.game.rules)
        attempts = _attempts(move, tx.game)
        for attempt in attempts:
            _require_player(tx, attempt.who)
            if attempt.check.standard.automatic:
                name = attempt.check.standard.name
                raise Refusal(f"A {name} action needs no dice, so there is nothing to ask for.")
            if attempt.check.pool.cost:
                raise Refusal("Each player chooses what to spend as they answer. Leave that out.")
        purpose = "check"
        if isinstance(move, Askable):
            purpose, move = move.purpose, move.for_asking(tx)
        title = _title(check_in(move).rollers[0].pool, [each.check for each in attempts])
        if opposition := roll_opposition(tx, attempts[0].check):
            move = _with_check(move, replace(check_in(move), opposition=opposition))
            title += f", which came to {opposition.total}"
        waiting = {each.who: ratings(each.check.pool) for each in attempts}
        _open(tx, Ask(tx.number, title, purpose, waiting, stored(move), tx.visibility == "blind"))


class AskForInitiative(Move, frozen=True):
    """The desk's own rolls hold their places until they answer."""

    asked: tuple[str, ...] = ()
    """Empty for every PC in the fight."""
    beginning: BeginFight | None = None

    def play(self, tx: Transaction) -> None:
        if tx.visibility == "blind":
            raise Refusal("This cannot be blind: the players would see the new order.")
        if self.beginning:
            self.beginning.play(tx)
        if (fight := turns.current(tx.game)).settled or fight.actions:
            raise Refusal("The round is under way, so its order is settled. Change it with init.")
        fighting = [
            each.id for each in tx.game.party if tx.game.fighting(each.id) and not each.away
        ]
        if not (asked := self.asked or fighting):
            raise Refusal("No PC is in this fight. Bring them in with: join party")
        for who in asked:
            _require_player(tx, who)
            if who not in fighting:
                raise Refusal(f"{tx[who].name} is not in the fight. Bring them in with join.")
        _open(tx, Ask(tx.number, "Initiative", INITIATIVE, dict.fromkeys(asked, ())))


class AnswerAsk(Move, frozen=True):
    totals: dict[str, int | None]
    """As they were called. None leaves one to the dice."""
    options: Options = Options()
    plus: str = ""
    """Terms to add to each one's pool, with every name in full."""

    def play(self, tx: Transaction) -> None:
        ask = open_ask(tx.game)
        _refuse_secret(tx)
        for who in self.totals:
            if who not in ask.waiting:
                raise Refusal(f"The ask is not waiting for {tx[who].name}. Change a roll with fix.")
        tx.answers_ask = True
        if ask.purpose != INITIATIVE:
            tx.keep_as_secret_as("blind" if ask.blind else "public")
            _part(tx.game, ask, self.totals, self.options, self.plus).play(tx)
        elif self.options.change_the_dice or self.plus:
            raise Refusal("Initiative is rolled as the sheet has it. Call a total instead.")
        else:
            turn_order.answer_initiative(tx, self.totals)


class CancelAsk(Move, frozen=True):
    def play(self, tx: Transaction) -> None:
        _refuse_secret(tx)
        _end(tx, open_ask(tx.game))


def open_ask(game: Game) -> Ask:
    if game.ask is None:
        raise Refusal("No roll is asked for.")
    return game.ask


def asked_check(game: Game, ask: Ask, who: str) -> Check:
    """What one of those whom it waits for would roll now."""
    if ask.purpose == INITIATIVE:
        return Check(game.rules.initiative(seated(game, who)))
    return _attempts(_part(game, ask, {who: None}, Options()), game)[0].check


def check_in(move: Move) -> MakeCheck:
    if isinstance(move, MakeCheck):
        return move
    if isinstance(move, Askable):
        return move.check
    raise Refusal(
        "Only a check can be asked for. This roll also changes a character’s state,"
        " so make it with roll."
    )


def _attempts(move: Move, game: Game) -> list[Attempt]:
    return cast(MakeCheck | Askable, move).attempts(game)


def _part(
    game: Game, ask: Ask, totals: Mapping[str, int | None], added: Options, plus: str = ""
) -> Move:
    """The asked roll, for only these of its rollers."""
    move = restored(ask.move, game.rules)
    whole = check_in(move)
    rollers = (
        replace(each, pool=each.pool + plus, total=totals[each.who])
        for each in whole.rollers
        if each.who in totals
    )
    options = Options(
        whole.options.modifiers + added.modifiers,
        whole.options.numbers | added.numbers,
        whole.options.force or added.force,
    )
    part = replace(whole, rollers=tuple(rollers), options=options, group=len(totals) > 1)
    # The opposing roll may have been changed since the ask, along with the earlier answers.
    earlier = (it.opposition for it in game.open_rolls if it.ask == ask.began and it.opposition)
    return _with_check(move, replace(part, opposition=next(earlier, whole.opposition)))


def _with_check(move: Move, check: MakeCheck) -> Move:
    return move.with_check(check) if isinstance(move, Askable) else check


def _title(pool: str, checks: Sequence[Check]) -> str:
    """With the target and the remark, where those are the same for everyone."""
    targets, asides = {each.target_text for each in checks}, {each.pool.aside for each in checks}
    shared = (each.pop() if len(each) == 1 else "" for each in (targets, asides))
    return pool.replace('"', "") + "".join(shared)


def _require_player(tx: Transaction, who: str) -> None:
    if not who:
        raise Refusal("Say whom to ask, before the roll: ask party 2d6")
    if not (character := tx[who]).pc:
        raise Refusal(f"{character.name} is not a PC, and has no player to ask. Use roll.")
    if character.away:
        raise Refusal(f"{character.name} is away. Bring them in with back.")
    if character.known.status == "dead":
        raise Refusal(f"{character.name} is dead.")
    if character.hidden:
        tx.warnings.append(
            f"{character.name} is hidden, so their phone is not asked. Roll for them."
        )


def _refuse_secret(tx: Transaction) -> None:
    if tx.visibility == "secret":
        raise Refusal("This cannot be secret: the players see an ask. Use blind, or a secret roll.")


def _open(tx: Transaction, ask: Ask) -> None:
    _refuse_secret(tx)
    if earlier := tx.game.ask:
        if earlier.purpose not in ("check", "task", INITIATIVE):
            names = listed(tx[who].name for who in earlier.waiting)
            raise Refusal(f"The open ask has consequences for {names}. First: ask rest, or cancel")
        _end(tx, earlier)
    tx.emit(ev.Asked(ask))


def _end(tx: Transaction, ask: Ask) -> None:
    tx.emit(ev.AskEnded(ask.title, ask.answers, tuple(tx[who].name for who in ask.waiting)))
