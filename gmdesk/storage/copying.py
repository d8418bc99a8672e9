"""Copying and moving whole saves."""

from pathlib import Path

from gmdesk.base.errors import Refusal
from gmdesk.engine.history import Progress, unwatched
from gmdesk.storage.extras import EXTRAS, MARKS
from gmdesk.storage.faults import trying_to
from gmdesk.storage.lock import locked
from gmdesk.storage.save import Save
from gmdesk.storage.writer import drafting, put_in_place


def copy(
    save: Save, folder: Path, as_of: int | None = None, progress: Progress = unwatched
) -> None:
    """A new save with the entries up to `as_of`. The original may be in play."""
    last = save.last if as_of is None else as_of
    if not 0 <= last <= save.last:
        raise Refusal(f"“{save.name}” has no entry {last}. Choose from 0 to {save.last}.")
    size = save.chapter_size
    with drafting(folder, save.snapshot(0).game, size) as draft:
        for first in range(1, last + 1, size):
            progress(first, last)
            numbers = range(first, min(first + size, last + 1))
            draft.extend([save.entry(number) for number in numbers], save.snapshot)
        for extra in EXTRAS:
            documents = extra.read(save.folder)
            if extra is MARKS:
                documents = [each for each in documents if each.entry <= last]
            extra.write(draft.folder, documents)


def move(source: Path, folder: Path) -> None:
    """Refused while the save is in play. A damaged save can be moved like any other."""
    # Let go again at once: Windows will not rename a folder that has an open file in it.
    with locked(source), trying_to("create", folder):
        folder.parent.mkdir(exist_ok=True)
    put_in_place(source, folder)
