"""The command bar: typing, history and completion."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.geometry import Size
from textual.reactive import Reactive

from gmdesk.base.text import clean_line
from gmdesk.base.values import replace
from gmdesk.desk import Completion, Desk, Hint, Preview
from gmdesk.engine.sheets.declarations import Stat
from gmdesk.ui.drawing import clickable, fitted
from gmdesk.ui.rows.traits import trait_rows
from gmdesk.ui.shortcuts import Shortcut
from gmdesk.ui.widgets.key_row import key_for
from gmdesk.ui.widgets.text import TextField

_LIKELIEST = 5
"""How many of the keywords that could follow a finished command are named."""
_MAX_TRAIT_ROWS = 3
_LONGEST = 20_001
"""One more than the desk takes, so that too long a line is refused and not silently cut."""
_KEYS_WHEN_EMPTY = frozenset("?:;[]<>=")
"""In an empty bar these are second keys, since some terminals keep the first to themselves."""


class CommandBar(TextField):
    BINDINGS: ClassVar = [
        Shortcut("complete", "tab", "complete(1)", "", "Complete, or take the offer"),
        Binding("shift+tab", "complete(-1)", show=False),
        Binding("up", "recall(-1)", "Earlier command", show=False),
        Binding("down", "recall(1)", "Later command", show=False),
        Binding("ctrl+d", "delete_or_quit", show=False),
    ]

    # Input would lay the whole screen out again at each key, though its height never changes.
    virtual_size = Reactive(Size(0, 0))
    _has_looked = False

    def __init__(
        self,
        desk: Desk,
        history: list[str],
        submit: Callable[[str], bool],
        changed: Callable[[], None],
    ) -> None:
        """`submit` says whether the line was taken. One that was not stays, to be mended."""
        super().__init__(select_on_focus=False)
        self.cursor_blink = False
        self._desk, self._submit, self._changed = desk, submit, changed
        self._history = history
        self._recalled, self._unsent = len(history), ""
        self._completion, self._picked, self._completed = Completion(0), -1, ""
        self.preview = Preview()
        self.hints: Sequence[Hint] = ()
        self.progress = ""
        """How far a slow command has come."""
        self._suggested: list[str] = []
        """What would work in place of a refused line, and then that line, for Tab to go round."""
        self._traits: tuple[Stat, ...] = ()
        self._traits_for: tuple[list[str], bool] = [], False
        """How the line opened when they were found."""
        self._complete_key = "Tab"

    def check_consume_key(self, key: str, character: str | None) -> bool:
        if character in _KEYS_WHEN_EMPTY and not self.value:
            return False
        return super().check_consume_key(key, character)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """An empty bar has no cursor to move, and leaves those keys to the desk."""
        if action in ("cursor_left", "cursor_right", "home") and not self.value:
            return False
        return super().check_action(action, parameters)

    async def on_key(self, event: events.Key) -> None:
        if event.key == "enter":
            # Enter is handled here, since going through the bindings would slow every command.
            event.stop()
            await self.action_submit()
        elif event.character in _KEYS_WHEN_EMPTY and event.key in self.screen.active_bindings:
            event.prevent_default()  # It is not typed, and goes on up to its binding.

    async def action_delete_or_quit(self) -> None:
        """Ctrl+D deletes a character or, in an empty bar, quits, as it does in a shell."""
        await self.run_action("delete_right" if self.value else "app.quit")

    def on_focus(self) -> None:
        escape = key_for(self.screen, "escape")
        self.placeholder = f"Say what happens, ? for help, or {escape} to go into the tab"
        if (key := key_for(self.screen, "complete(1)") or self._complete_key) != self._complete_key:
            self._complete_key = key
            self._changed()

    def on_blur(self) -> None:
        self.placeholder = f"{key_for(self.screen, 'escape') or 'Esc'} comes back here"

    def on_paste(self, event: events.Paste) -> None:
        """Input would keep only the first line. The desk sees all, and may call `paste`."""
        event.prevent_default()

    def paste(self, text: str) -> None:
        self.replace(clean_line(text)[:_LONGEST], *self.selection)

    def put(self, line: str) -> None:
        self.value = line
        self.cursor_position = len(line)

    def watch_value(self) -> None:
        if self._has_looked:
            self.look_ahead()
        elif (
            self.is_mounted
        ):  # The first look loads the commands, so the letter is shown before it.
            self.call_after_refresh(self.look_ahead)

    def look_ahead(self) -> None:
        """Works out the completions and the preview, for the line and the game as they now are."""
        line, self._has_looked = self.value, True
        if line != self._completed:
            self._picked, self._completed = -1, ""
            self._completion = self._desk.complete(line) if line.strip() else Completion(0)
        self.preview = self._desk.preview(line) if line.strip() else Preview()
        self._note_traits(line)
        completion = self._completion
        left = [each.text for each in completion.choices]
        finished = not left or (completion.start > 0 and left == [line[completion.start :]])
        if finished and line[-1:].strip() and not (self.preview.problem or self.preview.read_as):
            after = self._desk.complete(f"{line} ").choices
            following = [each.text for each in after if each.kind == "keyword"]
            hint = f"Enter, or add: {' '.join(following[:_LIKELIEST])}" if following else ""
            self._completion = replace(completion, hint=hint)
        self._changed()

    def preview_again(self) -> None:
        """The game has changed under the line. Its completions stay, for Tab to go round."""
        if self.value.strip():
            self.preview = self._desk.preview(self.value)
        self._changed()

    def _note_traits(self, line: str) -> None:
        """They stay while the same roll is half typed, or they would blink at every word."""
        words = line.split()
        # A third word may change who rolls: `attack guard` is not `attack guard mira`.
        opening = words[:2], len(words) > 2
        if not self.preview.problem:
            self._traits, self._traits_for = self.preview.traits, opening
        elif opening != self._traits_for:
            self._traits = ()

    async def action_submit(self) -> None:
        line = self.value.strip()
        if line and self._submit(self.value):
            if self._history[-1:] != [line]:
                self._history.append(line)
            self._recalled = len(self._history)
            self.put("")

    def action_recall(self, by: int) -> None:
        if self._recalled == len(self._history):
            self._unsent = self.value
        self._recalled = min(max(self._recalled + by, 0), len(self._history))
        self.put([*self._history, self._unsent][self._recalled])

    def suggest(self, refused: str, lines: Sequence[str]) -> None:
        self._suggested = [*lines, refused.strip()] if lines else []

    def action_complete(self, by: int) -> None:
        if not self._has_looked:
            self.look_ahead()
        lines = [hint.line for hint in self.hints if hint.line]
        if (line := self.value.strip()) in self._suggested:
            self.put(self._suggested[(self._suggested.index(line) + by) % len(self._suggested)])
        elif lines and not self.value.strip():
            self.put(lines[0 if by > 0 else -1])
        elif self.value in lines and not self.value.endswith(" ") and len(lines) > 1:
            self.put(lines[(lines.index(self.value) + by) % len(lines)])
        else:
            if not self.value:
                self._completion = self._desk.complete("")
            self.pick(self._picked + by if self._picked >= 0 or by > 0 else -1)

    def pick(self, index: int) -> None:
        """With several choices, the list stays while Tab goes round it."""
        completion = self._completion
        if not completion.choices:
            return
        self._picked = index % len(completion.choices)
        line = self.value[: completion.start] + completion.choices[self._picked].text
        if len(completion.choices) == 1:
            self.put(line + completion.joiner)
        else:
            self._completed = line
            self.put(line)

    def choose(self, index: int) -> None:
        """A click takes a choice outright, where Tab would go round the list."""
        completion = self._completion
        before = self.value[: completion.start]
        self.put(before + completion.choices[index].text + completion.joiner)

    def rows_above(self, width: int, most: int) -> list[Text]:
        """What stands over the last rows of the results while a line is being typed."""
        # A line that has just been refused leaves the rows to its refusal.
        if self.value.strip() in ("", *self._suggested[-1:]):
            return []
        traits = trait_rows(self._traits, width, min(most - 1, _MAX_TRAIT_ROWS))
        row = self._reading_row if self.preview.read_as else self._choices_row
        if not (audience := self.preview.audience):
            return [*traits, row(width)]
        mark, role = ("◉", "warning") if audience.everyone else ("○", "secret")
        seen_by = Text(f" {mark} {clean_line(str(audience))} ", role)
        return [*traits, Text.assemble(row(width - seen_by.cell_len), seen_by)]

    def _reading_row(self, width: int) -> Text:
        """The command that table talk comes to, which is how the bar teaches the grammar."""
        return fitted(Text.assemble((" → ", "dim"), (self.preview.read_as, "accent")), width)

    def _choices_row(self, width: int) -> Text:
        completion = self._completion
        items, room = [], width
        for index, choice in enumerate(completion.choices):
            if room < 0:
                break  # A campaign may offer dozens more than the row can show.
            note = f" {choice.note}" if choice.note else ""
            item = Text.assemble((f" {choice.name}", "accent"), (note, "dim"), " ")
            if index == self._picked:
                item = Text(item.plain, "picked")
            items.append(clickable(item, ("choice", index)))
            if index >= self._picked:
                room -= item.cell_len
        # The row scrolls sideways as far as it must to show the picked choice.
        last = self._picked
        while last > 0 and sum(each.cell_len for each in items[: last + 1]) > width - 8:
            items, last = items[1:], last - 1
        row = Text.assemble(
            (f" {self._complete_key}", "dim") if items else "  ",
            *items,
            (f" {completion.hint}", "dim"),
        )
        return fitted(row, width)

    def preview_row(self, width: int) -> Text:
        preview = self.preview
        if not self.value.strip():
            return self._hint_row(width)
        if preview.problem:
            if self.value.strip() in self._suggested:
                key = (f"   {self._complete_key} ", "key")
                return fitted(Text.assemble(key, (self._suggested[0], "accent")), width)
            return fitted(f"   {preview.problem}", width, "dim")
        # The odds, or the outcome, are what the GM is waiting for, so the dice give way to them.
        if preview.chances:
            dice, upshot = Text(preview.subject, "dice"), Text(f" · {preview.chances}", "great")
        else:
            at = preview.outcome_at or len(preview.subject)
            dice, upshot = (
                Text(preview.subject[:at].rstrip()),
                Text(f" {preview.subject[at:]}".rstrip()),
            )
        least = 9 if preview.chances else 40
        dice.truncate(max(width - 3 - upshot.cell_len, least), overflow="ellipsis")
        return fitted(Text.assemble("   ", dice, upshot), width)

    def _hint_row(self, width: int) -> Text:
        if self.progress:
            return fitted(f"   {self.progress}", width, "accent")
        if not self.hints:
            return Text()
        hint, more = self.hints[0], len(self.hints) - 1
        offer = Text.assemble(
            (f"  {self._complete_key} ", "key"),
            (hint.line.strip(), "accent"),
            (f" · {more} more" if more else "", "dim"),
        )
        offer = clickable(offer, ("offer", hint.line)) if hint.line else Text()
        text = Text(f"   {hint.text.partition(chr(10))[0]}", "points")
        text.truncate(max(width - offer.cell_len, 36), overflow="ellipsis")
        return fitted(Text.assemble(text, offer), width)
