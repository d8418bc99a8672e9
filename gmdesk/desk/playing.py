"""Playing an intent into an entry. Nothing here touches the disk."""

from datetime import UTC, datetime
from random import Random

from gmdesk.base.errors import Refusal
from gmdesk.base.values import Value
from gmdesk.commands.plan import Change
from gmdesk.commands.reading import Intent
from gmdesk.game.act import Act
from gmdesk.game.cup import Cup
from gmdesk.game.entry import Cursor, Entry, Throw
from gmdesk.game.moves.move import stored
from gmdesk.game.state import Game


class Played(Value, frozen=True):
    entry: Entry
    game: Game
    warnings: tuple[str, ...] = ()


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def act_for(
    intent: Intent, game: Game, number: int, random: Random, earlier: tuple[Throw, ...] = ()
) -> Act:
    cup = Cup(random, intent.given, earlier, force=intent.force)
    return Act(game, number, cup, intent.visibility or "public", force=intent.force)


def play(act: Act, intent: Intent, change: Change, before: Cursor) -> Played:
    change.move.play(act)
    if intent.visibility and act.visibility != intent.visibility:
        raise Refusal(
            f"This cannot be {intent.visibility}: what it changes is {act.visibility}."
            " Use fix on that first."
        )
    entry = act.finish(intent.line, intent.label, stored(change.move), before, now())
    return Played(entry, act.game, tuple(dict.fromkeys([*change.warnings, *act.warnings])))
