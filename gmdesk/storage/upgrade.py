"""Bringing an older save to today's format. It opens whole after every write."""

import io
import zipfile

from gmdesk.base.progress import Progress, long_job, stage
from gmdesk.engine.state import installed
from gmdesk.storage.chapter import add_entries, begin_chapter, read_chapter
from gmdesk.storage.chapter_log import ChapterLog
from gmdesk.storage.disk import read_bytes, write_bytes
from gmdesk.storage.documents import OLDEST_FORMAT
from gmdesk.storage.errors import trying_to
from gmdesk.storage.extras import EXTRAS
from gmdesk.storage.head import END, HEAD, Head, create_end, write_head


def upgrade(log: ChapterLog) -> None:
    """The caller holds the lock."""
    if log.format == OLDEST_FORMAT:
        with long_job("Upgrading the save") as progress:
            _rewrite_all(log, progress)
    else:
        # The new head makes an older gmdesk call the save newer. No other file need change.
        write_head(log.folder, log.head)


def _rewrite_all(log: ChapterLog, progress: Progress) -> None:
    """It carries on from where an earlier upgrade was stopped."""
    folder, rules = log.folder, log.snapshot(0).game.rules_name
    package = installed.package_of(rules)
    if log.chapter(1).format == OLDEST_FORMAT:
        _back_up(log, stage(progress, 0, 3))
        # If the old files were put back over an upgraded save, its end record no longer fits them.
        with trying_to("remove", folder / END):
            (folder / END).unlink(missing_ok=True)

    sizes: list[int] = []
    checksums: list[str] = []
    for number in range(1, log.count + 1):
        stage(progress, 1, 3)(number, log.count)
        checksums.append(_rewrite(log, number, checksums[-1] if checksums else ""))
        with trying_to("read", log.path(number)):
            sizes.append(log.path(number).stat().st_size)
    for extra in EXTRAS:
        with extra.editing(folder):
            pass  # Its values are translated as they are read, and are written back so.
    create_end(folder, log.last, checksums[-1])
    crcs = []
    for number in range(1, log.count):
        stage(progress, 2, 3)(number, log.count)
        crcs.append(read_chapter(folder, number, log.size, full=True).crc)
    head = Head(log.size, tuple(sizes[:-1]), tuple(checksums[:-1]), rules, package, tuple(crcs))
    write_head(folder, head)


def _rewrite(log: ChapterLog, number: int, previous: str) -> str:
    """Returns the chapter's last checksum."""
    old = log.chapter(number)
    if old.format > OLDEST_FORMAT:
        return old.checksums[-1]
    chapter, database = begin_chapter(log.path(number), old.first, old.snapshot, previous)
    chapter = add_entries(chapter, database, old.entries)
    if number < log.count:
        database.table("about").update({"continued": True})
    database.commit()
    return chapter.checksums[-1]


def _back_up(log: ChapterLog, progress: Progress) -> None:
    """The upgrade replaces the stored games, and an older gmdesk cannot read what it writes."""
    paths = [log.folder / HEAD, *map(log.path, range(1, log.count + 1))]
    paths += [log.folder / extra.name for extra in EXTRAS]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for done, path in enumerate(paths):
            progress(done, len(paths))
            archive.writestr(path.name, read_bytes(path))
    write_bytes(log.folder / "format-1.zip", packed.getvalue())
