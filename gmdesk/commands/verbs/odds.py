"""The odds of a command, without playing it."""

from gmdesk.base.errors import Refusal
from gmdesk.commands.host import Host
from gmdesk.commands.parse import read
from gmdesk.commands.plan import Job, Plan, Reply
from gmdesk.commands.table import COMMANDS, Command, named
from gmdesk.commands.verbs.checks import CALLED_TOTAL
from gmdesk.commands.words import Words, tokens_of
from gmdesk.dice import Effort
from gmdesk.engine.game import Game


@Command(
    "Rolls",
    "odds (POOL … | attack … | soak …)",
    ("odds d8+d6 vs hard", "odds mira agi+swords vs formidable", "odds attack mira guard dodge"),
    aliases=("o",),
    free_text=True,
    changes=False,
)
def odds(words: Words, host: Host) -> Plan:
    """Show the exact odds of a roll, an attack or a soak. It adds a histogram and what each
    further Plot Point would buy, and changes nothing."""
    inner = wrapped_by_odds(words.line, words.start, words.game)
    inner.refuse(("rolled", "total", "secret", "blind"), "odds rolls no dice")
    if calls := inner.take_all(CALLED_TOTAL):
        raise Refusal("A called total does nothing here: odds rolls no dice.", calls[0].at)
    intent = read(inner, host)
    if (work_out := intent.plan.odds) is None:
        raise Refusal("Only a roll, an attack or a soak has odds.")

    def run() -> Reply:
        found = work_out(Effort(), True)
        text = "\n".join([f"{found.subject}: {found.chances}", *found.details])
        return Reply(text, {"odds": found.facts})

    return Job(run, odds=work_out)


def wrapped_by_odds(line: str, start: int, game: Game) -> Words:
    first = tokens_of(line[: start + 40], start)[0][:1]
    inner = named(first[0].word) if first else None
    if inner and inner.name in ("roll", "attack", "soak"):
        return Words(line, game, start)
    return Words(line, game, start, command=COMMANDS["roll"])
