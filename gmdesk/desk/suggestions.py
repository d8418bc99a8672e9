"""What a refusal offers: whole lines that would work, chosen by meaning."""

from collections.abc import Iterable
from itertools import islice

from gmdesk.adventure.content.blocks import AND
from gmdesk.base.errors import Objection, Refusal, Suggestion
from gmdesk.commands.speech.questions import is_a_question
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
    # A line that was understood is refused for what it asks, and so is no slip for another.
    found: list[str] = []
    if isinstance(candidates[refused], Refusal):
        found = _in_two(reading, candidates) or _guesses(reading, verb, candidates)
    if not verb and reading.is_no_order:
        shown = [f"show {name}" for name in reading.named()[:1] if is_a_question(reading.heard)]
        note = f"note {reading.heard.line.strip()}"
        found = list(candidates.working([*shown, *found[: 2 - len(shown)], note]))
    return listed(found) or [Suggestion("For more:", f"help {verb.name if verb else 'talk'}")]


def _guesses(reading: Reading, verb: Command | None, candidates: Candidates) -> list[str]:
    """Another command than the one that was typed, or understood, must be a very near miss."""
    near = 0 if reading.certain() else 1
    fits = (
        it for it in reading.guesses() if verb in (None, it.meaning.command) or it.doubt <= near
    )
    doubts = {fit.line: fit.doubt for fit in fits}
    found = list(islice(candidates.working(doubts), _MOST_OFFERED))
    # Beside a good guess, a poor one is only noise.
    return [each for each in found if doubts[each] <= doubts[found[0]] + 1]


def _in_two(reading: Reading, candidates: Candidates) -> list[str]:
    """`mira takes 5 and is prone` is two commands."""
    for clauses in reading.clauses():
        found = [list(candidates.working(fit.line for fit in each.certain())) for each in clauses]
        if all(len(lines) == 1 for lines in found):
            return [f"together {found[0][0]} {AND} {found[1][0]}"]
    return []
