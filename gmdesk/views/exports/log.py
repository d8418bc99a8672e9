"""The log as a table, Markdown, CSV and JSON Lines. Each is made piece by piece, so it streams."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from textwrap import indent

from gmdesk.base.text import date_text
from gmdesk.views.exports.markdown import escaped
from gmdesk.views.facts import Facts
from gmdesk.views.item import Item

_CSV_COLUMNS = (
    *("number", "time", "session", "scene", "round", "kind", "who", "text"),
    *("total", "target", "margin", "outcome", "stun", "wounds", "progress", "threshold"),
    *("tags", "starred", "annotation"),
)
_FORMULA = tuple("=+-@＝＋－＠")


def headings(item: Item, previous: Item | None) -> list[tuple[int, str]]:
    """The session, scene and round that begin at this item, each with its level from 1."""
    session = previous is None or previous.session != item.session
    scene = previous is None or session or previous.scene != item.scene
    round_ = previous is None or scene or previous.round != item.round
    every = (
        (session, f"Session {item.session} · {date_text(item.time)}"),
        (scene and item.scene, item.scene),
        (round_ and item.round, f"Round {item.round}"),
    )
    return [(level, text) for level, (begins, text) in enumerate(every, 1) if begins]


def place_of(item: Item) -> str:
    return " · ".join(text for _, text in headings(item, None))


def marked_lines(item: Item) -> list[str]:
    first, *rest = item.lines
    first = "★ " * item.mark.starred + f"[{item.standing}] " * bool(item.standing) + first
    return [first, *rest, *[f"✎ {item.mark.note}"] * bool(item.mark.note)]


def _grouped(items: Iterable[Item]) -> Iterator[tuple[list[tuple[int, str]], Item]]:
    previous = None
    for item in items:
        yield headings(item, previous), item
        previous = item


def table_row(item: Item) -> str:
    start = f"{item.number:>6}  {item.time.astimezone():%H:%M}  "
    return start + indent("\n".join(marked_lines(item)), " " * len(start)).lstrip()


def _table(items: Iterable[Item]) -> Iterator[str]:
    for above, item in _grouped(items):
        for level, text in above:
            yield ("══ {} ══\n", "── {} ──\n", "        {}\n")[level - 1].format(text)
        yield table_row(item) + "\n"


def _markdown(items: Iterable[Item]) -> Iterator[str]:
    gap = ""
    for above, item in _grouped(items):
        if above:
            yield gap + "".join(f"{'#' * level} {escaped(text)}\n\n" for level, text in above)
        gap = "\n"
        lines = "  \n  ".join(escaped(line) for line in marked_lines(item) if line.strip())
        yield f"- **{item.number}** {item.time.astimezone():%H:%M} {lines}\n"


def facts_of(item: Item) -> Facts:
    facts: Facts = {
        "number": item.number,
        "time": item.time.isoformat(),
        "session": item.session,
        "scene": item.scene,
        "round": item.round or None,
        "kind": item.kinds[0],
        "who": ", ".join(actor.name for actor in item.actors) or None,
        "text": item.text,
    }
    marks = {"tags": item.tags, "starred": item.mark.starred, "annotation": item.mark.note}
    return facts | item.facts | {key: value for key, value in marks.items() if value}


def _jsonl(items: Iterable[Item]) -> Iterator[str]:
    return (json.dumps(facts_of(item)) + "\n" for item in items)


def _csv(items: Iterable[Item]) -> Iterator[str]:
    """A group roll has a row for each of its rolls."""
    rows = (
        facts | {"tags": " ".join(item.tags)} | roll
        for item in items
        for facts in [facts_of(item)]
        for roll in facts.get("rolls", [{}])
    )
    # The header waits for the first row, so that a refused filter prints nothing.
    first = next(rows, None)
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    for row in chain([{name: name for name in _CSV_COLUMNS}], [first] if first else [], rows):
        writer.writerow(_inert(row.get(name)) for name in _CSV_COLUMNS)
        yield buffer.getvalue()
        buffer.seek(0)
        buffer.truncate()


def _inert(cell: object) -> object:
    """A spreadsheet takes a leading apostrophe to mean text."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA) else cell


FORMATS: dict[str, Callable[[Iterable[Item]], Iterator[str]]] = {
    "table": _table,
    "md": _markdown,
    "csv": _csv,
    "jsonl": _jsonl,
}
