"""The players' view, for a second terminal or a TV. It draws a `Stage`, and knows nothing else."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from gmdesk.desk.review import Follower
from gmdesk.ui.cards import life_bar
from gmdesk.ui.drawing import fitted, fitted_name, heading, spread, wrapped
from gmdesk.ui.quiet_app import QuietApp
from gmdesk.ui.results import inked
from gmdesk.ui.settings import Settings
from gmdesk.ui.widgets.line import Line, Lines
from gmdesk.views.players.table import Figure, Hero, Stage

SECONDS_BETWEEN_LOOKS = 0.1
_TWO_COLUMNS = 110
_HEALTH_INKS = {"unhurt": "good", "hurt": "stun", "badly hurt": "warning"}


class Watch(QuietApp):
    TITLE = "gmdesk"
    BINDINGS: ClassVar = [Binding("q,escape,ctrl+c", "quit")]
    CSS = """
    #banner { background: $panel; }
    #stage { height: 1fr; margin: 1 2 0 2; overflow: hidden hidden; scrollbar-gutter: auto; }
    """

    def __init__(self, follower: Follower, settings: Settings | None = None) -> None:
        super().__init__(settings)
        self._follower = follower
        self._banner = Line(self._draw_banner, id="banner")
        self.view: Lines = Lines(
            lambda width: stage_lines(follower.stage, width, self.view.size.height), id="stage"
        )

    def compose(self) -> ComposeResult:
        yield self._banner
        yield self.view

    def on_mount(self) -> None:
        self.set_interval(SECONDS_BETWEEN_LOOKS, self._look)

    def _look(self) -> None:
        follower = self._follower
        before = follower.stage, follower.stale
        follower.catch_up()
        if (follower.stage, follower.stale) != before:
            self._banner.refresh()
            self.view.redraw()

    def _draw_banner(self, width: int) -> Text:
        stage = self._follower.stage
        turn = next((f" ▶ {each.name}’s turn " for each in stage.order if each.active), "")
        right = Text(turn, "picked") if turn else Text("q quits", "faint")
        if self._follower.stale:
            right = Text("waiting for the save…", "warning")
        return spread(Text(f"  {stage.title or 'gmdesk'}", "title"), right + "  ", width)


def stage_lines(stage: Stage, width: int, height: int) -> list[Text]:
    if width < _TWO_COLUMNS:
        aloud = _aloud(stage.aloud, width, height)
        # A few rows are kept for the latest roll, unless the people would have too few.
        room = height - len(aloud)
        people = _people(stage, width, max(room - 4, min(room, 6)), airy=False)
        return [*aloud, *people, *_rolls(stage, width, room - len(people), airy=False)]
    left = min(width * 9 // 20, 72)
    right = width - left - 4
    aloud = _aloud(stage.aloud, right, height)
    story = [*aloud, *_rolls(stage, right, height - len(aloud), airy=True)]
    rows = zip_longest(_people(stage, left, height, airy=True), story, fillvalue=Text())
    return [Text.assemble(fitted(one, left), "    ", other) for one, other in rows]


def _aloud(text: str, width: int, height: int) -> list[Text]:
    edge = Text("┃ ", "accent")
    lines = wrapped(Text(text.strip(), "aloud"), width, edge, edge) if text.strip() else []
    if len(lines) > height:
        lines[height - 1 :] = [Text.assemble(edge, ("…", "aloud"))]
    return [*lines, Text()] if lines else []


def _people(stage: Stage, width: int, height: int, *, airy: bool) -> list[Text]:
    heroes = {hero.name: hero for hero in stage.party}
    fighting = {each.name for each in stage.order if each.pc}
    resting = [
        Figure(hero.name, True, hero.health, effects=hero.effects)
        for hero in stage.party
        if hero.name not in fighting
    ]
    groups = [
        (f"Round {stage.round}" if stage.round else "The fight", stage.order),
        ("The party", resting),
        ("Also here", stage.bystanders),
    ]
    groups = [(title, group) for title, group in groups if group]
    names = [cell_len(each.name) for _, group in groups for each in group]
    name_width = min(max(names, default=0), width // 3)
    effects = [cell_len(_effects(each)) for _, group in groups for each in group if each.pc]
    effects_width = min(max(effects, default=0), width // 4)
    gap = [Text()] * (airy and 2 * len(names) + 3 * len(groups) <= height)
    lines: list[Text] = []
    for title, group in groups:
        if (room := height - len(lines) - 2) < 1:
            break
        shown = _window(group, room)
        more = f" · {len(shown)} of {len(group)}" * (len(shown) < len(group))
        lines += [heading(title + more, width), *gap]
        for each in shown:
            lines += [
                _row(
                    each,
                    heroes.get(each.name) if each.pc else None,
                    name_width,
                    effects_width,
                    width,
                ),
                *gap,
            ]
        lines.append(Text())
    return lines


def _effects(figure: Figure) -> str:
    return f"  {', '.join(figure.effects)}" if figure.effects else ""


def _window(group: Sequence[Figure], room: int) -> Sequence[Figure]:
    """As many as fit, with whoever's turn it is among them."""
    active = next((index for index, each in enumerate(group) if each.active), 0)
    start = max(min(active - (room > 2), len(group) - room), 0)
    return group[start : start + room]


def _row(
    figure: Figure, hero: Hero | None, name_width: int, effects_width: int, width: int
) -> Text:
    down = figure.health not in _HEALTH_INKS
    ink = "dim" if down else "pc" if figure.pc else "npc"
    row = Text.assemble(
        ("▶ " if figure.active else "  ", "title"), fitted_name(figure.name, name_width, ink), "  "
    )
    health = Text("✖ " * down + figure.health, _HEALTH_INKS.get(figure.health, "dire"))
    if hero:
        cells = max(min(width - name_width - 20 - effects_width, 36), 4)
        bar = fitted(health, cells) if down else life_bar(hero.life, hero.damage, cells)
        points = "" if hero.plot_points is None else f"{hero.plot_points:>3} PP"
        row += Text.assemble(
            bar, f"{hero.left:>4}", (f"/{hero.life:<3}", "dim"), (points, "points")
        )
    else:
        row += health
    row += Text(_effects(figure), "warning")
    row = fitted(row, width)
    row.stylize_before("chosen" if figure.active else "")
    return row


def _rolls(stage: Stage, width: int, height: int, *, airy: bool) -> list[Text]:
    """The newest on top, where the eye goes first."""
    lines = [heading("Rolls", width), *[Text()] * airy]
    for age, told in enumerate(reversed(stage.recent)):
        first, *rest = map(inked, told)
        rows = wrapped(first, width, Text("  " if age else "◆ ", "title"))
        rows += [row for text in rest for row in wrapped(text, width, "  ")]
        if age and len(lines) + len(rows) > height:
            break
        for row in rows:
            row.stylize_before("dim" if age else "bold")
        lines += [*rows, *[Text()] * airy]
    if not stage.recent:
        lines.append(Text("  The dice have not fallen yet.", "dim"))
    return lines[:height] if height > 1 else []


def run(follower: Follower) -> int:
    return Watch(follower).run_to_the_end()
