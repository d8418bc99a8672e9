"""The table talk for conditions."""

from gmdesk.base.values import replace
from gmdesk.commands.slots import Slot
from gmdesk.commands.talk import CUE, IS, SUBJECT, WHO, Part, Talk, option

_CONDITION = "condition, cond, effect, status, fx"
_PUTS_ON = "add, apply, put, give, gain, knock, knocked, fall, drop, inflict, toggle, with, on"
_EFFECT = Part("effect", Slot.EFFECT, led_by="being, name", signs=("", "+"))
_CAUSE = Part("cause", Slot.WHO, "by {}", "by, of", marked=True, optional=True, follows="effect")
_HELD = Part("effect", Slot.HELD_EFFECT, led_by="being, name", signs=("", "-"))
_BEARER = replace(WHO, led_by=f"{WHO.led_by}, from, off")
_ENDS = (
    "clear, remove, end, cure, lift, drop the, delete, del, rm, re, unset, off, no longer, lose,"
    " shake off, recover from, wear off, is over, stop, is gone, is cured, rid of, uncondition"
)

EFFECT_TALK = (
    Talk("effect", (), (WHO, _EFFECT, _CAUSE), f"{IS}, {_CONDITION}, {_PUTS_ON}"),
    Talk(
        "effect",
        (_CONDITION,),
        (WHO, Part("effect", Slot.NAME)),
        f"{IS}, {_PUTS_ON}",
        outranks=True,
    ),
    Talk(
        "effect",
        ("is, are, become",),
        (SUBJECT, Part("effect", Slot.NAME, follows=CUE)),
        guess=True,
    ),
)
EFFECT_OPTIONS = (
    Part(
        "time",
        Slot.NUMBER,
        "for {}",
        "for, for the next, dur, duration, lasting, round, r, d",
        "round, r, rd, rnd, turn",
        marked=True,
        optional=True,
        signs=("", "a"),
    ),
    Part(
        "time",
        Slot.DURATION,
        "for {}",
        "for, for the next, dur, duration, lasting",
        optional=True,
    ),
    option("public", {"public": "public, publicly, visible"}),
)
CLEAR_TALK = (
    Talk("clear", (_ENDS,), (_BEARER, _HELD), f"take, get, break free, {_CONDITION}"),
    Talk(
        "clear",
        ("isn't, isnt, not, aren't", "anymore, any more, any longer"),
        (WHO, _HELD),
        "is, are",
    ),
    Talk("clear", (), (WHO, replace(_HELD, signs=("-",))), _CONDITION),
    Talk(
        "clear",
        (
            "stand, stand up, get up, get back up, stand back up, back up, back on, get to,"
            " get back on, get back to",
        ),
        (replace(SUBJECT, written="{} prone"),),
        "from prone, feet, on, to",
    ),
    Talk(
        "clear",
        ("clear, remove, end", "all condition, all effect, every condition"),
        (_BEARER,),
    ),
)
