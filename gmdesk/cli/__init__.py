"""The command line: arguments and exit codes.

Each command imports what it needs when it runs, so that none pays for another's libraries.
"""

import io
import os
import sys
from typing import Annotated

import typer

from gmdesk import __version__
from gmdesk.base.errors import Refusal
from gmdesk.base.text import clean
from gmdesk.cli import playing, preparing, reviewing, saves
from gmdesk.cli.options import SavesOption

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
# A roll may hold a modifier such as -2, which is no option.
_DICE_TEXT = {"ignore_unknown_options": True, "help_option_names": ["--help"]}

app.command("play")(playing.play)
app.command("exec")(playing.execute)
app.command("roll", context_settings=_DICE_TEXT)(playing.roll)
app.command("odds", context_settings=_DICE_TEXT)(playing.odds)
app.add_typer(reviewing.app)
app.command("check")(preparing.check)
app.command("new")(preparing.new)
app.add_typer(saves.app, name="saves")


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    folder: SavesOption = None,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Run a tabletop role-playing session from a terminal. Alone, opens the start screen."""
    if version:
        print(f"gmdesk {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        playing.start(folder)
    elif folder:
        os.environ["GMDESK_SAVES"] = str(folder)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="gmdesk")
    except Refusal as refusal:
        sys.exit(clean(str(refusal)))
    except Exception as error:
        # No traceback: its text could show the players what the GM keeps from them.
        sys.exit(f"gmdesk stopped on a fault ({type(error).__name__}). Your save is safe.")
