"""Choosing an export. It ends in an `export` command, which is how a GM learns that one."""

import os

from textual.widget import Widget

from gmdesk.base.files import user_path
from gmdesk.ui.dialogs.menu import Menu, Option
from gmdesk.ui.tab import Submit

_EXPORTS = (
    Option("Players’ recap, as a page", "recap .html players", "one HTML file, safe to share"),
    Option("Players’ recap, as Markdown", "recap .md players", "for a wiki or a chat"),
    Option("Players’ log, as Markdown", "log .md players", "every roll that they saw"),
    Option("Your recap, as a page", "recap .html", "with notes and secrets"),
    Option("Your recap, as Markdown", "recap .md", "with notes and secrets"),
    Option("Your log, as Markdown", "log .md", "with notes and secrets"),
    Option("Your log, as CSV", "log .csv", "for a spreadsheet"),
    Option("Your log, as JSON Lines", "log .jsonl", "for a program"),
    Option("Your log, as a table", "log .txt", "plain text"),
)


async def choose_export(tab: Widget, save: str, wanted: str) -> None:
    """Run it in a worker: it waits for each answer."""
    ask = tab.app.push_screen_wait
    if not (choice := await ask(Menu(f"Export: {wanted}" if wanted else "Export", _EXPORTS))):
        return
    what, ending, *players = choice.split()
    usual = "-".join([save, *players, what]) + ending
    names = Menu("Write it to", [Option(usual, usual, "in this folder")], free="Or type a file")
    if not (name := await ask(names)):
        return
    path = user_path(name)
    name = str(path) + ending * (not path.suffix)
    overwrite = ["overwrite"] * os.path.exists(name)  # noqa: PTH110  (never raises)
    answers = [Option("Keep it", "", "nothing is written"), Option("Overwrite it", "overwrite")]
    answer = await ask(Menu(f"{name} already exists", answers)) if overwrite else "write"
    if answer:
        words = ["export", what, f'"{name}"', *players, *overwrite, wanted]
        tab.post_message(Submit(" ".join(words).strip()))
