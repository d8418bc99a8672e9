"""Building a check by picking its parts, with the odds changing as they are picked."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from gmdesk.desk import handle, pool_word, quoted
from gmdesk.engine.game import Character, Game
from gmdesk.engine.rules import Section
from gmdesk.ui.dialogs.dialog import Dialog
from gmdesk.ui.drawing import clickable, flowed, wrapped
from gmdesk.ui.widgets.line import Clicked, Lines

if TYPE_CHECKING:
    from gmdesk.ui.desk_screen import DeskScreen

_LABEL = 14
_NONE = ("none", "")


@dataclass
class Row:
    title: str
    chips: list[tuple[str, str]]
    """What each shows, and what it adds to the command."""
    at: int = 0
    several: bool = False
    ticked: set[int] = field(default_factory=set)

    @property
    def picked(self) -> list[int]:
        return sorted(self.ticked) if self.several else [self.at]


def _chips(section: Section, joiner: str = "+", short: bool = False) -> list[tuple[str, str]]:
    skills = section.title == "Skills"
    return [
        (
            f"{name[:3] if short else name} {rating}".strip(),
            joiner
            + (name[:3].lower() if short else pool_word(name, general * skills, section.rows)),
        )
        for name, rating, general in section.rows
    ]


def _cortex_rows(game: Game, one: Character) -> list[Row]:
    attributes, skills, assets, complications, _ = game.rules.terms(one.sheet)
    traits = _chips(assets) + [(f"-{label}", word) for label, word in _chips(complications)]
    levels = [(name, f" vs {name.lower()}") for name in game.rules.levels]
    tasks = [(name, f" for {quoted(name)}") for name, task in game.tasks.items() if not task.done]
    points = [(str(n), f" pp {n}") for n in range(1, one.plot_points + 1)]
    return [
        Row("Attribute", _chips(attributes, "", short=True)),
        Row("With", [_NONE, *_chips(skills), *_chips(attributes, short=True)]),
        Row("Traits", traits, several=True),
        Row("Against", [_NONE, *levels[1:], *tasks], at=2),
        Row("Steps", [(f"{n:+}", f" step {n:+}") if n else _NONE for n in range(-3, 4)], at=3),
        Row("Plot Points", [_NONE, *points]),
    ]


def _target_number_rows(game: Game, one: Character) -> list[Row]:
    rolls = [chip for section in game.rules.terms(one.sheet) for chip in _chips(section, "")]
    return [
        Row("Roll", rolls),
        Row("Modifier", [(f"{n:+}", f" {n:+}") if n else _NONE for n in range(-5, 6)], at=5),
        Row("Target", [_NONE, *((str(n), f" vs {n}") for n in range(3, 21))], at=6),
    ]


_ROWS = {"cortex": _cortex_rows, "target-number": _target_number_rows}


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

    def __init__(self, screen: "DeskScreen", one: Character) -> None:
        super().__init__(f"{one.name} rolls")
        self._desk_screen = screen
        game = screen.desk.game
        self._who = handle(game, one)
        seen = Row("Players see", [("all", ""), ("the total", " blind"), ("nothing", " secret")])
        self._rows = [row for row in (*_ROWS[game.rules_name](game, one), seen) if row.chips]
        self._at = self._line_in_hand = 0
        self._form, self._odds = Lines(self._draw_form), Lines(self._draw_odds, id="odds")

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
                box = ("[x] " if picked else "[ ] ") * row.several
                ink = "picked" if current and index == row.at else "reverse" if picked else ""
                chips.append(clickable(Text(f" {box}{label} ", ink), (number, index)))
            title = Text(
                f"{'▶' if current else ' '} {row.title}".ljust(_LABEL),
                "title" if current else "dim",
            )
            self._line_in_hand = len(lines) if current else self._line_in_hand
            lines += flowed(chips, width, title, gap="")
        return lines

    def _draw_odds(self, width: int) -> list[Text]:
        preview = self._desk_screen.desk.preview(self.line)
        odds = Text(preview.problem, "bad") if preview.problem else Text(preview.chances, "great")
        return [
            *wrapped(Text(self.line, "accent"), width, Text("> ", "title")),
            *wrapped(Text(preview.subject, "dice"), width, "  "),
            *wrapped(odds, width, "  "),
        ]

    def _changed(self) -> None:
        self._form.redraw()
        self._form.reveal(self._line_in_hand)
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
        self._desk_screen.action_run(self.line)

    def action_real_dice(self) -> None:
        self.dismiss(None)
        self._desk_screen.offer(f"{self.line} rolled ")
