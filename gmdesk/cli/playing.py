"""The commands that play: on the screen, from a script, or one roll at a time."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from gmdesk.base.errors import Refusal
from gmdesk.base.files import read_text
from gmdesk.cli.options import (
    AdventureOption,
    JsonOption,
    RulesOption,
    SaveArgument,
    SavesOption,
    SeedOption,
    rules_name,
)
from gmdesk.cli.replies import print_reply, warn

Text = Annotated[list[str], typer.Argument(metavar="TEXT", help="What would follow “roll”.")]


def require_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The desk needs a terminal. To run commands from a script: gmdesk exec SAVE")


def start(saves: Path | None) -> None:
    from gmdesk.desk.saves import Saves
    from gmdesk.ui.app import run

    require_terminal()
    raise typer.Exit(run(Saves(saves), None))


def play(
    save: SaveArgument,
    adventure: AdventureOption = None,
    rules: RulesOption = None,
    seed: SeedOption = None,
    saves: SavesOption = None,
) -> None:
    """Open the desk on SAVE, creating it if it is new."""
    from gmdesk.desk.opening import open_desk
    from gmdesk.desk.saves import Saves

    folder = Saves(saves)
    with open_desk(folder, save, adventure=adventure, rules=rules_name(rules), seed=seed) as desk:
        require_terminal()
        from gmdesk.ui.app import run

        raise typer.Exit(run(folder, desk))


def execute(
    save: SaveArgument,
    file: Annotated[Path | None, typer.Argument(help="Standard input unless given.")] = None,
    as_json: JsonOption = False,
    keep_going: Annotated[
        bool, typer.Option("--keep-going", help="Go on after a refusal.")
    ] = False,
    adventure: AdventureOption = None,
    rules: RulesOption = None,
    seed: SeedOption = None,
    saves: SavesOption = None,
) -> None:
    """Run desk commands on SAVE with no screen, creating it if it is new."""
    from gmdesk.desk.opening import open_desk
    from gmdesk.desk.saves import Saves

    lines = read_text(file).split("\n") if file and str(file) != "-" else _input_lines()
    refused = False
    with open_desk(
        Saves(saves), save, adventure=adventure, rules=rules_name(rules), seed=seed
    ) as desk:
        for warning in desk.opening_warnings:
            warn(warning)
        for line in map(str.strip, lines):
            if not line or line.startswith("#"):
                continue
            reply = desk.run(line)
            print_reply(reply, line, as_json=as_json)
            refused |= not reply.ok
            if refused and not keep_going:
                break
    raise typer.Exit(int(refused))


def _input_lines() -> Iterator[str]:
    """Each as soon as it arrives, so that another program can hold a conversation."""
    for number, data in enumerate(sys.stdin.buffer, 1):
        try:
            yield from data.decode("utf-8-sig").split("\r")
        except UnicodeDecodeError as error:
            raise Refusal(f"Line {number} of standard input is not UTF-8 text.") from error


def _once(verb: str, text: list[str], as_json: bool, rules: RulesOption, seed: int | None) -> None:
    from gmdesk.base.values import replace
    from gmdesk.desk.opening import scratch_desk

    line = " ".join([verb, *text])
    reply = scratch_desk(rules=rules_name(rules), seed=seed).run(line)
    facts = {key: value for key, value in reply.facts.items() if key != "number"}
    print_reply(replace(reply, facts=facts), line, as_json=as_json)
    raise typer.Exit(int(not reply.ok))


def roll(
    text: Text, as_json: JsonOption = False, rules: RulesOption = None, seed: SeedOption = None
) -> None:
    """Roll once, with no save: gmdesk roll d8+d6 vs hard"""
    _once("roll", text, as_json, rules, seed)


def odds(text: Text, as_json: JsonOption = False, rules: RulesOption = None) -> None:
    """Show the exact odds of a roll, with no save: gmdesk odds d8+d6 vs hard"""
    _once("odds", text, as_json, rules, None)
