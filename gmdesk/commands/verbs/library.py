"""The stat blocks that every save of a game knows."""

from gmdesk.base.files import user_path
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, ask_text
from gmdesk.commands.plan import Job, Plan
from gmdesk.commands.slots import Slot
from gmdesk.commands.table import Command
from gmdesk.commands.words import Words


@Command(
    "The roster",
    "library [WORDS] | library add FILE|FOLDER | library remove NAME",
    ("library add cast.md", "library", "library guard", "library remove warden"),
    takes=(("add", "remove"),),
    clauses={"add": (Slot.FILE,), "remove": (Slot.CREATURE,)},
    seldom=("add", "remove"),
    menu=(
        MenuEntry(62, "Look in the library", "library", at_once=True),
        MenuEntry(
            63, "Add to the library", "library add", (ask_text("Library", "A file or a folder"),)
        ),
    ),
    free_text=True,
    files=True,
    changes=False,
)
def library(words: Words, host: Host) -> Plan:
    """Search the creatures that every save of this game knows, or change your own among them.
    `add`, `fight`, `join`, `show` and `forecast` take their names. Yours win over the game's, and
    a save's cast wins over both. `undo` never touches the library, but a block that is replaced
    or removed is kept, and the reply says how to bring it back."""
    run = words.leading_tokens()
    match run.take_word("add", "remove"):
        case "add":
            path = user_path(words.rest(run, "a file or a folder"))
            return Job(lambda: host.librarian.add(path), slow=True)
        case "remove":
            name = words.rest(run, "a name").strip('"“”')
            return Job(lambda: host.librarian.remove(name))
    if words.text:
        return Job(lambda: host.librarian.search(words.text))
    return Job(lambda: host.librarian.holdings())
