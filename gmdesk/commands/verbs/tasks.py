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
from gmdesk.game import events as ev
from gmdesk.game import outlook
from gmdesk.game.act import Act
from gmdesk.game.cup import Given
from gmdesk.game.moves import checks
from gmdesk.game.moves.checks import Attempt
from gmdesk.game.outlook import Outlook
from gmdesk.game.state import Game
from gmdesk.rules.check import Check, Standard
from gmdesk.rules.cortex.difficulty import level_named, threshold_above
from gmdesk.rules.pool import Pool
from gmdesk.rules.terms import Phrase

_MOST_TASK_LETTERS = 60


def for_task(
    words: Words, run: Run, pools: dict[str, Pool], called: dict[str, Given], *, group: bool
) -> Plan:
    game = words.game
    if COMMANDS["task"].rules != game.rules_name:
        raise Refusal("Complex actions belong to the Cortex rules.")
    typed = run.name("a task")
    level = words.phrase("vs", "a Difficulty")
    threshold = level_named(level).threshold if level else 0
    name = _task_name(game, typed, may_be_new=level is not None)
    task = game.tasks.get(name)
    fresh = task is None or task.done
    # A page's link for a spell is chosen again each turn, and must not undo a raise.
    declares = level is not None and (task is None or fresh or threshold > task.threshold)
    needed = threshold if declares or not task else task.threshold
    needed -= task.progress if task and not fresh else 0
    attempts = [Attempt(each, Check(pool), called.get(each)) for each, pool in pools.items()]

    def play(act: Act) -> None:
        if declares:
            checks.set_task(act, name, threshold)
        checks.work_on(act, attempts, name, group=group, extra=words.has("extra"))

    def odds(effort: Effort, detailed: bool) -> Outlook:
        finishing = [
            replace(each, check=Check(each.check.pool, needed, Standard("the remaining")))
            for each in attempts
        ]
        found = outlook.of_attempts(game, finishing, effort, detailed)
        reach = outlook.of_check(attempts[0].check, effort)
        chances = f"{found.chances.replace('success', 'done now')} · {reach.chances}"
        return found if group else replace(found, chances=chances, facts=reach.facts | found.facts)

    return Change(play, odds)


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
    if what == "drop":
        return Change(lambda act: act.emit(ev.TaskDropped(name)))
    level = words.phrase("vs", "a Difficulty")
    threshold = (
        level_named(level).threshold if level else threshold_above(game.tasks[name].threshold)
    )
    return Change(lambda act: checks.set_task(act, name, threshold))
