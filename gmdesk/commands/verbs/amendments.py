"""Changing a roll after it is known."""

from gmdesk.base.errors import Refusal
from gmdesk.commands import options, who
from gmdesk.commands.host import Host
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.table import WITH_DICE, Command, Slot
from gmdesk.commands.words import Words
from gmdesk.engine.moves.amendments import (
    Boost,
    GiveDamage,
    Reroll,
    last_roller,
    latest_attack,
    latest_roll,
)


@Command(
    "Rolls",
    "boost WHO POINTS",
    ("roll mira agi+covert vs hard rolled 7 3", "boost mira 2"),
    takes=(Slot.WHO, Slot.NUMBER),
    clauses=WITH_DICE,
    aliases=("b",),
    rules="cortex",
)
def boost(words: Words, host: Host) -> Plan:
    """Spend Plot Points after a character's latest roll, a defence too. Each adds 1, and the
    roll is judged again, damage included. A roll closes with its scene or session, and at a
    `rest` or `wait`."""
    one = who.take_one(words.head, words.game, keep=1)
    points = options.plot_points(words.head)
    return Change(Boost(one.id, latest_roll(words.game, one).entry, points))


@Command(
    "Rolls",
    "reroll [WHO]",
    ("roll mira agi+covert vs hard", "reroll mira"),
    takes=(Slot.WHO,),
    clauses=WITH_DICE,
)
def reroll(words: Words, host: Host) -> Plan:
    """Roll new dice for a character's latest roll, or for the latest of all. It is judged
    again, and Plot Points that were paid for it still count."""
    game = words.game
    roller = who.take_one(words.head, game) if words.head else last_roller(game)
    return Change(Reroll(roller.id if roller else "", latest_roll(game, roller).entry))


@Command(
    "Fights",
    "damage FACE…",
    ("attack mira guard total 9 / 4", "damage 5"),
    takes=(Slot.NUMBER,),
    clauses={"force": ()},
)
def damage(words: Words, host: Host) -> Plan:
    """Give the weapon's die, rolled at the table after the hit was known. It replaces the
    desk's on the latest attack. For several dice, give each face or their sum."""
    phrase = words.head.phrase("the weapon’s die")
    if phrase.text.startswith("+"):
        raise Refusal("This takes what the weapon’s die showed. To add more, use hurt.", phrase.at)
    given = options.faces_in(options.only_group(phrase))
    return Change(GiveDamage(latest_attack(words.game)[0].entry, given.faces if given else ()))
