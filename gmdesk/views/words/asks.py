"""An ask in the GM's words: who is waited for, and what the others rolled."""

from collections.abc import Sequence

from gmdesk.base.spans import AnyText, Span, joined, span
from gmdesk.base.text import listed
from gmdesk.engine.history import events as ev
from gmdesk.engine.rolls.check import SUCCESSES
from gmdesk.engine.state.ask import Answer
from gmdesk.engine.state.game import Game
from gmdesk.engine.state.rules import Rules
from gmdesk.views.words.statements import DOT, Score, Statement


def ask_lines(game: Game) -> list[AnyText]:
    if not (ask := game.ask):
        return ["No roll is asked for."]
    waiting = listed(game.characters[who].name for who in ask.waiting)
    answers = (_answer(type(game.rules), each) for each in ask.answers)
    return [
        f"Asked: {ask.title}{', blind' if ask.blind else ''}",
        *answers,
        f"Waiting for {waiting}.",
    ]


def ending_lines(rules: type[Rules], ending: ev.AskEnded) -> list[AnyText]:
    """A lone answer has been told already."""
    lines: list[AnyText] = []
    if ending.answers[1:]:
        answers = joined(", ", (_answer(rules, each) for each in ending.answers))
        lines.append(span(f"Answers to {ending.title}: ", answers, "."))
    return lines + _unanswered(ending)


def has_table(ending: ev.AskEnded, entry: int) -> bool:
    """It needs none if the `entry` that ends it has made, and so tells, all of its rolls."""
    return len(ending.answers) > 1 and any(each.roll[0] != entry for each in ending.answers)


def ending_statements(ending: ev.AskEnded, entry: int) -> list[Statement]:
    told = [Statement(line) for line in _unanswered(ending)]
    if not has_table(ending, entry):
        return told
    scores = (
        Score(
            each.outcome, each.total, span(Span(each.name, "name"), each.band and f": {each.band}")
        )
        for each in ending.answers
    )
    return [Statement(span(_tally(ending.answers), DOT, ending.title), scores=tuple(scores)), *told]


def _tally(answers: Sequence[Answer]) -> AnyText:
    judged = [each.outcome in SUCCESSES for each in answers if each.outcome]
    if not judged or any(each.outcome == "progress" for each in answers):
        return "The answers"
    return Span(f"{sum(judged)} of {len(judged)} succeed", "good" if any(judged) else "bad")


def _unanswered(ending: ev.AskEnded) -> list[AnyText]:
    names = listed(ending.unanswered)
    return [f"The ask for {ending.title} ends with no answer from {names}."] if names else []


def _answer(rules: type[Rules], answer: Answer) -> Span:
    verdict = answer.band or (answer.outcome and rules.say(answer.outcome))
    return span(Span(answer.name, "name"), f": {answer.total}", f" ({verdict})" if verdict else "")
