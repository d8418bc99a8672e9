"""Opening a page in the GM's own editor."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from textual.app import App, SuspendNotSupported

from gmdesk.base.errors import Refusal
from gmdesk.base.files import cause

if sys.platform == "win32":
    _INTERRUPTS = (signal.SIGINT, signal.SIGBREAK)
else:
    _INTERRUPTS = (signal.SIGINT, signal.SIGQUIT)


def edit_outside(app: App[object], page: Callable[[], Path]) -> None:
    """`page` may copy an adventure, so it is called only if there is an editor to run."""
    editor = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    if not editor:
        raise Refusal("Set $EDITOR to use your own editor. For the desk’s: view edit")
    command, file = _command(editor), page()
    failure = ""
    try:
        # Caught inside, since an error that left the block would leave the screen suspended.
        with _surviving_interrupts(), app.suspend():
            try:
                _run(command, file)
            except OSError as error:
                failure = cause(error)
    except SuspendNotSupported:
        failure = "this terminal cannot be handed over"
    if failure:
        raise Refusal(f"Cannot run {editor}: {failure}.")


def _command(editor: str) -> list[str]:
    """The program's whole path, which on Windows may end in `.cmd`, and then its options."""
    if whole := shutil.which(editor):  # A path may hold spaces, and have no quotes around it.
        return [whole]
    try:
        if sys.platform == "win32":
            # POSIX rules would take a path's backslashes for escapes.
            words = [word.strip("\"'") for word in shlex.split(editor, posix=False)]
        else:
            words = shlex.split(editor)
    except ValueError as error:
        raise Refusal(f"Cannot run {editor}: {str(error).lower()}.") from error
    if not (program := shutil.which(words[0])):
        raise Refusal(f"Cannot run {editor}: there is no program “{words[0]}”.")
    return [program, *words[1:]]


def _run(command: list[str], page: Path) -> None:
    if sys.platform == "win32":
        # Windows gives a `.cmd` file's arguments to its shell, which would cut D&D.md at the `&`.
        # A variable in quotes is read as one word, whatever it holds.
        line = f'{subprocess.list2cmdline(command)} "%GMDESK_PAGE%"'
        subprocess.run(line, shell=True, env=os.environ | {"GMDESK_PAGE": str(page)}, check=False)
    else:
        subprocess.run([*command, str(page)], check=False)


@contextmanager
def _surviving_interrupts() -> Iterator[None]:
    """The terminal sends Ctrl+C, and its like, to the desk as well as to the editor."""
    # A handler that does nothing, since the editor would inherit SIG_IGN.
    before = {each: signal.signal(each, lambda *_: None) for each in _INTERRUPTS}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
