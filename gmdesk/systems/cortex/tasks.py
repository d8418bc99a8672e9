"""Complex actions: totals, or the margins of opposed rolls, that add up toward a Threshold."""

from typing import ClassVar

from gmdesk.base.errors import Refusal
from gmdesk.base.values import replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.moves import actions, checks
from gmdesk.engine.moves.clock import pass_time
from gmdesk.engine.moves.move import Move
from gmdesk.engine.moves.runner import finish_task
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.rolls.pool import Roll
from gmdesk.engine.sheets.steps import Options
from gmdesk.engine.state.game import Game, PendingAction, Task
from gmdesk.systems.cortex.difficulty import threshold_above


class SetTask(Move, frozen=True):
    """An open task keeps its progress; a new or finished one starts from nothing."""

    name: str
    threshold: int | None = None
    seconds: int | None = None
    """For each roll. Either of these two stays as it is if it is None."""

    def play(self, tx: Transaction) -> None:
        task = _resumed(tx.game, self.name, self.threshold, tx.number)
        if self.seconds and task.spell:
            raise Refusal("A spell lapses when time passes, so its rolls cannot take any.")
        threshold = task.threshold if self.threshold is None else self.threshold
        seconds = task.seconds if self.seconds is None else self.seconds
        tx.emit(ev.TaskSet(replace(task, threshold=threshold, seconds=seconds)))


class RaiseTask(Move, frozen=True):
    name: str

    def play(self, tx: Transaction) -> None:
        SetTask(self.name, threshold_above(_task(tx.game, self.name).threshold)).play(tx)


class DropTask(Move, frozen=True):
    name: str

    def play(self, tx: Transaction) -> None:
        tx.emit(ev.TaskDropped(_task(tx.game, self.name).name))


class WorkOnTask(Move, frozen=True):
    purpose: ClassVar[str] = "task"
    name: str
    rollers: tuple[checks.Contestant, ...]
    threshold: int | None = None
    """If the roll declares the task too."""
    options: Options = Options()
    group: bool = False
    extra: bool = False
    against: checks.Contestant | None = None
    spell: bool = False
    pending: PendingAction | None = None
    opposition: Roll | None = None
    is_asked: bool = False
    """The ask has begun the task and taken its time, and a late answer adds to it though it be
    done."""

    @property
    def check(self) -> checks.MakeCheck:
        return checks.MakeCheck(
            self.rollers, self.against, self.options, self.group, self.extra, self.opposition
        )

    def with_check(self, check: checks.MakeCheck) -> Move:
        return replace(
            self,
            rollers=check.rollers,
            options=check.options,
            group=check.group,
            opposition=check.opposition,
        )

    def for_asking(self, tx: Transaction) -> Move:
        self._begin(tx)
        return replace(self, is_asked=True)

    def attempts(self, game: Game) -> list[checks.Attempt]:
        if self.against:
            return self.check.attempts(game)
        return checks.attempts_of(game, self.rollers, self.options, self.extra, aimed=True)

    def task(self, game: Game, run: int) -> Task:
        """As it stands when the dice are thrown."""
        task = _resumed(game, self.name, self.threshold, run)
        # A page's link for a spell is chosen again each turn, and must not undo a raise.
        threshold = max(task.threshold, self.threshold or 0)
        return replace(
            task,
            threshold=threshold,
            spell=task.spell or self.spell,
            pending=self.pending or task.pending,
        )

    def _begin(self, tx: Transaction) -> None:
        task = self.task(tx.game, tx.number)
        if self.threshold is not None and self.threshold < task.threshold:
            stays = f"The Threshold stays at {task.threshold}."
            tx.warnings.append(f"{stays} Only task can lower it.")
        if task.seconds:
            if tx.game.fight:
                tx.refuse_unless_forced(
                    f"Each roll for {task.name} takes longer than a fight’s round."
                )
            # The time goes first, since its passing would close the roll to any amendment.
            pass_time(tx, task.seconds)
        if task != tx.game.tasks.get(self.name):
            tx.emit(ev.TaskAdvanced(task) if self.threshold is None else ev.TaskSet(task))

    def play(self, tx: Transaction) -> None:
        attempts = self.attempts(tx.game)
        if not self.is_asked:
            self._begin(tx)
        before = _task(tx.game, self.name)
        for attempt in attempts:
            if attempt.who:
                actions.spend(tx, attempt.who, "task", extra=self.extra)
        rolls = checks.roll_each(tx, attempts, group=self.group)
        opposition = self.opposition or checks.roll_opposition(tx, attempts[0].check)
        results = []
        for attempt, roll in rolls:
            result = replace(tx.result("task", attempt.who, roll), group=self.group)
            if self.against and opposition:
                rival, target = self.check.rival(tx.game), opposition.total
                result = replace(result, rival=rival, opposition=opposition, target=target)
            results.append(result)
        for result in checks.contribute(tx, results, before):
            tx.emit(ev.Rolled(result))
        finish_task(tx, before)


def _resumed(game: Game, name: str, declared: int | None, run: int) -> Task:
    """An open task as it is. A new or finished one starts afresh, at any `declared` Threshold."""
    if declared is not None and declared < 1:
        raise Refusal("A Threshold is 1 or more.")
    if declared and name not in game.tasks:
        return Task(name, declared, run)
    task = _task(game, name)
    if not task.done:
        return task
    return replace(
        task, threshold=declared or task.threshold, run=run, progress=0, shortfalls={}, pending=None
    )


def _task(game: Game, name: str) -> Task:
    if name not in game.tasks:
        raise Refusal(f"There would be no task “{name}”.")
    if game.tasks[name].clock:
        raise Refusal(f"{name} is a clock, which only clock changes. Give the task another name.")
    return game.tasks[name]
