"""Playing an intent into an entry. Nothing here touches the disk."""

from collections.abc import Sequence
from datetime import UTC, datetime
from random import Random

from gmdesk.base.values import Value
from gmdesk.commands.plan import Change
from gmdesk.commands.reading import Intent
from gmdesk.dice import Effort
from gmdesk.game.act import Act
from gmdesk.game.cup import Cup
from gmdesk.game.entry import Cursor, Entry, Throw
from gmdesk.game.state import Game


class Played(Value, frozen=True):
    entry: Entry
    game: Game
    warnings: tuple[str, ...] = ()


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def play(
    intent: Intent,
    change: Change,
    game: Game,
    number: int,
    before: Cursor,
    random: Random,
    *,
    earlier: Sequence[Throw] = (),
    effort: Effort | None = None,
    odds_effort: Effort | None = None,
) -> Played:
    """Efforts are given for a rehearsal, or for one of many plays that share them."""
    cup = Cup(random, intent.given, earlier, force=intent.force)
    act = Act(game, number, cup, intent.visibility or "public", force=intent.force)
    if effort:
        act.effort, act.odds_effort = effort, odds_effort or effort
    change.play(act)
    entry = act.finish(intent.line, intent.label, before, now())
    return Played(entry, act.game, tuple(dict.fromkeys(act.warnings)))
