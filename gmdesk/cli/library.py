"""`gmdesk library`: a game's library, with no save open."""

import sys

import click

from gmdesk.cli.options import json_option, rules_option, saves_folder, saves_option
from gmdesk.cli.replies import print_reply


@click.command
@click.argument("words", nargs=-1, metavar="[WORDS… | add FILE|FOLDER… | remove NAME]")
@json_option
@rules_option
@saves_option
def library(words: tuple[str, ...], as_json: bool, rules: str | None) -> None:
    """Search a game's library of creatures, or add or remove your own."""
    from gmdesk.desk.opening import scratch_desk
    from gmdesk.desk.saves import Saves

    desk = scratch_desk(rules=rules, saves=Saves(saves_folder()).folder)
    lines = [" ".join(["library", *words])]
    if len(words) > 1 and words[0] == "add":
        lines = [f'library add "{path}"' for path in words[1:]]
    refused = False
    for line in lines:
        reply = desk.run(line)
        print_reply(reply, line, as_json=as_json)
        refused |= not reply.ok
    sys.exit(int(refused))
