"""A save's folder: the files that it holds, its lock, and moving it."""

import os
import re
import shutil
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from gmdesk.base.errors import Refusal
from gmdesk.base.files import copied_stem
from gmdesk.storage.disk import lock, rename
from gmdesk.storage.errors import Damaged, trying_to
from gmdesk.storage.extras import EXTRAS
from gmdesk.storage.head import HEAD

PAGES = "pages"
"""The folder of the GM's own pages."""
ADVENTURES = "adventures"
"""The folder of the GM's copies of bundled adventures."""
HANDOUTS = "handouts"
"""The folder of the pictures that have been handed out."""

_CHAPTER = re.compile(r"chapter-(?!0{5})([0-9]{5})\.json")
_STEMS = "|".join(("chapter-(?!0{5})[0-9]{5}", "head", "end", *(each.table for each in EXTRAS)))


def chapter_name(number: int) -> str:
    return f"chapter-{number:05}.json"


def chapter_of(entry: int, size: int) -> int:
    """The number of the chapter that holds an entry. The very start, 0, is in the first."""
    return (entry - 1) // size + 1 if entry else 1


def contents(folder: Path) -> tuple[list[int], dict[Path, str]]:
    """The numbers of the chapters, and each conflicted copy with the name of its original."""
    with trying_to("read", folder):
        names = sorted(os.listdir(folder))  # noqa: PTH208  (names are enough, and far quicker)
    chapters: list[int] = []
    copies: dict[Path, str] = {}
    for name in names:
        if found := _CHAPTER.fullmatch(name):
            chapters.append(int(found[1]))
        elif stem := copied_stem(name, _STEMS, ".json"):
            copies[folder / name] = f"{stem}.json"
    return chapters, copies


def conflicted(copy: Path, original: str) -> Damaged:
    return Damaged(copy, f"is a second version of {original}, such as a sync tool leaves")


def is_save(folder: Path) -> bool:
    """True of a damaged save too, so that it is never taken for a free name."""
    with trying_to("read", folder):
        return folder.is_dir() and ((folder / HEAD).exists() or bool(contents(folder)[0]))


def locked(folder: Path) -> AbstractContextManager[None]:
    """Admits one writer at a time."""
    return lock(folder, f"The save “{folder.name}” is in use by another gmdesk. Close that first.")


def move(source: Path, folder: Path) -> None:
    """It is refused while the save is in play. Nothing is read, so any save can be moved."""
    # The lock is let go at once, as Windows will not rename a folder with an open file in it.
    with locked(source), trying_to("create", folder):
        folder.parent.mkdir(exist_ok=True)
    put_in_place(source, folder)


def copy_pages(source: Path, folder: Path) -> None:
    """The pages and pictures that travel with a save, and whatever the GM has put beside them."""
    for name in (PAGES, ADVENTURES, HANDOUTS):
        with trying_to("copy", source / name):
            if (source / name).is_dir():
                shutil.copytree(source / name, folder / name, symlinks=True)


def put_in_place(source: Path, folder: Path) -> None:
    check_vacant(folder)
    with trying_to("create", folder):
        with suppress(FileNotFoundError):
            folder.rmdir()  # Windows will not rename onto even an empty folder.
        rename(source, folder)


def check_vacant(folder: Path) -> None:
    with trying_to("create", folder):
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise Refusal(f"{folder} already exists. Choose another name.")
