"""A scene's lines, grouped into paragraphs, tables and fences as they are asked for.

markdown-it reads only what is inside these. Its own block parser takes a text whole, reads the
indented lines of a pasted PDF as code, and cuts a table's cells at the bar in `[[Page|alias]]`.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from gmdesk.adventure.adventure import Scene
from gmdesk.adventure.content import Rule
from gmdesk.adventure.markup import HEADING, fence_at
from gmdesk.adventure.tags import is_layout
from gmdesk.adventure.voices import Voice, runs
from gmdesk.base.values import Value, replace

CHUNK = 800
"""Characters of prose after which the first safe place to cut is taken."""
_MOST_COLUMNS = 30

_RULE = re.compile(r"\s*+([-*_=~])(?:\s*+\1){2,}+\s*+$")
_ITEM = re.compile(r"(\s*+)(?:[-*+•◦▪●]|(\d{1,3}[.)]))\s++")
_UNDER_HEADER = re.compile(r"(?=.*\|)[\s|:]*+[-–—][-–—\s|:]*+$")
_BAR_BESIDE_DASH = re.compile(r"\|[ \t\xa0:]*+[-–—]|[-–—][ \t\xa0:]*+\|")
_CELL_END = re.compile(r"\\\||\[\[[^\[\]]{1,300}\]\]|(\|)")
_LABEL = re.compile(r"[*_]{0,2}[A-Z][\w' ]{0,24}[*_]{0,2}:")
_FOOTNOTE = re.compile(r"\s*+\[\^[^\]]++\]:")
# A space beside a number or an operator may be inside a roll.
_SPACE = re.compile(r"(?<=[.!?])\s|(?<![-+*×x–−\d)])(\s)(?![-+*×x–−\d(])")


class Text(Value, frozen=True):
    line: int
    markdown: str
    voice: Voice
    marker: str = ""
    depth: int = 0
    continues: bool = False


class Row(Value, frozen=True):
    line: int
    cells: tuple[str, ...]


class Grid(Value, frozen=True):
    header: Row
    rows: tuple[Row, ...]
    voice: Voice


class Fenced(Value, frozen=True):
    line: int
    text: str
    is_stat_block: bool


Piece = Text | Grid | Fenced | Rule


def pieces(scene: Scene) -> Iterator[Piece]:
    return _Layout(scene).pieces()


def may_have_a_table(scene: Scene) -> bool:
    """A quick test, which spares most scenes from being laid out."""
    return "|" in scene.text and bool(_BAR_BESIDE_DASH.search(scene.text))


def cut(markdown: str) -> int:
    """Where to end the first chunk of some prose: if it can be, after a sentence, in no markup."""
    if len(markdown) <= 2 * CHUNK:
        return len(markdown)
    fallback = 2 * CHUNK
    for space in _SPACE.finditer(markdown, CHUNK, 2 * CHUNK):
        head = markdown[: space.start()]
        if head.count("`") % 2 or any(head.rfind(a) > head.rfind(b) for a, b in ("[]", "<>")):
            continue
        if not (space[1] or any(head.count(mark) % 2 for mark in ("**", "*", "~~", "=="))):
            return space.end()
        fallback = space.end()
    return fallback


class _Layout:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.lines: tuple[str, ...] = ()
        self.first_line = 0
        self.index = 0
        self.indents: list[int] = []

    def pieces(self) -> Iterator[Piece]:
        numbers: dict[int, int] = {}
        for run in runs(self.scene):
            self.lines, self.first_line, self.index = run.lines, run.line, 0
            for piece in self._pieces_of_run(run.voice):
                if isinstance(piece, Text) and run.voice.aloud:
                    # A passage is counted once it has words in it.
                    number = numbers.setdefault(run.voice.aloud, len(numbers) + 1)
                    piece = replace(piece, voice=Voice(aloud=number))
                yield piece

    def _pieces_of_run(self, voice: Voice) -> Iterator[Piece]:
        while self.index < len(self.lines):
            line, text = self.first_line + self.index, self.lines[self.index]
            if fence := fence_at(self.lines, self.index):
                self.index += fence.length
                yield Fenced(line, "\n".join(fence.body), fence.language == "statblock")
            elif self._starts_table(self.index):
                yield self._table(voice)
            elif title := HEADING.match(text):
                self.index += 1
                yield from _chunks(Text(line, f"**{text[title.end() :].strip('* ')}**", voice))
            elif _RULE.match(text):
                self.index += 1
                yield Rule(line)
            elif is_layout(text):
                self.index += 1
            else:
                piece = self._opening(line, text, voice)
                yield from _chunks(piece, self._further_lines(piece, text))

    def _line(self, index: int) -> str:
        return self.lines[index] if index < len(self.lines) else ""

    def _starts_table(self, index: int) -> bool:
        header = self._line(index)
        return (
            "|" in header
            and bool(_UNDER_HEADER.match(self._line(index + 1)))
            and len(_cells(header)) <= _MOST_COLUMNS
        )

    def _table(self, voice: Voice) -> Grid:
        header = Row(self.first_line + self.index, _cells(self._line(self.index)))
        width = len(header.cells)
        rows = []
        self.index += 2
        while "|" in (row := self._line(self.index)):
            cells = _cells(row) + ("",) * width
            # Cells beyond the header's are kept, in the last column.
            last = " | ".join(filter(None, cells[width - 1 :]))
            rows.append(Row(self.first_line + self.index, (*cells[: width - 1], last)))
            self.index += 1
        return Grid(header, tuple(rows), voice)

    def _opening(self, line: int, text: str, voice: Voice) -> Text:
        item = _ITEM.match(text)
        if not item:
            self.indents = self.indents if text[0].isspace() else []
            return Text(line, text.lstrip(), voice)
        indent = len(item[1].expandtabs(4))
        self.indents = [outer for outer in self.indents if outer < indent - 1] + [indent]
        return Text(line, text[item.end() :], voice, item[2] or "•", len(self.indents) - 1)

    def _further_lines(self, piece: Text, before: str) -> Iterator[str]:
        """The rest of a paragraph, each line after the line end that joins it on."""
        widest = 0
        printed = self.scene.pasted and not (piece.voice.aloud or piece.voice.aside)
        while True:
            self.index += 1
            widest = max(widest, len(before))
            text = self._line(self.index)
            if self._interrupts(text, before, listed=bool(piece.marker)):
                return
            if printed and _starts_paragraph(text, before, widest):
                return
            yield ("  \n" if _LABEL.match(text.lstrip()) else "\n") + text.lstrip()
            before = text

    def _interrupts(self, text: str, before: str, listed: bool) -> bool:
        if item := _ITEM.match(text):
            # A wrapped sentence may leave “12. ” at the start of a line.
            return listed or item[2] in (None, "1.", "1)") or _ends_sentence(before)
        return bool(
            is_layout(text)
            or _RULE.match(text)
            or _FOOTNOTE.match(text)
            or HEADING.match(text)
            or fence_at(self.lines, self.index)
            or self._starts_table(self.index)
        )


def _chunks(piece: Text, further: Iterable[str] = ()) -> Iterator[Text]:
    """Prose of any length, in pieces that are each quick to parse."""
    markdown = ""
    for more in chain([piece.markdown], further):
        markdown += more
        while (end := cut(markdown)) < len(markdown):
            yield replace(piece, markdown=markdown[:end])
            piece = replace(piece, line=piece.line + markdown.count("\n", 0, end), continues=True)
            markdown = markdown[end:]
    yield replace(piece, markdown=markdown.rstrip())


def _ends_sentence(line: str) -> bool:
    return line.rstrip().endswith((".", "!", "?", ":", "”", '"'))


def _starts_paragraph(text: str, before: str, widest: int) -> bool:
    """Print marks a paragraph by a short line before it, or by an indent."""
    indented = len(text) - len(text.lstrip()) > len(before) - len(before.lstrip())
    return _ends_sentence(before) and (indented or len(before) < 0.8 * max(widest, len(text)))


def _cells(row: str) -> tuple[str, ...]:
    row = row.strip()
    bars = [mark.start() for mark in _CELL_END.finditer(row) if mark[1]]
    cells = [row[start + 1 : end] for start, end in pairwise([-1, *bars, len(row)])]
    inner = cells[not cells[0] : None if cells[-1] else -1]
    return tuple(cell.strip().replace("\\|", "|") for cell in inner) or ("",)
