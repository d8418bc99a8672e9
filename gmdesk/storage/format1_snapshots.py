"""Working out afresh the games that format 1 stores, in snapshots and in `fix` entries.

`apply` now derives more from the same events, so those games are out of date even once they have
been translated. They are played again from the first snapshot. Nothing here writes.
"""

from contextlib import suppress
from pathlib import Path

from gmdesk.base.values import replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.campaign import Campaign
from gmdesk.engine.history.entry import Entry, Snapshot
from gmdesk.engine.history.filing import filed_by
from gmdesk.engine.history.log import Log
from gmdesk.engine.sheets.damage import NO_DAMAGE
from gmdesk.engine.state.character import Character, KnownState
from gmdesk.engine.state.game import Game
from gmdesk.engine.state.records import RecordChange, inverse
from gmdesk.storage.chapter import Chapter
from gmdesk.storage.documents import OLDEST_FORMAT
from gmdesk.storage.errors import Damaged
from gmdesk.storage.playback import Playback, is_playable, with_game


def with_statuses(game: Game) -> Game:
    """A stored game with the status that the players saw of each character."""
    if not is_playable(game):
        return game
    characters = {
        who: replace(one, known_state=_seen(one.known_state, one))
        for who, one in game.characters.items()
    }
    return replace(game, characters=characters)


def _seen(known: KnownState | None, character: Character) -> KnownState | None:
    """Format 1 showed the players the status that the damage which they knew of would give."""
    return known and replace(known, status=character.life.status(known.damage or NO_DAMAGE))


def _entry_with_statuses(entry: Entry, game: Game) -> Entry:
    people = {each.id: each for each in game.characters.values()}
    events = (
        replace(event, known=_seen(event.known, people[event.who]))
        if isinstance(event, ev.Concealed) and event.who in people
        else event
        for event in entry.events
    )
    revisions = (_entry_with_statuses(each, game) for each in entry.revisions)
    return replace(entry, events=tuple(events), revisions=tuple(revisions))


def agree(stored: Game, replayed: Game) -> bool:
    """Whether they are alike in all that format 1 and today's `apply` derive in the same way."""
    return _compared(stored) == _compared(replayed)


def _compared(game: Game) -> object:
    characters = {
        who: (
            (character.name, character.sheet, character.pc, character.hidden, character.known_as),
            (
                character.damage,
                character.counters,
                [effect.name for effect in character.effects],
                character.weapon,
            ),
        )
        for who, character in game.characters.items()
    }
    tasks = [replace(task, scene_number=0) for task in game.tasks.values()]
    fight = game.fight
    queue = fight and (fight.places, fight.round, fight.active, fight.gone)
    return characters, queue, tasks, game.house, game.session, game.scene, game.clock


def _with_filed(entry: Entry, playback: Playback) -> Entry:
    """Format 1 had no campaign. Its sessions, scenes and removed people make one."""
    filed: tuple[RecordChange, ...] = ()
    for event in entry.events:
        if isinstance(event, ev.Undone | ev.Redone) and 0 < event.entry < entry.number:
            filed = playback.entry(event.entry).filed
            filed = inverse(filed) if isinstance(event, ev.Undone) else filed
        elif isinstance(event, ev.Removed | ev.SessionBegan | ev.SceneBegan):
            with suppress(KeyError):  # Playing the entry will report that.
                filed = filed_by(entry, playback.at(entry.before.tip), Campaign())
            break
    return replace(entry, filed=filed) if filed else entry


def adapt_entry(entry: Entry, playback: Playback) -> Entry:
    """Fills in what needs the game before the entry. Most entries are returned as they were."""
    if entry.revisions or any(isinstance(event, ev.Concealed) for event in entry.events):
        entry = _entry_with_statuses(entry, playback.at(entry.before.tip))
    entry = _with_filed(entry, playback)
    games = [event.game for event in entry.events if isinstance(event, ev.Fixed)]
    if not games:
        return entry
    stored, replayed = with_statuses(games[-1]), playback.after_fix(entry)
    # Where they differ, the stored game is the one that the table played on with.
    return with_game(entry, replayed if replayed and agree(stored, replayed) else stored)


class Adapter:
    """Gives a save's chapters as the upgrade would write them, but for their checksums.

    It must first be given every chapter in order, and `earlier` must read through it. Only what it
    changes is remembered, so that a long campaign need not fit in memory.
    """

    def __init__(self, earlier: Log) -> None:
        self._earlier = earlier
        self._snapshots: dict[int, Snapshot] = {}
        """Each chapter's, by the number of its first entry."""
        self._changed: dict[int, Entry] = {}
        self._reached: Snapshot | None = None

    def adapt(self, path: Path, chapter: Chapter) -> Chapter:
        """A chapter that an unfinished upgrade has already rewritten is left as it is."""
        if chapter.first not in self._snapshots:
            self._play(path, chapter)
        if chapter.format > OLDEST_FORMAT:
            return chapter
        entries = tuple(self._changed.get(entry.number, entry) for entry in chapter.entries)
        return replace(chapter, snapshot=self._snapshots[chapter.first], entries=entries)

    def _play(self, path: Path, chapter: Chapter) -> None:
        old = chapter.format == OLDEST_FORMAT
        snapshot = self._snapshot(path, chapter.snapshot) if old else chapter.snapshot
        playback = Playback(self._earlier, snapshot)
        for stored in chapter.entries:
            entry = adapt_entry(stored, playback) if old else stored
            if entry is not stored:
                self._changed[entry.number] = entry
            if playback.play(entry) != entry.events:
                raise Damaged(path, f"has an entry, {entry.number}, that cannot have happened")
        self._snapshots[chapter.first] = snapshot
        self._reached = Snapshot(chapter.tip, playback.at(chapter.tip))

    def _snapshot(self, path: Path, stored: Snapshot) -> Snapshot:
        if self._reached is None:
            return Snapshot(stored.tip, with_statuses(stored.game))
        if stored.tip != self._reached.tip or not agree(stored.game, self._reached.game):
            raise Damaged(path, "opens on a game that is not where the entries before it lead")
        return self._reached
