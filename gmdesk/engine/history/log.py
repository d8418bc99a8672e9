"""The one effective history: what was undone drops out, and what was amended counts once.

Every entry names the one that counted before it, so the entries that count are a chain that
runs back from the latest. Undo and redo only move the end of that chain.
"""

from bisect import insort
from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, Protocol, runtime_checkable

from gmdesk.base.errors import Refusal
from gmdesk.base.progress import Progress, unwatched
from gmdesk.base.values import Value, replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.apply import apply_all
from gmdesk.engine.history.entry import Cursor, Entry, Snapshot
from gmdesk.engine.rolls.result import SECRECY
from gmdesk.engine.state.game import Game


class Log(Protocol):
    """A save's entries, numbered from 1."""

    @property
    def last(self) -> int: ...

    def entry(self, number: int) -> Entry: ...

    def snapshot(self, number: int) -> Snapshot:
        """The one that opens the file with this entry; for 0, the game's very start."""


@runtime_checkable
class _Skimmable(Protocol):
    def corrections(self) -> Iterator[Entry]:
        """The undos, redos, amendments and fixes, newest first. It does not read every entry."""


Standing = Literal["counts", "undone", "amendment", "rewind"]
"""An amendment counts within the entry that it amends. A rewind is an undo or a redo."""


class Record(Value, frozen=True):
    """An entry as it stands today."""

    entry: Entry
    """With every later amendment and `fix` worked in."""
    standing: Standing
    amended: bool = False


def cursor_of(log: Log) -> Cursor:
    return log.entry(log.last).after if log.last else Cursor()


def one_step(log: Log, tip: int) -> list[Entry]:
    """What one `undo` takes back from `tip`, oldest first."""
    entries = [log.entry(tip)]
    while entries[0].joined:
        entries.insert(0, log.entry(entries[0].before.tip))
    return entries


def game_at(log: Log, tip: int) -> Game:
    """The game as it stood when `tip` was the latest entry that counted."""
    chain: list[Entry] = []
    snapshot = log.snapshot(tip)
    while tip != snapshot.tip:
        snapshot = log.snapshot(tip)
        if tip:
            chain.append(log.entry(tip))
            tip = chain[-1].before.tip
    game = snapshot.game
    for entry in reversed(chain):
        game = replay(game, entry)
    return game


class RecentGames:
    """`game_at` for a reader who asks for the same few again after every command."""

    _MOST = 60

    def __init__(self, log: Log) -> None:
        self._log = log
        self._known: dict[int, tuple[Entry, Game]] = {}
        """Each with the entry that led to it, in case the save has been swapped for another."""

    def __call__(self, tip: int) -> Game:
        if not tip:
            return game_at(self._log, tip)
        entry = self._log.entry(tip)
        if (game := self._recalled(tip)) is None:
            before = self._recalled(entry.before.tip)
            game = replay(before, entry) if before else game_at(self._log, tip)
        self._known.pop(tip, None)
        self._known[tip] = entry, game
        if len(self._known) > self._MOST:
            del self._known[next(iter(self._known))]
        return game

    def _recalled(self, tip: int) -> Game | None:
        known = self._known.get(tip)
        return known[1] if known and known[0] == self._log.entry(tip) else None


def replay(game: Game, entry: Entry) -> Game:
    try:
        return apply_all(game, entry.events)
    except KeyError as error:
        raise BrokenHistory(entry.number) from error


class BrokenHistory(Refusal):
    def __init__(self, number: int) -> None:
        super().__init__(f"Entry {number} speaks of a character or fight that is not in the game.")
        self.number = number


def newest_first(log: Log, *, secrets: bool = True) -> Iterator[Record]:
    """Every entry, lazily: the first screen of a long campaign costs no more than a short one's.

    Without `secrets`, a secret amendment is not worked into the entry that it amends.
    """
    ledger = _Ledger(log.last, secrets)
    for number in range(log.last, 0, -1):
        entry = log.entry(number)
        if entry.is_correction:
            ledger.note(entry)
        yield ledger.record(entry)


def oldest_first(
    log: Log, progress: Progress = unwatched, *, secrets: bool = True
) -> Iterator[Record]:
    """Every entry. The corrections are found first, so that only they are held in memory."""
    last = log.last
    ledger = _Ledger(last, secrets)
    for entry in _corrections(log):
        ledger.note(entry)
        progress(0, last)
    for number in range(1, last + 1):
        yield ledger.record(log.entry(number))
        progress(number, last)


def _corrections(log: Log) -> Iterator[Entry]:
    if isinstance(log, _Skimmable):
        return log.corrections()
    return (entry for entry in map(log.entry, range(log.last, 0, -1)) if entry.is_correction)


def commands_back(log: Log) -> Iterator[tuple[Entry, int]]:
    """The commands that count, newest first, as `fix` left them and with amendments apart.

    With each comes the earliest entry that a later `fix` has rewritten, or 0.
    """
    revised: dict[int, Entry] = {}
    earliest = 0
    tip = cursor_of(log).tip
    while tip:
        entry = log.entry(tip)
        tip = entry.before.tip
        if entry.revisions:
            revised = {each.number: each for each in entry.revisions} | revised
            earliest = min(earliest or entry.amends, entry.amends)
        else:
            yield revised.get(entry.number, entry), earliest


class HistoryStep(Value, frozen=True):
    """A command or an amendment that counts, with the game on either side of it."""

    record: Record
    before: Game
    after: Game


class Stretch:
    """What counts after the entry `after`, up to `tip`. No other part of the log is read.

    Nothing later may amend or fix it, which holds for a session and for the whole history.
    """

    def __init__(
        self, log: Log, after: int, tip: int, progress: Progress = unwatched, *, secrets: bool
    ) -> None:
        self._log, self._progress = log, progress
        self._ledger = _Ledger(tip, secrets)
        self._numbers: list[int] = []
        self.sheet_changes: dict[str, list[tuple[int, ev.SheetChanged]]] = {}
        """By character, oldest first, each with the number of its entry."""
        length = tip - after
        while tip > after:
            entry = log.entry(tip)
            self._ledger.note(entry)
            if not entry.revisions:
                self._numbers.append(tip)
                for event in reversed(self._ledger.revised(entry).events):
                    if isinstance(event, ev.SheetChanged):
                        self.sheet_changes.setdefault(event.who, []).insert(0, (tip, event))
            progress(length - (tip - after), 2 * length)
            tip = entry.before.tip
        self.opening = game_at(log, after)

    def steps(self) -> Iterator[HistoryStep]:
        """Oldest first. The game takes an amendment at its own place, as the table did."""
        game, count = self.opening, len(self._numbers)
        for done, number in enumerate(reversed(self._numbers), 1):
            entry = self._log.entry(number)
            before, game = game, replay(game, self._ledger.revised(entry))
            yield HistoryStep(self._ledger.record(entry), before, game)
            self._progress(count + done, 2 * count)


class _Ledger:
    """Learns, from the newest correction backward, what has become of each earlier entry."""

    def __init__(self, tip: int, secrets: bool) -> None:
        self._secrets = secrets
        self._tip = tip
        """Where the last undo or redo that was noted leads. What it passes over is undone."""
        self._undone: set[int] = set()
        self._revised: dict[int, Entry] = {}
        self._amendments: dict[int, list[Entry]] = defaultdict(list)

    def note(self, entry: Entry) -> None:
        if entry.number > self._tip:
            return
        if entry.rewinds_to:
            self._tip = entry.rewinds_to.tip
            self._undone.update(range(self._tip + 1, entry.number))
            return
        # A `fix` may have made an amendment of what was none, so its versions are noted with it.
        for version in entry.revisions or (entry,):
            if version.number in self._revised:
                continue
            if entry.revisions:
                self._revised[version.number] = version
            if version.amends and (self._secrets or version.visibility != "secret"):
                insort(self._amendments[version.amends], version, key=lambda each: each.number)

    def revised(self, entry: Entry) -> Entry:
        """As `fix` left it, with its amendments apart."""
        return self._revised.get(entry.number, entry)

    def record(self, entry: Entry) -> Record:
        if entry.rewinds_to:
            return Record(entry, "rewind")
        if entry.number in self._undone:
            return Record(entry, "undone")
        current = self._revised.get(entry.number, entry)
        if current.amends:
            return Record(current, "amendment")
        for amendment in self._amendments.get(entry.number, ()):
            current = _amended(current, amendment)
        return Record(current, "counts", amended=current is not entry)


def _amended(entry: Entry, amendment: Entry) -> Entry:
    newer = {result.key: result for result in amendment.results}
    events: list[ev.Event] = [
        ev.Rolled(newer.get(event.result.key, event.result))
        if isinstance(event, ev.Rolled)
        else event
        for event in entry.events
    ]
    unseen = list(entry.unseen)
    for place, event in enumerate(amendment.events):
        unseen += [len(events)] * (place in amendment.unseen)
        events += [] if isinstance(event, ev.Amended) else [event]
    return replace(
        entry,
        events=tuple(events),
        unseen=tuple(unseen),
        throws=entry.throws + amendment.throws,
        # The older view of each person stands: a later reveal opens no earlier secret.
        people=amendment.people | entry.people,
        visibility=max(entry.visibility, amendment.visibility, key=SECRECY.index),
        forced=entry.forced or amendment.forced,
    )
