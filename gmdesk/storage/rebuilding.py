"""Rebuilding a damaged history.

Entries keep their numbers, since later entries and the GM's marks refer to them. An empty entry
stands in for each lost one, and the next snapshot that survives puts the game right again.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby

from gmdesk.base.text import listed, shortened
from gmdesk.base.values import replace
from gmdesk.game import events as ev
from gmdesk.game.entry import Cursor, Entry, Snapshot
from gmdesk.game.history import Progress, cursor_of
from gmdesk.game.state import Game
from gmdesk.storage.replaying import Replay
from gmdesk.storage.salvage import Remains, Wreck
from gmdesk.storage.writer import Writer

LOST = "(lost when the save was damaged)"


class Rebuilder:
    def __init__(self, wreck: Wreck, draft: Writer) -> None:
        self._wreck, self._draft = wreck, draft
        self._lost: set[int] = set()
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
            if numbers := range(chapter.numbers.start, min(chapter.numbers.stop, last + 1)):
                self._write(numbers, chapter, ahead)
            chapter = ahead

        if self._lost:
            yield f"{entries_named(self._lost)} could not be kept. The log shows the gap."
        if self._trimmed:
            yield f"{entries_named(self._trimmed)} lost an effect on a character or a fight."
        yield from self._notes
        stated = wreck.chapter(wreck.count).stated_last
        if stated is None:
            yield f"Anything after entry {last} could not be kept. The game resumes from there."
        elif tail := range(last + 1, min(stated, wreck.count * wreck.size) + 1):
            yield f"{entries_named(tail)} could not be kept. The game resumes from entry {last}."
        if self._unsure_from:
            yield (
                f"The game may lack something that happened from entry {self._unsure_from} on. "
                "Check the party and the fight before you play."
            )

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
        replay = Replay(draft)
        cursor = cursor_of(draft)
        opening = Snapshot(cursor.tip, replay.at(cursor.tip))
        entries: dict[int, Entry] = {}
        for number in numbers:
            entry = chapter.entries.get(number) or self._stand_in(number, chapter, ahead, entries)
            to = entry.rewinds_to
            if to and to.redo in self._lost:
                to = Cursor(to.tip)
            entry = replace(entry, before=cursor, rewinds_to=to)
            if (possible := replay.play(entry)) != entry.events:
                self._trimmed.append(number)
                self._doubt(number)
            entries[number] = replace(entry, events=possible)
            cursor = entry.after

        if ahead.snapshot and ahead.snapshot.game == replay.at(cursor.tip):
            self._unsure_from = 0
        elif ahead.snapshot and self._trust_snapshots and cursor.tip in entries:
            self._restore(entries, cursor.tip, ahead.snapshot.game)
        elif ahead.snapshot and not self._trust_snapshots:
            self._notes.append(
                f"The snapshot before entry {numbers.stop} was worked out afresh from the entries."
            )
        draft.extend(list(entries.values()), lambda number: opening)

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


def entries_named(numbers: Iterable[int]) -> str:
    """`Entry 4`, or `Entries 4–6 and 9`."""
    ordered = sorted(numbers)
    grouped = groupby(enumerate(ordered), lambda pair: pair[1] - pair[0])
    runs = [[number for _, number in run] for _, run in grouped]
    spans = (f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"{'Entry' if len(ordered) == 1 else 'Entries'} {listed(spans)}"
