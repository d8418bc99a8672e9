"""The players' view, for a second terminal or a TV. It knows only a `TableView`."""

from time import monotonic
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from gmdesk.desk.reviewing.review import Follower
from gmdesk.ui.players.layout import table_lines
from gmdesk.ui.settings import Settings
from gmdesk.ui.terminal.base_app import BaseApp
from gmdesk.ui.widgets.text import TextPane

SECONDS_BETWEEN_LOOKS = 0.1
_SECONDS_BETWEEN_REDRAWS = 2
"""Nothing changes by itself but the page of something that is too long for the screen."""


class PlayersApp(BaseApp):
    TITLE = "gmdesk"
    BINDINGS: ClassVar = [Binding("q,escape,ctrl+c", "quit")]
    CSS = "#stage { height: 1fr; overflow: hidden hidden; scrollbar-gutter: auto; }"

    def __init__(self, follower: Follower, settings: Settings | None = None) -> None:
        super().__init__(settings)
        self._follower = follower
        self._news_came = monotonic()
        self.view: TextPane = TextPane(self._draw, id="stage")

    def compose(self) -> ComposeResult:
        yield self.view

    def on_mount(self) -> None:
        self.set_interval(SECONDS_BETWEEN_LOOKS, self._look)
        self.set_interval(_SECONDS_BETWEEN_REDRAWS, self.view.redraw)

    def _look(self) -> None:
        follower = self._follower
        before, was_stale = follower.table, follower.stale
        follower.catch_up()
        now = follower.table
        if (now.news, now.aloud, now.told) != (before.news, before.aloud, before.told):
            self._news_came = monotonic()
        if (now, follower.stale) != (before, was_stale):
            self.view.redraw()

    def _draw(self, width: int) -> list[Text]:
        follower, seconds = self._follower, monotonic() - self._news_came
        height = self.view.size.height
        return table_lines(follower.table, width, height, seconds, waiting=follower.stale)


def run(follower: Follower) -> int:
    return PlayersApp(follower).run_to_the_end()
