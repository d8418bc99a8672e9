"""The table talk for fights and turns."""

from gmdesk.commands.slots import Slot
from gmdesk.commands.talk import (
    ARRIVES,
    CAST,
    ENDS,
    FIGHT,
    HIDDEN,
    HOW_MANY,
    HOW_MANY_FIRST,
    IS,
    SUBJECT,
    WHO,
    Part,
    Talk,
    maybe,
)
from gmdesk.engine.state.game import Game

_EVERYONE = "everyone, everybody, all, party, here, present, auto"
_CALLS = Part("calls", Slot.TOTALS)
_FIRST_CALLS = Part("calls", Slot.TOTALS, "{} others", optional=True)
"""Those whose Initiative is not called are in the fight all the same."""
_INITIATIVE = "initiative, init, ini"
_ONWARD = (
    "turn, go, that, on, to, with, next, move on, whoever, who, person, one, player, up, in,"
    " order, initiative, init, combatant, advance, pass, it, done, end, current"
)


def _at_peace(game: Game) -> bool:
    return not game.fight


def in_a_fight(game: Game) -> bool:
    return bool(game.fight)


_ACTIVE = Part("who", Slot.ACTIVE, "")

FIGHT_TALK = (
    Talk(
        "fight",
        (
            "start, begin, new, roll, r, enter, kick off, break out, time for, time,"
            " go into, call for, open",
            FIGHT,
        ),
        (_FIRST_CALLS,),
        f"for, up, it, is, in, with, {_EVERYONE}",
        when=_at_peace,
    ),
    Talk(
        "fight",
        ("initiative, init, combat, begin",),
        (_FIRST_CALLS,),
        f"for, {_EVERYONE}",
        when=_at_peace,
    ),
    Talk(
        "fight end",
        (f"{ENDS}, leave, out of, drop out of, clear, call off", FIGHT),
        also="is, that, it, are, for, with, tracker",
        plain=True,
    ),
)
NEXT_TALK = (
    Talk(
        "next",
        ("next, nxt, n, nt",),
        also=_ONWARD,
    ),
    Talk(
        "next",
        (f"{ENDS}, advance, pass, skip, that's", "turn"),
        (maybe(_ACTIVE),),
        _ONWARD,
    ),
    Talk("next", ("advance, step", f"{_INITIATIVE}, tracker, order")),
    Talk("next", ("done, finished",), (_ACTIVE,), _ONWARD),
    Talk(
        "next",
        ("turn, is up, go next, is next",),
        (WHO,),
        "it, is, give, pass, skip, jump",
        guess=True,
    ),
)
DELAY_TALK = (
    Talk(
        "delay",
        ("delay, hold",),
        (
            maybe(_ACTIVE),
            Part("after", Slot.GROUP, "after {}", "after, until", marked=True, optional=True),
        ),
        "turn, action",
    ),
)
INIT_TALK = (
    Talk(
        "init",
        (f"{_INITIATIVE}, opt",),
        (WHO, Part("total", Slot.NUMBER, led_by="p, place, value, to, at")),
        f"{IS}, got, rolled, roll, for, on, change, move, put, in, order, with",
        when=in_a_fight,
    ),
    Talk("init", (), (_CALLS,), when=in_a_fight, guess=True),
    Talk(
        "init",
        (_INITIATIVE,),
        (_CALLS,),
        "set, for, on, is, are, rolled, roll, order",
        when=in_a_fight,
    ),
)
JOIN_TALK = (
    Talk(
        "join",
        ("join, enter, jump into, add, put, bring", FIGHT),
        (WHO,),
        "to, in, into",
        when=in_a_fight,
    ),
    Talk(
        "join",
        (f"{ARRIVES}, join",),
        (CAST, HOW_MANY_FIRST),
        f"{FIGHT}, more, in, to",
        when=in_a_fight,
    ),
    Talk(
        "join",
        ("add, spawn, bring, put, madd", "fight, combat, battle, initiative"),
        (CAST, HOW_MANY),
        "more, to, in, into",
        when=in_a_fight,
    ),
)
JOIN_OPTIONS = (HIDDEN,)
LEAVE_TALK = (
    Talk(
        "leave",
        ("leave, flee, out, drop out, remove, pull, quit, exit, escape", FIGHT),
        (Part("who", Slot.WHO, led_by="take", several=True),),
        "from, is",
        when=in_a_fight,
    ),
    Talk(
        "leave",
        ("flee, run away, run off, leave, surrender",),
        (SUBJECT,),
        when=in_a_fight,
        guess=True,
    ),
)
