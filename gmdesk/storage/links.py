"""The secrets of a save's shared pages. They are no part of the game, and no copy takes them."""

from pathlib import Path

import msgspec

from gmdesk.base.values import Value
from gmdesk.storage.disk import read_bytes, write_bytes

LINKS = "links.secret"


class Link(Value, frozen=True):
    seat: str
    """A PC's id; empty for the TV."""
    name: str
    secret: str
    as_of: int
    """The number of an entry after which that id had that name."""


class KeptLinks(Value, frozen=True):
    links: tuple[Link, ...] = ()
    """Also of those who have left the table, since they may come back."""
    address: tuple[str, int] | None = None
    """Where the save was last served."""
    authority: str = ""
    """The host and port that the links then named."""


def read_links(folder: Path) -> KeptLinks | None:
    """None if the file is damaged."""
    if not (folder / LINKS).exists():
        return KeptLinks()
    try:
        return msgspec.json.decode(read_bytes(folder / LINKS), type=KeptLinks)
    except (msgspec.DecodeError, UnicodeError):
        return None


def write_links(folder: Path, kept: KeptLinks) -> None:
    write_bytes(folder / LINKS, msgspec.json.encode(kept), private=True)
