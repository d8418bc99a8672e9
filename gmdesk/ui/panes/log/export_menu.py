"""Choosing an export. It ends in an `export` command, which is how a GM learns that one."""

import os
import re

from gmdesk.base.files import user_path
from gmdesk.base.text import fold
from gmdesk.ui.dialogs.menu import Menu, Option, ShowMenu

_EXPORTS = (
    Option("Players’ recap, as a page", "recap .html players", "one HTML file, safe to share"),
    Option("Players’ recap, as Markdown", "recap .md players", "for a wiki or a chat"),
    Option("One player’s recap", "recap .html as", "a page, with what they alone were told"),
    Option("Players’ chronicle", "chronicle .html players", "a page, of every session"),
    Option("Players’ log, as Markdown", "log .md players", "every roll that they saw"),
    Option("Your recap, as a page", "recap .html", "with notes and secrets"),
    Option("Your recap, as Markdown", "recap .md", "with notes and secrets"),
    Option("Your log, as Markdown", "log .md", "with notes and secrets"),
    Option("Your log, as CSV", "log .csv", "for a spreadsheet"),
    Option("Your log, as JSON Lines", "log .jsonl", "for a program"),
    Option("Your log, as a table", "log .txt", "plain text"),
)


async def choose_export(show: ShowMenu, save: str, party: list[str], wanted: str) -> str | None:
    if not (choice := await show(Menu(f"Export: {wanted}" if wanted else "Export", _EXPORTS))):
        return None
    what, ending, *players = choice.split()
    usual = "-".join([save, *players, what]) + ending
    if players == ["as"]:
        if not (pc := await show(Menu("Whose recap?", [Option(name, name) for name in party]))):
            return None
        players.append(f'"{pc}"')
        usual = "-".join([save, *re.findall(r"\w+", fold(pc)), what]) + ending
    if what == "chronicle":
        what, wanted = "recap", f"session:all {wanted}"
    names = Menu("Write it to", [Option(usual, usual, "in this folder")], free="Or type a file")
    if not (name := await show(names)):
        return None
    path = user_path(name)
    name = str(path) if path.suffix else f"{path}{ending}"
    words = ["export", what, f'"{name}"', *players]
    if os.path.exists(name):  # noqa: PTH110  (Unlike Path.exists, it never raises.)
        answers = [Option("Keep it", "", "nothing is written"), Option("Overwrite it", "yes")]
        if not await show(Menu(f"{name} already exists", answers)):
            return None
        words.append("overwrite")
    return " ".join([*words, wanted]).strip()
