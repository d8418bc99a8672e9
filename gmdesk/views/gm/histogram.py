"""The shape of a pool's totals, drawn in text."""

from math import ceil

from gmdesk.dice import Effort
from gmdesk.engine.rolls import odds
from gmdesk.engine.rolls.pool import Pool

_BARS = " ▁▂▃▄▅▆▇█"
_ROWS = 3
_COLUMNS = 24


def histogram(pool: Pool, effort: Effort) -> list[str]:
    """A few rows of bars, one column for each total or band of totals."""
    found = odds.reach(pool, effort)
    if found.least is None or found.least == found.most:
        return []
    top = found.most if found.most is not None else found.least + 4 * ceil(found.mean - found.least)
    band = ceil((top - found.least + 1) / _COLUMNS)
    starts = range(found.least, top + 1, band)
    weights = [0] * len(starts)
    for total, weight in odds.totals(pool, effort, top).weights.items():
        weights[(min(total, top) - found.least) // band] += weight
    labels = [str(start) for start in starts]
    labels[-1] += "+" * (found.most is None)
    heights = [-(-weight * _ROWS * 8 // max(weights)) for weight in weights]
    rows = [
        "".join(_BARS[min(max(height - row * 8, 0), 8)] * 2 + " " for height in heights).rstrip()
        for row in reversed(range(_ROWS))
    ]
    every = ceil((max(map(len, labels[:-1])) + 1) / 3)
    return [*rows, "".join(label.ljust(3 * every) for label in labels[::every]).rstrip()]
