"""Checking every file of a save, and that its entries add up to its snapshots."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from gmdesk.base.progress import Progress, stage, unwatched
from gmdesk.base.values import replace
from gmdesk.engine.history.entry import Snapshot
from gmdesk.engine.history.log import BrokenHistory
from gmdesk.storage.chapter import read_chapter
from gmdesk.storage.chapter_log import ChapterLog
from gmdesk.storage.documents import OLDEST_FORMAT
from gmdesk.storage.errors import Damaged
from gmdesk.storage.extras import EXTRAS
from gmdesk.storage.folder import chapter_name, conflicted
from gmdesk.storage.head import END, read_end, read_head
from gmdesk.storage.playback import Playback
from gmdesk.storage.repair.salvage import Salvage


def verify(folder: Path, progress: Progress = unwatched) -> list[str]:
    """A sentence for each fault. The history is replayed only once the files are all sound."""
    try:
        faults = _file_faults(Salvage(folder), stage(progress, 0, 2))
        return faults or list(_history_faults(ChapterLog(folder), stage(progress, 1, 2)))
    except Damaged as damage:
        return [damage.finding]


def _file_faults(salvage: Salvage, progress: Progress) -> list[str]:
    folder, size, count = salvage.folder, salvage.size, salvage.count
    checks: list[Callable[[], object]] = [partial(read_head, folder)]
    checks += [partial(read_chapter, folder, n, size, full=n < count) for n in range(1, count + 1)]
    checks += [partial(extra.read, folder) for extra in EXTRAS]
    faults = [conflicted(*each).finding for each in salvage.copies.items()]
    for done, check in enumerate(checks):
        progress(done, len(checks))
        try:
            check()
        except Damaged as damage:
            faults.append(damage.finding)
    return faults


def _history_faults(log: ChapterLog, progress: Progress) -> Iterator[str]:
    log.game()  # This raises whatever opening the save would.
    for number in range(1, log.count + 1):
        name, chapter = chapter_name(number), log.chapter(number)
        playback = Playback(log, chapter.snapshot)
        try:
            for entry in chapter.entries:
                if playback.play(entry) != entry.events:
                    yield f"{name} has an entry, {entry.number}, that cannot have happened."
            reached = Snapshot(chapter.tip, playback.at(chapter.tip))
            if number < log.count and _plain(log.chapter(number + 1).snapshot) != _plain(reached):
                later = chapter_name(number + 1)
                yield f"{later} opens on a game that is not where the entries of {name} lead."
        except BrokenHistory as error:
            yield f"{name} depends on entry {error.number}, which cannot have happened."
        progress(number, log.count)
    if log.format > OLDEST_FORMAT and read_end(log.folder / END) is None:
        yield (
            f"{END} is missing or spoilt, so nothing shows whether entry {log.last} was the "
            "last. The save still opens, and the next command writes that file again."
        )


def _plain(snapshot: Snapshot) -> Snapshot:
    """Format 2 stored what the players believed even where that was the truth."""
    characters = {
        who: character.with_known(character.known)
        for who, character in snapshot.game.characters.items()
    }
    return replace(snapshot, game=replace(snapshot.game, characters=characters))
