"""Which files make up a save."""

import os
import re
from pathlib import Path

from gmdesk.base.values import Value
from gmdesk.storage.extras import EXTRAS
from gmdesk.storage.faults import Damaged, trying_to
from gmdesk.storage.head import HEAD

_CHAPTER = re.compile(r"chapter-(?!0{5})([0-9]{5})\.json")
_STEMS = ("chapter-(?!0{5})[0-9]{5}", "head", "end", *(extra.table for extra in EXTRAS))
# Sync tools and file managers keep the start of the name, and add to it in many ways.
_COPY = re.compile(rf"({'|'.join(_STEMS)})(?:[ ._(-].*\.json|\.json.*[Cc]onflict.*)")


def chapter_name(number: int) -> str:
    return f"chapter-{number:05}.json"


def chapter_number(name: str) -> int:
    """0 for any other file."""
    return int(found[1]) if (found := _CHAPTER.fullmatch(name)) else 0


def chapter_of(entry: int, size: int) -> int:
    """The number of the chapter that holds an entry. The very start, 0, is in the first."""
    return (entry - 1) // size + 1 if entry else 1


class Contents(Value, frozen=True):
    """What is in a save's folder. Files that have nothing to do with the save are left out."""

    chapters: list[int]
    copies: dict[Path, str]
    """Each conflicted copy, with the name of the file that it is a copy of."""


def contents(folder: Path) -> Contents:
    with trying_to("read", folder):
        names = sorted(os.listdir(folder))  # noqa: PTH208  (names are enough, and far quicker)
    chapters: list[int] = []
    copies: dict[Path, str] = {}
    for name in names:
        if number := chapter_number(name):
            chapters.append(number)
        elif found := _COPY.fullmatch(name):
            copies[folder / name] = f"{found[1]}.json"
    return Contents(chapters, copies)


def conflicted(copy: Path, original: str) -> Damaged:
    return Damaged(copy, f"is a second version of {original}, such as a sync tool leaves")


def is_save(folder: Path) -> bool:
    """True of a damaged save too, so that it is never taken for a free name."""
    with trying_to("read", folder):
        return folder.is_dir() and ((folder / HEAD).exists() or bool(contents(folder).chapters))
