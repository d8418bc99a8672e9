"""One TinyDB file of a save: read whole and checked, or replaced whole."""

import codecs
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from tinydb import TinyDB
from tinydb.middlewares import CachingMiddleware
from tinydb.storages import Storage

from gmdesk.base.text import shortened
from gmdesk.storage.disk import read_bytes, write_bytes
from gmdesk.storage.faults import Damaged, NewerFormat, trying_to

FORMAT = 2
FIRST_WITH_CHECKSUMS = 2

T = TypeVar("T")


class _About(msgspec.Struct):
    format: int


class _AnyFile(msgspec.Struct):
    """All that every format promises."""

    about: dict[int, _About]


def format_of(path: Path, data: bytes) -> int:
    """Checks that a file is whole JSON in a format that we read, without building what it holds."""
    about = decode(path, data, _AnyFile).about.get(1)
    if about is None:
        raise Damaged(path, "does not say which format it is in")
    if about.format > FORMAT:
        raise NewerFormat(path, about.format)
    if about.format < 1:
        raise Damaged(path, f"claims to be in format {about.format}, which does not exist")
    return about.format


def decode(path: Path, data: bytes, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=shape)
    except msgspec.ValidationError as error:
        if shape is not _AnyFile:
            format_of(path, data)  # It may only be newer.
        raise misshapen(path, error) from error
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Damaged(path, _unreadable(data, error)) from error


def _unreadable(data: bytes, error: Exception) -> str:
    try:
        if not data.decode().strip():
            return "is empty"
    except UnicodeDecodeError:
        return "is not UTF-8 text"
    return "is cut short" if "truncated" in str(error) else f"is not readable ({error})"


def misshapen(path: Path, error: Exception) -> Damaged:
    return Damaged(path, f"holds something that a save cannot ({shortened(str(error), 200)})")


class AtomicStorage(Storage):
    """TinyDB's own storage writes in place, so a kill could leave half a file."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def read(self) -> dict[str, dict[str, Any]]:
        data = read_bytes(self._path)
        format_of(self._path, data)
        return decode(self._path, data, dict[str, dict[str, dict[str, Any]]])

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        with trying_to("write", self._path):
            encoded = _ascii(msgspec.json.encode(data))
        write_bytes(self._path, encoded)


def _ascii(data: bytes) -> bytes:
    """Stock TinyDB reads in the locale's encoding, and only ASCII is the same in all of them."""
    return data if data.isascii() else data.decode().encode("ascii", "gmdesk.json")


def _escape(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return json.dumps(error.object[error.start : error.end])[1:-1], error.end


# Several times quicker than a regular expression, which would be most of the cost of a command.
codecs.register_error("gmdesk.json", _escape)


class Database(TinyDB):
    """A file whose changes reach the disk together, at `commit`. Discard it if that fails."""

    def __init__(self, path: Path) -> None:
        self._pending = CachingMiddleware(AtomicStorage)  # type: ignore[no-untyped-call]
        super().__init__(path, storage=self._pending)

    @classmethod
    def blank(cls, path: Path, *tables: str, about: Mapping[str, Any] = {}) -> "Database":
        database = cls(path)
        database.storage.write({name: {} for name in ("about", *tables)})
        database.table("about").insert({"format": FORMAT, **about})
        return database

    def commit(self) -> None:
        self._pending.flush()  # type: ignore[no-untyped-call]
