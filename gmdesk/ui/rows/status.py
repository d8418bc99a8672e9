"""The two rows that say where things stand: the tabs with the clock, and the divider."""

from typing import Any

from rich.cells import cell_len
from rich.text import Text
from textual.screen import Screen

from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game
from gmdesk.ui.drawing import clickable, fitted_name, spread
from gmdesk.ui.shortcuts import TABS
from gmdesk.ui.widgets.key_row import key_for

_LONGEST_NAME = 28
_LONGEST_SHORT_NAME = 16


def status_of(game: Game) -> tuple[str, str, str, str]:
    """All that the two rows say of a game: its round, clock, session and scene, and whose turn."""
    session = f"Session {game.session if game.in_session else game.session + 1}"
    return (
        f"Round {game.fight.round} · " if game.fight else "",
        game.calendar.time(game.clock),
        " · ".join(dict.fromkeys(filter(None, (session, game.scene, game.place)))),
        game.turn_name,
    )


def short_name(game: Game, character: Character) -> str:
    """A hero's first name, if nobody else has it."""
    first = character.name.split()[0]
    shared = sum(first in each.name.split() for each in game.characters.values()) > 1
    name = first if character.pc and not shared else character.name
    return fitted_name(name, min(cell_len(name), _LONGEST_SHORT_NAME)).plain


def tab_row(screen: Screen[Any], current: str, zoomed: str, game: Game, width: int) -> Text:
    row = Text()
    for name in TABS:
        key = key_for(screen, f"tab('{name}')")
        label = Text(f" {key} {name.capitalize()} ", "picked" if name == current else "")
        if name != current:
            label.stylize("dim", 0, len(key) + 1)
        row.append_text(clickable(label, ("tab", name)))
    if zoomed:
        row.append(f"  ⤢ {zoomed}", "accent")
    round_, clock, _, _ = status_of(game)
    right = Text.assemble((round_, "title"), (f"{clock} ", "dim"))
    if row.cell_len + right.cell_len > width:
        right = Text(round_.removesuffix("· "), "title")
    return spread(row, right, width)


def _sharing(connected: list[str], width: int) -> Text:
    names = ", ".join(name.split()[0] for name in connected)
    if cell_len(names) > width // 3:
        names = f"{len(connected)} connected"
    return Text(f" ⇄ {names} ", "good") if names else Text(" ⇄ sharing ", "dim")


def divider(save: str, game: Game, alarm: str, connected: list[str] | None, width: int) -> Text:
    """`connected` is None while nothing is shared."""
    _, _, place, active = status_of(game)
    name = fitted_name(active, min(cell_len(active), _LONGEST_NAME)).plain
    left = Text.assemble(("── ", "faint"), (f"{save} · {place} ", "dim"))
    if alarm:
        left = Text.assemble(("── ", "faint"), (f"✘ {alarm} ", "dire"), left)
    right = Text.assemble((f" ▶ {name} " if name else "", "title"), ("──", "faint"))
    if connected is not None:
        right = Text.assemble(_sharing(connected, width), ("─" if name else "", "faint"), right)
    return spread(left, right, width, "─")
