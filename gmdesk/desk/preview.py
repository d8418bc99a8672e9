"""What a line would do, shown as it is typed. A preview stops at the plan: nothing is kept."""

from random import Random

from gmdesk.base.errors import Refusal
from gmdesk.base.spans import joined
from gmdesk.base.values import Value, replace
from gmdesk.commands.host import Host
from gmdesk.commands.parse import Intent, parse_words
from gmdesk.commands.plan import Change
from gmdesk.commands.system import commands_of
from gmdesk.commands.words import Words
from gmdesk.desk.playing import play, transaction_for
from gmdesk.dice import Effort, TooCostly
from gmdesk.engine import events as ev
from gmdesk.engine.entry import Cursor, Entry
from gmdesk.engine.game import Game
from gmdesk.views.gm.entries import narrate


class Preview(Value, frozen=True):
    subject: str = ""
    """The dice that the words come to, or what the command would do."""
    chances: str = ""
    outcome_at: int | None = None
    """Where in `subject` its outcome begins, which must stay in sight if the rest cannot."""
    problem: str = ""
    """Why it would be refused as it stands."""
    caution: str = ""
    """What it may show the players of a secret."""
    passage: str = ""
    """Text from a page that it would put before the players, for the GM to read whole."""


def preview(line: str, game: Game, host: Host) -> Preview:
    try:
        command, start = commands_of(game).at(line, 0)
        words = Words(line, start, command, game, host.campaign)
        if command.files:
            return Preview(command.usage)
        return _of_intent(parse_words(command, words, host))
    except Refusal as refusal:
        return Preview(problem=str(refusal))


def _of_intent(intent: Intent) -> Preview:
    plan, caution = intent.plan, ""
    try:
        if isinstance(plan, Change):
            # The rehearsal's own dice are thrown away, and tell nothing of the real ones.
            tx = transaction_for(intent, -1, Random(0))
            tx.effort = tx.odds_effort = Effort(Effort.QUICK)
            entry = play(tx, intent, plan, Cursor()).entry
            caution = " ".join(dict.fromkeys(tx.cautions))
            if not plan.by_chance and all(throw.source == "table" for throw in entry.throws):
                return replace(_of_entry(entry), caution=caution)
        if plan.odds:
            found = plan.odds(Effort(Effort.QUICK), False)
            return Preview(found.subject, found.chances, caution=caution)
    except TooCostly:
        return Preview("Too much to work out as you type. Enter still plays it.", caution=caution)
    return Preview(intent.command.summary, caution=caution)


def _of_entry(entry: Entry) -> Preview:
    """For a command that leaves nothing to chance."""
    shown = (each.text for each in entry.events if isinstance(each, ev.ReadAloud))
    if passage := "".join(text for text in shown if text not in entry.line):
        return Preview("Enter shows the players this passage.", passage=passage)
    # Any command may begin a session, which is then not what it is for.
    own = tuple(e for e in entry.events if not isinstance(e, ev.SessionBegan | ev.SessionEnded))
    told = joined(" ", narrate(replace(entry, events=own or entry.events)))
    at = 0
    for text, role in told.pieces():
        if role in ("good", "great", "bad", "dire"):
            return Preview(told.text, outcome_at=at)
        at += len(text)
    return Preview(told.text)
