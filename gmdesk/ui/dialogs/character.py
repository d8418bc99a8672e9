"""Making a character from nothing, on the form that their game gives."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Label

from gmdesk.base.text import fold
from gmdesk.desk import Desk, Reply
from gmdesk.desk.character_form import NAME, NOTES
from gmdesk.engine.sheets.sheet import Sheet
from gmdesk.statblock.spelling import LONGEST_NAME
from gmdesk.ui.dialogs.base import Dialog
from gmdesk.ui.dialogs.rating_grid import RatingGrid
from gmdesk.ui.dialogs.sheet_editor import ask_side
from gmdesk.ui.drawing import wrapped
from gmdesk.ui.rows.sheet import headline
from gmdesk.ui.widgets.text import TextField, TextPane

# A key that is pressed in passing must not replace all that a line holds.
_field = partial(TextField, select_on_focus=False)


class CharacterDialog(Dialog[None]):
    AUTO_FOCUS = "TextField"
    BINDINGS: ClassVar = [
        Binding("escape", "close", "Close"),
        Binding("ctrl+s", "choose_side", "Seat…"),
        Binding("f2", "seat('pc')", "As PC"),
        Binding("f3", "seat('npc')", "As NPC"),
        Binding("tab,down,enter", "app.focus_next", "Next"),
        Binding("shift+tab,up", "app.focus_previous", show=False),
    ]
    DEFAULT_CSS = """
    CharacterDialog > #frame { max-height: 26; }
    CharacterDialog VerticalScroll { height: 1fr; scrollbar-size-vertical: 1; }
    CharacterDialog #frame TextPane { height: auto; overflow: hidden; scrollbar-gutter: auto; }
    CharacterDialog Horizontal { height: 1; }
    CharacterDialog Label { width: 15; padding-left: 1; color: $text-muted; }
    CharacterDialog Label.current { color: $primary; text-style: bold; }
    """

    def __init__(self, desk: Desk, run: Callable[[str, str], Reply]) -> None:
        """`run` is given a command, and the stat block that goes with it."""
        super().__init__("Make a character")
        self._desk, self._run = desk, run
        self._form, self._sheets = desk.system.character_form(), desk.system.sheet_format()
        self._grids = [RatingGrid(group, self._changed) for group in self._form.groups]
        self._fields = {
            NAME: _field(max_length=LONGEST_NAME),
            **{line.title: _field(placeholder=line.example) for line in self._form.lines},
            NOTES: _field(),
        }
        self._labels = {title: Label(Content(title)) for title in self._fields}
        self._summary = TextPane(self._draw_summary)
        self._refusal = ""
        self._expendable = self._answers()
        """Answers that closing may throw away without a word."""

    def body(self) -> ComposeResult:
        name, *others = (
            Horizontal(self._labels[title], field) for title, field in self._fields.items()
        )
        yield VerticalScroll(name, *self._grids, *others, can_focus=False)
        yield self._summary

    def _answers(self) -> tuple[dict[str, str], dict[str, str]]:
        ratings = {name: value for grid in self._grids for name, value in grid.ratings.items()}
        return ratings, {title: field.value for title, field in self._fields.items()}

    def _filled_in(self) -> tuple[Sheet, dict[str, str]]:
        return self._form.filled_in(self._sheets, *self._answers())

    def _draw_summary(self, width: int) -> list[Text]:
        sheet, problems = self._filled_in()
        # A line that is still being typed is not wrong yet.
        left = [f"{t}: {why}" for t, why in problems.items() if self._fields[t] is not self.focused]
        notices = [self._refusal] if self._refusal else [*left, *self._sheets.warnings(sheet)]
        about = Text(headline(self._desk.system, sheet).removeprefix(" · "), "dim")
        lines = [Text(notices[0], "warning") if notices else about]
        lines += [Text(line, "points") for line in self._form.budget(sheet)]
        return [row for line in lines for row in wrapped(line, width, " ")]

    def _changed(self) -> None:
        self._refusal = ""
        self._summary.redraw()

    def on_input_changed(self) -> None:
        self._changed()

    def on_input_submitted(self) -> None:
        self.focus_next()

    def on_descendant_focus(self) -> None:
        for title, field in self._fields.items():
            self._labels[title].set_class(field is self.focused, "current")
        self._summary.redraw()

    def _refuse(self, reason: str, field: str = "") -> None:
        self._refusal = reason
        self._summary.redraw()
        if field:
            self._fields[field].focus()

    def may_leave(self) -> bool:
        if self._answers() == self._expendable:
            return True
        self._expendable = self._answers()
        self._refuse("This character is not seated. The same key again throws them away.")
        return False

    def action_close(self) -> None:
        if self.may_leave():
            self.dismiss(None)

    def action_choose_side(self) -> None:
        ask_side(self, self.action_seat)

    def action_seat(self, side: str, hidden: str = "") -> None:
        """The dialog stays open on a refusal, so that nothing is lost."""
        sheet, problems = self._filled_in()
        if not self._fields[NAME].value.strip():
            self._refuse("Give them a name.", NAME)
        elif self._is_taken(sheet.name):
            self._refuse(f"There is someone called {sheet.name} already.", NAME)
        elif problems:
            title = next(iter(problems))
            self._refuse(f"{title}: {problems[title]}", title)
        else:
            reply = self._run(f"import {side} (form) {hidden}".strip(), self._sheets.write(sheet))
            if reply.ok:
                self.dismiss(None)
            else:
                self._refuse(reply.text)

    def _is_taken(self, name: str) -> bool:
        """`import` would put this sheet in the place of theirs."""
        seated = self._desk.game.characters.values()
        names = {
            fold(each) for character in seated for each in (character.name, character.sheet.name)
        }
        return fold(name) in names or self._desk.campaign.off_stage(name) is not None
