"""Every command of this game. A later one takes the place of a shared one of the same name."""

from gmdesk.commands.table import CommandTable
from gmdesk.commands.verbs import SHARED
from gmdesk.systems.fifth.commands import (
    attacks,
    casting,
    conditions,
    holds,
    levels,
    life,
    lookups,
    own_rolls,
)

TABLE = CommandTable(
    *SHARED,
    own_rolls.roll,
    *life.COMMANDS,
    *conditions.COMMANDS,
    attacks.attack,
    attacks.damage,
    casting.cast,
    casting.use,
    levels.level,
    *holds.COMMANDS,
    *lookups.COMMANDS,
)
