"""Finding one's way about the pages: scenes, links, search, the editor and the way back."""

from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult

from gmdesk.adventure.adventure import NOTEBOOK, Scene
from gmdesk.adventure.content import blocks as pages
from gmdesk.base.errors import Refusal
from gmdesk.desk import Desk
from gmdesk.ui.dialogs.menu import Menu
from gmdesk.ui.messages import FillBar, Say
from gmdesk.ui.panes.base import SECONDS_BETWEEN_READINGS, Tab
from gmdesk.ui.panes.notes.campaign_pages import SUBJECT, key_of
from gmdesk.ui.panes.notes.cast_sheet import cast_sheet
from gmdesk.ui.panes.notes.contents import Contents, is_campaign_page
from gmdesk.ui.panes.notes.editor import EDIT_KEYS, Editor
from gmdesk.ui.panes.notes.editors import Editors
from gmdesk.ui.panes.notes.library_page import LibraryPage
from gmdesk.ui.panes.notes.outside_editor import edit_outside
from gmdesk.ui.panes.notes.page import Followed, PagePane
from gmdesk.ui.panes.notes.scene_list import LIBRARY, SceneList
from gmdesk.ui.panes.notes.typesetting import Offering, Target
from gmdesk.ui.shortcuts import Shortcut
from gmdesk.ui.widgets.key_row import key_for
from gmdesk.ui.widgets.text import Clicked
from gmdesk.world.names import known_names

_ROOM_FOR_BOTH = 110


class NotesTab(Tab):
    BINDINGS: ClassVar = [
        Shortcut("edit", EDIT_KEYS, "edit", "view edit", "Notes: edit, or see it live", "Edit"),
        Shortcut("back", "backspace", "back", "view back", "Notes: go back", "Back"),
        Shortcut("search", "/", "search", "view search", "Notes: search", "Search"),
        Shortcut(
            "next-scene", "]", "screen.step(1)", "view next", "Notes: the next scene", "Scene"
        ),
        Shortcut(
            "previous-scene", "[", "screen.step(-1)", "view previous", "Notes: the scene before"
        ),
        Shortcut("source", "ctrl+x", "source", "view source", "Notes: open in $EDITOR"),
    ]
    DEFAULT_CSS = """
    NotesTab { layout: horizontal; }
    NotesTab > SceneList { width: 30%; max-width: 34; height: 100%; }
    NotesTab > PagePane, NotesTab > Editor, NotesTab > LibraryPage { width: 1fr; height: 100%; }
    """

    def __init__(self, desk: Desk, first_place: tuple[str, int] | None) -> None:
        """With no `first_place` it opens where the GM left off."""
        super().__init__()
        self.desk, self._first_place = desk, first_place
        self._contents = Contents(desk)
        self._key = ""
        self._scene_in_play = desk.game.scene_key
        self._drawn_from: object = None
        self._trail: list[tuple[str, int]] = []
        self._scene_list, self._page = SceneList(), PagePane(desk, self._remark)
        self._library = LibraryPage(desk)
        self._editors = Editors(desk, self)
        self._is_browsing = not desk.game.scene_key
        """The GM is choosing a page, and not reading one."""

    def compose(self) -> ComposeResult:
        self._scene_list.display = self._is_browsing
        yield self._scene_list
        yield self._page
        self._library.display = False
        yield self._library

    def on_mount(self) -> None:
        place = "", 0
        with suppress(Refusal):
            place = self.desk.save.reading_position()
        self._go(*(self._first_place or place))
        self.set_interval(SECONDS_BETWEEN_READINGS, self._look_around)

    @property
    def _scene(self) -> Scene | None:
        return self._contents.scene(self._key)

    @property
    def _editor(self) -> Editor | None:
        return self._editors.current

    @property
    def bookmark(self) -> tuple[str, int]:
        return self._key, self._page.source_line

    def read_on_from(self, key: str, line: int) -> None:
        if key == self._key and not self._editor:
            self._page.go_to_line(line)

    def show_passage(self) -> None:
        if not self._editor:
            self._page.show_passage()

    def _remark(self) -> str:
        return "" if self._scene_list.display else f"{key_for(self.screen, 'step(1)')} other pages"

    def _browse(self, is_browsing: bool) -> None:
        """Unless there is room for both, the list of scenes folds away while a page is read."""
        self._is_browsing = is_browsing
        self._scene_list.display = is_browsing or self.size.width >= _ROOM_FOR_BOTH

    def on_resize(self) -> None:
        self._browse(self._is_browsing)

    def _look_around(self) -> None:
        if self.display:
            self._remember_place()
            self._catch_up()

    def _remember_place(self) -> None:
        with suppress(Refusal):  # The next command reports a disk that is failing.
            self.desk.save.set_reading_position(self._key, self._page.source_line)

    def _go(self, key: str, line: int = 0) -> None:
        """Shows a page live: this one or, if it is no more, the likeliest other."""
        had_focus = self.has_focus_within
        self._close_editor()
        if (shown := self._contents.shown_as(key)) != key:
            key, line = shown, 0
        keys = [scene.key for scene in self._contents.adventure.story]
        is_library = key == LIBRARY and self.desk.library.exists
        self._library.display, self._page.display = is_library, not is_library
        if key not in (*keys, NOTEBOOK) and not (is_library or is_campaign_page(key)):
            key, line = next((each for each in (self._scene_in_play, *keys) if each in keys), ""), 0
        self._key = key
        self._drawn_from = self._contents.sources(self._key)
        if is_library:
            self._library.catch_up()
        elif reading := self._contents.reading(self._key):
            self._page.open(reading, line)
        else:
            self._page.advise("Notes", self._contents.advice())
            self._browse(True)
        if key == NOTEBOOK and (notebook := self._scene) and not notebook.text:
            self._open_editor()  # There is nothing to see live.
        self._list_scenes()
        self._report_findings()
        if had_focus:
            self._take_focus()

    def _list_scenes(self) -> None:
        desk, scenes = self.desk, self._contents.adventure.story
        self._scene_list.show_scenes(scenes, desk.game, self._key, has_library=desk.library.exists)

    def _jump(self, key: str, line: int = 0) -> None:
        self._trail.append(self.bookmark)
        self._browse(False)
        self._go(key, line)

    def _report_findings(self) -> None:
        """It is called only for a live page, so never while the GM is halfway through a line."""
        if errors := self._contents.take_new_errors():
            self.post_message(Say(errors, ok=False))

    def _catch_up(self) -> None:
        """With the game, and with the pages on disk."""
        editor = self._editor
        if not (editor and editor.has_focus):  # Reading a long book again would hold up typing.
            self._contents.read_again()
        if editor:
            with suppress(Refusal):  # Saving it says what is wrong.
                editor.catch_up()
        elif self._key == LIBRARY:
            if self.desk.library.exists:
                self._library.catch_up()
            else:
                self._go("")
        elif (sources := self._contents.sources(self._key)) != self._drawn_from:
            if reading := self._contents.reading(self._key):
                self._drawn_from = sources
                self._page.revise(reading)
                self._report_findings()
            else:
                self._go(self._key)
        self._list_scenes()

    def show_game(self) -> None:
        self._catch_up()
        if (key := self.desk.game.scene_key) != self._scene_in_play:
            self._scene_in_play = key
            self._browse(not key)
            if key and key != self._key:
                self._jump(key)
            elif key and self._editor:
                self._see_it_live()

    def enter(self) -> None:
        self._browse(False)
        self._take_focus()

    def _take_focus(self) -> None:
        if self._key == LIBRARY:
            self._library.enter()
        else:
            (self._editor or self._page).focus()

    def step(self, by: int) -> None:
        keys, at = self._scene_list.keys, self._scene_list.highlighted
        self._browse(True)
        self._go(NOTEBOOK if at is None else keys[(at + by) % len(keys)])

    def turn_page(self, by: int) -> None:
        self._browse(False)
        if editor := self._editor:
            editor.scroll_relative(y=by * (self.size.height - 1), animate=False)
        elif self._key == LIBRARY:
            self._library.turn_page(by)
        else:
            self._page.turn_page(by)

    def put_away(self) -> None:
        self._editors.save()
        self._remember_place()

    def may_leave(self) -> bool:
        if self.display:
            self._remember_place()
        return self._editors.may_leave()

    def close(self) -> str:
        if self.styles.display != "none":
            self._remember_place()
        return self._editors.save_at_the_end()

    def on_option_list_option_selected(self, event: SceneList.OptionSelected) -> None:
        self._jump(self._scene_list.keys[event.option_index])
        self._browse(True)
        if self._editor:
            self.enter()

    def on_followed(self, event: Followed) -> None:
        event.stop()
        self.follow(event.target)

    def follow(self, target: Target) -> None:
        match target:
            case Offering(line):
                self.post_message(FillBar(line))
            case pages.ToScene(key):
                self._jump(key)
            case pages.ToSubject(name, kind):
                self._jump(key_of(kind, name))
            case pages.ToCast(name):
                if met := known_names(self.desk.atlas).whole(name):
                    self._jump(key_of("", met))
                elif name not in self.desk.cast() and self.desk.library.whole_name(name):
                    self.action_library(name)
                else:
                    self._show_sheet(name)

    def _show_sheet(self, name: str) -> None:
        def chosen(line: str | None) -> None:
            if line:
                self.post_message(FillBar(line))

        try:
            sheet = cast_sheet(name, self._contents.adventure, self.desk.system.commands())
        except Refusal as refusal:
            self.post_message(Say(str(refusal), ok=False))
        else:
            self.app.push_screen(sheet, chosen)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # In the editor and the library these keys are for typing. `view` can still ask for them.
        editor = self._editor
        return not ((editor and editor.has_focus) or self._library.has_focus_within)

    def action_scenes(self) -> None:
        self._browse(True)

    def on_clicked(self, event: Clicked) -> None:
        if event.value == "heading":
            self._browse(not self._is_browsing)

    def action_list(self, key: str) -> None:
        self._jump(key)

    def action_subject(self, kind_and_name: str) -> None:
        self._jump(SUBJECT + kind_and_name)

    def action_library(self, words: str = "") -> None:
        self._jump(LIBRARY)
        if words:
            self._library.look_for(words)
        self.enter()

    def action_notebook(self) -> None:
        self.action_write(NOTEBOOK)

    def action_back(self) -> None:
        if self._trail:
            self._go(*self._trail.pop())
        else:
            self.post_message(Say("There is no page to go back to.", ok=False))

    def action_search(self, typed: str = "") -> None:
        def chosen(place: str | None) -> None:
            if place:
                line, _, key = place.partition(" ")
                self._jump(key, int(line))

        title = f"Search {self._contents.adventure.title or 'the notes'}"
        self.app.push_screen(
            Menu(title, self._contents.search, free="Words to find", typed=typed), chosen
        )

    def action_write(self, key: str) -> None:
        """Opens a page in the editor, for the GM to go on from its end."""
        if key != self._key:
            self._jump(key)
        self._open_editor()
        if editor := self._editor:
            editor.go_to_line(None)
        self.enter()

    def action_edit(self) -> None:
        if self._editor:
            self._see_it_live()
        else:
            self._open_editor()
        self.enter()

    def on_editor_done(self) -> None:
        self.action_edit()

    def action_source(self) -> None:
        try:
            if self._key == NOTEBOOK:
                raise Refusal("The notebook is edited only here: view edit")
            self._editors.save()
            edit_outside(self.app, lambda: self._editors.file or self._file_to_edit())
        except Refusal as refusal:
            self.post_message(Say(str(refusal), ok=False))
        self.desk.notice_edits()
        self.show_game()

    def _file_to_edit(self) -> Path:
        return self._contents.file_to_edit(self._key, lambda text: self.post_message(Say(text)))

    def _read_again(self) -> None:
        self.desk.notice_edits()
        self._contents.read_again()

    def _open_editor(self) -> None:
        try:
            if not self._editor and (file := self._file_to_edit()) and (scene := self._scene):
                self._editors.open(file, scene, self._contents.adventure, self._page.source_line)
                self._page.display = False
        except Refusal as refusal:
            self.post_message(Say(str(refusal), ok=False))

    def _close_editor(self) -> None:
        if self._editor:
            self._editors.close()
            self._page.display = True
            self._read_again()

    def _see_it_live(self) -> None:
        if editor := self._editor:
            top, _ = editor.wrapped_document.offset_to_location(editor.scroll_offset)
            editor.save()
            self._read_again()
            scene = self._editors.scene_at_cursor(self._contents.adventure)
            self._go(
                scene.key if scene else self._key, top + 1 if scene and top > scene.line else 0
            )
