"""Rewriting an older save in today's format. It opens whole after every write."""

import io
from pathlib import Path

from gmdesk.storage import chapters
from gmdesk.storage.chain import Chain
from gmdesk.storage.disk import read_bytes, write_bytes
from gmdesk.storage.end import END, End, create_end
from gmdesk.storage.extras import EXTRAS
from gmdesk.storage.faults import trying_to
from gmdesk.storage.files import FORMAT
from gmdesk.storage.head import HEAD, Head, write_head


def upgrade(chain: Chain) -> None:
    """It carries on from where an earlier upgrade was stopped. The caller holds the lock."""
    folder = chain.folder
    if chain.chapter(1).format < FORMAT:
        _back_up(chain)
        # If the old files were put back over an upgraded save, its end is of another chain.
        with trying_to("remove", folder / END):
            (folder / END).unlink(missing_ok=True)

    sizes: list[int] = []
    checksums: list[str] = []
    for number in range(1, chain.count + 1):
        checksums.append(_rewrite(chain, number, checksums[-1] if checksums else ""))
        with trying_to("read", chain.path(number)):
            sizes.append(chain.path(number).stat().st_size)
    for extra in EXTRAS:
        extra.open(folder).commit()
    create_end(folder, End.at(chain.last, checksums[-1]))
    write_head(folder, Head(chain.size, tuple(sizes[:-1]), tuple(checksums[:-1])))


def _rewrite(chain: Chain, number: int, previous: str) -> str:
    """Returns the chapter's last checksum."""
    old = chain.chapter(number)
    if old.format == FORMAT:
        return old.checksums[-1]
    chapter, database = chapters.begin(chain.path(number), old.first, old.snapshot, previous)
    chapter = chapters.add(chapter, database, old.entries)
    if number < chain.count:
        chapters.mark_continued(database)
    database.commit()
    return chapter.checksums[-1]


def _back_up(chain: Chain) -> None:
    """The upgrade replaces the stored games, and an older gmdesk cannot read what it writes."""
    import zipfile  # Only an upgrade needs it, and it would slow every start.

    folder = chain.folder
    paths: list[Path] = [folder / HEAD, *map(chain.path, range(1, chain.count + 1))]
    paths += [folder / extra.name for extra in EXTRAS if extra.is_in(folder)]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for path in paths:
            archive.writestr(path.name, read_bytes(path))
    write_bytes(folder / f"format-{chain.format}.zip", packed.getvalue())
