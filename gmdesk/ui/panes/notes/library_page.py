"""The library: a search, the creatures that it finds, and the sheet of the one in hand."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widget import Widget

from gmdesk.base.errors import Refusal
from gmdesk.base.text import clean_line
from gmdesk.desk import Desk
from gmdesk.library.search import Listing, search
from gmdesk.ui.drawing import clickable, fitted, heading, wrapped
from gmdesk.ui.messages import FillBar
from gmdesk.ui.rows.sheet import headline, unseated_lines
from gmdesk.ui.widgets.text import Clicked, HeadedPane, TextField, TextRow

_NAME_WIDTH = 25
_NUMBER_WIDTH = 4
_ROOM_FOR_WORDS = 38
_ROOM_FOR_A_WIDE_LIST = 94
_UNDRAWN = Text()


class _SearchField(TextField):
    BINDINGS: ClassVar = [Binding("enter", "submit", "Add")]


class _Found(HeadedPane):
    """There may be thousands of rows, so each is drawn only as it comes into view."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(lambda width: [_UNDRAWN] * len(self.listings), self._draw_heading)
        self.id, self._desk = "found", desk
        self.listings: list[Listing] = []
        self.chosen = 0

    def _columns(self, name: str, values: tuple[str, ...]) -> Text:
        """A narrow list has room only for the facets that are numbers."""
        facets = list(zip(self._desk.system.sheet_type.facets, values, strict=True))
        numbers = "".join(value.rjust(_NUMBER_WIDTH) for each, value in facets if each.keywords)
        words = "  ".join(value for each, value in facets if not each.keywords)
        if words and self.room >= _ROOM_FOR_WORDS:
            return Text.assemble(fitted(name, _NAME_WIDTH), (f"{numbers}  {words}", "dim"))
        return Text.assemble(fitted(name, self.room - len(numbers) - 3), (numbers, "dim"))

    def _draw_heading(self, width: int) -> Text:
        headings = tuple(each.heading for each in self._desk.system.sheet_type.facets)
        return Text.assemble(
            "  ", self._columns(f"{len(self.listings):,} found", headings), style="dim"
        )

    def line(self, index: int) -> Text:
        listing, is_chosen = self.listings[index], index == self.chosen
        name = f"{listing.name} ✎" if listing.own else listing.name
        row = Text.assemble(
            ("▶ " if is_chosen else "  ", "accent"), self._columns(name, listing.facets)
        )
        if is_chosen:
            row.stylize("bold")
        return clickable(fitted(row, self.room), index)


class LibraryPage(Widget):
    BINDINGS: ClassVar = [Binding("down", "move(1)", "Down"), Binding("up", "move(-1)", "Up")]
    DEFAULT_CSS = """
    LibraryPage > #search { height: 1; }
    LibraryPage #label { width: 9; background: $panel; }
    LibraryPage > #panes { height: 1fr; }
    LibraryPage #found { width: 30; }
    LibraryPage.wide #found { width: 44; }
    LibraryPage HeadedPane { width: 1fr; height: 100%; }
    """

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        numbers = (each for each in desk.system.sheet_type.facets if each.keywords)
        words = (
            each.heading.lower() for each in desk.system.sheet_type.facets if not each.keywords
        )
        prompt = ", ".join(["A name", *words, *(f"{each.keywords[0]} 1-3" for each in numbers)])
        self._field = _SearchField(placeholder=prompt)
        self._found, self._sheet = _Found(desk), HeadedPane(self._draw_sheet, self._draw_heading)
        self._refusal = ""
        self._drawn_from: object = None

    def compose(self) -> ComposeResult:
        label = TextRow(lambda width: Text(" Library", "title"), id="label")
        yield Horizontal(label, self._field, id="search")
        yield Horizontal(self._found, self._sheet, id="panes")

    def on_resize(self) -> None:
        self.set_class(self.size.width >= _ROOM_FOR_A_WIDE_LIST, "wide")

    @property
    def _chosen(self) -> Listing | None:
        return self._found.listings[self._found.chosen] if self._found.listings else None

    def enter(self) -> None:
        self._field.focus()

    def look_for(self, words: str) -> None:
        self._field.value = words
        self.catch_up()

    def catch_up(self) -> None:
        """With what is typed, and with a library that any desk may have changed."""
        library, typed = self._desk.library, clean_line(self._field.value)
        if (sources := (typed, library.stamps)) == self._drawn_from:
            return
        self._drawn_from = sources
        try:
            self._found.listings, self._refusal = search(library, typed), ""
        except Refusal as refusal:
            self._found.listings, self._refusal = [], str(refusal)
        self._found.redraw()
        self._choose(0)

    def on_input_changed(self) -> None:
        if self.display:
            self.catch_up()

    def _choose(self, row: int) -> None:
        self._found.chosen = max(min(row, len(self._found.listings) - 1), 0)
        self._found.reveal(self._found.chosen)
        self._found.refresh()
        self._sheet.redraw()
        self._sheet.scroll_home(animate=False, immediate=True)
        self._sheet.refresh_heading()

    def action_move(self, by: int) -> None:
        self._choose(self._found.chosen + by)

    def turn_page(self, by: int) -> None:
        self._sheet.turn_page(by)

    def _seating(self, listing: Listing) -> str:
        return f"add {self._desk.system.commands().quoted(listing.name)}"

    def _draw_heading(self, width: int) -> Text:
        if not (chosen := self._chosen):
            return Text()
        return heading(chosen.name, width, "yours" if chosen.own else "")

    def _draw_sheet(self, width: int) -> list[Text]:
        library, rules, chosen = self._desk.library, self._desk.system, self._chosen
        try:
            sheet = library.sheet(chosen.name) if chosen else None
        except Refusal as refusal:
            return wrapped(Text(str(refusal), "bad"), width, " ")
        lines = wrapped(Text(library.problem, "bad"), width, " ") if library.problem else []
        if not (chosen and sheet):
            return lines + wrapped(Text(self._refusal or "Nothing matches.", "dim"), width, " ")
        seat = self._seating(chosen)
        offer = clickable(Text(f"‹{seat}›", "live"), ("offer", seat))
        lines += wrapped(Text.assemble(offer, (headline(rules, sheet), "dim")), width, " ")
        lines += unseated_lines(rules, sheet, width)
        if credit := "" if chosen.own else library.credit:
            lines += [Text(), *wrapped(Text(credit, "dim"), width, " ")]
        return lines

    def on_input_submitted(self) -> None:
        if chosen := self._chosen:
            self.post_message(FillBar(self._seating(chosen)))

    def on_clicked(self, event: Clicked) -> None:
        if isinstance(event.value, int):
            event.stop()
            self._choose(event.value)
            if event.twice:
                self.on_input_submitted()
