"""The table talk for looking things up."""

from gmdesk.base.values import replace
from gmdesk.commands.slots import Slot
from gmdesk.commands.talk import CAST, LIFE, SHOWS, WHO, Part, Talk

_LOOKS_UP = (
    f"{SHOWS}, lookup, look up, look at, info, stat, stat block, statblock, sheet, who, whois,"
    " about,"
    " monster, inspect, describe, detail, status, inventory, inv"
)
_LOOKING = "me, is, are, what, tell me, give me, character, char, npc, again"
_SUBJECT = Part(
    "subject",
    {
        "fight": "initiative order, init order, turn order, order, initiative, init, turn, queue",
        "stash": "stash, party stash, party loot",
        "threads": "thread, loose end",
        "tasks": "clock, task",
        "reminders": "reminder",
    },
)

SHOW_TALK = (
    Talk("show", (_LOOKS_UP,), (replace(WHO, takes=Slot.PLAYER),), _LOOKING),
    Talk("show", (_LOOKS_UP,), (replace(CAST, takes=Slot.CREATURE),), _LOOKING),
    Talk(
        "show",
        ("how many, how much, how", f"{LIFE}, doing, hurt"),
        (WHO,),
        "is, are, does, do, has, have, left, badly",
    ),
    Talk(
        "show",
        (f"{SHOWS}, what, whose, who, check, remind me",),
        (_SUBJECT,),
        "me, is, are, it, in, open, current, all",
    ),
    Talk("show", (), (_SUBJECT,), guess=True),
    Talk("show", (f"?, {LIFE}",), (WHO,), "get, check, current"),
    Talk("show fight", ("order",), also="turn, init, initiative"),
    Talk("show", (), (WHO,), guess=True),
)
