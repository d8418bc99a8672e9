"""Simple, group, opposed and complex actions."""

from collections.abc import Sequence

from gmdesk.base.errors import Refusal
from gmdesk.base.values import Value, replace
from gmdesk.game import events as ev
from gmdesk.game.act import Act
from gmdesk.game.cup import Given
from gmdesk.game.moves import actions, points
from gmdesk.game.result import Purpose, Result, Work
from gmdesk.game.state import Task
from gmdesk.rules.check import Check
from gmdesk.rules.pool import Pool, Roll


class Attempt(Value, frozen=True):
    """One character's check, or bare dice."""

    who: str
    check: Check
    called: Given | None = None


def judged(result: Result) -> Result:
    return replace(result, outcome=result.standard.judge(result.margin, botch=result.roll.botch))


def settle(
    act: Act, purpose: Purpose, attempt: Attempt, roll: Roll, rival: str, opposition: Roll | None
) -> Result:
    check = attempt.check
    fixed = None if isinstance(check.target, Pool) else check.target
    return judged(
        replace(
            act.result(purpose, attempt.who, roll),
            standard=check.standard,
            target=opposition.total if opposition else fixed,
            rival=rival,
            opposition=opposition,
            chances=act.chances(check),
        )
    )


def roll_own(act: Act, attempt: Attempt, key: str = "roll") -> Roll:
    """Pays for the pool's Plot Point die, and rolls."""
    pool = attempt.check.pool
    if attempt.who and (one := act[attempt.who]).status != "ok":
        if one.status == "dead":
            act.object(f"{one.name} is dead.")
        act.warnings.append(f"{one.name} is {one.helpless}.")
    points.pay(act, attempt.who, sum(term.floor for term in pool.terms), "die")
    called = None if attempt.check.standard.automatic else attempt.called
    return act.cup.roll(key, pool, called)


def roll_opposition(act: Act, check: Check) -> Roll | None:
    return act.cup.roll("against", check.target) if isinstance(check.target, Pool) else None


def _rolled(act: Act, attempts: Sequence[Attempt]) -> list[tuple[Attempt, Roll]]:
    # A lone roll's dice follow it to whoever `fix` names; in a group each keeps their own.
    alone = len(attempts) == 1
    return [
        (each, roll_own(act, each, "roll" if alone else f"roll {each.who}")) for each in attempts
    ]


def make(act: Act, attempts: Sequence[Attempt], rival: str = "", *, group: bool = False) -> None:
    """Everyone rolls, and then the opposition rolls once against them all."""
    rolls = _rolled(act, attempts)
    opposition = roll_opposition(act, attempts[0].check)
    for attempt, roll in rolls:
        result = settle(act, "check", attempt, roll, rival, opposition)
        act.emit(ev.Rolled(replace(result, group=group)))
    if attempts[0].check.standard.automatic and act.cup.discard():
        act.warnings.append("A Trivial action needs no dice, so those given were not used.")


def set_task(act: Act, name: str, threshold: int) -> None:
    """An open task keeps its progress; a new or finished one starts from nothing."""
    if threshold < 1:
        raise Refusal("A Threshold is 1 or more.")
    task = act.game.tasks.get(name)
    if task and not task.done:
        act.emit(ev.TaskSet(replace(task, threshold=threshold)))
    else:
        act.emit(ev.TaskSet(Task(name, threshold, act.number)))


def work_on(act: Act, attempts: Sequence[Attempt], name: str, *, group: bool, extra: bool) -> None:
    if (task := act.game.tasks[name]).done:
        act.emit(ev.TaskAdvanced(Task(name, task.threshold, act.number)))
    for attempt in attempts:
        if attempt.who:
            actions.spend(act, attempt.who, "task", extra=extra)
    for attempt, roll in _rolled(act, attempts):
        result = replace(act.result("task", attempt.who, roll), group=group)
        act.emit(ev.Rolled(contribute(act, result, act.game.tasks[name])))


def contribute(act: Act, result: Result, task: Task) -> Result:
    """Adds the roll to the task, in place of anything that it added before."""
    added = 0 if result.roll.botch else max(result.roll.total, 0)
    task = replace(task, progress=task.progress + added - (result.work.added if result.work else 0))
    act.emit(ev.TaskAdvanced(task))
    return replace(
        result,
        outcome="botch" if result.roll.botch else "success" if task.done else "progress",
        work=Work(task.name, task.run, added, task.progress, task.threshold),
    )
