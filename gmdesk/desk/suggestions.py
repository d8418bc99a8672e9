"""What a refusal offers: whole lines that would work, chosen by meaning."""

from collections.abc import Iterable
from itertools import islice

from gmdesk.base.errors import Objection, Refusal, Suggestion
from gmdesk.commands.speech.fitting import is_a_question
from gmdesk.commands.speech.reading import Reading
from gmdesk.commands.table import Command
from gmdesk.desk.candidates import Candidates

_MOST_OFFERED = 3


def listed(lines: Iterable[str]) -> list[Suggestion]:
    offered = enumerate(islice(lines, _MOST_OFFERED))
    return [Suggestion("Or:" if place else "Try:", line) for place, line in offered]


def suggestions(
    refusal: Refusal, refused: str, verb: Command | None, reading: Reading, candidates: Candidates
) -> list[Suggestion]:
    """`refused` is the line as it was last tried, and `verb` the command that it opens with."""
    if isinstance(refusal, Objection):
        head, mark, label = refused.partition(" #")
        for forced in candidates.working([f"{head} force{mark}{label}"]):
            return [Suggestion("To overrule that:", forced)]
    doubts = {fit.line: fit.doubt for fit in reading.guesses() if fit.line != refused}
    found = list(islice(candidates.working(doubts), _MOST_OFFERED))
    # Beside a good guess, a poor one is only noise.
    found = [each for each in found if doubts[each] <= doubts[found[0]] + 1]
    if not verb and reading.is_no_order:
        shown = [f"show {name}" for name in reading.named()[:1] if is_a_question(reading.heard)]
        note = f"note {reading.heard.line.strip()}"
        found = list(candidates.working([*shown, *found[: 2 - len(shown)], note]))
    return listed(found) or [Suggestion("For more:", f"help {verb.name if verb else 'talk'}")]
