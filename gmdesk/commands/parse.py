"""Reading a whole line: the plan, with the options that the desk needs to play it."""

from gmdesk.base.values import Value
from gmdesk.commands import options
from gmdesk.commands.host import Host
from gmdesk.commands.plan import Job, Plan
from gmdesk.commands.table import ALWAYS, Command
from gmdesk.commands.words import Words
from gmdesk.engine.rolls.dice_source import Given
from gmdesk.engine.rolls.result import Visibility


class Intent(Value, frozen=True):
    command: Command
    plan: Plan
    line: str
    label: str
    given: tuple[Given | None, ...]
    visibility: Visibility | None
    force: bool


def read(words: Words, host: Host, *, fixing: bool = False) -> Intent:
    """`fixing` says that the line replaces a command, whose secrecy `public` would then lift."""
    plan = words.command.parse(words, host)
    given = tuple(options.given_dice(words))
    words.require_done()
    if isinstance(plan, Job):
        words.refuse(ALWAYS, "this changes nothing")
    if "force" in words.command.idle:
        words.refuse(["force"], f"the rules never refuse {words.command.name}")
    if "public" in words.command.idle and not fixing:
        words.refuse(["public"], "it is for an effect, a scene or a fix")
    return Intent(
        words.command,
        plan,
        words.line.strip(),
        words.label,
        given,
        options.visibility(words),
        words.has("force"),
    )
