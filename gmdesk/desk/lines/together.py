"""Several commands in one line. Each is an entry of its own, and one `undo` takes back all."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from gmdesk.base.errors import Refusal
from gmdesk.base.spans import joined
from gmdesk.base.text import shortened
from gmdesk.base.values import replace
from gmdesk.commands.host import Host
from gmdesk.commands.parse import Intent, parse_words
from gmdesk.commands.plan import Change, Reply
from gmdesk.commands.speech.known import Known
from gmdesk.commands.system import commands_of
from gmdesk.commands.words import Words
from gmdesk.desk.lines.playing import Played, play, transaction_for
from gmdesk.desk.lines.understanding import Interpreter
from gmdesk.engine.history.entry import Cursor
from gmdesk.engine.state.game import Game
from gmdesk.views.words.statements import Brief


def play_all(
    lines: Sequence[str], game: Game, host: Host, last: int, cursor: Cursor, random: Random
) -> Iterator[Played]:
    """Nothing is kept, so that one refusal can stop them all. `last` is the log's last number."""
    campaign = host.campaign.draft()

    def parse(line: str) -> Intent:
        command, start = commands_of(game).at(line, 0)
        if command.files or not command.changes:
            raise Refusal(f"{command.name} takes a line of its own.")
        return parse_words(command, Words(line, start, command, game, campaign), host)

    def use(intent: Intent) -> Played:
        if not isinstance(intent.plan, Change):
            raise Refusal("It plays nothing, so it takes a line of its own.")
        return play(transaction_for(intent, last + 1, random), intent, intent.plan, cursor)

    for place, line in enumerate(lines):
        try:
            played = Interpreter(line, Known(game, host), parse, use).run()
        except Refusal as refusal:
            raise Refusal(
                f"Nothing is played, because of “{shortened(line)}”: {refusal}"
            ) from refusal
        campaign.absorb(played.entry.filed)
        game, cursor, last = played.game, played.entry.after, last + 1
        yield replace(played, entry=replace(played.entry, joined=place > 0))


def keep_all(played: Sequence[Played], keep: Callable[[Played], Reply]) -> Reply:
    replies = [keep(each) for each in played]
    briefs = [each.brief for each in replies if each.brief]
    seen_by = [name for each in replies for name in each.facts["seen_by"]]
    return replace(
        replies[-1],
        body=joined("\n", (each.body for each in replies)),
        facts={
            "number": replies[-1].facts["number"],
            "seen_by": ["everyone"] if "everyone" in seen_by else list(dict.fromkeys(seen_by)),
            "commands": [each.facts for each in replies],
        },
        warnings=tuple(warning for each in replies for warning in each.warnings),
        brief=Brief(
            tuple(statement for each in briefs for statement in each.statements),
            tuple(warning for each in briefs for warning in each.warnings),
            any(each.omits for each in briefs),
        ),
    )
