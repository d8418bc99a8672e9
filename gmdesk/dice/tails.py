"""Exact sums over every total of dice that have no highest one.

Past some total, the chances of exploding dice obey a linear recurrence: for a `d6!`, six totals
later is a sixth as likely. Sums and products of such chances obey one too, and a series that
does is fixed by its first few terms.
"""

from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import accumulate
from math import gcd, lcm
from operator import mul, sub

from gmdesk.base.values import Value
from gmdesk.dice.spread import Effort, Spread

_STEPS_FOR_A_FRACTION = 20


class Tail(Value, frozen=True):
    """A recurrence, known by its roots. Those need not be rational, but their power sums are."""

    after: int
    """It holds for the totals above this."""
    period: int = 1
    """It links totals that are this far apart."""
    order: int = 0
    power_sum: Callable[[int], Fraction] = lambda power: Fraction(0)
    """Of its `order` roots, for a power that is a multiple of the period."""

    @staticmethod
    def of_die(after: int, steps: Spread, effort: Effort) -> "Tail":
        """`steps` is what an explosion may add."""
        period = gcd(*steps.weights)
        chances = {step // period: Fraction(w, steps.ways) for step, w in steps.weights.items()}
        sums = [Fraction(0)]

        def power_sum(power: int) -> Fraction:
            for n in range(len(sums), power // period + 1):
                effort.spend(_STEPS_FOR_A_FRACTION * len(chances), sums[-1].denominator)
                earlier = (each * sums[n - step] for step, each in chances.items() if step < n)
                sums.append(sum(earlier, n * chances.get(n, Fraction(0))))
            return sums[power // period]

        return Tail(after, period, max(chances), power_sum)

    def plus(self, other: "Tail") -> "Tail":
        """For the sum of two rolls."""
        return Tail(
            self.after + other.after,
            lcm(self.period, other.period),
            self.order + other.order,
            lambda power: self.power_sum(power) + other.power_sum(power),
        )

    def added(self, count: int) -> "Tail":
        """As `plus`, for rolls that are alike."""
        after, order = self.after * count, self.order * count
        return Tail(after, self.period, order, lambda power: self.power_sum(power) * count)

    def both(self, other: "Tail") -> "Tail":
        """For the product of two chances at each total."""
        return Tail(
            max(self.after, other.after),
            lcm(self.period, other.period),
            self.order * other.order,
            lambda power: self.power_sum(power) * other.power_sum(power),
        )

    def either(self, other: "Tail") -> "Tail":
        """For any mix of two chances and their product, such as that of the higher roll."""
        return Tail(
            max(self.after, other.after),
            lcm(self.period, other.period),
            (self.order + 1) * (other.order + 1) - 1,
            lambda power: (self.power_sum(power) + 1) * (other.power_sum(power) + 1) - 1,
        )

    def any_of(self, count: int) -> "Tail":
        """As `either`, for rolls that are alike, whose products are far fewer."""
        powers = range(1, count + 1)

        def power_sum(power: int) -> Fraction:
            one = self.power_sum(power)
            return sum((one**n for n in powers), Fraction(0))

        return Tail(self.after, self.period, sum(self.order**n for n in powers), power_sum)

    def times(self, factor: int) -> "Tail":
        after, period = (self.after + 1) * factor, self.period * factor
        return Tail(after, period, self.order, lambda power: self.power_sum(power // factor))

    def over(self, divisor: int) -> "Tail":
        after = self.after // divisor + 1
        return Tail(after, self.period, self.order, lambda power: self.power_sum(power * divisor))

    def levels(self, lowest: int, effort: Effort) -> range:
        """The totals, from `lowest` up, whose terms fix a series."""
        stop = max(lowest, self.after + 1) + self.period * self.order
        effort.spend(stop - lowest + _STEPS_FOR_A_FRACTION * self.order**2)
        return range(lowest, stop)

    def sums(self, series: Iterable[list[int]], effort: Effort) -> list[Fraction]:
        """Of each endless series, given its terms at the `levels`."""
        powers = [self.power_sum(n * self.period) for n in range(1, self.order + 1)]
        # Newton's identities give the recurrence's coefficients.
        recurrence = [Fraction(1)]
        for n in range(1, self.order + 1):
            effort.spend(_STEPS_FOR_A_FRACTION * n, powers[n - 1].denominator)
            pairs = zip(reversed(recurrence), powers, strict=False)
            recurrence.append(-sum((a * b for a, b in pairs), Fraction(0)) / n)
        *shares, whole = accumulate(recurrence)
        found = []
        for terms in series:
            effort.spend(_STEPS_FOR_A_FRACTION * self.order, max(terms, default=0))
            head = len(terms) - self.period * self.order
            blocks = (
                sum(terms[at : at + self.period]) for at in range(head, len(terms), self.period)
            )
            tail = sum(block * share for block, share in zip(blocks, shares[::-1], strict=True))
            found.append(sum(terms[:head]) + tail / whole)
        return found

    def differences(
        self, own: Spread, other: Spread, levels: range, wanted: range, effort: Effort
    ) -> Spread:
        """`own` less `other`, whose chances this links. The ends of `wanted` take all beyond."""
        ways = own.ways * other.ways
        effort.spend(len(levels) * len(wanted), ways)
        weights = [other.weights.get(level, 0) for level in levels]
        reaching = own.reaching(range(levels.start + wanted.start, levels.stop + wanted.stop))
        series = (list(map(mul, weights, reaching[shift:])) for shift in range(1, len(wanted)))
        at_least = [
            own.chance(lambda _: True),
            *(each / ways for each in self.sums(series, effort)),
        ]
        chances = map(sub, at_least, [*at_least[1:], 0])
        return Spread.of_chances(dict(zip(wanted, chances, strict=True)), effort)
