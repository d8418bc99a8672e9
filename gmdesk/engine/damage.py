"""Damage on a game's tracks: how a blow divides among them, and what it does to a character."""

from collections.abc import Sequence
from typing import Literal

from gmdesk.base.values import Value

Status = Literal["ok", "knocked-out", "stable", "dying", "dead"]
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


class Impact(Value, frozen=True):
    """How a damage roll turns into damage. A kind is one track's key, or empty for them all."""

    tracks: tuple[str, ...]
    """Damage of no one kind is shared among these, and the first takes any odd point."""
    kind: str = ""
    armor: int = 0
    armor_kind: str = ""
    margin_hurts: bool = False
    """The margin of the hit is damage too, of no one kind."""

    def dealt(self, rolled: int, margin: int = 0) -> Damage:
        rolled = max(rolled, 0)
        shared = (margin if self.margin_hurts else 0) + (0 if self.kind else rolled)
        each, odd = divmod(shared, len(self.tracks))
        damage = Damage()
        for index, track in enumerate(self.tracks):
            if points := each + (index < odd) + (rolled if track == self.kind else 0):
                damage[track] = points
        if not self.armor:
            return damage
        return damage.less(self.armor, (self.armor_kind,) if self.armor_kind else self.tracks)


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

    def status(self, damage: Damage) -> Status:
        if self.killed or (self.lethal_track and damage[self.lethal_track] >= self.points):
            return "dead"
        falls_at = self.points if self.withstood is None else max(self.points, self.withstood + 1)
        return self.falls_to if damage.total >= falls_at else "ok"
