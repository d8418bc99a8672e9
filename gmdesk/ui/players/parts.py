"""How each part of the players' screen is drawn. `players_layout` decides which have room."""

from collections.abc import Sequence
from math import ceil

from rich.cells import cell_len
from rich.text import Text

from gmdesk.engine.state.game import Task
from gmdesk.engine.state.rules import Rules
from gmdesk.ui.drawing import fitted, fitted_name, flowed, inked, spread, wrapped
from gmdesk.ui.rows.characters import life_bar
from gmdesk.views.players.names import Roster
from gmdesk.views.players.reports import Report
from gmdesk.views.players.table import CharacterView, TableView

_MAX_PIPS = 12
_NARROWEST_COLUMN = 27
_SHORTEST_BAR, _LONGEST_BAR = 4, 32
_COLUMN_GAP = "   "


def banner(table: TableView, width: int, height: int, *, waiting: bool) -> list[Text]:
    """In a fight, a bar of solid colour for whose turn it is, and under it who is next."""
    warning = Text("waiting for the save… " if waiting else "", "warning")
    if not (active := table.active):
        title = Text(f" {table.title or 'gmdesk'}", "title")
        return [_on("chosen", spread(title, warning or Text("q quits ", "dim"), width))]
    name = _name(active.name, min(cell_len(active.name), width - 11))
    owning = "’" if active.mob and active.name.endswith("s") else "’s"
    turn = fitted(Text.assemble(" ▶ ", name, f"{owning} turn"), width)
    padding = [fitted("", width)] if height >= 30 else []
    coming = Text(f" ▷ Next: {table.next.name}" if table.next else "", "title")
    under = spread(coming, warning or Text(f"  Round {table.round} ", "bold"), width)
    return [*(_on("picked", row) for row in (*padding, turn, *padding)), _on("chosen", under)]


def _on(ink: str, row: Text) -> Text:
    return Text.assemble(row, style=ink)


def _name(name: str, width: int, ink: str = "") -> Text:
    """When `Guard ×3` is cut, its count is kept, as a copy's number is."""
    stem, times, size = name.rpartition(" ×")
    if not times or cell_len(name) <= width:
        return fitted_name(name, width, ink)
    return fitted(fitted(stem, width - len(times + size), ink).append(times + size), width)


def clocks(shown: Sequence[Task], width: int) -> list[Text]:
    return flowed((_clock(each, width) for each in shown), width, gap=_COLUMN_GAP)


def footer(rows: Sequence[Text], width: int) -> list[Text]:
    return [_on("chosen", fitted(Text.assemble(" ", row), width)) for row in rows]


def _clock(clock: Task, width: int) -> Text:
    pips = min(clock.threshold, _MAX_PIPS)
    done = min(clock.progress * pips // clock.threshold, pips)
    ink = "dire" if clock.done else "points"
    count = f" {clock.progress}/{clock.threshold}"
    face = Text.assemble(" ", ("●" * done, ink), ("○" * (pips - done), "dim"), (count, ink))
    return fitted(clock.name, min(cell_len(clock.name), width - face.cell_len), "pc") + face


def passage(text: str, width: int) -> list[Text]:
    edge = Text("┃ ", "accent")
    return wrapped(Text(text.strip(), "aloud"), width, edge, edge) if text.strip() else []


def confidence(text: str, width: int) -> list[Text]:
    edge = Text("┃ ", "secret")
    said = Text.assemble(("For you alone: ", "bold"), text, style="secret")
    return wrapped(said, width, edge, edge)


def things(table: TableView, width: int) -> list[Text]:
    """A line for each holder, with the latest first."""
    cells = min(max((cell_len(name) for name, _ in table.carried), default=0), width // 3)
    rows = (
        Text.assemble("  ", fitted_name(f"{name}:", cells + 1, "dim"), " ", " · ".join(held[::-1]))
        for name, held in table.carried
    )
    return [fitted(row, width) for row in rows]


def fallen(rosters: Sequence[Roster], width: int) -> list[Text]:
    items = [item for roster in rosters for item in _roster_items(roster)]
    return flowed(items, width, Text("✖ ", "dire"), " ")


def fallen_in_a_line(rosters: Sequence[Roster], width: int) -> Text:
    names = ", ".join(name for roster in rosters for name in roster.names)
    return fitted(Text.assemble(("✖ down: ", "dire"), names), width)


def _roster_items(roster: Roster) -> list[Text]:
    first, *others = [*(f"{name}," for name in roster.names[:-1]), f"{roster.names[-1]}."]
    return [Text.assemble(inked(roster.label), ": ", first), *map(Text, others)]


def summary(report: Report, width: int, *, newest: bool) -> list[Text]:
    rows: list[Text] = []
    bullet = Text("◆ ", "title" if newest else "dim")
    for roster in report.outcomes:
        rows += flowed(_roster_items(roster), width, "  " if rows else bullet, " ")
    for line in report.lines:
        rows += wrapped(inked(line), width, "  " if rows else bullet)
    return [_on("bold" if newest else "dim", row) for row in rows]


def details(report: Report, width: int) -> list[Text]:
    lines = (wrapped(inked(line), width, "  ", "    ") for line in report.details)
    return [_on("dim", row) for rows in lines for row in rows]


def most_columns(width: int) -> int:
    return max((width + len(_COLUMN_GAP)) // (_NARROWEST_COLUMN + len(_COLUMN_GAP)), 1)


def people(table: TableView, group: Sequence[CharacterView], width: int, height: int) -> list[Text]:
    """In as few columns as will hold them. If some must go, the turns to come are kept."""
    if not group or height < 1:
        return []
    columns = min(ceil(len(group) / height), most_columns(width))
    cell_width = (width - len(_COLUMN_GAP) * (columns - 1)) // columns
    cells = _rows(table, group, cell_width)
    if len(cells) > (room := height * columns):
        active = next((index for index, one in enumerate(group) if one.active), 0)
        kept = (cells[active:] + cells[:active])[: max(room - 1, 1)]
        cells = [*kept, Text(f"  and {len(group) - len(kept)} more", "dim")][:room]
    rows = ceil(len(cells) / columns)
    return [Text(_COLUMN_GAP).join(cells[row::rows]) for row in range(rows)]


def party_in_brief(party: Sequence[CharacterView], width: int) -> list[Text]:
    """Side by side, for when there is no room for a row each."""
    items = []
    for character in party:
        left = (
            f"{character.vitals.left}/{character.vitals.life}"
            if character.vitals and not character.down
            else "✖"
        )
        left = left if character.health.text else ""
        name = Text(
            f"{character.name}: " if left else character.name, "dim" if character.away else "pc"
        )
        items.append(Text.assemble(name, (left, character.health.role), _effects(character)))
    return flowed(items, width)


def _rows(table: TableView, group: Sequence[CharacterView], width: int) -> list[Text]:
    rules, everyone = table.rules, (*table.order, *table.resting, *table.bystanders)
    # Names give way to a bar and its figures, but in a narrow column only to a word of health.
    most = max(width - 30, min(width - 14, 14))
    name_width = min(max(cell_len(each.name) for each in everyone), most)
    room = width - name_width - 4
    figures = max((_figures(rules, each).cell_len for each in group if each.vitals), default=0)
    effects = max((_effects(each).cell_len for each in group if each.vitals), default=0)
    bar = min(max(room - figures - effects, _SHORTEST_BAR), _LONGEST_BAR)
    rows = []
    for character in group:
        ink = "dim" if character.down or character.away else "pc" if character.vitals else "npc"
        mark = "▶ " if character.active else "▷ " if character.next else "  "
        name = _name(character.name, name_width, "title" if character.active else ink)
        row = Text.assemble((mark, "title"), name, "  ", _state(rules, character, bar, room))
        rows.append(_on("chosen" if character.active else "", fitted(row, width)))
    return rows


def _state(rules: type[Rules], character: CharacterView, bar: int, room: int) -> Text:
    effects = _effects(character)
    if character.down:
        return Text.assemble((f"✖ {character.health}", "dire"), effects)
    if not (vitals := character.vitals):
        return Text.assemble(inked(character.health), effects)
    if vitals.life is None:
        return Text.assemble(_figures(rules, character), effects)
    life = life_bar(rules.tracks, vitals.life, vitals.damage, bar)
    figures = _figures(rules, character)
    # When room is short the points go, and then the bar, since a condition matters more.
    if bar + figures.cell_len + effects.cell_len > room:
        figures = _figures(rules, character, counters=False)
    if bar + figures.cell_len + effects.cell_len > room:
        return Text.assemble(figures[1:], effects)
    return Text.assemble(life, figures, effects)


def _figures(rules: type[Rules], character: CharacterView, *, counters: bool = True) -> Text:
    if not (vitals := character.vitals):
        return Text()
    figures = Text()
    if vitals.life is not None:
        figures = Text.assemble(f" {vitals.left:>2}", (f"/{vitals.life:<2}", "dim"))
    if vitals.temporary:
        figures.append(f" +{vitals.temporary}", "good")
    for counter in rules.counters if counters else ():
        figures.append(f" {vitals.counters.get(counter.key, 0):>2} {counter.short}", "points")
    return figures


def _effects(character: CharacterView) -> Text:
    states = ("away", *character.effects) if character.away else character.effects
    return Text(f"  {', '.join(states)}" if states else "", "warning")
