"""Trying the commands that a line may mean, without playing any."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from gmdesk.base.errors import Objection, Refusal
from gmdesk.base.values import replace
from gmdesk.commands.parse import Intent
from gmdesk.commands.plan import Change
from gmdesk.desk.lines.playing import rehearse
from gmdesk.dice import Effort, TooCostly

_MAX_TRIED = 16


class Candidates:
    def __init__(self, parse: Callable[[str], Intent]) -> None:
        self._parse = parse
        self._parsed: dict[str, Intent | Refusal] = {}

    def __getitem__(self, line: str) -> Intent | Refusal:
        if line not in self._parsed:
            try:
                self._parsed[line] = self._parse(line)
            except Refusal as refusal:
                self._parsed[line] = refusal
        return self._parsed[line]

    def working(self, lines: Iterable[str], *, or_forced: bool = False) -> Iterator[str]:
        """The lines that would work, without duplicates. `or_forced` keeps those that need
        `force`."""
        found: list[Intent] = []
        for line in islice(lines, _MAX_TRIED):
            intent = self[line]
            if isinstance(intent, Refusal) or any(do_the_same(intent, each) for each in found):
                continue
            if _would_play(intent, or_forced):
                found.append(intent)
                yield line


def do_the_same(one: Intent | Refusal, other: Intent) -> bool:
    if isinstance(one, Refusal):
        return False
    if not (isinstance(one.plan, Change) and isinstance(other.plan, Change)):
        return one.line == other.line
    dice = [[it and replace(it, places=()) for it in each.given] for each in (one, other)]
    same_move = one.plan.move == other.plan.move
    return same_move and dice[0] == dice[1] and one.visibility == other.visibility


def _would_play(intent: Intent, or_forced: bool) -> bool:
    try:
        if isinstance(intent.plan, Change):
            rehearse(intent, intent.plan)
        elif intent.plan.odds:
            intent.plan.odds(Effort(Effort.QUICK), False)
    except TooCostly:
        return True
    except Refusal as refusal:
        return or_forced and isinstance(refusal, Objection)
    return True
