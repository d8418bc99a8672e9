"""Damage on a game's tracks: how a blow divides among them, and what it does to a character."""

from collections.abc import Iterable, Sequence
from typing import Literal

from gmdesk.base.values import Value

Status = Literal["ok", "knocked-out", "stable", "dying", "dead"]
EVERY_TYPE = "all"
"""Stands for a type of damage in `resist all`."""
STATUSES: tuple[Status, ...] = ("ok", "knocked-out", "stable", "dying", "dead")
"""From the best to the worst."""


def in_words(status: Status) -> str:
    """`knocked out`, where JSON and saves have `knocked-out`."""
    return status.replace("-", " ")


class Damage(dict[str, int]):
    """Points by the key of their track. It holds no zeros, and is never changed once made."""

    __slots__ = ()

    def __missing__(self, track: str) -> int:
        return 0

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __add__(self, other: "Damage") -> "Damage":
        total = Damage(self)
        for track, points in other.items():
            total[track] += points
        return total

    def __sub__(self, other: "Damage") -> "Damage":
        return Damage({track: n - other[track] for track, n in self.items() if n > other[track]})

    @property
    def total(self) -> int:
        return sum(self.values())

    def less(self, points: int, tracks: Sequence[str]) -> "Damage":
        """Takes points off these tracks, the last and gravest first."""
        left = Damage(self)
        for track in reversed(tracks):
            held = left.pop(track, 0)
            if held > points:
                left[track] = held - points
                break
            points -= held
        return left


NO_DAMAGE = Damage()


class DamagePart(Value, frozen=True):
    dice: str
    """`2d6+3`, or a plain number."""
    type: str = ""
    """One of its game's `damage_types`, or the key of a track."""


def parts_text(parts: Iterable[DamagePart]) -> str:
    """`2d6+3 slashing + 1d4 fire`."""
    return " + ".join(f"{part.dice} {part.type}".strip() for part in parts)


class DamageStep(Value, frozen=True, tag=True):
    """The step of an action, or of an effect, that deals damage."""

    parts: tuple[DamagePart, ...]
    halved: bool = False
    qualities: tuple[str, ...] = ()
    """What the damage is, to get past a resistance: `magical`."""
    armor: bool = False
    """The target's armor counts against it."""
    by_margin: bool = False
    """The margin of the hit is damage too."""
    stated: bool = False
    """The GM gave it, in place of the sheet's."""


class HealStep(Value, frozen=True, tag=True):
    """The step of an action, or of an effect, that heals."""

    amount: DamagePart


class Resistance(Value, frozen=True):
    """How one type of damage fares against one character."""

    type: str = ""
    immune: bool = False
    resistant: bool = False
    vulnerable: bool = False

    def of(self, points: int) -> int:
        """Resistance rounds down before vulnerability doubles."""
        if self.immune:
            return 0
        halved = max(points, 0) // 2 if self.resistant else max(points, 0)
        return halved * 2 if self.vulnerable else halved

    def __str__(self) -> str:
        """Empty if the damage is taken as it is."""
        if self.immune:
            return "immune"
        levels = {"resistant": self.resistant, "vulnerable": self.vulnerable}
        return " and ".join(level for level, applies in levels.items() if applies)


class Impact(Value, frozen=True):
    """What a target's armor and resistances make of a damage roll."""

    tracks: tuple[str, ...]
    """Damage of no one kind is shared among these, and the first takes any odd point."""
    kind: str = ""
    """One track's key, or empty for them all. So too `armor_kind`."""
    armor: int = 0
    armor_kind: str = ""
    margin_hurts: bool = False
    """The margin of the hit is damage too, of no one kind."""
    resistances: tuple[Resistance, ...] = ()
    """In a game with types of damage, one for each type. A term's label is then its type."""
    halved: bool = False
    """A hit deals only half."""

    def resistance(self, type_: str) -> Resistance:
        return next((each for each in self.resistances if each.type == type_), Resistance())

    def resisted(self, parts: Iterable[tuple[int, str]]) -> tuple[int, str]:
        """What is left of some points with their types, and the arithmetic if there is any.

        Points of one type are added up before any halving: `7 piercing, resistant: 3 + 2 fire`.
        """
        by_type: dict[str, int] = {}
        for points, type_ in parts:
            by_type[type_] = by_type.get(type_, 0) + max(points, 0)
        total, sums = 0, []
        for type_, points in by_type.items():
            met = self.resistance(type_)
            total += met.of(points)
            part = f"{points} {type_}".strip()
            sums.append(f"{part}, {met}: {met.of(points)}" if str(met) else part)
        workings = " + ".join(sums)
        return total, "" if workings == str(total) else workings

    def dealt(self, points: int, margin: int = 0) -> Damage:
        """By track, after armor. Any resistance has been applied to the `points` already."""
        damage = self.before_armor(points, margin)
        return damage.less(self.armor, self.armored) if self.armor else damage

    def before_armor(self, points: int, margin: int) -> Damage:
        points = max(points, 0)
        shared = (margin if self.margin_hurts else 0) + (0 if self.kind else points)
        each, odd = divmod(shared, len(self.tracks))
        damage = Damage()
        for index, track in enumerate(self.tracks):
            if own := each + (index < odd) + (points if track == self.kind else 0):
                damage[track] = own
        return damage

    @property
    def armored(self) -> tuple[str, ...]:
        return (self.armor_kind,) if self.armor_kind else self.tracks


class Survival(Value, frozen=True):
    """What keeps someone alive, in a game where their damage does not say it all."""

    temporary: int = 0
    """Points that are lost before any of their own."""
    fall: Status = "ok"
    """What the rules have made of their fall, if they are down."""
    successes: int = 0
    failures: int = 0
    """This and `successes` count their rolls against death."""
    spared: bool = False
    """A blow that fells them is not to kill them."""
    wakes_at: int = 0
    """The time on the game clock at which they get up by themselves, once that is known."""


class Health(Value, frozen=True):
    damage: Damage = NO_DAMAGE
    survival: Survival = Survival()


class Life(Value, frozen=True):
    points: int
    lethal_track: str = ""
    withstood: int | None = None
    """Damage that they stand up to, though it reaches their points."""
    falls_to: Status = "knocked-out"
    killed: bool = False
    """They are dead, whatever their damage."""

    @property
    def falls_at(self) -> int:
        """The damage, on all tracks together, that fells them."""
        return self.points if self.withstood is None else max(self.points, self.withstood + 1)

    def status(self, damage: Damage) -> Status:
        return self.status_at(damage.total, damage[self.lethal_track])

    def status_at(self, total: int, lethal: int) -> Status:
        """By their damage on all tracks together, and on the lethal one."""
        if self.killed or (self.lethal_track and lethal >= self.points):
            return "dead"
        return self.falls_to if total >= self.falls_at else "ok"
