"""The table talk for time and clocks."""

from gmdesk.base.values import replace
from gmdesk.commands.slots import Slot
from gmdesk.commands.talk import HEROES, STARTS, Part, Talk, maybe

TIME = Part("time", Slot.DURATION, led_by="for, by, duration")
RESTING = (
    "take, have, do, get, they, time for, type, for, bed down, settle down, settle in, sit down,"
    " stop, make camp"
)
REST_TALK = (Talk("rest", ("rest, sleep, camp, nap, make camp",), (maybe(HEROES), TIME), RESTING),)
"""For a game whose rests last as long as the GM says."""
_PASSES = "wait, pass, go by, elapse, time, advance, skip, fast forward, ff, forward, ahead"
_TIME_WORDS = "game, clock, party, they, everyone, move, add, in, on"
_CLOCK = Part("clock", Slot.CLOCK, led_by="on, to")
_SEGMENTS = "segment, seg, tick, step, slice, wedge, notch, box, part, piece"
_BY = Part("by", Slot.NUMBER, "+{}", "by, amount, n", f"{_SEGMENTS}, more, time")
_SIZE = Part("size", Slot.NUMBER, "{}", f"with, max, size, length, 0 /, {_SEGMENTS}", _SEGMENTS)
_TICKS = (
    "tick, advance, up, fill, fill in, increase, increment, inc, bump, mark, add, forward, gain"
)
_CLOCK_WORDS = "clock, go, move, progress"

WAIT_TALK = (
    Talk("wait", (_PASSES,), (replace(TIME, signs=("", "+")),), _TIME_WORDS),
    Talk("wait", (), (replace(TIME, signs=("+",)),)),
    Talk(
        "wait until",
        ("wait, skip, advance, fast forward",),
        (Part("hour", Slot.HOUR, led_by="until, till, to", marked=True),),
        _TIME_WORDS,
    ),
)
REMIND_TALK = (
    Talk(
        "remind",
        ("remind me, reminder, set a reminder",),
        (
            replace(TIME, led_by="in, after, for"),
            Part("text", Slot.TEXT, led_by="that, to", follows="time"),
        ),
        outranks=True,
    ),
)
CLOCK_TALK = (
    Talk("clock", (_TICKS,), (_CLOCK, replace(_BY, signs=("", "+", "a"))), _CLOCK_WORDS),
    Talk("clock", (_TICKS,), (replace(_CLOCK, written="{} +1"),), _CLOCK_WORDS),
    Talk("clock", (), (_CLOCK, replace(_BY, signs=("+",))), _CLOCK_WORDS),
    Talk(
        "clock",
        (),
        (_CLOCK, replace(_BY, written="-{}", signs=("-",))),
        f"{_CLOCK_WORDS}, tick",
    ),
    Talk(
        "clock",
        ("down, back, untick, reduce, rewind, decrease, erase, lower",),
        (_CLOCK, replace(_BY, written="-{}", signs=("", "a"))),
        f"{_CLOCK_WORDS}, tick, turn, wind, roll, take, off",
    ),
    Talk(
        "clock",
        (STARTS, "clock, countdown"),
        (Part("clock", Slot.NAME, led_by="called, named, name, for"), _SIZE),
        outranks=True,
    ),
    Talk(
        "clock",
        ("clock",),
        (Part("clock", Slot.NAME, led_by="called, named, name"), replace(_SIZE, marked=True)),
        STARTS,
        outranks=True,
    ),
    Talk(
        "clock",
        ("delete, remove, drop, rm, scrap", "clock"),
        (replace(_CLOCK, written="{} drop"),),
    ),
    Talk(
        "clock",
        ("reveal, show", "player, party, reveal"),
        (replace(_CLOCK, written="{} show"),),
        "clock, to",
    ),
)
