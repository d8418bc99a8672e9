"""The editors of the Notes tab: one for each file, of which at most one is open."""

from functools import partial
from pathlib import Path

from textual.widget import Widget

from gmdesk.adventure.adventure import NOTEBOOK, Adventure, Scene
from gmdesk.desk import Desk
from gmdesk.ui.panes.notes.editor import Editor


class Editors:
    """Each is kept, with its cursor, its undo and any text that it could not yet save."""

    def __init__(self, desk: Desk, holder: Widget) -> None:
        self._desk, self._holder = desk, holder
        self._by_file: dict[Path, Editor] = {}
        self.file: Path | None = None
        """The one that is open."""

    @property
    def current(self) -> Editor | None:
        return self._by_file[self.file] if self.file else None

    def open(self, file: Path, scene: Scene, adventure: Adventure, line: int) -> None:
        """Refuses if the file cannot be read."""
        if file in self._by_file:
            self._by_file[file].catch_up()
        else:
            self._by_file[file] = self._make(file, is_notebook=scene.key == NOTEBOOK)
            self._holder.mount(self._by_file[file])
        self.file, editor = file, self._by_file[file]
        # A cursor that is still in this scene is where the GM left off.
        if not editor.is_mounted or self.scene_at_cursor(adventure) != scene:
            editor.go_to_line(None if scene.key == NOTEBOOK else max(line, scene.line))
        editor.display = True

    def _make(self, file: Path, *, is_notebook: bool) -> Editor:
        desk = self._desk
        if is_notebook:
            prompt = "Your notebook. It is saved as you type, and undo never touches it."
            return Editor("The notebook", desk.notebook, desk.write_notebook, prompt)
        read, write = partial(desk.pages.read, file), partial(desk.pages.write, file)
        return Editor(file.name, read, write, "A page that is left empty leaves the list.")

    def scene_at_cursor(self, adventure: Adventure) -> Scene | None:
        """Its key may be new, since headings can be edited."""
        line = self.current.cursor_location[0] + 1 if self.current else 0
        scenes = [each for each in adventure.pages if each.file == self.file]
        return next((each for each in reversed(scenes) if each.line <= line), None)

    def save(self) -> None:
        if self.current:
            self.current.save()

    def close(self) -> None:
        self.save()
        if self.current:
            self.current.display, self.file = False, None

    def may_leave(self) -> bool:
        return all(editor.may_leave() for editor in self._by_file.values())

    def save_at_the_end(self) -> str:
        return " ".join(filter(None, (each.save_at_the_end() for each in self._by_file.values())))
