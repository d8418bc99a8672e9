"""Every command of this game. A later one takes the place of a shared one of the same name."""

from gmdesk.commands.table import CommandTable
from gmdesk.commands.verbs import SHARED
from gmdesk.systems.fifth.commands import attacks, rolls

TABLE = CommandTable(
    *SHARED,
    rolls.roll,
    attacks.attack,
    attacks.damage,
)
