"""Exact distributions, as whole-number weights."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from math import inf, lcm
from operator import add, sub

from gmdesk.base.errors import Refusal
from gmdesk.base.values import Value

_MAX_BITS = 12_000
"""Python will not write out a fraction whose parts are much longer."""
_COSTLY_ODDS = "These odds are too costly to work out exactly. It can still be rolled."
ENDLESS_ODDS = (
    "Dice with no highest total are too costly to work out exactly when they are combined like"
    " this. It can still be rolled."
)


class TooCostly(Refusal):
    def __init__(self, message: str = _COSTLY_ODDS) -> None:
        super().__init__(message)


class Effort:
    """Steps that a calculation may still take. Counted, not timed, so the answer never varies."""

    QUICK = 60_000
    """While typing: a few milliseconds."""
    PATIENT = 1_500_000
    """When asked for: a fraction of a second."""

    def __init__(self, steps: int = PATIENT, refusal: str = _COSTLY_ODDS) -> None:
        self._left = steps
        self._refusal = refusal

    def spend(self, steps: int, size: int = 0) -> None:
        """Call before the work. `size` is the largest weight: long numbers multiply slowly."""
        self._left -= steps * (1 + size.bit_length() // 256) ** 2
        if self._left < 0 or size.bit_length() > _MAX_BITS:
            raise TooCostly(self._refusal)


class Spread(Value, frozen=True):
    weights: dict[int, int]
    """Each total that can come up, and in how many of the `ways`."""
    ways: int

    @staticmethod
    def certain(value: int) -> "Spread":
        return Spread({value: 1}, 1)

    @staticmethod
    def of_chances(chances: Mapping[int, Fraction], effort: Effort) -> "Spread":
        ways = lcm(*(chance.denominator for chance in chances.values()))
        effort.spend(20 * len(chances), ways)
        return Spread({total: int(each * ways) for total, each in chances.items() if each}, ways)

    @staticmethod
    def even(count: int, faces: Sequence[int], effort: Effort) -> "Spread":
        """Plain dice whose faces are consecutive numbers, by running sums."""
        sides = len(faces)
        effort.spend(count * (count + 1) * sides // 4, 1 << count * sides.bit_length() // 4)
        weights = [1] * sides
        for _ in range(count - 1):
            running = list(accumulate(weights + [0] * (sides - 1)))
            weights = list(map(sub, running, [0] * sides + running))
        return Spread(dict(enumerate(weights, count * faces[0])), sides**count)

    def mean(self) -> Fraction:
        return Fraction(sum(value * weight for value, weight in self.weights.items()), self.ways)

    def chance(self, holds: Callable[[int], bool]) -> Fraction:
        return Fraction(sum(w for value, w in self.weights.items() if holds(value)), self.ways)

    def reaching(self, levels: range) -> list[int]:
        """The weight at or above each level."""
        first = sum(weight for value, weight in self.weights.items() if value >= levels.start)
        passed = (self.weights.get(level, 0) for level in levels)
        return list(accumulate(passed, sub, initial=first))[:-1]

    def mapped(self, change: Callable[[int], int]) -> "Spread":
        weights: dict[int, int] = defaultdict(int)
        for value, weight in self.weights.items():
            weights[change(value)] += weight
        return Spread(weights, self.ways)

    def joined(
        self, other: "Spread", effort: Effort, operate: Callable[[int, int], int] = add
    ) -> "Spread":
        ways = self.ways * other.ways
        effort.spend(len(self.weights) * len(other.weights), ways)
        if operate is add and len(self.weights) == 1:
            ((start, times),) = self.weights.items()
            return Spread({start + b: times * weight for b, weight in other.weights.items()}, ways)
        weights: dict[int, int] = {}
        own, so_far = self.weights.items(), weights.get
        adds = operate is add  # The usual case is spared a call for each pair.
        for b, b_weight in other.weights.items():
            for a, a_weight in own:
                total = a + b if adds else operate(a, b)
                weights[total] = so_far(total, 0) + a_weight * b_weight
        return Spread(weights, ways)

    def repeating(self, again_from: int, cap: int, effort: Effort) -> "Spread":
        """Rolled again and added while it shows `again_from` or more. Exact below `cap`."""
        ending = {value: w for value, w in self.weights.items() if value < again_from}
        again = {value: w for value, w in self.weights.items() if value >= again_from}
        throw = Throw(Spread(ending, self.ways), Spread(again, self.ways))
        return throw.followed_by(throw, cap, effort)


class Throw(Value, frozen=True):
    """What one throw of a die is worth, in two parts with the same `ways`."""

    ending: Spread
    exploding: Spread
    """None of these is below 0."""

    def followed_by(self, later: "Throw", cap: float, effort: Effort) -> Spread:
        """The whole die, if it explodes into throws like `later`. Exact below `cap`."""
        if not self.exploding.weights:
            return self.ending
        rest = later.to_the_end(cap - min(self.exploding.weights), effort)
        whole = self.exploding.joined(rest, effort)
        for value, weight in self.ending.weights.items():
            whole.weights[value] = whole.weights.get(value, 0) + weight * rest.ways
        return whole

    @property
    def steps(self) -> Spread:
        """The explosions that add something. Any other is as good as a reroll."""
        weights = self.exploding.weights
        adding = {value: weight for value, weight in weights.items() if value}
        return Spread(adding, self.exploding.ways - weights.get(0, 0))

    def to_the_end(self, cap: float, effort: Effort) -> Spread:
        steps, endings = self.steps, self.ending.weights
        if not steps.weights:
            return Spread(endings, steps.ways)
        if cap == inf:
            raise TooCostly(ENDLESS_ODDS)
        lowest = min(endings, default=0)
        room = max(int(cap) - lowest, 0)
        depth = -(-room // min(steps.weights))
        effort.spend(room, 1 << min(depth * steps.ways.bit_length() // 2, 100_000))
        ways = steps.ways**depth
        totals: dict[int, int] = defaultdict(int)
        reached = defaultdict(int, {0: ways})
        for subtotal in range(room):
            if weight := reached.get(subtotal, 0) // steps.ways:
                effort.spend(len(steps.weights) + len(endings), ways)
                for value, own in steps.weights.items():
                    reached[subtotal + value] += weight * own
                for value, own in endings.items():
                    totals[subtotal + value] += weight * own
        if beyond := ways - sum(totals.values()):
            totals[lowest + room] += beyond
        return Spread(totals, ways)
