"""Telling when two stat blocks stand side by side, as in text copied from a printed page."""

import re

from gmdesk.statblock.lines import Line
from gmdesk.statblock.tokens import (
    scan,
)
from gmdesk.statblock.vocabulary import Vocabulary

_GUTTER = re.compile(r"\s{3,}|\t|\|")
_NEAR = 12
"""One column's stats may stand this many lines above or below the other's."""


def side_by_side(lines: list[Line], vocab: Vocabulary) -> list[Line]:
    """The lines that give a vital stat for the second time, to the right of other text.

    One such line may be a slip, so none is returned unless two stats are repeated.
    """
    stated = [_vitals(line, vocab) for line in lines]
    found: list[Line] = []
    repeats: set[str] = set()
    for index, (left, right) in enumerate(stated):
        if not right:
            continue
        near = stated[max(index - _NEAR, 0) : index + _NEAR]
        twice = right & left
        if _opens_a_block({label for _, on_right in near for label in on_right}, vocab):
            twice |= right & {label for on_left, _ in near for label in on_left}
        if twice:
            found.append(lines[index])
            repeats |= twice
    return found if len(repeats) > 1 else []


def _opens_a_block(labels: set[str], vocab: Vocabulary) -> bool:
    """A grid of one character's stats has at least one of their first three on the left."""
    kinds = filter(None, (vocab.dice_stats, vocab.number_stats))
    return any(labels >= set(stats[:3]) for stats in kinds)


def _vitals(line: Line, vocab: Vocabulary) -> tuple[set[str], set[str]]:
    """The vital stats in the line's left column, and in its right."""
    labels = [label for label in vocab.labels_in(line.tokens) if label in vocab.vitals]
    twice = {label for label in set(labels) if labels.count(label) > 1}
    if twice:
        return set(labels), twice
    left, *right = _GUTTER.split(line.text, maxsplit=1)
    if not right or not any(token.is_value for token in scan(left)):
        return set(labels), set()
    on_right = vocab.vitals.intersection(vocab.labels_in(scan(right[0])))
    return set(labels) - on_right, set(on_right)
