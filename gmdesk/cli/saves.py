"""`gmdesk saves`: listing saves and looking after them."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gmdesk.cli.options import SavesOption

if TYPE_CHECKING:
    from gmdesk.desk.saves import Saves

app = typer.Typer(help="List your saves, or copy, rename, remove, check or repair one.")

Name = Annotated[str, typer.Argument(metavar="SAVE", help="The save's name.")]
NewName = Annotated[str, typer.Argument(metavar="NEW", help="A name that no save has.")]


def _saves(context: typer.Context, option: Path | None) -> "Saves":
    """`--saves` may come before the subcommand or after it."""
    from gmdesk.desk.saves import Saves

    return Saves(option or context.obj)


@app.callback(invoke_without_command=True)
def listing(context: typer.Context, saves: SavesOption = None) -> None:
    context.obj = saves
    if context.invoked_subcommand:
        return
    from rich.cells import cell_len, set_cell_size

    from gmdesk.base.text import counted, listed

    shelf = _saves(context, saves)
    summaries = shelf.listing()
    print(f"Saves in {shelf.folder} ({shelf.origin}):")
    if not summaries:
        print("  None yet. Start one with `gmdesk`.")
    width = max((cell_len(each.name) for each in summaries), default=0)
    for each in summaries:
        session = f"session {each.session}" if each.session else ""
        facts = (
            each.title or each.rules,
            session,
            each.scene,
            counted(each.entries, "entry", "entries"),
        )
        about = (
            f"cannot be opened: {each.problem}" if each.problem else " · ".join(filter(None, facts))
        )
        when = each.last_played.astimezone()
        print(f"  {set_cell_size(each.name, width)}  {when:%Y-%m-%d %H:%M}  {about}")
    if removed := shelf.removed():
        print(f"Removed: {listed(removed)}. `gmdesk saves restore SAVE` brings one back.")


@app.command()
def copy(
    context: typer.Context,
    name: Name,
    new: NewName,
    as_of: Annotated[
        int | None, typer.Option(metavar="N", help="Keep only the entries up to this one.")
    ] = None,
    saves: SavesOption = None,
) -> None:
    """Copy a save, whole or as it stood after an earlier entry."""
    _saves(context, saves).copy(name, new, as_of)
    print(f"Copied “{name}” to “{new}”{'' if as_of is None else f', as of entry {as_of}'}.")


@app.command()
def rename(context: typer.Context, name: Name, new: NewName, saves: SavesOption = None) -> None:
    """Give a save another name."""
    _saves(context, saves).rename(name, new)
    print(f"Renamed “{name}” to “{new}”.")


@app.command()
def remove(
    context: typer.Context,
    name: Name,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    saves: SavesOption = None,
) -> None:
    """Move a save to the bin, from which `restore` brings it back."""
    shelf = _saves(context, saves)
    name = shelf.existing(name).name
    if not yes:
        typer.confirm(f"Remove “{name}”?", abort=True)
    print(f'Removed “{name}”. `gmdesk saves restore "{shelf.remove(name)}"` brings it back.')


@app.command()
def restore(context: typer.Context, name: Name, saves: SavesOption = None) -> None:
    """Bring back a save that was removed."""
    print(f"Restored “{_saves(context, saves).restore(name)}”.")


@app.command()
def verify(context: typer.Context, name: Name, saves: SavesOption = None) -> None:
    """Check every file of a save and replay its history. Exits with 1 if anything is wrong."""
    if faults := _saves(context, saves).verify(name):
        print(*faults, f'`gmdesk saves repair "{name}"` writes a mended copy.', sep="\n")
        raise typer.Exit(1)
    print(f"“{name}” is sound.")


@app.command()
def repair(
    context: typer.Context,
    name: Name,
    new: Annotated[
        str | None, typer.Argument(metavar="[NEW]", help="SAVE-repaired, unless you name it.")
    ] = None,
    saves: SavesOption = None,
) -> None:
    """Write a mended copy of a damaged save. It says what could not be kept."""
    new, report = _saves(context, saves).repair(name, new)
    print(*report, f"The mended copy is “{new}”. “{name}” is as it was.", sep="\n")
