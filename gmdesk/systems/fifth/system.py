"""Fifth edition as its entry point gives it: the rules, with their commands and help."""

from gmdesk.commands.system import System
from gmdesk.commands.table import CommandTable
from gmdesk.systems.fifth.rules import FifthRules


class Fifth(FifthRules, System):
    @staticmethod
    def commands() -> CommandTable:
        from gmdesk.systems.fifth.commands.table import TABLE  # The screen opens without them.

        return TABLE
