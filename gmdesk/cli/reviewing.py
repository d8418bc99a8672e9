"""The commands that look back over a save, or follow it for the players."""

import json
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gmdesk.base.errors import Refusal
from gmdesk.cli.options import JsonOption, SaveArgument, SavesOption

if TYPE_CHECKING:
    from gmdesk.desk.archive import Archive

app = typer.Typer()

LogFormat = StrEnum("LogFormat", ("table", "md", "csv", "jsonl"))
RecapFormat = StrEnum("RecapFormat", ("md", "html"))
Filters = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="FILTER", help="who:mira is:botch kind:roll scene:NAME session:2, or words."
    ),
]
Players = Annotated[bool, typer.Option("--players", help="Only what the players may see.")]


class _Meter:
    """How far a long job has come, on a terminal's standard error."""

    def __init__(self) -> None:
        self._due = time.monotonic() + 0.5 if sys.stderr.isatty() else float("inf")
        self._shown = False

    def __call__(self, done: int, total: int) -> None:
        if done % 100 == 0 and time.monotonic() > self._due:
            print(f"\rReading the save: {done / total:.0%}", end="", file=sys.stderr, flush=True)
            self._due, self._shown = time.monotonic() + 0.2, True

    def clear(self) -> None:
        if self._shown:
            print(f"\r{'':24}\r", end="", file=sys.stderr, flush=True)
        self._shown = False

    def write(self, pieces: Iterable[str]) -> bool:
        """To standard output. False if there was nothing."""
        shared, written = sys.stdout.isatty(), False
        for piece in pieces:
            if shared:
                self.clear()
            sys.stdout.write(piece)
            written = True
        # Here, where Typer ends quietly if the reader of a pipe has gone.
        sys.stdout.flush()
        return written


@contextmanager
def _reading(name: str, saves: Path | None, players: bool) -> Iterator[tuple["Archive", _Meter]]:
    from gmdesk.desk.archive import Archive
    from gmdesk.desk.saves import Saves

    save, meter = Saves(saves).read(name), _Meter()
    try:
        yield Archive(save.name, save, save.marks(), for_players=players, progress=meter), meter
    finally:
        meter.clear()


@app.command()
def log(
    save: SaveArgument,
    filters: Filters = None,
    form: Annotated[LogFormat, typer.Option("--format", case_sensitive=False)] = LogFormat.table,
    players: Players = False,
    everything: Annotated[
        bool, typer.Option("--all", help="Also undone entries and amendments, marked.")
    ] = False,
    saves: SavesOption = None,
) -> None:
    """Print the roll log."""
    from gmdesk.review.filters import quoted
    from gmdesk.review.logs import FORMATS

    if players and everything:
        raise Refusal("The players never see what was undone. Choose --players or --all.")
    with _reading(save, saves, players) as (archive, meter):
        items = archive.items(quoted(filters or ()), everything=everything)
        written = meter.write(FORMATS[form](items))
    if not written:
        print("No entry matches." if filters else "The log is empty.", file=sys.stderr)


@app.command()
def stats(
    save: SaveArgument,
    filters: Filters = None,
    as_json: JsonOption = False,
    players: Players = False,
    saves: SavesOption = None,
) -> None:
    """Print figures for each character: rolls, damage, luck, spotlight and dice."""
    from gmdesk.review.charts import report
    from gmdesk.review.filters import quoted

    with _reading(save, saves, players) as (archive, meter):
        figures = archive.figures(quoted(filters or ()))
        meter.write([json.dumps(figures.facts()) if as_json else report(figures), "\n"])


@app.command()
def recap(
    save: SaveArgument,
    session: Annotated[
        int | None, typer.Option(metavar="N", help="The latest unless given.")
    ] = None,
    form: Annotated[RecapFormat, typer.Option("--format", case_sensitive=False)] = RecapFormat.md,
    players: Players = False,
    saves: SavesOption = None,
) -> None:
    """Print a readable account of a session."""
    from gmdesk.review.recap import FORMATS

    with _reading(save, saves, players) as (archive, meter):
        meter.write(FORMATS[form](archive.recap("" if session is None else f"session:{session}")))


@app.command()
def watch(
    save: SaveArgument,
    once: Annotated[bool, typer.Option("--once", help="Print the view and stop.")] = False,
    saves: SavesOption = None,
) -> None:
    """Show the players' view, read-only and live."""
    from gmdesk.desk.archive import Follower
    from gmdesk.desk.saves import Saves
    from gmdesk.review.staging import stage_text

    follower = Follower(Saves(saves).read(save))
    if once:
        print(stage_text(follower.stage), flush=True)
        return
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The live view needs a terminal. To print it instead, add --once.")
    from gmdesk.ui.watch import run

    raise typer.Exit(run(follower))
