"""Typed ways to do what the screen's keys do, for terminals that keep those keys to themselves."""

from gmdesk.base.errors import Refusal
from gmdesk.base.names import pick
from gmdesk.commands.host import NO_LIBRARY, Host
from gmdesk.commands.menu import MenuEntry
from gmdesk.commands.phrases import who
from gmdesk.commands.plan import Job, Opening, Plan, Reply
from gmdesk.commands.slots import Slot
from gmdesk.commands.table import Command
from gmdesk.commands.words import Words
from gmdesk.world.lists import LISTINGS

VIEWS = (
    *("party", "initiative", "log", "notes", "notebook", "tab"),
    *("actions", "roll", "paste", "character", "palette", "result", "theme", "start"),
    *("next", "previous", "down", "up", "zoom", "scene", "scenes", "mob", "cue"),
    *("entry", "filter", "figures", "exports", "search", "back", "source", "edit"),
    *LISTINGS,
    "person",
    "library",
)
PANES = ("party", "initiative", "sheet", "scene", "threads", "results", "log", "notes", "off")
_TAKING_WORDS = ("filter", "search", "person", "zoom", "library")


@Command(
    "The desk",
    "view WHAT",
    ("view notes", "view actions", "view filter who:mira", "view search bell", "view zoom sheet"),
    takes=(VIEWS,),
    clauses={"person": (Slot.PERSON,), "zoom": (PANES,)},
    seldom=("person", "zoom"),
    menu=(
        MenuEntry(154, "Everyone met", "view people"),
        MenuEntry(191, "Prepare the next session", "view prep"),
    ),
    free_text=True,
    changes=False,
)
def view(words: Words, host: Host) -> Plan:
    """Do what a key of the screen does. A tab: `party`, `initiative`, `log`, `notes`, or `tab` to
    go into this one, or `scene` to go into the scene beside it. `zoom [PANE]` gives the screen to
    one pane, and `mob` opens a mob's row. `cue` puts the scene's next command in the bar. In any
    tab: `next`, `previous`, and `down` or `up` a page. In the Log: `entry`, `filter [FILTER…]`,
    `figures`, `exports`. In the Notes: `scenes`, `notebook`, `prep`, `people`, `person NAME`,
    `places`, `clues`, `threads`, `told`, `library [WORDS]`, `search [WORDS]`, `back`, `edit` for
    the page, or its `source` in your own editor. Also `actions`, `roll`, `paste`, `palette`, the
    form for a new `character`, the whole `result`, the other `theme` and the `start` screen."""
    typed, _, rest = words.required_text("what to view").partition(" ")
    subject = pick(
        typed, {name: name for name in VIEWS}, "view", words.line.find(typed, words.start)
    )
    rest = rest.strip()
    if rest and subject not in _TAKING_WORDS:
        raise Refusal(f"“view {subject}” takes no more words.", words.line.rfind(rest))
    if subject == "person":
        subject, rest = "subject", f"person:{_person(words)}"
    elif subject in LISTINGS:
        subject, rest = "list", subject
    elif subject == "library" and not host.library.exists:
        return Job(lambda: Reply(NO_LIBRARY))
    elif subject == "zoom" and rest:
        rest = pick(rest, {name: name for name in PANES}, "pane", words.line.rfind(rest))
    text = "“view” needs the screen. Here, “show”, “log” and “stats” answer in text."
    return Job(lambda: Reply(text, opens=Opening("view", subject, rest)))


def _person(words: Words) -> str:
    run = words.free_tokens()
    run.take("what to view")
    if not run:
        raise Refusal("Give a name: view person NAME", len(words.line))
    people = {each.name: each for each in who.take_anyone(words, run)}
    run.require_done()
    if len(people) > 1:
        raise Refusal(f"That is {len(people)} people. Name one, or: view people")
    return next(iter(people))


# `exit` is only an alias, so that `ex` still means `export`.
@Command("The desk", "quit", ("quit",), aliases=("exit",), changes=False)
def quit_desk(words: Words, host: Host) -> Plan:
    """Close the desk. Everything is saved already. In a script, no later line is run."""
    text = "The desk is closed. No later line is run."
    return Job(lambda: Reply(text, opens=Opening("quit")))
