"""The game clock, reminders, and the clocks that the GM ticks."""

from gmdesk.base.errors import Refusal
from gmdesk.base.names import pick, with_words
from gmdesk.base.text import fold
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, Question, ask_number, ask_text
from gmdesk.commands.phrases.asides import require_plain_name
from gmdesk.commands.phrases.durations import (
    NAMED_HOURS,
    take_duration,
    take_leading_date,
    take_leading_duration,
    take_time_of_day,
)
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.slots import Slot
from gmdesk.commands.table import Command
from gmdesk.commands.talk import clock as talk
from gmdesk.commands.words import Run, Words
from gmdesk.engine.moves.clock import ChangeClock, DropReminder, Remind, Wait
from gmdesk.engine.rolls.parse import number_in
from gmdesk.engine.state.calendar import DAY, HOUR
from gmdesk.engine.state.game import Game

ASK_TIME = Question(
    "For how long?",
    tuple((time, time) for time in ("10m", "1h", "4h", "8h", "1d", "2d")),
    free="Or type a time",
)


_MAX_CLOCK_LETTERS = 60
_EVERY = {"hour": HOUR, "day": DAY, "week": 7 * DAY}
_ASK_CLOCK = Question("Which clock?")


@Command(
    "The story",
    "wait TIME | wait until HOUR",
    ("wait 1d", "wait 2h 30m", "wait until 20:00", "wait until dawn"),
    takes=(Slot.DURATION,),
    clauses={"until": (tuple(NAMED_HOURS),)},
    menu=(MenuEntry(160, "Let time pass", "wait", (ASK_TIME,)),),
    talk=talk.WAIT_TALK,
)
def wait(words: Words, host: Host) -> Plan:
    """Move the game clock. It heals nothing, but ends timed effects and brings reminders."""
    if (until := words.clause("until")) is not None:
        return Change(Wait(take_time_of_day(until), until=True))
    return Change(Wait(take_duration(words.head)))


@Command(
    "The story",
    "remind [every] TIME TEXT | remind DATE TEXT | remind drop WORDS",
    ("remind 2d The ship sails", "remind every 7d Rent is due", "remind drop ship"),
    takes=(Slot.DURATION, Slot.TEXT),
    free_text=True,
    menu=(
        MenuEntry(
            162, "Set a reminder", "remind", (ASK_TIME, ask_text("Reminder", "What falls due"))
        ),
    ),
    talk=talk.REMIND_TALK,
)
def remind(words: Words, host: Host) -> Plan:
    """Have the desk say something when that much time has passed on the game clock, again and again
    with `every`, or on a date of the adventure's calendar, such as `20 Thaw`."""
    run = words.leading_tokens()
    if run.take_word("drop"):
        waiting = {each.text: each.text for each in words.game.reminders}
        return Change(
            DropReminder(with_words(words.rest(run, "some of its words"), waiting, "reminder"))
        )
    repeats, seconds = bool(run.take_word("every")), 0
    if repeats and (unit := run.take_word(*_EVERY)):
        seconds = _EVERY[unit]
    date = 0 if repeats else take_leading_date(run, words.game)
    if not (seconds := seconds or date or take_leading_duration(run)):
        raise run.missing("a time, such as 30m, 3h or 2d")
    return Change(Remind(seconds, words.rest(run, "what to be reminded of"), repeats, bool(date)))


def _has_clocks(game: Game) -> bool:
    return any(task.clock for task in game.tasks.values())


@Command(
    "The story",
    "clock NAME SIZE [every TIME] | clock NAME +N|-N|show|hide|drop | clock NAME every TIME|off",
    (
        "clock Alarm 6",
        "clock alarm +2",
        "clock alarm show",
        "clock alarm drop",
        "clock Plot 6 every 2d",
    ),
    takes=(Slot.CLOCK, Slot.NUMBER),
    clauses={"show": (), "hide": (), "drop": (), "every": (Slot.DURATION,)},
    menu=(
        MenuEntry(
            92,
            "Start a clock",
            "clock",
            (ask_text("The clock", "Its name"), ask_number("Its size", 12)),
        ),
        MenuEntry(
            94,
            "Tick a clock",
            "clock",
            (_ASK_CLOCK, ask_number("By how many?", 3, " +")),
            when=_has_clocks,
        ),
    ),
    talk=talk.CLOCK_TALK,
)
def clock(words: Words, host: Host) -> Plan:
    """Start a clock that you tick by hand, or change one. The players see it once it is shown.
    With `every`, it ticks by itself as game time passes."""
    every = None
    if (run := words.clause("every")) is not None:
        unit = run.take_word("off", *_EVERY)
        every = _EVERY.get(unit, 0) if unit else take_duration(run)
    head, what = words.head, words.one_of("show", "hide", "drop")
    size = by = 0
    if len(head.tokens) > 1 and number_in(head.tokens[-1].raw) is not None:
        last = Run([head.tokens.pop()], 0, "")
        if last.tokens[0].raw[0].isdigit():
            size = last.number("a clock’s size", 1, 100)
        elif not (by := last.number("a change", -100, 100, signed=True)):
            raise Refusal("Tick it with +1, or back with -1.")
    typed = head.name("the clock’s name")
    if not (size or by or what or words.has("every")) or (what == "drop" and (size or by or every)):
        raise head.missing("its size, a change, or what to do with it")
    tasks = words.game.tasks
    name = next((each for each in tasks if fold(each) == fold(typed.text)), typed.text)
    if not size:
        name = pick(typed.text, {n: n for n in tasks if tasks[n].clock}, "clock", typed.at)
    elif len(name) > _MAX_CLOCK_LETTERS:
        raise Refusal(f"A clock’s name stops at {_MAX_CLOCK_LETTERS} letters.", typed.at)
    public = {"show": True, "hide": False}.get(what)
    if public is not None and public == (name in tasks and tasks[name].public):
        words.refuse([what], f"it is {'shown' if public else 'hidden'} already")
    if public:
        require_plain_name(words, name)
    return Change(ChangeClock(name, size, by, public, what == "drop", every))
