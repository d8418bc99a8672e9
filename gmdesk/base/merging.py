"""Merging two edits of one text by its lines, in time that grows with its length."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

_MAX_PAIRS = 2_500
"""difflib may compare every line with every other, so it is given only so many pairs."""


def merge(base: str, ours: str, theirs: str) -> str:
    """Every line that either side wrote is kept, so a line that both changed appears twice.

    A line of `base` goes only if one side removed or rewrote it.
    """
    if theirs in (base, ours):
        return ours
    if ours == base:
        return theirs
    lines = base.split("\n")
    we_kept, we_added = _changes(lines, ours.split("\n"))
    they_kept, they_added = _changes(lines, theirs.split("\n"))
    merged: list[str] = []
    for index in range(len(lines) + 1):
        if index in they_added or index in we_added:
            merged += _both(they_added[index], we_added[index])
        if index in we_kept and index in they_kept:
            merged.append(lines[index])
    return "\n".join(merged)


def row_after_change(row: int, before: str, after: str) -> int:
    """Where a line has gone to, or the nearest to where it was."""
    for old, new in _stretches(before.split("\n"), after.split("\n")):
        if row == old.stop:
            return new.stop
        if row < old.stop:
            return max(min(new.start + row - old.start, new.stop - 1), 0)
    return row


def _changes(base: list[str], edited: list[str]) -> tuple[set[int], dict[int, list[str]]]:
    """Which lines of `base` remain, and the new lines that come before each."""
    kept: set[int] = set()
    added: dict[int, list[str]] = defaultdict(list)
    for old, new in _stretches(base, edited):
        if new:
            added[old.start] = edited[new.start : new.stop]
        kept.add(old.stop)
    return kept - {len(base)}, added


def _both(first: list[str], second: list[str]) -> Iterator[str]:
    """What both sides added in one place, with the lines that they share given once."""
    for one, other in _stretches(first, second):
        yield from first[one.start : one.stop]
        yield from second[other.start : other.stop]
        yield from first[one.stop : one.stop + 1]


def _stretches(a: list[str], b: list[str]) -> Iterator[tuple[range, range]]:
    """What each has of its own before every line that they share, and before their end."""
    i = j = 0
    for x, y in (*_shared(a, b), (len(a), len(b))):
        yield range(i, x), range(j, y)
        i, j = x + 1, y + 1


def _shared(a: list[str], b: list[str]) -> Iterator[tuple[int, int]]:
    """The places of the lines that both have, in order. Those that occur once mark the way."""
    i = j = 0
    for x, y in (*_landmarks(a, b), (len(a), len(b))):
        yield from ((i + m, j + n) for m, n in _shared_between(a[i:x], b[j:y]))
        if x < len(a):
            yield x, y
        i, j = x + 1, y + 1


def _landmarks(a: Sequence[str], b: Sequence[str]) -> list[tuple[int, int]]:
    """The longest run, in the same order on both sides, of lines that each has just once."""
    in_a, in_b = Counter(a), Counter(b)
    places = {line: y for y, line in enumerate(b) if in_a[line] == in_b[line] == 1}
    ends: list[int] = []
    before: dict[int, int] = {}
    for y in (places[line] for line in a if line in places):
        length = bisect(ends, y)
        before[y] = ends[length - 1] if length else -1
        ends[length : length + 1] = [y]
    where = {line: x for x, line in enumerate(a)}
    run, y = [], ends[-1] if ends else -1
    while y >= 0:
        run.append((where[b[y]], y))
        y = before[y]
    return run[::-1]


def _shared_between(a: list[str], b: list[str]) -> Iterator[tuple[int, int]]:
    start = 0
    while start < min(len(a), len(b)) and a[start] == b[start]:
        start += 1
    end = 0
    while end < min(len(a), len(b)) - start and a[-1 - end] == b[-1 - end]:
        end += 1
    yield from ((n, n) for n in range(start))
    middle = a[start : len(a) - end], b[start : len(b) - end]
    if 0 < len(middle[0]) * len(middle[1]) <= _MAX_PAIRS:
        for x, y, size in SequenceMatcher(None, *middle, autojunk=False).get_matching_blocks():
            yield from ((start + x + n, start + y + n) for n in range(size))
    yield from ((len(a) - n, len(b) - n) for n in range(end, 0, -1))
