"""Reading format 1 as today's values. Nothing here writes.

Format 1 has the files of format 2 without the checksums and the end record, and its entries decode
as today's. But `apply` now derives more from the same events, so the games that it stores, in
snapshots and in `fix` entries, are out of date. They are worked out again from the first snapshot.
"""

from pathlib import Path

from gmdesk.base.values import replace
from gmdesk.engine import events as ev
from gmdesk.engine.entry import Entry, Snapshot
from gmdesk.engine.game import Appearance, Character, Game
from gmdesk.engine.history import Log
from gmdesk.storage.chapters import Chapter
from gmdesk.storage.faults import Damaged
from gmdesk.storage.replay import Replay, stored_game, with_game

FORMAT = 1


def adjust_entry(entry: Entry) -> Entry:
    """Fills in what format 1 did not record. Every old entry comes through here."""
    return replace(
        entry,
        events=tuple(_adjust_event(event, entry) for event in entry.events),
        revisions=tuple(map(adjust_entry, entry.revisions)),
    )


def _adjust_event(event: ev.Event, entry: Entry) -> ev.Event:
    match event:
        case ev.Hurt():
            return replace(event, entry=entry.number, visibility=entry.visibility)
        case ev.Struck() | ev.Soaked():
            return replace(event, visibility=entry.visibility)
        case ev.AdventureChosen(source):
            return replace(event, public=_is_bundled(source))
    return event


def adjust_game(game: Game) -> Game:
    """The same for a stored game that cannot be worked out again, such as the first snapshot."""
    characters = {
        who: replace(one, appears=_judged(one.appears, one)) for who, one in game.characters.items()
    }
    return replace(game, characters=characters, title_is_public=_is_bundled(game.adventure))


def _is_bundled(source: str) -> bool:
    """Only these are known to have a title that is meant for the players."""
    return source in ("escape-from-blackoon", "the-bees-of-harrow-tor")


def _judged(appears: Appearance | None, one: Character) -> Appearance | None:
    """Format 1 showed the players the status that the damage which they knew of would give."""
    return appears and replace(appears, status=one.life.status(appears.damage))


def _with_appearances_judged(entry: Entry, game: Game) -> Entry:
    people = {one.id: one for one in game.everyone}
    events = (
        replace(event, appears=_judged(event.appears, people[event.who]))
        if isinstance(event, ev.Concealed) and event.who in people
        else event
        for event in entry.events
    )
    revisions = (_with_appearances_judged(each, game) for each in entry.revisions)
    judged = replace(entry, events=tuple(events), revisions=tuple(revisions))
    return entry if judged == entry else judged


def agree(stored: Game, replayed: Game) -> bool:
    """Whether they are alike in all that format 1 and today's `apply` derive in the same way."""
    return _lasting(stored) == _lasting(replayed)


def _lasting(game: Game) -> object:
    fight = game.fight
    return (
        {who: _lasting_of(one) for who, one in game.characters.items()},
        fight and (fight.places, fight.round, fight.active, fight.gone),
        (game.tasks, game.house, game.session, game.scene, game.clock),
    )


def _lasting_of(one: Character) -> object:
    return (
        (one.name, one.sheet, one.pc, one.hidden, one.known_as),
        (one.damage, one.plot_points, [effect.name for effect in one.effects], one.weapon),
    )


def with_todays_game(entry: Entry, replay: Replay) -> Entry:
    """An entry that stores a game, with that game worked out again. Most are as they were."""
    if entry.revisions or any(isinstance(event, ev.Concealed) for event in entry.events):
        entry = _with_appearances_judged(entry, replay.at(entry.before.tip))
    stored = stored_game(entry)
    if stored is None:
        return entry
    stored, replayed = adjust_game(stored), replay.after_fix(entry)
    # Where they differ, the stored game is the one that the table played on with.
    return with_game(entry, replayed if replayed and agree(stored, replayed) else stored)


class Adapter:
    """Gives a save's chapters as the upgrade would write them, but for their checksums.

    It must first be given every chapter in order, and `earlier` must read through it. Only the
    games are remembered, so that a long campaign need not fit in memory.
    """

    def __init__(self, earlier: Log) -> None:
        self._earlier = earlier
        self._snapshots: dict[int, Snapshot] = {}
        """By the first entry of their chapter."""
        self._changed: dict[int, Entry] = {}
        self._reached: Snapshot | None = None

    def adapt(self, path: Path, chapter: Chapter) -> Chapter:
        """A chapter that an unfinished upgrade has already rewritten is left as it is."""
        if chapter.format == FORMAT:
            chapter = replace(chapter, entries=tuple(map(adjust_entry, chapter.entries)))
        if chapter.first not in self._snapshots:
            self._replay(path, chapter)
        if chapter.format != FORMAT:
            return chapter
        entries = tuple(self._changed.get(entry.number, entry) for entry in chapter.entries)
        return replace(chapter, snapshot=self._snapshots[chapter.first], entries=entries)

    def _replay(self, path: Path, chapter: Chapter) -> None:
        old = chapter.format == FORMAT
        snapshot = self._opening(path, chapter.snapshot) if old else chapter.snapshot
        replay = Replay(self._earlier, snapshot)
        for stored in chapter.entries:
            entry = with_todays_game(stored, replay) if old else stored
            if entry is not stored:
                self._changed[entry.number] = entry
            if replay.play(entry) != entry.events:
                raise Damaged(path, f"has an entry, {entry.number}, that cannot have happened")
        self._snapshots[chapter.first] = snapshot
        self._reached = Snapshot(chapter.tip, replay.at(chapter.tip))

    def _opening(self, path: Path, stored: Snapshot) -> Snapshot:
        game = adjust_game(stored.game)
        if self._reached is None:
            return Snapshot(stored.tip, game)
        if stored.tip != self._reached.tip or not agree(game, self._reached.game):
            raise Damaged(path, "opens on a game that is not where the entries before it lead")
        return self._reached
