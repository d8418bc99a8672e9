"""Characters, the queue and tasks, drawn as lines of text."""

from collections.abc import Sequence
from math import ceil

from rich.cells import cell_len
from rich.text import Text

from gmdesk.game.moves.turns import upcoming
from gmdesk.game.standing import effect_text
from gmdesk.game.state import Character, Game, Task
from gmdesk.rules.damage import Damage
from gmdesk.ui.drawing import fitted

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


def name_of(one: Character) -> Text:
    ink = "dim" if one.status != "ok" else "secret" if one.hidden else "pc" if one.pc else "npc"
    return Text(one.name, ink)


def conditions(game: Game, one: Character) -> list[Text]:
    return [
        *[Text(f"✖ {one.helpless}", "dire")] * (one.status != "ok"),
        *[Text("hidden", "secret")] * one.hidden,
        *[Text("unseen changes", "secret")] * bool(one.appears and not one.hidden),
        *(Text(effect_text(game, effect), "warning") for effect in one.effects),
    ]


class Columns:
    """The columns that the Party and Initiative tabs share, sized for the room that there is."""

    def __init__(self, game: Game, characters: Sequence[Character], width: int) -> None:
        self._game, self._rules = game, game.rules
        longest = max((cell_len(one.name) for one in characters), default=0)
        self._name = min(max(longest, 9), _LONGEST_NAME, max(width // 5 + 1, 9))
        self._bar = 20 if width >= 86 else 12 if width >= 70 else 6

    def header(self, guard: bool = True) -> Text:
        rules = self._rules
        figures = Text("Dmg")
        if rules.plot_points:
            figures = Text.assemble(("▃", "stun"), "Stun ", ("▁", "wound"), "Wnd PP")
        armor = (" Arm" if rules.plot_points else " Evade") * guard
        return Text.assemble(
            " " * (self._name + 1),
            fitted(rules.life_word, self._bar + 7),
            figures,
            armor,
            style="dim",
        )

    def row(self, one: Character, guard: bool = True) -> Text:
        damage, points = one.damage, one.life.points
        row = Text.assemble(
            fitted(name_of(one), self._name),
            " ",
            life_bar(points, damage, self._bar),
            f"{max(points - damage.total, 0):>3}",
            (f"/{points:<3}", "dim"),
        )
        if self._rules.plot_points:
            held = one.plot_points if one.pc or one.sheet.plot_points else ""
            figures = [
                (damage.stun or "·", 5, "stun"),
                (damage.wounds or "·", 5, "wound"),
                (held, 3, "points"),
            ]
            figures += [(str(one.sheet.armor) if one.sheet.armor.points else "·", 4, "")] * guard
        else:
            figures = [(damage.wounds or "·", 3, "wound"), *[(one.sheet.evade, 6, "")] * guard]
        for figure, cells, ink in figures:
            row.append(f"{figure:>{cells}}", "faint" if figure == "·" else ink)
        return row


def party_rows(game: Game, width: int) -> tuple[Text, list[tuple[str, Text]]]:
    """A header, and each character's id with their row."""
    everyone = [*game.party, *game.npcs]
    columns = Columns(game, everyone, width)
    active = game.fight.active if game.fight else ""
    rows = [
        (
            one.id,
            Text.assemble(
                ("▶ " if one.id == active else "  ", "title"),
                columns.row(one),
                "  ",
                Text(", ", "dim").join(conditions(game, one)),
            ),
        )
        for one in everyone
    ]
    return Text.assemble("  ", columns.header()), rows


def queue_rows(game: Game, width: int) -> tuple[Text, list[tuple[str, Text]]]:
    """The same for the fight, in order."""
    if not (fight := game.fight):
        return Text(), []
    fighters = [game.characters[who] for who in fight.order]
    columns = Columns(game, fighters, width)
    following = next((one.id for one, _ in upcoming(game)), "")
    rows = []
    for place, one in zip(fight.places, fighters, strict=True):
        mark = "▶" if one.id == fight.active else "▷" if one.id == following else " "
        states = conditions(game, one)
        if not one.helpless:
            spent = game.actions_spent(one.id)
            states.insert(0, Text("acted", "dim") if spent else Text("ready", "good"))
        if mark == "▷":
            states.insert(0, Text("next", "accent"))
        row = Text.assemble(
            (f"{mark} {place.initiative:>2} ", "title" if mark == "▶" else "dim"),
            columns.row(one, guard=False),
            "  ",
            Text(", ", "dim").join(states),
        )
        rows.append((one.id, row))
    return Text.assemble("     ", columns.header(guard=False)), rows
