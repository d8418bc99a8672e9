"""The table talk for rolls."""

from gmdesk.base.values import replace
from gmdesk.commands.slots import Slot
from gmdesk.commands.talk import CUE, FACES, ONE, TOTAL, WHO, Part, Talk, maybe, needed, option

ROLLS = "roll, r, c, check, chk, test, throw, skill check"
ROLL_WORDS = (
    "make, attempt, try, do, give me, have, has to, must, for, on, with, using, use, skill, to,"
    " at, need, time for, from, record, that, it, this, call for"
)
POOL = Part("pool", Slot.POOL, led_by="pool, attr, attribute, stat, ability, dice, die")
_HARDNESS = "dc, tn, difficulty, diff"
_VERSUS = (
    f"{_HARDNESS}, vs, v, versus, against, target, target number, beat, beating, needs,"
    " need, needed, he, she, they, it, at least, dc was, d"
)
TARGET = (
    Part("target", Slot.NUMBER, "vs {}", _VERSUS, _HARDNESS, marked=True, optional=True),
    Part("target", Slot.LEVEL, "vs {}", _VERSUS, _HARDNESS, optional=True),
)
BARE_TARGET = Part("target", Slot.NUMBER, "vs {}")
BARE_TOTAL = Part("total", Slot.NUMBER, "total {}")
CROWD = replace(WHO, takes=Slot.CROWD, several=False)
CALLS = Part("calls", Slot.TOTALS, follows="pool")
SAVE = option("save", {"": "save, saving throw"})
"""For a game in which a save is a roll like any other."""
_OPPOSED = "opposed, oppose, contest, contested, opposed by, contested by, opposing, pit, vs skill"
_RIVAL = Part(
    "rival",
    Slot.WHO,
    "vs {}",
    "vs, v, versus, against, opposed by, contested by",
    marked=True,
    follows="who",
)
_CONTESTANT = replace(_RIVAL, led_by=f"{_RIVAL.led_by}, and, t", marked=False)
_RIVALS_POOL = Part(
    "their pool",
    Slot.POOL,
    led_by="vs, against, their, pool, skill",
    optional=True,
    follows="rival",
)


def check_talk(cues: str, pool: Part) -> tuple[Talk, ...]:
    """A lone bare number may be the target or a called total, unless a whole group rolls."""
    target = tuple(map(needed, TARGET))
    certain = (
        (WHO, pool, *TARGET, TOTAL, FACES),
        (WHO, pool, *target, BARE_TOTAL),
        (CROWD, pool, BARE_TARGET),
        (maybe(WHO), pool, *TARGET, CALLS),
    )
    guessed = ((WHO, pool, BARE_TARGET), (WHO, pool, BARE_TOTAL))
    also = f"{ROLL_WORDS}, roll"
    return (
        *(Talk("roll", (cues,), each, also, guess=each in guessed) for each in certain + guessed),
        Talk("roll party", (cues,), (pool, *TARGET), also, guess=True),
        # Nobody calls out the total of a secret roll.
        Talk("roll", (cues, "<secret>"), (WHO, pool, BARE_TARGET), also),
    )


ROLL_TALK = (
    *check_talk(f"{ROLLS}, <pool>", POOL),
    Talk(
        "roll",
        (f"{ROLLS}, <pool>",),
        (replace(POOL, takes=Slot.DICE), *TARGET, TOTAL),
        ROLL_WORDS,
    ),
    Talk(
        "roll",
        (f"{ROLLS}, <pool>",),
        (WHO, POOL, _RIVAL, _RIVALS_POOL),
        f"{ROLL_WORDS}, {_OPPOSED}",
    ),
    Talk(
        "roll",
        ("vs, against, versus",),
        (
            ONE,
            POOL,
            replace(_RIVAL, marked=False, precedes="pool"),
            needed(replace(_RIVALS_POOL, follows=CUE)),
        ),
        f"{ROLL_WORDS}, roll",
        guess=True,
    ),
    Talk(
        "roll",
        (_OPPOSED,),
        (ONE, POOL, _CONTESTANT, _RIVALS_POOL),
        f"{ROLLS}, {ROLL_WORDS}, between",
    ),
)
