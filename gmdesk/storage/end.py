"""The end record: how far the chain had come, kept outside the chapter that holds its end.

It is written after that chapter and is not synced, so it may be behind but is never ahead.
"""

import os
from contextlib import suppress
from pathlib import Path

import msgspec

from gmdesk.base.values import Value
from gmdesk.storage.checksums import chained
from gmdesk.storage.disk import read_bytes, write_bytes
from gmdesk.storage.faults import Damaged
from gmdesk.storage.files import FORMAT, decode, format_of

END = "end.json"
_LENGTH = 160
_READINGS = 3


class End(Value, frozen=True):
    entry: int
    checksum: str
    own_checksum: str
    """Of the other two fields, so that a record that is half written is never believed."""

    @classmethod
    def at(cls, entry: int, checksum: str) -> "End":
        return cls(entry, checksum, chained(checksum, [entry])[0])


class _EndFile(msgspec.Struct):
    end: dict[int, End]


def read_end(path: Path) -> End | None:
    """None if it is missing or spoilt, which does not make the rest of a save any less whole."""
    # A reading can overlap the writer's overwriting, and the next will not.
    for _ in range(_READINGS):
        with suppress(Damaged):
            data = read_bytes(path)
            format_of(path, data)
            end = decode(path, data, _EndFile).end.get(1)
            if end and end == End.at(end.entry, end.checksum):
                return end
    return None


def create_end(folder: Path, end: End) -> None:
    write_bytes(folder / END, _encoded(end))


def move_end(folder: Path, end: End) -> None:
    """Overwrites it in place, since a second synced write would double the cost of a command.

    It never fails, because the entry is already saved and must be acknowledged.
    """
    with suppress(OSError), open(folder / END, "wb", opener=_without_emptying) as file:
        file.write(_encoded(end))
        file.truncate()  # An editor may have made it longer.


def _without_emptying(path: str, flags: int) -> int:
    return os.open(path, flags & ~os.O_TRUNC, 0o666)


def _encoded(end: End) -> bytes:
    """Always of one length, so that a power cut cannot leave the file's size out of step."""
    tables = {"about": {1: {"format": FORMAT}}, "end": {1: end}}
    return msgspec.json.encode(tables).ljust(_LENGTH)
