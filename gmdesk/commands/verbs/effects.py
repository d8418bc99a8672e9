"""Conditions."""

from collections.abc import Sequence

from gmdesk.base.errors import Refusal
from gmdesk.base.names import matching, pick
from gmdesk.base.text import counted
from gmdesk.base.values import replace
from gmdesk.commands import who
from gmdesk.commands.effect_words import take_effects, take_seconds
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, Question, anyone
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.slots import Slot
from gmdesk.commands.table import Command
from gmdesk.commands.talk import CUE, IS, SUBJECT, WHO, Part, Talk, option
from gmdesk.commands.words import Words
from gmdesk.engine.character import Modifier
from gmdesk.engine.moves.effects import AddEffects, ClearEffects

_ASK_EFFECT = Question("Which effect?", free="Or type your own")
_ASK_ROUNDS = Question(
    "For how long?",
    (("Until cleared", ""), *((counted(n, "round"), f"for {n}") for n in (1, 2, 3))),
)
_ADD = MenuEntry(120, "Add an effect", "effect {}", (_ASK_EFFECT,), anyone, leads="fight")


_CONDITION = "condition, cond, effect, status, fx"
_PUTS_ON = "add, apply, put, give, gain, knock, knocked, fall, drop, inflict, toggle, with, on"
_EFFECT = Part("effect", Slot.EFFECT, led_by="being", signs=("", "+"))
_CAUSE = Part("cause", Slot.WHO, "# by {}", "by, of", marked=True, optional=True, follows="effect")
_HELD = Part("effect", Slot.HELD_EFFECT, led_by="being", signs=("", "-"))
_BEARER = replace(WHO, led_by=f"{WHO.led_by}, from, off")
_ENDS = (
    "clear, remove, end, cure, lift, drop the, delete, del, rm, re, unset, off, no longer, lose,"
    " shake off, recover from, wear off, is over, stop, is gone, is cured, rid of, uncondition"
)


@Command(
    "Fights",
    "effect WHO NAME [[TERM] +N|-N]… [for N | for TIME | until start|end WHO] [public]",
    (
        "fight",
        "effect guard dazed -1 for 2",
        "effect party inspired until end mira public",
        "effect mira cursed for 3d",
    ),
    takes=(Slot.GROUP, Slot.EFFECT),
    clauses={"for": (Slot.NUMBER,), "until": (("start", "end"), Slot.WHO), "public": ()},
    menu=(
        replace(_ADD, when=lambda game: not game.fight),
        replace(_ADD, when=lambda game: game.fight, questions=(_ASK_EFFECT, _ASK_ROUNDS)),
    ),
    talk=(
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
    ),
    talk_options=(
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
    ),
)
def effect(words: Words, host: Host) -> Plan:
    """Put a condition on someone. A modifier counts while it lasts. `for N`, or `N rounds`, ends
    when this place in the queue comes round for the Nth time. `surprised`, `asleep` and
    `restrained` skip the turn. These end with the fight, while one that lasts
    `for 3d` ends by the game clock. The players see only one that
    is `public`."""
    return effect_plan(words)


def effect_plan(words: Words, more: Sequence[Modifier] = ()) -> Change:
    group = who.take_living(words, words.head, keep=1)
    seconds = take_seconds(words)
    effects = take_effects(words, group, more)
    if seconds and any(each.ends for each in effects.values()):
        raise Refusal("This effect has two durations. Keep one.")
    return Change(AddEffects(effects, seconds))


@Command(
    "Fights",
    "clear WHO [NAME]",
    ("effect mira blinded", "clear mira blinded"),
    takes=(Slot.GROUP, Slot.HELD_EFFECT),
    menu=(
        MenuEntry(
            130,
            "Clear an effect",
            "clear {}",
            (Question("Which effect?"),),
            lambda game, one: one.effects,
            leads="fight",
        ),
    ),
    talk=(
        Talk("clear", (_ENDS,), (_BEARER, _HELD), f"is, are, take, get, {_CONDITION}"),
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
    ),
)
def clear(words: Words, host: Host) -> Plan:
    """End an effect, or with no name all of a character's effects."""
    group = who.take_group(words.head, words.game)
    held = {each.name.lower(): None for one in group for each in one.effects}
    if not held:
        raise Refusal(
            f"{group[0].name if len(group) == 1 else 'That group'} has no effect to clear."
        )
    if words.head:
        typed = words.head.name("the effect")
        pick(typed.text, held, "effect", typed.at)
        held = dict.fromkeys(matching(typed.text, held))
    names = {
        one.id: tuple(each.name for each in one.effects if each.name.lower() in held)
        for one in group
    }
    return Change(ClearEffects({each: own for each, own in names.items() if own}))
