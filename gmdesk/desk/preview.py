"""What a line would do, shown as it is typed. A preview stops at the plan: nothing is kept."""

from random import Random

from gmdesk.base.errors import Refusal
from gmdesk.base.values import Value
from gmdesk.commands.host import Host
from gmdesk.commands.parse import Intent, read
from gmdesk.commands.plan import Change
from gmdesk.commands.words import Words
from gmdesk.desk.playing import play, transaction_for
from gmdesk.dice import Effort, TooCostly
from gmdesk.engine import events as ev
from gmdesk.engine.entry import Cursor
from gmdesk.engine.game import Game
from gmdesk.views.gm.entries import narrate


class Preview(Value, frozen=True):
    subject: str = ""
    """The dice that the words come to, or what the command would do."""
    chances: str = ""
    problem: str = ""
    """Why it would be refused as it stands."""
    caution: str = ""
    """What it may show the players of a secret."""
    passage: str = ""
    """Text from a page that it would put before the players, for the GM to read whole."""


def preview(line: str, game: Game, host: Host) -> Preview:
    try:
        words = Words(line, game)
        if words.command.files:
            return Preview(words.command.usage)
        return _of_intent(read(words, host), game)
    except Refusal as refusal:
        return Preview(problem=str(refusal))


def _of_intent(intent: Intent, game: Game) -> Preview:
    plan, caution = intent.plan, ""
    try:
        if isinstance(plan, Change):
            # The rehearsal's own dice are thrown away, and tell nothing of the real ones.
            tx = transaction_for(intent, game, -1, Random(0))
            tx.effort = tx.odds_effort = Effort(Effort.QUICK)
            entry = play(tx, intent, plan, Cursor()).entry
            caution = " ".join(dict.fromkeys(tx.cautions))
            if all(throw.source == "table" for throw in entry.throws):
                lines = [line for line in narrate(entry) if not line.startswith("Session ")]
                shown = (each.text for each in entry.events if isinstance(each, ev.ReadAloud))
                if passage := "".join(text for text in shown if text not in intent.line):
                    lines = ["Enter shows the players this passage."]
                return Preview(" ".join(lines or narrate(entry)), caution=caution, passage=passage)
        if plan.odds:
            found = plan.odds(Effort(Effort.QUICK), False)
            return Preview(found.subject, found.chances, caution=caution)
    except TooCostly:
        return Preview("Too much to work out as you type. Enter still plays it.", caution=caution)
    return Preview(intent.command.summary, caution=caution)
