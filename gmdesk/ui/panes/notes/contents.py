"""What the Notes tab has to show: the adventure's pages, and those that play writes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from rich.text import Text

from gmdesk.adventure.adventure import NOTEBOOK, Scene, scene_index
from gmdesk.adventure.search import search
from gmdesk.adventure.sources import bundled
from gmdesk.base.errors import Refusal
from gmdesk.desk import Desk
from gmdesk.desk.notes.live_page import live_page, offers
from gmdesk.ui.dialogs.menu import Option
from gmdesk.ui.drawing import with_code
from gmdesk.ui.panes.notes.campaign_pages import (
    SUBJECT,
    TITLES,
    CampaignPages,
    key_of,
)
from gmdesk.ui.panes.notes.page import Reading, scene_reading
from gmdesk.ui.panes.notes.scene_list import LIBRARY
from gmdesk.world.names import known_names

_MAX_FINDINGS = 3


def is_campaign_page(key: str) -> bool:
    return key in TITLES or key.startswith(SUBJECT)


class Contents:
    """A page is known by its key."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._campaign_pages = desk, CampaignPages(desk)
        self.adventure = desk.pages.whole(desk.game.adventure)
        # The desk's welcome has told of the adventure's own problems, but not of the save's pages.
        folder = desk.save.folder and desk.save.folder.resolve()
        problems = self.adventure.problems
        self._reported = {it for it in problems if not (folder and it.file.is_relative_to(folder))}

    def read_again(self) -> None:
        self.adventure = self._desk.pages.whole(self._desk.game.adventure)

    def scene(self, key: str) -> Scene | None:
        """For a subject, the start of its own page."""
        if dossier := self._campaign_pages.dossier(key):
            return next(iter(dossier.scenes()), None)
        return (
            self.adventure.notebook
            if key == NOTEBOOK
            else scene_index(self.adventure).by_key.get(key)
        )

    def shown_as(self, key: str) -> str:
        """A part of a subject's own page is shown with all that play has gathered."""
        scene = scene_index(self.adventure).by_key.get(key)
        own = (
            it
            for it in self.adventure.subjects
            if scene and (it.file, it.name) == (scene.file, scene.subject)
        )
        page = next(own, None) if scene and scene.subject else None
        return key_of(page.kind, page.name) if page else key

    def reading(self, key: str) -> Reading | None:
        game, written = self._desk.game, self._campaign_pages
        if is_campaign_page(key):
            return Reading(written.title(key), partial(written.blocks, key), partial(offers, game))
        scene = self.scene(key)
        return scene_reading(live_page(scene, self.adventure, game), game) if scene else None

    def sources(self, key: str) -> object:
        """All that a page is drawn from. It needs drawing again only when this changes."""
        desk, game = self._desk, self._desk.game
        if is_campaign_page(key):
            return desk.save.last, self.adventure
        return self.adventure, known_names(desk.atlas), game.scene_key, game.aloud

    def advice(self) -> list[Text]:
        """What stands in place of a page when there is none."""
        names = [each.name for each in bundled() if each.rules == self._desk.game.rules_name]
        advice = [
            "`new scene TITLE` opens a page for you to write.",
            *(f"`adventure {name}` opens a bundled adventure." for name in names[:1]),
            "`adventure PATH` opens one from your own files.",
            "",
            "The notebook, on the left, is always here.",
        ]
        problems = self.adventure.problems
        why = problems[0].message if problems else "This game has no scenes yet."
        return [Text(why), Text(), *map(with_code, advice)]

    def take_new_errors(self) -> str:
        """The errors in the pages that have not been reported yet."""
        problems = self.adventure.problems
        new = [each for each in problems if each not in self._reported and each.level == "error"]
        self._reported = set(problems)
        return "\n".join(map(str, new[:_MAX_FINDINGS])) if self.adventure.scenes else ""

    def search(self, words: str) -> list[Option]:
        """Each option's value is a line's number, a space and a page's key."""
        if not words:
            return []
        found = [*self._campaign_pages.search(words)]
        found += [
            (hit.scene.key, hit.line, hit.scene.subject or hit.scene.title, hit.excerpt)
            for hit in search(self.adventure, words)
        ]
        return [Option(title, f"{line} {key}", text) for key, line, title, text in found]

    def file_to_edit(self, key: str, say: Callable[[str], object]) -> Path:
        """A bundled adventure is copied into the save first, and `say` tells the GM so."""
        if key == LIBRARY:
            raise Refusal("To change a creature, edit its file, and then: library add FILE")
        if is_campaign_page(key) and not self.scene(key):
            raise Refusal(
                "This page writes itself from play. Add to it with note, or with describe."
            )
        if not (scene := self.scene(key)):
            raise Refusal("There is no page to edit. Write one: new scene TITLE")
        if key == NOTEBOOK:
            return scene.file
        file = self._desk.pages.editable(self.adventure, scene)
        if file != scene.file:
            self.read_again()
            say(f"This save now plays your own copy: {self.adventure.folder}")
        return file
