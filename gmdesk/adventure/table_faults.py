"""What is wrong with a random table."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from gmdesk.adventure.adventure import Finding
from gmdesk.adventure.random_tables import RandomTable
from gmdesk.adventure.table_rows import totals_of
from gmdesk.base.text import listed, shortened


def faults(table: RandomTable) -> Iterator[Finding]:
    """Rows that cannot be read or never come up, totals with two rows, and totals with none."""
    if table.shares_rows:
        return
    file, name, totals = table.scene.file, f"The table “{table.name}”", totals_of(table.dice)
    # Ranges are compared by their places among the totals, since a d66 skips from 16 to 21.
    claims = []
    for row in table.rows:
        inside = [
            range(bisect_left(totals, r.start), bisect_left(totals, r.stop)) for r in row.ranges
        ]
        claims += [(part.start, row.line, part.stop) for part in inside if part]
        label = shortened(row.label)
        if not row.ranges:
            why = f"{name} has a row for “{label}”. Write a number or a range: 1, 2-3 or 5+."
            yield Finding(file, row.line, why)
        elif not any(inside):
            why = f"{name} has a row for {label}, which {table.dice} never rolls."
            yield Finding(file, row.line, why, "warning")
    gaps = []
    reached = 0
    for start, line, stop in sorted([*claims, (len(totals), 0, len(totals))]):
        if start > reached:
            gaps.append(_spelt(totals[reached:start]))
        elif start < reached:
            twice = _spelt(totals[start : min(stop, reached)])
            yield Finding(file, line, f"{name} has more than one row for {twice}.")
        reached = max(reached, stop)
    if gaps:
        yield Finding(file, table.line, f"{name} has no row for {listed(gaps, 'or')}.")


def _spelt(totals: Sequence[int]) -> str:
    return str(totals[0]) if len(totals) == 1 else f"{totals[0]}–{totals[-1]}"
