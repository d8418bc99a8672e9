"""What has happened lately. Only play that the players saw can make a result stale."""

from collections.abc import Iterator
from typing import Literal

from gmdesk.base.values import Value
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.entry import Entry
from gmdesk.engine.history.log import Log, RecentGames, newest_first
from gmdesk.engine.state.installed import rules_named
from gmdesk.views.players.entries import PublicEntry
from gmdesk.views.players.reports import Report, report
from gmdesk.views.players.turns import MAY_MOVE_THE_TURN, fighters, known_turn

Latest = Literal["", "report", "aloud", "told", "turn"]

_MAX_REPORTS = 6
_TURNS_KEPT = 2
"""A GM passes the turn as soon as the dice fall, so a result lasts through the next turn too."""


class News(Value, frozen=True):
    reports: tuple[Report, ...]
    """Newest first."""
    latest: Latest
    """What happened last, and so has first claim on a small screen."""


def news(log: Log, seat: str, games: RecentGames | None = None) -> News:
    reports: list[Report] = []
    latest: Latest = ""
    for happened in _newest_first(log, seat, games or RecentGames(log)):
        if isinstance(happened, Report):
            reports.append(happened)
        latest = latest or ("report" if isinstance(happened, Report) else happened)
        if len(reports) == _MAX_REPORTS:
            break
    return News(tuple(reports), latest)


def _newest_first(log: Log, seat: str, games: RecentGames) -> Iterator[Report | Latest]:
    """Back to the start of the scene, the start or end of a fight, or the turn before this."""
    turns = 0
    for record in newest_first(log, secrets=False):
        entry = record.entry
        if record.standing != "counts" or (told := PublicEntry(entry, seat)).secret:
            continue
        if any(isinstance(event, ev.SceneBegan | ev.SessionEnded) for event in entry.events):
            return
        if told.prose("aloud") or told.prose("told"):
            yield "aloud" if told.prose("aloud") else "told"
        elif told.lines:
            yield report(rules_named(entry.rules), told)
        if change := _change_of_turn(games, entry):
            yield "turn"
            turns += 1
            if change == "fight" or turns == _TURNS_KEPT:
                return


def _change_of_turn(games: RecentGames, entry: Entry) -> Literal["", "turn", "fight"]:
    """The events cannot say, since a hidden character's turn ends with nothing to see."""
    if not any(isinstance(event, MAY_MOVE_THE_TURN) for event in entry.events):
        return ""
    before, after = games(entry.before.tip), games(entry.number)
    if bool(fighters(before)) != bool(fighters(after)):
        return "fight"
    return "turn" if known_turn(after).follows(known_turn(before)) else ""


def is_on_stage(log: Log, games: RecentGames, handed_out: int) -> bool:
    """Whether the GM has not moved on since that entry: to another scene or place, into or out of a
    fight, or with `aloud off`."""
    for record in newest_first(log, secrets=False):
        if (entry := record.entry).number <= handed_out:
            break
        if record.standing == "counts" and (
            any(map(_moves_on, entry.events)) or _begins_or_ends_a_fight(games, entry)
        ):
            return False
    return True


def _moves_on(event: ev.Event) -> bool:
    is_cleared = isinstance(event, ev.ReadAloud) and not event.text
    return is_cleared or isinstance(event, ev.SceneBegan | ev.SessionEnded | ev.Arrived)


def _begins_or_ends_a_fight(games: RecentGames, entry: Entry) -> bool:
    may = any(
        isinstance(it, MAY_MOVE_THE_TURN) and not isinstance(it, ev.TurnBegan)
        for it in entry.events
    )
    return may and _change_of_turn(games, entry) == "fight"
