"""All that a game has to read: its adventure, the GM's own pages and the notebook.

The parsers are imported where they are used, since the first screen mostly does without them.
"""

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from hashlib import sha256
from pathlib import Path

from gmdesk import __version__
from gmdesk.adventure.adventure import Adventure, Finding, Scene, no_adventure
from gmdesk.adventure.content.blocks import Block, InlineCode, NextScene, inlines_in
from gmdesk.adventure.sources import fingerprint
from gmdesk.base.errors import Refusal
from gmdesk.base.files import read_text
from gmdesk.base.text import clean
from gmdesk.base.values import Value, replace
from gmdesk.commands.system import commands_named
from gmdesk.desk.memory_save import OpenSave
from gmdesk.desk.page_commands import is_live
from gmdesk.storage import pages as files
from gmdesk.storage.folder import ADVENTURES, PAGES
from gmdesk.storage.page_cache import CachedPage, read_page


class _Read(Value, frozen=True):
    source: str
    stamp: Hashable
    adventure: Adventure


class LivePage(Value, frozen=True):
    """A scene or the notebook, with all that is needed to draw it."""

    key: str
    title: str
    name: str
    """By which a command knows it."""
    blocks: Callable[[], Iterable[Block]]
    offers: Callable[[str], bool]
    """Whether some inline code in it is a command that the GM may choose."""
    following: NextScene | None


class Pages:
    """Nothing is read until it is asked for, and then only what has changed is read again."""

    def __init__(self, save: OpenSave, rules: str, adventure: Adventure | None = None) -> None:
        self._save, self._rules = save, rules
        self._read: dict[str, _Read] = {}
        """The adventure and the GM's own pages, each under the name of its folder in a save."""
        self._whole: tuple[str, Adventure] | None = None
        self._notebook = ""
        if adventure:
            source = adventure.source
            self._read[ADVENTURES] = _Read(source, fingerprint(source), adventure)

    def whole(self, source: str) -> Adventure:
        """The adventure with the GM's own pages. What cannot be read is among its problems."""
        if self._whole is None or self._whole[0] != source:
            from gmdesk.adventure.own_pages import joined

            adventure, self._notebook = no_adventure(self._rules), self._notebook_now()
            if source:
                adventure = self._part(ADVENTURES, self._place_of(source), self._or_why_not)
            self._whole = source, joined(adventure, self._own(), self._notebook)
        return self._whole[1]

    def live(self, source: str, key: str) -> LivePage | None:
        """None if there is no such page."""
        from gmdesk.adventure.parse import parse_scene

        adventure = self.whole(source)
        if not (scene := next((each for each in adventure.pages if each.key == key), None)):
            return None
        later = adventure.scenes[adventure.pages.index(scene) + 1 :]
        following = NextScene(later[0].key, later[0].title) if later else None
        blocks = partial(parse_scene, scene, adventure)
        return LivePage(key, scene.title, scene.name, blocks, self.offers, following)

    def offers(self, code: str) -> bool:
        return is_live(commands_named(self._rules), code)

    def cached(self, source: str, key: str) -> LivePage | None:
        """What `live` would give, with no parsing, if it was cached and nothing has changed."""
        page = read_page(self._save.folder) if self._save.folder else None
        if not (page and page.key == key and page.read_from == self._digest(source)):
            return None
        offers = page.offered.__contains__
        return LivePage(key, page.title, page.name, lambda: page.blocks, offers, page.following)

    def cache(self, source: str, key: str) -> None:
        """Keeps in the save the page that the screen will next open on."""
        if self._save.folder is None:
            return
        # The digest comes first, so that an edit made meanwhile only puts the cache out of use.
        digest = self._digest(source)
        self.notice_edits()
        if page := self.live(source, key):
            blocks = tuple(page.blocks())
            links = (inline.link for block in blocks for inline in inlines_in(block))
            codes = (link.text for link in links if isinstance(link, InlineCode))
            offered = frozenset(filter(page.offers, codes))
            self._save.cache_page(
                CachedPage(digest, key, page.title, page.name, blocks, offered, page.following)
            )

    def _digest(self, source: str) -> str:
        """Any file counts, and the notebook too: a page's links lead to their scenes and sheets."""
        adventure = fingerprint(self._place_of(source)) if source else None
        own = fingerprint(str(self._folder() / PAGES))
        sources = __version__, self._rules, source, adventure, own, self._notebook_now()
        return sha256(ascii(sources).encode()).hexdigest()

    def load(self, source: str) -> Adventure:
        """One adventure, afresh and alone. With no source it is the GM's own pages."""
        from gmdesk.adventure.load import load

        if not source:
            self.notice_edits()
            return self._own()
        return replace(load(self._place_of(source), self._rules), source=source)

    def notice_edits(self) -> bool:
        """True if anything has changed since it was read."""
        kept = {k: each for k, each in self._read.items() if fingerprint(each.source) == each.stamp}
        changed = len(kept) < len(self._read) or self._notebook_now() != self._notebook
        if changed:
            self._read, self._whole, self._notebook = kept, None, self._notebook_now()
        return changed

    def create(self, title: str, text: str) -> Path:
        file = files.create_page(self._folder() / PAGES, title, text)
        self.notice_edits()
        return file

    def editable(self, adventure: Adventure, scene: Scene) -> Path:
        """The file to edit. A bundled adventure is first copied into the save, and read there."""
        if adventure.editable or scene.own:
            return scene.file
        copy = self._folder() / ADVENTURES / adventure.source
        files.copy_adventure(adventure.folder, copy)
        self._whole = None
        return copy / scene.file.relative_to(adventure.folder)

    def read(self, file: Path) -> str:
        return read_text(file)

    def write(self, file: Path, text: str, base: str) -> str:
        """Gives the page as it now stands, with any change that was made since `base`."""
        return files.write_page(file, clean(text), base)

    def _folder(self) -> Path:
        if self._save.folder is None:
            raise Refusal("Pages are kept in a save, and this game has none: gmdesk play NAME")
        return self._save.folder.resolve()

    def _place_of(self, source: str) -> str:
        """The GM's copy of a bundled adventure stands in for it, so its ticks stay as they are."""
        if self._save.folder and (copy := self._folder() / ADVENTURES / source).is_dir():
            return str(copy)
        return source

    def _own(self) -> Adventure:
        from gmdesk.adventure.own_pages import load_own_pages

        if self._save.folder is None:
            return no_adventure(self._rules)
        folder = (self._folder() / PAGES).resolve()
        return self._part(PAGES, str(folder), lambda _: load_own_pages(folder, self._rules))

    def _part(self, name: str, source: str, read: Callable[[str], Adventure]) -> Adventure:
        if name not in self._read or self._read[name].source != source:
            self._read[name] = _Read(source, fingerprint(source), read(source))
        return self._read[name].adventure

    def _or_why_not(self, source: str) -> Adventure:
        from gmdesk.adventure.load import load

        try:
            return load(source, self._rules)
        except Refusal as refusal:
            return no_adventure(self._rules, (Finding(Path(source), 1, str(refusal)),))

    def _notebook_now(self) -> str:
        try:
            return self._save.notebook()
        except Refusal:  # Writing in it says what is wrong.
            return self._notebook
