"""The log as a table, Markdown, CSV and JSON Lines. Each is made piece by piece, so it streams."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from itertools import chain

from gmdesk.base.spans import Span, joined, span
from gmdesk.base.text import date_text
from gmdesk.engine.sheets.damage import NO_DAMAGE
from gmdesk.engine.state.rules import Rules
from gmdesk.views.exports.markdown import escaped
from gmdesk.views.item import Item
from gmdesk.views.json_data import Facts

_FORMULA = tuple("=+-@＝＋－＠")


def headings(item: Item, previous: Item | None) -> list[tuple[int, str]]:
    """The session, scene, game time and round that begin here, each with its level from 1."""
    session = previous is None or previous.session != item.session
    scene = previous is None or session or previous.scene != item.scene
    round_ = previous is None or scene or previous.round != item.round
    time = previous is None or scene or previous.game_time != item.game_time
    moment = [item.game_time] if time and item.game_time else []
    moment += [f"Round {item.round}"] if round_ and item.round else []
    every = (
        (session, f"Session {item.session} · {date_text(item.time)}"),
        (scene and item.scene, item.scene),
        (bool(moment), " · ".join(moment)),
    )
    return [(level, text) for level, (begins, text) in enumerate(every, 1) if begins]


def place_of(item: Item) -> str:
    return " · ".join(text for _, text in headings(item, None))


def marked_lines(item: Item) -> list[Span]:
    first, *rest = item.lines
    star = "★ " if item.mark.starred else ""
    standing = f"[{item.standing}] " if item.standing else ""
    note = [Span(f"✎ {item.mark.note}")] if item.mark.note else []
    return [span(star, standing, first) if star or standing else first, *rest, *note]


def _grouped(items: Iterable[Item]) -> Iterator[tuple[list[tuple[int, str]], Item]]:
    previous = None
    for item in items:
        yield headings(item, previous), item
        previous = item


def table_row(item: Item) -> Span:
    start = f"{item.number:>6}  {item.time.astimezone():%H:%M}  "
    first, *rest = marked_lines(item)
    indented = [span(" " * len(start), line) if line.text.strip() else line for line in rest]
    return joined("\n", [span(start, first), *indented])


def _table(items: Iterable[Item]) -> Iterator[str]:
    for above, item in _grouped(items):
        for level, text in above:
            yield ("══ {} ══\n", "── {} ──\n", "        {}\n")[level - 1].format(text)
        yield f"{table_row(item)}\n"


def _markdown(items: Iterable[Item]) -> Iterator[str]:
    gap = ""
    for above, item in _grouped(items):
        if above:
            yield gap + "".join(f"{'#' * level} {escaped(text)}\n\n" for level, text in above)
        gap = "\n"
        lines = "  \n  ".join(filter(None, (escaped(line.text) for line in marked_lines(item))))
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


def _csv(items: Iterable[Item], rules: type[Rules]) -> Iterator[str]:
    """A group roll has a row for each of its rolls."""
    columns = (
        *("number", "time", "session", "scene", "round", "kind", "who", "text"),
        *("total", "target", "margin", "outcome", *rules.damage_facts(NO_DAMAGE)),
        *("progress", "threshold", "tags", "starred", "annotation", "author"),
    )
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
    for row in chain([{name: name for name in columns}], [first] if first else [], rows):
        writer.writerow([cell and _inert(cell) for cell in map(row.get, columns)])
        yield buffer.getvalue()
        buffer.seek(0)
        buffer.truncate()


def _inert(cell: object) -> object:
    """A spreadsheet takes a leading apostrophe to mean text."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA) else cell


def written(form: str, rules: type[Rules], items: Iterable[Item]) -> Iterator[str]:
    if form == "csv":
        return _csv(items, rules)
    return {"table": _table, "md": _markdown, "jsonl": _jsonl}[form](items)
