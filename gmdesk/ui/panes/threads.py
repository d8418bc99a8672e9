"""What is running beside the action: the ask, clocks, tasks, the stash, reminders and threads."""

from math import ceil

from rich.text import Text

from gmdesk.desk import Desk
from gmdesk.engine.game import Game, Task
from gmdesk.ui.ask_rows import ask_height, ask_rows
from gmdesk.ui.character_rows import task_bar
from gmdesk.ui.character_sheet import MOST_THINGS, shared_lines
from gmdesk.ui.drawing import clickable, fitted, heading, with_code
from gmdesk.ui.panes.base import Pane
from gmdesk.ui.widgets.text import TextPane
from gmdesk.views.gm.status import time_left

_MOST_ROWS = 12
"""It asks for no more. Zoomed, it fills the room that it has."""


def _tasks(game: Game) -> list[Task]:
    """The clocks, the open tasks, and any that the very latest roll finished."""
    work = game.open_rolls[-1].work if game.open_rolls else None
    return [
        task
        for task in game.tasks_in_play
        if task.clock or not task.done or (work and work.task == task.name)
    ]


class ThreadsPane(TextPane, Pane):
    DEFAULT_CSS = "ThreadsPane { overflow: hidden hidden; scrollbar-gutter: auto; }"

    def __init__(self, desk: Desk) -> None:
        super().__init__(self._draw_all)
        self._desk = desk
        self.is_brief = self.with_stash = True
        """On a narrow screen it is brief: it has no heading, no reminders and no threads."""
        self._drawn_from: object = None

    def _shared(self) -> list[Text]:
        if not self.with_stash:
            return []
        stash = self._desk.campaign.things(None, MOST_THINGS + 1)
        return shared_lines(self._desk.game, stash)

    @property
    def stash_rows(self) -> int:
        shared = self._desk.campaign.things(None, 1), self._desk.game.own_counters
        return sum(1 for each in shared if each and self.with_stash)

    @property
    def clock_rows(self) -> int:
        return self.ask_height + len(_tasks(self._desk.game)) + self.stash_rows

    @property
    def ask_height(self) -> int:
        return ask_height(self._desk.game)

    @property
    def rows_wanted(self) -> int:
        desk = self._desk
        rows = self.clock_rows + len(desk.game.reminders) + desk.campaign.open_threads
        return min(rows + 1, _MOST_ROWS) if rows else 0

    def _draw_all(self, width: int) -> list[Text]:
        asked = ask_rows(self._desk.game, width, self.size.height)
        rows = self.size.height - len(asked)
        if asked and not (rows and self.rows_wanted > self.ask_height + 1):
            return asked
        return asked + self._others(width, rows)

    def _others(self, width: int, rows: int) -> list[Text]:
        if self.is_brief or rows == 1:
            return self._clocks(width, rows) or self._story(width, rows)
        story = self._story(width, rows)
        clocks = self._clocks(width, max(rows - 2, 1) if story else rows - 1)
        story = story[: rows - 1 - len(clocks)]
        left_out = len(self._desk.game.reminders) + self._desk.campaign.open_threads - len(story)
        advice = with_code("  None is running. Try `clock Alarm 6`, or `thread TEXT`.", "dim")
        title = heading("Clocks and threads", width, f"{left_out:,} more" if left_out else "")
        return [title, *([*clocks, *story] or [advice])]

    def _clocks(self, width: int, rows: int) -> list[Text]:
        """And the stash. Where there are too few rows for one each, the clocks share."""
        tasks, shared = _tasks(self._desk.game), self._shared()
        per_row = ceil(len(tasks) / max(rows - len(shared), 1)) or 1
        bars = [task_bar(each, width if per_row == 1 else 0) for each in tasks]
        lines = [Text().join(bars[at : at + per_row]) for at in range(0, len(bars), per_row)]
        return [fitted(line, width) for line in (*lines, *shared)][:rows]

    def _story(self, width: int, rows: int) -> list[Text]:
        """Reminders, the soonest first, and then threads, the newest first."""
        game = self._desk.game
        lines = [
            Text.assemble(
                ("  ◷ ", "warning"), (f"in {time_left(each.due - game.clock)}  ", "dim"), each.text
            )
            for each in game.reminders
        ]
        lines += [
            clickable(Text.assemble(("  ≡ ", "secret"), each.text), ("offer", "view threads"))
            for each in reversed(self._desk.campaign.threads(latest=rows))
        ]
        return [fitted(line, width) for line in lines]

    def show_game(self) -> None:
        desk, game = self._desk, self._desk.game
        subject = (
            (_tasks(game), game.own_counters, game.reminders, game.reminders and game.clock),
            desk.campaign.things(None, MOST_THINGS + 1),
            (desk.campaign.open_threads, desk.campaign.threads(latest=self.size.height)),
            (self.is_brief, self.with_stash, game.ask, game.ask and game.party),
        )
        if subject != self._drawn_from:
            self._drawn_from = subject
            self.redraw()
