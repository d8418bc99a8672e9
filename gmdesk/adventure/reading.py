"""A scene as blocks to draw, and as passages to read aloud."""

import re
from collections import defaultdict
from collections.abc import Iterator

import gmdesk.adventure.content as content
from gmdesk.adventure.adventure import Adventure, Scene
from gmdesk.adventure.content import Block, Span, Spans
from gmdesk.adventure.inline import plain, spans
from gmdesk.adventure.layout import Fenced, Grid, Row, Text, pieces
from gmdesk.adventure.links import links_of
from gmdesk.adventure.random_tables import names_in
from gmdesk.adventure.withholding import without_targets
from gmdesk.sheets import read_sheets

_ROWS_AT_ONCE = 25


def blocks(scene: Scene, adventure: Adventure) -> Iterator[Block]:
    """Parses no further than is asked for, so a long scene opens as quickly as a short one."""
    for piece in pieces(scene):
        match piece:
            case Text():
                yield _prose(piece, spans(piece.markdown, piece.line, scene, links_of(adventure)))
            case Grid():
                yield from _table(piece, scene, adventure)
            case Fenced() if piece.is_stat_block:
                names = tuple(sheet.name for sheet in read_sheets(piece.text).sheets)
                yield content.StatBlock(piece.line, piece.text, names)
            case Fenced():
                yield content.CodeBlock(piece.line, piece.text)
            case content.Rule():
                yield piece


def read_alouds(scene: Scene, adventure: Adventure) -> list[str]:
    """Each passage as plain text, with a blank line between its paragraphs."""
    passages: defaultdict[int, list[str]] = defaultdict(list)
    for piece in pieces(scene):
        if isinstance(piece, Text) and piece.voice.aloud:
            paragraphs = passages[piece.voice.aloud]
            if piece.continues:
                paragraphs[-1] += piece.markdown
            else:
                paragraphs.append(f"{piece.marker} {piece.markdown}")
    return ["\n\n".join(filter(None, map(_spoken, each))) for each in passages.values()]


def _spoken(markdown: str) -> str:
    words = re.sub(" {2,}", " ", plain(without_targets(markdown)))
    return "\n".join(line.strip() for line in words.strip().split("\n"))


def _prose(text: Text, words: Spans) -> Block:
    line, continues, voice = text.line, text.continues, text.voice
    if text.marker and not (voice.aloud or voice.aside):
        return content.ListItem(
            text.marker, text.depth, line=line, spans=words, continues=continues
        )
    if text.marker and not continues:
        words = (Span(f"{text.marker} "), *words)
    if voice.aside:
        return content.Aside(voice.aside, line=line, spans=words, continues=continues)
    if voice.aloud:
        return content.ReadAloud(voice.aloud, line=line, spans=words, continues=continues)
    return content.Paragraph(line=line, spans=words, continues=continues)


def _table(grid: Grid, scene: Scene, adventure: Adventure) -> Iterator[content.Table]:
    def cells(row: Row) -> tuple[Spans, ...]:
        return tuple(spans(cell, row.line, scene, links_of(adventure)) for cell in row.cells)

    line, header = grid.header.line, cells(grid.header)
    names = names_in(grid, scene, adventure)
    for start in range(0, len(grid.rows) or 1, _ROWS_AT_ONCE):
        rows = grid.rows[start : start + _ROWS_AT_ONCE]
        first = rows[0].line if start else line
        yield content.Table(first, header, tuple(map(cells, rows)), names, continues=start > 0)
