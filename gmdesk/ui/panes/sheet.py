"""The chosen character's sheet."""

from collections.abc import Callable

from rich.text import Text

from gmdesk.desk import Desk
from gmdesk.ui.drawing import heading
from gmdesk.ui.panes.base import Pane
from gmdesk.ui.panes.chosen import ChosenCharacter
from gmdesk.ui.rows.sheet import MAX_THINGS, sheet_lines, sheet_title
from gmdesk.ui.widgets.text import HeadedPane
from gmdesk.views.words.status import conditions


class SheetPane(HeadedPane, Pane):
    def __init__(self, desk: Desk, chosen: ChosenCharacter, more: Callable[[Pane], str]) -> None:
        """`more` says how the rest of a pane can be seen."""
        super().__init__(self._draw_sheet, self._draw_heading)
        self._desk, self._chosen, self._more = desk, chosen, more
        self.fighting = False
        self._who = ""
        self._drawn_from: object = None
        self._drawn: list[Text] = []
        self._headed_by: object = None

    def _draw_sheet(self, width: int) -> list[Text]:
        if (one := self._chosen.character) is None:
            return []
        game, things = self._desk.game, self._desk.campaign.things(one, MAX_THINGS + 1)
        rows = self.size.height - 1
        subject = (one, things, game.house, conditions(game, one), width, rows, self.fighting)
        if subject != self._drawn_from:
            self._drawn_from = subject
            self._drawn = sheet_lines(game, one, things, width, rows, fighting=self.fighting)
        return self._drawn

    def _heading_parts(self) -> tuple[Text, str]:
        one = self._chosen.character
        title = sheet_title(self._desk.game, one) if one else Text()
        return title, self._more(self) if self.is_cut else ""

    def _draw_heading(self, width: int) -> Text:
        title, more = self._heading_parts()
        return heading(title, width, more)

    def show_game(self) -> None:
        if self._who != self._chosen.id:
            self._who = self._chosen.id
            self.scroll_home(animate=False, immediate=True)
        self.redraw()
        if (parts := self._heading_parts()) != self._headed_by:
            self._headed_by = parts
            self.refresh_heading()
