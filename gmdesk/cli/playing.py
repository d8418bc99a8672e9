"""The commands that play: on the screen, from a script, or one roll at a time."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

from gmdesk.base.errors import Refusal
from gmdesk.base.files import read_text
from gmdesk.base.text import counted
from gmdesk.cli import screen
from gmdesk.cli.options import (
    adventure_option,
    json_option,
    rules_option,
    save_argument,
    saves_folder,
    saves_option,
    seed_option,
)
from gmdesk.cli.replies import Printer, print_reply, warn

# A roll may hold a modifier such as -2, which is no option.
_DICE_TEXT = {"ignore_unknown_options": True, "help_option_names": ["--help"]}


@click.command
@save_argument
@adventure_option
@rules_option
@seed_option
@saves_option
def play(save: str, adventure: str | None, rules: str | None, seed: int | None) -> None:
    """Open the desk on SAVE, creating it if it is new."""
    screen.play(save, saves_folder(), adventure, rules, seed)


@click.command("exec")
@save_argument
@click.argument("file", type=Path, required=False)
@json_option
@click.option("--keep-going", is_flag=True, help="Go on after a refusal.")
@adventure_option
@rules_option
@seed_option
@saves_option
def execute(
    save: str,
    file: Path | None,
    as_json: bool,
    keep_going: bool,
    adventure: str | None,
    rules: str | None,
    seed: int | None,
) -> None:
    """Run desk commands from FILE or standard input, creating SAVE if it is new."""
    from gmdesk.base.values import replace

    pass
    from gmdesk.cli.conversation import attending
    from gmdesk.desk.opening import open_desk
    from gmdesk.desk.saves import Saves

    script = read_text(file).split("\n") if file and str(file) != "-" else None
    lines = map(str.strip, _input_lines() if script is None else script)
    commands = (line for line in lines if line and not line.startswith("#"))
    refused, printer = False, Printer(as_json=as_json)
    with open_desk(
        Saves(saves_folder()), save, adventure=adventure, rules=rules, seed=seed
    ) as desk:
        for warning in desk.opening_warnings:
            warn(warning)
        for line in attending(desk, commands, printer.from_a_phone):
            reply = desk.run(line)
            wanted = reply.opens.view if reply.opens else None
            if wanted == "view":
                reply = replace(reply, ok=False)
            # Standard input is not counted: its writer may be waiting for this program to end.
            if wanted == "quit" and script and (left := len(list(commands))):
                reply = replace(reply, warnings=(f"{file} has {counted(left, 'more command')}.",))
            printer.answer(reply, line)
            refused |= not reply.ok
            if wanted == "quit" or (refused and not keep_going):
                break
    sys.exit(int(refused))


def _input_lines() -> Iterator[str]:
    """Each as soon as it arrives, so that another program can hold a conversation."""
    # Python aborts at its exit if a thread is still waiting in the buffer of `sys.stdin` itself.
    stream = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115
    for number, data in enumerate(stream, 1):
        try:
            yield from data.decode("utf-8-sig").split("\r")
        except UnicodeDecodeError as error:
            raise Refusal(f"Line {number} of standard input is not UTF-8 text.") from error


def _once(
    verb: str, text: tuple[str, ...], as_json: bool, rules: str | None, seed: int | None
) -> None:
    from gmdesk.base.values import replace
    from gmdesk.desk.opening import scratch_desk

    line = " ".join([verb, *text])
    reply = scratch_desk(rules=rules, seed=seed).run(line)
    facts = {key: value for key, value in reply.facts.items() if key != "number"}
    print_reply(replace(reply, facts=facts), line, as_json=as_json)
    sys.exit(int(not reply.ok))


@click.command(context_settings=_DICE_TEXT)
@click.argument("text", nargs=-1, required=True)
@json_option
@rules_option
@seed_option
def roll(text: tuple[str, ...], as_json: bool, rules: str | None, seed: int | None) -> None:
    """Roll once, with no save: gmdesk roll d8+d6 vs 11"""
    _once("roll", text, as_json, rules, seed)


@click.command(context_settings=_DICE_TEXT)
@click.argument("text", nargs=-1, required=True)
@json_option
@rules_option
def odds(text: tuple[str, ...], as_json: bool, rules: str | None) -> None:
    """Show the exact odds of a roll, with no save: gmdesk odds d8+d6 vs 11"""
    _once("odds", text, as_json, rules, None)


COMMANDS = (play, execute, roll, odds)
