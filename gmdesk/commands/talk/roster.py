"""The table talk for comings and goings."""

from gmdesk.base.values import replace
from gmdesk.commands.slots import Slot
from gmdesk.commands.talk import (
    ARRIVES,
    CAST,
    HIDDEN,
    HOW_MANY,
    HOW_MANY_FIRST,
    IS,
    OBJECT,
    SUBJECT,
    WHO,
    Part,
    Talk,
    maybe,
    option,
)
from gmdesk.commands.talk.people import ALLY

_NAME = Part("name", Slot.NAME, led_by="called, named, name", titled=True)
_ADDS = "add, spawn, madd, summon, bring in, bring on, place, put, drop in, seat, introduce, bring"
_TO_THE_SCENE = "more, to, in, into, on, at, scene, table, room, here, new"

ADD_TALK = (
    Talk("add", (_ADDS,), (replace(CAST, takes=Slot.CREATURE), maybe(HOW_MANY)), _TO_THE_SCENE),
    Talk("add", (_ADDS,), (CAST, HOW_MANY), _TO_THE_SCENE),
    Talk(
        "add",
        (f"{ARRIVES}, join",),
        (replace(CAST, takes=Slot.CREATURE), maybe(HOW_MANY_FIRST)),
        _TO_THE_SCENE,
        when=lambda game: not game.fight,
    ),
    Talk(
        "add",
        (f"{ARRIVES}, join",),
        (CAST, HOW_MANY_FIRST),
        _TO_THE_SCENE,
        when=lambda game: not game.fight,
    ),
    Talk(
        "add",
        ("<count>",),
        (CAST, HOW_MANY_FIRST),
        f"{_TO_THE_SCENE}, hiding, onto, out, up, down, walk, come, step, run, from, round",
        guess=True,
    ),
    Talk("add", (), (replace(CAST, signs=("+",)), maybe(HOW_MANY))),
    Talk("add", (), (replace(CAST, follows="count"), replace(HOW_MANY, signs=("+",)))),
    Talk(
        "add",
        (),
        (
            replace(CAST, takes=Slot.CREATURE, written="{}"),
            replace(HOW_MANY, led_by="x", marked=True),
        ),
        guess=True,
    ),
)
ADD_OPTIONS = (
    HIDDEN,
    option(
        "side",
        {"ally": ALLY, "neutral": "neutral", "foe": "foe, enemy, hostile"},
        "as, side, team, faction, disposition, he, she, they, on",
    ),
)
NEW_TALK = (
    Talk(
        "new scene",
        ("new, create, write", "scene"),
        (Part("title", Slot.NAME, led_by="called, named, titled", titled=True),),
        guess=True,
    ),
    Talk(
        "new npc",
        (f"{_ADDS}, {ARRIVES}, create, make",),
        (_NAME, maybe(HOW_MANY)),
        f"{_TO_THE_SCENE}, npc",
        guess=True,
    ),
    Talk(
        "new npc",
        ("create, make, add, improvise", "npc"),
        (_NAME, maybe(HOW_MANY)),
        "new",
    ),
    Talk(
        "new pc",
        ("create, make, add", "pc, hero, player character"),
        (_NAME,),
        "new",
    ),
)
REMOVE_TALK = (
    Talk(
        "remove",
        ("remove, rm, delete, del, despawn, dismiss, get rid of",),
        (OBJECT,),
        "from, scene, table, here",
    ),
    Talk(
        "remove",
        ("leave, exit, out, off, depart", "scene, table, room, stage"),
        (replace(WHO, takes=Slot.NPCS),),
        "is, take, go, walk",
    ),
    Talk(
        "remove",
        ("leave, exit, depart, walk out, walk off, go away, is gone",),
        (replace(SUBJECT, takes=Slot.NPCS),),
        when=lambda game: not game.fight,
    ),
    Talk("remove", ("leave, exit, depart, flee, run away, run off",), (SUBJECT,), guess=True),
)
HIDE_TALK = (
    Talk(
        "hide",
        ("don't let the players see, don't let them see, don't show",),
        (OBJECT,),
        plain=True,
    ),
    Talk("hide", ("hide, conceal",), (OBJECT,), "from, player, party, view, token", plain=True),
    Talk(
        "hide",
        ("hidden, h, unseen",),
        (WHO,),
        f"{IS}, opt, from, player, party, view, token, true",
        plain=True,
    ),
    Talk("hide", ("hide",), (SUBJECT,), guess=True, plain=True),
)
REVEAL_TALK = (
    Talk(
        "reveal",
        (
            "reveal, unhide, the players see, the party see, players can see, hidden = false,"
            " revealed, visible,"
            " no longer hidden, come out of hiding",
        ),
        (replace(WHO, led_by="t, target"),),
        f"{IS}, player, party, token, himself, herself, itself",
        plain=True,
    ),
    Talk("reveal", (ARRIVES,), (SUBJECT,), guess=True, plain=True),
)
