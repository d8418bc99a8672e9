"""Parsing one stat block, line by line, while keeping track of which list is open."""

from abc import ABC, abstractmethod
from typing import ClassVar, Generic

from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold, listed, shortened
from gmdesk.base.values import replace
from gmdesk.statblock.blocks import Block
from gmdesk.statblock.draft import Draft, S
from gmdesk.statblock.entries import name_end, runs_into_prose
from gmdesk.statblock.findings import Findings
from gmdesk.statblock.limits import ListEntry, put
from gmdesk.statblock.lines import Line
from gmdesk.statblock.reflow import unwrapped
from gmdesk.statblock.spelling import is_titled, text_of, tidy_text
from gmdesk.statblock.tokens import (
    SEPARATORS,
    Tokens,
    at,
    has_die,
    is_link,
    past_links,
    phrase_at,
    pieces,
    spelled,
    trimmed,
)
from gmdesk.statblock.vocabulary import KIT_SECTIONS, Vocabulary
from gmdesk.statblock.weapons import DAMAGE_LABELS, Details, weapon_details

_BARE_LABELS = ("gear", "equipment", "description")
"""Books set these in bold with no colon, and pasting loses the bold."""
_MAX_DESCRIBING_WORDS = 5


class BlockParser(ABC, Generic[S]):
    """It parses labels, stats and weapons. A game's subclass parses the entries of its lists.

    A method that takes an index returns the index after what it parsed, or the same one.
    """

    vocab: ClassVar[Vocabulary]
    needs: ClassVar[str]
    """What the game knows its blocks by, in words, for the error about a block that lacks it."""
    expected: ClassVar[dict[str, str]]
    """The stats that are missed with a warning, and the value that each then has."""
    spendable: ClassVar[tuple[str, ...]] = ()
    """The stats for which `9/14` is read as what is left, and not as the whole."""

    def __init__(self, block: Block) -> None:
        self.block = block
        self.draft = self.new_draft(block.name)
        self.found = Findings("".join(line.text for line in block.lines))
        self.section = ""
        self.headed = False
        """Whether the section's label had a line to itself, so that its entries have lines too."""
        self._stated: set[str] = set()

    @staticmethod
    @abstractmethod
    def claims(dice: set[str], numbers: set[str]) -> bool:
        """Whether a block is this game's, given the stats that it states in dice and as numbers."""

    @abstractmethod
    def new_draft(self, name: str) -> Draft[S]: ...

    @abstractmethod
    def parse_entry(self, line: Line, index: int) -> int:
        """Parses an entry of the open section."""

    @abstractmethod
    def parse_weapon_detail(self, details: Details, tokens: Tokens, index: int) -> int: ...

    @abstractmethod
    def parse_spell(self, name: str, tokens: Tokens) -> ListEntry:
        """The spell that the tokens after its name describe. It refuses any that do not."""

    def parse(self) -> S:
        block, found = self.block, self.found
        found.notes.append(block.epithet)
        if block.unnamed:
            found.warn(block.line, "This stat block has no name above it, so it is called Unnamed.")
        elif block.rival:
            title = f"“{shortened(block.rival.text)}” to be a title"
            found.warn(block.line, f"The name is taken to be {block.name}, and {title}.")
        for line in unwrapped(block.lines, self.vocab):
            self._parse_line(line)
        self.check()
        return replace(self.draft.sheet(), notes="\n".join(filter(None, found.notes)))

    def check(self) -> None:
        """Reports what is missing or does not add up, once every line is parsed."""
        if missing := [name for name in self.expected if name not in self._stated]:
            taken = listed(f"{name} {self.expected[name]}" for name in missing)
            warning = f"No {listed(missing, 'or')} was found, so the sheet has {taken}."
            self.found.warn(self.block.line, warning)

    def open(self, section: str, headed: bool = False) -> None:
        self.section, self.headed = section, headed

    def is_rated(self, tokens: Tokens) -> bool:
        """Whether a line has a rating, and so may be an entry."""
        return has_die(tokens)

    def _parse_line(self, line: Line) -> None:
        tokens = line.tokens
        if line.is_note:
            self.found.notes.append(tidy_text(line.text))
        elif heading := self.vocab.heading_of(tokens):
            self.open(heading, headed=True)
            remark = any(token.text.startswith("(") for token in tokens)
            if remark or (self.section == "Notes" and not tokens[0].key.startswith("note")):
                self.found.keep(tokens, line.text)
        elif self._is_kit_entry(line):
            self._parse_kit(tokens, f"{self.section}: {line.text}", listed=line.bullet)
        elif line.heading and not has_die(tokens):
            self.open("", headed=True)
            self.found.keep(tokens, line.text)
        else:
            if not self._stays_in_section(line):
                self.open("")
            self._parse_entries(line)

    def _is_kit_entry(self, line: Line) -> bool:
        """Whether the line stands under a label of gear, uses or spells, and has none itself."""
        if self.section not in KIT_SECTIONS.values() or line.heading:
            return False
        return (self.headed or line.bullet) and not self.vocab.starts_labelled(line.tokens)

    def _parse_kit(self, tokens: Tokens, text: str, listed: bool = False) -> None:
        """What is no list goes to the notes whole, as `text`. It is reported if it is like one."""
        try:
            if self.section == "Spells":
                self._parse_spells(tokens)
            else:
                self.draft.kit.read(self.section, tokens, adding=True)
        except Refusal as refusal:
            self.found.notes.append(tidy_text(text))
            marked = any(token.is_value or token.kind == "group" for token in tokens)
            if listed or marked or len(pieces(tokens, ",;")) > 2:
                self.found.warn(tokens[0].line, f"{refusal} The line is kept in the notes.")

    def _parse_spells(self, tokens: Tokens) -> None:
        if spelled(trimmed(tokens)).lower() == "none":
            return
        spells = dict(self.draft.spells)
        for entry in map(trimmed, pieces(tokens, ",;")):
            ends = (index for index, token in enumerate(entry) if token.kind in ("die", "group"))
            stop = next(ends, len(entry))
            name = self.found.name(entry[:stop])
            if fold(name) in spells:
                raise Refusal(f"{name} is given twice.")
            put(spells, fold(name), self.parse_spell(name, entry[stop:]))
            self.found.line_of[name] = entry[0].line
        self.draft.spells = spells

    def _kit_end(self, tokens: Tokens, start: int) -> int:
        """Where the next label stands, on a line that has several."""
        for end in range(start + 1, len(tokens)):
            section, entries = self.vocab.section_at(tokens, end)
            if section and any(token.text == ":" for token in tokens[end:entries]):
                return end
            parted = tokens[end - 1].text in SEPARATORS | {"."}
            if parted and self.vocab.stat_at(tokens, end)[0]:
                return end
        return len(tokens)

    def _stays_in_section(self, line: Line) -> bool:
        tokens = line.tokens
        if self.headed or line.bullet or self.vocab.starts_labelled(tokens):
            return True
        colon = next((index for index, token in enumerate(tokens[:5]) if token.text == ":"), 0)
        unknown_label = colon and not any(token.is_value for token in tokens[: colon + 2])
        return not unknown_label and tokens[0].key not in _BARE_LABELS and self.is_rated(tokens)

    def _parse_entries(self, line: Line) -> None:
        tokens, index = line.tokens, 0
        unread: int | None = None  # The text from here on has not been understood.
        while index < len(tokens):
            if is_link(tokens[index]) and (index or tokens[index].text in SEPARATORS):
                index += 1
                continue
            end = self.parse_label(line, index)
            # In a line that began as prose, only a label starts entries.
            if end == index and unread != 0:
                end = self.parse_entry(line, index)
            if end == index:
                unread = index if unread is None else unread
                end = self._clause_end(tokens, index)
            elif unread is not None:
                self.found.keep(tokens[unread:index])
                unread = None
            index = end
        if unread is not None:
            self.found.keep(tokens[unread:], "" if unread else line.text)

    def _clause_end(self, tokens: Tokens, index: int) -> int:
        for end in range(index + 1, len(tokens)):
            if tokens[end - 1].text in SEPARATORS | {"."} or self.vocab.section_at(tokens, end)[0]:
                return end
        return len(tokens)

    def parse_label(self, line: Line, index: int) -> int:
        """Parses a stat, or the label of a section."""
        tokens = line.tokens
        section, start = self.vocab.section_at(tokens, index)
        if not section:
            return self.parse_stat(tokens, index)
        self.open(section, headed=start == len(tokens))
        if self.section == "Notes":
            self.found.keep(tokens[index:], "" if index else line.text)
        elif self.section in KIT_SECTIONS.values():
            end = self._kit_end(tokens, start)
            whole = line.text if (index, end) == (0, len(tokens)) else ""
            self._parse_kit(tokens[start:end], whole or spelled(tokens[index:end]))
            return end
        elif start == len(tokens) - 1 and tokens[start].kind == "group":
            self._parse_entries(replace(line, text="", tokens=list(tokens[start].inner)))
        else:
            return start
        return len(tokens)

    def parse_stat(self, tokens: Tokens, index: int) -> int:
        label, value = self.vocab.stat_at(tokens, index)
        if not label:
            return self._parse_stat_in_words(tokens, index)
        label = self.draft.own_label(label)
        repeated = label in self._stated
        # In a list, a stat that has been given already is the name of an entry.
        if label not in self.draft.stats or (repeated and self.section in self.vocab.lists):
            return index
        end = self.draft.stat_end(label, tokens, value)
        if not repeated and at(tokens, end).text == "/" and at(tokens, end + 1).kind == "number":
            used = tokens[value:end] if label in self.spendable else tokens[end + 1 : end + 2]
            end += 2
            self.state(label, tokens[index:end], used)
            self.found.keep(tokens[index:end], why=f"is read as {spelled(used)}")
        else:
            self.state(label, tokens[index:end], tokens[value:end])
        return self.keep_bracket(tokens, index, end)

    def keep_bracket(self, tokens: Tokens, index: int, end: int) -> int:
        """A bracket after a stat's value goes to the notes, with the stat that it is about."""
        if at(tokens, end).kind != "group":
            return end
        self.found.keep(tokens[end : end + 1], spelled(tokens[index : end + 1]))
        return end + 1

    def _parse_stat_in_words(self, tokens: Tokens, index: int) -> int:
        label, after = phrase_at(tokens, index, self.vocab.stats)
        if self.draft.own_label(label) not in self.draft.stats or at(tokens, after).text != ":":
            return index
        end = start = past_links(tokens, after)
        while at(tokens, end).kind == "word" and end - start < _MAX_DESCRIBING_WORDS:
            end += 1
        if start == len(tokens) or spelled(tokens[start:end]).lower() == "none":
            return end
        if start == end and not at(tokens, end).inner:
            return index
        if (stop := self.parse_described(label, tokens, index, end)) == index:
            stop = max(end, start + 1)
            self.found.keep(tokens[index:stop], why="gives no value that can be read")
        return stop

    def parse_described(self, label: str, tokens: Tokens, index: int, words_end: int) -> int:
        """Parses a stat that has words before its value, as in `Speed: very fast (6)`."""
        return index

    def state(self, label: str, entry: Tokens, value: Tokens) -> None:
        if label in self._stated:
            self.found.keep(entry, why=f"gives {label} a second time")
            return
        self._stated.add(label)
        self.found.line_of[label] = entry[0].line
        with self.found.reporting(entry):
            self.draft.set_stat(label, value)

    def parse_weapon(self, tokens: Tokens, index: int) -> int:
        stop = name_end(tokens, index, self.vocab, numbered=True)
        words = trimmed(tokens[index:stop])
        if words and words[-1].key in DAMAGE_LABELS:
            words = words[:-1]
        if not text_of(words):
            return index
        name, end = self.found.name(words), min(stop + 2, len(tokens))
        with self.found.reporting(tokens[index:end]):
            details, end, unread = weapon_details(tokens, stop, self.parse_weapon_detail)
            prose = runs_into_prose(tokens, end, self.vocab) and not is_titled(name)
            if prose or "damage" not in details:
                return index
            if fold(name) in self.draft.weapons:
                self.found.keep(tokens[index:end], why="repeats a weapon")
                return end
            with self.found.reporting(tokens[index:end]):
                self.draft.set_weapon(name, details)
                self.found.line_of[name] = tokens[index].line
                for detail in unread:
                    self.found.keep(detail, f"{name}: {spelled(detail)}")
        return end
