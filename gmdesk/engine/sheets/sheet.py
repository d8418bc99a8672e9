"""What every game's sheet has, and how a game turns its sheets to and from text."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, ClassVar, Generic, Literal, TypeVar, cast

from gmdesk.base.errors import Refusal
from gmdesk.base.values import Value, field, replace
from gmdesk.engine.sheets.damage import Status
from gmdesk.engine.sheets.things import Pile
from gmdesk.statblock.findings import Problem
from gmdesk.statblock.spreadsheet import Row, no_stat

Period = Literal["", "fight", "scene", "session", "day", "rest", "long rest", "turn"]
"""Only a game's own command gives a `long rest`. A `turn` is the start of its holder's."""


class OwnCounter(Value, frozen=True):
    """A counter that the GM or a sheet has made up: luck, charges, spell slots."""

    name: str
    held: int
    full: int = 0
    """What it goes back to at the end of each `per`."""
    per: Period = ""
    rerolls: bool = False
    """`reroll` spends it."""
    returns_on: int = field(default=0, name="recharge")
    """The least face of a d6 that fills it, in a game that rolls one as its holder's turn
    begins."""
    private: bool = False
    """Not even its holder's player sees it."""


class Facet(Value, frozen=True):
    """A field of a sheet by which the library is listed and searched."""

    field: str
    heading: str
    keywords: tuple[str, ...] = ()
    """For a number: the words that may stand before it, or before a range, in a search."""


class _OfAnyGame:
    __slots__ = ()


class Sheet(_OfAnyGame, Value, frozen=True, tag_field="rules"):
    """A game subclasses it, with its own name as the `tag`. Its fields are saved."""

    lethal_track: ClassVar[str] = ""
    """The track that kills when it alone reaches `full_life`. Empty if nobody dies by the rules."""
    stands_at_full_damage: ClassVar[bool] = False
    """They fall only when their damage is past `full_life`."""
    helpless_effects: ClassVar[tuple[str, ...]] = ("surprised", "asleep", "restrained")
    """Those that stop someone from acting."""
    facets: ClassVar[tuple[Facet, ...]] = ()

    name: str
    counters: dict[str, int] = {}
    """The starting counts that the sheet states, by the counter's key."""
    notes: str = ""
    gear: tuple[Pile, ...] = ()
    """What they start with. `Campaign.things` has what they carry now."""
    uses: tuple[OwnCounter, ...] = ()

    def own_counters(self) -> tuple[OwnCounter, ...]:
        """Those that they start with. A game may add some that its sheet implies."""
        return self.uses

    @property
    def rules(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def full_life(self) -> int:
        """The damage, on all tracks together, at which they fall."""
        raise NotImplementedError

    @property
    def has_life(self) -> bool:
        """If not, they never fall, and nothing is shown of their life or damage."""
        return True

    def falls_to(self, *, pc: bool) -> Status:
        """What they are once their damage has felled them."""
        return "knocked-out" if self.has_life else "ok"


# A saved field is annotated with this. msgspec sees a type that it does not know and asks
# `installed.decode_hook`, which loads the one game that the sheet belongs to.
if TYPE_CHECKING:
    SavedSheet = Sheet
else:
    SavedSheet = _OfAnyGame

S = TypeVar("S", bound=Sheet)


class Card(Sheet, frozen=True, tag="card", kw_only=True):
    """A spell or an item from another tool's file. Its `notes` are its whole text."""

    kind: str
    """One of its format's `card_kinds`."""
    facts: str = ""
    plays: str = ""
    """As much as could be read of it, in its game's own notation."""


class Reading(Value, frozen=True):
    """What the GM should see of a sheet from another tool, before anyone is seated with it."""

    sheet: Sheet
    worked_out: tuple[str, ...] = ()
    """The figures that its file does not state, each with its arithmetic."""
    lacks: tuple[str, ...] = ()
    """The parts that the GM must give. Until then it is not among the sheets."""
    question: str = ""
    """The message of the problem that asks for those."""
    blanks: str = ""
    """Its stat block, with a `?` for each."""
    answer: str = ""
    """The stats to type, with an `N` for each."""
    why: str = ""
    """The end of its question: what the file has in their place."""


class ParsedSheets(Value, frozen=True):
    sheets: tuple[Sheet, ...] = ()
    problems: tuple[Problem, ...] = ()
    lines: tuple[int, ...] = ()
    """The line on which each sheet starts, to keep several games' sheets in order. Optional."""
    readings: tuple[Reading, ...] = ()
    cards: tuple[Card, ...] = ()


class SheetFormat(ABC, Generic[S]):
    """One game's sheets as text: stat blocks in files, and stats typed on one line."""

    example: str
    """Typed stats, to show in a refusal."""
    most_characters: ClassVar[int] = 500_000
    most_lines: ClassVar[int] = 20_000
    """Of a text that it is given to parse."""
    takes_any_block: ClassVar[bool] = False
    """It could read any game's blocks as its own, so it is given text only in its own saves."""
    card_kinds: ClassVar[tuple[str, ...]] = ()
    """What its files may hold besides sheets, such as `spell`."""

    @abstractmethod
    def parse(self, text: str, nameless: str = "") -> ParsedSheets:
        """This game's sheets in the text. It never raises.

        `nameless` is what to call a stat block that stands alone with no name.
        """

    def parse_row(self, row: Row) -> ParsedSheets:
        """A spreadsheet's, which has a name and some cells. By default each is a labelled line,
        and a rating under a heading that is no label is read as if it were typed."""
        parsed = self.parse("\n".join(row.labelled()))
        if len(parsed.sheets) != 1:
            return parsed
        sheet, problems = cast(S, parsed.sheets[0]), list(parsed.problems)
        for heading, cell in row.ratings():
            notes, line = sheet.notes.splitlines(), f"{heading}: {cell}"
            if line not in notes or any(heading in each.message for each in parsed.problems):
                continue
            try:
                rated, _ = self.amend(sheet, f"{heading} {cell}")
            except Refusal:
                rated = None
            if rated and rated.notes == sheet.notes:
                sheet = replace(rated, notes="\n".join(each for each in notes if each != line))
            else:
                problems.append(Problem(1, f"{sheet.name}: {no_stat(heading)}"))
        return replace(parsed, sheets=(sheet,), problems=tuple(problems))

    def fits(self, text: str) -> bool:
        """Whether the text is short enough to be parsed."""
        return len(text) <= self.most_characters and len(text.splitlines()) <= self.most_lines

    def standing_in(self, page: str) -> Iterable[range]:
        """The indexes of the lines of each stat block that stands among a page's prose, unfenced.

        Each joins the adventure's cast, is shown as a link, and is never read aloud. Only
        a page that has the words `Hit Points`, `HP` or `statblock` is offered.
        """
        return ()

    @abstractmethod
    def write(self, sheet: S) -> str:
        """Text that `parse` reads back the same. Its first line is the name."""

    def shown(self, sheet: S) -> str:
        """Likewise for a reader, so it need not be read back."""
        return self.write(sheet)

    @abstractmethod
    def improvise(self, name: str, stats: str, die: str = "") -> S:
        """An ordinary character, but for the stats. `die` is one that followed the name alone."""

    @abstractmethod
    def amend(self, sheet: S, stats: str) -> tuple[S, tuple[str, ...]]:
        """The changed sheet, and the full names of the parts that the stats speak of."""

    @abstractmethod
    def parts(self, sheet: S) -> dict[str, str]:
        """Every part by its full name, with its value in words, to tell what a change did."""

    @abstractmethod
    def starts_stats(self, words: str, *, slips: bool = True) -> bool:
        """Whether typed words begin with a stat, so that a name before them has ended.

        With `slips` a mistyped stat counts too, so that it is refused and not taken into the name.
        """

    def is_labelled_stat(self, words: str) -> bool:
        """Whether a colon after the first word belongs to a stat, and does not open a note."""
        return self.starts_stats(words, slips=False)

    def takes_a_last_count(self, stats: str) -> bool:
        """Whether an `x2` at the end of typed stats is part of them, and asks for no copies."""
        return False

    def stat_within(self, note: str) -> str:
        """The first stat that a note gives a value for, which would be lost there."""
        return ""

    def stat_names(self, sheets: Sequence[S]) -> Collection[str]:
        """Words that are likelier a stat than a part of a name, in a game that has these sheets."""
        return ()

    def is_stat_label(self, word: str) -> bool:
        """Whether a folded word is the label of a stat, in any of its spellings."""
        return False

    def warnings(self, sheet: S) -> list[str]:
        """What is unusual on a sheet. The rules are the GM's to bend, so these never refuse."""
        return []
