"""How one reply becomes lines on the screen."""

from rich.text import Text

from gmdesk.base.spans import safe_lines
from gmdesk.desk import Reply
from gmdesk.engine.entry import Entry
from gmdesk.ui.drawing import inked, wrapped
from gmdesk.views.facts import main_results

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
    outcomes = {each.outcome for each in main_results(entry)} if entry else set()
    outcome = outcomes.pop() if len(outcomes) == 1 else None
    return Text(*_MARKS.get(outcome or "", ("•", "dim")))


def reply_lines(reply: Reply, line: str, width: int) -> list[Text]:
    first, *rest = safe_lines([reply.body])
    if not reply.ok:
        lines = wrapped(Text(reply.text, "bad"), width, Text(" ✘ ", "dire"))
        return lines if reply.at is None else [_pointing(line, reply.at, width), *lines]
    lines = wrapped(inked(first), width, Text.assemble(" ", mark_of(reply.entry), " "))
    for more in rest:
        lines += wrapped(inked(more), width, "   ")
    for warning in reply.warnings:
        lines += wrapped(Text(warning, "warning"), width, Text(" ! ", "warning"))
    for hint in reply.hints:
        for detail in hint.text.split("\n")[1:]:
            lines += wrapped(Text(detail, "points"), width, "   ")
    return lines


def _pointing(line: str, at: int, width: int) -> Text:
    start = max(at - width + 24, 0)
    before, rest = line[start:at], line[at : at + width]
    word = rest.partition(" ")[0] or " "
    return Text.assemble(("   " + before, "dim"), (word, "reverse"), (rest[len(word) :], "dim"))
