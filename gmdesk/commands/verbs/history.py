"""Taking back and putting right."""

from gmdesk.adventure.content.blocks import AND
from gmdesk.base.errors import Refusal
from gmdesk.commands.host import Host
from gmdesk.commands.plan import Job, Plan
from gmdesk.commands.slots import WHICH_ENTRY, Slot
from gmdesk.commands.table import Command
from gmdesk.commands.talk import Talk
from gmdesk.commands.words import Words

_MAX_TOGETHER = 40


@Command(
    "The desk",
    "undo",
    ("hurt mira 2", "undo"),
    aliases=("u",),
    changes=False,
    follows_a_roll=True,
    talk=(
        Talk(
            "undo",
            (
                "undo, revert, scratch that, take that back, take it back, take back,"
                " take that last one back, take that last thing back, roll back, rollback, ctrl z",
            ),
            also="that, last, one, it, action, command, thing, change, oops, whoops, sorry, wait,"
            " entry, i did, step",
        ),
    ),
)
def undo(words: Words, host: Host) -> Plan:
    """Take back the latest change. There is no limit, and it outlives a restart."""
    return Job(host.undo)


@Command("The desk", "redo", ("roll 2d6", "undo", "redo"), changes=False, follows_a_roll=True)
def redo(words: Words, host: Host) -> Plan:
    """Bring back what was undone, with the same dice."""
    return Job(host.redo)


@Command(
    "The desk",
    "fix N COMMAND",
    ("attack mira guard", "hurt bram 2", "fix -2 attack mira warden"),
    takes=(Slot.NUMBER,),
    free_text=True,
    changes=False,
    follows_a_roll=True,
)
def fix(words: Words, host: Host) -> Plan:
    """Replace an earlier command of this session, by its number or counting back. It keeps its
    dice where they fit, and its secrecy and `hidden` unless you add `public`. Later commands are
    played again with their own people, dice and turns; if one cannot be, nothing is changed. It is
    one step to undo."""
    found = WHICH_ENTRY.match(words.line, words.start)
    if not found:
        raise words.head.missing("which command, and what it should have been")
    which = int(found[1].replace("−", "-"))
    return Job(lambda: host.fix(which, words.line, found.end()))


@Command(
    "The desk",
    f"together COMMAND {AND} COMMAND…",
    (f"together add guard x2 {AND} clock Alarm 4", "undo"),
    takes=(Slot.TEXT,),
    free_text=True,
    changes=False,
)
def together(words: Words, host: Host) -> Plan:
    """Play several commands, all or none. Each has its own entry in the log, and one `undo` takes
    them all back. A page offers this for a block of `commands`."""
    lines = tuple(filter(None, map(str.strip, words.required_text("some commands").split(AND))))
    if not 1 <= len(lines) <= _MAX_TOGETHER:
        raise Refusal(f"Give from 1 to {_MAX_TOGETHER} commands, with {AND} between them.")
    return Job(lambda: host.play_together(lines), lines=lines)
