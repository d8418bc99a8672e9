"""The table talk for damage, healing and points."""

from gmdesk.base.values import replace
from gmdesk.commands.slots import Slot
from gmdesk.commands.talk import (
    COUNT,
    CUE,
    GAINS,
    HEROES,
    IS,
    LIFE,
    LOSES,
    OBJECT,
    REASON,
    SUBJECT,
    WHO,
    Part,
    Talk,
    needed,
)
from gmdesk.engine.state.game import Game


def _only_life_is_counted(game: Game) -> bool:
    """Elsewhere `mira -2` may as well be points that she spends."""
    return not game.rules.counters


DAMAGE = "damage, dmg, dam"
_POINTS = f"point, pt, each, ea, apiece, roll, r, dice, {LIFE}"
AMOUNT = Part("amount", Slot.AMOUNT, led_by="for, by, amount, amt, n", trailed_by="more")
_SOURCE = Part("source", Slot.WHO, "# from {}", "from, by", marked=True, optional=True)
DOER = replace(_SOURCE, marked=False, precedes=CUE)
"""Who did it is kept as the label."""
_CHANGES = "mod, modify, adjust, change, update, delta"
_PAYER = replace(HEROES, led_by="from, who, c")
_HEALS = (
    "heal, healing, recover, recover from, regain, restore, cure, mend, patch up, get back,"
    " regen, is healed,"
    " get healed"
)


def points_talk(verb: str, names: str) -> tuple[Talk, ...]:
    """For a command that awards with `+N` and spends with `-N`."""
    more, fewer = (replace(COUNT, written=sign + "{}", signs=(sign,)) for sign in "+-")
    plain = ("", "a")
    return (
        Talk(
            verb,
            (GAINS, names),
            (HEROES, replace(more, signs=(*plain, "+")), REASON),
            "each, ea, apiece, more",
        ),
        Talk(
            verb,
            (f"{LOSES}, pay, use, burn", names),
            (_PAYER, replace(fewer, signs=(*plain, "-")), REASON),
        ),
        Talk(verb, (names,), (HEROES, more), "each, ea, apiece"),
        Talk(verb, (names,), (HEROES, fewer), "each, ea, apiece"),
        Talk(verb, (names,), (HEROES, replace(more, signs=("",))), "each", guess=True),
    )


HURT_TALK = (
    Talk(
        "hurt",
        (f"{DAMAGE}, take, suffer, hurt, harm, is hit, are hit, get hit, <kind>",),
        (WHO, AMOUNT, _SOURCE),
        f"{_POINTS}, get, receive, apply, add, give, put, against, eat",
    ),
    Talk(
        "hurt",
        ("deal, do, inflict, inflicts, hit, hurt, damage, dmg, crit",),
        (OBJECT, AMOUNT, DOER),
        f"{_POINTS}, {DAMAGE}",
    ),
    Talk(
        "hurt",
        ("hit, struck, damaged",),
        (SUBJECT, AMOUNT, needed(_SOURCE)),
        f"{_POINTS}, {DAMAGE}, get",
    ),
    Talk("hurt", ("take, suffer, give", "<kind>"), (WHO, replace(AMOUNT, signs=("a",)))),
    Talk("hurt", (LIFE,), (WHO, replace(AMOUNT, signs=("-",))), f"{DAMAGE}, {_CHANGES}"),
    Talk("hurt", (DAMAGE,), (WHO, replace(AMOUNT, signs=("-",)))),
    Talk(
        "hurt",
        (f"{LOSES}, pay, drop, knock, take", LIFE),
        (replace(WHO, led_by="from, off"), AMOUNT),
        "point",
    ),
    Talk("hurt", (), (WHO, replace(AMOUNT, signs=("-",))), when=_only_life_is_counted),
    Talk("hurt", (), (WHO, replace(AMOUNT, signs=("", "-"))), guess=True, also=LIFE),
)
HEAL_TALK = (
    Talk(
        "heal",
        (_HEALS,),
        (WHO, replace(AMOUNT, signs=("", "+"))),
        f"{_POINTS}, {DAMAGE}, up, back, get, give, apply",
    ),
    Talk("heal", (_HEALS,), (OBJECT, AMOUNT, DOER), f"{_POINTS}, {DAMAGE}, up"),
    Talk("heal", (LIFE,), (WHO, replace(AMOUNT, signs=("+",))), _CHANGES),
    Talk("heal", ("get, gain, give", "back", f"{LIFE}, <kind>"), (WHO, AMOUNT)),
    Talk("heal", (), (WHO, replace(AMOUNT, signs=("+",))), when=_only_life_is_counted),
    Talk(
        "heal",
        ("shake off, shrug off, remove, clear, take off, get rid of", f"{DAMAGE}, <kind>"),
        (replace(WHO, led_by="from, off"), AMOUNT),
        _POINTS,
    ),
    Talk(
        "heal",
        ("take", f"{DAMAGE}, <kind>"),
        (replace(OBJECT, led_by="off", trailed_by="", marked=True), AMOUNT),
        _POINTS,
    ),
    Talk("heal", ("healed",), (SUBJECT, AMOUNT, _SOURCE), f"{_POINTS}, get"),
    Talk("heal", ("gain, add", LIFE), (WHO, AMOUNT)),
    Talk(
        "heal",
        (f"{_HEALS}, back, {LIFE}", "full, fully, max, completely, maximum"),
        (WHO,),
        "to, up, at, set, all the way, bring",
    ),
    Talk("heal", (), (WHO, replace(AMOUNT, signs=("", "+"))), guess=True, also=LIFE),
)
KILL_TALK = (
    Talk(
        "kill",
        ("dead, die, is killed, is slain, killed off, drop dead, killed, slain",),
        (WHO,),
        f"{IS}, outright, status, cond, condition",
        grave=True,
    ),
    Talk("kill", ("kill, slay, kill off, finish off",), (OBJECT, DOER), "outright", grave=True),
)
