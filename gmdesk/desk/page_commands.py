"""Which inline code on a page is a command that the GM may choose."""

import re

from gmdesk import dice
from gmdesk.base.errors import Refusal
from gmdesk.commands.table import Command, CommandTable
from gmdesk.engine.rolls.parse import REPEATS, looks_like_dice

_OPENING = re.compile(r"(?:\{[^{}]*+\}|[^ ])+")
"""The first word, with any spaces inside braces."""


def command_in(commands: CommandTable, code: str) -> Command | None:
    """Only a verb's whole name or alias counts: most inline code is no command at all."""
    first = code.strip().partition(" ")[0]
    if not looks_like_dice(first):
        command = commands.named(first)
        return command if command and (first != code.strip() or len(first) > 1) else None
    pool = code.strip().removeprefix(first).strip() if REPEATS.fullmatch(first) else code.strip()
    opening = _OPENING.match(pool)
    try:
        return commands["roll"] if opening and any(dice.dice_in(dice.parse(opening[0]))) else None
    except Refusal:
        return None


def is_live(commands: CommandTable, code: str) -> bool:
    """A page never offers a command that reads or writes files, nor one that could wrap it."""
    command = command_in(commands, code)
    return command is not None and not command.files and command.name != "fix"
