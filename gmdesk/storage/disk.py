"""Bytes to and from the disk: whole, synced, and patient with a file that is briefly busy."""

import codecs
import errno
import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

import filelock

from gmdesk.base.errors import Refusal
from gmdesk.storage.errors import Damaged, trying_to

_READ_SECONDS = 2
_WRITE_SECONDS = 5
_PAUSE_SECONDS = 0.01
_NOT_SUPPORTED = (errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL, errno.ENOTTY)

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
            return _patiently(path.read_bytes, _READ_SECONDS).removeprefix(codecs.BOM_UTF8)
        except FileNotFoundError:
            raise Damaged(path, "is missing") from None


def write_bytes(path: Path, data: bytes, *, private: bool = False, keep_mode: bool = False) -> None:
    """Writes a temporary file, syncs it and puts it in place: the old file stands until then."""
    # It does not end in `.json`, so one left behind by a kill is never taken for part of the save.
    draft = path.with_name(f".{path.stem}.tmp")
    with trying_to("write", path):
        try:
            if private or keep_mode:
                # It is the owner's alone from its first moment, which a leftover may not be.
                draft.unlink(missing_ok=True)
                draft.touch(0o600, exist_ok=False)
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                sync(file.fileno())
            if keep_mode:
                draft.chmod(stat.S_IMODE(path.stat().st_mode))
            rename(draft, path)
        except OSError:
            with suppress(OSError):
                draft.unlink()
            raise


def rename(source: Path, target: Path) -> None:
    """Renames a file or a folder, and syncs the change."""
    _patiently(lambda: source.replace(target), _WRITE_SECONDS)
    # The change has been made, so it must be acknowledged even where a folder cannot be synced.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            sync(folder)
        finally:
            os.close(folder)


def sync(descriptor: int) -> None:
    """Returns once what was written would outlast a power cut."""
    if sys.platform == "darwin":
        import fcntl

        # There `fsync` leaves the data in the drive's cache, yet some file systems offer no more.
        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            if error.errno not in _NOT_SUPPORTED:
                raise
    os.fsync(descriptor)


@contextmanager
def lock(folder: Path, in_use: str, seconds: float = 0) -> Iterator[None]:
    """The system holds it, so it goes when its process does. `in_use` is the refusal."""
    held = filelock.FileLock(folder / ".lock", seconds, thread_local=False, fallback_to_soft=False)
    with trying_to("lock", folder):
        try:
            held.acquire()
        except filelock.Timeout:
            raise Refusal(in_use) from None
    try:
        yield
    finally:
        held.release()


def _patiently(action: Callable[[], T], seconds: float) -> T:
    """Windows denies access while a file is being replaced, and will not replace an open one.

    Python reports both as it does a lasting denial, so only waiting tells them apart.
    """
    for _ in range(round(seconds / _PAUSE_SECONDS)):
        with suppress(PermissionError):
            return action()
        time.sleep(_PAUSE_SECONDS)
    return action()
