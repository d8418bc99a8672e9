"""The start screen: resume a game, or begin one."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from gmdesk.adventure.sources import bundled
from gmdesk.base.errors import Refusal
from gmdesk.base.files import user_path
from gmdesk.base.text import clean, clean_line, counted, date_text
from gmdesk.base.values import Value
from gmdesk.desk import Desk
from gmdesk.desk.opening import open_desk
from gmdesk.desk.saves import Saves, Summary
from gmdesk.engine.rolls.parse import number_in
from gmdesk.engine.state.installed import loadable, names
from gmdesk.ui.dialogs.menu import Menu, Option, ShowMenu
from gmdesk.ui.drawing import clickable, fitted, heading, spread
from gmdesk.ui.widgets.key_row import KeyRow
from gmdesk.ui.widgets.text import Clicked, TextPane

_LOGO = (
    "┏━╸┏┳┓╺┳┓┏━╸┏━┓╻┏ ",
    "┃╺┓┃┃┃ ┃┃┣╸ ┗━┓┣┻┓",
    "┗━┛╹ ╹╺┻┛┗━╸┗━┛╹ ╹",
)


async def copy(show: ShowMenu, saves: Saves, name: str) -> str | None:
    if not (new := await show(Menu(f"Copy {name}", (), free="The copy’s name"))):
        return None
    branch = "Or an entry’s number from the log, to branch from there"
    as_of = await show(Menu(f"Copy {name} as of", [Option("Now", "")], free=branch))
    if as_of is None:
        return None
    if as_of and number_in(as_of) is None:
        raise Refusal(f"“{as_of}” is not an entry’s number.")
    saves.copy(name, new, number_in(as_of))
    return f"Copied {name} to {new}."


async def rename(show: ShowMenu, saves: Saves, name: str) -> str | None:
    if not (new := await show(Menu(f"Rename {name}", (), free="Its new name"))):
        return None
    saves.rename(name, new)
    return f"Renamed {name} to {new}."


async def remove(show: ShowMenu, saves: Saves, name: str) -> str | None:
    answers = [Option("Keep it", ""), Option("Remove it", "yes", "It can be restored")]
    if not await show(Menu(f"Remove {name}?", answers)):
        return None
    return f"Removed {saves.remove(name)}. Press u to take that back."


async def restore(show: ShowMenu, saves: Saves) -> str | None:
    name = await show(Menu("Restore", [Option(each, each) for each in saves.removed()]))
    return name and f"Restored {saves.restore(name)}."


class _Item(Value, frozen=True):
    """A save to resume, or a way to begin."""

    name: str
    about: Text
    choose: Callable[[], object]
    last_played: str = ""

    @property
    def is_save(self) -> bool:
        return bool(self.last_played)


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
        Binding("c", "change('copy')", "Copy"),
        Binding("r", "change('rename')", "Rename"),
        Binding("delete,x", "change('remove')", "Remove"),
        Binding("u", "restore", "Restore"),
        Binding("q", "app.quit", show=False),
    ]
    DEFAULT_CSS = """
    StartScreen { align-horizontal: center; }
    StartScreen > TextPane { max-width: 100; height: 1fr; }
    StartScreen > Static { max-width: 100; padding: 0 1 1 2; }
    StartScreen > KeyRow { dock: bottom; }
    """

    def __init__(self, saves: Saves, play: Callable[[Desk, bool], None]) -> None:
        """`play` is given the open desk, and whether to give the guided tour of it."""
        super().__init__()
        self._saves, self._play = saves, play
        self._at, self._chosen_rows = 0, range(0)
        where = f"Saves are kept in {saves.folder} ({saves.origin})."
        self._notice = Static(Content.styled(clean_line(where), "$dim"))
        self._items = self._find_items()
        self._list = TextPane(self._draw)

    def compose(self) -> ComposeResult:
        yield self._list
        yield self._notice
        yield KeyRow()

    def _find_items(self) -> list[_Item]:
        items = [self._resuming(summary) for summary in self._saves.listing()]

        def add(name: str, about: str, choose: Callable[[], object], ink: str = "dim") -> None:
            items.append(_Item(name, Text(about, ink), choose))

        titles = {rules.name: rules.title for rules in loadable(names())}
        for number, each in enumerate(each for each in bundled() if each.rules in titles):
            about = f"{titles[each.rules]} rules, with its party seated"
            add(each.title, about, partial(self._begin, each.name, each.name))
            if number == 0:
                guided = partial(self._begin, "guided-start", each.name, guided=True)
                add("Guided start", "New here? Two minutes, ten steps", guided, "points")
        add("Your own adventure…", "A Markdown file or folder", self._ask_path)
        for name in names():
            blank = partial(self._begin, "table", None, name)
            if name in titles:
                add("A blank table", f"{titles[name]} rules", blank)
            else:
                add("A blank table", f"✖ the {name} rules cannot be loaded", blank, "dire")
        return items

    def _resuming(self, summary: Summary) -> _Item:
        parts = (summary.title, f"session {max(summary.session, 1)}", summary.scene)
        about = Text(" · ".join(filter(None, parts)), "dim")
        if summary.problem:
            about = Text(
                "✖ damaged" if summary.damaged else "✖ its rules are missing or broken", "dire"
            )
        resume = partial(self._resume, summary.name)
        return _Item(summary.name, about, resume, _ago(summary.last_played))

    def _draw(self, width: int) -> list[Text]:
        lines = [Text(), *(Text(f"  {row}", "title") for row in _LOGO)]
        lines[2].append("   The game master’s desk", "not bold dim")
        for index, item in enumerate(self._items):
            if not index or item.is_save != self._items[index - 1].is_save:
                group = heading("Resume" if item.is_save else "Begin", width - 2)
                lines += [Text(), Text.assemble(" ", group)]
            chosen = index == self._at
            mark = Text(" ▶ " if chosen else "   ", "title")
            if item.is_save:
                name = Text.assemble(mark, (item.name, "pc"))
                when = Text(f" {item.last_played} ", "dim")
                rows = [spread(name, when, width), Text.assemble("   ", item.about)]
            else:
                rows = [Text.assemble(mark, fitted(item.name, 25, "pc"), item.about)]
            for row in (fitted(each, width) for each in rows):
                row.stylize_before("chosen" if chosen else "")
                lines.append(clickable(row, index))
            if chosen:
                self._chosen_rows = range(len(lines) - len(rows), len(lines))
        return lines

    def _say(self, notice: str, colour: str) -> None:
        """It also lists the saves again, since whatever is being reported may have changed them."""
        self._notice.update(Content.styled(clean(notice), colour))
        self._items = self._find_items()
        self.action_step(0)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self._say(str(refusal), "$error")

    def _resume(self, name: str) -> None:
        with self._reporting():
            self._play(open_desk(self._saves, name), False)

    def _begin(
        self, stem: str, source: str | None, rules: str | None = None, *, guided: bool = False
    ) -> None:
        with self._reporting():
            name = self._saves.free_name(stem)
            self._play(open_desk(self._saves, name, adventure=source, rules=rules), guided)

    def _ask_path(self) -> None:
        def begin(typed: str | None) -> None:
            if typed:
                self._begin(user_path(typed).stem, str(user_path(typed)))

        menu = Menu("Your own adventure", (), free="The path of a Markdown file or folder")
        self.app.push_screen(menu, begin)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "restore":
            return bool(self._saves.removed())
        return action not in ("new", "change") or self._items[self._at].is_save

    def action_step(self, by: int) -> None:
        self._at = (self._at + by) % len(self._items)
        self._list.redraw()
        for row in self._chosen_rows if self._at else [0]:
            self._list.reveal(row)
        self.refresh_bindings()

    def action_leap(self, by: int) -> None:
        self.action_step(min(max(self._at + by, 0), len(self._items) - 1) - self._at)

    def action_new(self) -> None:
        """It goes by way of the last item, to bring all the ways to begin into view."""
        self.action_step(-self._at - 1)
        self.action_step(sum(item.is_save for item in self._items) - self._at)

    def action_choose(self) -> None:
        self._items[self._at].choose()

    def on_clicked(self, event: Clicked) -> None:
        if isinstance(event.value, int):
            again, self._at = event.value == self._at, event.value
            self.action_step(0)
            if again:
                self.action_choose()

    @work
    async def _report(self, change: Awaitable[str | None]) -> None:
        with self._reporting():
            if done := await change:
                self._say(done, "$success")

    def action_change(self, how: str) -> None:
        change = {"copy": copy, "rename": rename, "remove": remove}[how]
        self._report(change(self.app.push_screen_wait, self._saves, self._items[self._at].name))

    def action_restore(self) -> None:
        self._report(restore(self.app.push_screen_wait, self._saves))
