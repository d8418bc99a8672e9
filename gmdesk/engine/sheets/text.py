"""The sheets in a text, whichever games they are for."""

import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from gmdesk.base.progress import counted_off
from gmdesk.base.text import shortened
from gmdesk.base.values import replace
from gmdesk.engine.sheets.sheet import Card, ParsedSheets, Reading, Sheet, SheetFormat
from gmdesk.statblock.findings import Problem, needs_message
from gmdesk.statblock.spreadsheet import Row, rows_in

_LAST = sys.maxsize
_A_SUM = re.compile(r"(?i)(?:party |grand |sub ?)?(?:total|sum|average|avg|mean|median)s?[.:]?")


def parse_with(text: str, formats: Iterable[SheetFormat[Any]], nameless: str = "") -> ParsedSheets:
    """Every sheet in the text, in its order, and what was wrong or doubtful. It never raises.

    The first format is the save's own. Taking another may load a game, so that is done only while
    there is no sheet, or a block that no game has claimed.
    """
    others = iter(formats)
    own = next(others)
    rows = rows_in(text, own.is_stat_label) if len(text) <= own.most_characters else None
    results = (
        (_of_rows(each, rows) if rows else each.parse(text, nameless))
        if each.fits(text) and len(rows or ()) <= each.most_lines
        else None
        for each in chain([own], others)
    )
    merged, fitted = _Merged(), False
    for parsed in filter(None, chain(islice(results, 1), _surest_first(results))):
        merged.add(parsed)
        fitted = True
        if merged.is_settled:
            break
    if not fitted:
        limit = f"{own.most_characters:,} characters or {own.most_lines:,} lines"
        message = f"The text is past the limit for stat blocks, {limit}. Split it up."
        return ParsedSheets(problems=(Problem(1, message, error=True),))
    return _with_every_row_told(merged, rows) if rows else merged.result()


def _of_rows(sheets: SheetFormat[Any], rows: list[Row]) -> ParsedSheets:
    """Its lines are places in `rows`, since the rows of a sideways table share one line."""
    found: list[ParsedSheets] = []
    for row in counted_off(rows, 0, 1):
        if _A_SUM.fullmatch(row.name):
            passed_over = Problem(1, f"“{row.name}” is a row of sums, and is left out.")
            found.append(ParsedSheets(problems=(passed_over,)))
        elif why := _why_unusable(row):
            found.append(ParsedSheets(problems=(Problem(1, why, error=True),)))
        else:
            found.append(sheets.parse_row(row))
    return ParsedSheets(
        tuple(sheet for each in found for sheet in each.sheets),
        tuple(_on_line(problem, at) for at, each in enumerate(found) for problem in each.problems),
        tuple(at for at, each in enumerate(found) for _ in each.sheets),
        tuple(reading for each in found for reading in each.readings),
    )


def _with_every_row_told(merged: "_Merged", rows: list[Row]) -> ParsedSheets:
    """Reports the rows that no game made anything of, and turns places back into lines."""
    parsed = merged.result()
    heard = {at for at, _ in merged.sheets} | {problem.line for problem in parsed.problems}
    unheard = (
        Problem(at, f"{shortened(row.name)} has no stats, and is left out.", error=True)
        for at, row in enumerate(rows)
        if at not in heard
    )
    problems = sorted([*parsed.problems, *unheard], key=lambda problem: problem.line)
    return replace(parsed, problems=tuple(_on_line(it, rows[it.line].line) for it in problems))


def _why_unusable(row: Row) -> str:
    name = shortened(row.name)
    if not name:
        return "This row has no name, and is left out."
    if stray := next((cell for heading, cell in row.cells if not heading), ""):
        return f"{name} is left out: “{shortened(stray)}” is under no heading."
    return "" if row.cells else f"“{name}” stands alone in its row, and is left out."


def _on_line(problem: Problem, line: int) -> Problem:
    unclaimed = problem.unclaimed and replace(problem.unclaimed, line=line)
    return replace(problem, line=line, unclaimed=unclaimed)


def _surest_first(results: Iterable[ParsedSheets | None]) -> Iterator[ParsedSheets]:
    """Games share labels, so one that has doubts about its sheets waits for one that has fewer."""
    doubtful = []
    for parsed in filter(None, results):
        if parsed.sheets and any(not problem.unclaimed for problem in parsed.problems):
            doubtful.append(parsed)
        else:
            yield parsed
    yield from sorted(doubtful, key=lambda parsed: len(parsed.problems))


class _Merged:
    """What several formats made of one text. A block is known by its name and its first line."""

    def __init__(self) -> None:
        self.sheets: list[tuple[int, Sheet]] = []
        self.unclaimed: dict[tuple[str, int], int] = {}
        """The line to report for each block that no game has claimed."""
        self._problems: Counter[Problem] = Counter()
        self._needs: set[str] = set()
        self._readings: list[Reading] = []
        self._cards: list[Card] = []

    @property
    def is_settled(self) -> bool:
        """A block that a game knows for its own and cannot read is still no other game's."""
        has_errors = any(problem.error for problem in self._problems)
        return bool(self.sheets or self._cards or has_errors) and not self.unclaimed

    def add(self, parsed: ParsedSheets) -> None:
        earlier = {(sheet.name, line) for line, sheet in self.sheets}
        if parsed.lines:
            placed = zip(parsed.lines, parsed.sheets, strict=True)
            new = [(line, sheet) for line, sheet in placed if (sheet.name, line) not in earlier]
        else:
            # Without lines, a sheet is matched to a block by its name alone, or else goes last.
            taken, starts = dict(earlier), dict(self.unclaimed.keys())
            sheets = [sheet for sheet in parsed.sheets if sheet.name not in taken]
            new = [(starts.get(sheet.name, _LAST), sheet) for sheet in sheets]
        # A game with no sheet here has nothing to add to what another has said.
        relevant = bool(new) or not (self.sheets or self.unclaimed or self._problems)
        self.sheets += new
        self._readings += parsed.readings * relevant
        self._cards += parsed.cards
        for line, sheet in new:
            self.unclaimed.pop((sheet.name, line), None)
        for problem in parsed.problems:
            if block := problem.unclaimed:
                self._needs.add(block.needs)
                if relevant and earlier.isdisjoint({(block.name, block.line), (block.name, _LAST)}):
                    self.unclaimed[block.name, block.line] = problem.line
        if relevant:
            self._problems |= Counter(each for each in parsed.problems if not each.unclaimed)

    def result(self) -> ParsedSheets:
        message = needs_message(*sorted(self._needs))
        errors = [Problem(line, message, error=True) for line in self.unclaimed.values()]
        problems = sorted([*self._problems.elements(), *errors], key=lambda problem: problem.line)
        placed = sorted(self.sheets, key=lambda each: each[0])
        sheets = tuple(sheet for _, sheet in placed)
        return ParsedSheets(sheets, tuple(problems), (), tuple(self._readings), tuple(self._cards))
