"""The pictures that lie among an adventure's pages, and among the GM's own."""

import os
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path

from gmdesk.adventure.adventure import Adventure
from gmdesk.adventure.sources import MAX_ENTRIES
from gmdesk.base.text import clean_line

ENDINGS = (".png", ".jpg", ".jpeg", ".gif", ".webp")


def folders_of(adventure: Adventure) -> list[Path]:
    """Those from which a picture may be named."""
    folders = [adventure.folder] if adventure.source else []
    if own := next((each for each in adventure.scenes if each.own), None):
        # Its place starts with the name of the folder of the GM's own pages.
        folders.append(own.file.parents[own.place.count("/") - 1])
    return folders


@lru_cache(maxsize=1)
def pictures_of(adventure: Adventure) -> dict[str, Path]:
    """By their paths within it, as they were when it was read."""
    found: dict[str, Path] = {}
    for folder in folders_of(adventure):
        # An adventure of one file may lie in a folder that holds all else that the GM owns.
        alone = folder == adventure.folder and Path(adventure.source).is_file()
        for file in islice(_files(folder, deep=not alone), MAX_ENTRIES):
            if file.suffix.lower() in ENDINGS and not file.is_symlink():
                found.setdefault(clean_line(file.relative_to(folder).as_posix()), file)
    return found


def _files(root: Path, *, deep: bool) -> Iterator[Path]:
    for folder, inner, names in os.walk(root):
        inner[:] = sorted(name for name in inner if deep and not name.startswith("."))
        yield from (Path(folder, name) for name in sorted(names) if not name.startswith("."))
