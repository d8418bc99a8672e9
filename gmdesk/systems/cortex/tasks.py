"""Complex actions: totals that add up toward a Threshold."""

from gmdesk.base.errors import Refusal
from gmdesk.base.values import replace
from gmdesk.engine import events as ev
from gmdesk.engine.game import Game, Task
from gmdesk.engine.moves import actions, checks
from gmdesk.engine.moves.move import Move
from gmdesk.engine.rules import Options
from gmdesk.engine.transaction import Transaction
from gmdesk.systems.cortex.difficulty import threshold_above


class SetTask(Move, frozen=True):
    """An open task keeps its progress; a new or finished one starts from nothing."""

    name: str
    threshold: int

    def play(self, tx: Transaction) -> None:
        _require_positive(self.threshold)
        task = tx.game.tasks.get(self.name)
        if task and not task.done:
            tx.emit(ev.TaskSet(replace(task, threshold=self.threshold)))
        else:
            tx.emit(ev.TaskSet(Task(self.name, self.threshold, tx.number)))


class RaiseTask(Move, frozen=True):
    name: str

    def play(self, tx: Transaction) -> None:
        SetTask(self.name, threshold_above(_task(tx.game, self.name).threshold)).play(tx)


class DropTask(Move, frozen=True):
    name: str

    def play(self, tx: Transaction) -> None:
        tx.emit(ev.TaskDropped(_task(tx.game, self.name).name))


class WorkOnTask(Move, frozen=True):
    name: str
    rollers: tuple[checks.Contestant, ...]
    threshold: int | None = None
    """If the roll declares the task too."""
    options: Options = Options()
    group: bool = False
    extra: bool = False

    def attempts(self, game: Game) -> list[checks.Attempt]:
        return checks.attempts_of(game, self.rollers, self.options, self.extra, aimed=True)

    def task(self, game: Game, run: int) -> Task:
        """As it stands when the dice are thrown. A finished one starts afresh."""
        declared = _task(game, self.name).threshold if self.threshold is None else self.threshold
        task = game.tasks.get(self.name)
        if task is None or task.done:
            return Task(self.name, declared, run)
        # A page's link for a spell is chosen again each turn, and must not undo a raise.
        return replace(task, threshold=max(task.threshold, declared))

    def play(self, tx: Transaction) -> None:
        attempts, task = self.attempts(tx.game), self.task(tx.game, tx.number)
        if self.threshold is not None:
            _require_positive(self.threshold)
            if self.threshold < task.threshold:
                stays = f"The Threshold stays at {task.threshold}."
                tx.warnings.append(f"{stays} Only task can lower it.")
        if task != tx.game.tasks.get(self.name):
            tx.emit(ev.TaskAdvanced(task) if self.threshold is None else ev.TaskSet(task))
        for attempt in attempts:
            if attempt.who:
                actions.spend(tx, attempt.who, "task", extra=self.extra)
        for attempt, roll in checks.roll_each(tx, attempts, group=self.group):
            result = replace(tx.result("task", attempt.who, roll), group=self.group)
            tx.emit(ev.Rolled(checks.contribute(tx, result, tx.game.tasks[self.name])))


def _require_positive(threshold: int) -> None:
    if threshold < 1:
        raise Refusal("A Threshold is 1 or more.")


def _task(game: Game, name: str) -> Task:
    if name not in game.tasks:
        raise Refusal(f"There would be no task “{name}”.")
    return game.tasks[name]
