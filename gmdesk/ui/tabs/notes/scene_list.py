"""The list of scenes, with the notebook at its top."""

from textual.content import Content

from gmdesk.adventure.adventure import Adventure, Scene
from gmdesk.base.text import clean_line
from gmdesk.engine.game import Game
from gmdesk.ui.widgets.marked_list import MarkedList

NOTEBOOK = "notebook"
"""It stands in place of a scene's key, which always holds a colon."""


class SceneList(MarkedList):
    def __init__(self) -> None:
        super().__init__("▏")
        self.keys = [NOTEBOOK]
        self._listed: object = None

    def show_scenes(self, adventure: Adventure | None, game: Game, key: str) -> None:
        scenes = adventure.scenes if adventure else ()
        if (listed := (scenes, game.scenes_done, game.scene_key)) != self._listed:
            self._listed, self.keys = listed, [NOTEBOOK, *(scene.key for scene in scenes)]
            notebook = Content.assemble((" ✎ ", "$secondary"), "Notebook")
            self.set_options([notebook, *(_row(scene, game) for scene in scenes)])
        self.highlighted = self.keys.index(key) if key in self.keys else None


def _row(scene: Scene, game: Game) -> Content:
    mark = (" ✔ ", "$success") if scene.key in game.scenes_done else "   "
    if scene.key == game.scene_key:
        mark = (" ▶ ", "bold $primary")
    return Content.assemble(mark, " " * scene.level, clean_line(scene.title))
