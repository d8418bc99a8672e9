"""The odds of a command, without playing it."""

from gmdesk.base.errors import Refusal
from gmdesk.base.spans import joined
from gmdesk.commands.host import Host
from gmdesk.commands.parse import parse_words
from gmdesk.commands.plan import Job, Plan, Reply
from gmdesk.commands.system import commands_of
from gmdesk.commands.table import Command
from gmdesk.commands.talk import Talk
from gmdesk.commands.verbs.checks import take_calls
from gmdesk.commands.words import Words, tokens_of
from gmdesk.dice import Effort

_ODDS = "odds, chance, probability, prob, likely, likelihood, how hard"
_ODDS_WORDS = (
    "what, whats, how, is, are, it, that, calc, calculate, show, me, for, to, on, succeed, success,"
    " succeeding, pass, passing, making, beat, hitting"
)


@Command(
    "Rolls",
    "odds (POOL … | attack …)",
    ("odds 2d6+1 vs 8", "odds attack mira guard"),
    aliases=("o",),
    free_text=True,
    changes=False,
    talk=(
        Talk("odds", (_ODDS,), also=_ODDS_WORDS, borrows="roll"),
        Talk("odds attack", (_ODDS,), also=_ODDS_WORDS, borrows="attack"),
    ),
)
def odds(words: Words, host: Host) -> Plan:
    """Show the exact odds of a roll or an attack, with a histogram. It changes nothing."""
    commands, line = commands_of(words.game), words.line
    first = tokens_of(line[: words.start + 40], words.start)[0][:1]
    command, start = commands["roll"], words.start
    if first and (named := commands.named(first[0].word)) and named.has_odds:
        command, start = commands.at(line, start)
    inner = Words(line, start, command, words.game, words.campaign)
    inner.refuse(("rolled", "total", "secret", "blind"), "odds rolls no dice")
    if calls := take_calls(inner):
        raise Refusal("A called total does nothing here: odds rolls no dice.", calls[0].at)
    intent = parse_words(command, inner, host)
    if (work_out := intent.plan.odds) is None:
        raise Refusal("That rolls no dice, so it has no odds.")

    def run() -> Reply:
        found = work_out(Effort(), True)
        text = joined("\n", [f"{found.subject}: {found.chances}", *found.details])
        return Reply(text, {"odds": found.facts})

    return Job(run, odds=work_out)
