"""What a scene is made of, ready to draw. Every `line` is a line of the scene's file.

The tags tell the kinds apart in a save's cache.
"""

from collections.abc import Iterator

from gmdesk.base.values import Value, replace


class ToScene(Value, frozen=True, tag=True):
    key: str


class ToCast(Value, frozen=True, tag=True):
    name: str
    """Of a sheet in the cast or the party."""


class ToSubject(Value, frozen=True, tag=True):
    name: str
    """Of a person, a place or anything else that the campaign knows."""
    kind: str = ""


class BrokenLink(Value, frozen=True, tag=True):
    target: str


class LiveDice(Value, frozen=True, tag=True):
    notation: str


class InlineCode(Value, frozen=True, tag=True):
    """It may be a desk command."""

    text: str


Link = ToScene | ToCast | ToSubject | BrokenLink | LiveDice | InlineCode


class Inline(Value, frozen=True):
    """A stretch of text in one style. A line end in it is a break that the author asked for."""

    text: str
    bold: bool = False
    italic: bool = False
    code: bool = False
    link: Link | None = None
    struck: bool = False
    highlighted: bool = False
    line: int = 0
    """Given for inline code and for links that the author wrote."""


Inlines = tuple[Inline, ...]


class Prose(Value, frozen=True, tag=True):
    line: int
    inlines: Inlines
    continues: bool
    """The rest of the block before, which was too long to parse at once: no gap, no marker."""


class Paragraph(Prose, frozen=True):
    pass


class ListItem(Prose, frozen=True):
    marker: str
    """`•`, or a number as written: `2.`"""
    depth: int


class Passage(Prose, frozen=True):
    """One paragraph of a passage. The passage's other paragraphs have the same number."""

    number: int


class Aside(Prose, frozen=True):
    """One paragraph that is for the GM alone. A callout's first is its title, in bold."""


class Table(Value, frozen=True, tag=True):
    line: int
    header: tuple[Inlines, ...]
    rows: tuple[tuple[Inlines, ...], ...]
    """Each is as wide as the header."""
    names: tuple[str, ...] = ()
    """Of the random tables in it."""
    continues: bool = False
    """Further rows of the table before."""


AND = "&&"
"""It parts the commands of a `together` line."""


class CodeBlock(Value, frozen=True, tag=True):
    line: int
    text: str
    of_commands: bool = False
    """Its fence says `commands`: they are to be played together."""

    @property
    def commands(self) -> list[tuple[int, str]]:
        """Each with its line."""
        lines = enumerate(map(str.strip, self.text.split("\n")), self.line + 1)
        return [(line, code) for line, code in lines if code and self.of_commands]

    @property
    def together(self) -> str:
        """The one line that plays them all. It is empty for any other code."""
        codes = [code for _, code in self.commands]
        return f"together {f' {AND} '.join(codes)}" if codes else ""


class StatBlock(Value, frozen=True, tag=True):
    line: int
    text: str
    names: tuple[str, ...] = ()
    """Of the sheets in it."""
    fenced: bool = True


class Divider(Value, frozen=True, tag=True):
    line: int


Block = Paragraph | ListItem | Passage | Aside | Table | CodeBlock | StatBlock | Divider


class NextScene(Value, frozen=True):
    key: str
    title: str


def inlines_in(block: Block) -> Iterator[Inline]:
    if isinstance(block, Prose):
        yield from block.inlines
    elif isinstance(block, Table):
        yield from (each for row in (block.header, *block.rows) for cell in row for each in cell)


def split_at(inline: Inline, links: list[tuple[int, int, Link]]) -> Iterator[Inline]:
    """The text, parted at the start and end of each link. Of two that overlap the first wins."""
    at = 0
    for start, end, link in sorted(links, key=lambda each: each[0]):
        if start > at:
            yield replace(inline, text=inline.text[at:start])
        if start >= at:
            yield replace(inline, text=inline.text[start:end], link=link)
            at = end
    if at < len(inline.text):
        yield replace(inline, text=inline.text[at:])
