"""The campaign as it stood after some entry, so that opening a save need not read them all.

Only the entries count. A cache that is missing, spoilt or of another history is passed over.
"""

from contextlib import suppress
from typing import cast
from zlib import crc32

import msgspec

from gmdesk.base.errors import Refusal
from gmdesk.base.values import Value
from gmdesk.engine.campaign import Campaign, Shelves
from gmdesk.storage.chapter_log import ChapterLog
from gmdesk.storage.disk import read_bytes, write_bytes

CACHE = "campaign.cache"


class _Cache(Value, frozen=True):
    entry: int
    checksum: str
    """That entry's, which ties the cache to one history."""
    shelves: dict[str, dict[str, msgspec.Raw]]


def _first_line(data: bytes | memoryview) -> bytes:
    return b"%08x\n" % crc32(data)


def read_campaign(log: ChapterLog) -> tuple[int, Campaign]:
    """With the number of the entry after which it is as it is given."""
    with suppress(Refusal, msgspec.DecodeError):
        whole = memoryview(read_bytes(log.folder / CACHE))
        data = whole[len(_first_line(b"")) :]
        if whole[: -len(data)] == _first_line(data):
            cache = msgspec.json.decode(data, type=_Cache)
            if 0 < cache.entry <= log.last and cache.checksum == log.checksum(cache.entry):
                return cache.entry, Campaign(cast(Shelves, cache.shelves))
    return 0, Campaign()


def write_campaign(log: ChapterLog, campaign: Campaign) -> None:
    """As it stands after the last entry. A failure costs only time at the next opening."""
    stored = {"entry": log.last, "checksum": log.checksum(log.last), "shelves": campaign.shelves}
    data = msgspec.json.encode(stored)
    with suppress(Refusal):
        write_bytes(log.folder / CACHE, _first_line(data) + data)
