"""A GM's line that has crossed with a player's entry, and may no longer mean what it did."""

from collections.abc import Sequence
from time import monotonic

from gmdesk.base.errors import Refusal
from gmdesk.base.text import shortened
from gmdesk.commands.parse import parse_line
from gmdesk.commands.phrases.who import handle
from gmdesk.commands.plan import Change, Hint
from gmdesk.commands.prompts import ASK_HINTS
from gmdesk.commands.slots import WHICH_ENTRY
from gmdesk.desk.desk import Desk
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.entry import Entry

_SECONDS_TO_NOTICE = 3


def crossing(desk: Desk, line: str, unseen: Sequence[Entry], *, typed: bool) -> str:
    """What the GM should know before the line is run, if anything.

    The `unseen` are the players' latest entries, which the GM may not have noticed. A line that was
    `typed` stays in the bar, so typing it again would double it.
    """
    line = desk.preview(line).read_as or line
    try:
        command, start = desk.system.commands().at(line, 0)
        if command.files:
            return ""
        intent = parse_line(line, desk.game, desk.campaign, desk)
    except Refusal:
        return ""  # Running it will give the cause.
    which = WHICH_ENTRY.match(line, start) if command.name == "fix" else None
    again = "Press Enter again" if typed else "Repeat it"
    for entry in reversed(unseen):
        sent = f"{entry.author_name} has just sent #{entry.number} ({shortened(entry.line)})"
        if command.name == "undo":
            return f"{sent}. {again} to take that back."
        if which and not which[1].isdigit():
            return f"{sent}, so {which[1]} counts from there. {again}, or give a number."
        if isinstance(intent.plan, Change):
            if passes_the_turn(entry):
                return f"{sent}, and the turn is now {desk.game.turn_name}’s. {again} to go on."
            # An amendment that names nobody goes to the latest roll of all.
            whose = getattr(intent.plan.move, "who", entry.author)
            if command.follows_a_roll and whose == entry.author:
                return f"{sent}, and this would come after it. {again} to go on."
            if _repeats(line, entry):
                return f"{sent}, and this would do it twice. {again} to go on."
    return ""


def passes_the_turn(entry: Entry) -> bool:
    return any(isinstance(event, ev.TurnBegan) for event in entry.events)


def still_open(desk: Desk, hints: Sequence[Hint], entry: Entry) -> list[Hint]:
    """Without those that a player's entry has done, or has left to fall on another roll."""
    author = handle(desk.game, desk.game.characters[entry.author])

    def is_stale(hint: Hint) -> bool:
        if hint in ASK_HINTS:
            return not desk.game.ask
        if entry.revisions:
            return True
        if hint.line.split()[1:2] != [author]:
            return False
        command, _ = desk.system.commands().at(hint.line, 0)
        return _repeats(hint.line, entry) or (command.follows_a_roll and bool(entry.results))

    return [hint for hint in hints if not is_stale(hint)]


def _repeats(line: str, entry: Entry) -> bool:
    """Whatever figures or real dice either of them gives."""
    return _gist(line) == _gist(entry.line)


def _gist(line: str) -> list[str]:
    words = (word for word in line.lower().split() if not word.lstrip("-").isdigit())
    return [word for word in words if word not in ("rolled", "total")]


class Arrivals:
    def __init__(self) -> None:
        self._noticed_by: list[tuple[float, Entry]] = []

    def add(self, entry: Entry, *, gm_is_busy: bool) -> None:
        """A GM who is typing or choosing has settled on their command already."""
        self._noticed_by.append(
            (float("inf") if gm_is_busy else monotonic() + _SECONDS_TO_NOTICE, entry)
        )

    def unseen(self) -> list[Entry]:
        return [entry for time, entry in self._noticed_by if monotonic() < time]

    def clear(self) -> None:
        self._noticed_by.clear()
