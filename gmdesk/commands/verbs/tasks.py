"""Complex actions and spells."""

from gmdesk.base.errors import Refusal
from gmdesk.base.names import pick
from gmdesk.base.text import fold, shortened
from gmdesk.base.values import replace
from gmdesk.commands.host import Host
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.table import COMMANDS, Command, Slot
from gmdesk.commands.words import Run, Words
from gmdesk.dice import Effort
from gmdesk.engine.game import Game
from gmdesk.engine.moves.tasks import DropTask, RaiseTask, SetTask, WorkOnTask
from gmdesk.engine.rolls.check import Check, Standard
from gmdesk.engine.rolls.parse import Phrase
from gmdesk.systems.cortex.difficulty import level_named
from gmdesk.views.gm import odds as outlook
from gmdesk.views.gm.odds import OddsReport

_MOST_TASK_LETTERS = 60


def for_task(words: Words, run: Run, rolls: WorkOnTask, warnings: tuple[str, ...]) -> Plan:
    """`rolls` has all but the task itself."""
    game = words.game
    if COMMANDS["task"].rules != game.rules_name:
        raise Refusal("Complex actions belong to the Cortex rules.")
    typed, threshold = run.name("a task"), _threshold(words)
    name = _task_name(game, typed, may_be_new=threshold is not None)
    move = replace(rolls, name=name, threshold=threshold)

    def odds(effort: Effort, detailed: bool) -> OddsReport:
        task, attempts = move.task(game, 0), move.attempts(game)
        needed = task.threshold - task.progress
        finishing = [
            replace(each, check=Check(each.check.pool, needed, Standard("the remaining")))
            for each in attempts
        ]
        found = outlook.of_attempts(game, finishing, effort, detailed)
        if move.group:
            return found
        reach = outlook.of_check(attempts[0].check, effort)
        chances = f"{found.chances.replace('success', 'done now')} · {reach.chances}"
        return replace(found, chances=chances, facts=reach.facts | found.facts)

    return Change(move, odds, warnings)


def _threshold(words: Words) -> int | None:
    level = words.phrase("vs", "a Difficulty")
    if level and level.text.startswith("+"):
        raise Refusal("Give the whole Threshold, or go up a level: task NAME raise", level.at)
    return level_named(level).threshold if level else None


def _task_name(game: Game, typed: Phrase, *, may_be_new: bool) -> str:
    same = [name for name in game.tasks if fold(name) == fold(typed.text)]
    if may_be_new and not same:
        if len(typed.text) > _MOST_TASK_LETTERS:
            raise Refusal(f"A task’s name stops at {_MOST_TASK_LETTERS} letters.", typed.at)
        return typed.text
    if not game.tasks:
        name = shortened(typed.text)
        raise Refusal(f"There is no task “{name}”. Declare it: task {name} vs average", typed.at)
    return pick(typed.text, {name: name for name in game.tasks}, "task", typed.at)


@Command(
    "Rolls",
    "task NAME (vs LEVEL | raise | drop)",
    ("task lock vs average", "task lock raise", "task lock drop"),
    takes=(Slot.TASK,),
    clauses={"vs": (Slot.LEVEL,), "raise": (), "drop": ()},
    rules="cortex",
)
def task(words: Words, host: Host) -> Plan:
    """Declare a complex action or a spell. `raise` moves its Threshold up a level after a botch.
    A finished task starts afresh when it is rolled for again."""
    game = words.game
    what = words.one_of("vs", "raise", "drop")
    typed = words.head.name("the task’s name")
    if not what:
        raise words.head.missing("its level")
    name = _task_name(game, typed, may_be_new=what == "vs")
    if (threshold := _threshold(words)) is not None:
        return Change(SetTask(name, threshold))
    return Change(DropTask(name) if what == "drop" else RaiseTask(name))
