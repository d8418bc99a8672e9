"""Stat blocks in text or Markdown: as printed, as copied from a PDF, or from Homebrewery."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gmdesk.base.text import fold
from gmdesk.statblock.lines import NOTE
from gmdesk.statblock.problem import Problem, Unclaimed, needs_message
from gmdesk.statblock.spelling import is_titled, tidy_name, titled
from gmdesk.systems.fifth.statblock.actions import OFFERS_OPTIONS
from gmdesk.systems.fifth.statblock.block import Block, Entry, Section, Stat
from gmdesk.systems.fifth.statblock.figures import is_figures
from gmdesk.systems.fifth.statblock.headings import LIMIT
from gmdesk.systems.fifth.statblock.labels import NUMBERS, first_label, label_named, split_stats
from gmdesk.systems.fifth.statblock.lines import Line, lines_of
from gmdesk.systems.fifth.statblock.prose import ATTACK
from gmdesk.systems.fifth.statblock.scores import is_score_row, read_scores
from gmdesk.systems.fifth.statblock.wording import plain
from gmdesk.systems.fifth.words import ABILITIES

NEEDS = "an Armor Class and Hit Points"
SECTIONS: dict[str, Section] = {
    "traits": "trait",
    "actions": "action",
    "bonus actions": "bonus action",
    "reactions": "reaction",
    "legendary actions": "legendary action",
}
_OTHER_SPELLINGS = {"special traits": "traits", "features": "traits", "attacks": "actions"}
_NOTE_SECTIONS = (
    *("lair actions", "regional effects", "mythic actions", "villain actions"),
    *("description", "notes", "tactics"),
)
_SIZE = "(?:tiny|small|medium|large|huge|gargantuan)"
_KIND = re.compile(
    rf"(?P<Size>{_SIZE}(?: or (?:{_SIZE}|smaller|larger))?)"
    r"(?: (?P<Type>[^,().]{1,40}(?:\([^()]{1,60}\))?))?(?:, ?(?P<Alignment>[^.]{1,80}))?",
    re.IGNORECASE,
)
_CREATURE_TYPE = re.compile(
    "aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosit"
    "|ooze|plant|swarm|undead",
    re.IGNORECASE,
)
_NAMED = re.compile(
    r"(?P<heading>(?P<name>[^\W\d_][^.:()!?]{0,60}?)(?: ?\([^()]{1,120}\)){0,2})"
    r"(?P<mark>[.:])(?: (?P<text>.*))?"
)
_NO_NAME = re.compile(
    r"(?i)(?:hit|miss|hit or miss|(?:first |second )?failure.*|success|trigger|response|at will"
    r"|cantrips.*|[0-9].*(?:day|level|slot).*|.* saving throw|(?:melee|ranged) .*attack(?: roll)?)"
)
_SMALL_WORDS = re.compile(r"\b(?:with|on|by|or|into|upon|against|without)\b")
_SPELL_LIST = re.compile(r"(?i)(?:slots?\)|/day(?: each)?|at will\)?):[^.]*$")
LEGENDARY_COUNT = re.compile(r"(?i)(?:take|has) ([1-9]) legendary|action uses:? ([0-9]{1,2})")
_LONGEST_NAME_WORDS = 8
_LINES_OF_STATS = 40
_MOST_LINES_ABOVE = 6


class Stretch(NamedTuple):
    """The lines of one stat block."""

    title: Line | None
    lines: list[Line]


def stretches(text: str) -> list[Stretch]:
    lines = _unwrapped(lines_of(text))
    starts = _starts(lines)
    edges = [top for top, _ in starts] + [len(lines)]
    found = []
    for (top, named), end in zip(starts, edges[1:], strict=True):
        title = lines[top] if named else None
        found.append(
            Stretch(title, list(_own_lines(lines[top + 1 if named else top : end], title)))
        )
    return found


def read_block(stretch: Stretch, name: str) -> tuple[Block, Problem | None]:
    reader = _Reader(Block(name, (stretch.title or stretch.lines[0]).number))
    reader.read(stretch.lines)
    return reader.block, reader.fault


def is_part_of_block(line: Line) -> bool:
    """Whether it starts a stat, an entry or a note, and so is no mere prose."""
    is_note = line.text.startswith(NOTE)
    return bool(is_note or _is_stat(line) or is_score_row(line.text) or entry_in(line))


def blocks_in(text: str, nameless: str) -> Iterator[Block | Problem]:
    found = stretches(text)
    for stretch in found:
        name = _name(stretch.title) if stretch.title else nameless if len(found) == 1 else ""
        block, fault = read_block(stretch, name or "Unnamed")
        labels = {stat.label for stat in block.stats}
        if "Armor Class" in labels or ("Hit Points" in labels and not labels.isdisjoint(ABILITIES)):
            yield fault or block
            if not name:
                yield Problem(block.line, "This stat block has no name above it.")
        elif block.stats:
            unclaimed = Unclaimed(block.name, block.line, NEEDS)
            yield Problem(block.stats[0].line, needs_message(NEEDS), True, unclaimed)


def entry_in(line: Line) -> tuple[str, str] | None:
    """The heading and the text, if the line looks like the start of a trait or an action."""
    if (
        line.bold
        and line.text.startswith(line.bold)
        and not _NO_NAME.fullmatch(line.bold.strip(".:"))
    ):
        text = line.text[len(line.bold) :]
        limits = re.match(r" ?\([^()]{1,120}\)[.:]", text)
        heading = line.bold + (limits[0] if limits else "")
        text = text[limits.end() :] if limits else text
        if heading[-1] in ".:" or text[:1] in (".", ":") or _is_action("", text.strip()):
            return heading.rstrip(".:"), text.lstrip(".: ")
    found = _NAMED.fullmatch(line.text)
    if not found or _NO_NAME.fullmatch(found["name"]):
        return None
    name, text = _SMALL_WORDS.sub("of", found["name"]), found["text"] or ""
    is_name = found["mark"] == "." and name[0].isupper() and is_titled(name)
    return (found["heading"], text) if is_name or _is_action(found["heading"], text) else None


def kind_in(text: str) -> dict[str, str]:
    """The size, type and alignment, if the text is the line that gives them."""
    found = _KIND.fullmatch(text)
    if not found:
        return {}
    kind = {label: value.strip() for label, value in found.groupdict("").items()}
    is_name = is_titled(text) and kind["Type"] and not _CREATURE_TYPE.match(kind["Type"])
    return {} if is_name and not kind["Alignment"] else kind


def reads_as_name(name: str) -> bool:
    """Whether a heading would give the name back as it is."""
    lines = lines_of(f"## {name}")
    return bool(lines) and _name(lines[0]) == name and not (_section(lines[0]) or first_label(name))


def _is_action(heading: str, text: str) -> bool:
    sure = fold(heading) == "multiattack" or ATTACK.match(plain(text)) or is_figures(text)
    limit = LIMIT.match(plain(heading.partition("(")[2]))
    return bool(sure or (limit and is_titled(heading.split()[0])))


def _name(title: Line) -> str:
    name = re.sub(r"(?i)^name ?: ?", "", title.text).rstrip(":")
    if len(name) > 2 and name[0] == name[-1] == '"':
        return tidy_name(name[1:-1])
    return tidy_name(titled(name) if name.isupper() else name)


def _section(line: Line) -> str:
    if line.text[0].islower() and not (line.heading or line.after_gap):
        return ""  # A wrapped sentence may leave `attacks` on a line of its own.
    name = line.text.lower().rstrip(":")
    name = _OTHER_SPELLINGS.get(name, name)
    return name if name in SECTIONS or name in _NOTE_SECTIONS else ""


def _unwrapped(lines: list[Line]) -> list[Line]:
    """Mends those breaks that would hide where a block or an entry starts."""
    joined: list[Line] = []
    for line in lines:
        if joined and _runs_on(joined[-1], line):
            joined[-1] = joined[-1]._replace(text=f"{joined[-1].text} {line.text}")
        else:
            joined.append(line)
    return joined


def _runs_on(above: Line, line: Line) -> bool:
    """After a label with no value, within brackets, or within the line of size and type."""
    last, text = above.text, line.text
    if _is_heading(above) or _is_heading(line) or len(last) > 100:
        return False
    if label_named(last) not in ("", *ABILITIES):
        return not first_label(text)
    if line.after_gap or line.bullet or last.startswith(NOTE):
        return False
    if last.count("(") > last.count(")") and ")" in text:
        return True
    goes_on = last.endswith(",") or not text[0].isupper()
    return goes_on and bool(kind_in(last.rstrip(","))) and first_label(text) in ("", "Alignment")


def _is_heading(line: Line) -> bool:
    return bool(line.heading or _section(line))


def _vitals(line: Line) -> set[str]:
    """Armor Class and Hit Points, if it is a line of stats that gives them."""
    label = first_label(line.text)
    if not label:
        # A value that is no number still marks a block, so that it is reported.
        found = re.match(r"Armou?r Class\b|Hit Points\b", line.text)
        return {label_named(found[0])} if found and len(line.text) < 40 else set()
    labels = {label for label, _ in split_stats(line.text[:1000])}
    return labels & {"Armor Class", "Hit Points"}


def _starts(lines: list[Line]) -> list[tuple[int, bool]]:
    """The index of each block's first line, and whether that is its name."""
    starts: list[tuple[int, bool]] = []
    seen: set[str] = set()
    floor = 0
    for index, line in enumerate(lines):
        if not (vitals := _vitals(line)):
            continue
        top, named = _top(lines, floor, index)
        marked = named and (lines[top].heading or lines[top].after_gap or lines[top].after_frame)
        repeats = bool(vitals & seen)
        # A wrapped sentence may put `AC 10` at the start of a line, with no name above it.
        whole = any(_vitals(each) - vitals for each in lines[index + 1 : index + 4])
        apart = line.after_gap and (whole or len(vitals) == 2)
        if not starts or (repeats and (named or apart)) or marked:
            starts.append((top, named))
            seen = set()
        seen |= vitals
        floor = index + 1
    return starts


def _top(lines: list[Line], floor: int, index: int) -> tuple[int, bool]:
    """Looks up from a line of stats for its block's name, past any other stats and its kind."""
    top = index
    while top > floor and index - top < _LINES_OF_STATS and not lines[top].after_frame:
        above = lines[top - 1]
        is_kind = kind_in(above.text) and not above.heading
        if not (is_kind or is_score_row(above.text) or _is_stat(above)) or above.heading:
            break
        top -= 1
    nearest = range(top - 1, max(floor, top - _MOST_LINES_ABOVE) - 1, -1)
    for at in nearest:
        line = lines[at]
        if _section(line) or (lines[at + 1].after_frame and not line.heading):
            break
        if line.heading or (at == top - 1 and _is_name(line) and not _under_heading(lines, at)):
            return at, True
        if entry_in(line):
            break
    # A line that was taken for the creature's kind may be its name: `Giant Rat`, `Huge Spider`.
    if top < index and kind_in(lines[top].text) and kind_in(lines[top + 1].text):
        return top, True
    if top - 2 >= floor and _is_name(lines[top - 2]) and _is_subtitle(lines[top - 1]):
        return top - 2, True
    return top, False


def _under_heading(lines: list[Line], at: int) -> bool:
    """In `## Wick` over `Halfling Rogue 3`, the heading is the name."""
    line = lines[at]
    close = at > 0 and lines[at - 1].heading > 1 and not (line.after_gap or line.bold)
    return close and not _section(lines[at - 1])


def _is_subtitle(line: Line) -> bool:
    return len(line.text) < 80 and not line.text.endswith(".") and not _section(line)


def _is_name(line: Line) -> bool:
    text = line.text
    if len(text.split()) > _LONGEST_NAME_WORDS or text[-1] in ".,;" or text.startswith(NOTE):
        return False
    bare = _SMALL_WORDS.sub("of", text.partition(" (")[0])
    return bool(line.bold) or is_titled(bare) or (len(text.split()) < 4 and line.number == 1)


def _is_stat(line: Line) -> bool:
    """`Speed 30 ft.` is one, but `Legendary Resistance. If…` and `Size Change. The…` are not."""
    label = first_label(line.text)
    if not label or label in NUMBERS.values():
        return bool(label)
    entry = entry_in(line)
    return not (entry and entry[1] and not label_named(entry[0]))


def _own_lines(lines: list[Line], title: Line | None) -> Iterator[Line]:
    """Up to where the page goes on to something else."""
    level = title.heading if title else 0
    has_stats = False
    for line in lines:
        outside = line.heading and line.heading <= (level or 2) and not _section(line)
        if has_stats and (line.after_frame or outside or _starts_other_matter(line)):
            return
        has_stats = has_stats or bool(_vitals(line))
        yield line


def _starts_other_matter(line: Line) -> bool:
    """An adventure goes on under a title in capitals, or with what follows the fight."""
    is_title = line.text.isupper() and re.fullmatch(r"(?:[0-9]+\. )?[A-Z][A-Z ’'-]{5,}", line.text)
    if is_title and not (_section(line) or is_score_row(line.text) or label_named(line.text)):
        return not (kind_in(line.text) or first_label(line.text))
    return not line.quoted and bool(re.match(r"(?:Treasure|Developments?)[.:] ", line.text))


class _Reader:
    """Sorts the lines under a name into stats, entries and notes."""

    def __init__(self, block: Block) -> None:
        self.block = block
        self.fault: Problem | None = None
        self._section: Section | None = "trait"
        """None under a heading whose text goes to the notes."""
        self._in_stats = True

    def read(self, lines: list[Line]) -> None:
        paragraphs: list[list[Line]] = []
        for line in lines:
            if paragraphs and self._continues(paragraphs[-1], line):
                paragraphs[-1].append(line)
            else:
                paragraphs.append([line])
                if _section(line) or (entry_in(line) and not _is_stat(line)):
                    self._in_stats = False
        self._in_stats = True
        for paragraph in paragraphs:
            self._take(paragraph[0]._replace(text=_joined(paragraph)))

    def _continues(self, paragraph: list[Line], line: Line) -> bool:
        first, last = paragraph[0], paragraph[-1].text
        if _is_heading(line) or _is_heading(first) or line.text.startswith(NOTE):
            return False
        if first.text.startswith(NOTE) or re.match(r"(?:Gear|Uses|Equipment):", line.text):
            return False
        if self._in_stats:
            if is_score_row(first.text) and not first.text.isdigit():
                return is_score_row(line.text)
            if _is_stat(first):
                more_saves = first_label(first.text) == "Saving Throws" and not last[-1].isdigit()
                if last.lower().endswith("passive") or (more_saves and is_score_row(line.text)):
                    return True
                fresh = _is_stat(line) and (line.text[0].isupper() or first.text[0].islower())
                runs_on = last[-1] in ",;" or last.endswith(" and") or not line.text[0].isupper()
                if first_label(first.text) == "Languages" and last.split()[-1].islower():
                    runs_on = not entry_in(line)
                return runs_on and not (fresh or line.after_gap)
            if (
                _is_stat(line)
                or is_score_row(line.text)
                or kind_in(line.text)
                or kind_in(first.text)
            ):
                return False
        if entry := entry_in(line):
            ended = last[-1] in '.!?:)”"' or _SPELL_LIST.search(_joined(paragraph[-4:])[-500:])
            marked = line.bold or line.bullet or line.after_gap or _is_action(*entry)
            # One wrapped word, such as `Poisoned.`, is no entry.
            return not (marked or (ended and (entry[1] or last[-1] == ".")))
        return bool(entry_in(first)) or not line.after_gap

    def _take(self, line: Line) -> None:
        block, text = self.block, line.text
        if text.startswith(NOTE):
            block.notes.append(text.removeprefix(NOTE))
        elif _is_heading(line) and not (self._section and entry_in(line)):
            self._section, self._in_stats = SECTIONS.get(_section(line)), False
            if not self._section:
                block.notes.append(text)
        elif self._in_stats and (kind := kind_in(line.text)) and not block.stats:
            said = kind.items()
            block.stats += [Stat(label, value, line.number) for label, value in said]
        elif self._in_stats and is_score_row(text):
            self._take_scores(line)
        elif self._is_stat_here(line):
            block.stats += [Stat(*stat, line.number) for stat in split_stats(text)]
        elif self._in_stats and (vitals := _vitals(line)):
            value = text.split(" ", 2)[2:]
            block.stats.append(Stat(vitals.pop(), "".join(value), line.number))
        elif self._section and (entry := entry_in(line)):
            self._take_entry(self._section, *entry, line.number)
        else:
            if count := LEGENDARY_COUNT.search(text):
                block.stats.append(Stat("Legendary Action Uses", count[1] or count[2], line.number))
            block.notes.append(text)

    def _is_stat_here(self, line: Line) -> bool:
        anywhere = r"(?:Gear|Uses|Equipment):|Legendary Action Uses:? [0-9]+$"
        is_prose = first_label(line.text) == "Legendary Action Uses" and len(line.text) > 30
        here = self._in_stats or re.match(anywhere, line.text)
        return bool(here) and _is_stat(line) and not is_prose

    def _take_scores(self, line: Line) -> None:
        stats = read_scores(line.text)
        if stats is None:
            why = "Its ability scores do not match their headings, one for one."
            self.fault = Problem(line.number, f"{self.block.name} is left out. {why}", error=True)
        self.block.stats += [Stat(*stat, line.number) for stat in stats or ()]

    def _take_entry(self, section: Section, heading: str, text: str, number: int) -> None:
        entries = self.block.entries
        if entries and _is_option_of(entries[-1], heading):
            entries[-1] = entries[-1]._replace(text=f"{entries[-1].text} {heading}. {text}")
            return
        # With no heading over them, attacks are still actions.
        if self._in_stats and _is_action(heading.partition(" (")[0], text):
            section = "action"
        entries.append(Entry(section, heading, text, number))


def _is_option_of(entry: Entry, heading: str) -> bool:
    """`Fire Breath` under `Breath Weapons`, which offers the following."""
    if entry.section == "trait" or "(" in heading or not OFFERS_OPTIONS.search(entry.text[:300]):
        return False
    words = {word.removesuffix("s") for word in entry.heading.lower().split()}
    return heading.lower().split()[-1] in words and "(shares " not in entry.heading


def _joined(lines: list[Line]) -> str:
    """A word that was broken at the end of a line is made whole."""
    text = "\n".join(line.text for line in lines)
    text = re.sub(r"(?<=[a-z]{2})[-‐]\n(?=[a-z]{2})", "", text)
    return re.sub(r"(?<=\w[-–])\n", "", text).replace("\n", " ")
