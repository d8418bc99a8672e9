"""The area between the row of tabs and the bar: which panes are in view, and which is largest."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.containers import Container
from textual.geometry import Region, Size
from textual.widget import AwaitMount, Widget

from gmdesk.desk import Desk
from gmdesk.ui.command_bar import CommandBar
from gmdesk.ui.panes.base import Pane, Tab
from gmdesk.ui.panes.characters import CharactersTab
from gmdesk.ui.panes.chosen import ChosenCharacter
from gmdesk.ui.panes.layout import PaneName, Regions, Wants, arrange, is_wide
from gmdesk.ui.panes.notes.scene import ScenePane
from gmdesk.ui.panes.notes.typesetting import Target
from gmdesk.ui.panes.results import ResultsPane
from gmdesk.ui.panes.sheet import SheetPane
from gmdesk.ui.panes.threads import ThreadsPane
from gmdesk.ui.widgets.key_row import key_for

if TYPE_CHECKING:
    from gmdesk.ui.panes.notes.tab import NotesTab

_OTHER_ROWS = 4
"""The tabs, the bar, its preview and the keys."""
_PANE_OF_TAB: dict[str, PaneName] = {
    "party": "characters",
    "initiative": "characters",
    "log": "log",
    "notes": "notes",
}


class PaneArea(Container):
    """A pane is imported and made when it first comes into view, which keeps the launch quick."""

    BLANK = True
    DEFAULT_CSS = "PaneArea > Widget { position: absolute; }"

    def __init__(
        self,
        desk: Desk,
        results: ResultsPane,
        gm_is_busy: Callable[[], bool],
        chose: Callable[[], None],
    ) -> None:
        """`chose` is told when the GM has moved the choice in the list."""
        super().__init__()
        self._chose = chose
        self._desk, self._gm_is_busy, self._results = desk, gm_is_busy, results
        self.chosen = ChosenCharacter(desk)
        self.current = "initiative" if desk.game.fight else "party"
        """The tab that has the keys."""
        self.zoomed: PaneName | None = None
        self.characters = CharactersTab(desk, self.chosen, self._choice_moved)
        self._sheet, self._threads = SheetPane(desk, self.chosen, self._more), ThreadsPane(desk)
        self._scene: ScenePane | None = None
        self._notes: NotesTab | None = None
        self._panes: dict[PaneName, Pane] = {
            "characters": self.characters,
            "sheet": self._sheet,
            "threads": self._threads,
            "results": results,
        }
        self._regions: Regions = {}
        self._keys: dict[tuple[str, Widget | None], str] = {}
        self._mounting: list[AwaitMount] = []
        self.may_read_scene = False
        """Reading an adventure is slow, so at launch the scene is drawn after the rest."""

    def read_scene(self) -> None:
        self.may_read_scene = True
        self.show_game()

    def on_mount(self) -> None:
        self.place_panes()

    def on_resize(self) -> None:
        self.place_panes()

    @property
    def tab(self) -> Tab:
        tab = self._pane(_PANE_OF_TAB[self.current])
        assert isinstance(tab, Tab)
        return tab

    @property
    def panes(self) -> list[Pane]:
        """Those that have been made."""
        return list(self._panes.values())

    @property
    def is_wide(self) -> bool:
        return is_wide(self._room)

    @property
    def _room(self) -> Size:
        """It is known before the first layout, so that the first frame is the right one."""
        width, height = self.app.size
        return Size(width, max(height - _OTHER_ROWS, 1))

    def shows(self, name: PaneName) -> bool:
        return name in self._regions

    def _pane(self, name: PaneName) -> Pane:
        if name not in self._panes:
            self._panes[name] = self._make(name)
        return self._panes[name]

    def _make(self, name: PaneName) -> Pane:
        if name == "log":
            from gmdesk.ui.panes.log.tab import LogTab

            return LogTab(self._desk, self._gm_is_busy)
        if name == "notes":
            from gmdesk.ui.panes.notes.tab import NotesTab

            beside = self._scene.bookmark if self._scene and self._scene.display else None
            self._notes = NotesTab(self._desk, beside)
            return self._notes
        self._scene = ScenePane(self._desk, self._more, lambda: self.may_read_scene)
        return self._scene

    @property
    def has_scene(self) -> bool:
        """Until play begins, the adventure's first page stands in for the scene in play."""
        game = self._desk.game
        return bool(game.scene_key or (game.adventure and not game.scene))

    def place_panes(self) -> None:
        """Most commands change no pane's size, and then nothing is laid out."""
        in_a_fight = self._desk.game.fight is not None and self.current != "party"
        queue = self.current == "initiative" or in_a_fight
        self.characters.is_queue = self._sheet.fighting = queue
        self._threads.is_brief = not (self.is_wide or self.zoomed == "threads")
        self._threads.with_stash = not (queue and self._threads.is_brief)
        rows = self._threads.rows_wanted()
        wants = Wants(
            self.characters.rows_wanted,
            self._results.rows_wanted,
            rows.clocks,
            rows.stash,
            rows.whole,
            self.has_scene,
            rows.ask,
        )
        largest = self.zoomed or _PANE_OF_TAB[self.current]
        before, self._regions = (
            self._regions,
            arrange(self._room, largest, wants, zoomed=self.zoomed is not None),
        )
        for name, region in self._regions.items():
            if region != before.get(name):
                self._place(self._pane(name), region, is_new=name not in before)
        for name in before.keys() - self._regions.keys():
            self._put_away(self._panes[name])

    def _put_away(self, pane: Pane) -> None:
        if pane.has_focus_within or pane.has_focus:
            self.screen.set_focus(self.screen.query_one(CommandBar))
        pane.put_away()
        pane.display = False

    def _place(self, pane: Pane, region: Region, *, is_new: bool) -> None:
        pane.styles.offset = region.offset
        pane.styles.width, pane.styles.height = region.size
        pane.display = True
        if pane.parent is None:
            self._mounting.append(self.mount(pane))
        elif is_new and pane.is_mounted:
            pane.show_game()

    def show_game(self) -> None:
        before = list(self._regions)
        self.place_panes()
        for name in before:
            if self.shows(name) and (pane := self._panes[name]).is_mounted:
                pane.show_game()

    async def switch_to(self, tab: str) -> None:
        """While a pane is zoomed, the tab that is asked for takes its place."""
        self.current = tab
        await self.zoom(_PANE_OF_TAB[tab] if self.zoomed else None)

    async def zoom(self, name: PaneName | None) -> None:
        """The scene keeps its place as it grows into the Notes tab, and as it shrinks back."""
        reading = self._reading()
        self.zoomed = name
        self.show_game()
        while self._mounting:
            await self._mounting.pop()
        if reading and (now := self._reading()) and now is not reading:
            now.read_on_from(*reading.bookmark)

    def _reading(self) -> "ScenePane | NotesTab | None":
        return self._scene if self.shows("scene") else self._notes if self.shows("notes") else None

    @property
    def zoomable(self) -> list[PaneName]:
        """The tab's own pane, and then the others that have something to show."""
        having: dict[PaneName, bool] = {
            "characters": True,
            "sheet": self.characters.rows_wanted > 0,
            "scene": self.has_scene and self.current != "notes",
            "threads": True,
            "results": True,
        }
        names = [_PANE_OF_TAB[self.current], *(name for name, has in having.items() if has)]
        return list(dict.fromkeys(names))

    def name_of(self, widget: Widget | None) -> PaneName:
        """Of the pane that a widget is in, or else of the tab's."""
        around = widget.ancestors_with_self if widget else []
        found = (name for name, pane in self._panes.items() if pane in around)
        return next(found, _PANE_OF_TAB[self.current])

    def paged(self, focused: Widget | None) -> Pane:
        """The pane that the paging keys scroll."""
        name = self.zoomed or self.name_of(focused)
        if name == "characters":
            from_the_bar = self.shows("scene") and focused is not self.characters
            name = "scene" if from_the_bar else "sheet"
        return self._pane(name)

    def _more(self, pane: Pane) -> str:
        """How to see the rest of a pane."""
        if self.paged(self.screen.focused) is pane:
            action = "turn_page(1)"
        elif self.tab is self.characters and not self.zoomed:
            action = "zoom"
        else:
            return ""
        # Finding a key is slow, and only a move of the focus can change which it is.
        if (asked := (action, self.screen.focused)) not in self._keys:
            self._keys[asked] = key_for(self.screen, action)
        return f"{self._keys[asked]} for more" if self._keys[asked] else ""

    def _choice_moved(self) -> None:
        self.show_game()
        self._chose()
        self.screen.refresh_bindings()
        if self._scene:
            self._scene.refresh_heading()

    def enter(self) -> None:
        """Into the tab, or into the pane that is zoomed in its place if that takes keys."""
        if self.shows(_PANE_OF_TAB[self.current]):
            self.tab.enter()
        elif self.zoomed:
            self._pane(self.zoomed).focus()

    def enter_scene(self) -> None:
        if self._scene:
            self._scene.focus()

    async def follow(self, target: Target) -> None:
        """Opens in the Notes tab what a link in the scene leads to."""
        await self.switch_to("notes")
        if self._notes:
            self._notes.follow(target)

    def show_line(self, line: int) -> bool:
        """Of the scene in play. Says whether that is in view."""
        key, reading = self._desk.game.scene_key, self._reading()
        if reading and reading.bookmark[0] == key:
            reading.read_on_from(key, line)
            return True
        return False

    def show_passage(self) -> None:
        if reading := self._reading():
            reading.show_passage()
