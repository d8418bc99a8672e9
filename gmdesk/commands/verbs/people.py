"""Sides, absence, names, and points to grow by."""

from typing import get_args

from gmdesk.base.errors import Refusal
from gmdesk.base.names import pick
from gmdesk.base.text import listed
from gmdesk.base.values import replace
from gmdesk.commands import who
from gmdesk.commands.asides import require_plain_name
from gmdesk.commands.host import Host
from gmdesk.commands.improvising import take_whole_name
from gmdesk.commands.menu import MenuEntry, Question, anyone, ask_number, ask_text
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.slots import Slot
from gmdesk.commands.table import Command
from gmdesk.commands.talk import COUNT, GAINS, HEROES, IS, ONE, WHO, Part, Talk
from gmdesk.commands.verbs.life import points_talk
from gmdesk.commands.words import Words
from gmdesk.engine.character import Side
from gmdesk.engine.moves.people import MOST_XP, ChangePresence, ChangeXp, ChooseSide
from gmdesk.engine.moves.sheets import Rename

SIDES: dict[str, Side] = {side: side for side in get_args(Side)}
_ASK_SIDE = Question("Which side?", tuple((side.capitalize(), side) for side in SIDES))


ALLY = "ally, friendly, friend, allied, on our side, on the party's side, on their side"
_SIDE = Part(
    "side",
    {
        "ally": ALLY,
        "neutral": "neutral",
        "foe": "foe, enemy, hostile",
    },
    follows="who",
)


@Command(
    "The roster",
    "side WHO ally|neutral|foe|party",
    ("side warden ally", "side guard neutral"),
    takes=(Slot.GROUP, tuple(SIDES)),
    menu=(MenuEntry(202, "Change side", "side {}", (_ASK_SIDE,), lambda game, one: not one.pc),),
    talk=(
        Talk(
            "side",
            (),
            (WHO, _SIDE),
            f"{IS}, side, faction, team, turn, switch, switch side, change, join, npc,"
            " disposition, allegiance, of the party, to the party, with the party",
        ),
    ),
)
def side(words: Words, host: Host) -> Plan:
    """Say whose side someone is on. An NPC is a foe until then, and `party` makes them a PC. The
    groups are `party`, `allies`, `neutrals` and `foes`."""
    group = who.take_everyone(words.head, words.game, keep=1)
    typed = words.head.take(listed(SIDES, "or"))
    return Change(ChooseSide(who.ids(group), pick(typed.text, SIDES, "side", typed.at)))


_TONIGHT = "player, tonight, today, this week, this session, for, status"


@Command(
    "The roster",
    "away WHO…",
    ("away bram",),
    takes=(Slot.GROUP,),
    menu=(
        MenuEntry(204, "Mark as away", "away {}", who=lambda game, one: one.pc and not one.away),
    ),
    talk=(
        Talk(
            "away",
            ("can't make it, couldn't make it, isn't here", "away, absent"),
            (WHO,),
            f"{IS}, {_TONIGHT}",
        ),
        Talk(
            "away",
            (
                "away, absent, afk, isn't here, is not here, not here, can't make it,"
                " couldn't make it, out tonight, missing tonight, sit out",
            ),
            (WHO,),
            f"{IS}, {_TONIGHT}",
        ),
    ),
)
def away(words: Words, host: Host) -> Plan:
    """Mark a player as absent. Their PC is out of `party`, `all` and fights."""
    return Change(ChangePresence(who.ids(who.take_everyone(words.head, words.game)), away=True))


@Command(
    "The roster",
    "back WHO…",
    ("away bram", "back bram"),
    takes=(Slot.GROUP,),
    menu=(MenuEntry(5, "Welcome back", "back {}", who=lambda game, one: one.away, leads="always"),),
    talk=(
        Talk(
            "back",
            ("back, present, return",),
            (WHO,),
            f"{IS}, {_TONIGHT}, here, again, at the table",
        ),
    ),
)
def back(words: Words, host: Host) -> Plan:
    """Mark a player as here again. `back party` is everyone who is away."""
    absent = [one for one in words.game.party if one.away]
    everyone = absent and words.head.take_word("party", "all")
    group = absent if everyone else who.take_everyone(words.head, words.game)
    return Change(ChangePresence(who.ids(group), away=False))


@Command(
    "The roster",
    "rename WHO NAME",
    ("rename guard Wendel",),
    takes=(Slot.WHO, Slot.NAME),
    menu=(MenuEntry(206, "Rename", "rename {}", (ask_text("Rename", "Their new name"),), anyone),),
    talk=(
        Talk(
            "rename",
            ("rename, is called, is named, name is",),
            (ONE, Part("name", Slot.NAME, led_by="to, as", follows="who")),
            outranks=True,
        ),
    ),
)
def rename(words: Words, host: Host) -> Plan:
    """Give someone a name. Your log calls them by it throughout, and a copy becomes a person, who
    is kept when they are removed."""
    one = who.take_one(words.head, words.game, keep=1)
    name = take_whole_name(words.head, words.game)
    require_plain_name(words, name)
    return Change(Rename(one.id, name))


_XP = "xp, exp, experience, experience point"


@Command(
    "The roster",
    "xp WHO +N | xp WHO -N",
    ("xp party +5",),
    takes=(Slot.GROUP, Slot.NUMBER),
    menu=(
        MenuEntry(
            185,
            "Award XP to the party",
            "xp party",
            (ask_number("How many?", 10, " +"),),
            when=lambda game: game.party,
        ),
    ),
    talk=(
        *points_talk("xp", _XP),
        Talk("xp", (_XP,), (HEROES, replace(COUNT, written="+{}")), "each, ea"),
        Talk(
            "xp party",
            (_XP, "each, ea, apiece"),
            (replace(COUNT, written="+{}", signs=("", "+")),),
            GAINS,
        ),
    ),
)
def xp(words: Words, host: Host) -> Plan:
    """Award points to grow by, or take them off."""
    group = who.take_living(words, words.head, 1, who.take_everyone)
    if not (by := words.head.number("a change in XP", -MOST_XP, MOST_XP, signed=True)):
        raise Refusal("Award with +1, or take off with -1.")
    return Change(ChangeXp(who.ids(group), by))
