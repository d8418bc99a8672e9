"""All that a game has to read: its adventure, the GM's own pages and the notebook.

The parsers are imported where they are used, since the first screen mostly does without them.
"""

from collections.abc import Callable, Hashable
from pathlib import Path

from gmdesk.adventure.adventure import Adventure, Finding, Scene, no_adventure, scene_index
from gmdesk.adventure.sources import fingerprint
from gmdesk.base.errors import Refusal
from gmdesk.base.files import read_text
from gmdesk.base.text import clean
from gmdesk.base.values import Value, replace
from gmdesk.desk.memory_save import OpenSave
from gmdesk.desk.notes.live_page import LivePage, live_page
from gmdesk.engine.state.game import Game
from gmdesk.storage import pages as files
from gmdesk.storage.folder import ADVENTURES, PAGES


class _Read(Value, frozen=True):
    source: str
    stamp: Hashable
    adventure: Adventure


class Pages:
    """Nothing is read until it is asked for, and then only what has changed is read again."""

    def __init__(self, save: OpenSave, rules: str, adventure: Adventure | None = None) -> None:
        self._save, self._rules = save, rules
        self._read: dict[str, _Read] = {}
        """The adventure and the GM's own pages, each under the name of its folder in a save."""
        self._whole: tuple[str, Adventure] | None = None
        self._notebook = ""
        self._in_play: tuple[object, LivePage | None] | None = None
        """The scene in play, after what it was made from."""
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

    def in_play(self, game: Game) -> LivePage | None:
        """The scene in play or, before there is one, the first. None if there is no such page.

        It is the same object while nothing changes.
        """
        adventure, key = self.whole(game.adventure), game.scene_key
        sources = adventure, key, game.aloud
        if self._in_play is None or self._in_play[0] != sources:
            scene = (
                scene_index(adventure).by_key.get(key) if key else next(iter(adventure.story), None)
            )
            self._in_play = sources, live_page(scene, adventure, game) if scene else None
        return self._in_play[1]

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
        """Where an adventure is read from. The GM's copy of a bundled one keeps its name and its
        ticks."""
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
