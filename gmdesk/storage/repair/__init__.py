"""Finding what is wrong with a save, and writing a sound copy of it."""

from pathlib import Path

from gmdesk.base.text import clean_line
from gmdesk.engine.history import Progress, stage, unwatched
from gmdesk.storage.extras import EXTRAS
from gmdesk.storage.repair.extras import mend_extra
from gmdesk.storage.repair.findings import verify
from gmdesk.storage.repair.history import Rebuilder
from gmdesk.storage.repair.salvage import Wreck
from gmdesk.storage.writer import drafting

__all__ = ["repair", "verify"]


def repair(folder: Path, new: Path, progress: Progress = unwatched) -> list[str]:
    """Returns what was wrong, then what could not be kept. The original is only read."""
    faults = verify(folder, stage(progress, 0, 2))
    wreck = Wreck(folder)
    with drafting(new, wreck.start(), wreck.size) as draft:
        report = [*Rebuilder(wreck, draft).rebuild(stage(progress, 1, 2))]
        for extra in EXTRAS:
            report += mend_extra(extra, wreck, draft)
    return faults + [clean_line(line) for line in report or ["Nothing was lost."]]
