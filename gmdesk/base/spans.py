"""Text whose parts say what they are. The terminal, HTML and plain text each draw it their way."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from gmdesk.base.text import clean
from gmdesk.base.values import Value

Role = Literal[
    "",
    "name",
    "dice",
    "face",
    "good",
    "great",
    "bad",
    "dire",
    "warning",
    "strain",
    "harm",
    "secret",
    "title",
    "dim",
    "faint",
]
"""`strain` is damage that passes and `harm` damage that lasts. A total has the role of a face."""


class Span(Value, frozen=True):
    text: str
    """All of it, as plain text."""
    role: Role = ""
    parts: tuple["Span | str", ...] = ()
    """What the text is made of, if any of it has a role of its own."""

    def __str__(self) -> str:
        return self.text

    def __bool__(self) -> bool:
        return bool(self.text)

    def pieces(self, outer: Role = "") -> Iterator[tuple[str, Role]]:
        """The text in order, each piece with its innermost role."""
        role = self.role or outer
        for part in self.parts or (self.text,):
            if isinstance(part, Span):
                yield from part.pieces(role)
            elif part:
                yield part, role


AnyText = Span | str


def span(*parts: AnyText, role: Role = "") -> Span:
    return Span("".join([p if isinstance(p, str) else p.text for p in parts]), role, parts)


def joined(separator: str, parts: Iterable[AnyText]) -> Span:
    """Like `str.join`."""
    return span(*[each for part in parts for each in (separator, part)][1:])


def in_a_list(parts: Sequence[AnyText]) -> AnyText:
    """`a, b and c`."""
    *others, last = parts
    return span(joined(", ", others), " and ", last) if others else last


def safe_lines(lines: Iterable[AnyText]) -> tuple[Span, ...]:
    """Each on one line, with nothing in it that a terminal would obey."""
    safe: list[Span] = []
    for each in lines:
        line = Span(each) if isinstance(each, str) else each
        if line.text.isprintable():
            safe.append(line)
            continue
        rows: list[list[Span]] = [[]]
        for text, role in line.pieces():
            first, *others = clean(text).expandtabs(1).split("\n")
            rows[-1].append(Span(first, role))
            rows += [[Span(other, role)] for other in others]
        safe += [span(*row) for row in rows]
    return tuple(safe)
