"""Playing an intent into an entry. Nothing here touches the disk."""

from datetime import UTC, datetime
from random import Random

from gmdesk.base.errors import Refusal
from gmdesk.base.values import Value
from gmdesk.commands.parse import Intent
from gmdesk.commands.plan import Change
from gmdesk.dice import Effort
from gmdesk.engine.history.entry import Cursor, Entry
from gmdesk.engine.moves.move import stored
from gmdesk.engine.moves.whole import play_whole
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.rolls.dice_source import DiceSource, FaceOfAD6
from gmdesk.engine.rolls.result import Throw
from gmdesk.engine.state.game import Game


class Played(Value, frozen=True):
    entry: Entry
    game: Game
    warnings: tuple[str, ...] = ()


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def transaction_for(
    intent: Intent, number: int, random: Random, earlier: tuple[Throw, ...] = ()
) -> Transaction:
    dice = DiceSource(random, intent.given, earlier, force=intent.force)
    visibility = intent.visibility or "public"
    return Transaction(intent.game, intent.campaign, number, dice, visibility, force=intent.force)


def rehearse(intent: Intent, change: Change) -> tuple[Played, Transaction]:
    """Plays with dice that are thrown away, and that tell nothing of the real ones."""
    tx = transaction_for(intent, -1, Random(0))
    # The chances that an entry records are for the log, and are not worked out.
    tx.effort, tx.odds_effort = Effort(Effort.QUICK), Effort(0)
    return play(tx, intent, change, Cursor()), tx


def play(tx: Transaction, intent: Intent, change: Change, before: Cursor) -> Played:
    try:
        play_whole(change.move, tx, before.tip)
    except FaceOfAD6 as refusal:
        raise refusal.mended(" " * intent.indent + intent.line) from refusal
    if intent.visibility and tx.visibility != intent.visibility:
        raise Refusal(
            f"This cannot be {intent.visibility}: what it changes is {tx.visibility}."
            " Use fix on that first."
        )
    entry = tx.finish(intent.line, intent.label, stored(change.move), before, now())
    return Played(entry, tx.game, tuple(dict.fromkeys([*change.warnings, *tx.warnings])))
