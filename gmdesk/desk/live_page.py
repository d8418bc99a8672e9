"""A page with all that the screen needs to draw it, parsed afresh or from the save's cache."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice

from gmdesk.adventure.adventure import Adventure, Scene
from gmdesk.adventure.content.blocks import Block, InlineCode, NextScene, inlines_in
from gmdesk.base.values import Value
from gmdesk.commands.system import commands_of
from gmdesk.desk.page_commands import is_live
from gmdesk.engine.game import Game
from gmdesk.storage.page_cache import CachedPage

_MOST_BLOCKS_CACHED = 300


class LivePage(Value, frozen=True):
    """A scene, or the notebook."""

    key: str
    title: str
    name: str
    """By which a command knows it."""
    blocks: Callable[[], Iterable[Block]]
    offers: Callable[[str], bool]
    """Whether some inline code in it is a command that the GM may choose."""
    following: NextScene | None
    aloud: int
    """The number of the passage that is on the players' screen, if one is."""


def offers(game: Game, code: str) -> bool:
    return is_live(commands_of(game), code)


def live_page(scene: Scene, adventure: Adventure, game: Game) -> LivePage:
    from gmdesk.adventure.parse import parse_scene, passages  # A cached page needs no parser.

    spoken = passages(scene, adventure) if game.aloud else []
    later = adventure.scenes[adventure.pages.index(scene) + 1 :]
    return LivePage(
        scene.key,
        scene.title,
        scene.name,
        partial(parse_scene, scene, adventure),
        partial(offers, game),
        NextScene(later[0].key, later[0].title) if later else None,
        spoken.index(game.aloud) + 1 if game.aloud in spoken else 0,
    )


def to_cache(page: LivePage, digest: str) -> CachedPage | None:
    """None for a page so long that parsing all of it would hold up quitting."""
    blocks = tuple(islice(page.blocks(), _MOST_BLOCKS_CACHED + 1))
    if len(blocks) > _MOST_BLOCKS_CACHED:
        return None
    links = (inline.link for block in blocks for inline in inlines_in(block))
    codes = (link.text for link in links if isinstance(link, InlineCode))
    offered = frozenset(filter(page.offers, codes))
    return CachedPage(
        digest, page.key, page.title, page.name, blocks, offered, page.following, page.aloud
    )


def from_cache(page: CachedPage) -> LivePage:
    return LivePage(
        page.key,
        page.title,
        page.name,
        lambda: page.blocks,
        lambda code: code in page.offered,
        page.following,
        page.aloud,
    )
