"""The Party and Initiative tabs: one list, of everyone at the table or of those in the fight."""

from collections.abc import Callable
from functools import lru_cache
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding

from gmdesk.desk import Desk, handle
from gmdesk.engine.state.character import Character
from gmdesk.ui.drawing import clickable, fitted, with_code, wrapped
from gmdesk.ui.messages import Say
from gmdesk.ui.panes.base import Tab
from gmdesk.ui.panes.chosen import ChosenCharacter
from gmdesk.ui.rows.characters import CharacterRow, Listed, character_rows, listing
from gmdesk.ui.shortcuts import Shortcut
from gmdesk.ui.widgets.text import Clicked, HeadedPane

_NOBODY = (
    "Nobody is at the table yet. To seat someone:",
    "",
    "`import pc party.md`   reads a file of stat blocks",
    "`new pc Mira`          improvises a hero",
    "`new npc Thug x4`      improvises four foes",
    "",
    "Or paste a stat block here, as you would write it anywhere.",
)


@lru_cache(maxsize=256)
def _line(row: CharacterRow, mark: str, width: int) -> Text:
    line = Text.assemble((mark or " ", "accent"), fitted(row.drawn(), width - 1))
    line.stylize_before("chosen" if mark else "")
    return clickable(line, row.who)


class CharactersTab(HeadedPane, Tab, can_focus=True):
    BINDINGS: ClassVar = [
        Binding("up", "screen.step(-1)", show=False),
        Binding("down", "screen.step(1)", show=False),
        Binding("enter", "screen.actions", "Act"),
        Binding("tab", "screen.enter_scene", "Scene"),
        Shortcut(
            "roster-award",
            "plus",
            "screen.points(1)",
            "{command} WHO +1",
            "In a list: award a {name}",
            "{short}",
        ),
        Shortcut(
            "roster-spend",
            "-",
            "screen.points(-1)",
            "{command} WHO -1",
            "In a list: spend one",
            "{short}",
        ),
        Shortcut(
            "person", "@", "screen.person", "view person WHO", "In a list: their page", "Page"
        ),
        Shortcut(
            "mob",
            "space",
            "open_mob",
            "view mob",
            "In a list: open or close a mob",
            "Mob",
            spare=True,
        ),
    ]

    def __init__(self, desk: Desk, chosen: ChosenCharacter, changed: Callable[[], None]) -> None:
        """`changed` is told when the choice moves, or the list's length changes."""
        super().__init__(self._draw_rows, lambda width: self._header)
        self._desk, self._chosen, self._changed = desk, chosen, changed
        self.is_queue = False
        self._header = Text()
        self._listing: list[Listed] = []
        self._listed_from: object = None
        self._opened: set[tuple[int, str]] = set()
        """The mobs whose members have rows of their own, each with the fight that it is in."""

    @property
    def _open_mobs(self) -> set[str]:
        fight = self._desk.game.fight
        return {mob for began, mob in self._opened if fight and fight.began == began}

    @property
    def _listed(self) -> list[Listed]:
        """It is asked for several times after each command."""
        game, opened = self._desk.game, self._open_mobs
        if self._listed_from != (game, opened, self.is_queue):
            self._listed_from = game, opened, self.is_queue
            self._listing = listing(game, opened, is_queue=self.is_queue)
        return self._listing

    @property
    def rows_wanted(self) -> int:
        return len(listed) + 1 if (listed := self._listed) else 0

    def lists(self, character: Character) -> bool:
        return any(character in each.members for each in self._listed)

    def _place_in(self, listed: list[Listed]) -> int | None:
        """Of the chosen character: their own row if their mob is open, and otherwise the mob's."""
        chosen = self._chosen.id
        places = [at for at, each in enumerate(listed) if chosen in (m.id for m in each.members)]
        return places[-1] if places else None

    def _draw_rows(self, width: int) -> list[Text]:
        header, rows = character_rows(
            self._desk.game, self._listed, width - 1, is_queue=self.is_queue
        )
        header = Text.assemble(" ", header) if rows else Text()
        if header != self._header:
            self._header = header
            self.refresh_heading()
        if not rows:
            return [
                line for each in self._advice() for line in wrapped(with_code(each), width, "  ")
            ]
        chosen, mark = self._place_in(self._listed), "▌" if self.has_focus else "▏"
        return [_line(row, mark if at == chosen else "", width) for at, row in enumerate(rows)]

    def _advice(self) -> tuple[str, ...]:
        """On how to begin, shown while the list is empty."""
        if not self.is_queue:
            return _NOBODY
        game = self._desk.game
        hero = handle(game, game.party[0]) if game.party else "NAME"
        ways = {
            "fight": "everyone at the table who is not hidden",
            "fight NAME x3": "the party against three of the cast",
            "fight NAME x12 mob": "against twelve, who share one turn",
            f"fight {hero}=12 all": "with an Initiative rolled at the table",
        }
        return (
            "There is no fight. To start one:",
            "",
            *(f"`{line:<22}` {meaning}" for line, meaning in ways.items()),
            "",
            "No foes yet? `new npc Thug x4` improvises some.",
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """The paging keys are for the sheet."""
        if action == "open_mob":
            return any(each.mob for each in self._listed)
        return action not in ("page_up", "page_down")

    def watch_has_focus(self, has_focus: bool) -> None:
        super().watch_has_focus(has_focus)
        self.redraw()
        self.call_later(self._changed)

    def on_resize(self) -> None:
        # A list that has grown may now have room for its first rows.
        self.scroll_home(animate=False, immediate=True)
        self.call_later(self.show_game)

    def show_game(self) -> None:
        self.redraw()
        if (at := self._place_in(self._listed)) is not None:
            self.reveal(min(at + 1, len(self.lines) - 1))  # The next row shows who follows.
            self.reveal(at)

    def enter(self) -> None:
        self.focus()

    def step(self, by: int) -> None:
        listed = self._listed
        at = self._place_in(listed)
        # An open mob's own row only heads its members.
        stops = [place for place, each in enumerate(listed) if not each.is_open]
        if stops:
            wanted = (stops.index(at) if at in stops else -by if by > 0 else 0) + by
            self._choose(listed[stops[wanted % len(stops)]].lead.id)

    def _choose(self, who: str) -> None:
        self._chosen.choose(who)
        self._changed()

    def action_open_mob(self) -> None:
        """The chosen character's, or else the first."""
        mobs = [each for each in self._listed if each.mob]
        theirs = [each for each in mobs if self._chosen.character in each.members]
        if (fight := self._desk.game.fight) and mobs:
            self._opened ^= {(fight.began, (theirs or mobs)[0].mob)}
            self._changed()
        else:
            self.post_message(Say("There is no mob in this list.", ok=False))

    async def on_clicked(self, event: Clicked) -> None:
        event.stop()
        again = event.value == self._chosen.id and event.twice
        self._choose(str(event.value))
        if again and any(each.mob and each.lead.id == event.value for each in self._listed):
            self.action_open_mob()
        elif again:
            await self.run_action("screen.actions")
