"""Checking every file of a save, and that its entries add up to its snapshots."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from gmdesk.game.history import BrokenHistory, Progress, stage, unwatched
from gmdesk.storage.chapters import read_chapter
from gmdesk.storage.extras import EXTRAS
from gmdesk.storage.faults import Damaged
from gmdesk.storage.folder import conflicted, contents, read_head
from gmdesk.storage.replaying import Replay
from gmdesk.storage.salvage import survey
from gmdesk.storage.save import Save


def verify(folder: Path, progress: Progress = unwatched) -> list[str]:
    """A sentence for each fault. The history is replayed only once the files are all sound."""
    try:
        faults = _file_faults(folder, stage(progress, 0, 2))
        return faults or list(_history_faults(Save(folder), stage(progress, 1, 2)))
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


def _history_faults(save: Save, progress: Progress) -> Iterator[str]:
    for first in range(1, save.last + 1, save.chapter_size):
        progress(first, save.last)
        name = save.path_of(first).name
        following = first + save.chapter_size
        replay = Replay(save)
        try:
            for number in range(first, min(following, save.last + 1)):
                entry = save.entry(number)
                if replay.play(entry) != entry.events:
                    yield f"{name} has an entry, {number}, that cannot have happened."
            if save.path_of(following).exists() and following <= save.last + 1:
                snapshot, tip = save.snapshot(following), save.entry(following - 1).after.tip
                if (snapshot.tip, snapshot.game) != (tip, replay.at(tip)):
                    yield (
                        f"{save.path_of(following).name} opens on a game that is not "
                        f"where the entries of {name} lead."
                    )
        except BrokenHistory as error:
            yield f"{name} depends on entry {error.number}, which cannot have happened."
