"""An opened entry, and the figures, drawn as lines."""

from rich.text import Text

from gmdesk.engine.game import Game
from gmdesk.engine.marks import Mark
from gmdesk.ui.cards import party_rows, queue_rows
from gmdesk.ui.drawing import fitted, heading, wrapped
from gmdesk.ui.results import inked
from gmdesk.views.charts import Chart
from gmdesk.views.exports.log import place_of
from gmdesk.views.gm.detail import Row
from gmdesk.views.item import Item

_LABEL = 13
_CHART_INKS = (
    ("[▁-▇]+", "dice"),
    ("(?<=│)▆+", "good"),
    ("▆+(?=│)", "bad"),
    ("[│·]", "faint"),
    ("too few to judge|looks fair", "dim"),
    ("uneven$|has not rolled$", "warning"),
    (r"^ *<?[0-9.]+%", "title"),
)


def entry_title(item: Item) -> str:
    return f"#{item.number} · {item.time.astimezone():%H:%M}"


def entry_lines(item: Item, mark: Mark, rows: list[Row], game: Game, width: int) -> list[Text]:
    """`game` is as it stood just after the entry."""
    place = place_of(item)
    lines = wrapped(Text.assemble(("★ " * mark.starred, "title"), (place, "dim")), width, " ")
    # `inked` shortens a very long line, and a note must be readable to its end.
    told = map(Text if item.prose else inked, item.lines)
    lines += [row for text in told for row in wrapped(text, width, " ")]
    lines += wrapped(Text(mark.note, "accent"), width, Text(" ✎ ", "accent")) if mark.note else []
    lines.append(Text())
    for label, text in rows:
        lines += wrapped(inked(text), width, fitted(f" {label}", _LABEL, "dim"))

    queue_header, queue = queue_rows(game, width)
    party_header, everyone = party_rows(game, width)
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
        for row in chart.rows:
            text = inked(row)
            for pattern, ink in _CHART_INKS:
                text.highlight_regex(pattern, ink)
            lines += wrapped(text, width, "", " " * 7) if chart.prose else [fitted(text, width)]
        lines.append(Text())
    return lines or [Text("Nobody has rolled yet.", "dim")]
