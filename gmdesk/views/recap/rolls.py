"""Which of a scene's rolls mattered, and how each is told."""

from collections.abc import Iterator, Sequence

from gmdesk.base.spans import AnyText, Role, Span, in_a_list, span
from gmdesk.base.text import clean_line, counted, listed
from gmdesk.engine.rolls.check import SUCCESSES, Outcome
from gmdesk.engine.state.game import Task
from gmdesk.views.happening import Happening, ToldRoll
from gmdesk.views.item import Trial
from gmdesk.views.words.arithmetic import BAND_ROLE, percent

_MAX_TOLD = 4
_SURPRISING = 0.3
_VERBS: dict[Outcome, tuple[str, str, str, Role]] = {
    # For a test, a contest and an attack.
    "great": ("sailed through", "far outdid", "landed a mighty blow on", "great"),
    "success": ("passed", "outdid", "hit", "good"),
    "tie": ("tied", "tied with", "missed", ""),
    "failure": ("failed", "lost to", "missed", "bad"),
    "botch": ("botched", "blundered against", "botched an attack on", "dire"),
}


def that_mattered(happenings: Sequence[Happening], *, were_asked_for: bool) -> list[Happening]:
    """The few checks that a player would retell. A filter may have asked for plainer ones."""
    checks = [each for each in happenings if any(map(_is_the_partys_check, each.attempts))]
    # A save that follows a hit is part of that attack.
    checks = [each for each in checks if not any(attempt.attack for attempt in each.attempts)]
    # So is one in a fight, unless it was out of the ordinary.
    checks = [each for each in checks if not each.fighters or _weight(each) > 1]
    checks.sort(key=lambda each: (-_weight(each), _likelihood(each)))
    return [each for each in checks[:_MAX_TOLD] if were_asked_for or _weight(each)]


def _is_the_partys_check(attempt: ToldRoll) -> bool:
    people = filter(None, (attempt.trial.who, attempt.rival))
    ours = any(each.pc or each.side == "ally" for each in people)
    return ours and _is_told(attempt) and not attempt.attack


def _is_told(attempt: ToldRoll) -> bool:
    """A roll for a task is told with its task."""
    return (attempt.trial.outcome in _VERBS or bool(attempt.trial.band)) and not attempt.task


def _likelihood(happening: Happening) -> float:
    """Of the success or failure that came of a lone roll. It is 1 where that is not known."""
    trial = happening.attempts[0].trial
    if len(happening.attempts) > 1 or not trial.luck:
        return 1
    chance = trial.luck.chances.success
    return chance if trial.outcome in SUCCESSES else 1 - chance


def _weight(happening: Happening) -> int:
    outcomes = [attempt.trial.outcome for attempt in happening.attempts]
    luck = happening.attempts[0].trial.luck
    reasons = (
        "botch" in outcomes,
        outcomes == ["great"] and not (luck and luck.chances.success >= 1 - _SURPRISING),
        _likelihood(happening) <= _SURPRISING,
        any(_is_in_an_outer_band(attempt.trial) for attempt in happening.attempts),
        any(attempt.rival for attempt in happening.attempts),
        happening.item and any(change < 0 for _, change in happening.item.points),
    )
    return sum(map(bool, reasons))


def _is_in_an_outer_band(trial: Trial) -> bool:
    return bool(trial.band) and trial.band in (trial.bands[0], trial.bands[-1])


def _names(attempts: Sequence[ToldRoll]) -> str:
    names = (each.trial.who.name if each.trial.who else "The table" for each in attempts)
    return listed(dict.fromkeys(names))


def roll_sentence(happening: Happening, *, with_odds: bool) -> Span | None:
    """`Mira passed a hard test of Covert, with odds of only 9%.` None if it was never judged."""
    attempts = list(filter(_is_told, happening.attempts))
    attempts = [each for each in attempts if each.attack] or attempts
    clauses: list[AnyText] = []
    for outcome, (test, contest, attack, role) in _VERBS.items():
        if not (alike := [each for each in attempts if each.trial.outcome == outcome]):
            continue
        first, names = alike[0], _names(alike)
        if first.saves_against:
            verb = "withstood" if outcome in SUCCESSES else "failed to withstand"
            what = "it" if clauses else first.saves_against
        elif not first.rival:
            verb, what = test, "it" if clauses else _test(first)
        else:
            verb = attack if first.attack else contest
            skill = f" at {first.skill}" if first.skill and not (first.attack or clauses) else ""
            what = first.rival.name + skill
        clauses.append(span(f"{names} ", Span(verb, role), f" {what}"))
    for band in dict.fromkeys(each.trial.band for each in attempts if each.trial.band):
        alike = [each for each in attempts if each.trial.band == band]
        test = "" if clauses else f" on {_test(alike[0])}"
        clauses.append(span(f"{_names(alike)} rolled “", Span(band, BAND_ROLE), f"”{test}"))
    if not clauses:
        return None
    said = span(clauses[0], ", while ", in_a_list(clauses[1:])) if clauses[1:] else clauses[0]
    unseen = happening.item and not {"secret", "blind"}.isdisjoint(happening.item.tags)
    return span(
        said,
        _odds(happening) if with_odds else _luck(happening),
        Span(" (in secret)", "secret") if unseen else "",
        ".",
    )


def _test(attempt: ToldRoll) -> str:
    test = f"{attempt.level.lower()} test".strip()
    article = "an" if test[0] in "aeiou" else "a"
    return f"{article} {test} of {attempt.skill}" if attempt.skill else f"{article} {test}"


def _luck(happening: Happening) -> str:
    """For the players, who are told no figures."""
    if _likelihood(happening) > _SURPRISING:
        return ""
    return (
        ", against the odds"
        if happening.attempts[0].trial.outcome in SUCCESSES
        else ", of all things"
    )


def _odds(happening: Happening) -> str:
    trial = happening.attempts[0].trial
    if len(happening.attempts) > 1 or not trial.luck:
        return ""
    odds = percent(trial.luck.chances.success)
    if trial.outcome in SUCCESSES and trial.luck.outcome not in SUCCESSES:
        return ", with points spent to make it"
    if not trial.luck.chances.success:
        return ", and never had a chance"
    if trial.luck.chances.success <= _SURPRISING:
        return f", with odds of only {odds}"
    if _likelihood(happening) <= _SURPRISING:
        return f", despite odds of {odds}"
    return f", at odds of {odds}"


def task_sentences(happenings: Sequence[Happening]) -> Iterator[tuple[Happening, str]]:
    """Each task and clock once, as the scene left it, with the happening that last moved it."""
    latest = {(task.name, task.run): (task, each) for each in happenings for task in each.tasks}
    for task, last in latest.values():
        moves = (h for h in happenings if any(_is_same(task, each) for each in h.tasks))
        rolls = [each for move in moves for each in move.attempts if each.task == task.name]
        if rolls or task.clock:
            yield last, _task_sentence(task, rolls)


def race_sentences(happenings: Sequence[Happening]) -> Iterator[tuple[Happening, str]]:
    """Each chase whose task is not told, with the happening that ended it."""
    races: dict[tuple[str, str], list[tuple[Happening, ToldRoll]]] = {}
    for each in happenings:
        for roll in (it for it in each.attempts if it.race and not it.task and it.rival):
            races.setdefault((roll.race, roll.rival.name if roll.rival else ""), []).append(
                (each, roll)
            )
    for (race, rival), own in races.items():
        names, ahead = _names([roll for _, roll in own]), sum(roll.is_ahead for _, roll in own)
        best = (
            "was close"
            if 2 * ahead == len(own)
            else f"favoured {names if 2 * ahead > len(own) else rival}"
        )
        yield own[-1][0], f"A {race} between {names} and {rival} {best}."


def _is_same(task: Task, other: Task) -> bool:
    return (task.name, task.run) == (other.name, other.run)


def _task_sentence(task: Task, rolls: Sequence[ToldRoll]) -> str:
    name, reached = f"“{clean_line(task.name)}”", f"{task.progress} of {task.threshold}"
    if not rolls:
        return f"The clock {name} {'filled up' if task.done else f'stood at {reached}'}."
    names = listed(dict.fromkeys(each.trial.who.name for each in rolls if each.trial.who))
    skills = listed(dict.fromkeys(each.skill for each in rolls if each.skill))
    did = f"finished {name}" if task.done else f"took {name} to {reached}"
    effort = counted(len(rolls), "roll") + (f" of {skills}" if skills else "")
    return f"{names or 'The table'} {did} in {effort}."
