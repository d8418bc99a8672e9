"""One writer at a time. The system holds the lock, so it goes when its process does."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gmdesk.base.errors import Refusal
from gmdesk.storage.faults import InUse, trying_to


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    import filelock  # It brings asyncio with it, which a reader need not wait for.

    lock = filelock.FileLock(folder / ".lock", blocking=False, thread_local=False)
    with trying_to("lock", folder):
        try:
            lock.acquire()
        except filelock.Timeout:
            raise InUse(folder) from None
        except NotImplementedError as error:
            raise Refusal(f"Cannot lock {folder}: its drive has no file locks.") from error
    try:
        yield
    finally:
        lock.release()
