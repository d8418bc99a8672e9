"""Which parts of the players' screen have room, and where they go.

A font that can be read across a room leaves few rows, so parts claim them in order of need. They
are always drawn in the same order, whatever the order of their claims.
"""

from itertools import zip_longest
from math import ceil

from rich.text import Text

from gmdesk.ui.drawing import fitted, spread
from gmdesk.ui.players import parts as parts
from gmdesk.views.players.table import TableView

_TWO_SIDES = 110
_TOP_TO_BOTTOM = (
    *("aloud", "told", "earlier told"),
    *("order", "resting", "bystanders", "fallen", "things"),
    *("report", "details", "earlier reports"),
)
_CLOSE_TO_THE_LAST = ("earlier told", "fallen", "details")
_LETTERS_A_SECOND = 15
_SHORTEST_PAGE_SECONDS = 6


def table_lines(
    table: TableView, width: int, height: int, seconds: float = 0, *, waiting: bool = False
) -> list[Text]:
    """`seconds` have passed since the latest news, and turn the pages of what is too long."""
    top = parts.banner(table, width, height, waiting=waiting)
    inner = max(width - 2, 1)
    clocks = _page(parts.clocks(table.clocks, inner), inner, max(height // 5, 2), seconds)
    foot = parts.footer(clocks, width)
    room = max(height - len(top) - len(foot), 0)
    if width < _TWO_SIDES:
        body = _narrow(table, _Column(table, inner, room, seconds))
    else:
        # Half of the screen is for the people, however little there is to tell.
        left = _Column(table, inner // 2 - 2, room, seconds)
        body = _wide(table, left, _Column(table, inner - inner // 2 - 2, room, seconds))
    body += [Text()] * (room - len(body))
    return [*top, *(Text.assemble(" ", row) for row in body), *foot][:height]


def _narrow(table: TableView, column: "_Column") -> list[Text]:
    column.claim_the_latest()
    column.claim_story(leaving=3, passage=not table.order)
    column.claim_details(most=column.room // 6)
    column.claim_people()
    column.claim_story()
    column.claim_things()
    column.claim_details()
    column.claim_earlier()
    return column.lines()


def _wide(table: TableView, left: "_Column", right: "_Column") -> list[Text]:
    left.claim_people()
    left.claim_things()
    left.spread_people()
    right.claim_the_latest()
    right.claim_story()
    right.claim_details()
    if "things" not in left.placed:
        right.claim_things()
    right.claim_earlier()
    rows = zip_longest(left.lines(), right.lines(), fillvalue=Text())
    return [Text.assemble(fitted(one, left.width), "    ", other) for one, other in rows]


class _Column:
    """Rows to be given out. A part that has been placed keeps its place."""

    def __init__(self, table: TableView, width: int, height: int, seconds: float) -> None:
        self._table, self._seconds = table, seconds
        self.width, self.room = width, height
        self.placed: dict[str, list[Text]] = {}
        # A tall column keeps some rows back, for the gaps between its parts.
        self._gaps = height // 8
        self.room -= self._gaps

    def _place(self, key: str, rows: list[Text], *, leaving: int = 0) -> None:
        """Places a part only if all of it fits."""
        if rows and key not in self.placed and len(rows) + leaving <= self.room:
            self.placed[key] = rows
            self.room -= len(rows)

    def _story(self) -> dict[str, list[Text]]:
        table, width = self._table, self.width
        reports = table.news.reports
        return {
            "report": parts.summary(reports[0], width, newest=True) if reports else [],
            "told": parts.confidence(table.told[-1], width) if table.told else [],
            "aloud": parts.passage(table.aloud, width),
        }

    def claim_the_latest(self) -> None:
        """It is never cut short: if the whole column cannot hold it, it has pages."""
        latest = self._table.news.latest
        key = "report" if latest == "turn" else latest
        rows = self._story().get(key, [])
        if len(rows) > self.room:
            self.room, self._gaps = self.room + self._gaps, 0
        self._place(key, _page(rows, self.width, self.room, self._seconds))

    def claim_story(self, *, leaving: int = 0, passage: bool = True) -> None:
        for key, rows in self._story().items():
            if passage or key != "aloud":
                self._place(key, rows, leaving=leaving)

    def claim_details(self, most: int | None = None) -> None:
        if "report" in self.placed:
            rows = parts.details(self._table.news.reports[0], self.width)
            if most is None or len(rows) <= most:
                self._place("details", rows)

    def claim_people(self) -> None:
        table, width = self._table, self.width
        fallen = parts.fallen(table.fallen, width)
        groups = {"order": table.order, "resting": table.resting, "bystanders": table.bystanders}
        fewest = ceil(len(table.order or table.resting) / parts.most_columns(width))
        # The fallen have all their rows if the living have theirs, and otherwise one.
        if len(fallen) > 1 and len(fallen) + fewest > self.room:
            fallen = [parts.fallen_in_a_line(table.fallen, width)]
        self._place("fallen", fallen, leaving=min(fewest, 3))
        for key, group in groups.items():
            if key == "resting" and len(group) > self.room * parts.most_columns(width):
                self._place(key, parts.party_in_brief(group, width))
            self._place(key, parts.people(table, group, width, self.room))

    def spread_people(self) -> None:
        """A blank row between them, if all can have one, makes each easier to find from afar."""
        keys = [key for key in ("order", "resting") if key in self.placed]
        if (needed := sum(len(self.placed[key]) for key in keys)) <= self.room:
            self.room -= needed
            for key in keys:
                self.placed[key] = [each for row in self.placed[key] for each in (row, Text())]

    def claim_things(self) -> None:
        self._place("things", parts.things(self._table, self.width))

    def claim_earlier(self) -> None:
        """Gives earlier news any rows that are left after the gaps between the parts."""
        table, width = self._table, self.width
        more_gaps = min(max(len(self.placed) + 1 - self._gaps, 0), self.room)
        self.room, self._gaps = self.room - more_gaps, self._gaps + more_gaps
        if "told" in self.placed:
            told = [parts.confidence(text, width) for text in reversed(table.told[:-1])]
            self._place("earlier told", _as_many_as_fit(told, self.room))
        if "report" in self.placed:
            reports = [parts.summary(each, width, newest=False) for each in table.news.reports[1:]]
            self._place("earlier reports", _as_many_as_fit(reports, self.room))

    def lines(self) -> list[Text]:
        keys = [key for key in _TOP_TO_BOTTOM if key in self.placed]
        # The gap that sets the results off is the first to be given, and the top one the last.
        wanted = [key for key in keys[1:] if key not in _CLOSE_TO_THE_LAST] + keys[:1]
        gaps = sorted(wanted, key=lambda key: key != "report")[: self.room + self._gaps]
        lines: list[Text] = []
        for key in keys:
            lines += [Text(), *self.placed[key]] if key in gaps else self.placed[key]
        return lines


def _as_many_as_fit(blocks: list[list[Text]], room: int) -> list[Text]:
    rows: list[Text] = []
    for block in blocks:
        if len(rows) + len(block) > room:
            break
        rows += block
    return rows


def _page(rows: list[Text], width: int, room: int, seconds: float) -> list[Text]:
    """Nobody is at a TV's keyboard, so the pages turn by themselves, at a reader's pace."""
    if len(rows) <= room or room < 2:
        return rows[:room]
    pages = ceil(len(rows) / (room - 1))
    each = ceil(len(rows) / pages)
    page = int(seconds / max(each * width / _LETTERS_A_SECOND, _SHORTEST_PAGE_SECONDS)) % pages
    shown = rows[page * each : (page + 1) * each]
    number = spread(Text(), Text(f"page {page + 1} of {pages}", "dim"), width)
    return [*shown, *[Text()] * (room - 1 - len(shown)), number]
