"""Looking back over the log. None of these changes the game or starts a session."""

import re

from gmdesk.base.files import AlreadyThere, user_path
from gmdesk.commands.host import Host
from gmdesk.commands.plan import Hint, Job, Plan, Reply
from gmdesk.commands.slots import Slot
from gmdesk.commands.table import Command
from gmdesk.commands.words import Words

_ENTRY = re.compile(r"#?([0-9]{1,9})(?:\s+(.*))?")


@Command(
    "The story",
    "star [N]",
    ("roll 2d6", "star"),
    takes=(Slot.NUMBER,),
    free_text=True,
    changes=False,
)
def star(words: Words, host: Host) -> Plan:
    """Star the latest entry, or entry N, for the recap. A second time takes the star away."""
    found = _ENTRY.fullmatch(words.text)
    if words.text and (not found or found[2]):
        raise words.head.missing("an entry’s number, or nothing for the latest")
    return Job(lambda: host.review.star(int(found[1]) if found else None))


@Command(
    "The story",
    "annotate N TEXT",
    ("roll 2d6", "annotate 1 This is where it went wrong"),
    takes=(Slot.NUMBER, Slot.TEXT),
    free_text=True,
    changes=False,
)
def annotate(words: Words, host: Host) -> Plan:
    """Write a remark beside an entry of the log. With no text, rub it out. The players never
    see it."""
    found = _ENTRY.fullmatch(words.text)
    if not found:
        raise words.head.missing("an entry’s number, and your remark")
    return Job(lambda: host.review.annotate(int(found[1]), found[2] or ""))


@Command(
    "The desk",
    "log [FILTER…]",
    ("roll mira 2d6 vs 7", "log", "log who:mira kind:roll"),
    takes=(Slot.TEXT,),
    free_text=True,
    changes=False,
)
def log(words: Words, host: Host) -> Plan:
    """Show the latest entries that match. Filters: `who:mira`, `is:botch`, `kind:roll`,
    `scene:NAME`, `session:2`, and plain words."""
    return Job(host.review.latest(words.text), slow=True)


@Command(
    "The desk",
    "stats [FILTER…]",
    ("roll mira 2d6 vs 7", "stats", "stats who:party"),
    takes=(Slot.TEXT,),
    free_text=True,
    changes=False,
)
def stats(words: Words, host: Host) -> Plan:
    """Add up rolls, damage, points, luck and spotlight. It takes the filters of `log`."""
    return Job(host.review.stats(words.text), slow=True)


@Command(
    "The desk",
    "export log|recap FILE [players|as WHO] [overwrite] [FILTER…]",
    (
        "roll 2d6",
        "export log rolls.csv kind:roll",
        "export recap night.html players",
        "export recap story.md as mira session:all",
    ),
    takes=(("log", "recap"), Slot.FILE, Slot.TEXT),
    clauses={"players": (), "as": (Slot.WHO,), "overwrite": ()},
    files=True,
    changes=False,
)
def export(words: Words, host: Host) -> Plan:
    """Write the log (.md, .csv, .jsonl, .txt) or the latest session's recap (.md, .html) to a
    file. `players` leaves out all that they may not see, and `as WHO` adds what that one player
    was told. `session:all` makes the chronicle of the campaign."""
    if not (what := words.head.take_word("log", "recap")):
        raise words.head.missing("“log” or “recap”")
    path = user_path(words.head.take("a file").text)
    after_as = words.clause("as")
    seat = "" if after_as is None else after_as.take("a PC").text
    if after_as is not None and not seat:
        raise after_as.missing("a PC")
    work = host.review.export(
        what,
        path,
        " ".join(run.phrase("a filter").text for run in (words.head, after_as) if run),
        for_players=words.has("players"),
        seat=seat,
        overwrite=words.has("overwrite"),
    )

    def run() -> Reply:
        try:
            return work()
        except AlreadyThere as refusal:
            again = f"export overwrite {words.text}"
            return Reply(str(refusal), hints=(Hint("Overwrite it?", again),), ok=False)

    return Job(run, slow=True)
