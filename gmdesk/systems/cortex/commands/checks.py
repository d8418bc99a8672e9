"""Checks, complex actions, and Plot Points after a roll."""

from functools import partial

from gmdesk.base.errors import Refusal
from gmdesk.base.names import pick
from gmdesk.base.text import Phrase, fold, shortened
from gmdesk.base.values import replace
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, Question, anyone, ask_number, ask_text
from gmdesk.commands.phrases import options, who
from gmdesk.commands.phrases.durations import take_duration
from gmdesk.commands.phrases.spell_steps import steps_of
from gmdesk.commands.phrases.spells import ASK_SPELL, spells_of, take_spell
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.slots import WITH_DICE, Slot
from gmdesk.commands.table import Command
from gmdesk.commands.talk import COUNT, FACES, ONE, TOTAL, Part, Talk, maybe
from gmdesk.commands.talk.checks import SAVE
from gmdesk.commands.verbs import checks, odds
from gmdesk.commands.words import Words
from gmdesk.dice import Effort
from gmdesk.engine.moves.amendments import BuyBonus, latest_roll
from gmdesk.engine.moves.checks import Attempt, Contestant
from gmdesk.engine.rolls.check import Check, Standard
from gmdesk.engine.rolls.pool import Cost, Pool, Term
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game
from gmdesk.systems.cortex.commands.options import (
    NO_AGAIN,
    OWN_ROLL,
    OWN_ROLL_TALK,
    PLOT_POINTS,
    take_options,
)
from gmdesk.systems.cortex.difficulty import level_named
from gmdesk.systems.cortex.plot_points import COUNTER, held
from gmdesk.systems.cortex.pools import sheet_of
from gmdesk.systems.cortex.spells import CastSpell
from gmdesk.systems.cortex.tasks import DropTask, RaiseTask, SetTask, WorkOnTask
from gmdesk.views.gm.odds import OddsReport, of_attempts, of_check

_MAX_TASK_LETTERS = 60
_CASTER = replace(ONE, led_by=f"{ONE.led_by}, caster, by")
_SPELL = Part("spell", Slot.SPELL)
_SPELLS_TARGET = Part(
    "target", Slot.GROUP, "{}", "on, at, t, target", optional=True, several=True, follows="spell"
)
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
        "roll mira agi+athletics for lock vs guard str+athletics",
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
            leads="peace",
        ),
    ),
    talk_options=(*OWN_ROLL_TALK, SAVE),
)
def roll(words: Words, host: Host) -> Plan:
    """Roll dice, or a check for one character or several. A pool names Attributes, Skills,
    Traits, dice and numbers. `mira=12` is a total called out at the table. `for TASK` adds the
    total to a complex action, which `vs LEVEL` then declares. With `vs WHO POOL` it adds the margin
    instead, won or lost, which makes a chase. `roll` may be left out before dice, and in a fight
    the name may be left out for the active character."""
    game, task = words.game, words.clause("for")
    if task is not None:
        _refuse_a_signed_threshold(words)
    check, warnings = checks.take_check(words)
    rollers = [game.characters[each.who] for each in check.rollers if each.who]
    own, extra = take_options(words), options.extra_action(words, rollers, spends=task is None)
    if task is None:
        return checks.check_plan(game, replace(check, options=own, extra=extra), warnings)
    against = check.against
    threshold = level_named(Phrase(against)).threshold if isinstance(against, str) else None
    rival = against if isinstance(against, Contestant) else None
    name = _task_name(game, task.name("a task"), may_be_new=threshold is not None)
    move = WorkOnTask(name, check.rollers, threshold, own, check.group, extra, rival)
    return Change(move, partial(_odds_of_work, game, move), warnings)


@Command(
    "Rolls",
    "cast [WHO] SPELL [TARGET…] [plus TERMS] [vs LEVEL] | cast WHO POOL for TASK [vs LEVEL]",
    (
        "set mira spell Hush (wil+perception, easy)",
        "cast mira hush",
        "cast mira hush plus brave pp 1",
        "set mira spell Mend (wil+perception, easy, heals 3 wound)",
        "cast mira mend bram",
        "cast mira wil+int for ward vs average",
    ),
    takes=(Slot.CASTER, Slot.SPELL, Slot.GROUP),
    clauses={
        "plus": (Slot.POOL,),
        "vs": (Slot.LEVEL,),
        "for": (Slot.TASK,),
        **OWN_ROLL,
        **WITH_DICE,
        "extra": (),
    },
    has_odds=True,
    refused=NO_AGAIN,
    menu=(MenuEntry(25, "Cast a spell", "cast {}", (ASK_SPELL,), spells_of, leads="fight"),),
    talk=(
        Talk("cast", ("cast",), (maybe(_CASTER), _SPELL, _SPELLS_TARGET), "spell, try to"),
        Talk("cast", (), (_CASTER, _SPELL), guess=True),
    ),
    talk_options=(*OWN_ROLL_TALK, TOTAL, FACES),
)
def cast(words: Words, host: Host) -> Plan:
    """Roll toward a spell on the caster's sheet. It is a complex action of their own, and what is
    half cast lapses with the scene, or at a `rest` or `wait`. In a fight the name may be left out
    for the active character. Any steps that the spell has (`deals 2d6 wound`, `heals 3`, `effect
    …`, `ends NAME`, `save ROLL vs TARGET`) are played on its targets once it is cast. With a pool
    it is `roll`, for a spell that no sheet has."""
    if words.has("for") or any("+" in token.word for token in words.head.tokens):
        return roll.parse(words, host)
    game = words.game
    caster, spell = take_spell(words)
    typed = words.phrase("plus", "what to add")
    plus = game.rules.in_full(caster, typed).text if typed else ""
    own, extra = take_options(words), options.extra_action(words, [caster])
    targets = _take_targets(words, caster, spell)
    move = CastSpell(caster.id, spell, plus, _threshold(words), own, extra, targets)
    return Change(move, partial(_odds_of_work, game, move.work(game)))


def _take_targets(words: Words, caster: Character, spell: str) -> tuple[str, ...]:
    if not words.head:
        return ()
    note = next(each.note for each in sheet_of(caster).spells if each.name == spell)
    if not steps_of(words.game.rules_name, note).steps:
        raise Refusal(
            f"{spell} has no steps, so it takes no target. Give a name as a label, after #.",
            words.head.tokens[0].at,
        )
    words.head.take_word("on", "at")
    return who.ids(who.take_everyone(words.head, words.game))


def _odds_of_work(game: Game, move: WorkOnTask, effort: Effort, detailed: bool) -> OddsReport:
    task, attempts = move.task(game, 0), move.attempts(game)
    finishing = [_finishing(each, task.threshold - task.progress) for each in attempts]
    if move.group:
        return of_attempts(game, finishing, effort, detailed)
    done = of_check(game, finishing[0], effort, detailed, success="done now")
    if move.against:
        plain = replace(attempts[0].check, standard=Standard(equal="tie"))
        gain = of_check(game, replace(attempts[0], check=plain), effort, False, "gains ground")
        return replace(
            done, subject=gain.subject, chances=f"done now {done.brief} · {gain.chances}"
        )
    total = of_check(game, attempts[0], effort, detailed=False)
    return replace(
        done, chances=f"{done.chances} · {total.chances}", facts=total.facts | done.facts
    )


def _finishing(attempt: Attempt, needed: int) -> Attempt:
    """The check that succeeds just when this roll would finish the task."""
    rival = attempt.check.target
    target = Pool((*rival.terms, Term(str(needed)))) if isinstance(rival, Pool) else needed
    return replace(attempt, check=Check(attempt.check.pool, target, Standard("the remaining")))


def _refuse_a_signed_threshold(words: Words) -> None:
    if (run := words.clause("vs")) and (first := run.tokens[0]).raw.startswith("+"):
        raise Refusal("Give the whole Threshold, or go up a level: task NAME raise", first.at)


def _threshold(words: Words) -> int | None:
    _refuse_a_signed_threshold(words)
    level = words.phrase("vs", "a Difficulty")
    return level_named(level).threshold if level else None


def _task_name(game: Game, typed: Phrase, *, may_be_new: bool) -> str:
    same = [name for name in game.tasks if fold(name) == fold(typed.text)]
    if same:
        return same[0]
    if may_be_new:
        if len(typed.text) > _MAX_TASK_LETTERS:
            raise Refusal(f"A task’s name stops at {_MAX_TASK_LETTERS} letters.", typed.at)
        return typed.text
    tasks = {name: name for name, task in game.tasks.items() if not task.clock}
    if not tasks:
        name = shortened(typed.text)
        raise Refusal(f"There is no task “{name}”. Declare it: task {name} vs average", typed.at)
    return pick(typed.text, tasks, "task", typed.at)


@Command(
    "Rolls",
    "task NAME (vs LEVEL [each TIME] | each TIME | raise | drop)",
    ("task lock vs average", "task lock raise", "task lock each 10m", "task lock drop"),
    takes=(Slot.TASK,),
    clauses={"vs": (Slot.LEVEL,), "each": (Slot.DURATION,), "raise": (), "drop": ()},
    menu=(
        MenuEntry(
            90,
            "Declare a task",
            "task",
            (ask_text("The task", "Its name"), Question("Its level", before=" vs ")),
            when=lambda game: game.party,
        ),
    ),
)
def task(words: Words, host: Host) -> Plan:
    """Declare a complex action. `raise` moves its Threshold up a level after a botch. With `each`,
    every roll for it moves the game clock, until `each none`. A finished task starts afresh
    when it is rolled for again."""
    game = words.game
    what = words.one_of("vs", "raise", "drop")
    typed = words.head.name("the task’s name")
    if what in ("raise", "drop"):
        words.refuse(["each"], "give it in a command of its own")
    elif not words.has("vs", "each"):
        raise words.head.missing("its level")
    name = _task_name(game, typed, may_be_new=what == "vs")
    if what in ("raise", "drop"):
        return Change(DropTask(name) if what == "drop" else RaiseTask(name))
    if (each := words.clause("each")) is None:
        return Change(SetTask(name, _threshold(words)))
    seconds = 0 if each.take_word("none") else take_duration(each)
    return Change(SetTask(name, _threshold(words), seconds))


POINTS_SPENT = replace(COUNT, signs=("", "a", "-"))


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
            lambda game, character: held(character) and game.latest_roll(character.id),
            leads="always",
        ),
    ),
    talk=(
        Talk(
            "boost",
            (
                PLOT_POINTS,
                "boost, raise, bump, that roll, last roll, lastroll, the roll, his roll, her roll",
            ),
            (ONE, POINTS_SPENT),
            "spend, use, burn, add, on, to, for, b, that, it, roll, up",
        ),
    ),
)
def boost(words: Words, host: Host) -> Plan:
    """Spend Plot Points after a character's latest roll, a defence too. Each adds 1, and the
    roll is judged again, damage included. A roll closes with its scene or session, and at a
    `rest` or `wait`."""
    character = who.take_one(words.head, words.game, keep=1)
    points = options.spend(words.head, COUNTER)
    cost = Cost(COUNTER.key, points, "boost")
    return Change(
        BuyBonus(character.id, latest_roll(words.game, character).entry, cost, points, "PP")
    )


COMMANDS = (
    roll,
    cast,
    task,
    boost,
    replace(
        odds.odds,
        usage="odds (POOL … | attack … | cast … | soak …)",
        examples=(
            "odds d8+d6 vs hard",
            "odds mira agi+swords vs formidable",
            "odds attack mira guard dodge",
        ),
        help="Show the exact odds of a roll, an attack or a soak. It adds a histogram and what each"
        " further Plot Point would buy, and changes nothing.",
    ),
)
