"""The start screen: resume a game, or begin one."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from typing import ClassVar, Protocol

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen

from gmdesk import adventure
from gmdesk.base.errors import Refusal
from gmdesk.base.files import user_path
from gmdesk.base.text import counted, date_text
from gmdesk.base.values import Value
from gmdesk.desk import Desk
from gmdesk.desk.opening import open_desk
from gmdesk.desk.saves import Saves, Summary
from gmdesk.engine.installed import names, rules_named
from gmdesk.sheets import RulesName
from gmdesk.ui.dialogs import save_chores
from gmdesk.ui.dialogs.menu import Menu
from gmdesk.ui.drawing import clickable, fitted, heading, spread, wrapped
from gmdesk.ui.widgets.keys import KeyRow
from gmdesk.ui.widgets.line import Clicked, Lines

_LOGO = (
    "┏━╸┏┳┓╺┳┓┏━╸┏━┓╻┏ ",
    "┃╺┓┃┃┃ ┃┃┣╸ ┗━┓┣┻┓",
    "┗━┛╹ ╹╺┻┛┗━╸┗━┛╹ ╹",
)
_WIDEST = 100


class SitDown(Protocol):
    def __call__(self, desk: Desk, *, guided: bool = False) -> None: ...


class Item(Value, frozen=True):
    group: str
    name: str
    about: Text
    choose: Callable[[], object]
    when: str = ""
    save: str = ""


def _ago(time: datetime) -> str:
    local = time.astimezone()
    days = (datetime.now().astimezone().date() - local.date()).days
    if days in (0, 1):
        return f"{'yesterday' if days else 'today'} {local:%H:%M}"
    return f"{counted(days, 'day')} ago" if 0 < days < 60 else date_text(time)


class StartScreen(Screen[None]):
    BINDINGS: ClassVar = [
        Binding("enter", "choose", "Open"),
        Binding("down,tab", "step(1)", show=False),
        Binding("up,shift+tab", "step(-1)", show=False),
        Binding("pagedown", "leap(5)", show=False),
        Binding("pageup", "leap(-5)", show=False),
        Binding("n", "new", "New game"),
        Binding("c", "copy", "Copy"),
        Binding("r", "rename", "Rename"),
        Binding("delete,x", "remove", "Remove"),
        Binding("u", "restore", "Restore"),
        Binding("q", "app.quit", show=False),
    ]
    DEFAULT_CSS = f"""
    StartScreen {{ align-horizontal: center; }}
    StartScreen > Lines {{ max-width: {_WIDEST}; }}
    StartScreen > #items {{ height: 1fr; }}
    StartScreen > #notice {{ height: 3; }}
    StartScreen > KeyRow {{ dock: bottom; }}
    """

    def __init__(self, saves: Saves, sit_down: SitDown) -> None:
        super().__init__()
        self._saves, self._sit_down = saves, sit_down
        self._at, self._rows = 0, range(0)
        self._notice = Text(f"Saves are kept in {saves.folder} ({saves.origin}).", "dim")
        self._items = self._find_items()
        self._list = Lines(self._draw, id="items")
        self._foot = Lines(self._draw_notice, id="notice")

    def compose(self) -> ComposeResult:
        yield self._list
        yield self._foot
        yield KeyRow()

    def _find_items(self) -> list[Item]:
        items = [self._resuming(summary) for summary in self._saves.listing()]
        bundled = adventure.bundled()
        for each in bundled:
            about = Text(
                f"{rules_named(each.rules or 'cortex').title} rules, with its party seated", "dim"
            )
            items.append(
                Item("Begin", each.title, about, partial(self._begin, each.name, each.source))
            )
        if bundled:
            guided = partial(self._begin, "guided-start", bundled[0].source, guided=True)
            items.insert(
                len(items) - len(bundled) + 1,
                Item(
                    "Begin",
                    "Guided start",
                    Text("New here? Two minutes, nine steps", "points"),
                    guided,
                ),
            )
        items.append(
            Item(
                "Begin",
                "Your own adventure…",
                Text("A Markdown file or folder", "dim"),
                self._ask_path,
            )
        )
        for name, rules in ((name, rules_named(name)) for name in names()):
            blank = partial(self._begin, "table", None, name)
            items.append(Item("Begin", "A blank table", Text(f"{rules.title} rules", "dim"), blank))
        return items

    def _resuming(self, summary: Summary) -> Item:
        parts = (summary.title, f"session {max(summary.session, 1)}", summary.scene)
        about = (
            Text("✖ damaged", "dire")
            if summary.problem
            else Text(" · ".join(filter(None, parts)), "dim")
        )
        resume = partial(self._resume, summary.name)
        return Item("Resume", summary.name, about, resume, _ago(summary.last_played), summary.name)

    def _draw(self, width: int) -> list[Text]:
        lines = [Text(), *(Text(f"  {row}", "title") for row in _LOGO)]
        lines[2].append("   The game master’s desk", "not bold dim")
        for index, item in enumerate(self._items):
            if not index or item.group != self._items[index - 1].group:
                lines += [Text(), Text.assemble(" ", heading(item.group, width - 2))]
            chosen = index == self._at
            mark = Text(" ▶ " if chosen else "   ", "title")
            if item.save:
                name = Text.assemble(mark, (item.name, "pc"))
                rows = [
                    spread(name, Text(f" {item.when} ", "dim"), width),
                    Text.assemble("   ", item.about),
                ]
            else:
                rows = [Text.assemble(mark, fitted(item.name, 25, "pc"), item.about)]
            for row in (fitted(each, width) for each in rows):
                row.stylize_before("chosen" if chosen else "")
                lines.append(clickable(row, index))
            self._rows = range(len(lines) - len(rows), len(lines)) if chosen else self._rows
        return lines

    def _draw_notice(self, width: int) -> list[Text]:
        lines = wrapped(self._notice, width, "  ")
        self._foot.styles.height = len(lines) + 1
        return lines

    def _say(self, notice: Text) -> None:
        """After anything that may have changed the saves."""
        self._notice, self._items = notice, self._find_items()
        self._foot.redraw()
        self.action_step(0)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self._say(Text(str(refusal), "bad"))

    def _resume(self, name: str) -> None:
        with self._reporting():
            self._sit_down(open_desk(self._saves, name))

    def _begin(
        self, stem: str, source: str | None, rules: RulesName | None = None, *, guided: bool = False
    ) -> None:
        with self._reporting():
            name = self._saves.free_name(stem)
            self._sit_down(
                open_desk(self._saves, name, adventure=source, rules=rules), guided=guided
            )

    def _ask_path(self) -> None:
        def begin(typed: str | None) -> None:
            if typed:
                self._begin(user_path(typed).stem, str(user_path(typed)))

        menu = Menu("Your own adventure", (), free="The path of a Markdown file or folder")
        self.app.push_screen(menu, begin)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "new":
            return bool(self._items[self._at].save)
        if action == "restore":
            return bool(self._saves.removed())
        return action not in ("copy", "rename", "remove") or bool(self._items[self._at].save)

    def action_step(self, by: int) -> None:
        self._at = (self._at + by) % len(self._items)
        self._list.redraw()
        for row in self._rows if self._at else [0]:
            self._list.reveal(row)
        self.refresh_bindings()

    def action_leap(self, by: int) -> None:
        self.action_step(min(max(self._at + by, 0), len(self._items) - 1) - self._at)

    def action_new(self) -> None:
        """Many saves push the ways to begin off the screen."""
        self.action_step(-self._at - 1)
        self.action_step(sum(bool(item.save) for item in self._items) - self._at)

    def action_choose(self) -> None:
        self._items[self._at].choose()

    def on_clicked(self, event: Clicked) -> None:
        if isinstance(event.value, int):
            again, self._at = event.value == self._at, event.value
            self.action_step(0)
            if again:
                self.action_choose()

    def _do(self, chore: Callable[..., Awaitable[str | None]], *name: str) -> None:
        async def asking() -> None:
            with self._reporting():
                if done := await chore(self.app.push_screen_wait, self._saves, *name):
                    self._say(Text(done, "good"))

        self.run_worker(asking())

    def action_copy(self) -> None:
        self._do(save_chores.copy, self._items[self._at].save)

    def action_rename(self) -> None:
        self._do(save_chores.rename, self._items[self._at].save)

    def action_remove(self) -> None:
        self._do(save_chores.remove, self._items[self._at].save)

    def action_restore(self) -> None:
        self._do(save_chores.restore)
