"""Stored JSON: which format it is in, the values that it holds, and its checksums."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from gmdesk.base.errors import Refusal
from gmdesk.base.text import shortened
from gmdesk.engine.history.entry import Entry, Snapshot
from gmdesk.engine.state.installed import decode_hook
from gmdesk.storage import format2
from gmdesk.storage.errors import Damaged

FORMAT = 3
"""Most documents of format 2 are decoded as they stand. See `format2` for the rest."""
OLDEST_FORMAT = 1
"""Its values have other shapes, and it has no checksums. See `format1`."""
_CHECKSUM_DIGITS = 16

T = TypeVar("T")


def decode(stored: bytes | msgspec.Raw, shape: type[T], version: int = FORMAT) -> T:
    """Every saved value is built here or in `convert`. `version` is the format that it is in."""
    if version == OLDEST_FORMAT:
        return convert(msgspec.json.decode(stored), shape, version)
    try:
        return msgspec.json.decode(stored, type=shape, dec_hook=decode_hook)
    except msgspec.ValidationError:
        if shape not in (Entry, Snapshot):
            raise
        return convert(msgspec.json.decode(stored), shape)


def convert(document: Any, shape: type[T], version: int = FORMAT) -> T:
    """As `decode`, for JSON that has been parsed already."""
    if version == OLDEST_FORMAT:
        from gmdesk.storage.format1 import translated

        document = translated(document, shape)
    try:
        return msgspec.convert(document, shape, str_keys=True, dec_hook=decode_hook)
    except msgspec.ValidationError as fault:
        try:
            document = format2.translated(document)
        except (TypeError, ValueError):
            raise fault from None
    return msgspec.convert(document, shape, str_keys=True, dec_hook=decode_hook)


@contextmanager
def decoding(path: Path, data: bytes = b"") -> Iterator[None]:
    """Turns a failure to decode a file, or a part of it, into a refusal that names the file."""
    try:
        yield
    except msgspec.ValidationError as error:
        fault = f"holds something that a save cannot ({shortened(str(error), 200)})"
        raise Damaged(path, fault) from error
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Damaged(path, _unreadable(data, error)) from error


def _unreadable(data: bytes, error: Exception) -> str:
    try:
        if not data.decode().strip():
            return "is empty"
    except UnicodeDecodeError:
        return "is not UTF-8 text"
    return "is cut short" if "truncated" in str(error) else f"is not readable ({error})"


class _Format(msgspec.Struct):
    format: int


class _AnyFile(msgspec.Struct):
    """This much is the same in every file of every format."""

    about: dict[int, _Format]


def format_of(path: Path, data: bytes) -> int:
    """Checks that a file is whole JSON in a format that we read, without building what it holds."""
    with decoding(path, data):
        about = decode(data, _AnyFile).about.get(1)
    if about is None:
        raise Damaged(path, "does not say which format it is in")
    if about.format > FORMAT:
        newer = f"{path} is in save format {about.format}, from a newer gmdesk."
        raise Refusal(f"{newer} Update gmdesk to open it.")
    if about.format < OLDEST_FORMAT:
        raise Damaged(path, f"claims to be in format {about.format}, which does not exist")
    return about.format


def _canonical_number(text: str) -> int | str:
    """JSON tools disagree on how to spell a number: some write `1.0` as `1`."""
    number = float(text)
    return int(number) if number.is_integer() else repr(number)


_parse = msgspec.json.Decoder(float_hook=_canonical_number).decode
_canonical = msgspec.json.Encoder(order="sorted").encode


def checksum(previous: str, document: object) -> str:
    """Covers a document and, through `previous`, all before it. It shows accidents, not forgery.

    Spacing, escapes and the order of keys do not count. The document does not pass through our own
    types, so neither does a field that they gain later. Changing this changes the save format.
    """
    stored = document if isinstance(document, msgspec.Raw) else msgspec.json.encode(document)
    return sha256(previous.encode() + _canonical(_parse(stored))).hexdigest()[:_CHECKSUM_DIGITS]
