"""A scene's lines, grouped into paragraphs, tables and fences as they are asked for.

markdown-it reads only what is inside these. Its own block parser takes a text whole, reads the
indented lines of a pasted PDF as code, and cuts a table's cells at the bar in `[[Page|alias]]`.
"""

import re
from collections.abc import Container, Iterable, Iterator
from itertools import chain, pairwise

from gmdesk.adventure.adventure import Scene
from gmdesk.adventure.content.blocks import CodeBlock, Divider, StatBlock
from gmdesk.adventure.markup.markdown import HEADING, fence_at
from gmdesk.adventure.markup.tags import is_layout
from gmdesk.adventure.read_aloud.voices import Voice, VoicedLines, voiced_lines
from gmdesk.base.values import Value, replace

_OF_OBSIDIANS_PLUGINS = ("dataview", "dataviewjs", "leaflet", "base", "meta-bind-button")
_CHUNK = 800
"""Characters of prose after which the first safe place to cut is taken."""
_MAX_COLUMNS = 30

_DIVIDER = re.compile(r"\s*+([-*_=~])(?:\s*+\1){2,}+\s*+$")
_ITEM = re.compile(r"(\s*+)(?:[-*+•◦▪●]|(\d{1,3}[.)]))\s++")
_UNDER_HEADER = re.compile(r"(?=.*\|)[\s|:]*+[-–—][-–—\s|:]*+$")
_BAR_BESIDE_DASH = re.compile(r"\|[ \t\xa0:]*+[-–—]|[-–—][ \t\xa0:]*+\|")
_CELL_END = re.compile(r"\\\||\[\[[^\[\]]{1,300}\]\]|(\|)")
_LABEL = re.compile(r"[*_]{0,2}[A-Z][\w' ]{0,24}[*_]{0,2}:")
_FOOTNOTE = re.compile(r"\s*+\[\^[^\]]++\]:")
# A space beside a number or an operator may be inside a roll.
_SPACE = re.compile(r"(?<=[.!?])\s|(?<![-+*×x–−\d)])(\s)(?![-+*×x–−\d(])")


class RawProse(Value, frozen=True):
    line: int
    markdown: str
    voice: Voice
    marker: str = ""
    depth: int = 0
    continues: bool = False


class TableRow(Value, frozen=True):
    line: int
    cells: tuple[str, ...]


class RawTable(Value, frozen=True):
    header: TableRow
    rows: tuple[TableRow, ...]
    voice: Voice


RawBlock = RawProse | RawTable | CodeBlock | StatBlock | Divider


def lay_out(scene: Scene, rules: str, speakers: Container[str] = ()) -> Iterator[RawBlock]:
    """The scene's blocks, with the Markdown inside them not yet parsed."""
    numbers: dict[int, int] = {}
    indents: list[int] = []
    waiting = [StatBlock(each.line, each.text, fenced=False) for each in scene.stat_blocks[::-1]]
    for run in voiced_lines(scene, rules, speakers):
        while waiting and waiting[-1].line < run.line:
            yield waiting.pop()
        for block in _Layout(run, indents, scene.pasted).blocks():
            if isinstance(block, RawProse) and run.voice.aloud:
                # A passage is counted once it has words in it.
                number = numbers.setdefault(run.voice.aloud, len(numbers) + 1)
                block = replace(block, voice=Voice(aloud=number))
            yield block
    yield from reversed(waiting)


def may_have_a_table(scene: Scene) -> bool:
    """A quick test, which spares most scenes from being laid out."""
    return "|" in scene.text and bool(_BAR_BESIDE_DASH.search(scene.text))


def chunk_end(markdown: str) -> int:
    """Where the first chunk of some prose ends: after a sentence and outside markup, if it can."""
    if len(markdown) <= 2 * _CHUNK:
        return len(markdown)
    fallback = 2 * _CHUNK
    for space in _SPACE.finditer(markdown, _CHUNK, 2 * _CHUNK):
        head = markdown[: space.start()]
        if head.count("`") % 2 or any(head.rfind(a) > head.rfind(b) for a, b in ("[]", "<>")):
            continue
        if not (space[1] or any(head.count(mark) % 2 for mark in ("**", "*", "~~", "=="))):
            return space.end()
        fallback = space.end()
    return fallback


class _Layout:
    def __init__(self, run: VoicedLines, indents: list[int], pasted: bool) -> None:
        self.lines, self.first_line, self.voice = run.lines, run.line, run.voice
        self.index = 0
        self.indents = indents
        """Of the list items that are open. It is shared, since a list goes on past blank lines."""
        self.printed = pasted and not (run.voice.aloud or run.voice.aside)

    def blocks(self) -> Iterator[RawBlock]:
        while self.index < len(self.lines):
            line, text = self.first_line + self.index, self.lines[self.index]
            if fence := fence_at(self.lines, self.index):
                self.index += fence.length
                body, kind = "\n".join(fence.body), fence.language
                if kind in _OF_OBSIDIANS_PLUGINS:
                    body = f"({kind}, which only Obsidian runs)"
                yield (
                    StatBlock(line, body)
                    if kind == "statblock"
                    else CodeBlock(line, body, kind == "commands")
                )
            elif self._starts_table(self.index):
                yield self._table()
            elif title := HEADING.match(text):
                self.index += 1
                bold = f"**{text[title.end() :].strip('* ')}**"
                yield from _chunks(RawProse(line, bold, self.voice))
            elif _DIVIDER.match(text):
                self.index += 1
                yield Divider(line)
            elif is_layout(text):
                self.index += 1
            else:
                prose = self._opening(line, text)
                yield from _chunks(prose, self._further_lines(prose, text))

    def _line(self, index: int) -> str:
        return self.lines[index] if index < len(self.lines) else ""

    def _starts_table(self, index: int) -> bool:
        header = self._line(index)
        return (
            "|" in header
            and bool(_UNDER_HEADER.match(self._line(index + 1)))
            and len(_cells(header)) <= _MAX_COLUMNS
        )

    def _table(self) -> RawTable:
        header = TableRow(self.first_line + self.index, _cells(self._line(self.index)))
        width = len(header.cells)
        rows = []
        self.index += 2
        while "|" in (row := self._line(self.index)):
            cells = _cells(row) + ("",) * width
            # Cells beyond the header's are kept, in the last column.
            last = " | ".join(filter(None, cells[width - 1 :]))
            rows.append(TableRow(self.first_line + self.index, (*cells[: width - 1], last)))
            self.index += 1
        return RawTable(header, tuple(rows), self.voice)

    def _opening(self, line: int, text: str) -> RawProse:
        item = _ITEM.match(text)
        if not item:
            if not text[0].isspace():
                self.indents.clear()
            return RawProse(line, text.lstrip(), self.voice)
        indent = len(item[1].expandtabs(4))
        self.indents[:] = [outer for outer in self.indents if outer < indent - 1] + [indent]
        depth = len(self.indents) - 1
        return RawProse(line, text[item.end() :], self.voice, item[2] or "•", depth)

    def _further_lines(self, prose: RawProse, before: str) -> Iterator[str]:
        """The rest of a paragraph, each line after the line end that joins it on."""
        widest = 0
        while True:
            self.index += 1
            widest = max(widest, len(before))
            text = self._line(self.index)
            if self._interrupts(text, before, listed=bool(prose.marker)):
                return
            if self.printed and _starts_paragraph(text, before, widest):
                return
            yield ("  \n" if _LABEL.match(text.lstrip()) else "\n") + text.lstrip()
            before = text

    def _interrupts(self, text: str, before: str, listed: bool) -> bool:
        if item := _ITEM.match(text):
            # A wrapped sentence may leave “12. ” at the start of a line.
            return listed or item[2] in (None, "1.", "1)") or _ends_sentence(before)
        return bool(
            is_layout(text)
            or _DIVIDER.match(text)
            or _FOOTNOTE.match(text)
            or HEADING.match(text)
            or fence_at(self.lines, self.index)
            or self._starts_table(self.index)
        )


def _chunks(prose: RawProse, further: Iterable[str] = ()) -> Iterator[RawProse]:
    """Prose of any length, in chunks that are each quick to parse."""
    markdown = ""
    for more in chain([prose.markdown], further):
        markdown += more
        while (end := chunk_end(markdown)) < len(markdown):
            yield replace(prose, markdown=markdown[:end])
            prose = replace(prose, line=prose.line + markdown.count("\n", 0, end), continues=True)
            markdown = markdown[end:]
    yield replace(prose, markdown=markdown.rstrip())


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
    inner = cells[0 if cells[0] else 1 : None if cells[-1] else -1]
    return tuple(cell.strip().replace("\\|", "|") for cell in inner) or ("",)
