"""Merging two edits of one text, line by line."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher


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
        merged += _both(they_added[index], we_added[index])
        if index in we_kept and index in they_kept:
            merged.append(lines[index])
    return "\n".join(merged)


def _changes(base: list[str], edited: list[str]) -> tuple[set[int], dict[int, list[str]]]:
    """Which lines of `base` remain, and the new lines that come before each."""
    kept: set[int] = set()
    added: dict[int, list[str]] = defaultdict(list)
    for change, start, stop, new_start, new_stop in _compare(base, edited):
        if change == "equal":
            kept.update(range(start, stop))
        else:
            added[start] = edited[new_start:new_stop]
    return kept, added


def _both(first: list[str], second: list[str]) -> Iterator[str]:
    """What both sides added in one place, with the lines that they share given once."""
    for change, start, stop, new_start, new_stop in _compare(first, second):
        yield from first[start:stop]
        if change != "equal":
            yield from second[new_start:new_stop]


def _compare(old: list[str], new: list[str]) -> Sequence[tuple[str, int, int, int, int]]:
    return SequenceMatcher(None, old, new).get_opcodes()
