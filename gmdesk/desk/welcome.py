"""What the desk shows as it opens."""

from datetime import timedelta
from itertools import islice

from gmdesk.base.spans import joined
from gmdesk.base.text import counted
from gmdesk.commands.plan import Hint, Reply
from gmdesk.commands.prompts import ASK_HINTS
from gmdesk.desk.desk import Desk
from gmdesk.desk.lines.playing import now
from gmdesk.engine.history.log import Log, newest_first
from gmdesk.views.gm.entries import narrate

LONG_GAP = timedelta(hours=12)
_LINES_RECALLED = 40
_ENTRIES_SHOWN = 12


def recent_lines(log: Log) -> list[str]:
    """The latest commands, oldest first, for the bar's history."""
    numbers = range(max(log.last - _LINES_RECALLED, 0) + 1, log.last + 1)
    entries = (log.entry(number) for number in numbers)
    typed = (each for each in entries if not each.rewinds_to and not each.author)
    return [each.line for each in typed if each.line != "next"]


def welcome(desk: Desk, action_key: str, notices: tuple[str, ...] = ()) -> list[Reply]:
    """The last few results and the "Previously" card or, in a new game, where to begin."""
    warnings = (*notices, *desk.opening_warnings[:3])
    game = desk.game
    if not desk.save.last:
        text = f"{game.title or 'A blank table'}. Everything is saved as you go."
        text += "\nRead it in the Notes tab. " if game.adventure else "\n"
        text += f"Say what happens, or choose an action with {action_key}."
        if not game.adventure:
            return [Reply(text, warnings=warnings)]
        return [
            Reply(text, warnings=warnings, hints=(Hint("Begin the first scene.", "scene next"),))
        ]
    records = islice(newest_first(desk.save), _ENTRIES_SHOWN)
    entries = [each.entry for each in records if each.standing == "counts"]
    hints = (*_after_a_gap(desk), *(ASK_HINTS if game.ask else ()))
    card = Reply(desk.previously(), warnings=warnings, hints=hints)
    return [*(Reply(joined("\n", narrate(each)), entry=each) for each in reversed(entries)), card]


def _after_a_gap(desk: Desk) -> tuple[Hint, ...]:
    gap = now() - desk.save.entry(desk.save.last).time
    if not desk.game.in_session or gap < LONG_GAP:
        return ()
    ago = counted(gap.days, "day") if gap.days else counted(gap.seconds // 3600, "hour")
    return (Hint(f"That was {ago} ago. Begin session {desk.game.session + 1}?", "session next"),)
