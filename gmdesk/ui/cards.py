"""Characters, the queue and tasks, drawn as lines of text."""

from collections.abc import Sequence
from math import ceil

from rich.cells import cell_len
from rich.text import Text

from gmdesk.base.values import Value, replace
from gmdesk.engine.damage import Damage
from gmdesk.engine.game import Character, Game, Task
from gmdesk.engine.moves.turns import upcoming
from gmdesk.ui.drawing import fitted, fitted_name
from gmdesk.views.gm.status import effect_text

_LONGEST_NAME = 24


def life_bar(points: int, damage: Damage, cells: int) -> Text:
    """Life left is tall, Stun is low and Wounds are flat, so it reads without colour."""
    points = max(points, 1)
    up = damage.total < points
    wounds = min(
        ceil(damage.wounds * cells / points),
        cells - up - (damage.wounds < points and damage.stun > 0),
    )
    lost = min(max(ceil(damage.total * cells / points), wounds + (damage.stun > 0)), cells - up)
    return Text.assemble(
        ("▆" * (cells - lost), "life"), ("▃" * (lost - wounds), "stun"), ("▁" * wounds, "wound")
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
        (" done" * task.done, "great"),
    )


def task_rows(game: Game, width: int) -> list[Text]:
    """The open ones, and any that the very latest roll finished."""
    work = game.open_rolls[-1].work if game.open_rolls else None
    shown = [
        each for each in game.tasks.values() if not each.done or (work and work.task == each.name)
    ]
    return [task_bar(task, width) for task in shown]


Inked = tuple[str, str]
"""Words, and the ink to write them in."""


def name_of(one: Character) -> Inked:
    ink = "dim" if one.status != "ok" else "secret" if one.hidden else "pc" if one.pc else "npc"
    return one.name, ink


def conditions(game: Game, one: Character, *, brief: bool = False) -> list[Inked]:
    """In a row there is room for an effect's time left, but not for its steps as well."""
    effects = [replace(each, modifiers=()) for each in one.effects] if brief else one.effects
    return [
        *[(f"✖ {one.helpless}", "dire")] * (one.status != "ok"),
        *[("hidden", "secret")] * one.hidden,
        *[("unseen changes", "secret")] * bool(one.appears and not one.hidden),
        *((effect_text(game, effect), "warning") for effect in effects),
    ]


class Row(Value, frozen=True):
    """All that one character's row shows, so that a row that has not changed is not drawn again."""

    who: str
    lead: Inked
    name: Inked
    life_points: int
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
            life_bar(self.life_points, self.damage, self.bar_cells),
            f"{max(self.life_points - self.damage.total, 0):>3}",
            (f"/{self.life_points:<3}", "dim"),
            *self.figures,
            "  ",
            Text(", ", "dim").join(Text(*state) for state in self.states),
        )


class _Columns:
    """The columns that the Party and Initiative tabs share, sized for the room that there is."""

    def __init__(self, game: Game, everyone: Sequence[Character], width: int, guard: bool) -> None:
        """`guard` adds a column for Armor, or for Evade."""
        self._rules, self._guard = game.rules, guard
        longest = max((cell_len(one.name) for one in everyone), default=0)
        self._name = min(max(longest, 9), _LONGEST_NAME, max(width // 5 + 1, 9))
        self._bar = 20 if width >= 100 else 12 if width >= 70 else 6

    def header(self, indent: int) -> Text:
        rules = self._rules
        figures: list[str | Inked] = ["Dmg", " Evade" * self._guard]
        if rules.plot_points:
            figures = [("▃", "stun"), "Stun ", ("▁", "wound"), "Wnd PP", " Arm" * self._guard]
        life = fitted(rules.life_word, self._bar + 7)
        return Text.assemble(" " * (indent + self._name + 1), life, *figures, style="dim")

    def row(self, one: Character, lead: Inked, states: list[Inked]) -> Row:
        damage, sheet = one.damage, one.sheet
        if self._rules.plot_points:
            held = one.plot_points if one.pc or sheet.plot_points else ""
            figures = [(damage.stun or "·", 5, "stun"), (damage.wounds or "·", 5, "wound")]
            figures += [(held, 3, "points")]
            figures += [(str(sheet.armor) if sheet.armor.points else "·", 4, "")] * self._guard
        else:
            figures = [(damage.wounds or "·", 3, "wound"), *[(sheet.evade, 6, "")] * self._guard]
        inked = tuple((f"{n:>{cells}}", "faint" if n == "·" else ink) for n, cells, ink in figures)
        return Row(
            one.id,
            lead,
            name_of(one),
            one.life.points,
            damage,
            inked,
            tuple(states),
            self._name,
            self._bar,
        )


def party_rows(game: Game, width: int) -> tuple[Text, list[Row]]:
    """A header, and everyone at the table."""
    everyone = [*game.party, *game.npcs]
    columns = _Columns(game, everyone, width, guard=True)
    active = game.fight.active if game.fight else ""
    return columns.header(2), [
        columns.row(
            one, ("▶ " if one.id == active else "  ", "title"), conditions(game, one, brief=True)
        )
        for one in everyone
    ]


def queue_rows(game: Game, width: int) -> tuple[Text, list[Row]]:
    """A header, and those in the fight, in order."""
    if not (fight := game.fight):
        return Text(), []
    fighters = [game.characters[who] for who in fight.order]
    columns = _Columns(game, fighters, width, guard=False)
    following = next((one.id for one, _ in upcoming(game)), "")
    rows = []
    for place, one in zip(fight.places, fighters, strict=True):
        mark = "▶" if one.id == fight.active else "›" if one.id == following else " "
        action = ("acted", "dim") if game.actions_spent(one.id) else ("ready", "good")
        states = [("next", "accent")] * (mark == "›") + [action] * (not one.helpless)
        lead = f"{mark} {place.initiative:>2} ", "title" if mark == "▶" else "dim"
        rows.append(columns.row(one, lead, states + conditions(game, one, brief=True)))
    return columns.header(5), rows
