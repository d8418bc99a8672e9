"""One TinyDB file of a save: read whole and checked, or replaced whole."""

import codecs
import json
import os
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec
from tinydb import TinyDB
from tinydb.middlewares import CachingMiddleware
from tinydb.storages import Storage

from gmdesk.base.text import shortened
from gmdesk.storage.faults import Damaged, NewerFormat, trying_to

FORMAT = 1
_RETRY_SECONDS = (0.005, 0.02, 0.05, 0.2)

T = TypeVar("T")


class Stamp(NamedTuple):
    """Enough to tell that a file has changed, without reading it."""

    inode: int
    modified: int
    size: int


def stamp(path: Path | str) -> Stamp | None:
    try:
        status = os.stat(path)  # noqa: PTH116  (a Path for each of 1,000 chapters slows opening)
    except OSError:
        return None
    return Stamp(status.st_ino, status.st_mtime_ns, status.st_size)


def read_bytes(path: Path) -> bytes:
    with trying_to("read", path):
        try:
            return path.read_bytes().removeprefix(codecs.BOM_UTF8)
        except FileNotFoundError:
            raise Damaged(path, "is missing") from None


class _About(msgspec.Struct):
    format: int


class _AnyFile(msgspec.Struct):
    """All that every format promises."""

    about: dict[int, _About]


def skim(path: Path, data: bytes) -> None:
    """Checks that a file is whole JSON in our format, without building what it holds."""
    about = decode(path, data, _AnyFile).about.get(1)
    if about is None:
        raise Damaged(path, "does not say which format it is in")
    if about.format > FORMAT:
        raise NewerFormat(path, about.format)
    if about.format != FORMAT:
        raise Damaged(path, f"claims to be in format {about.format}, which does not exist")


def decode(path: Path, data: bytes, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=shape)
    except msgspec.ValidationError as error:
        if shape is not _AnyFile:
            skim(path, data)  # It may only be newer.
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
    """Writes a temporary file, syncs it and puts it in place: the old file stands until then."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def read(self) -> dict[str, dict[str, Any]]:
        data = read_bytes(self._path)
        skim(self._path, data)
        return decode(self._path, data, dict[str, dict[str, dict[str, Any]]])

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        # Not `.json`, so that one left behind by a kill is never taken for part of the save.
        draft = self._path.with_name(f".{self._path.stem}.tmp")
        with trying_to("write", self._path):
            encoded = _ascii(msgspec.json.encode(data))
            try:
                with draft.open("wb") as file:
                    file.write(encoded)
                    file.flush()
                    os.fsync(file.fileno())
                _replace(draft, self._path)
            except OSError:
                with suppress(OSError):
                    draft.unlink()
                raise
        sync_folder(self._path.parent)


def _ascii(data: bytes) -> bytes:
    """Stock TinyDB reads in the locale's encoding, and only ASCII is the same in all of them."""
    return data if data.isascii() else data.decode().encode("ascii", "gmdesk.json")


def _escape(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return json.dumps(error.object[error.start : error.end])[1:-1], error.end


# Several times quicker than a regular expression, which would be most of the cost of a command.
codecs.register_error("gmdesk.json", _escape)


def _replace(draft: Path, path: Path) -> None:
    # Windows refuses for as long as a reader has the file open, which is only a moment.
    for seconds in _RETRY_SECONDS:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(seconds)
    draft.replace(path)


def sync_folder(folder: Path) -> None:
    """Makes a rename outlast a power cut, where the system can.

    It never fails: the new file is already in place, so the change must be acknowledged.
    """
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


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
