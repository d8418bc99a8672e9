"""The odds of keeping the best or the worst of several rolls."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import comb, prod

from gmdesk.dice.spread import Effort, Spread

Worth = Callable[[int], int]
"""What a kept roll adds to the total."""


def among_alike(
    die: Spread, count: int, kept: int, highest: bool, score: Worth, effort: Effort
) -> Spread:
    """Faces are dealt out from the kept end."""
    effort.spend(count, 1 << min(count * die.ways.bit_length() // 8, 100_000))
    ways, others = die.ways**count, die.ways
    finished: dict[int, int] = defaultdict(int)
    dealt = {(0, 0): 1}
    for face in sorted(die.weights, reverse=highest):
        weight, value = die.weights[face], score(face)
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


def among_unlike(
    rolls: Sequence[Spread], kept: int, highest: bool, score: Worth, effort: Effort
) -> Spread:
    """Takes each total in turn as the last one kept, from the kept end.

    That is so when fewer than `kept` rolls beat it, but not when fewer than `kept` reach it. Either
    way, the places that are left over are filled with that total.
    """
    ways = prod(roll.ways for roll in rolls)
    better: list[dict[int, int]] = [defaultdict(int) for _ in rolls]
    rest = [roll.ways for roll in rolls]
    totals: dict[int, int] = defaultdict(int)
    beaten = _few_better(better, rest, kept, ways, effort)
    for last in sorted({total for roll in rolls for total in roll.weights}, reverse=highest):
        value = score(last)
        for index, roll in enumerate(rolls):
            if weight := roll.weights.get(last):
                better[index][value] += weight
                rest[index] -= weight
        reached = _few_better(better, rest, kept, ways, effort)
        for sign, by_count in ((1, beaten), (-1, reached)):
            for count, sums in enumerate(by_count):
                filled = (kept - count) * value
                for subtotal, weight in sums.items():
                    totals[subtotal + filled] += sign * weight
        beaten = reached
    return Spread({total: weight for total, weight in totals.items() if weight}, ways)


def _few_better(
    better: list[dict[int, int]], rest: list[int], kept: int, ways: int, effort: Effort
) -> list[dict[int, int]]:
    """For each count below `kept`, the weights of the sums of exactly so many better rolls."""
    by_count: list[dict[int, int]] = [{0: 1}, *({} for _ in range(kept - 1))]
    for own, otherwise in zip(better, rest, strict=True):
        effort.spend(kept * 3 + sum(map(len, by_count[:-1])) * (len(own) + 2), ways)
        for count in reversed(range(kept)):
            sums = {subtotal: weight * otherwise for subtotal, weight in by_count[count].items()}
            for subtotal, before in by_count[count - 1].items() if count else ():
                for value, weight in own.items():
                    sums[subtotal + value] = sums.get(subtotal + value, 0) + before * weight
            by_count[count] = sums
    return by_count


def kept_reaching(
    rolls: Sequence[Spread], kept: int, highest: bool, levels: range, effort: Effort
) -> Iterator[int]:
    """For each level, how many of the kept rolls reach it, summed over all the ways."""
    count, ways = len(rolls), prod(roll.ways for roll in rolls)
    effort.spend(len(levels) * count * (count + 3) // 2, ways)
    passed_over = 0 if highest else count - kept
    for reaching in zip(*(roll.reaching(levels) for roll in rolls), strict=True):
        by_count = [1]
        for roll, weight in zip(rolls, reaching, strict=True):
            pairs = zip([*by_count, 0], [0, *by_count], strict=True)
            by_count = [same * (roll.ways - weight) + fewer * weight for same, fewer in pairs]
        yield sum(min(n, kept) * weight for n, weight in enumerate(by_count[passed_over:]))
