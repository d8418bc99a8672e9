"""The list of scenes, under the notebook and the pages that write themselves."""

from textual.content import Content

from gmdesk.adventure.adventure import NOTEBOOK, Scene
from gmdesk.base.text import clean_line
from gmdesk.engine.state.game import Game
from gmdesk.ui.panes.notes.campaign_pages import SUBJECT, TITLES
from gmdesk.ui.widgets.marked_list import MarkedList

LIBRARY = "library"
"""It stands for the library's page among the scenes' keys."""


class SceneList(MarkedList):
    def __init__(self) -> None:
        super().__init__("▏")
        self.keys = [NOTEBOOK, *TITLES]
        self._listed: object = None

    def show_scenes(
        self, scenes: tuple[Scene, ...], game: Game, key: str, *, has_library: bool
    ) -> None:
        if (listed := (scenes, game.scenes_done, game.scene_key, has_library)) != self._listed:
            titles = {**TITLES, LIBRARY: "Library"} if has_library else TITLES
            self._listed, self.keys = listed, [NOTEBOOK, *titles, *(each.key for each in scenes)]
            rows = [Content.assemble((" ✎ ", "$secondary"), "Notebook")]
            rows += [Content.assemble((" ≡ ", "$secondary"), title) for title in titles.values()]
            self.set_options([*rows, *(_row(scene, game) for scene in scenes)])
        if key.startswith(SUBJECT):
            key = "people" if key.startswith((f"{SUBJECT}person:", f"{SUBJECT}:")) else "places"
        self.highlighted = self.keys.index(key) if key in self.keys else None


def _row(scene: Scene, game: Game) -> Content:
    mark = (" ✔ ", "$success") if scene.key in game.scenes_done else "   "
    if scene.key == game.scene_key:
        mark = (" ▶ ", "bold $primary")
    return Content.assemble(mark, " " * scene.level, clean_line(scene.title))
