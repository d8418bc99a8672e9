"""The list of scenes. It draws only the rows in view, however many scenes there are."""

from rich.text import Text
from textual.geometry import Size
from textual.strip import Strip

from gmdesk.adventure import Adventure, Scene
from gmdesk.engine.game import Game
from gmdesk.ui.drawing import clickable, fitted, strip
from gmdesk.ui.widgets.line import Lines

NOTEBOOK = "notebook"
"""In place of a scene's key, which always holds a colon."""


class SceneTree(Lines):
    def __init__(self) -> None:
        super().__init__(lambda width: [])
        self._scenes: tuple[Scene, ...] = ()
        self._marks: dict[str, tuple[str, str]] = {}
        self._key = ""

    def show_scenes(self, adventure: Adventure | None, game: Game, key: str) -> None:
        scenes = adventure.scenes if adventure else ()
        marks = dict.fromkeys(game.scenes_done, ("✔", "good")) | {game.scene_key: ("▶", "title")}
        if scenes is not self._scenes or (marks, key) != (self._marks, self._key):
            self._scenes, self._marks, self._key = scenes, marks, key
            self.redraw()

    def redraw(self) -> None:
        self.virtual_size = Size(self.room, len(self._scenes) + 1)
        rows = (row for row, scene in enumerate(self._scenes, 1) if scene.key == self._key)
        self.reveal(next(rows, 0))
        self.refresh()

    def render_line(self, y: int) -> Strip:
        row = y + self.scroll_offset.y
        key, label = "", Text()
        if row == 0:
            key, label = NOTEBOOK, Text.assemble(("✎ ", "points"), "Notebook")
        elif row <= len(self._scenes):
            scene = self._scenes[row - 1]
            mark, ink = self._marks.get(scene.key, (" ", ""))
            key, label = scene.key, Text.assemble((f"{mark} ", ink), " " * scene.level, scene.title)
        chosen = bool(key) and key == self._key
        line = Text.assemble(("▏" if chosen else " ", "accent"), fitted(label, self.room - 1))
        line.stylize_before("chosen" if chosen else "")
        return strip(clickable(line, key) if key else line, self, self.room)
