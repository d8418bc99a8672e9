"""Files that only save time. One that is missing, spoilt or cannot be written is passed over."""

from contextlib import suppress
from pathlib import Path
from typing import TypeVar
from zlib import crc32

import msgspec

from gmdesk.base.errors import Refusal
from gmdesk.storage.disk import read_bytes, write_bytes

T = TypeVar("T")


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
