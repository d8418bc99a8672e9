"""The commands that look back over a save, or follow it for the players."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from gmdesk.base.errors import Refusal
from gmdesk.cli.options import choice, json_option, save_argument, saves_folder, saves_option
from gmdesk.cli.replies import Meter

if TYPE_CHECKING:
    from gmdesk.desk.archive import Archive

_filters = click.argument("filters", nargs=-1, metavar="[FILTER]...")
_players = click.option("--players", is_flag=True, help="Only what the players may see.")
_FILTERS = "Filters: who:mira is:botch kind:roll scene:NAME session:2, or plain words."


@contextmanager
def _reading(name: str, players: bool) -> Iterator[tuple["Archive", Meter]]:
    from gmdesk.desk.archive import Archive
    from gmdesk.desk.saves import Saves

    save = Saves(saves_folder()).read(name)
    with Meter() as meter:
        yield Archive(save.name, save, save.marks(), for_players=players, progress=meter), meter


@click.command(epilog=_FILTERS)
@save_argument
@_filters
@click.option("--format", "form", type=choice("table", "md", "csv", "jsonl"), default="table")
@_players
@click.option("--all", "everything", is_flag=True, help="Also undone entries and amendments.")
@saves_option
def log(save: str, filters: tuple[str, ...], form: str, players: bool, everything: bool) -> None:
    """Print the roll log."""
    from gmdesk.review.filters import quoted
    from gmdesk.review.logs import FORMATS

    if players and everything:
        raise Refusal("The players never see what was undone. Choose --players or --all.")
    with _reading(save, players) as (archive, meter):
        items = archive.items(quoted(filters), everything=everything)
        written = meter.write(FORMATS[form](items))
    if not written:
        print("No entry matches." if filters else "The log is empty.", file=sys.stderr)


@click.command(epilog=_FILTERS)
@save_argument
@_filters
@json_option
@_players
@saves_option
def stats(save: str, filters: tuple[str, ...], as_json: bool, players: bool) -> None:
    """Print figures for each character: rolls, damage, luck, spotlight and dice."""
    from gmdesk.review.charts import report
    from gmdesk.review.filters import quoted

    with _reading(save, players) as (archive, meter):
        figures = archive.figures(quoted(filters))
        meter.write([json.dumps(figures.facts()) if as_json else report(figures), "\n"])


@click.command
@save_argument
@click.option("--session", type=int, metavar="N", help="The latest unless given.")
@click.option("--format", "form", type=choice("md", "html"), default="md")
@_players
@saves_option
def recap(save: str, session: int | None, form: str, players: bool) -> None:
    """Print a readable account of a session."""
    from gmdesk.review.recap import FORMATS

    with _reading(save, players) as (archive, meter):
        meter.write(FORMATS[form](archive.recap("" if session is None else f"session:{session}")))


@click.command
@save_argument
@click.option("--once", is_flag=True, help="Print the view and stop.")
@saves_option
def watch(save: str, once: bool) -> None:
    """Show the players' view, read-only and live."""
    from gmdesk.desk.archive import Follower
    from gmdesk.desk.saves import Saves
    from gmdesk.review.staging import stage_text

    follower = Follower(Saves(saves_folder()).read(save))
    if once:
        print(stage_text(follower.stage), flush=True)
        return
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The live view needs a terminal. To print it instead, add --once.")
    from gmdesk.ui.watch import run

    sys.exit(run(follower))


COMMANDS = (log, stats, recap, watch)
