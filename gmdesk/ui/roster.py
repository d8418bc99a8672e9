"""A list of characters beside, or above, the chosen one's sheet: Party, and Initiative."""

from collections.abc import Callable
from functools import lru_cache
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.strip import Strip

from gmdesk.desk import Desk
from gmdesk.engine.game import Character
from gmdesk.ui.cards import Row, conditions, task_rows
from gmdesk.ui.drawing import clickable, fitted, with_code, wrapped
from gmdesk.ui.sheet_card import sheet_lines
from gmdesk.ui.tab import Tab
from gmdesk.ui.widgets.keys import key_for
from gmdesk.ui.widgets.line import Clicked, Lines

WIDE = 132
_SHEET_ROWS = 4
"""The least that a sheet gets under a long list."""


class Choice:
    """The chosen character, shared by the tabs. It follows the turn until the GM moves it."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._id = self._turn = ""

    @property
    def character(self) -> Character | None:
        game = self._desk.game
        if game.active and game.active.id != self._turn:
            self._id = game.active.id
        self._turn = game.active.id if game.active else ""
        return game.characters.get(self._id) or next(iter(game.party or game.npcs), None)

    def choose(self, who: str) -> None:
        self._turn = self._desk.game.active.id if self._desk.game.active else ""
        self._id = who


class Rows(Lines, can_focus=True):
    BINDINGS: ClassVar = [
        Binding("up", "screen.step(-1)", show=False),
        Binding("down", "screen.step(1)", show=False),
        Binding("enter", "screen.actions", "Act"),
        Binding(
            "plus",
            "screen.points(1)",
            "PP",
            id="roster-award",
            tooltip="In a list: award a Plot Point",
        ),
        Binding(
            "minus", "screen.points(-1)", "PP", id="roster-spend", tooltip="In a list: spend one"
        ),
    ]

    def __init__(self, draw: Callable[[int], list[Text]], id: str) -> None:
        super().__init__(draw, id)
        self._kept: tuple[int, ...] = ()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """The paging keys are for the sheet."""
        return action not in ("page_up", "page_down")

    def keep_in_view(self, *rows: int) -> None:
        self._kept = rows
        for row in rows:
            self.reveal(row)

    def on_resize(self) -> None:
        self.call_later(self.keep_in_view, *self._kept)

    def render_line(self, y: int) -> Strip:
        """The header stays on top."""
        return super().render_line(y or -self.scroll_offset.y)


@lru_cache(maxsize=256)
def _line(row: Row, mark: str, width: int) -> Text:
    line = Text.assemble((mark or " ", "accent"), fitted(row.drawn(), width - 1))
    line.stylize_before("chosen" if mark else "")
    return clickable(line, row.who)


class RosterTab(Tab):
    DEFAULT_CSS = """
    RosterTab > #sheet { height: 1fr; }
    RosterTab.wide { layout: horizontal; }
    RosterTab.wide > #rows { width: 1fr; }
    RosterTab.wide > #sheet { width: 42%; max-width: 80; }
    """
    FIGHTING: ClassVar[bool]

    def __init__(self, desk: Desk, choice: Choice) -> None:
        super().__init__(desk)
        self._choice = choice
        self._ids: list[str] = []
        self._sheet_of: object = None
        self._sheet_lines: list[Text] = []
        self._rows = Rows(self._draw_rows, id="rows")
        self._sheet = Lines(self._draw_sheet, id="sheet")

    def rows(self, width: int) -> tuple[Text, list[Row]]:
        """A header, and the rows under it."""
        raise NotImplementedError

    def when_empty(self) -> list[str]:
        """What to do first."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield self._rows
        yield self._sheet

    @property
    def _chosen(self) -> str:
        one = self._choice.character
        return one.id if one else ""

    def _draw_rows(self, width: int) -> list[Text]:
        header, rows = self.rows(width - 1)
        self._ids = [row.who for row in rows]
        chosen, mark = self._chosen, "▌" if self._rows.has_focus else "▏"
        lines = [Text.assemble(" ", header) if rows else Text()]
        lines += [_line(row, mark * (row.who == chosen), width) for row in rows]
        for advice in () if rows else self.when_empty():
            lines += wrapped(with_code(advice), width, "  ")
        lines += task_rows(self.desk.game, width)
        self._fit(len(lines))
        return lines

    def _fit(self, rows: int) -> None:
        """Everyone at a glance comes first: the sheet has what is left."""
        height = self.size.height
        wide = self.size.width >= WIDE
        self.set_class(wide, "wide")
        self._rows.styles.height = (
            height if wide or not self._ids else min(rows, max(height - _SHEET_ROWS, 7))
        )

    def _draw_sheet(self, width: int) -> list[Text]:
        one = self._choice.character
        if one is None or not self._ids:
            return []
        height = self.size.height if self.size.width >= WIDE else 0
        game = self.desk.game
        subject = (one, game.house, conditions(game, one), width, height)
        if subject != self._sheet_of:
            self._sheet_of = subject
            self._sheet_lines = sheet_lines(game, one, width, height, fighting=self.FIGHTING)
        title, *lines = self._sheet_lines
        if len(lines) >= self._sheet.size.height:
            more = Text(f" {key_for(self.screen, 'turn_page(1)')} for more ─", "dim")
            title = Text.assemble(fitted(title, width - more.cell_len, overflow="crop"), more)
        return [title, *lines]

    def on_resize(self) -> None:
        self.show_game()

    def show_game(self) -> None:
        self._rows.redraw()
        self._sheet.redraw()
        if self._chosen in self._ids:
            index = self._ids.index(self._chosen)
            # The row after it, to show who is next, and the one before, which the header covers.
            self._rows.keep_in_view(min(index + 2, len(self._ids)), index)

    def enter(self) -> None:
        self._rows.focus()

    def step(self, by: int) -> None:
        if self._ids:
            at = self._ids.index(self._chosen) if self._chosen in self._ids else -by
            self._choose(self._ids[(at + by) % len(self._ids)])

    def turn_page(self, by: int) -> None:
        self._sheet.turn_page(by)

    def _choose(self, who: str) -> None:
        self._choice.choose(who)
        self._sheet.scroll_home(animate=False, immediate=True)
        self.show_game()

    async def on_clicked(self, event: Clicked) -> None:
        event.stop()
        again = event.value == self._chosen and event.twice
        self._choose(str(event.value))
        if again:
            await self.run_action("screen.actions")

    def on_descendant_focus(self) -> None:
        self._rows.redraw()

    def on_descendant_blur(self) -> None:
        self._rows.redraw()
