"""Reading one stat block, line by line, while keeping track of which list is open."""

from gmdesk.base.text import fold, shortened
from gmdesk.base.values import replace
from gmdesk.sheets.draft import ordinary
from gmdesk.sheets.labels import (
    LISTS,
    heading_of,
    past_links,
    section_at,
    starts_labelled,
)
from gmdesk.sheets.limits import oddities
from gmdesk.sheets.reading.blocks import Block, name_in
from gmdesk.sheets.reading.entries import name_end, point_cost, runs_into_prose
from gmdesk.sheets.reading.findings import Findings, Problem
from gmdesk.sheets.reading.lines import Line
from gmdesk.sheets.reading.reflow import unwrapped
from gmdesk.sheets.reading.skills import SkillReader
from gmdesk.sheets.reading.stats import StatReader
from gmdesk.sheets.reading.traits import read_trait
from gmdesk.sheets.sheet import RulesName, Sheet, Weapon
from gmdesk.sheets.spelling import (
    is_general,
    is_titled,
    text_of,
    tidy_name,
    tidy_text,
)
from gmdesk.sheets.tokens import (
    SEPARATORS,
    Tokens,
    at,
    has_die,
    is_link,
    spelled,
    trimmed,
)
from gmdesk.sheets.weapons import with_details

_TRAITS = ("Assets", "Complications", "Traits")
_BARE_LABELS = ("gear", "equipment", "description")
"""Books set these in bold with no colon, and pasting loses the bold."""


def read_block(block: Block, rules: RulesName, namesakes: set[str]) -> tuple[Sheet, list[Problem]]:
    """`namesakes` are the names that several blocks have, as in `Guard - Captain`."""
    top = (block.title or block.lines[0]).number
    name, epithet = name_in(block.title) if block.title else ("Unnamed", "")
    if epithet and name in namesakes:
        name = tidy_name(f"{name} ({epithet})")
    text = "".join(line.text for line in block.lines)
    found = Findings(ordinary(name, rules), one_case=text.islower() or text.isupper())
    found.notes.append(epithet)
    if block.title is None:
        found.warn(top, "This stat block has no name above it, so it is called Unnamed.")
    elif block.rival:
        rival = shortened(block.rival.text)
        found.warn(top, f"The name is taken to be {name}, and “{rival}” to be a title.")
    stats = StatReader(found)
    reader = _LineReader(found, stats)
    for line in unwrapped(block.lines):
        reader.read(line)
    stats.check(top)
    sheet = replace(found.draft.sheet(), notes="\n".join(filter(None, found.notes)))
    for thing, warning in oddities(sheet):
        found.warn(found.line_of.get(thing, top), warning)
    return sheet, found.problems


class _LineReader:
    def __init__(self, found: Findings, stats: StatReader) -> None:
        self._found = found
        self._stats = stats
        self._skills = SkillReader(found)
        self._cortex = found.draft.rules == "cortex"
        self._section = ""
        self._headed = False
        """Whether the section's label had a line to itself, so that its entries have lines too."""
        self._unlabelled = False
        """Whether the section is of Traits that were known only by their point costs."""
        self._margin: tuple[int, bool] | None = None
        """The indent and bullet of the section's first line."""

    def read(self, line: Line) -> None:
        tokens = line.tokens
        if line.is_note:
            self._found.notes.append(tidy_text(line.text))
        elif heading := heading_of(tokens):
            self._open(heading, headed=True)
            remark = any(token.text.startswith("(") for token in tokens)
            if remark or (self._section == "Notes" and not tokens[0].key.startswith("note")):
                self._found.keep(tokens, line.text)
        elif line.heading and not has_die(tokens):
            self._open("", headed=True)
            self._found.keep(tokens, line.text)
        else:
            if not self._goes_on(line):
                self._open("", headed=False)
            self._read_entries(line)

    def _open(self, section: str, headed: bool) -> None:
        unused = not self._cortex and section in _TRAITS
        self._section, self._headed, self._margin = "Notes" if unused else section, headed, None
        self._unlabelled = False

    def _goes_on(self, line: Line) -> bool:
        """Whether a line with no label of its own belongs to the list above."""
        tokens = line.tokens
        if self._headed or line.bullet or starts_labelled(tokens):
            return True
        if tokens[0].key in _BARE_LABELS:
            return False
        colon = next((index for index, token in enumerate(tokens[:5]) if token.text == ":"), 0)
        if colon and not any(token.is_value for token in tokens[: colon + 2]):
            return False
        return has_die(tokens) or (not self._cortex and at(tokens, len(tokens) - 1).is_value)

    def _read_entries(self, line: Line) -> None:
        tokens, index = line.tokens, 0
        unread: int | None = None  # Where the text began that has not been understood since.
        while index < len(tokens):
            if is_link(tokens[index]) and (index or tokens[index].text in SEPARATORS):
                index += 1
                continue
            end = self._label(line, index)
            # In a line that began as prose, only a label starts entries.
            if end == index and unread != 0:
                end = self._entry(line, index)
            if end == index:
                unread = index if unread is None else unread
                end = _clause_end(tokens, index)
            elif unread is not None:
                self._found.keep(tokens[unread:index])
                unread = None
            index = end
        if unread is not None:
            self._found.keep(tokens[unread:], "" if unread else line.text)

    def _label(self, line: Line, index: int) -> int:
        """Reads a stat, or the label of a section."""
        tokens = line.tokens
        section, start = section_at(tokens, index)
        # Among Traits set one to a line, `Weapons Master d4` is a Trait.
        among_traits = self._headed and self._section in _TRAITS
        if not section or (among_traits and section == "Weapons" and start == index + 1):
            return self._stats.read(tokens, index, in_list=self._section in LISTS)
        self._open(section, headed=start == len(tokens))
        if self._section == "Notes":
            self._found.keep(tokens[index:], "" if index else line.text)
        elif start == len(tokens) - 1 and tokens[start].kind == "group":
            self._read_entries(replace(line, text="", tokens=list(tokens[start].inner)))
        else:
            return start
        return len(tokens)

    def _entry(self, line: Line, index: int) -> int:
        tokens = line.tokens
        if (
            self._cortex
            and (self._section in ("", "Attributes") or self._unlabelled)
            and _is_skill(tokens, index)
        ):
            self._open("Skills", headed=False)
        elif self._cortex and self._starts_traits(tokens, index):
            self._open("Traits", headed=False)
            self._unlabelled = True
        if self._section in ("Skills", "Specialties"):
            margin = (line.indent, line.bullet)
            self._margin = self._margin or margin
            return self._skills.read(tokens, index, beneath=index == 0 and margin > self._margin)
        if self._unlabelled and index == 0 and not point_cost(tokens, index):
            return index
        if self._section in _TRAITS:
            return read_trait(self._found, tokens, index, self._section)
        return _read_weapon(self._found, tokens, index) if self._section == "Weapons" else index

    def _starts_traits(self, tokens: Tokens, index: int) -> bool:
        """Traits need no label when they have point costs. A rated Skill may have a bonus."""
        if not point_cost(tokens, index):
            return False
        unrated = tokens[name_end(tokens, index)].kind != "die"
        return self._section in ("", "Attributes") or (
            self._section in ("Skills", "Specialties") and unrated and index == 0
        )


def _clause_end(tokens: Tokens, index: int) -> int:
    for end in range(index + 1, len(tokens)):
        if tokens[end - 1].text in SEPARATORS | {"."} or section_at(tokens, end)[0]:
            return end
    return len(tokens)


def _is_skill(tokens: Tokens, index: int) -> bool:
    """Skills need no label, as their names are known."""
    return any(
        is_general(spelled(tokens[index:end])) and at(tokens, past_links(tokens, end)).kind == "die"
        for end in range(index + 1, index + 4)
    )


def _read_weapon(found: Findings, tokens: Tokens, index: int) -> int:
    stop = name_end(tokens, index, numbered=True)
    name = trimmed(tokens[index:stop])
    if at(name, len(name) - 1).key in ("damage", "dmg"):
        name = name[:-1]
    if not text_of(name):
        return index
    entry = tokens[index : (end := min(stop + 2, len(tokens)))]
    with found.reporting(entry):
        blank = Weapon(found.name(name), "")
        weapon, end, unread = with_details(blank, found.draft.rules, tokens, stop, found.name)
        if not weapon.damage or (runs_into_prose(tokens, end) and not is_titled(weapon.name)):
            return index
        if fold(weapon.name) in found.draft.weapons:
            found.keep(tokens[index:end], why="repeats a weapon")
            return end
        with found.reporting(tokens[index:end]):
            found.draft.set_weapon(weapon)
            found.line_of[weapon.name] = tokens[index].line
            for detail in unread:
                found.keep(detail, f"{weapon.name}: {spelled(detail)}")
    return end
