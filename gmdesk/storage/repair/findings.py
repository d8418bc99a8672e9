"""Checking every file of a save, and that its entries add up to its snapshots."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from gmdesk.engine.entry import Snapshot
from gmdesk.engine.history import BrokenHistory, Progress, stage, unwatched
from gmdesk.storage.chain import Chain
from gmdesk.storage.chapters import read_chapter
from gmdesk.storage.end import END, read_end
from gmdesk.storage.extras import EXTRAS
from gmdesk.storage.faults import Damaged
from gmdesk.storage.files import FORMAT
from gmdesk.storage.folder import chapter_name, conflicted, contents
from gmdesk.storage.head import read_head
from gmdesk.storage.repair.salvage import survey
from gmdesk.storage.replay import Replay
from gmdesk.storage.save import current_game


def verify(folder: Path, progress: Progress = unwatched) -> list[str]:
    """A sentence for each fault. The history is replayed only once the files are all sound."""
    try:
        faults = _file_faults(folder, stage(progress, 0, 2))
        return faults or list(_history_faults(Chain(folder), stage(progress, 1, 2)))
    except Damaged as damage:
        return [damage.finding]


def _file_faults(folder: Path, progress: Progress) -> list[str]:
    size, count = survey(folder)
    checks: list[Callable[[], object]] = [partial(read_head, folder)]
    checks += [partial(read_chapter, folder, n, size, full=n < count) for n in range(1, count + 1)]
    checks += [partial(extra.read, folder) for extra in EXTRAS]
    faults = [conflicted(*each).finding for each in contents(folder).copies.items()]
    for done, check in enumerate(checks):
        progress(done, len(checks))
        try:
            check()
        except Damaged as damage:
            faults.append(damage.finding)
    return faults


def _history_faults(chain: Chain, progress: Progress) -> Iterator[str]:
    current_game(chain)
    for number in range(1, chain.count + 1):
        name, chapter = chapter_name(number), chain.chapter(number)
        replay = Replay(chain, chapter.snapshot)
        try:
            for entry in chapter.entries:
                if replay.play(entry) != entry.events:
                    yield f"{name} has an entry, {entry.number}, that cannot have happened."
            reached = Snapshot(chapter.tip, replay.at(chapter.tip))
            if number < chain.count and chain.chapter(number + 1).snapshot != reached:
                yield (
                    f"{chapter_name(number + 1)} opens on a game that is not "
                    f"where the entries of {name} lead."
                )
        except BrokenHistory as error:
            yield f"{name} depends on entry {error.number}, which cannot have happened."
        progress(number, chain.count)
    if chain.format == FORMAT and read_end(chain.folder / END) is None:
        yield (
            f"{END} is missing or spoilt, so nothing shows whether entry {chain.last} was the "
            "last. The save still opens, and the next command writes that file again."
        )
