"""The open ask, as it stands over the clocks."""

from math import ceil

from rich.text import Text

from gmdesk.engine.state.game import Game
from gmdesk.ui.drawing import clickable, fitted
from gmdesk.ui.rows.reply import outcome_mark
from gmdesk.ui.rows.status import short_name

_GAP = "  "
_MARGIN = "    "
_PEOPLE_A_ROW = 5


def ask_height(game: Game) -> int:
    """A row for the roll, and enough for everyone. It does not change as they answer."""
    if not (ask := game.ask):
        return 0
    return 2 + (len(ask.waiting) + len(ask.answers) - 1) // _PEOPLE_A_ROW


def ask_rows(game: Game, width: int, rows: int) -> list[Text]:
    """In one row, the roll gives way to the people, and those who are waited for come first."""
    if not (ask := game.ask):
        return []
    short = {each.name: short_name(game, each) for each in game.party}
    people = [Text(f"… {short[game.characters[who].name]}", "warning") for who in ask.waiting]
    people += [
        Text.assemble(
            outcome_mark(each.outcome),
            (f" {each.total} ", "face"),
            (short.get(each.name, each.name), "name"),
            f": {each.band}" if each.band else "",
        )
        for each in ask.answers
    ]
    title = Text.assemble(
        ("  ? ", "accent"), ask.title, (" (blind)" if ask.blind else "", "secret")
    )
    if (room := min(rows, ask_height(game)) - 1) < 1:
        everyone = Text(_GAP).join(people)
        title.truncate(max(width - everyone.cell_len - len(_GAP), 16), overflow="ellipsis")
        lines = [Text.assemble(title, _GAP, everyone)]
    else:
        across = max(_PEOPLE_A_ROW, ceil(len(people) / room))
        parts = (people[at : at + across] for at in range(0, len(people), across))
        lines = [title, *(Text.assemble(_MARGIN, Text(_GAP).join(each)) for each in parts)]
    return [clickable(fitted(line, width), ("offer", "ask rest")) for line in lines]
