"""What a scene is made of, ready to draw. Every `line` is a line of the scene's file."""

from gmdesk.base.values import Value


class ToScene(Value, frozen=True):
    key: str


class ToCast(Value, frozen=True):
    name: str
    """Of a sheet in the cast or the party."""


class ToPerson(Value, frozen=True):
    name: str
    """Of someone whom the campaign knows, at the table or off stage."""


class BrokenLink(Value, frozen=True):
    target: str


class LiveDice(Value, frozen=True):
    notation: str


class InlineCode(Value, frozen=True):
    """It may be a desk command."""

    text: str


Link = ToScene | ToCast | ToPerson | BrokenLink | LiveDice | InlineCode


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


class Prose(Value, frozen=True):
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


class Table(Value, frozen=True):
    line: int
    header: tuple[Inlines, ...]
    rows: tuple[tuple[Inlines, ...], ...]
    """Each is as wide as the header."""
    names: tuple[str, ...] = ()
    """Of the random tables in it."""
    continues: bool = False
    """Further rows of the table before."""


class CodeBlock(Value, frozen=True):
    line: int
    text: str


class StatBlock(Value, frozen=True):
    line: int
    text: str
    names: tuple[str, ...] = ()
    """Of the sheets in it."""


class Divider(Value, frozen=True):
    line: int


Block = Paragraph | ListItem | Passage | Aside | Table | CodeBlock | StatBlock | Divider
