"""The desk: four tabs above the results and the command bar."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import ClassVar, cast

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal
from textual.screen import Screen
from textual.worker import get_current_worker

from gmdesk.base.errors import Refusal
from gmdesk.desk import Desk, Opening, Reply, handle
from gmdesk.desk.welcome import recent_lines, welcome
from gmdesk.engine import events as ev
from gmdesk.engine.game import Character
from gmdesk.ui.bar import Bar, Pasted
from gmdesk.ui.initiative import InitiativeTab
from gmdesk.ui.input_order import OrderlyApp
from gmdesk.ui.party import PartyTab
from gmdesk.ui.results import Results
from gmdesk.ui.roster import Choice
from gmdesk.ui.status import TABS, divider, status_of, tab_row
from gmdesk.ui.tab import Alarm, Offer, Say, Submit, Tab
from gmdesk.ui.tour import Tour
from gmdesk.ui.widgets.keys import KeyRow, key_for
from gmdesk.ui.widgets.line import Clicked, Line


class DeskScreen(Screen[None]):
    AUTO_FOCUS = "Bar"
    BINDINGS: ClassVar = [
        Binding("f1,question_mark", "help", "Help", id="help", tooltip="Search the help"),
        *(
            Binding(f"f{n}", f"tab('{name}')", f"{name.capitalize()} tab", show=False, id=name)
            for n, name in enumerate(TABS, 2)
        ),
        Binding("right", "next_tab(1)", "The next tab", show=False, id="next-tab"),
        Binding("left", "next_tab(-1)", "The tab before", show=False, id="previous-tab"),
        Binding("f6,ctrl+a", "actions", "Act", id="act", tooltip="Choose an action"),
        Binding("f7,ctrl+r", "roll", "Roll", id="roll", tooltip="Build a roll and see its odds"),
        Binding("f8", "points(1)", "+1 PP", id="award", tooltip="Award a Plot Point"),
        Binding("ctrl+n", "run('next')", "Next", id="next", tooltip="Pass the turn"),
        Binding("ctrl+z", "run('undo')", "Undo", id="undo"),
        Binding("ctrl+y", "run('redo')", "Redo", show=False, id="redo"),
        Binding("ctrl+l", "whole_reply", "All of the latest result", show=False, id="result"),
        Binding(
            "shift+down,ctrl+down,right_square_bracket",
            "step(1)",
            "Choose the next",
            show=False,
            id="down",
        ),
        Binding(
            "shift+up,ctrl+up,left_square_bracket",
            "step(-1)",
            "Choose the one before",
            show=False,
            id="up",
        ),
        Binding(
            "pagedown,greater_than_sign",
            "turn_page(1)",
            "Scroll the tab down",
            show=False,
            id="page-down",
        ),
        Binding(
            "pageup,less_than_sign", "turn_page(-1)", "Scroll the tab up", show=False, id="page-up"
        ),
        Binding("escape", "escape", "Clear the bar, or leave it", show=False, id="escape"),
    ]
    DEFAULT_CSS = """
    DeskScreen { overflow: hidden hidden; }
    DeskScreen > #tabs { background: $panel; }
    DeskScreen > #body { height: 1fr; }
    DeskScreen > Results { height: 4; }
    DeskScreen > #typing { height: 1; }
    DeskScreen #prompt { width: 3; background: $panel; }
    """

    def __init__(self, desk: Desk, tour: Tour | None = None, notices: tuple[str, ...] = ()) -> None:
        super().__init__()
        self.desk, self.tour, self._notices = desk, tour, notices
        self.choice = Choice(desk)
        self.tab_name = "initiative" if desk.game.fight else "party"
        self._tabs = {self.tab_name: self._make_tab(self.tab_name)}
        self.results = Results()
        self.bar = Bar(desk, recent_lines(desk.save), lambda line: self.run(line).ok, self._typed)
        self._tab_row = Line(
            lambda width: tab_row(self, self.tab_name, desk.game, width), id="tabs"
        )
        self._alarm = ""
        self._divider = Line(lambda width: divider(desk.name, desk.game, self._alarm, width))
        self._preview = Line(self.bar.preview_row)
        self._drawn_state: object = None
        self._scene_key = desk.game.scene_key

    def compose(self) -> ComposeResult:
        yield self._tab_row
        yield Container(self.tab, id="body")
        yield self._divider
        yield self.results
        yield Horizontal(
            Line(lambda width: Text(" > ", "title"), id="prompt"), self.bar, id="typing"
        )
        yield self._preview
        yield KeyRow()

    def on_mount(self) -> None:
        for reply in welcome(self.desk, key_for(self, "actions"), self._notices):
            self._show(reply)

    @property
    def tab(self) -> Tab:
        return self._tabs[self.tab_name]

    def _make_tab(self, name: str) -> Tab:
        # The Log and the Notes are imported on first use, to keep the start quick.
        if name == "log":
            from gmdesk.ui.log import LogTab

            return LogTab(self.desk)
        if name == "notes":
            from gmdesk.ui.notes import NotesTab

            return NotesTab(self.desk)
        return (PartyTab if name == "party" else InitiativeTab)(self.desk, self.choice)

    def _typed(self) -> None:
        self.results.show_ahead(self.bar.preview.passage, self.bar.preview.caution)
        self.results.show_choices(self.bar.choices_row(self.size.width))
        self._preview.refresh()

    def run(self, line: str, attachment: str | None = None) -> Reply:
        """Every command comes through here, whether typed, chosen or bound to a key."""
        started = self.desk.start(line, attachment)
        if isinstance(started, Reply):
            self._answer(started, line)
            return started
        self._show(waiting := Reply(f"Working on it: {line}"))
        self.run_worker(lambda: self._finish(started, line), thread=True)
        return waiting

    def _finish(self, work: Callable[[], Reply], line: str) -> None:
        reply = work()
        if not get_current_worker().is_cancelled:
            self.app.call_from_thread(self._answer_late, reply, line)

    def _answer_late(self, reply: Reply, line: str) -> None:
        if self.is_in_use:
            self._show(reply, line)
        else:
            self._answer(reply, line)

    @property
    def is_in_use(self) -> bool:
        """The GM is typing or choosing, and a dialog that opened now would take their keys."""
        app = cast("OrderlyApp", self.app)
        in_a_field = self.focused is not None and self.focused.check_consume_key("a", "a")
        typing = self.bar.value if self.bar.has_focus else in_a_field
        return bool(typing) or not self.is_active or app.has_waiting_input

    def _answer(self, reply: Reply, line: str) -> None:
        if reply.opens:
            self._open(reply.opens)
        elif reply.ok and not reply.entry and not self.results.fits(reply):
            self._read(line, reply.text)
        else:
            self._show(reply, line)
        if reply.entry and any(isinstance(event, ev.FightBegan) for event in reply.entry.events):
            self.call_later(self.switch_to, "initiative")
        if reply.ok:
            self.show_game()

    def _read(self, title: str, text: str) -> None:
        from gmdesk.ui.dialogs.reader import Reader

        self.app.push_screen(Reader.of_text(title, text))

    def _show(self, reply: Reply, line: str = "") -> None:
        self.results.add(reply, line)
        if reply.ok:
            guiding = self.tour and self.tour.hint(self.desk.game, reply, partial(key_for, self))
            self.bar.hints = [guiding] if guiding else reply.hints
        elif reply.hints:
            self.bar.hints = reply.hints
        self._preview.refresh()

    def show_game(self) -> None:
        game = self.desk.game
        if (state := status_of(game)) != self._drawn_state:
            self._drawn_state = state
            self._tab_row.refresh()
            self._divider.refresh()
        if game.scene_key != self._scene_key:
            self._scene_key = game.scene_key
            with suppress(Refusal):  # Only a bookmark, for when the Notes tab is next opened.
                self.desk.save.set_reading_position(game.scene_key, 0)
        if self.tab.is_mounted:
            self.tab.show_game()

    def _open(self, opening: Opening) -> None:
        if opening.view == "help":
            self.action_help(opening.subject)
        elif opening.view == "sheet":
            self.choice.choose(opening.subject)
            self.call_later(self.switch_to, "party")
        elif opening.view == "view":
            from gmdesk.ui.views import show_view

            self.call_later(show_view, self, opening.subject, opening.words)
        elif opening.view == "quit":
            self.app.call_later(self.run_action, "app.quit")
        else:
            from gmdesk.ui.dialogs.sheet_editor import SheetEditor

            self.app.push_screen(SheetEditor.of(self.desk.game.characters[opening.subject], self))

    def offer(self, line: str | None) -> None:
        if line is not None:
            self.bar.put(line)
            self.bar.focus()

    async def switch_to(self, name: str) -> None:
        if name != self.tab_name:
            self.tab.put_away()
            self.tab.display = False
            self.tab_name = name
            self.bar.focus()
            self._tab_row.refresh()
            if name not in self._tabs:
                self._tabs[name] = self._make_tab(name)
                await self.query_one("#body").mount(self.tab)
            self.tab.display = True
        self.tab.show_game()

    async def action_tab(self, name: str) -> None:
        """A second press goes into the tab."""
        if name == self.tab_name:
            self.tab.enter()
        await self.switch_to(name)

    async def action_next_tab(self, by: int) -> None:
        await self.switch_to(TABS[(TABS.index(self.tab_name) + by) % len(TABS)])

    def action_enter_tab(self) -> None:
        self.tab.enter()

    def action_run(self, line: str) -> None:
        self.run(line)
        self.bar.look_ahead()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "next_tab":
            return self.focused is self.bar
        return action != "points" or self.desk.game.rules_name == "cortex"

    def _chosen(self) -> Character | None:
        if (one := self.choice.character) is None:
            self._show(Reply("Nobody is at the table. Seat someone first: new pc Mira", ok=False))
        return one

    def action_points(self, change: int) -> None:
        if one := self._chosen():
            self.action_run(f"pp {handle(self.desk.game, one)} {change:+}")

    def action_actions(self) -> None:
        from gmdesk.ui.dialogs.actions import choose_action

        choose_action(self)

    def action_roll(self) -> None:
        from gmdesk.ui.dialogs.roll import RollDialog

        if one := self._chosen():
            self.app.push_screen(RollDialog(self, one))

    def action_help(self, words: str = "") -> None:
        from gmdesk.ui.dialogs.help import help_reader

        self.app.push_screen(help_reader(self, words))

    def action_paste_sheets(self, text: str = "") -> None:
        from gmdesk.ui.dialogs.sheet_editor import SheetEditor

        self.app.push_screen(SheetEditor(self, text))

    def action_whole_reply(self) -> None:
        self._read("The latest result", self.results.latest)

    def action_step(self, by: int) -> None:
        self.tab.step(by)

    def action_turn_page(self, by: int) -> None:
        self.tab.turn_page(by)

    def action_escape(self) -> None:
        if not self.bar.has_focus:
            self.bar.focus()
        elif self.bar.value:
            self.bar.put("")
        else:
            self.tab.enter()

    def on_key(self, event: events.Key) -> None:
        """Typing always works: a letter that nothing else wants starts a command."""
        if event.is_printable and event.character and event.key not in self.active_bindings:
            event.stop()
            self.set_focus(self.bar)
            self.bar.insert_text_at_cursor(event.character)

    def on_paste(self, event: events.Paste) -> None:
        self.bar.focus()
        self.bar.paste(event.text)

    def on_pasted(self, event: Pasted) -> None:
        self.action_paste_sheets(event.text)

    def on_offer(self, event: Offer) -> None:
        self.offer(event.line)

    def on_submit(self, event: Submit) -> None:
        self.action_run(event.line)

    def on_say(self, event: Say) -> None:
        self.results.add(Reply(event.text, ok=event.ok))

    def on_alarm(self, event: Alarm) -> None:
        self._alarm = event.text
        self._divider.refresh()

    async def on_clicked(self, event: Clicked) -> None:
        match event.value:
            case ("tab", str(name)):
                await self.switch_to(name)
            case ("choice", int(index)):
                self.bar.choose(index)
                self.bar.focus()
            case ("offer", str(line)):
                self.offer(line)
            case "whole reply":
                self.action_whole_reply()

    def on_resize(self) -> None:
        self.results.on_resize()
        self._typed()

    def may_leave(self) -> bool:
        return all(tab.may_close() for tab in self._tabs.values())

    def close(self) -> list[str]:
        """Frees the save, and says what could not be kept."""
        losses = [loss for tab in self._tabs.values() if (loss := tab.close())]
        self.desk.close()
        return losses
