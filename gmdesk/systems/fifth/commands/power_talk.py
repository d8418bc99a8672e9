"""The table talk for spells and features."""

from gmdesk.base.values import replace
from gmdesk.commands.slots import Slot
from gmdesk.commands.talk import CUE, FACES, ONE, TOTAL, Part, Talk, maybe, option
from gmdesk.commands.talk.attacks import ATTACKER, VICTIM
from gmdesk.systems.fifth.commands.roll_words import EDGE

_SPELL = Part("spell", Slot.SPELL, led_by="spell")
_FEATURE = Part("feature", Slot.FEATURE, led_by="with")
_LEVEL = Part(
    "level",
    Slot.NUMBER,
    "level {}",
    "level, lvl, at level, at, with, using, upcast, upcast to",
    "level, lvl, slot, level slot, st level, nd level, rd level, th level, st, nd, rd, th",
    marked=True,
    optional=True,
)
_TARGET = replace(
    VICTIM,
    led_by=f"{VICTIM.led_by}, on, upon, over, catching, hitting",
    optional=True,
    follows="spell",
)
CAST = (
    Talk(
        "cast",
        ("cast, upcast",),
        (maybe(replace(ATTACKER, precedes=CUE)), _SPELL, _TARGET),
        "spell",
    ),
    Talk(
        "cast",
        ("throw, hurl, fire, use, shoot, throw up",),
        (
            replace(ATTACKER, optional=False, precedes="spell"),
            _SPELL,
            _TARGET,
        ),
        "spell",
    ),
    # As a verb, a spell's name may be any ordinary word: `ilya sleeps`.
    Talk(
        "cast",
        ("<spell>",),
        (replace(ATTACKER, optional=False, precedes="spell"), _SPELL, _TARGET),
        guess=True,
    ),
)
_CAME_TO = Part(
    "amount", Slot.NUMBER, "for {}", "for, dealing, healing", "damage, dmg, hp, healing", True, True
)
CAST_OPTIONS = (_LEVEL, _CAME_TO, EDGE, TOTAL, FACES, option("ritual", {"ritual": "ritual"}, "as"))
_POINTS = Part("count", Slot.NUMBER, led_by="for", trailed_by="point, hp", optional=True)
USE = (
    Talk(
        "use",
        ("use, activate, go into, fly into, enter, add, <feature>",),
        (
            replace(ONE, precedes="feature"),
            _FEATURE,
            _POINTS,
            replace(_TARGET, follows="feature"),
            Part("shape", Slot.CAST, "as {}", "into, as", marked=True, optional=True),
            _LEVEL,
        ),
        plain=True,
    ),
)
