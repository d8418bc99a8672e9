"""Opening the screen. It does without Click, so that the usual launch need not load that."""

import sys
from pathlib import Path
from typing import NoReturn

from gmdesk.base.errors import Refusal


def require_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The desk needs a terminal. To run commands from a script: gmdesk exec SAVE")


def start(folder: Path | None = None) -> NoReturn:
    from gmdesk.desk.saves import Saves
    from gmdesk.ui.app import run

    require_terminal()
    sys.exit(run(Saves(folder), None))


def play(
    save: str,
    folder: Path | None = None,
    adventure: str | None = None,
    rules: str | None = None,
    seed: int | None = None,
) -> NoReturn:
    from gmdesk.desk.opening import open_desk
    from gmdesk.desk.saves import Saves

    saves = Saves(folder)
    if not saves.exists(save):
        require_terminal()
    with open_desk(saves, save, adventure=adventure, rules=rules, seed=seed) as desk:
        require_terminal()
        from gmdesk.ui.app import run

        sys.exit(run(saves, desk))
