"""The campaign: people off stage, things, threads and summaries, apart from the game at the table.

Each entry says which records it changed, undo and `fix` included. The campaign is then the last
value of every record, so a command costs the same however much has been gathered.
"""

from collections.abc import Callable, Hashable, Iterable
from functools import cache
from heapq import nlargest
from itertools import islice
from typing import Any, TypeVar, cast

import msgspec

from gmdesk.base.text import fold
from gmdesk.base.values import replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.apply import apply
from gmdesk.engine.history.entry import Entry
from gmdesk.engine.sheets.things import STASH, Pile, pile_key
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game
from gmdesk.engine.state.installed import decode_hook
from gmdesk.engine.state.records import (
    CampaignRecord,
    Confidence,
    Handout,
    Names,
    OffStage,
    PlayedScene,
    PlayedSession,
    RecordChange,
    Thread,
)

R = TypeVar("R", bound=CampaignRecord)
T = TypeVar("T")
Shelves = dict[str, dict[str, CampaignRecord | msgspec.Raw | None]]
"""A record stays as it was stored until it is asked for. None hides one of a draft's base."""

_PEOPLE, _THREADS, _DONE, _TOLD = "people", "threads", "threads done", "told"
_SESSIONS, _TICKS, _RENAMED = "sessions", "ticks", "renamed"
_HANDOUTS = "handouts"


class Campaign:
    def __init__(self, shelves: Shelves | None = None, base: "Campaign | None" = None) -> None:
        self.shelves: Shelves = shelves or {}
        self._base = base
        self._remembered: dict[Hashable, Any] = {}

    def remembered(self, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` works out from the records, kept until one of them changes."""
        if key not in self._remembered:
            self._remembered[key] = make()
        return cast(T, self._remembered[key])

    def draft(self) -> "Campaign":
        """A campaign to change, which leaves this one as it is."""
        return Campaign(base=self)

    def changes(self) -> tuple[RecordChange, ...]:
        """How a draft differs from its base."""
        base = self._base or Campaign()
        every = (
            RecordChange(shelf, key, base._get(shelf, key), self._get(shelf, key))
            for shelf, records in self.shelves.items()
            for key in records
        )
        return tuple(each for each in every if each.was != each.now)

    def absorb(self, changes: Iterable[RecordChange]) -> None:
        for each in changes:
            self._put(each.shelf, each.key, each.now)

    def _put(self, shelf: str, key: str, record: CampaignRecord | None) -> None:
        self._remembered.clear()
        records = self.shelves.setdefault(shelf, {})
        if record is None and self._base is None:
            records.pop(key, None)
            return
        latest = None if key in records else next(reversed(records), None)
        records[key] = record
        if latest and _since(record) < _since(self._get(shelf, latest)) and not self._base:
            # An undo has brought it back, and it takes its old place.
            in_order = sorted(records, key=lambda each: _since(self._get(shelf, each)))
            self.shelves[shelf] = {each: records[each] for each in in_order}

    def _get(self, shelf: str, key: str) -> CampaignRecord | None:
        records = self.shelves.get(shelf, {})
        if key not in records:
            return self._base._get(shelf, key) if self._base else None
        if isinstance(record := records[key], msgspec.Raw):
            record = records[key] = _decoder().decode(record)
        return record

    def _keys(self, shelf: str) -> list[str]:
        records = self.shelves.get(shelf, {})
        if self._base is None:
            return list(records)
        below = [key for key in self._base._keys(shelf) if key not in records]
        return below + [key for key, record in records.items() if record is not None]

    def _one(self, shelf: str, key: str, kind: type[R]) -> R | None:
        return record if isinstance(record := self._get(shelf, key), kind) else None

    def _all(self, shelf: str, kind: type[R]) -> list[R]:
        stored = self.shelves.get(shelf, {}).values()
        decoded: list[R] = [record for record in stored if isinstance(record, kind)]
        if self._base is None and len(decoded) == len(stored):
            return decoded
        return [record for key in self._keys(shelf) if (record := self._one(shelf, key, kind))]

    def off_stage(self, name: str) -> OffStage | None:
        return self._one(_PEOPLE, fold(name), OffStage)

    def named(self, game: Game, name: str) -> Character | None:
        """Whoever has this name, at the table or off stage. No two people share one."""
        here = (each for each in game.characters.values() if fold(each.name) == fold(name))
        found = self.off_stage(name)
        return next(here, found.character if found else None)

    def off_stage_names(self, containing: str = "") -> list[str]:
        """The folded names of those off stage. Their written names would need every record
        decoded."""
        return [name for name in self._keys(_PEOPLE) if containing in name]

    def renamed(self) -> dict[str, str]:
        """The present name of everyone who has had another, by their id."""
        found = {who: self._one(_RENAMED, who, Names) for who in self._keys(_RENAMED)}
        return {who: each.names[0] for who, each in found.items() if each}

    def pile(self, holder: Character | None, name: str) -> Pile | None:
        """Someone's pile of a thing, or with None the stash's. The sheet's gear counts until play
        changes it."""
        return self.pile_under(holder, pile_key(name))

    def pile_under(self, holder: Character | None, key: str) -> Pile | None:
        gear = (each for each in holder.sheet.gear if each.key == key) if holder else iter(())
        pile = self._one(_things(holder), key, Pile) or next(gear, None)
        return pile if pile and pile.count else None

    def things(self, holder: Character | None, latest: int | None = None) -> list[Pile]:
        """In the order in which they came. With `latest`, only so many of the last."""
        shelf = _things(holder)
        gear = {each.key: each for each in holder.sheet.gear} if holder else {}
        keys = list(dict.fromkeys([*gear, *self._keys(shelf)])) if gear else self._keys(shelf)
        piles = (self._one(shelf, key, Pile) or gear[key] for key in reversed(keys))
        return list(islice((pile for pile in piles if pile.count), latest))[::-1]

    def thing_keys(self, holder: Character | None, containing: str = "") -> list[str]:
        """The key of each pile that they hold or have used up, to search without decoding them."""
        gear = holder.sheet.gear if holder else ()
        keys = [*(each.key for each in gear), *self._keys(_things(holder))]
        return [key for key in keys if containing in key]

    def threads(self, *, done: bool = False, latest: int | None = None) -> list[Thread]:
        """The oldest first. With `latest`, only so many of the last."""
        shelf = _DONE if done else _THREADS
        if latest is None:
            return sorted(self._all(shelf, Thread), key=lambda each: each.number)
        keys = reversed(nlargest(latest, self._keys(shelf), key=int))
        return [thread for key in keys if (thread := self._one(shelf, key, Thread))]

    @property
    def open_threads(self) -> int:
        return len(self._keys(_THREADS))

    def thread(self, number: int) -> Thread | None:
        """The thread, if it is open."""
        return self._one(_THREADS, str(number), Thread)

    def told(self, who: str) -> list[Confidence]:
        """The oldest first."""
        keys = sorted(self._keys(_TOLD), key=int)
        found = (self._one(_TOLD, key, Confidence) for key in keys)
        return [each for each in found if each and who in each.listeners]

    def handouts(self) -> dict[int, Handout]:
        """Those that have not been taken back, by the entry that gave each, the oldest first."""
        numbers = sorted(map(int, self._keys(_HANDOUTS)))
        return {n: found for n in numbers if (found := self._one(_HANDOUTS, str(n), Handout))}

    def session(self, number: int) -> PlayedSession | None:
        return self._one(_SESSIONS, str(number), PlayedSession)

    def scenes(self, session: int) -> list[PlayedScene]:
        return sorted(self._all(f"scenes/{session}", PlayedScene), key=lambda each: each.number)

    def scene_of(self, session: int, entry: int) -> PlayedScene | None:
        return next((each for each in reversed(self.scenes(session)) if each.entry <= entry), None)

    def ticks(self, adventure: str) -> tuple[str, ...]:
        """The scenes that had been played when the GM last left an adventure."""
        return found.names if (found := self._one(_TICKS, adventure, Names)) else ()

    def note(self, event: ev.Event, before: Game, after: Game, entry: int, tip: int) -> None:
        """Updates the records that an event changes. `tip` is the entry that counted before
        `entry`."""
        match event:
            case ev.Removed(who):
                self._note_leaving(before, before.characters[who], entry)
            case ev.Seated(character=character) | ev.Returned(character=character):
                self._put(_PEOPLE, fold(character.name), None)
            case ev.SheetChanged(who, name) if name != before.characters[who].name:
                self._put(_RENAMED, who, Names((name,)))
            case ev.Renumbered(names):
                self._note_new_names(names)
            case ev.ThingsChanged(who, pile):
                holder = before.characters.get(who)
                # An empty pile is kept only where it must hide one on the sheet.
                hides = holder and any(each.key == pile.key for each in holder.sheet.gear)
                earlier = self._one(_things(holder), pile.key, Pile)
                pile = replace(pile, since=0 if hides else earlier.since if earlier else entry)
                self._put(_things(holder), pile.key, pile if pile.count or hides else None)
            case ev.ThreadChanged(thread):
                self._put(_THREADS, str(thread.number), None if thread.closed else thread)
                self._put(_DONE, str(thread.number), thread if thread.closed else None)
            case ev.Told(listeners, text):
                self._put(_TOLD, str(entry), Confidence(listeners, text, after.here_and_now))
            case ev.HandedOut(handout):
                self._put(_HANDOUTS, str(entry), handout)
            case ev.TakenBack(given):
                self._put(_HANDOUTS, str(given), None)
            case ev.SessionBegan(number):
                self._put(_SESSIONS, str(number), PlayedSession(tip, entry))
                self._note_scene(after, entry)
            case ev.SceneBegan():
                # A scene that a session only opened in, and at once left, was not played in it.
                opened = self.scenes(after.session)[-1:]
                if opened and opened[0].entry == entry and not opened[0].summary:
                    self._put(f"scenes/{after.session}", str(opened[0].number), None)
                self._note_scene(after, entry)
            case ev.Summarised(session, scene):
                self._put(f"scenes/{session}", str(scene.number), scene)
            case ev.AdventureChosen() if before.scene_key or before.scenes_done:
                ticks = dict.fromkeys(filter(None, (*before.scenes_done, before.scene_key)))
                self._put(_TICKS, before.adventure, Names(tuple(ticks)))

    def _note_new_names(self, names: tuple[ev.NewName, ...]) -> None:
        for each in names:
            self._put(_RENAMED, each.who, Names((each.now,)))
            if (gone := self.off_stage(each.was)) and gone.character.id == each.who:
                self._put(_PEOPLE, fold(each.was), None)
                # With a number that is not their sheet's, they would pass for a mere copy.
                one = replace(gone.character, name=each.now, recurring=True)
                self._put(_PEOPLE, fold(each.now), replace(gone, character=one))

    def _note_leaving(self, game: Game, character: Character, entry: int) -> None:
        if not game.is_kept(character):
            for key in self._keys(_things(character)):
                self._put(_things(character), key, None)
            return
        # An effect that is timed in rounds waits on a queue that will be gone when they are back.
        effects = tuple(each for each in character.effects if not each.ends)
        left = replace(character, effects=effects, blow=None)
        self._put(_PEOPLE, fold(character.name), OffStage(left, game.here_and_now, entry))

    def _note_scene(self, game: Game, entry: int) -> None:
        scene = PlayedScene(game.scene_number, game.scene, entry)
        self._put(f"scenes/{game.session}", str(scene.number), scene)


def filed_by(entry: Entry, game: Game, campaign: Campaign) -> tuple[RecordChange, ...]:
    """What an entry's events change in the campaign, when they happen after `game`."""
    draft = campaign.draft()
    for event in entry.events:
        before, game = game, apply(game, event)
        draft.note(event, before, game, entry.number, entry.before.tip)
    return draft.changes()


def _since(record: CampaignRecord | None) -> int:
    """The entry that added it, for the records that are listed in the order in which they came."""
    return record.since if isinstance(record, Pile | OffStage) else 0


def _things(holder: Character | None) -> str:
    return f"things/{holder.id if holder else STASH}"


@cache
def _decoder() -> "msgspec.json.Decoder[CampaignRecord]":
    return msgspec.json.Decoder(CampaignRecord, dec_hook=decode_hook)
