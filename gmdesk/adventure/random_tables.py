"""Tables to roll on: those whose first header is dice."""

import re
from collections.abc import Iterator
from functools import lru_cache

from gmdesk.adventure.adventure import Adventure, Finding, Scene
from gmdesk.adventure.inline import plain, rolls
from gmdesk.adventure.layout import Grid, Row, pieces
from gmdesk.adventure.markup import DIE, plain_title, told_apart
from gmdesk.base.text import listed, shortened
from gmdesk.base.values import Value, replace
from gmdesk.dice import bounds, parse

_HEADER = re.compile(rf"(?:roll:?|dice:)?\(?({DIE}(?:[+-](?:{DIE}|\d{{1,5}}))*)\)?(?:roll)?")
_MAY_HAVE_ONE = re.compile(r"[dD][\d%][^|\n]{0,40}\|")
_RANGE = re.compile(
    r"(?P<low>-?\d{1,9})(?:(?:-+|to|\.\.)(?P<high>-?\d{1,9})"
    r"|(?P<up>\+|or(?:more|higher))|(?P<down>-|or(?:less|lower)))?\.?"
)
_DASHES = str.maketrans("–—−‑‐", "-----", " ")
_ENDLESS = 10**10


class Result(Value, frozen=True):
    line: int
    label: str
    """The first cell, as written."""
    ranges: tuple[range, ...]
    """The totals that give this result. Empty when the label cannot be read."""
    markdown: str


class RandomTable(Value, frozen=True):
    name: str
    dice: str
    rows: tuple[Result, ...]
    scene: Scene
    line: int

    def row_for(self, total: int) -> str | None:
        """The first result for a total, as plain text in which inline code keeps its backticks."""
        for row in self.rows:
            if any(total in totals for totals in row.ranges):
                return plain(row.markdown, backticks=True)
        return None


@lru_cache(maxsize=2)
def tables(adventure: Adventure) -> tuple[RandomTable, ...]:
    found = [
        _random_table(piece, dice, scene)
        for scene in adventure.scenes
        if "|" in scene.text and _MAY_HAVE_ONE.search(scene.text)
        for piece in pieces(scene)
        if isinstance(piece, Grid) and (dice := dice_of(piece))
    ]
    names = told_apart([(table.name, table.scene.title) for table in found])
    return tuple(replace(table, name=name) for table, name in zip(found, names, strict=True))


def dice_of(grid: Grid) -> str:
    """The dice of a random table, and nothing for any other."""
    first, *others = grid.header.cells
    header = _HEADER.fullmatch(plain_title(first).lower().translate(_DASHES))
    return header[1] if others and header and rolls(header[1]) else ""


def faults(table: RandomTable) -> Iterator[Finding]:
    """Rows that cannot be read or never come up, totals with two rows, and totals with none."""
    file, name, totals = table.scene.file, f"The table “{table.name}”", _totals(table.dice)
    claims = []
    for row in table.rows:
        inside = [range(max(r.start, totals.start), min(r.stop, totals.stop)) for r in row.ranges]
        claims += [(part.start, row.line, part.stop) for part in inside if part]
        label = shortened(row.label)
        if not row.ranges:
            why = f"{name} has a row for “{label}”. Write a number or a range: 1, 2-3 or 5+."
            yield Finding(file, row.line, why)
        elif not any(inside):
            why = f"{name} has a row for {label}, which {table.dice} never rolls."
            yield Finding(file, row.line, why, error=False)
    gaps = []
    reached = totals.start
    for start, line, stop in sorted([*claims, (totals.stop, 0, totals.stop)]):
        if start > reached:
            gaps.append(_spelt(reached, start))
        elif start < reached:
            twice = _spelt(start, min(stop, reached))
            yield Finding(file, line, f"{name} has more than one row for {twice}.")
        reached = max(reached, stop)
    if gaps:
        yield Finding(file, table.line, f"{name} has no row for {listed(gaps, 'or')}.")


def _random_table(grid: Grid, dice: str, scene: Scene) -> RandomTable:
    name = plain_title(grid.header.cells[1]) or scene.title
    totals = _totals(dice)
    rows = tuple(_result(row, totals) for row in grid.rows if any(row.cells))
    return RandomTable(name, dice, rows, scene, grid.header.line)


def _result(row: Row, totals: range) -> Result:
    label = plain_title(row.cells[0])
    ranges = [_range(part, totals) for part in label.lower().translate(_DASHES).split(",")]
    words = " · ".join(filter(None, row.cells[1:]))
    return Result(row.line, label, tuple(ranges) if all(ranges) else (), words)


def _range(text: str, totals: range) -> range:
    found = _RANGE.fullmatch(text)
    if not found:
        return range(0)
    # Percentile dice show 100 as 00, and a d10 shows 10 as 0.
    faces = {"00": 100, "0": 10} if totals == range(1, 11) else {"00": 100}
    low, high = (
        faces.get(end) or int(end) for end in (found["low"], found["high"] or found["low"])
    )
    return range(-_ENDLESS if found["down"] else low, _ENDLESS if found["up"] else high + 1)


def _totals(dice: str) -> range:
    low, high = bounds(parse(dice))
    return range(int(low), int(high) + 1)


def _spelt(start: int, stop: int) -> str:
    return str(start) if stop == start + 1 else f"{start}–{stop - 1}"
