"""Finding one's way about an adventure: its scenes, links, search and the way back."""

from contextlib import suppress
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult

from gmdesk.adventure.adventure import Adventure, Scene
from gmdesk.adventure.content import blocks as pages
from gmdesk.adventure.search import search
from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold
from gmdesk.desk import Desk
from gmdesk.engine.installed import rules_named
from gmdesk.ui.character_sheet import headline, unseated_lines
from gmdesk.ui.dialogs.menu import Menu, Option
from gmdesk.ui.dialogs.pager import Pager
from gmdesk.ui.drawing import clickable, with_code
from gmdesk.ui.messages import Offer, Say
from gmdesk.ui.shortcuts import Shortcut
from gmdesk.ui.tabs.base import Tab
from gmdesk.ui.tabs.notes.editing import edit_page
from gmdesk.ui.tabs.notes.notebook import Notebook
from gmdesk.ui.tabs.notes.page import Followed, PagePane
from gmdesk.ui.tabs.notes.scene_list import NOTEBOOK, SceneList
from gmdesk.ui.tabs.notes.typesetting import Offering

_SECONDS_BETWEEN_LOOKS = 1.0


class NotesTab(Tab):
    BINDINGS: ClassVar = [
        Shortcut("back", "backspace", "back", "view back", "Notes: go back", "Back"),
        Shortcut("search", "/", "search", "view search", "Notes: search", "Search"),
        Shortcut(
            "next-scene", "]", "screen.step(1)", "view next", "Notes: the next scene", "Scene"
        ),
        Shortcut(
            "previous-scene", "[", "screen.step(-1)", "view previous", "Notes: the scene before"
        ),
        Shortcut("edit", "ctrl+e,ctrl+o", "edit", "view source", "Notes: open in $EDITOR", "Edit"),
    ]
    DEFAULT_CSS = """
    NotesTab { layout: horizontal; }
    NotesTab > SceneList { width: 30%; max-width: 34; height: 100%; }
    NotesTab > PagePane, NotesTab > Notebook { width: 1fr; height: 100%; }
    """

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._adventure: Adventure | None = None
        self._key = ""
        self._scene_in_play = desk.game.scene_key
        self._trail: list[tuple[str, int]] = []
        self._scene_list, self._page = SceneList(), PagePane(desk.system.commands())
        self._notebook: Notebook | None = None

    def compose(self) -> ComposeResult:
        yield self._scene_list
        yield self._page

    def on_mount(self) -> None:
        place = "", 0
        with suppress(Refusal):
            place = self.desk.save.reading_position()
        self._load(*place)
        self.set_interval(_SECONDS_BETWEEN_LOOKS, self._look_around)

    @property
    def _scene(self) -> Scene | None:
        scenes = self._adventure.scenes if self._adventure else ()
        return next((scene for scene in scenes if scene.key == self._key), None)

    def _load(self, key: str, line: int) -> None:
        try:
            self._adventure = self.desk.adventure()
        except Refusal as refusal:
            self._adventure = None
            advice = [
                "`adventure blackoon` opens a bundled one, and `adventure PATH` your own.",
                "",
                "The notebook, on the left, is always here.",
            ]
            self._page.advise([Text(), Text(str(refusal)), Text(), *map(with_code, advice)])
        keys = [scene.key for scene in self._adventure.scenes] if self._adventure else []
        if key not in (*keys, NOTEBOOK):
            key, line = next((each for each in (self._scene_in_play, *keys) if each in keys), ""), 0
        self._go(key, line)

    def _look_around(self) -> None:
        if self.display:
            self._remember_place()
            if self.desk.notice_edits():
                self._load(self._key, self._page.source_line)

    def _remember_place(self) -> None:
        with suppress(Refusal):  # The next command reports a disk that is failing.
            self.desk.save.set_reading_position(self._key, self._page.source_line)

    def _go(self, key: str, line: int = 0) -> None:
        had_focus = self.has_focus_within
        if key == NOTEBOOK and self._notebook is None:
            try:
                self._notebook = Notebook(self.desk)
            except Refusal as refusal:
                self.post_message(Say(str(refusal), ok=False))
                return
            self.mount(self._notebook)
        self._key = key
        if self._notebook:
            self._notebook.display = key == NOTEBOOK
        self._page.display = key != NOTEBOOK
        if self._adventure and (scene := self._scene):
            self._page.open(self._adventure, scene, line)
        self._scene_list.show_scenes(self._adventure, self.desk.game, key)
        if had_focus:
            self.enter()

    def _jump(self, key: str, line: int = 0) -> None:
        self._trail.append((self._key, self._page.source_line))
        self._go(key, line)

    def show_game(self) -> None:
        game = self.desk.game
        source = self._adventure.source if self._adventure else ""
        if self.desk.notice_edits() or game.adventure != source:
            self._load(self._key, self._page.source_line)
        if game.scene_key != self._scene_in_play:
            self._scene_in_play = game.scene_key
            if game.scene_key and game.scene_key != self._key:
                self._jump(game.scene_key)
        if self._notebook:
            with suppress(Refusal):  # Saving it says what is wrong.
                self._notebook.catch_up()
        self._scene_list.show_scenes(self._adventure, game, self._key)

    def enter(self) -> None:
        (self._notebook if self._notebook and self._key == NOTEBOOK else self._page).focus()

    def step(self, by: int) -> None:
        keys = self._scene_list.keys
        self._go(keys[(keys.index(self._key) + by) % len(keys)] if self._key in keys else NOTEBOOK)

    def turn_page(self, by: int) -> None:
        if self._notebook and self._key == NOTEBOOK:
            self._notebook.scroll_relative(y=by * (self.size.height - 1), animate=False)
        else:
            self._page.turn_page(by)

    def put_away(self) -> None:
        if self._notebook:
            self._notebook.save()
        self._remember_place()

    def may_leave(self) -> bool:
        if self.display:
            self._remember_place()
        return not self._notebook or self._notebook.may_leave()

    def close(self) -> str:
        if self.styles.display != "none":
            self._remember_place()
        return self._notebook.save_at_the_end() if self._notebook else ""

    def on_option_list_option_selected(self, event: SceneList.OptionSelected) -> None:
        if (key := self._scene_list.keys[event.option_index]) == NOTEBOOK:
            self.action_notebook()
        else:
            self._jump(key)

    def on_followed(self, event: Followed) -> None:
        match event.target:
            case Offering(line):
                self.post_message(Offer(line))
            case pages.ToScene(key):
                self._jump(key)
            case pages.ToCast(name):
                self._show_sheet(name)

    def _show_sheet(self, name: str) -> None:
        known = (*self._adventure.cast, *self._adventure.party) if self._adventure else ()
        sheet = next(each for each in known if fold(each.name) == fold(name))
        rules = rules_named(sheet.rules)({}, known)
        seat = f"add {self.desk.system.commands().quoted(sheet.name)}"

        def draw(typed: str, width: int) -> list[Text]:
            offer = Text.assemble(" ", clickable(Text(f"‹{seat}›", "live"), seat))
            return [*unseated_lines(rules, sheet, width), Text(), offer]

        def chosen(line: str | None) -> None:
            if line:
                self.post_message(Offer(line))

        self.app.push_screen(Pager(sheet.name + headline(rules, sheet), draw), chosen)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "notebook":
            return True
        # In the notebook these keys are for typing. From the bar, `view` can still ask for them.
        typing = self._notebook is not None and self._notebook.has_focus
        return self._adventure is not None and not typing

    def action_notebook(self) -> None:
        if self._key != NOTEBOOK:
            self._jump(NOTEBOOK)
        self.enter()

    def action_back(self) -> None:
        if self._trail:
            self._go(*self._trail.pop())
        else:
            self.post_message(Say("There is no page to go back to.", ok=False))

    def action_search(self, typed: str = "") -> None:
        if not (adventure := self._adventure):
            return

        def hits(words: str) -> list[Option]:
            found = search(adventure, words) if words else []
            return [
                Option(hit.scene.title, f"{hit.line} {hit.scene.key}", hit.excerpt) for hit in found
            ]

        def chosen(place: str | None) -> None:
            if place:
                line, _, key = place.partition(" ")
                self._jump(key, int(line))

        menu = Menu(f"Search {adventure.title}", hits, free="Words to find", typed=typed)
        self.app.push_screen(menu, chosen)

    def action_edit(self) -> None:
        if not self._adventure or not (scene := self._scene):
            self.post_message(Say("Open a page of the adventure first.", ok=False))
            return
        try:
            edit_page(self.app, self._adventure, scene)
        except Refusal as refusal:
            self.post_message(Say(str(refusal), ok=False))
        self.show_game()
