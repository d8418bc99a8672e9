"""The Party and Initiative tabs: a list of characters, and the chosen one's sheet."""

from collections.abc import Callable
from functools import lru_cache
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.strip import Strip

from gmdesk.desk import Desk, handle
from gmdesk.engine.character import Character
from gmdesk.ui.character_rows import CharacterRow, party_rows, queue_rows, task_rows
from gmdesk.ui.character_sheet import MOST_THINGS, shared_lines, sheet_lines
from gmdesk.ui.drawing import clickable, fitted, with_code, wrapped
from gmdesk.ui.shortcuts import Shortcut
from gmdesk.ui.tabs.base import WIDE, Tab
from gmdesk.ui.widgets.key_row import key_for
from gmdesk.ui.widgets.text import Clicked, TextPane
from gmdesk.views.gm.status import conditions

_SHEET_ROWS = 4
"""The fewest rows that a sheet is given under a long list."""


class ChosenCharacter:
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


class CharacterList(TextPane, can_focus=True):
    BINDINGS: ClassVar = [
        Binding("up", "screen.step(-1)", show=False),
        Binding("down", "screen.step(1)", show=False),
        Binding("enter", "screen.actions", "Act"),
        Shortcut(
            "roster-award",
            "plus",
            "screen.points(1)",
            "{command} WHO +1",
            "In a list: award a {name}",
            "{short}",
        ),
        Shortcut(
            "roster-spend",
            "-",
            "screen.points(-1)",
            "{command} WHO -1",
            "In a list: spend one",
            "{short}",
        ),
        Shortcut(
            "person", "@", "screen.person", "view person WHO", "In a list: their page", "Page"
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

    def watch_has_focus(self, has_focus: bool) -> None:
        super().watch_has_focus(has_focus)
        self.redraw()

    def on_resize(self) -> None:
        # A list that has grown may now have room for its first rows.
        self.scroll_home(animate=False, immediate=True)
        self.call_later(self.keep_in_view, *self._kept)

    def render_line(self, y: int) -> Strip:
        """The header stays on top."""
        return super().render_line(y or -self.scroll_offset.y)


@lru_cache(maxsize=256)
def _line(row: CharacterRow, mark: str, width: int) -> Text:
    line = Text.assemble((mark or " ", "accent"), fitted(row.drawn(), width - 1))
    line.stylize_before("chosen" if mark else "")
    return clickable(line, row.who)


class CharactersTab(Tab):
    DEFAULT_CSS = """
    CharactersTab > #sheet { height: 1fr; }
    CharactersTab.wide { layout: horizontal; }
    CharactersTab.wide > #rows { width: 1fr; }
    CharactersTab.wide > #sheet { width: 42%; max-width: 80; }
    """
    FIGHTING: ClassVar[bool]

    def __init__(self, desk: Desk, chosen: ChosenCharacter) -> None:
        super().__init__(desk)
        self._chosen = chosen
        self._ids: list[str] = []
        self._sheet_of: object = None
        self._sheet_lines: list[Text] = []
        self._rows = CharacterList(self._draw_rows, id="rows")
        self._sheet = TextPane(self._draw_sheet, id="sheet")

    def rows(self, width: int) -> tuple[Text, list[CharacterRow]]:
        """A header, and the rows under it."""
        raise NotImplementedError

    def when_empty(self) -> list[str]:
        """Advice on how to begin, shown while the list is empty."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield self._rows
        yield self._sheet

    @property
    def _chosen_id(self) -> str:
        one = self._chosen.character
        return one.id if one else ""

    def _draw_rows(self, width: int) -> list[Text]:
        header, rows = self.rows(width - 1)
        self._ids = [row.who for row in rows]
        chosen, mark = self._chosen_id, "▌" if self._rows.has_focus else "▏"
        lines = [Text.assemble(" ", header) if rows else Text()]
        lines += [_line(row, mark if row.who == chosen else "", width) for row in rows]
        for advice in () if rows else self.when_empty():
            lines += wrapped(with_code(advice), width, "  ")
        game = self.desk.game
        if not self.FIGHTING:
            lines += shared_lines(game, self.desk.campaign.things(None, MOST_THINGS + 1), width)
        lines += task_rows(game, width)
        self._fit(len(lines))
        return lines

    def _fit(self, rows: int) -> None:
        """The list takes the rows that it needs, and the sheet has what is left."""
        height, wide = self.size.height, self.size.width >= WIDE
        self.set_class(wide, "wide")
        if self._ids and not wide:
            height = min(rows, max(height - _SHEET_ROWS, 7))
        self._rows.styles.height = height

    def _draw_sheet(self, width: int) -> list[Text]:
        one = self._chosen.character
        if one is None or not self._ids:
            return []
        height = self.size.height if self.size.width >= WIDE else 0
        game, things = self.desk.game, self.desk.campaign.things(one, MOST_THINGS + 1)
        subject = (one, things, game.house, conditions(game, one), width, height)
        if subject != self._sheet_of:
            self._sheet_of = subject
            self._sheet_lines = sheet_lines(
                game, one, things, width, height, fighting=self.FIGHTING
            )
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
        if self._chosen_id in self._ids:
            index = self._ids.index(self._chosen_id)
            # The next row shows who follows, and the row before is what the header will cover.
            # After the last character come the stash and the clocks, which no key can choose.
            is_last = index + 1 == len(self._ids)
            self._rows.keep_in_view(len(self._rows.lines) - 1 if is_last else index + 2, index)

    def enter(self) -> None:
        self._rows.focus()

    def step(self, by: int) -> None:
        if self._ids:
            at = self._ids.index(self._chosen_id) if self._chosen_id in self._ids else -by
            self._choose(self._ids[(at + by) % len(self._ids)])

    def turn_page(self, by: int) -> None:
        self._sheet.turn_page(by)

    def _choose(self, who: str) -> None:
        self._chosen.choose(who)
        self._sheet.scroll_home(animate=False, immediate=True)
        self.show_game()

    async def on_clicked(self, event: Clicked) -> None:
        event.stop()
        again = event.value == self._chosen_id and event.twice
        self._choose(str(event.value))
        if again:
            await self.run_action("screen.actions")


class PartyTab(CharactersTab):
    FIGHTING = False

    def rows(self, width: int) -> tuple[Text, list[CharacterRow]]:
        return party_rows(self.desk.game, width)

    def when_empty(self) -> list[str]:
        return [
            "Nobody is at the table yet. To seat someone:",
            "",
            "`import pc party.md`   reads a file of stat blocks",
            "`new pc Mira`          improvises a hero",
            "`new npc Thug x4`      improvises four foes",
            "",
            "Or paste a stat block here, as you would write it anywhere.",
        ]


class InitiativeTab(CharactersTab):
    FIGHTING = True

    def rows(self, width: int) -> tuple[Text, list[CharacterRow]]:
        return queue_rows(self.desk.game, width)

    def when_empty(self) -> list[str]:
        game = self.desk.game
        hero = handle(game, game.party[0]) if game.party else "NAME"
        ways = {
            "fight": "everyone at the table who is not hidden",
            "fight NAME x3": "the party against three of the cast",
            f"fight {hero}=12 all": "with an Initiative rolled at the table",
        }
        return [
            "There is no fight. To start one:",
            "",
            *(f"`{line:<22}` {meaning}" for line, meaning in ways.items()),
            "",
            "No foes yet? `new npc Thug x4` improvises some.",
        ]
