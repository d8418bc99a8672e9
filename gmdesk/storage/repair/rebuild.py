"""Writing a sound copy of a damaged save.

Entries keep their numbers, since later entries and the GM's marks refer to them. An empty entry
stands in for each lost one, and the next snapshot that survives puts the game right again.
The copy gets new checksums, so an entry that was edited by hand is accepted as it stands.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gmdesk.base.progress import Progress, stage, unwatched
from gmdesk.base.spans import Span
from gmdesk.base.text import clean_line, counted, listed, shortened
from gmdesk.base.values import replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.entry import Cursor, Entry, Snapshot
from gmdesk.engine.history.log import cursor_of, game_at
from gmdesk.engine.state.game import Game
from gmdesk.storage.documents import OLDEST_FORMAT
from gmdesk.storage.errors import Damaged, entries_named
from gmdesk.storage.extras import CAST, EXTRAS, MARKS, NOTEBOOK, Extra, NotebookLine, cast_by_key
from gmdesk.storage.folder import chapter_name, chapter_of, copy_pages
from gmdesk.storage.head import END, read_end
from gmdesk.storage.playback import Playback, with_game
from gmdesk.storage.repair.salvage import Salvage, SalvagedChapter
from gmdesk.storage.repair.verify import verify
from gmdesk.storage.writer import SaveWriter, drafting

_LOST = "(lost when the save was damaged)"
_CHECK = "Check the party and the fight before you play."


def repair(folder: Path, new: Path, progress: Progress = unwatched) -> list[str]:
    """Returns what was wrong, then what could not be kept. The original is only read."""
    faults = verify(folder, stage(progress, 0, 2))
    salvage = Salvage(folder)
    with drafting(new, salvage.first_game(), salvage.size) as draft:
        report = [*_HistoryRebuilder(salvage, draft).rebuild(stage(progress, 1, 2))]
        for extra in EXTRAS:
            report += _rebuild_extra(extra, salvage, draft)
        copy_pages(folder, draft.folder)
    return faults + [clean_line(line) for line in report or ["Nothing was lost."]]


class _HistoryRebuilder:
    def __init__(self, salvage: Salvage, draft: SaveWriter) -> None:
        self._salvage, self._draft = salvage, draft
        self._lost: set[int] = set()
        self._edited: list[int] = []
        self._trimmed: list[int] = []
        self._notes: list[str] = []
        self._unsure_from = 0
        """The first entry whose effect is missing, and not yet made up for by a snapshot."""
        self._trust_snapshots = False
        """Until something is lost, the entries are the truth and snapshots only follow them."""

    def rebuild(self, progress: Progress) -> Iterator[str]:
        salvage = self._salvage
        last = salvage.last()
        chapter = salvage.chapter(1)
        if chapter.snapshot is None:
            self._notes.append("The table as it stood before entry 1 could not be kept.")
            self._note_missing_effect(1)
        for number in range(1, salvage.count + 1):
            progress(number, salvage.count)
            ahead = salvage.chapter(number + 1)
            for path, rivals in chapter.rivals.items():
                self._trust_snapshots = True
                self._notes += [
                    f"Entry {each.number} of {path.name}, “{shortened(each.line)}”, could not be "
                    "kept: the other version has a different one."
                    for each in rivals
                ]
            self._edited += chapter.edited
            if _from_different_copies(chapter, ahead):
                self._notes.append(
                    f"{chapter_name(number + 1)} was played after another version of "
                    f"{chapter_name(number)}, which is not here. The entries of both are kept. "
                    f"{_CHECK}"
                )
            if numbers := range(chapter.numbers.start, min(chapter.numbers.stop, last + 1)):
                self._write(numbers, chapter, ahead)
            chapter = ahead

        if self._edited:
            yield f"The changes to {entries_named(self._edited).lower()} were accepted."
        if self._lost:
            yield f"{entries_named(self._lost)} could not be kept. The log shows the gap."
        if self._trimmed:
            yield f"{entries_named(self._trimmed)} lost an effect on a character or a fight."
        yield from self._notes
        yield from self._lost_end(last)
        if self._unsure_from:
            since = self._unsure_from
            yield f"The game may lack something that happened from entry {since} on. {_CHECK}"

    def _lost_end(self, last: int) -> Iterator[str]:
        salvage = self._salvage
        stated = salvage.chapter(salvage.count).stated_last
        reached = min(stated or 0, salvage.count * salvage.size)
        for path in salvage.paths(END):
            if not (end := read_end(path)):
                continue
            stored = salvage.chapter(chapter_of(end.entry, salvage.size)).checksums.get(end.entry)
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

    def _note_missing_effect(self, number: int) -> None:
        self._unsure_from = self._unsure_from or number
        self._trust_snapshots = True

    def _write(self, numbers: range, chapter: SalvagedChapter, ahead: SalvagedChapter) -> None:
        draft = self._draft
        cursor = cursor_of(draft)
        snapshot = Snapshot(cursor.tip, game_at(draft, cursor.tip))
        playback = Playback(draft, snapshot)
        entries: dict[int, Entry] = {}
        for number in numbers:
            entry = chapter.entries.get(number) or self._stand_in(number, chapter, ahead, entries)
            to = entry.rewinds_to
            if to and to.redo in self._lost:
                to = Cursor(to.tip)
            entry = replace(entry, before=cursor, rewinds_to=to)
            if chapter.format == OLDEST_FORMAT:
                from gmdesk.storage.format1_snapshots import adapt_entry

                entry = adapt_entry(entry, playback)
            elif self._follows_an_edit(number) and (game := playback.after_fix(entry)):
                entry = with_game(entry, game)
            if (possible := playback.play(entry)) != entry.events:
                self._trimmed.append(number)
                self._note_missing_effect(number)
            entries[number] = replace(entry, events=possible)
            cursor = entry.after

        trusted = self._trust_snapshots or _from_different_copies(chapter, ahead)
        if ahead.snapshot and _agree(ahead.snapshot.game, playback.at(cursor.tip), ahead.format):
            self._unsure_from = 0
        elif ahead.snapshot and trusted and cursor.tip in entries:
            self._restore(entries, cursor.tip, ahead.snapshot.game)
        elif ahead.snapshot and not trusted:
            self._notes.append(
                f"The snapshot before entry {numbers.stop} was worked out afresh from the entries."
            )
        draft.extend(list(entries.values()), lambda number: snapshot)

    def _follows_an_edit(self, number: int) -> bool:
        """Whether a game stored in this entry would take back an edit that is to be accepted."""
        edited = self._edited
        return bool(edited) and edited[0] < number and number not in edited and not self._lost

    def _stand_in(
        self,
        number: int,
        chapter: SalvagedChapter,
        ahead: SalvagedChapter,
        earlier: dict[int, Entry],
    ) -> Entry:
        self._lost.add(number)
        self._note_missing_effect(number)
        # What comes next knows which entry counted, and so whether this was an undo.
        tip = number
        if following := chapter.entries.get(number + 1):
            tip = following.before.tip
        elif number + 1 == ahead.numbers.start and ahead.snapshot:
            tip = ahead.snapshot.tip
        rewound = 0 <= tip < number and tip not in self._lost
        draft = self._draft
        # It borrows its time, session and scene from the nearest entry that there is.
        like = earlier.get(number - 1) or (draft.entry(draft.last) if draft.last else None)
        like = like or next(iter((chapter.entries | ahead.entries).values()), None)
        return Entry(
            number,
            like.time if like else draft.last_played,
            like.session if like else 1,
            draft.snapshot(0).game.rules_name,
            _LOST,
            Cursor(),
            events=(),
            scene=like.scene if like else "",
            visibility="secret",
            rewinds_to=Cursor(tip) if rewound else None,
        )

    def _restore(self, entries: dict[int, Entry], tip: int, game: Game) -> None:
        # The game is put right at the start of the gap, so that an undo into the gap keeps it.
        gap = self._lost & entries.keys()
        while tip in gap and entries[tip].before.tip in gap:
            tip = entries[tip].before.tip
        differences = (tuple(Span("The game was put right from a later snapshot.").pieces()),)
        restored = ev.Fixed(self._unsure_from or tip, _LOST, differences, game)
        entries[tip] = replace(entries[tip], events=(*entries[tip].events, restored))
        self._unsure_from = 0


def _from_different_copies(chapter: SalvagedChapter, ahead: SalvagedChapter) -> bool:
    last = chapter.checksums.get(ahead.numbers.start - 1)
    return bool(last and ahead.previous) and last != ahead.previous


def _agree(stored: Game, replayed: Game, version: int) -> bool:
    if version > OLDEST_FORMAT:
        return stored == replayed
    from gmdesk.storage.format1_snapshots import agree

    return agree(stored, replayed)


def _rebuild_extra(extra: Extra[Any], salvage: Salvage, draft: SaveWriter) -> Iterator[str]:
    """Writes the notebook, or another such file, in the draft. It says what could not be kept."""
    main, *copies = salvage.paths(extra.name)
    try:
        kept, damaged = extra.read(salvage.folder), False
    except Damaged:
        kept, damaged = salvage.values(main, extra.shape), True
    if damaged and kept:
        yield f"Of {extra.name}, {counted(len(kept), extra.noun)} could be kept, and nothing else."
    elif damaged:
        yield f"Nothing of {extra.name} could be kept."

    for copy in copies:
        other = salvage.values(copy, extra.shape)
        if extra is NOTEBOOK:
            known = set(kept)
            if more := [line for line in other if line not in known]:
                kept += [NotebookLine(""), NotebookLine(f"From {copy.name}:"), *more]
                yield f"Lines that only {copy.name} had are now at the end of the notebook."
            continue
        key = extra.key
        ours = {key(each): each for each in kept}
        kept += [each for each in other if key(each) not in ours]
        if differing := [key(each) for each in other if ours.get(key(each), each) != each]:
            yield f"The {extra.noun} in {copy.name} could not be kept for: {listed(differing)}."

    if extra is CAST and damaged:
        seated = cast_by_key(each.sheet for each in draft.game().characters.values())
        kept = list((seated | {each.key: each for each in kept}).values())
        yield "The cast has been made up with the sheets of those at the table."
    if extra is MARKS and (orphans := [each.entry for each in kept if each.entry > draft.last]):
        kept = [each for each in kept if each.entry <= draft.last]
        yield f"{entries_named(orphans)} had a star or an annotation, which could not be kept."
    extra.write(draft.folder, kept)
