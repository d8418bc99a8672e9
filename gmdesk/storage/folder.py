"""Which files make up a save, and the head record that says how many chapters to expect."""

import os
import re
from pathlib import Path
from typing import Annotated

import msgspec

from gmdesk.base.values import Value
from gmdesk.storage.faults import Damaged, trying_to
from gmdesk.storage.files import Database, decode, read_bytes, skim

HEAD = "head.json"
CHAPTER_SIZE = 100

_CHAPTER = re.compile(r"chapter-(?!0{5})([0-9]{5})\.json")
# Sync tools and file managers keep the start of the name, and add to it in many ways.
_COPY = re.compile(
    r"(chapter-(?!0{5})[0-9]{5}|head|notebook|marks|reading|cast)"
    r"(?:[ ._(-].*\.json|\.json.*[Cc]onflict.*)"
)


def chapter_name(number: int) -> str:
    return f"chapter-{number:05}.json"


def chapter_number(name: str) -> int:
    """0 for any other file."""
    return int(found[1]) if (found := _CHAPTER.fullmatch(name)) else 0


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


class Head(Value, frozen=True):
    chapter_size: Annotated[int, msgspec.Meta(ge=1)]
    full_chapters: tuple[int, ...]
    """The size in bytes of each. One more chapter, the open one, follows them."""


class _HeadFile(msgspec.Struct):
    head: dict[int, Head]


def read_head(folder: Path) -> Head:
    path = folder / HEAD
    data = read_bytes(path)
    skim(path, data)
    if head := decode(path, data, _HeadFile).head.get(1):
        return head
    raise Damaged(path, "has lost its record")


def write_head(folder: Path, head: Head) -> None:
    database = Database.blank(folder / HEAD)
    database.table("head").insert(msgspec.to_builtins(head))
    database.commit()
