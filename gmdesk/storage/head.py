"""The head record: how many chapters to expect, and which version of each."""

from pathlib import Path
from typing import Annotated

import msgspec

from gmdesk.base.values import Value
from gmdesk.storage.disk import read_bytes
from gmdesk.storage.faults import Damaged
from gmdesk.storage.files import FIRST_WITH_CHECKSUMS, Database, decode, format_of

HEAD = "head.json"
CHAPTER_SIZE = 100


class Head(Value, frozen=True):
    chapter_size: Annotated[int, msgspec.Meta(ge=1)]
    full_chapters: tuple[int, ...]
    """The size in bytes of each. One more chapter, the open one, follows them."""
    checksums: tuple[str, ...] = ()
    """The last checksum of each full chapter."""


class _HeadFile(msgspec.Struct):
    head: dict[int, Head]


def read_head(folder: Path) -> tuple[Head, int]:
    """With its format, which is the save's: an upgrade rewrites the head last."""
    path = folder / HEAD
    data = read_bytes(path)
    version = format_of(path, data)
    head = decode(path, data, _HeadFile).head.get(1)
    if head is None:
        raise Damaged(path, "has lost its record")
    if len(head.checksums) != (len(head.full_chapters) if version >= FIRST_WITH_CHECKSUMS else 0):
        raise Damaged(path, "has checksums that do not fit its chapters")
    return head, version


def write_head(folder: Path, head: Head) -> None:
    database = Database.blank(folder / HEAD)
    database.table("head").insert(msgspec.to_builtins(head))
    database.commit()
