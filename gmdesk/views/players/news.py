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
from gmdesk.views.players.turns import fighters, known_turn

Latest = Literal["", "report", "aloud", "told", "turn"]

_MAX_REPORTS = 6
_TURNS_KEPT = 2
"""A GM passes the turn as soon as the dice fall, so a result lasts through the next turn too."""
_MAY_MOVE_THE_TURN = ev.TurnBegan | ev.FightEnded | ev.Joined | ev.Left | ev.Hid | ev.Appeared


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
    if not any(isinstance(event, _MAY_MOVE_THE_TURN) for event in entry.events):
        return ""
    before, after = games(entry.before.tip), games(entry.number)
    if bool(fighters(before)) != bool(fighters(after)):
        return "fight"
    was, now = known_turn(before), known_turn(after)
    # A mob's turn goes on while its members come and go.
    passed = was.round != now.round or (now.members and now.members.isdisjoint(was.members))
    return "turn" if passed else ""
