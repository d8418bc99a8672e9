"""What may stand at each place in a command, for completion and its hints."""

import re
from collections.abc import Mapping
from enum import Enum

SHOWN = (
    "fight",
    "ask",
    "tasks",
    "cast",
    "notebook",
    "previously",
    "threads",
    "stash",
    "table",
    "reminders",
    "people",
    "places",
    "clues",
    "money",
    "prep",
)
"""What `show` takes besides characters."""
WHICH_ENTRY = re.compile(r"\s*#?([-−]?[0-9]{1,9})\s+(?=\S)")
"""How `fix` names the command that it replaces."""


class Slot(Enum):
    """What stands at a place in a command. Its value is the hint shown there."""

    WHO = "a character"
    SEAT = "a PC, or table for the TV"
    GROUP = "characters: mira, party, foes, g2-4"
    ASKED = "whom to ask: party, mira"
    NPCS = "characters who are not PCs"
    CROWD = "several characters"
    ACTIVE = "whoever has the turn"
    FIGHTER = "someone who has yet to act"
    ENEMY = "the target"
    SHOWN = "anyone or anything by name, a group, or what to show"
    PERSON = "anyone who has been met"
    PLACE = "a place"
    SUBJECT = "a person, a place, a faction or a thing"
    CLUE = "some words of a clue"
    COIN = "a number, and a coin"
    CAST = "a name from the cast"
    CREATURE = "a creature of the library"
    POOL = "a pool: a rating, or 2d6+1"
    TARGET = "a number, or a rival and their pool"
    LEVEL = "a level or number"
    WEAPON = "a weapon"
    CASTER = "the caster"
    SPELL = "a spell"
    FEATURE = "a feature"
    ADVANCE = "a rating"
    EFFECT = "an effect"
    HELD_EFFECT = "an effect of theirs"
    MODIFIER = "a modifier"
    TASK = "a task"
    SCENE = "a scene"
    TABLE = "a random table"
    RULE = "a house rule"
    SETTING = "its value"
    VERB = "a command"
    NUMBER = "a number"
    AMOUNT = "a number, or dice"
    FACES = "the faces, with / between rolls"
    TOTALS = "the total, with / between rolls"
    DURATION = "a time: 30m, 3h, 2d"
    DICE = "dice, with no rating"
    HOUR = "a time of day: 20:00, dawn"
    REASON = "what it is for"
    NAME = "a name"
    STATS = "stats"
    ADVENTURE = "an adventure, or its path"
    HOLDER = "a character, a group, or stash"
    THING = "a thing, after any number"
    OWN_COUNTER = "a counter"
    CLOCK = "a clock"
    THREAD = "the thread, or done and some of its words"
    HANDOUT = "a page or a picture, then any PCs; or off"
    HANDED_OUT = "a handout, or nothing for the latest"
    PLAYER = "PCs, or nobody for the whole table"
    FILE = "a file"
    TEXT = "any text"


Expected = Slot | tuple[str, ...]
"""A slot, or a choice among fixed words."""
Clauses = Mapping[str, tuple[Expected, ...]]
"""Keywords, each with what follows it. One that takes nothing is a flag."""

ALWAYS: Clauses = {"secret": (), "public": (), "force": ()}
"""Keywords of every change, so that where one does nothing it is refused, and is never a name."""
REAL_DICE: Clauses = {"rolled": (Slot.FACES,), "total": (Slot.TOTALS,), "force": ()}
WITH_DICE: Clauses = {"rolled": (Slot.FACES,), "total": (Slot.TOTALS,), "blind": (), "force": ()}
