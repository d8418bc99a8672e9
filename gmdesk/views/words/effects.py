"""An effect's name in a sentence, and whether it helps or harms its bearer."""

import re

from gmdesk.base.spans import Role
from gmdesk.engine.sheets.damage import DamageStep, HealStep
from gmdesk.engine.sheets.steps import Effect

HARMFUL = (
    *("prone", "blinded", "deafened", "dazed", "stunned", "frightened", "poisoned", "grappled"),
    *("restrained", "paralyzed", "charmed", "unconscious", "asleep", "surprised", "bleeding"),
    *("burning", "slowed", "cursed", "confused", "shaken", "staggered", "pinned", "disarmed"),
    *("entangled", "exhausted", "fatigued", "sickened", "weakened", "distracted", "winded"),
    *("drunk", "incapacitated", "petrified"),
)
HELPFUL = (
    "invisible",
    "hasted",
    "blessed",
    "inspired",
    "shielded",
    "protected",
    "warded",
    "raging",
)
"""These two are known in any game, whether or not its rules play them."""
_A_STATE = re.compile(
    r"(?i)(?:\w+ly |very |half.)?(?:(?!blessing|\w*eed\b)\w{2,}(?:ed|ing|en|ous|ible|ful|less|ive)"
    r"|\w+ (?:warded|shielded)|\w+(?:bound|struck|lit)|aloft|beset|brittle|ethereal|heroic|insane"
    r"|lethargic|misty|torn|glib"
    r"|prone|asleep|awake|afraid|blind|deaf|dead|drunk|sick|mad|slow|weak|stuck|lost|mute|lame|ill"
    r"|bound|held|caught|hurt|cold|wet|dry|down|safe|alert|calm|numb|immune|resistant|vulnerable"
    r"|angry|hungry|thirsty|dizzy|sleepy|ready|lucky|weary|woozy|tipsy|berserk|ablaze|aflame"
    r"|on|in|out|under|off|at|behind)\b"
)


def bearing(name: str, *, ended: bool = False) -> str:
    """What follows its bearer's name: `is prone`, but `has mage armor`."""
    if _A_STATE.match(name):
        return f"is no longer {name}" if ended else f"is {name}"
    return f"no longer has {name}" if ended else f"has {name}"


def effect_role(effect: Effect) -> Role:
    """Its modifiers decide, and otherwise its name. One that may be either is only marked."""
    lean = sum(each.amount for each in effect.modifiers)
    lean += sum(
        -1 if isinstance(each, DamageStep) else 1
        for each in effect.steps_when("start")
        if isinstance(each, DamageStep | HealStep)
    )
    lean += sum(-1 if each.vulnerable else 1 for each in effect.resistances)
    first = effect.name.lower().partition(" ")[0]
    if lean < 0 or (not lean and first in (*HARMFUL, "exhaustion")):
        return "bad"
    return "good" if lean or first in HELPFUL else "warning"
