"""Characters, the queue and tasks, drawn as lines of text."""

from collections.abc import Sequence
from math import ceil

from rich.cells import cell_len
from rich.text import Text

from gmdesk.base.values import Value, replace
from gmdesk.engine.character import Character
from gmdesk.engine.damage import Damage
from gmdesk.engine.declarations import Track
from gmdesk.engine.game import Game, Task
from gmdesk.engine.moves.turns import upcoming
from gmdesk.ui.drawing import fitted, fitted_name
from gmdesk.views.gm.status import conditions

_LONGEST_NAME = 24


def life_bar(tracks: Sequence[Track], points: int, damage: Damage, cells: int) -> Text:
    """Life left is tall, strain is low and harm is flat, so that it reads without colour."""
    points = max(points, 1)
    strain = sum(damage[track.key] for track in tracks if track.role == "strain")
    harm = damage.total - strain
    most = cells - 1 if damage.total < points else cells
    flat = min(ceil(harm * cells / points), most - 1 if strain and harm < points else most)
    lost = min(max(ceil(damage.total * cells / points), flat + 1 if strain else flat), most)
    low = lost - flat
    return Text.assemble(
        ("▆" * (cells - lost), "life"), ("▃" * low, "strain"), ("▁" * flat, "harm")
    )


def task_bar(task: Task, width: int) -> Text:
    cells = min(max(width // 4, 8), 30)
    done = min(task.progress * cells // task.threshold, cells)
    return Text.assemble(
        ("  ◆ ", "points"),
        fitted(task.name, min(cell_len(task.name), _LONGEST_NAME)),
        " ",
        ("━" * done, "points"),
        ("┄" * (cells - done), "faint"),
        f" {task.progress}/{task.threshold}",
        ((" full" if task.clock else " done") if task.done else "", "great"),
        (" shown" if task.public else "", "dim"),
    )


def task_rows(game: Game, width: int) -> list[Text]:
    """The clocks, the open tasks, and any that the very latest roll finished."""
    work = game.open_rolls[-1].work if game.open_rolls else None
    return [
        task_bar(task, width)
        for task in game.tasks_in_play
        if task.clock or not task.done or (work and work.task == task.name)
    ]


Inked = tuple[str, str]
"""Words, and the ink to write them in."""


def name_of(one: Character) -> Inked:
    if one.status != "ok" or one.away:
        return one.name, "dim"
    return one.name, "secret" if one.hidden else "pc" if one.pc else "npc"


def _states(game: Game, one: Character) -> list[Inked]:
    """In a row there is room for an effect's time left, but not for its modifiers as well."""
    brief = replace(one, effects=tuple(replace(each, modifiers=()) for each in one.effects))
    return [(each.text, each.role) for each in conditions(game, brief, on_screen=True)]


class CharacterRow(Value, frozen=True):
    """All that one character's row shows, so that a row that has not changed is not drawn again."""

    who: str
    lead: Inked
    name: Inked
    tracks: tuple[Track, ...]
    life: int
    damage: Damage
    figures: tuple[Inked, ...]
    states: tuple[Inked, ...]
    name_cells: int
    bar_cells: int

    def drawn(self) -> Text:
        return Text.assemble(
            self.lead,
            fitted_name(self.name[0], self.name_cells, self.name[1]),
            " ",
            life_bar(self.tracks, self.life, self.damage, self.bar_cells),
            f"{max(self.life - self.damage.total, 0):>3}",
            (f"/{self.life:<3}", "dim"),
            *self.figures,
            "  ",
            Text(", ", "dim").join(Text(*state) for state in self.states),
        )


class _Columns:
    """The columns that the Party and Initiative tabs share, sized for the room that there is."""

    def __init__(self, game: Game, everyone: Sequence[Character], width: int, guard: bool) -> None:
        """`guard` adds the column of that name, if the game has one."""
        self._rules, self._guard = game.rules, guard and bool(game.rules.guard_heading)
        longest = max((cell_len(one.name) for one in everyone), default=0)
        self._name = min(max(longest, 9), _LONGEST_NAME, max(width // 5 + 1, 9))
        self._bar = 20 if width >= 100 else 12 if width >= 70 else 6
        rules = self._rules
        glyphs = {"strain": "▃", "harm": "▁"} if len(rules.tracks) > 1 else {}
        self._headings = [
            *(Text.assemble((glyphs.get(t.role, ""), t.role), t.heading) for t in rules.tracks),
            *(Text(counter.short) for counter in rules.counters),
            *([Text(rules.guard_heading)] if self._guard else []),
        ]
        first, *others = (each.cell_len for each in self._headings)
        self._widths = [first, *(cells + 1 for cells in others)]

    def header(self, indent: int) -> Text:
        rules = self._rules
        header = Text(" " * (indent + self._name + 1), "dim")
        header.append_text(fitted(rules.life_word, self._bar + 7))
        return header.append_text(Text(" ").join(self._headings))

    def row(self, one: Character, lead: Inked, states: list[Inked]) -> CharacterRow:
        rules = self._rules
        figures: list[tuple[object, str]] = [
            (one.damage[track.key] or "·", track.role) for track in rules.tracks
        ]
        for counter in rules.counters:
            held = one.count(counter.key)
            shown = one.pc or held or one.sheet.counters.get(counter.key)
            figures.append((held if shown else "", "points"))
        if self._guard:
            figures.append((rules.guard(one.sheet) or "·", ""))
        inked = tuple(
            (f"{n:>{cells}}", "faint" if n == "·" else ink)
            for (n, ink), cells in zip(figures, self._widths, strict=True)
        )
        return CharacterRow(
            one.id,
            lead,
            name_of(one),
            rules.tracks,
            one.life.points,
            one.damage,
            inked,
            tuple(states),
            self._name,
            self._bar,
        )


def party_rows(game: Game, width: int) -> tuple[Text, list[CharacterRow]]:
    """A header, and everyone at the table."""
    everyone = [*game.party, *game.npcs]
    columns = _Columns(game, everyone, width, guard=True)
    active = game.fight.active if game.fight else ""
    return columns.header(2), [
        columns.row(one, ("▶ " if one.id == active else "  ", "title"), _states(game, one))
        for one in everyone
    ]


def queue_rows(game: Game, width: int) -> tuple[Text, list[CharacterRow]]:
    """A header, and those in the fight, in order."""
    if not (fight := game.fight):
        return Text(), []
    fighters = [game.characters[who] for who in fight.order]
    columns = _Columns(game, fighters, width, guard=False)
    following = next((one.id for one, _ in upcoming(game)), "")
    rows = []
    for place, one in zip(fight.places, fighters, strict=True):
        mark = "▶" if one.id == fight.active else "›" if one.id == following else " "
        states = [("next", "accent")] if mark == "›" else []
        if not one.helpless:
            states.append(("acted", "dim") if game.actions_spent(one.id) else ("ready", "good"))
        lead = f"{mark} {place.initiative:>2} ", "title" if mark == "▶" else "dim"
        rows.append(columns.row(one, lead, states + _states(game, one)))
    return columns.header(5), rows
