"""The pieces of a page that writes itself, and such a page as plain text."""

from collections.abc import Iterable, Iterator

from gmdesk.adventure.content.blocks import (
    Block,
    Inline,
    InlineCode,
    ListItem,
    Paragraph,
    Prose,
    Table,
    ToSubject,
)
from gmdesk.base.spans import Span, span
from gmdesk.base.values import replace
from gmdesk.engine.state.records import Subject

Rows = Iterator[Block]


def text(*inlines: Inline) -> Paragraph:
    return Paragraph(0, inlines, continues=False)


def item(*inlines: Inline) -> ListItem:
    return ListItem(0, inlines, continues=False, marker="•", depth=0)


def dim(words: str) -> Inline:
    """Code that is no command is drawn dim, and never searched for names."""
    return Inline(words, code=True)


def command(line: str, label: str = "") -> Inline:
    return Inline(label or line, code=True, link=InlineCode(line))


def link(subject: Subject) -> Inline:
    return Inline(subject.name, link=ToSubject(subject.name, subject.kind))


def section(heading: str, rows: Iterable[Block]) -> Rows:
    """Nothing at all if it has no rows."""
    for index, row in enumerate(rows):
        if not index:
            yield text(Inline(heading, bold=True))
        yield row


def as_text(rows: Iterable[Block]) -> Iterator[Span]:
    """For a reply, in which a row has one line. The commands that we offer as links are left
    out."""
    for row in rows:
        if isinstance(row, Prose):
            own = [
                it
                for it in row.inlines
                if (it.text.strip() and not (it.code and it.link and not it.line)) or it.text == " "
            ]
            own[-1:] = [replace(it, text=it.text.rstrip()) for it in own[-1:]]
            pieces = (
                Span(it.text.replace("\n", " · "), "dim") if it.code else it.text for it in own
            )
            yield span(f"{row.marker} " if isinstance(row, ListItem) else "", *pieces)
        elif isinstance(row, Table):
            for cells in (*[row.header] * (not row.continues), *row.rows):
                yield Span(" | ".join("".join(it.text for it in cell) for cell in cells))
