"""Copying, renaming, removing and restoring a save. Each asks, acts, and says what it did."""

from gmdesk.base.errors import Refusal
from gmdesk.desk.saves import Saves
from gmdesk.engine.rolls.parse import number_in
from gmdesk.ui.dialogs.menu import Menu, Option, ShowMenu


async def copy(show: ShowMenu, saves: Saves, name: str) -> str | None:
    if not (new := await show(Menu(f"Copy {name}", (), free="The copy’s name"))):
        return None
    branch = "Or an entry’s number from the log, to branch from there"
    as_of = await show(Menu(f"Copy {name} as of", [Option("Now", "")], free=branch))
    if as_of is None:
        return None
    if as_of and number_in(as_of) is None:
        raise Refusal(f"“{as_of}” is not an entry’s number.")
    saves.copy(name, new, number_in(as_of))
    return f"Copied {name} to {new}."


async def rename(show: ShowMenu, saves: Saves, name: str) -> str | None:
    if not (new := await show(Menu(f"Rename {name}", (), free="Its new name"))):
        return None
    saves.rename(name, new)
    return f"Renamed {name} to {new}."


async def remove(show: ShowMenu, saves: Saves, name: str) -> str | None:
    answers = [Option("Keep it", ""), Option("Remove it", "yes", "It can be restored")]
    if not await show(Menu(f"Remove {name}?", answers)):
        return None
    return f"Removed {saves.remove(name)}. Press u to take that back."


async def restore(show: ShowMenu, saves: Saves) -> str | None:
    name = await show(Menu("Restore", [Option(each, each) for each in saves.removed()]))
    return name and f"Restored {saves.restore(name)}."
