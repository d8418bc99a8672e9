"""The scene in play, beside the characters."""

from collections.abc import Callable
from contextlib import suppress

from rich.text import Text

from gmdesk.adventure.content import blocks as pages
from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold
from gmdesk.desk import Desk
from gmdesk.ui.drawing import with_code
from gmdesk.ui.messages import FillBar, Submit
from gmdesk.ui.panes.base import SECONDS_BETWEEN_READINGS, Pane
from gmdesk.ui.panes.notes.page import Followed, PagePane, scene_reading
from gmdesk.ui.panes.notes.typesetting import Offering


class ScenePane(PagePane, Pane):
    """It never browses: a link to another page is left for the desk, which opens the Notes tab."""

    def __init__(
        self, desk: Desk, more: Callable[[Pane], str], may_read: Callable[[], bool]
    ) -> None:
        super().__init__(desk, lambda: more(self) if self.is_cut else "")
        self._may_read, self._key = may_read, ""
        self._line_kept = 0
        self._drawn_from: object = None

    def on_mount(self) -> None:
        self.show_game()
        self.set_interval(SECONDS_BETWEEN_READINGS, self._look_around)

    @property
    def bookmark(self) -> tuple[str, int]:
        return self._key, self.source_line

    def read_on_from(self, key: str, line: int) -> None:
        if key == self._key:
            self.go_to_line(line)

    def show_game(self) -> None:
        if not self._may_read():
            return
        game = self._desk.game
        scene = self._desk.pages.in_play(game)
        sources = scene or self._desk.pages.whole(game.adventure), game.scene_key
        if sources == self._drawn_from:
            return
        self._drawn_from = sources
        if not scene:
            self._key = ""
            adventure = self._desk.pages.whole(game.adventure)
            problems = [each.message for each in adventure.problems if not adventure.scenes]
            why = problems[0] if problems else "The scene in play has no page now."
            self.advise(
                game.scene or game.title, [Text(why), with_code("`view notes` has the rest.")]
            )
        elif scene.key == self._key:
            self.revise(scene_reading(scene, game))
        else:
            self._line_kept = self._line_left_at(scene.key) if not self._key else 0
            self._key = scene.key
            self.open(scene_reading(scene, game), self._line_kept)

    def _line_left_at(self, key: str) -> int:
        with suppress(Refusal):
            left_in, line = self._desk.save.reading_position()
            return line if left_in == key else 0
        return 0

    def _look_around(self) -> None:
        if self.display:
            self.put_away()
            self.show_game()
            self.notice_names()

    def put_away(self) -> None:
        """The bookmark moves here only once the GM has read on, and not for being in view."""
        if self._key and self.scroll_offset.y and self.source_line != self._line_kept:
            self._line_kept = self.source_line
            with suppress(Refusal):  # The next command reports a disk that is failing.
                self._desk.save.set_reading_position(self._key, self._line_kept)

    def close(self) -> str:
        if self.styles.display != "none":
            self.put_away()
        return ""

    def on_followed(self, event: Followed) -> None:
        match event.target:
            case Offering(line):
                event.stop()
                self.post_message(FillBar(line))
            case pages.ToCast(name) | pages.ToSubject(name):
                seated = (each.name for each in self._desk.game.characters.values())
                if found := next((each for each in seated if fold(each) == fold(name)), None):
                    event.stop()
                    self.post_message(Submit(f"show {self._desk.system.commands().quoted(found)}"))
