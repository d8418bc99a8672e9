"""The table talk for attacks."""

from gmdesk.base.values import replace
from gmdesk.commands.slots import Slot
from gmdesk.commands.talk import CUE, FACES, TOTAL, WHO, Part, Talk, maybe, needed
from gmdesk.commands.talk.checks import BARE_TOTAL

ATTACKS = (
    "attack, attack on, atk, att, hit, strike, swing, go for, go after, whack, have a go,"
    " lay into, lunge,"
    " swipe,"
    " lash out, aoo, opportunity attack, attack of opportunity"
)
_ATTACK_WORDS = (
    "make, take a, roll, for, to, try, resolve, that, it, with his usual weapon,"
    " with her usual weapon, with its usual weapon"
)
ATTACKER = Part(
    "who",
    Slot.GROUP,
    led_by="by, from, attacker, a, as, actor, with, source, src, who",
    optional=True,
    several=True,
)
VICTIM = Part(
    "target",
    Slot.GROUP,
    led_by="t, target, tgt, defender, at, against, vs, to, into, down on",
    follows=CUE,
    several=True,
)
WEAPON = Part(
    "weapon", Slot.WEAPON, "with {}", "with, w, using, weapon, wpn, wep, action, bare, arrow from"
)

ATTACK_TALK = (
    Talk("attack", (ATTACKS,), (ATTACKER, VICTIM, maybe(WEAPON)), _ATTACK_WORDS),
    Talk(
        "attack",
        (
            "shoot, fire, throw, hurl, stab, slash, swing, smash, bash, use, loose, bring,"
            " shot, take a shot, chop, club, jab, thrust, crack, slam, smack, clobber,"
            " <weapon>",
        ),
        (ATTACKER, VICTIM, WEAPON),
        f"{_ATTACK_WORDS}, {ATTACKS}",
    ),
    Talk("attack", (), (needed(ATTACKER), replace(VICTIM, follows="who"), WEAPON), "with"),
    Talk("attack", (ATTACKS,), (ATTACKER, VICTIM, maybe(WEAPON), BARE_TOTAL), guess=True),
    Talk(
        "attack",
        ("shoot, fire, throw, stab, slash, bash, punch, kick, bite, charge, shove",),
        (ATTACKER, VICTIM),
        _ATTACK_WORDS,
        guess=True,
    ),
)
ATTACK_OPTIONS = (TOTAL, FACES)
WIELD_TALK = (
    Talk(
        "wield",
        ("wield, draw, equip, switch to, swap to, ready, pull out",),
        (WHO, replace(WEAPON, written="{}")),
    ),
)
