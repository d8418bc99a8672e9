"""Stat blocks from text, however they are laid out. Nothing is dropped, and no guess is silent."""

from gmdesk.base.text import listed, shortened
from gmdesk.base.values import Value, replace
from gmdesk.sheets.blocks import Block, blocks_of, name_in
from gmdesk.sheets.draft import STATS_OF, ordinary, stat_end, stat_under
from gmdesk.sheets.entries import Entries, Problem
from gmdesk.sheets.labels import (
    LISTS,
    STATS,
    VITALS,
    heading_of,
    past_links,
    phrase_at,
    section_at,
    starts_labelled,
    stat_at,
)
from gmdesk.sheets.limits import oddities
from gmdesk.sheets.lines import Line, lines_of
from gmdesk.sheets.ratings import sides_of
from gmdesk.sheets.reflow import reflowed, unwrapped
from gmdesk.sheets.sheet import ATTRIBUTES, RulesName, Sheet
from gmdesk.sheets.spelling import is_general, tidy_text
from gmdesk.sheets.tokens import SEPARATORS, Tokens, at, has_die, is_link, spelled, trimmed

_DERIVED = {
    "Initiative": ("Agility", "Alertness"),
    "Endurance": ("Vitality", "Willpower"),
    "Resistance": ("Vitality", "Vitality"),
}
_NEEDED: dict[RulesName, dict[str, str]] = {
    "cortex": dict.fromkeys(ATTRIBUTES, "d6"),
    "target-number": {"Health": "10", "Evade": "10", "Initiative": "1d10"},
}


class Reading(Value, frozen=True):
    sheets: tuple[Sheet, ...] = ()
    problems: tuple[Problem, ...] = ()


def read_sheets(text: str) -> Reading:
    """Every sheet in the text, of either rules, and what was wrong or doubtful. Never raises."""
    above, blocks = blocks_of(reflowed(lines_of(text)))
    sheets = []
    problems = [
        Problem(
            line.number, f"“{shortened(line.text)}” is above the first name, so it is left out."
        )
        for line in above
        if blocks and has_die(line.tokens)
    ]
    for block in blocks:
        if rules := _rules_of(block):
            reader = _BlockReader(block, rules)
            sheets.append(reader.sheet())
            problems += reader.entries.problems
        elif rated := next((line for line in block.lines if _states_something(line)), None):
            message = "A stat block needs Attributes, such as Agility d8, or Health and Evade."
            problems.append(Problem(rated.number, message, error=True))
    return Reading(tuple(sheets), tuple(sorted(problems, key=lambda problem: problem.line)))


def _states_something(line: Line) -> bool:
    return has_die(line.tokens) or stat_at(line.tokens, 0)[0] in VITALS


def _rules_of(block: Block) -> RulesName | None:
    stats = {
        (label, line.tokens[value].kind)
        for line in block.lines
        if starts_labelled(line.tokens)
        for label, value in (stat_at(line.tokens, index) for index in range(len(line.tokens)))
    }
    attributes = sum((name, "die") in stats for name in ATTRIBUTES)
    evades = ("Evade", "number") in stats
    if attributes > (2 if evades else 0):
        return "cortex"
    numbered = any((name, "number") in stats for name in ATTRIBUTES)
    return "target-number" if evades or (("Health", "number") in stats and not numbered) else None


class _BlockReader:
    def __init__(self, block: Block, rules: RulesName) -> None:
        self._block = block
        self._rules = rules
        self._top = (block.title or block.lines[0]).number
        name, epithet = name_in(block.title) if block.title else ("Unnamed", "")
        text = "".join(line.text for line in block.lines)
        self.entries = Entries(ordinary(name, rules), one_case=text.islower() or text.isupper())
        self.entries.notes += [epithet] if epithet else []
        self._stated: set[str] = set()
        self._derived: list[tuple[str, Tokens]] = []
        self._section = ""
        self._headed = False
        """Whether the section's label had a line to itself, so that its entries have lines too."""
        self._margin: tuple[int, bool] | None = None
        """The indent and bullet of the section's first line."""
        if block.title is None:
            self._warn(self._top, "This stat block has no name above it, so it is called Unnamed.")
        elif block.rival:
            rival = shortened(block.rival.text)
            self._warn(self._top, f"The name is taken to be {name}, and “{rival}” to be a title.")

    def _warn(self, line: int, message: str) -> None:
        self.entries.problems.append(Problem(line, message))

    def sheet(self) -> Sheet:
        entries = self.entries
        for line in unwrapped(self._block.lines):
            self._read_line(line)
        needed = _NEEDED[self._rules]
        if missing := [
            f"{name} {value}" for name, value in needed.items() if name not in self._stated
        ]:
            self._warn(
                self._top, f"The stat block leaves something out, so it has {listed(missing)}."
            )
        for label, tokens in self._derived:
            rated = "+".join(entries.draft.attributes[name] for name in _DERIVED[label])
            if sides_of(tokens[-1].text) != sides_of(rated):
                entries.keep(tokens, why=f"differs from {' + '.join(_DERIVED[label])}, {rated}")
        sheet = replace(entries.draft.sheet(), notes="\n".join(filter(None, entries.notes)))
        for name, warning in oddities(sheet):
            self._warn(entries.line_of.get(name, self._top), warning)
        return sheet

    def _open(self, section: str, headed: bool) -> None:
        tabled = self._rules == "cortex" or section in ("Skills", "Weapons", "Attributes")
        self._section, self._headed, self._margin = section if tabled else "Notes", headed, None

    def _read_line(self, line: Line) -> None:
        tokens = line.tokens
        if line.is_note:
            self.entries.notes.append(tidy_text(line.text))
        elif heading := heading_of(tokens):
            self._open(heading, headed=True)
            if self._section == "Notes" and not tokens[0].key.startswith("note"):
                self.entries.keep(tokens, line.text)
        elif line.heading and not has_die(tokens):
            self._open("", headed=True)
            self.entries.keep(tokens, line.text)
        else:
            if not self._goes_on(line):
                self._open("", headed=False)
            self._read_entries(line)

    def _goes_on(self, line: Line) -> bool:
        """Whether a line with no label of its own belongs to the list above."""
        tokens = line.tokens
        if self._headed or line.bullet or starts_labelled(tokens):
            return True
        colon = next((index for index, token in enumerate(tokens[:5]) if token.text == ":"), 0)
        if colon and not any(token.is_value for token in tokens[: colon + 2]):
            return False
        return has_die(tokens) or (self._rules != "cortex" and at(tokens, len(tokens) - 1).is_value)

    def _read_entries(self, line: Line) -> None:
        tokens, index = line.tokens, 0
        unread: int | None = None
        while index < len(tokens):
            if is_link(tokens[index]) and (tokens[index].text in SEPARATORS or index):
                index += 1
                continue
            notes = len(self.entries.notes)
            # Once a line has turned to prose, only a label brings it back.
            end = self._labelled(line, index)
            if end == index and (unread is None or unread > 0):
                end = self._entry(line, index)
            if end == index:
                unread = index if unread is None else unread
                index += 1
                while index < len(tokens) and tokens[index - 1].text not in SEPARATORS | {"."}:
                    if tokens[index].kind == "word" and section_at(tokens, index)[0]:
                        break
                    index += 1
                continue
            if unread is not None:
                self.entries.keep(tokens[unread:index])
                self.entries.notes.insert(notes, self.entries.notes.pop()) if len(
                    self.entries.notes
                ) > notes else None
            index, unread = end, None
        if unread is not None:
            self._keep_rest(line, unread)

    def _keep_rest(self, line: Line, index: int) -> None:
        rest = line.tokens[index:]
        label, after = phrase_at(rest, 0, STATS)
        stat = label in STATS_OF[self._rules] and at(rest, after).text == ":"
        none = spelled(trimmed(rest[after:])).lower() in ("none", "")
        why = "gives no value that can be read" if stat and not none else ""
        self.entries.keep(rest, "" if index else line.text, why)

    def _labelled(self, line: Line, index: int) -> int:
        """Reads a stat or the label of a section."""
        tokens = line.tokens
        section, start = section_at(tokens, index)
        # Among Traits set one to a line, `Weapons Master d4` is a Trait.
        named = (
            section == "Weapons"
            and self._headed
            and self._section != "Skills"
            and self._section in LISTS
        )
        if section and not (
            named and tokens[start - 1].kind == "word" and self._section != section
        ):
            self._open(section, headed=start == len(tokens))
            if self._section != "Notes":
                return start
            self.entries.keep(tokens[index:], "" if index else line.text)
            return len(tokens)
        label, value = stat_at(tokens, index)
        if not label:
            return self._worn_armor(tokens, index)
        label = stat_under(self._rules, label)
        derived = self._rules == "cortex" and label in _DERIVED
        if self._section in LISTS and (
            label in self._stated
            or (derived and "+" not in tokens[value].text and tokens[value].key[0] == "d")
            or (label == "Armor" and tokens[value].kind == "die")
        ):
            return index
        if not derived and label not in STATS_OF[self._rules]:
            return index
        end = stat_end(label, tokens, value)
        if derived:
            self._derived.append((label, tokens[index:end]))
        elif at(tokens, end).text == "/" and at(tokens, end + 1).kind == "number":
            self._state(
                label,
                tokens[index : end + 2],
                tokens[end + 1 : end + 2] if label != "Plot Points" else tokens[value:end],
            )
            self.entries.keep(
                tokens[index : (end := end + 2)], why="gives two numbers, and only one is used"
            )
        else:
            self._state(label, tokens[index:end], tokens[value:end])
        if at(tokens, end).kind == "group":
            self.entries.keep(tokens[end : end + 1], spelled(tokens[index : end + 1]))
            end += 1
        return end

    def _worn_armor(self, tokens: Tokens, index: int) -> int:
        """`Armor: chain mail (3W)`."""
        label, after = phrase_at(tokens, index, STATS)
        if label != "Armor" or self._rules != "cortex" or at(tokens, after).text != ":":
            return index
        end = start = past_links(tokens, after)
        while at(tokens, end).kind == "word" and end - start < 5:
            end += 1
        inner = at(tokens, end).inner
        source, value = (inner, 0) if inner else (tokens, end)
        if at(source, value).kind != "number":
            return index
        stop = stat_end(label, source, value)
        if at(source, stop).kind == "word":
            return index
        entry = tokens[index : end + 1 if inner else stop]
        self._state(label, entry, source[value:stop])
        self.entries.keep(entry)
        return index + len(entry)

    def _state(self, label: str, entry: Tokens, value: Tokens) -> None:
        if label in self._stated:
            self.entries.keep(entry, why=f"gives {label} a second time")
            return
        self._stated.add(label)
        self.entries.line_of[label] = entry[0].line
        with self.entries.reporting(entry):
            self.entries.draft.set_stat(label, value)

    def _entry(self, line: Line, index: int) -> int:
        entries, tokens = self.entries, line.tokens
        if self._section in ("", "Attributes") and self._starts_skills(tokens, index):
            self._open("Skills", headed=False)
        if self._section in ("Skills", "Specialties"):
            margin = (line.indent, line.bullet)
            self._margin = self._margin or margin
            return entries.skill(tokens, index, beneath=index == 0 and margin > self._margin)
        if self._section == "Weapons":
            return entries.weapon(tokens, index)
        if self._section not in LISTS:
            return index
        if spelled(trimmed(tokens[index : index + 2])).lower() == "none":
            return index + 1
        if (
            index == 0
            and tokens[-1].text == "."
            and not has_die(tokens)
            and len(tokens) > 3
            and all(token.kind == "word" for token in tokens[:3])
            and not line.bullet
        ):
            return index
        section = self._side_of(tokens, index) if self._section == "Traits" else self._section
        traits = entries.draft.assets if section == "Assets" else entries.draft.complications
        end = entries.trait(tokens, index, traits)
        if self._section == "Traits" and has_die(tokens[index:end]):
            entry = shortened(spelled(tokens[index:end]))
            self._warn(
                tokens[index].line,
                f"“{entry}” is under Traits, and is taken to be one of the {section}.",
            )
        return end

    def _starts_skills(self, tokens: Tokens, index: int) -> bool:
        """Skills need no label, as their names are known."""
        return self._rules == "cortex" and any(
            is_general(spelled(tokens[index:end]))
            and at(tokens, past_links(tokens, end)).kind == "die"
            for end in range(index + 1, index + 4)
        )

    def _side_of(self, tokens: Tokens, index: int) -> str:
        """Books list Assets, then one semicolon, then Complications."""
        near = tokens[max(index - 200, 0) : index + 200]
        marks = [token.text for token in near]
        after = ";" in marks[: min(index, 200)]
        return "Complications" if after and marks.count(";") == 1 else "Assets"
