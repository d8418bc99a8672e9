"""Seating, hiding and removing characters."""

from gmdesk import sheets as stat_blocks
from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold
from gmdesk.commands import who
from gmdesk.commands.fighters import take_fighters, without_initiative
from gmdesk.commands.host import Host
from gmdesk.commands.improvising import take_improvised
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.table import Command, Slot
from gmdesk.commands.words import Words
from gmdesk.engine.moves.roster import Add, Hide, Newcomers, Remove, Reveal


@Command(
    "The roster",
    "add NAME [xN] [hidden]",
    ("add guard x3", "add warden hidden"),
    takes=(Slot.CAST,),
    clauses={"hidden": ()},
)
def add(words: Words, host: Host) -> Plan:
    """Seat a known sheet: one of the cast, or anyone who has been seated. A removed PC, or an NPC
    who had no numbered copy, comes back as they left; `x1` asks for a fresh one. A number is never
    reused."""
    if not words.head:
        raise words.head.missing("a name")
    entrants = without_initiative(take_fighters(words, host, always_new=True))
    return Change(Add(entrants, words.has("hidden")))


@Command(
    "The roster",
    "new pc|npc NAME [xN] [hidden] [DIE] [STATS] [: NOTE]",
    (
        "new npc Thug x2 agi d8 melee d4",
        "new pc Old Tom vit d10 armor 1",
        "new npc Mara d8: owes Tom money",
    ),
    takes=(("pc", "npc"), Slot.NAME, Slot.STATS),
    free_text=True,
)
def new(words: Words, host: Host) -> Plan:
    """Improvise a character. Unnamed Attributes are d6, or the die that follows the name; under
    the target-number rules, Health and Evade are 10. What follows a colon goes in their notes."""
    made = take_improvised(words)
    for one in words.game.everyone if made.pc and not made.count else ():
        if fold(one.name) == fold(made.sheet.name):
            seated = one.id in words.game.characters
            raise Refusal(
                f"{one.name} is at the table already. Change them with set."
                if seated
                else f"{one.name} has been removed. Bring them back with add."
            )
    move = Add((Newcomers(made.sheet, made.count or 1, made.pc),), made.hidden)
    return Change(move, warnings=tuple(stat_blocks.sheet_warnings(made.sheet)))


@Command("The roster", "remove WHO…", ("remove guard", "remove foes"), takes=(Slot.GROUP,))
def remove(words: Words, host: Host) -> Plan:
    """Take characters off the table. `add` brings them back, or seats copies of their sheets."""
    return Change(Remove(who.ids(who.take_everyone(words.head, words.game))))


@Command("The roster", "hide WHO…", ("hide warden",), takes=(Slot.GROUP,))
def hide(words: Words, host: Host) -> Plan:
    """Keep characters out of the players' view."""
    return Change(Hide(who.ids(who.take_everyone(words.head, words.game))))


@Command("The roster", "reveal WHO…", ("hide warden", "reveal warden"), takes=(Slot.GROUP,))
def reveal(words: Words, host: Host) -> Plan:
    """Show characters to the players as they now are, with any secret damage. What they did
    while hidden stays secret."""
    return Change(Reveal(who.ids(who.take_everyone(words.head, words.game))))
