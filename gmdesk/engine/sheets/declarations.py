"""What a game declares, for the engine to count and the views to draw."""

from collections.abc import Mapping

from gmdesk.base.spans import Role
from gmdesk.base.text import counted
from gmdesk.base.values import Value
from gmdesk.engine.sheets.sheet import Sheet


class Track(Value, frozen=True):
    """One kind of damage. Together a game's tracks count against a character's life."""

    key: str
    """As saves and JSON have it."""
    singular: str
    plural: str
    heading: str
    """For a narrow column."""
    role: Role = "harm"

    def counted(self, points: int) -> str:
        return f"{points} {self.singular if points == 1 else self.plural}"


class Counter(Value, frozen=True):
    """Points that a character gains and spends."""

    key: str
    """As saves and JSON have it."""
    name: str
    """In the singular."""
    short: str
    command: str
    """The one that awards and spends it."""
    most: int
    pc_starts_with: int = 0
    npcs_earn: bool = True
    spendings: Mapping[str, str] = {}
    """The reasons for which a roll may cost it, each with how the players hear of that."""

    @property
    def plural(self) -> str:
        return f"{self.name}s"

    def counted(self, points: int) -> str:
        return counted(points, self.name)

    def starting(self, sheet: Sheet, *, pc: bool) -> int:
        return min(sheet.counters.get(self.key, self.pc_starts_with if pc else 0), self.most)


class HouseRule(Value, frozen=True):
    values: tuple[str, ...]
    """The default comes first."""
    meaning: str


class RollKind(Value, frozen=True):
    """How the rolls that are made for one purpose are told and treated."""

    verb: str = ""
    """What the log says that the roller does."""
    is_attempt: bool = False
    """It is made to get something done, so the players hear of it and the figures count it."""
    amendable: bool = False
    heals: str = ""
    """The track from which a success takes a point. Its target comes from the true damage."""
    aside: bool = False
    """It is made on the way to something else, so it is nobody's latest roll."""
    outcomes: tuple[str, str] | None = None
    """For one about the thing that its dice are labelled with: what success and failure say."""
    against_death: bool = False
    """The dying make one on each of their turns."""


class Defence(Value, frozen=True):
    """A way to meet an attack, other than the usual one."""

    active: bool = False
    """It spends the defender's action, and they may name its pool."""
    by_one: str = ""
    """The keyword that gives it to only some of an attack's targets."""


class Stat(Value, frozen=True):
    """One line of a sheet, as it is shown and as it is named in a pool."""

    name: str
    dice: str = ""
    remark: str = ""
    under: str = ""
    """The name of the broader rating that it falls under."""
    short: str = ""
    """Its name where room is scarce."""
    typed: str = ""
    """How to name it in a pool, if its name alone would not do."""
    in_use: bool = False


class Section(Value, frozen=True):
    """A titled part of a sheet."""

    title: str
    stats: tuple[Stat, ...]
    one_a_line: bool = False
    """Where there is room."""
    role: Role = "dim"
