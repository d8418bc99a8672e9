"""Building a check by picking its parts, with the odds changing as they are picked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from gmdesk.desk import Desk, FormRow, handle
from gmdesk.engine.state.character import Character
from gmdesk.ui.dialogs.base import Dialog
from gmdesk.ui.drawing import clickable, flowed, wrapped
from gmdesk.ui.widgets.text import Clicked, TextPane

_LABEL = 14
_SECRECY = FormRow("Players see", [("all", ""), ("the total", " blind"), ("nothing", " secret")])


@dataclass
class ChipRow:
    title: str
    chips: Sequence[tuple[str, str]]
    """What each shows, and what it adds to the command."""
    at: int = 0
    several: bool = False
    ticked: set[int] = field(default_factory=set)

    @property
    def picked(self) -> list[int]:
        return sorted(self.ticked) if self.several else [self.at]


class RollDialog(Dialog[None]):
    BINDINGS: ClassVar = [
        Binding("enter", "roll", "Roll"),
        Binding("tab", "real_dice", "Real dice"),
        Binding("down", "row(1)", "Row"),
        Binding("up", "row(-1)", show=False),
        Binding("right", "chip(1)", "Pick"),
        Binding("left", "chip(-1)", show=False),
        Binding("space", "tick", "Tick a Trait"),
    ]
    DEFAULT_CSS = """
    RollDialog > #frame { max-height: 22; }
    RollDialog #odds { height: 4; }
    """

    def __init__(
        self,
        desk: Desk,
        character: Character,
        run: Callable[[str], None],
        offer: Callable[[str], None],
    ) -> None:
        super().__init__(f"{character.name} rolls")
        self._desk, self._run, self._offer = desk, run, offer
        self._who = handle(desk.game, character)
        form = (*desk.system.roll_form(desk.game, character), _SECRECY)
        self._rows = [ChipRow(r.title, r.answers, r.usual, r.several) for r in form if r.answers]
        self._at = self._current_line = 0
        self._form, self._odds = TextPane(self._draw_form), TextPane(self._draw_odds, id="odds")

    def body(self) -> ComposeResult:
        yield self._form
        yield self._odds

    @property
    def line(self) -> str:
        words = (row.chips[index][1] for row in self._rows for index in row.picked)
        return f"roll {self._who} {''.join(words)}"

    def _draw_form(self, width: int) -> list[Text]:
        lines: list[Text] = []
        for number, row in enumerate(self._rows):
            current = number == self._at
            chips = []
            for index, (label, _) in enumerate(row.chips):
                picked = index in row.picked
                box = ("[x] " if picked else "[ ] ") if row.several else ""
                ink = "picked" if current and index == row.at else "reverse" if picked else ""
                chips.append(clickable(Text(f" {box}{label} ", ink), (number, index)))
            title = Text(
                f"{'▶' if current else ' '} {row.title}".ljust(_LABEL),
                "title" if current else "dim",
            )
            self._current_line = len(lines) if current else self._current_line
            lines += flowed(chips, width, title, gap="")
        return lines

    def _draw_odds(self, width: int) -> list[Text]:
        preview = self._desk.preview(self.line)
        odds = Text(preview.problem, "bad") if preview.problem else Text(preview.chances, "great")
        return [
            *wrapped(Text(self.line, "accent"), width, Text("> ", "title")),
            *wrapped(Text(preview.subject, "dice"), width, "  "),
            *wrapped(odds, width, "  "),
        ]

    def _changed(self) -> None:
        self._form.redraw()
        self._form.reveal(self._current_line)
        self._odds.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "tick" or any(row.several for row in self._rows)

    def action_row(self, by: int) -> None:
        self._at = (self._at + by) % len(self._rows)
        self._changed()

    def action_chip(self, by: int) -> None:
        row = self._rows[self._at]
        row.at = (row.at + by) % len(row.chips)
        self._changed()

    def action_tick(self) -> None:
        self._rows[self._at].ticked ^= {self._rows[self._at].at}
        self._changed()

    def on_clicked(self, event: Clicked) -> None:
        match event.value:
            case (int(row), int(chip)):
                self._at, self._rows[row].at = row, chip
                self.action_tick()

    def action_roll(self) -> None:
        self.dismiss(None)
        self._run(self.line)

    def action_real_dice(self) -> None:
        self.dismiss(None)
        self._offer(f"{self.line} rolled ")
