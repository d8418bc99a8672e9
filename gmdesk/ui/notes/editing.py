"""Opening a page of the GM's own adventure in their editor."""

import os
import shlex
import subprocess

from textual.app import App, SuspendNotSupported

from gmdesk.adventure import Adventure, Scene
from gmdesk.base.errors import Refusal
from gmdesk.base.files import cause


def edit_page(app: App[object], adventure: Adventure, scene: Scene) -> None:
    if not adventure.editable:
        raise Refusal(
            f"This adventure is part of gmdesk. To change it, copy {adventure.folder},"
            " then: adventure PATH"
        )
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR")
    if not editor:
        raise Refusal(f"Set $EDITOR, or open {scene.file} yourself: changes show here as you save.")
    failure = ""
    try:
        # Caught inside, since an error that left the block would leave the screen suspended.
        with app.suspend():
            try:
                subprocess.run(
                    [*shlex.split(editor, posix=os.name != "nt"), str(scene.file)], check=False
                )
            except (OSError, ValueError) as error:
                failure = cause(error) if isinstance(error, OSError) else str(error).lower()
    except SuspendNotSupported:
        failure = "this terminal cannot be handed over"
    if failure:
        raise Refusal(f"Cannot run {editor}: {failure}.")
