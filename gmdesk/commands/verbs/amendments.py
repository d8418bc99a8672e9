"""Changing a roll after it is known."""

from gmdesk.base.errors import Refusal
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry
from gmdesk.commands.phrases import options, who
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.slots import WITH_DICE, Slot
from gmdesk.commands.table import Command
from gmdesk.commands.talk import ONE, Talk, maybe
from gmdesk.commands.words import Words
from gmdesk.engine.moves.amendments import (
    GiveDamage,
    Reroll,
    last_roller,
    latest_attack,
    latest_roll,
)
from gmdesk.engine.rolls.dice_source import PLUS


@Command(
    "Rolls",
    "reroll [WHO]",
    ("roll mira 2d6 vs 8", "reroll mira"),
    takes=(Slot.WHO,),
    clauses=WITH_DICE,
    follows_a_roll=True,
    menu=(
        MenuEntry(
            100, "Reroll", "reroll {}", who=lambda game, character: game.latest_roll(character.id)
        ),
    ),
    talk=(Talk("reroll", ("reroll, re roll",), (maybe(ONE),), "that, it, last, roll"),),
)
def reroll(words: Words, host: Host) -> Plan:
    """Roll new dice for a character's latest roll, or for the latest of all. It is judged
    again, and whatever was bought for it still counts. A Trait that grants rerolls is used up."""
    game = words.game
    roller = who.take_one(words.head, game) if words.head else last_roller(game)
    return Change(Reroll(roller.id if roller else "", latest_roll(game, roller).entry))


@Command(
    "Fights",
    "damage FACE…",
    ("attack mira guard total 9 / 4", "damage 5"),
    takes=(Slot.NUMBER,),
    clauses={"force": ()},
    follows_a_roll=True,
)
def damage(words: Words, host: Host) -> Plan:
    """Give the weapon's die, rolled at the table after the hit was known. It replaces the
    desk's on the latest attack. For several dice, give each face or their sum."""
    phrase = words.head.phrase("the weapon’s die")
    if phrase.text.startswith("+"):
        raise Refusal("This takes what the weapon’s die showed. To add more, use hurt.", phrase.at)
    given = options.faces_in(options.only_group(phrase))
    faces = tuple(face for face in given.faces if face != PLUS) if given else ()
    return Change(GiveDamage(latest_attack(words.game)[0].entry, faces))
