"""The desk's widgets, and moving among them: tabs, zoom and focus."""

import re
from abc import abstractmethod
from contextlib import suppress

from rich.text import Text
from textual import events, getters
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.screen import Screen

from gmdesk.base.errors import Refusal
from gmdesk.desk import Desk, Reply, dragged_in
from gmdesk.desk.welcome import recent_lines
from gmdesk.ui.command_bar import CommandBar
from gmdesk.ui.messages import Alarm, FillBar, Progressed, Say
from gmdesk.ui.panes.area import PaneArea
from gmdesk.ui.panes.base import Tab
from gmdesk.ui.panes.layout import PaneName
from gmdesk.ui.panes.notes.page import Followed
from gmdesk.ui.panes.results import ResultsPane
from gmdesk.ui.rows.status import divider, short_name, status_of, tab_row
from gmdesk.ui.shortcuts import TABS, worded
from gmdesk.ui.terminal.input_order import OrderedInputApp
from gmdesk.ui.widgets.key_row import KeyRow
from gmdesk.ui.widgets.text import TextRow


class DeskFrame(Screen[None]):
    app = getters.app(OrderedInputApp)

    AUTO_FOCUS = "CommandBar"
    DEFAULT_CSS = """
    DeskFrame { overflow: hidden hidden; }
    DeskFrame > #tabs { background: $panel; }
    DeskFrame > #typing { height: 1; }
    DeskFrame #prompt { width: 3; background: $panel; }
    """

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk, desk.has_a_screen = desk, True
        self.results = ResultsPane(self._draw_divider, lambda: self.area.place_panes())
        self.area: PaneArea = PaneArea(desk, self.results, self._gm_is_busy, self._show_earner)
        history = recent_lines(desk.save)
        self.bar = CommandBar(desk, history, self._run_typed, self._show_preview)
        self._tab_row = TextRow(self._draw_tab_row, id="tabs")
        self._alarm = ""
        self._keys = KeyRow(self._worded)
        self._earner = self._earner_name()
        self._preview = TextRow(self.bar.preview_row)
        self._drawn_state: object = None
        self._scene_key = desk.game.scene_key
        self._cue = "", ""
        """The command that was last cued, with the paragraph that offers it."""

    @abstractmethod
    def run(self, line: str, attachment: str | None = None) -> Reply:
        """Every command comes through here, whether typed, chosen or bound to a key."""

    @abstractmethod
    def _show(self, reply: Reply, line: str = "") -> None: ...

    def _run_typed(self, line: str) -> bool:
        """Some terminals type the path of a file that is dragged in, and do not paste it."""
        files = dragged_in(line) if re.match(r"""['"]?(?:[/~]|\w:\\)""", line) else ""
        return self.run(f"import {files}" if files else line).ok

    def compose(self) -> ComposeResult:
        yield self._tab_row
        yield self.area
        prompt = TextRow(lambda width: Text(" > ", "title"), id="prompt")
        yield Horizontal(prompt, self.bar, id="typing")
        yield self._preview
        yield self._keys

    @property
    def tab(self) -> Tab:
        return self.area.tab

    def _draw_tab_row(self, width: int) -> Text:
        area = self.area
        zoomed = area.current if area.zoomed == "characters" else area.zoomed
        return tab_row(self, area.current, zoomed or "", self.desk.game, width)

    def _draw_divider(self, width: int) -> Text:
        return divider(self.desk.name, self.desk.game, self._alarm, self._connected(), width)

    def _connected(self) -> list[str] | None:
        desk = self.desk
        return [link.name for link in desk.sharing.connected] if desk.is_shared else None

    def _worded(self, label: str) -> str:
        area = self.area
        zoom = "Back" if area.zoomed else "Zoom" if area.is_wide else ""
        return worded(self.desk.system, label, who=self._earner, zoom=zoom)

    def _earner_name(self) -> str:
        one = self.area.chosen.earner
        return short_name(self.desk.game, one) if one else ""

    def _show_preview(self) -> None:
        context = self._cue[1] if self.bar.value == self._cue[0] else ""
        self.results.show_ahead(self.bar.preview.passage or context, self.bar.preview.caution)
        self.results.lend(self.bar.rows_above(self.size.width, self.results.rows_to_lend))
        self._preview.refresh()

    def _gm_is_busy(self) -> bool:
        """The GM is typing or choosing, and a dialog that opened now would take their keys."""
        in_a_field = self.focused is not None and self.focused.check_consume_key("a", "a")
        typing = self.bar.value if self.bar.has_focus else in_a_field
        return bool(typing) or not self.is_active or self.app.has_waiting_input

    def _show_game(self) -> None:
        game = self.desk.game
        if (state := (status_of(game), self._connected())) != self._drawn_state:
            self._drawn_state = state
            self._tab_row.refresh()
            self.results.refresh_divider()
        if game.scene_key != self._scene_key:
            self._scene_key = game.scene_key
            # It only says where the Notes tab will next open, so a failure can pass.
            with suppress(Refusal):
                self.desk.save.set_reading_position(game.scene_key, 0)
        self.area.show_game()
        self._show_earner()

    def _show_earner(self) -> None:
        if (earner := self._earner_name()) != self._earner:
            self._earner = earner
            self._keys.refresh()

    async def _show_queue(self) -> None:
        """A GM who is reading beside the characters sees the queue already, and reads on."""
        if self.area.current == "party" or not self.area.shows("characters"):
            await self._switch_to("initiative")

    async def _show_party(self) -> None:
        if self.area.current == "initiative":
            await self._switch_to("party")

    async def _show_sheet(self, who: str) -> None:
        area = self.area
        area.chosen.choose(who)
        one = area.chosen.character
        if not (area.is_wide and area.shows("sheet") and one and area.characters.lists(one)):
            await self._switch_to("party")
        self._show_game()

    async def _switch_to(self, name: str) -> None:
        if name != self.area.current:
            self.set_focus(self.bar)
        self._tab_row.refresh()
        await self.area.switch_to(name)

    async def action_zoom(self, name: str = "") -> None:
        """With no name it zooms the pane that has the keys, or goes back to all the panes."""
        area, pane = self.area, None
        if name in TABS:
            await self._switch_to(name)
        if name in TABS or not (name or area.zoomed):
            pane = area.name_of(self.focused)
        elif name not in ("", "off"):
            pane = next((each for each in area.zoomable if each == name), None)
            if pane is None:
                self.results.add(Reply(f"There is no {name} to zoom.", ok=False))
                return
        await self._zoom(pane)

    async def _zoom(self, pane: PaneName | None) -> None:
        self._tab_row.refresh()
        self._keys.refresh()
        await self.area.zoom(pane)

    async def action_tab(self, name: str) -> None:
        """A second press goes into the tab."""
        again = name == self.area.current
        await self._switch_to(name)
        if again:
            self.tab.enter()

    async def action_next_tab(self, by: int) -> None:
        """While a pane is zoomed, these keys go round the panes."""
        if self.area.zoomed in (panes := self.area.zoomable):
            await self._zoom(panes[(panes.index(self.area.zoomed) + by) % len(panes)])
        else:
            await self._switch_to(TABS[(TABS.index(self.area.current) + by) % len(TABS)])

    def action_enter_tab(self) -> None:
        self.area.enter()

    async def action_enter_scene(self) -> None:
        if self.area.shows("scene"):
            self.area.enter_scene()
        else:
            await self._switch_to("notes")
            self.tab.enter()

    async def action_open_mob(self) -> None:
        if not self.area.shows("characters"):
            await self._switch_to("initiative")
        self.area.characters.action_open_mob()

    def action_step(self, by: int) -> None:
        self.tab.step(by)

    def action_turn_page(self, by: int) -> None:
        self.area.paged(self.focused).turn_page(by)

    def action_escape(self) -> None:
        if not self.bar.has_focus:
            self.bar.focus()
        elif self.bar.value:
            self.bar.put("")
        else:
            self.area.enter()

    def action_offer(self, line: str) -> None:
        self.bar.put(line)
        self.bar.focus()

    def on_key(self, event: events.Key) -> None:
        """Typing always works: a letter that nothing else wants starts a command."""
        if event.is_printable and event.character and event.key not in self.active_bindings:
            event.stop()
            self.set_focus(self.bar)
            self.bar.insert_text_at_cursor(event.character)

    def on_progressed(self, event: Progressed) -> None:
        self.bar.progress = event.text
        self._preview.refresh()

    def on_fill_bar(self, event: FillBar) -> None:
        self.action_offer(event.line)

    def on_say(self, event: Say) -> None:
        self.results.add(Reply(event.text, ok=event.ok))

    async def on_followed(self, event: Followed) -> None:
        self._tab_row.refresh()
        await self.area.follow(event.target)

    def on_alarm(self, event: Alarm) -> None:
        self._alarm = event.text
        self.results.refresh_divider()

    def on_resize(self) -> None:
        self.results.on_resize()
        self._show_preview()

    def may_leave(self) -> bool:
        return all(pane.may_leave() for pane in self.area.panes)

    def close(self) -> list[str]:
        """Frees the save, and says what could not be kept."""
        losses = [loss for pane in self.area.panes if (loss := pane.close())]
        self.desk.close()
        return losses
