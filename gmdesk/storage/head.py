"""The head and the end: two small records that say what the chapters should hold."""

import os
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec

from gmdesk.base.values import Value
from gmdesk.engine.state import installed
from gmdesk.storage.database import Database
from gmdesk.storage.disk import read_bytes, write_bytes
from gmdesk.storage.documents import FORMAT, OLDEST_FORMAT, checksum
from gmdesk.storage.errors import Damaged

HEAD = "head.json"
END = "end.json"
CHAPTER_SIZE = 100
_END_LENGTH = 160
_END_ATTEMPTS = 3
_RULES = re.compile(rb'"rules(?:_name)?"\s*:\s*"([\w.-]+)"')


class Head(Value, frozen=True):
    chapter_size: Annotated[int, msgspec.Meta(ge=1)]
    full_chapters: tuple[int, ...]
    """The size in bytes of each. One more chapter, the last, follows them."""
    checksums: tuple[str, ...] = ()
    """The last checksum of each full chapter."""
    rules: str = ""
    package: str = ""
    """What to install to get the rules."""
    crcs: tuple[int, ...] = ()
    """Of each full chapter's bytes, when it was last found to be whole."""

    def crc(self, chapter: int) -> int | None:
        return self.crcs[chapter - 1] if chapter <= len(self.crcs) else None


def read_head(folder: Path) -> tuple[Head, int]:
    """Also gives the save's format. It refuses a save whose game cannot be played here."""
    path = folder / HEAD
    database = Database(path)
    try:
        version, head = database.format(), database.decoded("head", Head).get(1)
        if head is None:
            raise Damaged(path, "has lost its record")
        if len(head.checksums) != (0 if version == OLDEST_FORMAT else len(head.full_chapters)):
            raise Damaged(path, "has checksums that do not fit its chapters")
    except Damaged:
        _require_rules(folder)
        raise
    if not installed.is_installed(head.rules):
        _require_rules(folder, head.rules, head.package)
        if head.rules:
            raise Damaged(path, "names other rules than its chapters do")
    else:
        installed.rules_named(head.rules)
    return head, version


def _require_rules(folder: Path, name: str = "", package: str = "") -> None:
    """The head may be lost, edited or too old to name the rules, so the chapters must bear it out.

    They are searched as text, as they may be damaged too and cannot be decoded without the game.
    """
    for path in sorted(folder.glob("chapter-*.json")):
        if names := Counter(_RULES.findall(read_bytes(path))):
            if name.encode() not in names:
                name = names.most_common(1)[0][0].decode()
            break
    if name and not installed.is_installed(name):
        raise installed.NotInstalled(name, package)


def write_head(folder: Path, head: Head) -> None:
    Database.blank(folder / HEAD, "head").commit_values("head", [head])


class End(Value, frozen=True):
    """The latest entry. It is written after its chapter, so it may be behind but never ahead."""

    entry: int
    checksum: str
    own_checksum: str
    """It covers the other two fields, so that a record that is half written is never believed."""


def read_end(path: Path) -> End | None:
    """None if it is missing or spoilt, which does not make the rest of a save any less whole."""
    # One attempt may catch the writer halfway through overwriting it.
    for _ in range(_END_ATTEMPTS):
        with suppress(Damaged):
            end = Database(path).decoded("end", End).get(1)
            if end and end.own_checksum == checksum(end.checksum, end.entry):
                return end
    return None


def create_end(folder: Path, entry: int, its_checksum: str) -> None:
    write_bytes(folder / END, _encoded_end(entry, its_checksum))


def update_end(folder: Path, entry: int, its_checksum: str) -> None:
    """Overwrites it in place, since a second synced write would double the cost of a command.

    It never fails, because the entry is already saved and must be acknowledged.
    """
    with suppress(OSError), open(folder / END, "wb", opener=_without_emptying) as file:
        file.write(_encoded_end(entry, its_checksum))
        file.truncate()  # An editor may have made it longer.


def _without_emptying(path: str, flags: int) -> int:
    return os.open(path, flags & ~os.O_TRUNC, 0o666)


def _encoded_end(entry: int, its_checksum: str) -> bytes:
    """It is always of one length, so that a power cut cannot leave the file's size out of step."""
    end = End(entry, its_checksum, checksum(its_checksum, entry))
    tables = {"about": {1: {"format": FORMAT}}, "end": {1: end}}
    return msgspec.json.encode(tables).ljust(_END_LENGTH)
