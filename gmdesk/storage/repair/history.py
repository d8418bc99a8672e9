"""Rebuilding a damaged history.

Entries keep their numbers, since later entries and the GM's marks refer to them. An empty entry
stands in for each lost one, and the next snapshot that survives puts the game right again.
The copy is chained afresh, so an entry that was edited by hand is accepted as it stands.
"""

import operator
from collections.abc import Iterator

from gmdesk.base.text import shortened
from gmdesk.base.values import replace
from gmdesk.engine import events as ev
from gmdesk.engine.entry import Cursor, Entry, Snapshot
from gmdesk.engine.game import Game
from gmdesk.engine.history import Progress, cursor_of, game_at
from gmdesk.storage import format1
from gmdesk.storage.faults import entries_named
from gmdesk.storage.folder import chapter_name, chapter_of
from gmdesk.storage.repair.salvage import Remains, Wreck
from gmdesk.storage.replay import Replay, with_game
from gmdesk.storage.writer import Writer

LOST = "(lost when the save was damaged)"


class Rebuilder:
    def __init__(self, wreck: Wreck, draft: Writer) -> None:
        self._wreck, self._draft = wreck, draft
        self._lost: set[int] = set()
        self._altered: list[int] = []
        self._trimmed: list[int] = []
        self._notes: list[str] = []
        self._unsure_from = 0
        """The first entry whose effect is missing, and not yet made up for by a snapshot."""
        self._trust_snapshots = False
        """Until something is lost, the entries are the truth and snapshots only follow them."""

    def rebuild(self, progress: Progress) -> Iterator[str]:
        wreck = self._wreck
        last = wreck.last()
        chapter = wreck.chapter(1)
        if chapter.snapshot is None:
            self._notes.append("The table as it stood before entry 1 could not be kept.")
            self._doubt(1)
        for number in range(1, wreck.count + 1):
            progress(number, wreck.count)
            ahead = wreck.chapter(number + 1)
            self._note_rivals(chapter)
            self._altered += chapter.altered
            if _from_different_copies(chapter, ahead):
                self._notes.append(
                    f"{chapter_name(number + 1)} was played after another version of "
                    f"{chapter_name(number)}, which is not here. The entries of both are kept. "
                    "Check the party and the fight before you play."
                )
            if numbers := range(chapter.numbers.start, min(chapter.numbers.stop, last + 1)):
                self._write(numbers, chapter, ahead)
            chapter = ahead

        if self._altered:
            yield f"The changes to {entries_named(self._altered).lower()} were accepted."
        if self._lost:
            yield f"{entries_named(self._lost)} could not be kept. The log shows the gap."
        if self._trimmed:
            yield f"{entries_named(self._trimmed)} lost an effect on a character or a fight."
        yield from self._notes
        yield from self._lost_end(last)
        if self._unsure_from:
            yield (
                f"The game may lack something that happened from entry {self._unsure_from} on. "
                "Check the party and the fight before you play."
            )

    def _lost_end(self, last: int) -> Iterator[str]:
        wreck = self._wreck
        stated = wreck.chapter(wreck.count).stated_last
        reached = min(stated or 0, wreck.count * wreck.size)
        for path, end in wreck.ends().items():
            stored = wreck.chapter(chapter_of(end.entry, wreck.size)).checksums.get(end.entry)
            if stored in (None, end.checksum):
                reached = max(reached, end.entry)
            else:
                yield (
                    f"{path.name} is from another copy of the save, which had reached entry "
                    f"{end.entry}. What was played only in that copy is not in this one."
                )
        if tail := range(last + 1, reached + 1):
            gone = entries_named(tail) + (", and anything later," if stated is None else "")
            yield f"{gone} could not be kept. The game resumes from entry {last}."
        elif stated is None:
            yield f"Anything after entry {last} could not be kept. The game resumes from there."

    def _doubt(self, number: int) -> None:
        self._unsure_from = self._unsure_from or number
        self._trust_snapshots = True

    def _note_rivals(self, chapter: Remains) -> None:
        for path, entries in chapter.rivals.items():
            self._trust_snapshots = True
            self._notes += [
                f"Entry {each.number} of {path.name}, “{shortened(each.line)}”, could not be kept: "
                "the other version has a different one."
                for each in entries
            ]

    def _write(self, numbers: range, chapter: Remains, ahead: Remains) -> None:
        draft = self._draft
        cursor = cursor_of(draft)
        opening = Snapshot(cursor.tip, game_at(draft, cursor.tip))
        replay = Replay(draft, opening)
        entries: dict[int, Entry] = {}
        for number in numbers:
            entry = chapter.entries.get(number) or self._stand_in(number, chapter, ahead, entries)
            to = entry.rewinds_to
            if to and to.redo in self._lost:
                to = Cursor(to.tip)
            entry = replace(entry, before=cursor, rewinds_to=to)
            if chapter.old:
                entry = format1.with_todays_game(entry, replay)
            elif self._follows_an_edit(number) and (game := replay.after_fix(entry)):
                entry = with_game(entry, game)
            if (possible := replay.play(entry)) != entry.events:
                self._trimmed.append(number)
                self._doubt(number)
            entries[number] = replace(entry, events=possible)
            cursor = entry.after

        trusted = self._trust_snapshots or _from_different_copies(chapter, ahead)
        agree = format1.agree if ahead.old else operator.eq
        if ahead.snapshot and agree(ahead.snapshot.game, replay.at(cursor.tip)):
            self._unsure_from = 0
        elif ahead.snapshot and trusted and cursor.tip in entries:
            self._restore(entries, cursor.tip, ahead.snapshot.game)
        elif ahead.snapshot and not trusted:
            self._notes.append(
                f"The snapshot before entry {numbers.stop} was worked out afresh from the entries."
            )
        draft.extend(list(entries.values()), lambda number: opening)

    def _follows_an_edit(self, number: int) -> bool:
        """Whether a game stored in this entry would take back an edit that is to be accepted."""
        edited = self._altered
        return bool(edited) and edited[0] < number and number not in edited and not self._lost

    def _stand_in(
        self, number: int, chapter: Remains, ahead: Remains, earlier: dict[int, Entry]
    ) -> Entry:
        self._lost.add(number)
        self._doubt(number)
        # What comes next knows which entry counted, and so whether this was an undo.
        tip = number
        if following := chapter.entries.get(number + 1):
            tip = following.before.tip
        elif number + 1 == ahead.numbers.start and ahead.snapshot:
            tip = ahead.snapshot.tip
        rewound = 0 <= tip < number and tip not in self._lost
        draft = self._draft
        like = earlier.get(number - 1) or (draft.entry(draft.last) if draft.last else None)
        like = like or next(iter((chapter.entries | ahead.entries).values()), None)
        return Entry(
            number,
            like.time if like else draft.last_played,
            like.session if like else 1,
            draft.snapshot(0).game.rules_name,
            LOST,
            Cursor(),
            events=(),
            scene=like.scene if like else "",
            visibility="secret",
            rewinds_to=Cursor(tip) if rewound else None,
        )

    def _restore(self, entries: dict[int, Entry], tip: int, game: Game) -> None:
        # At the start of the gap, so that an undo into the gap does not take it back.
        gap = self._lost & entries.keys()
        while tip in gap and entries[tip].before.tip in gap:
            tip = entries[tip].before.tip
        differences = ("The game was put right from a later snapshot.",)
        restored = ev.Fixed(self._unsure_from or tip, LOST, differences, game)
        entries[tip] = replace(entries[tip], events=(*entries[tip].events, restored))
        self._unsure_from = 0


def _from_different_copies(chapter: Remains, ahead: Remains) -> bool:
    last = chapter.checksums.get(ahead.numbers.start - 1)
    return bool(last and ahead.previous) and last != ahead.previous
