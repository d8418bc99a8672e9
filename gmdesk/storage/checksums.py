"""The checksums that chain a save's snapshots and entries. They show accidents, not forgery."""

from collections.abc import Iterable
from hashlib import sha256

import msgspec

_DIGITS = 16


def _number(text: str) -> int | str:
    """JSON tools disagree on how to spell a number: some write `1.0` as `1`."""
    number = float(text)
    return int(number) if number.is_integer() else repr(number)


_decode = msgspec.json.Decoder(float_hook=_number).decode
_encode = msgspec.json.Encoder(order="sorted").encode


def checksum(previous: str, document: bytes | msgspec.Raw) -> str:
    """Of a JSON document and all that came before it. Changing this changes the save format.

    It is of what the document says, so spacing, escapes and the order of keys do not count. It
    does not pass through our own types, so a field that they gain later does not count either.
    """
    return sha256(previous.encode() + _encode(_decode(document))).hexdigest()[:_DIGITS]


def chained(previous: str, documents: Iterable[object]) -> tuple[str, ...]:
    """The checksum of each of these documents, which are about to be written."""
    checksums = []
    for document in documents:
        previous = checksum(previous, msgspec.json.encode(document))
        checksums.append(previous)
    return tuple(checksums)
