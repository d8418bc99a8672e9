"""The desk: the panes, between the row of tabs and the command bar."""

from collections.abc import Callable
from contextlib import suppress
from typing import ClassVar

from rich.text import Text
from textual import events, getters
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.screen import Screen
from textual.worker import get_current_worker

from gmdesk.base.errors import Refusal
from gmdesk.base.files import refused_paste
from gmdesk.base.spans import AnyText, joined
from gmdesk.base.text import clean
from gmdesk.desk import Desk, Opening, Reply, handle
from gmdesk.desk.crossings import crossing, still_open
from gmdesk.desk.live_page import next_command, text_at
from gmdesk.desk.welcome import recent_lines, welcome
from gmdesk.engine import events as ev
from gmdesk.engine.character import Character
from gmdesk.ui.arrivals import Arrivals
from gmdesk.ui.command_bar import CommandBar
from gmdesk.ui.input_order import OrderedInputApp
from gmdesk.ui.messages import Alarm, Knock, Offer, Progressed, Say, Submit
from gmdesk.ui.panes.area import PaneArea
from gmdesk.ui.panes.base import SECONDS_BETWEEN_READINGS, Tab
from gmdesk.ui.panes.layout import PaneName
from gmdesk.ui.panes.notes.page import Followed
from gmdesk.ui.panes.results import ResultsPane
from gmdesk.ui.remapping import SHORTCUTS
from gmdesk.ui.reply_lines import with_offers_told
from gmdesk.ui.shortcuts import DESK_KEYS, DESK_VIEWS, TAB_VIEWS, TABS, worded
from gmdesk.ui.status_rows import divider, short_name, status_of, tab_row
from gmdesk.ui.tour import Tour
from gmdesk.ui.widgets.key_row import KeyRow, key_for
from gmdesk.ui.widgets.text import Clicked, TextRow

_SECONDS_BETWEEN_STEPS = 0.03


class DeskScreen(Screen[None]):
    app = getters.app(OrderedInputApp)

    AUTO_FOCUS = "CommandBar"
    BINDINGS: ClassVar = [*DESK_KEYS]
    DEFAULT_CSS = """
    DeskScreen { overflow: hidden hidden; }
    DeskScreen > #tabs { background: $panel; }
    DeskScreen > #typing { height: 1; }
    DeskScreen #prompt { width: 3; background: $panel; }
    """

    def __init__(self, desk: Desk, tour: Tour | None = None, notices: tuple[str, ...] = ()) -> None:
        super().__init__()
        self.desk, self.tour, self._notices = desk, tour, notices
        self.results = ResultsPane(self._draw_divider, lambda: self.area.place_panes())
        self.area: PaneArea = PaneArea(desk, self.results, self._gm_is_busy, self._show_earner)
        history = recent_lines(desk.save)
        self.bar = CommandBar(desk, history, lambda line: self.run(line).ok, self._show_preview)
        self._tab_row = TextRow(self._draw_tab_row, id="tabs")
        self._alarm = ""
        self._keys = KeyRow(self._worded)
        self._earner = self._earner_name()
        self._preview = TextRow(self.bar.preview_row)
        self._drawn_state: object = None
        self._scene_key = desk.game.scene_key
        self._in_a_fight = bool(desk.game.fight)
        self._cue = "", ""
        """The command that was last cued, with the paragraph that offers it."""
        desk.knock = lambda: self.post_message(Knock())
        self._arrivals = Arrivals()

    def compose(self) -> ComposeResult:
        yield self._tab_row
        yield self.area
        prompt = TextRow(lambda width: Text(" > ", "title"), id="prompt")
        yield Horizontal(prompt, self.bar, id="typing")
        yield self._preview
        yield self._keys

    def on_mount(self) -> None:
        self.results.on_resize()  # Its height is then known before any pane is drawn.
        for reply in welcome(self.desk, key_for(self, "actions"), self._notices):
            self._show(reply)
        # Commands read the pages from any tab, and must see what another editor has written.
        self.set_interval(SECONDS_BETWEEN_READINGS, self.desk.notice_edits)
        # Keys are answered first. What the first frame could do without is loaded after it.
        steps = self.desk.system.commands, lambda: self.desk.known, self.area.read_scene
        self.call_after_refresh(self._bit_by_bit, *steps)

    def _bit_by_bit(self, step: Callable[[], object], *later: Callable[[], object]) -> None:
        """There is a pause before each step, in which a key can be answered."""

        def take() -> None:
            step()
            if later:
                self._bit_by_bit(*later)

        self.set_timer(_SECONDS_BETWEEN_STEPS, take)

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

    def run(self, line: str, attachment: str | None = None) -> Reply:
        """Every command comes through here, whether typed, chosen or bound to a key."""
        started = self._held_back(line) or self.desk.start(line, attachment)
        if isinstance(started, Reply):
            if started.entry:
                self._arrivals.clear()
            self._answer(started, line)
            return started
        self._show(waiting := Reply(f"Working on it: {line}"))
        self.run_worker(lambda: self._finish(started, line), thread=True)
        return waiting

    def _held_back(self, line: str) -> Reply | None:
        """A line that a player's entry has overtaken is refused, once."""
        if not (unseen := self._arrivals.unseen()):
            return None
        if not (warning := crossing(self.desk, line, unseen, typed=self.bar.value.strip() == line)):
            return None
        self._arrivals.clear()
        return Reply(warning, ok=False)

    def show_from_player(self, reply: Reply) -> None:
        """Shows what a player's request came to, and leaves alone all that the GM is doing."""
        if reply.entry:
            self._arrivals.add(reply.entry, gm_is_busy=self._gm_is_busy())
            self.bar.hints = still_open(self.desk, self.bar.hints, reply.entry)
        self.area.chosen.stay()
        self.results.add_aside(with_offers_told(reply))
        self._show_game()
        self.bar.preview_again()

    def _finish(self, work: Callable[[], Reply], line: str) -> None:
        reply = work()
        if not get_current_worker().is_cancelled:
            self.app.call_from_thread(self._answer_late, reply, line)

    def _answer_late(self, reply: Reply, line: str) -> None:
        if self._gm_is_busy():
            self._show(reply, line)
        else:
            self._answer(reply, line)

    def _gm_is_busy(self) -> bool:
        """The GM is typing or choosing, and a dialog that opened now would take their keys."""
        in_a_field = self.focused is not None and self.focused.check_consume_key("a", "a")
        typing = self.bar.value if self.bar.has_focus else in_a_field
        return bool(typing) or not self.is_active or self.app.has_waiting_input

    def _answer(self, reply: Reply, line: str) -> None:
        if reply.opens:
            if reply.opens.view in ("page", "links"):
                self._show(reply, line)
            self._open(reply.opens, reply.warnings)
        elif reply.ok and not reply.entry and not self.results.fits(reply):
            self._page_through(line, joined("\n", [reply.body, *reply.warnings]))
        else:
            self._show(reply, line)
        if reply.entry and self._in_a_fight != bool(self.desk.game.fight):
            self._in_a_fight = not self._in_a_fight
            self.call_later(self._show_queue if self._in_a_fight else self._show_party)
        if reply.entry:
            self.area.chosen.follow(reply.entry)
        if reply.ok:
            self._show_game()
        if reply.entry and any(isinstance(event, ev.ReadAloud) for event in reply.entry.events):
            self.area.show_passage()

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

    def _page_through(self, title: str, text: AnyText) -> None:
        from gmdesk.ui.dialogs.pager import Pager

        self.app.push_screen(Pager.of_text(title, text))

    def _show(self, reply: Reply, line: str = "") -> None:
        self.results.add(reply, line)
        if reply.ok:
            guiding = self.tour and self.tour.hint(self.desk, reply, self._key_typing)
            self.bar.hints = [guiding] if guiding else reply.hints
        elif reply.hints:
            self.bar.hints = reply.hints
        self.bar.suggest(line, [each.line for each in reply.suggestions])
        if reply.suggestions:
            self.results.lend([])
        self._preview.refresh()

    def _key_typing(self, line: str) -> str:
        """The key that does what a command does."""
        return key_for(self, DESK_VIEWS[line])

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

    def _open(self, opening: Opening, warnings: tuple[str, ...]) -> None:
        if opening.view == "help":
            self.action_help(opening.subject)
        elif opening.view == "sheet":
            self.call_later(self._show_sheet, opening.subject)
        elif opening.view == "view":
            self.call_later(self._view, opening.subject, opening.words)
        elif opening.view in ("person", "page", "library"):
            self.call_later(self._view, opening.view, opening.subject)
        elif opening.view == "links":
            from gmdesk.ui.dialogs.links import LinksDialog

            self.app.push_screen(LinksDialog(self.desk.sharing, opening.subject, warnings))
        elif opening.view == "quit":
            self.app.call_later(self.run_action, "app.quit")
        else:
            self.action_sheet_editor(editing=self.desk.game.characters[opening.subject])

    async def _view(self, subject: str, words: str) -> None:
        if subject in TABS:
            await self._switch_to(subject)
        elif subject == "zoom":
            await self.action_zoom(words)
        elif subject in TAB_VIEWS:
            tab, action = TAB_VIEWS[subject]
            await self._switch_to(tab)
            await self.tab.catch_up()
            call = f"{action}({words!r})" if words else action
            if not await self.app.run_action(call, self.tab):
                self.results.add(Reply(f"“view {subject}” cannot be used here.", ok=False))
        else:
            # The app runs it, since the screen cannot wait for its own closing.
            self.app.call_later(self.run_action, DESK_VIEWS[f"view {subject}"])

    def action_offer(self, line: str) -> None:
        self.bar.put(line)
        self.bar.focus()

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

    def action_cue(self) -> None:
        """Before any scene, and after a page's last command, it offers the next scene."""
        game = self.desk.game
        page = self.desk.pages.in_play(game) if game.scene_key else None
        found = page and next_command(page, self.desk.save, self.bar.value.strip())
        if page and found and not self.area.show_line(found[0]):
            # A page offers some commands only under a condition, which the GM must be able to read.
            self._cue = found[1], text_at(page, found[0])
        if found or game.adventure or page:
            self.action_offer(found[1] if found else "scene next")
        else:
            self.results.add(Reply("No scene with a page is in play.", ok=False))

    async def action_open_mob(self) -> None:
        if not self.area.shows("characters"):
            await self._switch_to("initiative")
        self.area.characters.action_open_mob()

    def action_run(self, line: str) -> None:
        self.run(line)
        self.bar.look_ahead()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "next_tab":
            return self.focused is self.bar
        return action not in ("points", "award") or bool(self.desk.system.counters)

    def _chosen(self) -> Character | None:
        if (one := self.area.chosen.character) is None:
            self._show(Reply("Nobody is at the table. Seat someone first: new pc Mira", ok=False))
        return one

    def action_points(self, change: int) -> None:
        if one := self._chosen():
            self._pay(one, change)

    def action_award(self) -> None:
        """With nobody who could earn it, the GM is left to say who."""
        if one := self.area.chosen.earner:
            self._pay(one, 1)
        elif self._chosen() and not self.bar.value:
            self.action_offer(f"{self.desk.system.counters[0].command} ")

    def _pay(self, one: Character, change: int) -> None:
        command = self.desk.system.counters[0].command
        self.action_run(f"{command} {handle(self.desk.game, one)} {change:+}")

    def action_person(self, name: str = "") -> None:
        """Opens someone's page: the chosen character's, unless another is named."""
        if not name and (one := self._chosen()):
            name = one.name
        if name:
            self.action_run(f"view person {self.desk.system.commands().quoted(name)}")

    def action_library(self) -> None:
        self.action_run("view library")

    def action_actions(self, who: str = "") -> None:
        if who:
            self.area.chosen.choose(who)
            self._show_game()
        self.run_worker(self._choose_action())

    async def _choose_action(self) -> None:
        from gmdesk.ui.dialogs.action_menu import choose_action

        one = self.area.chosen.character
        if action := await choose_action(self.app.push_screen_wait, self.desk, one):
            await self.run_action(action)

    def action_roll(self) -> None:
        from gmdesk.ui.dialogs.roll import RollDialog

        if one := self._chosen():
            self.app.push_screen(RollDialog(self.desk, one, self.action_run, self.action_offer))

    def action_help(self, words: str = "") -> None:
        from gmdesk.ui.dialogs.help import help_pager

        self.app.push_screen(help_pager(self.desk, SHORTCUTS, self.app.remapped, words))

    def action_sheet_editor(self, text: str = "", editing: Character | None = None) -> None:
        from gmdesk.ui.dialogs.sheet_editor import SheetEditor

        self.app.push_screen(SheetEditor(self.desk, self.run, text, editing))

    def action_character_form(self) -> None:
        from gmdesk.ui.dialogs.character import CharacterDialog

        self.app.push_screen(CharacterDialog(self.desk, self.run))

    def action_whole_reply(self) -> None:
        self._page_through("The latest result", self.results.latest)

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

    def on_key(self, event: events.Key) -> None:
        """Typing always works: a letter that nothing else wants starts a command."""
        if event.is_printable and event.character and event.key not in self.active_bindings:
            event.stop()
            self.set_focus(self.bar)
            self.bar.insert_text_at_cursor(event.character)

    def on_paste(self, event: events.Paste) -> None:
        self.bar.focus()
        if too_long := refused_paste(event.text):
            self.post_message(Say(too_long, ok=False))
            return
        text = clean(event.text).strip("\n")
        # Several lines can only be stat blocks.
        if "\n" in text and not self.bar.value.strip():
            self.action_sheet_editor(text)
        else:
            self.bar.paste(text)

    def on_progressed(self, event: Progressed) -> None:
        self.bar.progress = event.text
        self._preview.refresh()

    def on_offer(self, event: Offer) -> None:
        self.action_offer(event.line)

    def on_submit(self, event: Submit) -> None:
        self.action_run(event.line)

    def on_say(self, event: Say) -> None:
        self.results.add(Reply(event.text, ok=event.ok))

    async def on_followed(self, event: Followed) -> None:
        self._tab_row.refresh()
        await self.area.follow(event.target)

    def on_knock(self, event: Knock) -> None:
        event.stop()
        self.app.after_input(lambda: self.call_later(self._attend_to_phones))

    def _attend_to_phones(self) -> None:
        """The GM's line, focus and chosen character stay as they are, and nothing opens."""
        from gmdesk.ui.dialogs.links import LinksDialog

        if not self.desk.is_shared:
            return
        for reply in self.desk.sharing.attend():
            self.show_from_player(reply)
        self._show_game()
        if isinstance(self.app.screen, LinksDialog):
            self.app.screen.pane.redraw()

    def on_alarm(self, event: Alarm) -> None:
        self._alarm = event.text
        self.results.refresh_divider()

    async def on_clicked(self, event: Clicked) -> None:
        match event.value:
            case ("tab", str(name)):
                await self._switch_to(name)
            case ("choice", int(index)):
                self.bar.choose(index)
                self.bar.focus()
            case ("offer", str(line)):
                self.action_offer(line)
            case ("person", str(name)):
                self.action_person(name)
            case "whole reply":
                self.action_whole_reply()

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
