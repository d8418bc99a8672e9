"""The campaign: people off stage, things, threads and summaries, apart from the game at the table.

Each entry says which records it changed, undo and `fix` included. The campaign is then the last
value of every record, so a command costs the same however much has been gathered.
"""

from collections.abc import Iterable, Iterator
from heapq import nlargest
from itertools import islice

from gmdesk.base.text import fold
from gmdesk.engine.history.shelves import Records
from gmdesk.engine.sheets.things import STASH, Pile, pile_key
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game
from gmdesk.engine.state.records import (
    Acquaintance,
    Confidence,
    Handout,
    Kind,
    Names,
    Note,
    OffStage,
    PlayedScene,
    PlayedSession,
    Subject,
    Thread,
    subject_key,
)

PEOPLE, THREADS, DONE, TOLD = "people", "threads", "threads done", "told"
SESSIONS, TICKS, RENAMED = "sessions", "ticks", "renamed"
HANDOUTS, NOTES = "handouts", "notes"


class Campaign(Records):
    def off_stage(self, name: str) -> OffStage | None:
        return self.one(PEOPLE, fold(name), OffStage)

    def named(self, game: Game, name: str) -> Character | None:
        """Whoever has this name, at the table or off stage. No two people share one."""
        here = (each for each in game.characters.values() if fold(each.name) == fold(name))
        found = self.off_stage(name)
        return next(here, found.character if found else None)

    def off_stage_names(self, containing: str = "") -> list[str]:
        """The folded names of those off stage. Their written names would need every record
        decoded."""
        return [name for name in self.keys(PEOPLE) if containing in name]

    def subject(self, kind: Kind, name: str) -> Subject | None:
        return self.one(subjects_shelf(kind), subject_key(kind, name), Subject)

    def subjects(self, kind: Kind) -> Iterator[Subject]:
        """The latest first."""
        shelf = subjects_shelf(kind)
        return filter(None, (self.one(shelf, key, Subject) for key in reversed(self.keys(shelf))))

    def at(self, place: str) -> Iterator[OffStage | Subject]:
        """Whoever and whatever is there. Of the people, those who are off stage."""
        for key in sorted(self.keys(place_shelf(place))):
            shelf, _, own = key.partition(":")
            if isinstance(found := self.get(shelf, own), OffStage | Subject):
                yield found

    def notes_with(self, starts: Iterable[str]) -> Iterator[Note]:
        """Those with a word that starts as any of these do, the latest first."""
        keys = {key for start in starts for key in self.keys_with(NOTES, start)}
        latest = sorted(keys, key=lambda key: -int(key.partition(" ")[0]))
        return filter(None, (self.one(NOTES, key, Note) for key in latest))

    def known_to(self, seat: str, kind: Kind) -> Iterator[Acquaintance]:
        """The latest first."""
        shelf = known_shelf(kind)
        every = (self.one(shelf, key, Acquaintance) for key in reversed(self.keys(shelf)))
        return (it for it in every if it and (not it.listeners or seat in it.listeners))

    def renamed(self) -> dict[str, str]:
        """The present name of everyone who has had another, by their id."""
        found = {who: self.one(RENAMED, who, Names) for who in self.keys(RENAMED)}
        return {who: each.names[0] for who, each in found.items() if each}

    def pile(self, holder: Character | None, name: str) -> Pile | None:
        """Someone's pile of a thing, or with None the stash's. The sheet's gear counts until play
        changes it."""
        return self.pile_under(holder, pile_key(name))

    def pile_under(self, holder: Character | None, key: str) -> Pile | None:
        gear = (each for each in holder.sheet.gear if each.key == key) if holder else iter(())
        pile = self.one(things_shelf(holder), key, Pile) or next(gear, None)
        return pile if pile and pile.count else None

    def things(self, holder: Character | None, latest: int | None = None) -> list[Pile]:
        """In the order in which they came. With `latest`, only so many of the last."""
        shelf = things_shelf(holder)
        gear = {each.key: each for each in holder.sheet.gear} if holder else {}
        keys = list(dict.fromkeys([*gear, *self.keys(shelf)])) if gear else self.keys(shelf)
        piles = (self.one(shelf, key, Pile) or gear[key] for key in reversed(keys))
        return list(islice((pile for pile in piles if pile.count), latest))[::-1]

    def thing_keys(self, holder: Character | None, start: str = "") -> list[str]:
        """The key of each pile that they hold or have used up, to search without decoding them.
        With `start`, those that have a word which starts so."""
        gear = holder.sheet.gear if holder else ()
        shelf = things_shelf(holder)
        stored = self.keys_with(shelf, start)[::-1] if start else self.keys(shelf)
        return [*(each.key for each in gear if start in each.key), *stored]

    def threads(self, *, done: bool = False, latest: int | None = None) -> list[Thread]:
        """The oldest first. With `latest`, only so many of the last."""
        shelf = DONE if done else THREADS
        if latest is None:
            return sorted(self.all(shelf, Thread), key=lambda each: each.number)
        keys = reversed(nlargest(latest, self.keys(shelf), key=int))
        return [thread for key in keys if (thread := self.one(shelf, key, Thread))]

    @property
    def open_threads(self) -> int:
        return len(self.keys(THREADS))

    def thread(self, number: int) -> Thread | None:
        """The thread, if it is open."""
        return self.one(THREADS, str(number), Thread)

    def told(self, who: str) -> list[Confidence]:
        """The oldest first."""

        def read() -> list[Confidence]:
            found = (self.one(TOLD, key, Confidence) for key in sorted(self.keys(TOLD), key=int))
            return [each for each in found if each and who in each.listeners]

        return self.remembered(who, read, TOLD)

    def handouts(self) -> dict[int, Handout]:
        """Those that have not been taken back, by the entry that gave each, the oldest first."""
        numbers = sorted(map(int, self.keys(HANDOUTS)))
        return {n: found for n in numbers if (found := self.one(HANDOUTS, str(n), Handout))}

    def session(self, number: int) -> PlayedSession | None:
        return self.one(SESSIONS, str(number), PlayedSession)

    def scenes(self, session: int) -> list[PlayedScene]:
        return sorted(self.all(f"scenes/{session}", PlayedScene), key=lambda each: each.number)

    def scene_of(self, session: int, entry: int) -> PlayedScene | None:
        return next((each for each in reversed(self.scenes(session)) if each.entry <= entry), None)

    def ticks(self, adventure: str) -> tuple[str, ...]:
        """The scenes that had been played when the GM last left an adventure."""
        return found.names if (found := self.one(TICKS, adventure, Names)) else ()


def things_shelf(holder: Character | None) -> str:
    return f"things/{holder.id if holder else STASH}"


def subjects_shelf(kind: Kind) -> str:
    return f"subjects/{kind}"


def known_shelf(kind: Kind) -> str:
    return f"known/{kind}"


def place_shelf(place: str) -> str:
    """Each of its keys is the shelf and the key of a record that is there."""
    return f"at/{fold(place)}"
