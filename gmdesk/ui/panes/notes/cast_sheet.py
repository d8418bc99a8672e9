"""The sheet of one of an adventure's cast, who is not at the table."""

from rich.text import Text

from gmdesk.adventure.adventure import Adventure
from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold
from gmdesk.desk import CommandTable
from gmdesk.engine.state.installed import rules_named
from gmdesk.ui.dialogs.pager import Pager
from gmdesk.ui.drawing import clickable
from gmdesk.ui.rows.sheet import headline, unseated_lines


def cast_sheet(name: str, adventure: Adventure, commands: CommandTable) -> Pager:
    """It closes with the command that seats them, if the GM chooses that."""
    known = (*adventure.cast, *adventure.party)
    sheet = next((each for each in known if fold(each.name) == fold(name)), None)
    if sheet is None:
        raise Refusal(f"The cast has no {name}.")
    rules = rules_named(sheet.rules)({}, known)
    seat = f"add {commands.quoted(sheet.name)}"

    def draw(typed: str, width: int) -> list[Text]:
        offer = Text.assemble(" ", clickable(Text(f"‹{seat}›", "live"), seat))
        return [*unseated_lines(rules, sheet, width), Text(), offer]

    return Pager(sheet.name + headline(rules, sheet), draw)
