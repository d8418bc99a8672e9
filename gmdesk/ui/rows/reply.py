"""How one reply becomes lines on the screen."""

from collections.abc import Sequence
from math import ceil

from rich.cells import cell_len
from rich.text import Text

from gmdesk.base.spans import AnyText, Span, joined, safe_lines
from gmdesk.base.text import clean_line
from gmdesk.base.values import replace
from gmdesk.desk import ASK_HINTS, Reply
from gmdesk.engine.history.entry import Entry
from gmdesk.engine.rolls.check import Outcome
from gmdesk.ui.drawing import clickable, fitted, inked, spread, wrapped
from gmdesk.views.json_data import main_results
from gmdesk.views.words.arithmetic import OUTCOME_ROLES
from gmdesk.views.words.rolls import outcome_role
from gmdesk.views.words.statements import DOT, Brief, Score, Statement

_MARGIN = "   "
_GAP = "  "
_BETWEEN = " │ "
_MARKS = {
    "success": ("✔", "good"),
    "great": ("★", "great"),
    "failure": ("✘", "bad"),
    "botch": ("‼", "dire"),
    "tie": ("=", "warning"),
    "progress": ("◆", "points"),
}


def mark_of(entry: Entry | None) -> Text:
    """A glyph for the outcome, so that it reads without colour."""
    results = main_results(entry) if entry else []
    if not entry or len({each.outcome for each in results}) != 1:
        return outcome_mark(None)
    return outcome_mark(results[0].outcome, outcome_role(entry, results[0]))


def outcome_mark(outcome: Outcome | None, role: str = "") -> Text:
    glyph, ink = _MARKS.get(outcome or "", ("•", "dim"))
    return Text(glyph, role if role and outcome in OUTCOME_ROLES else ink)


def reply_lines(reply: Reply, line: str, width: int, key: str = "") -> list[Text]:
    """`key` is the one that shows the whole reply, for a short form to point to."""
    if not reply.ok:
        lines = wrapped(Text(reply.text, "bad"), width, Text(" ✘ ", "dire"))
        for meaning, suggested in reply.suggestions:
            offer = Text.assemble((f"{meaning} ", "dim"), (clean_line(suggested), "accent"))
            lines += wrapped(offer, width, _MARGIN)
        return lines if reply.at is None else [_pointing(line, reply.at, width), *lines]
    room = max(width - len(_MARGIN), 8)
    first, *rest = _of_brief(reply.brief, room, key) if reply.brief else _folded(reply.body, room)
    lines = [Text.assemble(" ", mark_of(reply.entry), " ", first)]
    lines += [Text.assemble(_MARGIN, each) for each in rest]
    # Only the first offer stands under the bar, and the details do not say whose they are.
    for hint in reply.hints[:1]:
        for detail in hint.text.split("\n")[1:]:
            lines += wrapped(Text(detail, "points"), width, _MARGIN)
    for warning in reply.brief.warnings if reply.brief else reply.warnings:
        lines += wrapped(Text(warning, "warning"), width, Text(" ! ", "warning"))
    return lines


def with_offers_told(reply: Reply) -> Reply:
    """A player's reply with its offers in its text, so that they do not replace the GM's under the
    bar."""
    if not reply.brief:
        return reply
    offers = (hint.text.partition("\n")[0] for hint in reply.hints if hint not in ASK_HINTS)
    told = (*reply.brief.statements, *(Statement(Span(each, "dim")) for each in offers))
    return replace(reply, hints=(), brief=replace(reply.brief, statements=told))


def _folded(text: AnyText, room: int) -> list[Text]:
    return [row for line in safe_lines([text]) for row in wrapped(inked(line), room)]


def _one_line(text: AnyText) -> Text:
    return inked(joined(" ", safe_lines([text])))


def _of_brief(brief: Brief, room: int, key: str) -> list[Text]:
    """Statements share a row where they fit on it."""
    pointer = f"{key} for more" if key else ""
    rows: list[Text] = []
    omits, row_is_open = brief.omits, False
    for statement in brief.statements:
        own = _folded(statement.with_items(len(statement.items)), room)
        is_cut = bool(statement.items and own[1:])
        if is_cut:
            is_last = statement is brief.statements[-1]
            own, omits = _cut(statement, room, len(_GAP + pointer) if is_last else 0), True
        if row_is_open and not is_cut and not own[1:] and _fits(rows[-1], _BETWEEN, own[0], room):
            rows[-1] = Text.assemble(rows[-1], (_BETWEEN, "faint"), own[0])
        else:
            rows += own
        if statement.faces:
            shown = _add_faces(rows, statement.faces, room)
            omits = omits or not shown
        rows += _table(statement.scores, room)
        row_is_open = not statement.scores and not is_cut
    if omits and key:
        _add_pointer(rows, (pointer, key), room)
    return rows


def _fits(row: Text, gap: str, more: Text, room: int) -> bool:
    return row.cell_len + len(gap) + more.cell_len <= room


def _cut(statement: Statement, room: int, spare: int) -> list[Text]:
    """With as many of its items as leave `spare` cells on the line."""
    count, most = 1, len(statement.items)
    while count < most and cell_len(statement.with_items(count + 1).text) <= room - spare:
        count += 1
    return _folded(statement.with_items(count), room)


def _add_faces(rows: list[Text], forms: Sequence[Span], room: int) -> bool:
    """Says whether there was room for them."""
    for faces in map(_one_line, forms):
        if _fits(rows[-1], DOT.text, faces, room):
            rows[-1].remove_suffix(".")
            rows[-1] = Text.assemble(rows[-1], inked(DOT), faces)
            return True
        if faces.cell_len <= room:
            rows.append(faces)
            return True
    return False


def _add_pointer(rows: list[Text], forms: Sequence[str], room: int) -> None:
    """It takes a row of its own only if its shortest form fits on no other."""
    pointers = [clickable(Text(each, "dim"), "whole reply") for each in forms]
    for pointer in pointers:
        for index in reversed(range(len(rows))):
            if _fits(rows[index], _GAP, pointer, room):
                rows[index] = spread(rows[index], pointer, room)
                return
    rows.append(spread(Text(), pointers[0], room))


def _table(scores: Sequence[Score], room: int) -> list[Text]:
    """Each total stands before its name, where a copy's number cannot run into it."""
    digits = max((len(str(each.total)) for each in scores), default=0)
    cells = [
        Text.assemble(
            outcome_mark(each.outcome, each.role),
            (f" {each.total:>{digits}} ", "face"),
            _one_line(each.name),
        )
        for each in scores
    ]
    for height in range(1, len(cells) + 1):
        across = ceil(len(cells) / height)
        widths = [max(cell.cell_len for cell in cells[at::across]) for at in range(across)]
        if sum(widths) + len(_GAP) * (across - 1) <= room or across == 1:
            rows = [
                Text(_GAP).join(map(fitted, cells[at : at + across], widths))
                for at in range(0, len(cells), across)
            ]
            for row in rows:
                row.rstrip()
                row.truncate(room, overflow="ellipsis")
            return rows
    return []


def _pointing(line: str, at: int, width: int) -> Text:
    start = max(at - width + 24, 0)
    before, rest = line[start:at], line[at : at + width]
    word = rest.partition(" ")[0] or " "
    return Text.assemble(("   " + before, "dim"), (word, "reverse"), (rest[len(word) :], "dim"))
