"""What is running beside the action: the ask, clocks, tasks, the stash, reminders and threads."""

from math import ceil

from rich.cells import cell_len
from rich.text import Text

from gmdesk.base.values import Value
from gmdesk.desk import Desk
from gmdesk.engine.state.game import Game, Task
from gmdesk.ui.drawing import clickable, fitted, heading, with_code
from gmdesk.ui.panes.base import Pane
from gmdesk.ui.rows.ask import ask_height, ask_rows
from gmdesk.ui.rows.sheet import MAX_THINGS, shared_lines
from gmdesk.ui.widgets.text import TextPane
from gmdesk.views.words.status import time_left

_LONGEST_NAME = 24
_MAX_ROWS = 12
"""It asks for no more. Zoomed, it fills the room that it has."""


class RowsWanted(Value, frozen=True):
    ask: int
    stash: int
    clocks: int
    """With those two."""
    whole: int
    """With a heading, the reminders and the threads. 0 if there is nothing to show."""


def _task_bar(task: Task, width: int) -> Text:
    cells = min(max(width // 4, 4), 30)
    done = min(task.progress * cells // task.threshold, cells)
    return Text.assemble(
        ("  ◆ ", "points"),
        fitted(task.name, min(cell_len(task.name), _LONGEST_NAME)),
        " ",
        ("━" * done, "points"),
        ("┄" * (cells - done), "faint"),
        f" {task.progress}/{task.threshold}",
        ((" full" if task.clock else " done") if task.done else "", "great"),
        (" shown" if task.public else "", "dim"),
    )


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
        stash = self._desk.campaign.things(None, MAX_THINGS + 1)
        return shared_lines(self._desk.game, stash)

    def rows_wanted(self) -> RowsWanted:
        game, campaign = self._desk.game, self._desk.campaign
        shared = (campaign.things(None, 1), game.own_counters) if self.with_stash else ()
        ask, stash = ask_height(game), sum(1 for each in shared if each)
        clocks = ask + len(_tasks(game)) + stash
        rows = clocks + len(game.reminders) + campaign.open_threads
        return RowsWanted(ask, stash, clocks, min(rows + 1, _MAX_ROWS) if rows else 0)

    def _draw_all(self, width: int) -> list[Text]:
        asked = ask_rows(self._desk.game, width, self.size.height)
        rows = self.size.height - len(asked)
        wanted = self.rows_wanted()
        if asked and not (rows and wanted.whole > wanted.ask + 1):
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
        bars = [_task_bar(each, width if per_row == 1 else 0) for each in tasks]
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
            desk.campaign.things(None, MAX_THINGS + 1),
            (desk.campaign.open_threads, desk.campaign.threads(latest=self.size.height)),
            (self.is_brief, self.with_stash, game.ask, game.ask and game.party),
        )
        if subject != self._drawn_from:
            self._drawn_from = subject
            self.redraw()
