"""The Log tab: its filter, its keys, and the searches that it keeps off the screen's thread."""

import asyncio
from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.worker import get_current_worker

from gmdesk.base.errors import Refusal
from gmdesk.base.text import clean_line, counted
from gmdesk.desk import Desk
from gmdesk.desk.reviewing.log_search import Found, Search
from gmdesk.engine.history.entry import Mark
from gmdesk.engine.history.log import Record
from gmdesk.ui.dialogs.pager import Pager
from gmdesk.ui.drawing import clickable, heading, spread, with_code, wrapped
from gmdesk.ui.messages import FillBar, Say, Submit
from gmdesk.ui.panes.base import Tab
from gmdesk.ui.panes.layout import WIDE
from gmdesk.ui.panes.log.details import chart_lines, entry_lines, entry_title
from gmdesk.ui.panes.log.entry_list import EntryList
from gmdesk.ui.panes.log.export_menu import choose_export
from gmdesk.ui.shortcuts import Shortcut
from gmdesk.ui.widgets.text import Clicked, TextField, TextPane, TextRow
from gmdesk.views.charts import Chart, charts

_MARGIN = 4
_TALL = 32
_AHEAD = 80
"""How many entries are kept ready above the chosen one."""
_SLICES_A_DRAWING = 12


class FilterBox(TextField):
    BINDINGS: ClassVar = [
        Binding("enter", "submit", "To the list"),
        Binding("up", "screen.step(-1)", show=False),
        Binding("down", "screen.step(1)", show=False),
    ]


class LogTab(Tab):
    BINDINGS: ClassVar = [
        Binding("enter", "open", "Open"),
        Shortcut("filter", "/", "filter", "view filter", "Log: filter", "Filter"),
        Shortcut("star", "*", "star", "star N", "Log: star the entry", "Star"),
        Shortcut(
            "annotate", "ctrl+r", "annotate", "annotate N TEXT", "Log: annotate it", "Annotate"
        ),
        Shortcut(
            "sum-up", "ctrl+s", "sum_up", "summary #N TEXT", "Log: sum up its scene", "Sum up"
        ),
        Shortcut("log-person", "@", "person", "view person WHO", "Log: the page of whoever acted"),
        Shortcut("figures", "ctrl+g,%", "figures", "view figures", "Log: figures", "Figures"),
        Shortcut("export", "ctrl+o", "export", "view exports", "Log: export", "Export"),
    ]
    DEFAULT_CSS = """
    LogTab > #top { height: 1; }
    LogTab #label { width: 8; }
    LogTab #status { width: 34; }
    LogTab FilterBox:blur { background: $background; }
    LogTab > #panes, LogTab EntryList { width: 1fr; height: 1fr; }
    LogTab #opened { width: 44%; max-width: 90; height: 1fr; margin-left: 1; }
    LogTab.tall > #panes { layout: vertical; }
    LogTab.tall #opened { width: 1fr; max-width: 100%; height: 35%; margin-left: 0; }
    """

    def __init__(self, desk: Desk, gm_is_busy: Callable[[], bool]) -> None:
        super().__init__()
        self.desk, self._gm_is_busy = desk, gm_is_busy
        self._box = FilterBox(
            placeholder="who:mira is:failure kind:roll or words", select_on_focus=False
        )
        self._status = TextRow(self._draw_status, id="status")
        self.entries = EntryList()
        self._opened = TextPane(self._draw_opened, id="opened")
        self._opened.display = False
        self._search = Search(desk.review.reader, "")
        self._searched_for: object = None
        self._filling = False
        self._adding_up = ""

    def compose(self) -> ComposeResult:
        label = TextRow(lambda width: Text(" Filter", "dim"), id="label")
        yield Horizontal(label, self._box, self._status, id="top")
        yield Horizontal(self.entries, self._opened, id="panes")

    @property
    def _wanted(self) -> str:
        return clean_line(self._box.value).strip()

    @property
    def is_catching_up(self) -> bool:
        return self._filling and self.entries.found is not self._search.found

    def on_mount(self) -> None:
        self.show_game()

    def show_game(self) -> None:
        try:
            self.entries.marks = self.desk.review.marks()
        except Refusal as refusal:
            self.post_message(Say(str(refusal), ok=False))
        # A new star or annotation calls for a new search only while there is a filter.
        state = (self.desk.save.last, self._wanted, self._wanted and dict(self.entries.marks))
        if state == self._searched_for:
            self._draw()
            return
        self._searched_for = state
        self._search = Search(self.desk.review.reader, self._wanted)
        self._fill()

    def on_input_changed(self) -> None:
        self.entries.aim = 0
        self.show_game()

    def on_input_submitted(self) -> None:
        self.enter()

    def on_entry_list_moved(self) -> None:
        self._draw()
        self._fill()

    def _fill(self) -> None:
        if not self._filling:
            self._filling = True
            self.run_worker(self._keep_filling(), group="search")

    async def _keep_filling(self) -> None:
        entries, slices = self.entries, 0
        while not (search := self._search).done and (
            entries.found is not search.found or len(search.found) < entries.aim + _AHEAD
        ):
            await asyncio.to_thread(search.advance)
            slices += 1
            if search is self._search and (self._take(search) or slices % _SLICES_A_DRAWING == 0):
                self._draw()
        self._filling = False
        if search.done:
            entries.aim = max(entries.at, 0)
        self._draw()

    def _take(self, search: Search) -> bool:
        """Shows a new search once it has reached the entry that the GM had moved to."""
        entries, found = self.entries, search.found
        if entries.found is found:
            return False
        at = 0
        if entries.aim and (chosen := entries.chosen):
            number = chosen.item.number
            if not search.done and (not found or found[-1].item.number > number):
                return False
            at = sum(each.item.number > number for each in found)
        entries.take(found, at)
        return True

    def _draw(self) -> None:
        search = self._search
        if search.problem:
            self.entries.notice = Text(search.problem, "bad")
        elif search.found or not search.done:
            self.entries.notice = Text()
        elif self._wanted:
            self.entries.notice = Text("No entry matches.", "dim")
        else:
            self.entries.notice = with_code("Nothing has happened yet. Try `roll 2d6` below.")
        self.entries.redraw()
        self._status.refresh()
        if self._opened.display:
            self._opened.redraw()

    def _draw_status(self, width: int) -> Text:
        search, last = self._search, self.desk.save.last
        if self._adding_up:
            state = self._adding_up
        elif self._filling and search.searched:
            state = f"reading {search.searched / last:.0%}"
        elif self._wanted:
            state = f"{len(search.found):,}{'' if search.done else '+'} found"
        else:
            state = counted(last, "entry", "entries")
        links = (clickable(Text(name, "link"), name) for name in ("Figures", "Export"))
        status = Text.assemble((state, "dim"), "  ", Text(" ").join(links), " ")
        return spread(Text(), status, width)

    def _mark(self, found: Found) -> Mark:
        return self.entries.marks.get(found.item.number, Mark())

    def _entry_lines(self, found: Found, width: int) -> list[Text]:
        try:
            record = found.record or Record(self.desk.save.entry(found.item.number), found.standing)
            rows, game = self.desk.review.opened(record)
        except Refusal as refusal:
            return wrapped(Text(str(refusal), "bad"), width)
        return entry_lines(found.item, self._mark(found), rows, game, width)

    def _draw_opened(self, width: int) -> list[Text]:
        if not (found := self.entries.chosen):
            return []
        return [heading(entry_title(found.item), width), *self._entry_lines(found, width)]

    def on_resize(self) -> None:
        """The chosen entry stands open beside the list, or under it, if there is room."""
        is_tall = self.size.width < WIDE and self.size.height >= _TALL
        self.set_class(is_tall, "tall")
        self._opened.display = is_tall or self.size.width >= WIDE

    def enter(self) -> None:
        self.entries.focus()

    def step(self, by: int) -> None:
        self.entries.action_choose(self.entries.at - by)

    def turn_page(self, by: int) -> None:
        self.entries.turn_page(by)

    def put_away(self) -> None:
        self.workers.cancel_group(self, "figures")
        self._adding_up = ""

    def on_clicked(self, event: Clicked) -> None:
        if isinstance(event.value, tuple):
            return  # It is a name, whose page the desk opens.
        event.stop()
        if event.value == "Figures":
            self.action_figures()
        elif event.value == "Export":
            self.action_export()
        elif event.twice:
            self.action_open()
        elif isinstance(event.value, int):
            self.entries.action_choose(event.value)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "filter" or self.screen.focused is not self._box

    def action_filter(self, wanted: str = "") -> None:
        if wanted:
            self._box.value = wanted
        else:
            self.screen.set_focus(self._box)

    def action_open(self) -> None:
        if found := self.entries.chosen:
            title = entry_title(found.item)
            self.app.push_screen(Pager(title, lambda _, width: self._entry_lines(found, width)))
        else:
            self.post_message(Say("There is no entry to open.", ok=False))

    def action_star(self) -> None:
        if found := self.entries.chosen:
            self.post_message(Submit(f"star {found.item.number}"))

    def action_annotate(self) -> None:
        if found := self.entries.chosen:
            self.post_message(FillBar(f"annotate {found.item.number} {self._mark(found).note}"))

    def action_sum_up(self) -> None:
        if found := self.entries.chosen:
            item = found.item
            scene = self.desk.campaign.scene_of(item.session, item.number)
            self.post_message(FillBar(f"summary #{item.number} {scene.summary if scene else ''}"))

    def action_person(self) -> None:
        try:
            found = self.entries.chosen
            entry = self.desk.save.entry(found.item.number) if found else None
            if not (entry and entry.people):
                raise Refusal("This entry is about nobody.")
        except Refusal as refusal:
            self.post_message(Say(str(refusal), ok=False))
            return
        rollers = (result.who for result in entry.results if result.who in entry.people)
        who = next(rollers, next(iter(entry.people)))
        name = self.desk.campaign.renamed().get(who, entry.people[who].name)
        self.post_message(Submit(f"view person {self.desk.system.commands().quoted(name)}"))

    def action_export(self) -> None:
        self.run_worker(self._export())

    async def _export(self) -> None:
        show, party = (self.app.push_screen_wait, [each.name for each in self.desk.game.party])
        if line := await choose_export(show, self.desk.name, party, self._wanted):
            self.post_message(Submit(line))

    def action_figures(self) -> None:
        wanted = self._wanted
        self.run_worker(lambda: self._add_up(wanted), group="figures", exclusive=True, thread=True)

    def _add_up(self, wanted: str) -> None:
        worker = get_current_worker()

        def progress(done: int, total: int) -> None:
            if worker.is_cancelled:
                raise Refusal("The figures are no longer wanted.")
            if done % 500 == 0:
                self.app.call_from_thread(self._show_progress, f"adding up {done / total:.0%}")

        found: list[Chart] | Refusal
        try:
            found = charts(self.desk.review.reader(progress=progress).figures(wanted))
        except Refusal as refusal:
            found = refusal
        if not worker.is_cancelled:
            self.app.call_from_thread(self._show_figures, wanted, found)

    def _show_progress(self, text: str) -> None:
        self._adding_up = text
        self._status.refresh()

    def _show_figures(self, wanted: str, found: list[Chart] | Refusal) -> None:
        self._show_progress("")
        if isinstance(found, Refusal):
            self.post_message(Say(str(found), ok=False))
        elif self._gm_is_busy():
            lines = chart_lines(found, self.size.width - _MARGIN)
            self.post_message(Say("\n".join(line.plain.rstrip() for line in lines).strip()))
        else:
            title = f"Figures: {wanted or 'the whole campaign'}"
            self.app.push_screen(Pager(title, lambda _, width: chart_lines(found, width)))
