"""The notebook's lines, and how two edits of them are merged."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher

from gmdesk.base.values import Value


class NotebookLine(Value, frozen=True):
    """The notebook is kept line by line, so that most of a damaged one can be saved."""

    text: str


def text_of(lines: Iterable[NotebookLine]) -> str:
    return "\n".join(line.text for line in lines)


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
    for change, start, stop, new_start, new_stop in SequenceMatcher(a=base, b=edited).get_opcodes():
        if change == "equal":
            kept.update(range(start, stop))
        else:
            added[start] = edited[new_start:new_stop]
    return kept, added


def _both(first: list[str], second: list[str]) -> Iterator[str]:
    """What both sides added in one place, with the lines that they share given once."""
    differences = SequenceMatcher(a=first, b=second).get_opcodes()
    for change, start, stop, new_start, new_stop in differences:
        yield from first[start:stop]
        if change != "equal":
            yield from second[new_start:new_stop]
