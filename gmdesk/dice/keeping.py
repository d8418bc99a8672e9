"""The odds of keeping the best or the worst of several rolls."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import comb, isqrt, prod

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
    if kept == 1:
        # The commonest case by far: a face is kept when no die beats it, and not all fall short.
        effort.spend(len(die.weights), ways)
        for face in sorted(die.weights, reverse=highest):
            reaching, others = others**count, others - die.weights[face]
            finished[score(face)] += reaching - others**count
        return Spread(finished, ways)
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

    The weights of a run of sums are packed into one long number, `width` bytes for each, so that
    one multiplication adds up two rolls.
    """
    ways = prod(roll.ways for roll in rolls)
    order = sorted(set().union(*(roll.weights for roll in rolls)), reverse=highest)
    effort.spend(len(order) * len(rolls) * kept, ways)
    if kept == 1:
        return _best(rolls, order, ways).mapped(score)
    scores = list(map(score, order))
    least, width = min(scores), ways.bit_length() // 8 + 1
    length = (kept * (max(scores) - least) + 1) * width
    # One packed number times another, which keeping two never needs, is the slow step.
    slowness = isqrt(length) if kept > 2 else 1 + width // 8
    effort.spend(length // width + len(order) * len(rolls) * kept * (length * slowness // 400))
    better, rest = [0] * len(rolls), [roll.ways for roll in rolls]
    packed, beaten = 0, [ways] + [0] * (kept - 1)
    counts = range(kept - 1, 0, -1)
    for last, value in zip(order, scores, strict=True):
        shift = 8 * width * (value - least)
        # For each count below `kept`, the sums of exactly so many rolls that reach `last`.
        reached = [1] + [0] * (kept - 1)
        for index, roll in enumerate(rolls):
            if weight := roll.weights.get(last):
                better[index] += weight << shift
                rest[index] -= weight
            for count in counts:
                reached[count] = reached[count] * rest[index] + reached[count - 1] * better[index]
            reached[0] *= rest[index]
        for count in range(kept):
            packed += (beaten[count] - reached[count]) << shift * (kept - count)
        beaten = reached
    data = packed.to_bytes(length, "little")
    weights = (int.from_bytes(data[at : at + width], "little") for at in range(0, length, width))
    return Spread({total: w for total, w in enumerate(weights, kept * least) if w}, ways)


def _best(rolls: Sequence[Spread], order: list[int], ways: int) -> Spread:
    """The one that comes first in `order`."""
    weights = {}
    rest, no_better = [roll.ways for roll in rolls], ways
    for total in order:
        rest = [left - roll.weights.get(total, 0) for left, roll in zip(rest, rolls, strict=True)]
        worse = prod(rest)
        if no_better > worse:
            weights[total] = no_better - worse
        no_better = worse
    return Spread(weights, ways)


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
