"""What the players have seen of this scene, for a phone whose owner has been looking elsewhere."""

from gmdesk.engine.history import events as ev
from gmdesk.engine.history.entry import Entry
from gmdesk.engine.history.log import Log, newest_first
from gmdesk.engine.state.installed import rules_named
from gmdesk.views.players.entries import PublicEntry
from gmdesk.views.players.reports import Report, report

MAX_MOMENTS = 50

Moment = Report | str
"""A result, or a passage that was read aloud."""


class SceneHistory:
    """It follows a log, and puts into words only the entries that are new or have changed."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._told: dict[int, tuple[Entry, Moment | None]] = {}

    def latest(self) -> tuple[Moment, ...]:
        """Newest first."""
        moments: list[Moment] = []
        told = {}
        for record in newest_first(self._log, secrets=False):
            if record.standing != "counts":
                continue
            entry = record.entry
            known = self._told.get(entry.number)
            if not known or known[0] != entry:
                if any(isinstance(e, ev.SceneBegan | ev.SessionEnded) for e in entry.events):
                    break
                known = entry, _moment(entry)
            told[entry.number] = known
            if moment := known[1]:
                moments.append(moment)
            if len(moments) == MAX_MOMENTS:
                break
        self._told = told
        return tuple(moments)


def _moment(entry: Entry) -> Moment | None:
    if (told := PublicEntry(entry)).secret:
        return None
    if told.prose("aloud"):
        return told.prose("aloud")
    return report(rules_named(entry.rules), told) if told.lines else None
