"""The commands that look back over a save, or follow it for the players."""

import io
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gmdesk.base.errors import Refusal
from gmdesk.base.files import AlreadyThere, user_path
from gmdesk.base.progress import Meter
from gmdesk.base.text import clean_line
from gmdesk.cli.options import choice, json_option, save_argument, saves_folder, saves_option
from gmdesk.cli.replies import write_out

if TYPE_CHECKING:
    from gmdesk.desk.reviewing.review import Review

_filters = click.argument("filters", nargs=-1, metavar="[FILTER]...")
_players = click.option("--players", is_flag=True, help="Only what the players may see.")


def _named(context: click.Context, option: click.Parameter, seat: str | None) -> str:
    """An empty name, as from a script's unset variable, must not give the GM's version."""
    if seat == "":
        raise Refusal("--as needs a PC’s name.")
    return seat or ""


_seat = click.option(
    "--as",
    "seat",
    callback=_named,
    metavar="WHO",
    help="The players’ version, with what WHO alone was told.",
)
_output = click.option(
    "--output",
    "-o",
    type=user_path,
    metavar="FILE",
    help="Write a UTF-8 file. Its ending sets the format, unless --format does.",
)
_overwrite = click.option("--overwrite", is_flag=True, help="Replace FILE if it exists.")
_USUAL_FORMATS = {"log": "table", "recap": "md"}
_FILTERS = "Filters: who:mira is:botch kind:roll scene:NAME session:2, or plain words."


@contextmanager
def _reading(name: str, players: bool, seat: str = "") -> Iterator[tuple["Review", Meter]]:
    from gmdesk.desk.reviewing.review import Review
    from gmdesk.desk.saves import Saves

    save = Saves(saves_folder()).read(name)
    with Meter("Reading the save") as meter:
        yield (
            Review(
                save.name,
                save,
                save.campaign(),
                save.marks(),
                for_players=players,
                seat=seat,
                progress=meter,
                folder=save.folder,
            ),
            meter,
        )


def _format(what: str, given: str | None, output: Path | None) -> str:
    from gmdesk.desk.reviewing.review import format_for

    if given:
        return given
    return format_for(what, output) if output else _USUAL_FORMATS[what]


def _require_output_for(overwrite: bool, output: Path | None) -> None:
    if overwrite and not output:
        raise Refusal("--overwrite needs --output FILE.")


@contextmanager
def _asking_for_overwrite(path: Path) -> Iterator[None]:
    """The desk's own refusal names its word, and not the command line's option."""
    try:
        yield
    except AlreadyThere as error:
        raise Refusal(f"{path} already exists. Choose another name, or add --overwrite.") from error


def _say_written(review: "Review", what: str, path: Path) -> None:
    print(clean_line(f"Wrote {review.export_name(what)} to {path.absolute()}"))


@click.command(epilog=_FILTERS)
@save_argument
@_filters
@click.option("--format", "form", type=choice("table", "md", "csv", "jsonl"))
@_output
@_overwrite
@_players
@_seat
@click.option("--all", "everything", is_flag=True, help="Also undone entries and amendments.")
@saves_option
def log(
    save: str,
    filters: tuple[str, ...],
    form: str | None,
    output: Path | None,
    overwrite: bool,
    players: bool,
    seat: str,
    everything: bool,
) -> None:
    """Print the roll log."""
    from gmdesk.views.exports.log import written
    from gmdesk.views.filters import quoted

    players = players or bool(seat)
    if players and everything:
        raise Refusal("The players never see what was undone. Choose --players or --all.")
    _require_output_for(overwrite, output)
    form = _format("log", form, output)
    if form == "csv" and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(newline="")  # Rows end in CR LF already; Windows would add a CR.
    with _reading(save, players, seat) as (review, meter):
        text = quoted(filters)
        if output:
            with _asking_for_overwrite(output):
                review.export(
                    "log", output, text, overwrite=overwrite, form=form, everything=everything
                )
        else:
            items = review.items(text, everything=everything)
            printed = write_out(written(form, review.rules, items), meter)
    if output:
        _say_written(review, "log", output)
    elif not printed:
        print("No entry matches." if filters else "The log is empty.", file=sys.stderr)


@click.command(epilog=_FILTERS)
@save_argument
@_filters
@json_option
@_players
@saves_option
def stats(save: str, filters: tuple[str, ...], as_json: bool, players: bool) -> None:
    """Print figures for each character: rolls, damage, luck, spotlight and dice."""
    from gmdesk.views.charts import report
    from gmdesk.views.filters import quoted

    with _reading(save, players) as (review, meter):
        figures = review.figures(quoted(filters))
        write_out([json.dumps(figures.facts()) if as_json else str(report(figures)), "\n"], meter)


@click.command
@save_argument
@click.option("--session", metavar="N|N-M|all", help="The latest unless given.")
@click.option("--format", "form", type=choice("md", "html"))
@_output
@_overwrite
@_players
@_seat
@saves_option
def recap(
    save: str,
    session: str | None,
    form: str | None,
    output: Path | None,
    overwrite: bool,
    players: bool,
    seat: str,
) -> None:
    """Print a readable account of a session, or the chronicle of several."""
    from gmdesk.views.exports.recap import FORMATS
    from gmdesk.views.filters import quoted

    _require_output_for(overwrite, output)
    form = _format("recap", form, output)
    with _reading(save, players, seat) as (review, meter):
        text = "" if session is None else quoted([f"session:{session}"])
        if output:
            with _asking_for_overwrite(output):
                review.export("recap", output, text, overwrite=overwrite, form=form)
        else:
            write_out(FORMATS[form](review.recap(text)), meter)
    if output:
        _say_written(review, "recap", output)


@click.command
@save_argument
@click.option("--once", is_flag=True, help="Print the view and stop.")
@_seat
@saves_option
def watch(save: str, once: bool, seat: str) -> None:
    """Show the players' view, read-only and live."""
    from gmdesk.desk.reviewing.review import Follower
    from gmdesk.desk.saves import Saves
    from gmdesk.views.players.text import table_text

    follower = Follower(Saves(saves_folder()).read(save, beside_a_writer=True), seat)
    if once:
        print(table_text(follower.table), flush=True)
        return
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The live view needs a terminal. To print it instead, add --once.")
    from gmdesk.ui.players.screen import run

    sys.exit(run(follower))


COMMANDS = (log, stats, recap, watch)
