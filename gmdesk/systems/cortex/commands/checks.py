"""Checks, complex actions, and Plot Points after a roll."""

from functools import partial

from gmdesk.base.errors import Refusal
from gmdesk.base.names import pick
from gmdesk.base.text import fold, shortened
from gmdesk.base.values import replace
from gmdesk.commands import options, who
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, Question, anyone, ask_number, ask_text
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.slots import WITH_DICE, Slot
from gmdesk.commands.table import Command
from gmdesk.commands.verbs import checks, odds
from gmdesk.commands.words import Words
from gmdesk.dice import Effort
from gmdesk.engine.game import Game
from gmdesk.engine.moves.amendments import BuyBonus, latest_roll
from gmdesk.engine.rolls.check import Check, Standard
from gmdesk.engine.rolls.parse import Phrase
from gmdesk.engine.rolls.pool import Cost
from gmdesk.systems.cortex.commands.options import NO_AGAIN, OWN_ROLL, take_options
from gmdesk.systems.cortex.difficulty import level_named
from gmdesk.systems.cortex.plot_points import COUNTER, held
from gmdesk.systems.cortex.tasks import DropTask, RaiseTask, SetTask, WorkOnTask
from gmdesk.views.gm.odds import OddsReport, of_attempts, of_check

_MOST_TASK_LETTERS = 60
ASK_POINTS = ask_number("How many Plot Points?", 6)
_ASK_POOL = (Question("Attribute"), Question("Skill", before="+"))
_ASK_RIVAL = (
    Question("Against whom?", before=" vs ", kind="character"),
    Question("Their Attribute"),
    Question("Their Skill", before="+"),
)
_ASK_DIFFICULTY = Question("Difficulty", before=" vs ")


@replace(
    checks.roll,
    usage="roll [WHO] POOL [vs TARGET | vs WHO POOL] [for TASK]",
    examples=(
        "roll 4d6kh3 +2",
        "roll mira agi+swords+brave vs hard",
        "roll party ale+perception vs 9 mira=12",
        "roll mira agi+covert vs guard ale+perception",
        "roll mira agi+covert for lock vs average",
    ),
    clauses={
        "vs": (Slot.TARGET, Slot.POOL),
        "for": (Slot.TASK,),
        **OWN_ROLL,
        **WITH_DICE,
        "extra": (),
    },
    refused=NO_AGAIN,
    menu=(
        *checks.roll.menu,
        MenuEntry(30, "Make an opposed check", "roll {}", (*_ASK_POOL, *_ASK_RIVAL), anyone),
        MenuEntry(
            80,
            "Party check",
            "roll party",
            (*_ASK_POOL, _ASK_DIFFICULTY),
            when=lambda game: game.party,
        ),
    ),
)
def roll(words: Words, host: Host) -> Plan:
    """Roll dice, or a check for one character or several. A pool names Attributes, Skills,
    Traits, dice and numbers. `mira=12` is a total called out at the table. `for TASK` adds the
    total to a complex action or a spell, and `vs` then declares it. `roll` may be left out before
    dice, and in a fight the name may be left out for the active character."""
    game, task = words.game, words.clause("for")
    check, warnings = checks.take_check(words, opposed=task is None)
    rollers = [game.characters[each.who] for each in check.rollers if each.who]
    own, extra = take_options(words), options.extra_action(words, rollers, spends=task is None)
    if task is None:
        return checks.check_plan(game, replace(check, options=own, extra=extra), warnings)
    typed, threshold = task.name("a task"), _threshold(words)
    name = _task_name(game, typed, may_be_new=threshold is not None)
    move = WorkOnTask(name, check.rollers, threshold, own, check.group, extra)
    return Change(move, partial(_odds_of_work, game, move), warnings)


def _odds_of_work(game: Game, move: WorkOnTask, effort: Effort, detailed: bool) -> OddsReport:
    task, attempts = move.task(game, 0), move.attempts(game)
    needed = task.threshold - task.progress
    finishing = [
        replace(each, check=Check(each.check.pool, needed, Standard("the remaining")))
        for each in attempts
    ]
    if move.group:
        return of_attempts(game, finishing, effort, detailed)
    done = of_check(game, finishing[0], effort, detailed, success="done now")
    total = of_check(game, attempts[0], effort, detailed=False)
    return replace(
        done, chances=f"{done.chances} · {total.chances}", facts=total.facts | done.facts
    )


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
    menu=(
        MenuEntry(
            90,
            "Declare a task or spell",
            "task",
            (ask_text("The task", "Its name"), Question("Its level", before=" vs ")),
            when=lambda game: game.party,
        ),
    ),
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


@Command(
    "Rolls",
    "boost WHO POINTS",
    ("roll mira agi+covert vs hard rolled 7 3", "boost mira 2"),
    takes=(Slot.WHO, Slot.NUMBER),
    clauses=WITH_DICE,
    aliases=("b",),
    follows_a_roll=True,
    menu=(
        MenuEntry(
            80,
            "Boost the last roll",
            "boost {}",
            (ASK_POINTS,),
            lambda game, one: held(one) and game.latest_roll(one.id),
        ),
    ),
)
def boost(words: Words, host: Host) -> Plan:
    """Spend Plot Points after a character's latest roll, a defence too. Each adds 1, and the
    roll is judged again, damage included. A roll closes with its scene or session, and at a
    `rest` or `wait`."""
    one = who.take_one(words.head, words.game, keep=1)
    points = options.spend(words.head, COUNTER)
    cost = Cost(COUNTER.key, points, "boost")
    return Change(BuyBonus(one.id, latest_roll(words.game, one).entry, cost, points, "PP"))


COMMANDS = (
    roll,
    task,
    boost,
    replace(
        odds.odds,
        usage="odds (POOL … | attack … | soak …)",
        examples=(
            "odds d8+d6 vs hard",
            "odds mira agi+swords vs formidable",
            "odds attack mira guard dodge",
        ),
        help="Show the exact odds of a roll, an attack or a soak. It adds a histogram and what each"
        " further Plot Point would buy, and changes nothing.",
    ),
)
