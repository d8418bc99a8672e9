"""What a line would do, shown as it is typed. A preview stops at the plan: nothing is kept."""

from random import Random

from gmdesk.base.errors import Refusal
from gmdesk.base.spans import joined
from gmdesk.base.text import listed
from gmdesk.base.values import Value, replace
from gmdesk.commands.host import Host
from gmdesk.commands.parse import Intent, parse_words
from gmdesk.commands.plan import Change, Job
from gmdesk.commands.speech.known import Known
from gmdesk.commands.system import commands_of, system_of
from gmdesk.commands.table import Command
from gmdesk.commands.words import Words
from gmdesk.desk.lines.playing import rehearse
from gmdesk.desk.lines.together import play_all
from gmdesk.desk.lines.understanding import Interpreter
from gmdesk.dice import Effort, TooCostly
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.entry import Cursor, Entry
from gmdesk.engine.sheets.declarations import Stat
from gmdesk.engine.state.game import Game
from gmdesk.engine.state.records import Handout
from gmdesk.views.gm.brief import brief
from gmdesk.views.players.audience import GM_ALONE, PERHAPS_EVERYONE, Audience, audience
from gmdesk.views.words.groups import in_runs, short_name


class Preview(Value, frozen=True):
    subject: str = ""
    """The dice that the words come to, or what the command would do."""
    chances: str = ""
    outcome_at: int | None = None
    """Where in `subject` a fall or the like begins, which must stay in sight."""
    problem: str = ""
    """Why it would be refused as it stands."""
    caution: str = ""
    """What it may show the players of a secret."""
    passage: str = ""
    """Text from a page that it would put before the players, for the GM to read whole."""
    traits: tuple[Stat, ...] = ()
    """What the roller could bring to the roll."""
    audience: Audience | None = None
    """Who would see anything of it. None if it would be refused."""
    read_as: str = ""
    """The command that it comes to, if it is table talk."""


class _ReadsFiles(Exception):
    def __init__(self, command: Command) -> None:
        self.command = command


def preview(line: str, known: Known) -> Preview:
    game, host = known.game, known.host

    def parse(line: str) -> Intent:
        command, start = commands_of(game).at(line, 0)
        words = Words(line, start, command, game, host.campaign)
        if command.files and not command.previews_files:
            raise _ReadsFiles(command)
        return parse_words(command, words, host)

    def look(intent: Intent) -> Preview:
        if isinstance(intent.plan, Job) and intent.plan.lines:
            return _of_several(intent.plan.lines, game, host)
        return _of_intent(intent)

    interpreter = Interpreter(line, known, parse, look)
    try:
        found = interpreter.run()
    except _ReadsFiles as stop:
        found = Preview(stop.command.usage, audience=_unrehearsed(stop.command))
    except Refusal as refusal:
        found = Preview(problem=str(refusal))
    return replace(found, read_as=interpreter.read_as)


def _unrehearsed(command: Command) -> Audience:
    """For a line that is not played until Enter, such as `import` or `undo`."""
    plays = command.follows_a_roll or (command.changes and command.files)
    return PERHAPS_EVERYONE if plays else GM_ALONE


def _of_intent(intent: Intent) -> Preview:
    plan = intent.plan
    seen_by = PERHAPS_EVERYONE if isinstance(plan, Change) else _unrehearsed(intent.command)
    found = Preview(intent.command.summary, audience=seen_by)
    try:
        if isinstance(plan, Change):
            played, tx = rehearse(intent, plan)
            entry, caution = played.entry, " ".join(dict.fromkeys([*plan.cautions, *tx.cautions]))
            seen_by, traits = audience(entry, intent.game, played.game), _traits(entry, intent.game)
            found = replace(found, caution=caution, traits=traits, audience=seen_by)
            if not plan.by_chance and all(throw.source == "table" for throw in entry.throws):
                certain = _of_entry(entry, intent.game, played.game)
                return replace(certain, caution=caution, traits=traits, audience=seen_by)
            if joining := [each.who for each in entry.events if isinstance(each, ev.Joined)]:
                names = in_runs(short_name(entry, who) for who in joining)
                return replace(found, subject=f"Into the fight: {joined(', ', names)}")
        if plan.odds:
            odds = plan.odds(Effort(Effort.QUICK), False)
            return replace(found, subject=odds.subject, chances=odds.chances)
    except TooCostly:
        return replace(found, subject="Too much to work out as you type. Enter still plays it.")
    return found


def _of_several(lines: tuple[str, ...], game: Game, host: Host) -> Preview:
    """Each command, with who would see it."""
    rows = []
    for played in play_all(lines, game, host, -len(lines) - 1, Cursor(), Random(0)):
        rows.append(f"{played.entry.line} · {audience(played.entry, game, played.game)}")
        game = played.game
    return Preview(f"Enter plays these {len(rows)}, as one step to undo.", passage="\n".join(rows))


def _traits(entry: Entry, game: Game) -> tuple[Stat, ...]:
    """Only a roll whose pool the line gives can take one."""
    rolls = [each for each in entry.results if each.purpose in ("check", "attack", "task", "save")]
    # What follows from an attack is not the line's to change.
    rolls = [each for each in rolls if each.purpose == rolls[0].purpose]
    if entry.amends or not rolls or rolls[0].standard.automatic:
        return ()
    pools = {
        character.sheet.name: (character, r)
        for r in rolls[::-1]
        if (character := game.characters.get(r.who))
    }
    traits = [
        # Among several kinds of roller, each trait says whose it is.
        replace(each, name=f"{name}: {each.name}", short="") if len(pools) > 1 else each
        for name, (character, result) in reversed(pools.items())
        if len(pools) == 1 or not character.pc
        for each in system_of(game).traits(character.sheet, result.roll.pool)
    ]
    return tuple(traits)


def _of_handout(handout: Handout, entry: Entry) -> Preview:
    to = listed(entry.people[who].name for who in handout.listeners)
    to = f"only {to}" if to else "everyone"
    if handout.picture:
        title = f", titled {handout.title}" if handout.title else ", without its name"
        return Preview(f"Enter hands {to} the picture {handout.name}{title}.")
    passage = "\n\n".join(filter(None, (handout.title, handout.text)))
    return Preview(f"Enter hands {to} this passage.", passage=passage)


def _of_entry(entry: Entry, before: Game, after: Game) -> Preview:
    """For a command that leaves nothing to chance."""
    shown = (each.text for each in entry.events if isinstance(each, ev.ReadAloud))
    if passage := "".join(text for text in shown if text not in entry.line):
        return Preview("Enter shows the players this passage.", passage=passage)
    for event in entry.events:
        if isinstance(event, ev.HandedOut):
            return _of_handout(event.handout, entry)
    # Any command may begin a session, which is then not what it is for.
    own = tuple(e for e in entry.events if not isinstance(e, ev.SessionBegan | ev.SessionEnded))
    statements = brief(replace(entry, events=own or entry.events), before, after).statements
    told = joined(" │ ", (each.with_items(len(each.items)) for each in statements))
    at = 0
    for text, role in told.pieces():
        if at and role in ("good", "great", "bad", "dire"):
            return Preview(told.text, outcome_at=at)
        at += len(text)
    faces = (each.faces[0].text for each in statements if each.faces)
    return Preview(" · ".join([told.text, *faces]))
