"""Setting a scene's blocks as lines of text, with its links numbered."""

from collections.abc import Callable, Iterable

from rich.style import Style
from rich.text import Text

from gmdesk.adventure.content import blocks as pages
from gmdesk.adventure.content.blocks import Block, Inline, Link, split_at
from gmdesk.base.values import Value
from gmdesk.ui.drawing import table, wrapped
from gmdesk.world.names import KnownNames


class Offering(Value, frozen=True):
    """A command that the page offers to put in the bar."""

    line: str
    name: str = ""
    """It ends the line, and is quoted only when chosen, since that takes the table of commands."""


Target = pages.ToScene | pages.ToCast | pages.ToSubject | Offering


class Typesetter:
    def __init__(
        self,
        page: str,
        aloud: int,
        offers: Callable[[str], bool],
        people: KnownNames,
        width: int,
        creature: Callable[[str], str],
    ) -> None:
        """`page` is its name in a command, and `aloud` the passage that the players can see.

        `creature` spells a name as the library does, if it has it.
        """
        self._aloud, self._creature = aloud, creature
        self._page, self._offers, self._people, self._width = page, offers, people, width
        self._previous: Block | None = None
        self.targets: list[Target] = []

    def link(self, text: str, target: Target, ink: str) -> Text:
        self.targets.append(target)
        linked = Text(text, ink)
        linked.stylize(Style(meta={"value": len(self.targets) - 1}))
        return linked

    def _inline(self, inline: Inline) -> Text:
        text = self._linked(inline.text, inline.link) or Text(
            inline.text, "dim" if inline.code else ""
        )
        text.stylize(
            Style(
                bold=inline.bold or None,
                italic=inline.italic or None,
                strike=inline.struck or None,
                reverse=inline.highlighted or None,
            )
        )
        return text

    def _linked(self, text: str, link: Link | None) -> Text | None:
        match link:
            case pages.ToScene():
                return self.link(text, link, "link")
            case pages.ToCast() | pages.ToSubject():
                return self.link(text, link, "npc")
            case pages.LiveDice(notation):
                return self.link(text, Offering(f"roll {notation}"), "live")
            case pages.InlineCode(code) if self._offers(code):
                # A page's `aloud` means its own passage, whichever scene is in play.
                own = code.split()[0].lower() == "aloud" and not {"from", "off"} & set(code.split())
                offering = Offering(f"{code} from", self._page) if own else Offering(code)
                return self.link(f"‹{text}›", offering, "live")
            case pages.BrokenLink(target):
                if name := self._people.meant_by(target):
                    return self.link(text, pages.ToSubject(name), "npc")
                if name := self._creature(target):
                    return self.link(text, pages.ToCast(name), "npc")
                return Text(text, "strike")
        return None

    def _text(self, inlines: tuple[Inline, ...], ink: str = "") -> Text:
        parts = (part for inline in inlines for part in self._with_people(inline))
        return Text.assemble(*map(self._inline, parts), style=ink)

    def _with_people(self, inline: Inline) -> Iterable[Inline]:
        if inline.link or inline.code:
            return (inline,)
        found = self._people.mentions_in(inline.text)
        return split_at(inline, [(start, end, pages.ToSubject(name)) for start, end, name in found])

    def set(self, block: Block) -> list[Text]:
        previous, self._previous = self._previous, block
        continues = (
            isinstance(
                block,
                pages.Table | pages.Paragraph | pages.ListItem | pages.Passage | pages.Aside,
            )
            and block.continues
        )
        if continues or (
            isinstance(block, pages.ListItem) and isinstance(previous, pages.ListItem)
        ):
            return self._lines(block, opening=False)
        if (
            isinstance(block, pages.Passage)
            and isinstance(previous, pages.Passage)
            and previous.number == block.number
        ):
            return [self._rail(block), *self._lines(block, opening=False)]
        if (
            isinstance(block, pages.Aside)
            and isinstance(previous, pages.Aside)
            and block.line <= previous.line + 1
        ):
            return self._lines(block, opening=False)
        gap = [Text()] if previous else []
        return [*gap, *self._lines(block, opening=True)]

    def _lines(self, block: Block, *, opening: bool) -> list[Text]:
        width = self._width
        match block:
            case pages.ListItem():
                marker = " " * len(block.marker) if block.continues else block.marker
                bullet = Text(f" {'  ' * min(block.depth, 6)}{marker} ", "accent")
                return wrapped(self._text(block.inlines), width, bullet)
            case pages.Passage():
                rail = self._rail(block)
                title = [Text.assemble(rail, self._passage_title(block))] if opening else []
                return title + wrapped(self._text(block.inlines, "aloud"), width, rail, rail)
            case pages.Aside():
                rail = Text(" ┆ ", "secret")
                return wrapped(self._text(block.inlines, "secret"), width, rail, rail)
            case pages.Paragraph():
                return wrapped(self._text(block.inlines), width, " ")
            case pages.Table():
                return self._table(block)
            case pages.StatBlock(names=names) if names:
                links = (self.link(name, pages.ToCast(name), "npc") for name in names)
                return wrapped(Text(", ").join(links), width, Text(" Sheet: ", "dim"))
            case pages.CodeBlock() if block.together:
                return self._commands(block)
            case pages.StatBlock() | pages.CodeBlock():
                return wrapped(Text(block.text.rstrip().expandtabs(4), "dim"), width, "   ")
            case pages.Divider():
                return [Text(f" {'─' * (width - 2)}", "faint")]

    def _commands(self, block: pages.CodeBlock) -> list[Text]:
        title, rail = f"‹Play these {len(block.commands)} together›", Text(" │ ", "faint")
        rows = [Text.assemble(rail, self.link(title, Offering(block.together), "live"))]
        for _, code in block.commands:
            rows += wrapped(Text(code, "dim"), self._width, rail, Text(" │   ", "faint"))
        return rows

    def _rail(self, passage: pages.Passage) -> Text:
        return Text(" █ ", "accent") if passage.number == self._aloud else Text(" ┃ ", "points")

    def _passage_title(self, passage: pages.Passage) -> Text:
        if passage.number == self._aloud:
            off = self.link("‹Take it down›", Offering("aloud off"), "live")
            return Text.assemble(("On the players’ screen  ", "title"), off)
        offering = Offering(f"aloud {passage.number} from", self._page)
        return self.link("‹Read aloud›", offering, "live")

    def _table(self, block: pages.Table) -> list[Text]:
        title = []
        if block.names and not block.continues:
            links = (
                self.link(f"‹Roll on {name}›", Offering("table", name), "live")
                for name in block.names
            )
            title = wrapped(Text(" ").join(links), self._width, " ")
        header = [] if block.continues else [[self._text(cell, "dim") for cell in block.header]]
        rows = [[self._text(cell) for cell in row] for row in block.rows]
        return title + table(header + rows, self._width, " ")
