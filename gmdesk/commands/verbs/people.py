"""Sides, absence, names, and points to grow by."""

from typing import get_args

from gmdesk.base.errors import Refusal
from gmdesk.base.names import pick
from gmdesk.base.text import listed
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, Question, anyone, ask_number, ask_text
from gmdesk.commands.phrases import who
from gmdesk.commands.phrases.asides import require_plain_name
from gmdesk.commands.phrases.improvising import take_whole_name
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.slots import Slot
from gmdesk.commands.table import Command
from gmdesk.commands.talk import people as talk
from gmdesk.commands.words import Words
from gmdesk.engine.moves.people import MAX_XP, ChangePresence, ChangeXp, ChooseSide
from gmdesk.engine.moves.sheets import Rename
from gmdesk.engine.state.character import Side

SIDES: dict[str, Side] = {side: side for side in get_args(Side)}
_ASK_SIDE = Question("Which side?", tuple((side.capitalize(), side) for side in SIDES))


@Command(
    "The roster",
    "side WHO ally|neutral|foe|party",
    ("side warden ally", "side guard neutral"),
    takes=(Slot.GROUP, tuple(SIDES)),
    menu=(
        MenuEntry(
            202, "Change side", "side {}", (_ASK_SIDE,), lambda game, character: not character.pc
        ),
    ),
    talk=talk.SIDE_TALK,
)
def side(words: Words, host: Host) -> Plan:
    """Say whose side someone is on. An NPC is a foe until then, and `party` makes them a PC. The
    groups are `party`, `allies`, `neutrals` and `foes`."""
    group = who.take_everyone(words.head, words.game, keep=1)
    typed = words.head.take(listed(SIDES, "or"))
    return Change(ChooseSide(who.ids(group), pick(typed.text, SIDES, "side", typed.at)))


@Command(
    "The roster",
    "away WHO…",
    ("away bram",),
    takes=(Slot.GROUP,),
    menu=(
        MenuEntry(
            204,
            "Mark as away",
            "away {}",
            who=lambda game, character: character.pc and not character.away,
        ),
    ),
    talk=talk.AWAY_TALK,
)
def away(words: Words, host: Host) -> Plan:
    """Mark a player as absent. Their PC is out of `party`, `all` and fights."""
    return Change(ChangePresence(who.ids(who.take_everyone(words.head, words.game)), away=True))


@Command(
    "The roster",
    "back WHO…",
    ("away bram", "back bram"),
    takes=(Slot.GROUP,),
    menu=(
        MenuEntry(
            5, "Welcome back", "back {}", who=lambda game, character: character.away, leads="always"
        ),
    ),
    talk=talk.BACK_TALK,
)
def back(words: Words, host: Host) -> Plan:
    """Mark a player as here again. `back party` is everyone who is away."""
    absent = [each for each in words.game.party if each.away]
    everyone = absent and words.head.take_word("party", "all")
    group = absent if everyone else who.take_everyone(words.head, words.game)
    return Change(ChangePresence(who.ids(group), away=False))


@Command(
    "The roster",
    "rename WHO NAME",
    ("rename guard Wendel",),
    takes=(Slot.WHO, Slot.NAME),
    menu=(MenuEntry(206, "Rename", "rename {}", (ask_text("Rename", "Their new name"),), anyone),),
    talk=talk.RENAME_TALK,
)
def rename(words: Words, host: Host) -> Plan:
    """Give someone a name. Your log calls them by it throughout, and a copy becomes a person, who
    is kept when they are removed."""
    character = who.take_one(words.head, words.game, keep=1)
    name = take_whole_name(words.head, words.game)
    require_plain_name(words, name)
    return Change(Rename(character.id, name))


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
    talk=talk.XP_TALK,
)
def xp(words: Words, host: Host) -> Plan:
    """Award points to grow by, or take them off."""
    group = who.take_living(words, words.head, 1, who.take_everyone)
    if not (by := words.head.number("a change in XP", -MAX_XP, MAX_XP, signed=True)):
        raise Refusal("Award with +1, or take off with -1.")
    return Change(ChangeXp(who.ids(group), by))
