"""Exact distributions, as whole-number weights."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import accumulate
from math import comb
from operator import add, sub

from gmdesk.base.errors import Refusal
from gmdesk.base.values import Value

_MOST_BITS = 12_000
"""Python will not write out a fraction whose parts are much longer."""
_COSTLY_ODDS = "These odds are too costly to work out exactly. It can still be rolled."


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
        if self._left < 0 or size.bit_length() > _MOST_BITS:
            raise TooCostly(self._refusal)


class Spread(Value, frozen=True):
    weights: dict[int, int]
    """Each total that can come up, and in how many of the `ways`."""
    ways: int

    @staticmethod
    def certain(value: int) -> "Spread":
        return Spread({value: 1}, 1)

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
        weights: dict[int, int] = {}
        own, so_far = self.weights.items(), weights.get
        for b, b_weight in other.weights.items():
            for a, a_weight in own:
                total = operate(a, b)
                weights[total] = so_far(total, 0) + a_weight * b_weight
        return Spread(weights, ways)

    def repeating(self, again_from: int, cap: int, effort: Effort) -> "Spread":
        """Rolled again and added while it shows `again_from` or more. Totals stop at `cap`."""
        finished: dict[int, int] = defaultdict(int)
        rolling, ways = {0: 1}, 1
        while rolling:
            ways *= self.ways
            effort.spend(len(rolling) * len(self.weights) + len(finished), ways)
            for total in finished:
                finished[total] *= self.ways
            so_far, rolling = rolling, defaultdict(int)
            for subtotal, before in so_far.items():
                for value, weight in self.weights.items():
                    total = subtotal + value
                    if total < cap and value >= again_from:
                        rolling[total] += before * weight
                    else:
                        finished[min(total, max(cap, value))] += before * weight
        return Spread(finished, ways)

    def kept(self, count: int, kept: int, highest: bool, effort: Effort) -> "Spread":
        """The best or worst `kept` of `count` such dice: faces are dealt out from the kept end."""
        effort.spend(count, 1 << min(count * self.ways.bit_length() // 8, 100_000))
        ways, others = self.ways**count, self.ways
        finished: dict[int, int] = defaultdict(int)
        dealt = {(0, 0): 1}
        for value in sorted(self.weights, reverse=highest):
            weight = self.weights[value]
            others -= weight
            effort.spend(len(dealt) * kept * 6, ways)
            so_far, dealt = dealt, defaultdict(int)
            for (used, subtotal), before in so_far.items():
                free, wanted = count - used, kept - used
                filling = (weight + others) ** free
                for showing in range(wanted):
                    chosen = comb(free, showing) * weight**showing
                    filling -= chosen * others ** (free - showing)
                    dealt[used + showing, subtotal + showing * value] += before * chosen
                if filling:
                    finished[subtotal + wanted * value] += before * filling
        return Spread(finished, ways)
