"""The campaign as it stood after some entry, so that opening a save need not read them all.

Only the entries count. A cache that is missing, spoilt or of another history is passed over.
"""

from contextlib import suppress
from pathlib import Path
from typing import Literal, TypeVar, cast
from zlib import crc32

import msgspec

from gmdesk.base.errors import Refusal
from gmdesk.base.values import Value
from gmdesk.engine.history.campaign import Campaign
from gmdesk.engine.history.shelves import Shelves
from gmdesk.storage.chapter_log import ChapterLog
from gmdesk.storage.disk import read_bytes, write_bytes
from gmdesk.storage.documents import FORMAT

CACHE = "campaign.cache"
T = TypeVar("T")


class _Cache(Value, frozen=True):
    entry: int
    checksum: str
    """That entry's, which ties the cache to one history."""
    shelves: dict[str, dict[str, msgspec.Raw]]
    format: Literal[3]
    """Its records are decoded as they stand, so an older cache is of no use."""


def read_campaign(log: ChapterLog) -> tuple[int, Campaign]:
    """With the number of the entry after which it is as it is given."""
    cache = read_cache(log.folder / CACHE, _Cache)
    with suppress(Refusal):
        if cache and 0 < cache.entry <= log.last and cache.checksum == log.checksum(cache.entry):
            return cache.entry, Campaign(cast(Shelves, cache.shelves))
    return 0, Campaign()


def write_campaign(log: ChapterLog, campaign: Campaign) -> None:
    """As it stands after the last entry. A failure costs only time at the next opening."""
    stored = {"entry": log.last, "checksum": log.checksum(log.last), "shelves": campaign.shelves}
    write_cache(log.folder / CACHE, stored | {"format": FORMAT})


def _first_line(data: bytes | memoryview) -> bytes:
    return b"%08x\n" % crc32(data)


def read_cache(path: Path, kind: type[T]) -> T | None:
    with suppress(Refusal, msgspec.DecodeError):
        whole = memoryview(read_bytes(path))
        data = whole[len(_first_line(b"")) :]
        if whole[: -len(data)] == _first_line(data):
            return msgspec.json.decode(data, type=kind)
    return None


def write_cache(path: Path, value: object) -> None:
    data = msgspec.json.encode(value)
    with suppress(Refusal):
        write_bytes(path, _first_line(data) + data)
