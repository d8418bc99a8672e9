"""An opened entry, and the figures, drawn as lines."""

from rich.text import Text

from gmdesk.engine.history.entry import Mark
from gmdesk.engine.state.game import Game
from gmdesk.ui.drawing import fitted, heading, inked, wrapped
from gmdesk.ui.rows.characters import character_rows, listing
from gmdesk.views.charts import Chart
from gmdesk.views.exports.log import place_of
from gmdesk.views.gm.detail import Detail
from gmdesk.views.item import Item

_LABEL = 13


def entry_title(item: Item) -> str:
    return f"#{item.number} · {item.time.astimezone():%H:%M}"


def entry_lines(item: Item, mark: Mark, rows: list[Detail], game: Game, width: int) -> list[Text]:
    """`game` is as it stood just after the entry."""
    star, place = "★ " if mark.starred else "", place_of(item)
    lines = wrapped(Text.assemble((star, "title"), (place, "dim")), width, " ")
    # `inked` shortens a very long line, and a note must be readable to its end.
    told = (Text(line.text) if item.prose else inked(line) for line in item.lines)
    lines += [row for text in told for row in wrapped(text, width, " ")]
    lines += wrapped(Text(mark.note, "accent"), width, Text(" ✎ ", "accent")) if mark.note else []
    lines.append(Text())
    for label, text in rows:
        lines += wrapped(inked(text), width, fitted(f" {label}", _LABEL, "dim"))

    mobs = game.fight.mobs if game.fight else ()
    queue_header, queue = character_rows(
        game, listing(game, mobs, is_queue=True), width, is_queue=True
    )
    party_header, everyone = character_rows(
        game, listing(game, (), is_queue=False), width, is_queue=False
    )
    apart = [row.drawn() for row in everyone if not game.fighting(row.who)]
    if game.fight:
        title = heading(f"The queue then, in round {game.fight.round}", width)
        lines += [Text(), title, queue_header, *(row.drawn() for row in queue)]
    if apart:
        title = heading("Outside the fight" if queue else "The table then", width)
        lines += [Text(), title, party_header, *apart]
    return lines


def chart_lines(charts: list[Chart], width: int) -> list[Text]:
    lines: list[Text] = []
    for chart in charts:
        lines += [heading(chart.title, width), Text(chart.caption, "dim")]
        for text in map(inked, chart.rows):
            lines += wrapped(text, width, "", " " * 7) if chart.prose else [fitted(text, width)]
        lines.append(Text())
    return lines or [Text("Nobody has rolled yet.", "dim")]
