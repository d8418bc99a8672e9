"""The GM's own words: notes, threads, confidences and summaries. Also sessions and house rules."""

import re

from gmdesk.base.errors import Refusal
from gmdesk.base.names import pick, with_words
from gmdesk.base.spans import Span
from gmdesk.base.text import listed, shortened
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, Question, ask_text
from gmdesk.commands.phrases import who
from gmdesk.commands.phrases.asides import before_any_aside, take_prose
from gmdesk.commands.phrases.listeners import for_everyone, take_listeners
from gmdesk.commands.phrases.subjects import atlas_of
from gmdesk.commands.plan import Change, Job, Plan, Reply
from gmdesk.commands.slots import Slot
from gmdesk.commands.table import Command
from gmdesk.commands.talk import story as talk
from gmdesk.commands.words import Run, Words
from gmdesk.engine.history import events as ev
from gmdesk.engine.moves.story import CloseThread, GiveTitle, OpenThread, Summarise, Tell
from gmdesk.engine.moves.world import WriteNote
from gmdesk.engine.state.records import PlayedScene
from gmdesk.world.names import named_in


@Command(
    "The story",
    "note TEXT",
    ("note Mira owes the ferryman",),
    (Slot.TEXT,),
    free_text=True,
    menu=(MenuEntry(150, "Write a note", "note", (ask_text("Note", "For the log"),)),),
    talk=talk.NOTE_TALK,
)
def note(words: Words, host: Host) -> Plan:
    """Put a note in the log, and on the page of everyone and everything that it names. Notes are
    the GM's alone, and start no session."""
    text = words.required_text("the note")

    def pages() -> Reply:
        names = [each.name for each in named_in(atlas_of(words, host), text)]
        return Reply(
            Span(f"On the page{'s' * (len(names) > 1)} of {listed(names)}.", "dim") if names else ""
        )

    return Change(WriteNote(text), afterword=pages)


@Command(
    "The story",
    "jot TEXT",
    ("jot The innkeeper is called Odo",),
    (Slot.TEXT,),
    free_text=True,
    changes=False,
)
def jot(words: Words, host: Host) -> Plan:
    """Add a line to the save's notebook. The Notes tab edits it, and `undo` never touches it."""
    text = words.required_text("something to jot")

    def run() -> Reply:
        host.write_notebook(f"{host.notebook().rstrip()}\n{text}".lstrip("\n"))
        return Reply(f"In the notebook: {text}")

    return Job(run)


@Command(
    "The story",
    "say TEXT",
    ("say The bell tolls twice.",),
    (Slot.TEXT,),
    free_text=True,
    talk=talk.SAY_TALK,
)
def say(words: Words, host: Host) -> Plan:
    """Show the players a line of your own. A label after `#` is yours alone. Text that ends in a
    bracket, or in an option such as `secret`, goes in double quotes."""
    # The audience is asked about first, or `(to mira)` would be offered as a mere label.
    if words.text[-1:] in (")", "]"):
        for_everyone(words, words.text)
    text = take_prose(words, words.leading_tokens(), "what to show")
    return Change.of(ev.ReadAloud(for_everyone(words, text)))


@Command(
    "The story",
    "thread TEXT | thread done WORDS",
    ("thread Who paid the ferryman?", "thread done ferryman"),
    (Slot.THREAD,),
    free_text=True,
    menu=(
        MenuEntry(152, "Open a thread", "thread", (ask_text("Thread", "A promise or a question"),)),
        MenuEntry(153, "Close a thread", "thread done", (Question("Which thread?"),)),
    ),
    talk=talk.THREAD_TALK,
)
def thread(words: Words, host: Host) -> Plan:
    """Keep a promise, a question or a loose end until it is done. Threads are the GM's alone."""
    run = words.leading_tokens()
    if not run.take_word("done"):
        return Change(OpenThread(words.required_text("the thread")))
    open_ = {each.text: each.number for each in words.campaign.threads()}
    return Change(
        CloseThread(with_words(words.rest(run, "some of its words"), open_, "open thread"))
    )


@Command(
    "The story",
    "tell WHO TEXT",
    ("tell mira The duke is your father", "tell mira and bram You both hear it # a lie"),
    (Slot.GROUP, Slot.TEXT),
    free_text=True,
    menu=(
        MenuEntry(
            195,
            "Tell them alone",
            "tell {}",
            (ask_text("Tell", "For their player alone"),),
            lambda game, character: character.pc,
        ),
    ),
    talk=talk.TELL_TALK,
)
def tell(words: Words, host: Host) -> Plan:
    """Say something to those players alone. `gmdesk log`, `recap` and `watch` show it only with
    `--as` and their name. Join names with `and`, or with a comma and no space. A colon ends them.
    A label after `#` is yours alone."""
    run = words.leading_tokens()
    listeners = take_listeners(words, run)
    return Change(Tell(who.ids(listeners), take_prose(words, run, "what to tell them")))


@Command(
    "The story",
    "summary [#N] TEXT",
    ("scene The Gate", "summary We slipped past the gate at dusk."),
    (Slot.TEXT,),
    free_text=True,
    menu=(
        MenuEntry(
            155,
            "Sum up the scene",
            "summary",
            (ask_text("Summary", "For the players’ recap"),),
            when=lambda game: game.session,
        ),
    ),
)
def summary(words: Words, host: Host) -> Plan:
    """Write the players' account of the latest scene, or of the one that entry N of the log is in.
    In a scene with no title it is of the place where the party is. Writing it again replaces it,
    and `-` rubs it out. It starts no session."""
    run = words.leading_tokens()
    is_of_now = words.game.in_session and not words.text.startswith("#")
    session, scene = _take_scene(words, host, run)
    text = take_prose(words, run, "the summary")
    of_the_place = is_of_now and bool(words.game.place) and not scene.title
    return Change(Summarise(session, scene.entry, "" if text == "-" else text, of_the_place))


@Command(
    "The story",
    "title [#N] [TEXT]",
    ("scene The Ambush", "title", "title On the road"),
    (Slot.TEXT,),
    free_text=True,
)
def title(words: Words, host: Host) -> Plan:
    """Head the latest scene, or the one that entry N is in, in the players' recap: with its own
    title, or with other words. `-` takes that back. It starts no session."""
    run = words.leading_tokens()
    session, scene = _take_scene(words, host, run)
    if not (text := take_prose(words, run, "the title") if run else before_any_aside(scene.title)):
        raise run.missing("the title")
    return Change(GiveTitle(session, scene.entry, "" if text == "-" else shortened(text, 80)))


def _take_scene(words: Words, host: Host, run: Run) -> tuple[int, PlayedScene]:
    """With its session."""
    session = words.game.session
    scene = next(reversed(words.campaign.scenes(session)), None)
    if run and re.fullmatch("#[0-9]{1,9}", run.tokens[0].raw):
        number = int(run.take("an entry").raw[1:])
        session = host.entry(number).session
        scene = words.campaign.scene_of(session, number)
    if scene is None:
        raise Refusal("No scene has been played there to sum up.")
    return session, scene


@Command(
    "The story",
    "session end|next",
    ("session next", "session end"),
    (("end", "next"),),
    menu=(MenuEntry(190, "End the session", "session end"),),
    talk=talk.SESSION_TALK,
)
def session(words: Words, host: Host) -> Plan:
    """End the session, leaving any fight as it is. The next change begins the next session, and
    `session next` does so at once. Notes, summaries, threads, `tell`, reminders, XP and writing
    about the world begin none."""
    game, word = words.game, words.head.take_word("end", "next")
    if not word:
        raise words.head.missing("“end” or “next”")
    if word == "next":
        turning: list[ev.Event] = [ev.SessionEnded(game.session), ev.SessionBegan(game.session + 1)]
        return Change.of(*turning) if game.in_session else Change.of()
    if not game.in_session:
        raise Refusal("No session is under way. The next change begins one.")
    return Change.of(ev.SessionEnded(game.session))


@Command(
    "The desk",
    "rule [NAME VALUE]",
    ("rule",),
    takes=(Slot.RULE, Slot.SETTING),
    menu=(
        MenuEntry(
            180,
            "Set a house rule",
            "rule",
            (Question("Which rule?"), Question("Its value")),
        ),
    ),
)
def rule(words: Words, host: Host) -> Plan:
    """Set a house rule, or list them."""
    rules = words.game.rules
    if not words.head:
        settings = {name: rules.setting(name) for name in rules.every_house_rule}
        lines = [
            f"{name} {settings[name]} ({' or '.join(each.values)}): {each.meaning}"
            for name, each in rules.every_house_rule.items()
        ]
        return Job(lambda: Reply("\n".join(lines), {"rules": settings}))
    typed = words.head.take("a house rule")
    name = pick(typed.text, {name: name for name in rules.every_house_rule}, "house rule", typed.at)
    values = rules.every_house_rule[name].values
    typed = words.head.take(" or ".join(values))
    value = pick(typed.text, {value: value for value in values}, f"{name} rule", typed.at)
    return Change.of(ev.RuleSet(name, value))
