"""Opening the screen."""

import gc
import sys
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from gmdesk.base.errors import Refusal

if TYPE_CHECKING:
    from gmdesk.desk import Desk
    from gmdesk.desk.saves import Saves


def require_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The desk needs a terminal. To run commands from a script: gmdesk exec SAVE")


def start(folder: Path | None = None) -> NoReturn:
    gc.disable()
    from gmdesk.desk.saves import Saves

    _show(Saves(folder), None)


def play(
    save: str,
    folder: Path | None = None,
    adventure: str | None = None,
    rules: str | None = None,
    seed: int | None = None,
) -> NoReturn:
    gc.disable()
    from gmdesk.desk.opening import open_desk
    from gmdesk.desk.saves import Saves

    saves = Saves(folder)
    if not saves.exists(save):
        require_terminal()
    with open_desk(saves, save, adventure=adventure, rules=rules, seed=seed) as desk:
        _show(saves, desk)


def _show(saves: "Saves", desk: "Desk | None") -> NoReturn:
    require_terminal()
    from gmdesk.ui.app import run

    # The collector was paused while the libraries loaded, and need never look at them.
    gc.freeze()
    gc.enable()
    sys.exit(run(saves, desk))
