"""The table talk for scenes and their text."""

from gmdesk.commands.slots import Slot
from gmdesk.commands.talk import ENDS, SHOWS, Part, Talk

_SCENE_WORDS = (
    "party, they, everyone, set, change, start, begin, load, open, activate, new, over, current,"
    " along, up, down"
)

SCENE_TALK = (
    Talk(
        "scene",
        (
            "scene, cut to, move on, move, go, goto, head, switch, arrive, enter, jump,"
            " reach, on to, onto",
        ),
        (Part("scene", Slot.SCENE, led_by="to, at, in, into, for"),),
        _SCENE_WORDS,
    ),
    Talk(
        "scene next",
        ("next", "scene"),
        also=f"{_SCENE_WORDS}, move on, move, go, goto, to, on, advance, cut",
    ),
    Talk("scene next", (ENDS, "scene"), guess=True),
    Talk("scene", (), (Part("scene", Slot.SCENE),), guess=True),
)
ALOUD_TALK = (
    Talk(
        "aloud",
        ("read", "scene, text, player"),
        also="to, scene, text, player, current",
        plain=True,
    ),
    Talk(
        "aloud",
        ("aloud, readaloud, read out, boxed, boxtext, box text, read box, narrate, flavor text",),
        (Part("scene", Slot.SCENE, "from {}", "from, for", optional=True),),
        f"{SHOWS}, read, text, box, player, to, me, scene, this, current, for, party,"
        " description, out, table, everyone, them, share, it, put, up",
        plain=True,
    ),
)
TABLE_TALK = (
    Talk(
        "table",
        ("roll, r, rolltable", "table, rolltable"),
        (Part("table", Slot.TABLE, led_by="on"),),
        "random, on",
        plain=True,
    ),
)
