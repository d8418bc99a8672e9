"""Parsing a whole line into a plan, with the options that the desk needs to play it."""

from gmdesk.base.errors import Refusal, Suggestion
from gmdesk.base.values import Value, replace
from gmdesk.commands.host import Host
from gmdesk.commands.phrases import options
from gmdesk.commands.phrases.who import NobodyCalled, hidden_among_plurals, off_stage
from gmdesk.commands.plan import Change, Job, Plan
from gmdesk.commands.slots import ALWAYS
from gmdesk.commands.system import commands_of
from gmdesk.commands.table import Command
from gmdesk.commands.words import Words
from gmdesk.engine.history.campaign import Campaign
from gmdesk.engine.history.entry import Entry
from gmdesk.engine.rolls.dice_source import TypedDice
from gmdesk.engine.rolls.result import Visibility
from gmdesk.engine.state.game import Game
from gmdesk.world.dossier import quoted

_OF_THE_HIDDEN = ("add", "hide", "reveal")


class Intent(Value, frozen=True):
    command: Command
    plan: Plan
    game: Game
    campaign: Campaign
    """These two are as they were when its words were understood."""
    line: str
    label: str
    given: tuple[TypedDice | None, ...]
    visibility: Visibility | None
    force: bool
    indent: int
    """The spaces that were typed before `line`, which a refusal's place counts."""


def parse_line(
    line: str,
    game: Game,
    campaign: Campaign,
    host: Host,
    attachment: str | None = None,
    *,
    replaces: Entry | None = None,
) -> Intent:
    command, start = commands_of(game).at(line, 0)
    words = Words(line, start, command, game, campaign, attachment, replaces)
    return parse_words(command, words, host)


def parse_words(command: Command, words: Words, host: Host) -> Intent:
    try:
        plan = command.parse(words, host)
    except NobodyCalled as refusal:
        if gone := off_stage(words.campaign, refusal.typed):
            how = (
                "has been removed. Bring them back"
                if gone[0].first_met or gone[0].known_as
                else "is off stage. Bring them on"
            )
            message = f"{gone[0].name} {how} with add."
            bring = Suggestion("First:", f"add {quoted(gone[0].name)}")
            raise Refusal(message, refusal.at, [bring]) from refusal
        raise
    if isinstance(plan, Change) and not command.free_text and command.name not in _OF_THE_HIDDEN:
        words.warnings += hidden_among_plurals(words)
    if words.warnings and isinstance(plan, Change):
        plan = replace(plan, warnings=(*words.warnings, *plan.warnings))
    given = tuple(options.typed_dice(words))
    words.require_done()
    if isinstance(plan, Job):
        words.refuse(ALWAYS, "this changes nothing")
    if "force" not in command.clauses:
        words.refuse(["force"], f"the rules never refuse {command.name}")
    # In a `fix`, it lifts the secrecy of the command that is replaced.
    if "public" not in command.clauses and not words.replaces:
        words.refuse(["public"], "it is for an effect, a scene or a fix")
    line, visibility = words.line.strip(), options.visibility(words)
    return Intent(
        command,
        plan,
        words.game,
        words.campaign,
        line,
        words.label,
        given,
        visibility,
        words.has("force"),
        len(words.line) - len(words.line.lstrip()),
    )
