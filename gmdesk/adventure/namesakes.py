"""Unique names for scenes and tables that share a title."""

from collections import Counter
from collections.abc import Sequence

from gmdesk.base.text import fold


def told_apart(names: Sequence[tuple[str, str]]) -> list[str]:
    """Unique names for (name, place) pairs: namesakes gain their place, then a number."""
    namesakes = Counter(fold(name) for name, _ in names)
    return numbered(
        [
            f"{name} ({place})" if namesakes[fold(name)] > 1 and place != name else name
            for name, place in names
        ],
        " ",
    )


def numbered(names: Sequence[str], joint: str) -> list[str]:
    """The names, with a number after each that repeats an earlier one."""
    taken = {fold(name) for name in names}
    seen: Counter[str] = Counter()
    unique = []
    for name in names:
        key = fold(name)
        seen[key] += 1
        while seen[key] > 1 and f"{key}{joint}{seen[key]}" in taken:
            seen[key] += 1
        unique.append(name if seen[key] == 1 else f"{name}{joint}{seen[key]}")
    return unique
