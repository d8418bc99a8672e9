"""The players' view, for a second terminal or a TV. It knows only a `TableView`."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from gmdesk.desk.review import Follower
from gmdesk.engine.rules import Rules
from gmdesk.ui.base_app import BaseApp
from gmdesk.ui.character_rows import life_bar, task_bar
from gmdesk.ui.drawing import fitted, fitted_name, heading, inked, spread, wrapped
from gmdesk.ui.settings import Settings
from gmdesk.ui.widgets.text import TextPane, TextRow
from gmdesk.views.players.table import CharacterView, TableView

SECONDS_BETWEEN_LOOKS = 0.1
_TWO_COLUMNS = 110


class PlayersApp(BaseApp):
    TITLE = "gmdesk"
    BINDINGS: ClassVar = [Binding("q,escape,ctrl+c", "quit")]
    CSS = """
    #banner { background: $panel; }
    #stage { height: 1fr; margin: 1 2 0 2; overflow: hidden hidden; scrollbar-gutter: auto; }
    """

    def __init__(self, follower: Follower, settings: Settings | None = None) -> None:
        super().__init__(settings)
        self._follower = follower
        self._banner = TextRow(self._draw_banner, id="banner")
        self.view: TextPane = TextPane(
            lambda width: table_lines(follower.table, width, self.view.size.height), id="stage"
        )

    def compose(self) -> ComposeResult:
        yield self._banner
        yield self.view

    def on_mount(self) -> None:
        self.set_interval(SECONDS_BETWEEN_LOOKS, self._look)

    def _look(self) -> None:
        follower = self._follower
        before = follower.table, follower.stale
        follower.catch_up()
        if (follower.table, follower.stale) != before:
            self._banner.refresh()
            self.view.redraw()

    def _draw_banner(self, width: int) -> Text:
        table = self._follower.table
        turn = next((f" ▶ {each.name}’s turn " for each in table.order if each.active), "")
        right = Text(turn, "picked") if turn else Text("q quits", "faint")
        if self._follower.stale:
            right = Text("waiting for the save…", "warning")
        return spread(Text(f"  {table.title or 'gmdesk'}", "title"), right + "  ", width)


def table_lines(table: TableView, width: int, height: int) -> list[Text]:
    if width < _TWO_COLUMNS:
        top = _story(table, width, height)
        # A few rows are kept for the latest roll, unless the people would have too few.
        room = height - len(top)
        most = max(room - 4, min(room, 6))
        people = _people(table, width, most, airy=False)
        people += _things(table, width, most - len(people) - 4)
        return [*top, *people, *_rolls(table, width, room - len(people), airy=False)]
    left = min(width * 9 // 20, 72)
    right = width - left - 4
    top = _story(table, right, height)
    story = [*top, *_rolls(table, right, height - len(top), airy=True)]
    things = _things(table, left, height // 3)
    people = _people(table, left, height, airy=not things)
    people += things if len(people) + len(things) <= height else []
    rows = zip_longest(people, story, fillvalue=Text())
    return [Text.assemble(fitted(one, left), "    ", other) for one, other in rows]


def _story(table: TableView, width: int, height: int) -> list[Text]:
    """What is read aloud, the clocks, and what this player alone was last told."""
    lines = _aloud(table.aloud, width, height)
    if clocks := [task_bar(each, width) for each in table.clocks]:
        lines += [*clocks, Text()]
    if table.told:
        told = (wrapped(Text(text, "secret"), width, "  ") for text in reversed(table.told))
        rows = [row for rows in told for row in rows][: max(height // 4, 2)]
        lines += [heading("For you alone", width), *rows, Text()]
    return lines


def _things(table: TableView, width: int, height: int) -> list[Text]:
    """A line for each holder, the latest first, or nothing if there is no room for them all."""
    held = table.carried
    if not held or len(held) + 2 > height:
        return []
    cells = min(max(cell_len(name) for name, _ in held), width // 3)
    rows = (
        Text.assemble("  ", fitted_name(name, cells, "dim"), "  ", " · ".join(reversed(things)))
        for name, things in held
    )
    return [heading("Things", width), *(fitted(row, width) for row in rows), Text()]


def _aloud(text: str, width: int, height: int) -> list[Text]:
    edge = Text("┃ ", "accent")
    lines = wrapped(Text(text.strip(), "aloud"), width, edge, edge) if text.strip() else []
    if len(lines) > height:
        lines[height - 1 :] = [Text.assemble(edge, ("…", "aloud"))]
    return [*lines, Text()] if lines else []


def _people(table: TableView, width: int, height: int, *, airy: bool) -> list[Text]:
    fighting = {each.name for each in table.order if each.vitals}
    resting = [each for each in table.party if each.name not in fighting]
    groups = [
        (f"Round {table.round}" if table.round else "The fight", table.order),
        ("The party", resting),
        ("Also here", table.bystanders),
    ]
    groups = [(title, group) for title, group in groups if group]
    names = [cell_len(each.name) for _, group in groups for each in group]
    name_width = min(max(names, default=0), width // 3)
    effects = [cell_len(_effects(each)) for _, group in groups for each in group if each.vitals]
    effects_width = min(max(effects, default=0), width // 4)
    gap = [Text()] if airy and 2 * len(names) + 3 * len(groups) <= height else []
    lines: list[Text] = []
    for title, group in groups:
        if (room := height - len(lines) - 2) < 1:
            break
        shown = _window(group, room)
        more = f" · {len(shown)} of {len(group)}" if len(shown) < len(group) else ""
        lines += [heading(title + more, width), *gap]
        for each in shown:
            lines += [_row(table.rules, each, name_width, effects_width, width), *gap]
        lines.append(Text())
    return lines


def _effects(one: CharacterView) -> str:
    states = ("away", *one.effects) if one.away else one.effects
    return f"  {', '.join(states)}" if states else ""


def _window(group: Sequence[CharacterView], room: int) -> Sequence[CharacterView]:
    """As many as fit, with whoever's turn it is among them."""
    active = next((index for index, each in enumerate(group) if each.active), 0)
    start = max(min(active - (room > 2), len(group) - room), 0)
    return group[start : start + room]


def _row(
    rules: type[Rules], one: CharacterView, name_width: int, effects_width: int, width: int
) -> Text:
    ink = "dim" if one.down or one.away else "pc" if one.vitals else "npc"
    row = Text.assemble(
        ("▶ " if one.active else "  ", "title"), fitted_name(one.name, name_width, ink), "  "
    )
    health = Text(f"✖ {one.health}" if one.down else one.health.text, one.health.role)
    if vitals := one.vitals:
        cells = max(min(width - name_width - 20 - effects_width, 36), 4)
        bar = life_bar(rules.tracks, vitals.life, vitals.damage, cells)
        row += fitted(health, cells) if one.down else bar
        row += Text.assemble(f"{vitals.left:>4}", (f"/{vitals.life:<3}", "dim"))
        for counter in rules.counters:
            row.append(f"{vitals.counters.get(counter.key, 0):>3} {counter.short}", "points")
    else:
        row += health
    row += Text(_effects(one), "warning")
    row = fitted(row, width)
    row.stylize_before("chosen" if one.active else "")
    return row


def _rolls(table: TableView, width: int, height: int, *, airy: bool) -> list[Text]:
    """The newest on top, where the eye goes first."""
    gap = [Text()] if airy else []
    lines = [heading("Rolls", width), *gap]
    for age, told in enumerate(reversed(table.recent)):
        first, *rest = map(inked, told)
        rows = wrapped(first, width, Text("  " if age else "◆ ", "title"))
        rows += [row for text in rest for row in wrapped(text, width, "  ")]
        if age and len(lines) + len(rows) > height:
            break
        for row in rows:
            row.stylize_before("dim" if age else "bold")
        lines += [*rows, *gap]
    if not table.recent:
        lines.append(Text("  The dice have not fallen yet.", "dim"))
    return lines[:height] if height > 1 else []


def run(follower: Follower) -> int:
    return PlayersApp(follower).run_to_the_end()
