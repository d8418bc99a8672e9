"""Pasting, writing and editing stat blocks, beside what is understood of them."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.timer import Timer
from textual.widgets.text_area import Selection

from gmdesk.desk import Desk, Opening, Reply, dragged_in, handle
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.installed import parse_sheets
from gmdesk.ui.dialogs.base import Dialog
from gmdesk.ui.dialogs.menu import Menu, Option
from gmdesk.ui.drawing import heading, wrapped
from gmdesk.ui.rows.sheet import headline, unseated_lines
from gmdesk.ui.widgets.text import TextPane
from gmdesk.ui.widgets.text_box import TextBox

_MAX_SHOWN = 20
_PAUSE = 0.15


def ask_side(dialog: Dialog[None], seat: Callable[..., None]) -> None:
    """`seat` is given `pc` or `npc`, and then perhaps `hidden`."""

    def chosen(side: str | None) -> None:
        if side:
            seat(*side.split())

    sides = (Option("PC", "pc"), Option("NPC", "npc"), Option("Hidden NPC", "npc hidden"))
    dialog.app.push_screen(Menu("Seat as", sides), chosen)


class SheetEditor(Dialog[None]):
    BINDINGS: ClassVar = [
        Binding("escape", "close", "Close"),
        Binding("ctrl+s", "save", "Save"),
        Binding("ctrl+s", "choose_side", "Seat…"),
        Binding("f2", "seat('pc')", "As PC"),
        Binding("f3", "seat('npc')", "As NPC"),
        Binding("f4", "seat('npc', 'hidden')", "Hidden"),
        Binding("pagedown,ctrl+n", "turn_page(1)", "More", priority=True),
        Binding("pageup,ctrl+b", "turn_page(-1)", show=False, priority=True),
    ]
    DEFAULT_CSS = "SheetEditor TextBox { height: 40%; background: $panel; }"

    def __init__(
        self, desk: Desk, run: Callable[[str, str], Reply], text: str, editing: Character | None
    ) -> None:
        """`run` is given a command, and the stat blocks that go with it."""
        super().__init__(f"Edit {editing.name}" if editing else "Seat from stat blocks")
        self._desk, self._run, self._editing = desk, run, editing
        if editing:
            text = desk.system.sheet_format().write(editing.sheet)
        self._editor = TextBox(
            text, "Paste or type a stat block, as you would write it anywhere.", self._add_files
        )
        self._expendable = self._editor.text
        """Text that closing may throw away without a word."""
        self._understood = TextPane(self._draw)
        self._refusal = ""
        self._timer: Timer | None = None
        self._warnings: tuple[str, ...] = ()
        self._worked_out: dict[str, tuple[str, ...]] = {}

    def body(self) -> ComposeResult:
        yield self._editor
        yield self._understood

    def _add_files(self, pasted: str) -> bool:
        """The sheets of files that are dragged in go after those that are here."""
        if self._editing or not (files := dragged_in(pasted)):
            return False
        reply = self._desk.run(f"import {files}")
        if reply.opens:
            self._warnings += reply.warnings
            self._worked_out = self._worked_out | reply.opens.worked_out
            self._editor.insert(f"\n{reply.opens.subject}", self._editor.document.end)
        else:
            self._refuse(reply.text)
        return True

    def on_text_area_changed(self) -> None:
        self._refusal = ""
        if self._timer:
            self._timer.stop()
        self._timer = self.set_timer(_PAUSE, self._understood.redraw)

    def _draw(self, width: int) -> list[Text]:
        rules = self._desk.game.rules
        parsed = parse_sheets(self._editor.text, rules.name)
        notices = [Text(self._refusal, "dire")] if self._refusal else []
        notices += [
            Text(f"Line {each.line}: {each.message}", "bad" if each.error else "warning")
            for each in parsed.problems[:_MAX_SHOWN]
        ]
        notices += [Text(each, "warning") for each in self._warnings[:_MAX_SHOWN]]
        lines = [line for notice in notices for line in wrapped(notice, width, " ! ")]
        # Several sheets are longer than the pane, so all are named first.
        own = [each for each in parsed.sheets[:_MAX_SHOWN] if each.rules == rules.name]
        for sheet in own if self._worked_out and own[1:] else ():
            about = headline(rules, sheet)
            lines += wrapped(Text.assemble((sheet.name, "title"), (about, "dim")), width, " ")
        for sheet in parsed.sheets[:_MAX_SHOWN]:
            if sheet.rules != rules.name:
                lines.append(
                    heading(Text(f"{sheet.name}: for the {sheet.rules} rules", "bad"), width)
                )
                continue
            about = headline(rules, sheet)
            lines.append(heading(Text.assemble((sheet.name, "title"), (about, "dim")), width))
            lines += unseated_lines(rules, sheet, width, self._worked_out.get(sheet.name, ()))
        if (more := len(parsed.sheets) - _MAX_SHOWN) > 0:
            lines.append(Text(f" And {more} more.", "dim"))
        return lines or [Text(" No stat block is understood yet.", "dim")]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in (("seat", "choose_side") if self._editing else ("save",))

    def may_leave(self) -> bool:
        if self._editor.text == self._expendable:
            return True
        self._expendable = self._editor.text
        self._refuse("Your changes are not saved. The same key again throws them away.")
        return False

    def action_close(self) -> None:
        if self.may_leave():
            self.dismiss(None)

    def _refuse(self, reason: str) -> None:
        self._refusal = reason
        self._understood.redraw()
        self._understood.reveal(0)

    def action_save(self) -> None:
        if self._editing:
            self._submit(f"edit {handle(self._desk.game, self._editing)}")

    def action_choose_side(self) -> None:
        ask_side(self, self.action_seat)

    def action_seat(self, side: str, hidden: str = "") -> None:
        self._submit(f"import {side} (pasted) {hidden}".strip())

    def _submit(self, line: str) -> None:
        """The dialog stays open on a refusal, so that nothing typed is lost."""
        reply = self._run(line, self._editor.text)
        if reply.ok:
            self.dismiss(None)
        else:
            self._refuse(reply.text)

    def action_turn_page(self, by: int) -> None:
        self._understood.turn_page(by)


class SheetReview(SheetEditor):
    """What was read from files, to check and to finish before anyone is seated."""

    DEFAULT_CSS = "SheetReview TextBox { height: 30%; }"

    def __init__(
        self,
        desk: Desk,
        run: Callable[[str, str], Reply],
        opening: Opening,
        warnings: tuple[str, ...],
    ) -> None:
        super().__init__(desk, run, opening.subject, None)
        self._warnings, self._worked_out = warnings, opening.worked_out

    def on_mount(self) -> None:
        self._choose_a_blank()

    def _submit(self, line: str) -> None:
        super()._submit(line)
        self._choose_a_blank()

    def _choose_a_blank(self) -> None:
        """What the GM types then takes its place."""
        for row, line in enumerate(self._editor.text.split("\n")):
            if line.endswith(" ?"):
                self._editor.selection = Selection((row, len(line) - 1), (row, len(line)))
                return
