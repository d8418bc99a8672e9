"""The page that the screen opens on, already parsed, so that it need not wait for the adventure."""

from pathlib import Path

from gmdesk.adventure.content.blocks import Block, NextScene
from gmdesk.base.values import Value
from gmdesk.storage.caches import read_cache, write_cache

CACHE = "page.cache"


class CachedPage(Value, frozen=True):
    digest: str
    """Of all that the page depends on. It is of no use once that has changed."""
    key: str
    title: str
    name: str
    blocks: tuple[Block, ...]
    offered: frozenset[str]
    """The inline code in it that is a command."""
    following: NextScene | None
    aloud: int


def read_page(folder: Path) -> CachedPage | None:
    return read_cache(folder / CACHE, CachedPage)


def write_page(folder: Path, page: CachedPage) -> None:
    if page != read_page(folder):
        write_cache(folder / CACHE, page)
