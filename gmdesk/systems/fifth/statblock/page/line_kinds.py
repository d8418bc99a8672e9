"""What one line of a stat block is: a stat, a section's heading, an entry, or its size and type."""

import re

from gmdesk.base.text import fold
from gmdesk.statblock.spelling import is_titled
from gmdesk.systems.fifth.statblock.block import LEGENDARY_COUNT, SECTIONS
from gmdesk.systems.fifth.statblock.entries.figures import is_figures
from gmdesk.systems.fifth.statblock.entries.headings import LIMIT
from gmdesk.systems.fifth.statblock.entries.prose import ATTACK
from gmdesk.systems.fifth.statblock.labels import NUMBERS, first_label, label_named, split_stats
from gmdesk.systems.fifth.statblock.page.lines import Line
from gmdesk.systems.fifth.statblock.wording import plain

MYTHIC = "mythic actions"
_NOTE_SECTIONS = (
    *("lair actions", "regional effects", "villain actions"),
    *("description", "notes", "tactics"),
)
_SECTION_SPELLINGS = {
    **{name: name for name in (*SECTIONS, MYTHIC, *_NOTE_SECTIONS)},
    **{name.removesuffix("s"): name for name in SECTIONS},
    **dict.fromkeys(("special traits", "features", "special abilities", "abilities"), "traits"),
    "attacks": "actions",
}
_SIZE = "(?:tiny|small|medium|large|huge|gargantuan)"
_KIND = re.compile(
    rf"(?P<Size>{_SIZE}(?: or (?:{_SIZE}|smaller|larger))?)"
    r"(?: (?P<Type>[^,().]{1,40}(?:\([^()]{1,60}\))?))?(?:, ?(?P<Alignment>[^.]{1,80}))?",
    re.IGNORECASE,
)
_ENDS_IN_ALIGNMENT = re.compile(
    r"(?i)\w\)?,? (?:unaligned|any alignment|(?:lawful|neutral|chaotic) (?:good|neutral|evil))$"
    r"|(?:,|typically) neutral$"
)
_CREATURE_TYPE = re.compile(
    "aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosit"
    "|ooze|plant|swarm|undead",
    re.IGNORECASE,
)
_NAMED = re.compile(
    r"(?P<heading>(?P<name>[^\W\d_][^.:()!?]{0,60}?)(?: ?\([^()]{1,120}\)){0,2})"
    r"(?P<mark>[.:]| [-–—](?= ))(?: (?P<text>.*))?"
)
_NO_NAME = re.compile(
    r"(?i)(?:hit|miss|hit or miss|(?:first |second )?failure.*|success|trigger|response|at will"
    r"|source|cantrips.*|[0-9].*(?:day|level|slot).*|.* saving throw"
    r"|(?:melee|ranged) .*attack(?: roll)?)"
)
_SMALL_WORDS = re.compile(r"\b(?:with|on|by|or|into|upon|against|without)\b")
_SENTENCE = re.compile(r" [A-Z]\S* \S+ \S+ ")


def section_of(line: Line) -> str:
    """The name of the section that the line heads, in its usual spelling."""
    if len(line.text) > 60 or (line.text[0].islower() and not (line.heading or line.after_gap)):
        return ""  # A wrapped sentence may leave `attacks` on a line of its own.
    name = line.text.lower().rstrip(":")
    if line.heading or line.bold:
        name = re.sub(r" ?\(.*\)$", "", name).strip(" .:")
    return _SECTION_SPELLINGS.get(name, "")


def is_heading(line: Line) -> bool:
    return bool(line.heading or section_of(line))


def is_stat(line: Line) -> bool:
    """`Speed 30 ft.` is one, but `Legendary Resistance. If…` and `Size Change. The…` are not."""
    label = first_label(line.text)
    if not label or label in NUMBERS.values():
        return bool(label)
    entry = entry_in(line)
    if not (entry and entry[1]) or re.search(r"[+-][0-9]", entry[0]):
        return True
    return bool(label_named(entry[0])) and not re.match(r"(?:The|It|When|If) ", entry[1])


def vitals_in(line: Line) -> set[str]:
    """Armor Class and Hit Points, if it is a line of stats that gives them."""
    label = first_label(line.text)
    if not label:
        # A value that is no number still marks a block, so that it is reported.
        found = re.match(r"Armou?r Class\b|Hit Points\b", line.text)
        return {label_named(found[0])} if found and len(line.text) < 40 else set()
    labels = {label for label, _ in split_stats(line.text[:1000])}
    return labels & {"Armor Class", "Hit Points"}


def entry_in(line: Line) -> tuple[str, str] | None:
    """The heading and the text, if the line looks like the start of a trait or an action."""
    if LEGENDARY_COUNT.search(line.bold):
        return None
    if (
        line.bold
        and line.text.startswith(line.bold)
        and not _NO_NAME.fullmatch(line.bold.strip(".:"))
    ):
        text = line.text[len(line.bold) :]
        limits = re.match(r" ?\([^()]{1,120}\)(?:[.:]|(?= [A-Z–—-]))", text)
        heading = line.bold + (limits[0] if limits else "")
        text = text[limits.end() :] if limits else text
        marked = heading[-1] in ".:!?" or re.match(r"[.:]| ?[–—]| - ", text)
        runs_on = _SENTENCE.match(text) and not first_label(line.text)
        if marked or runs_on or is_action(heading, text.strip()):
            return heading.rstrip(".:"), re.sub(r"^[.: ]*(?:[-–—] |—)?", "", text)
    found = _NAMED.fullmatch(line.text)
    if not found or _NO_NAME.fullmatch(found["name"]):
        return None
    name, text = found["name"], found["text"] or ""
    is_name = found["mark"] == "." and name[0].isupper() and is_title(name)
    return (found["heading"], text) if is_name or is_action(found["heading"], text) else None


def is_action(heading: str, text: str) -> bool:
    """Whether an entry is surely an action, whatever it stands under."""
    sure = fold(heading) == "multiattack" or ATTACK.match(plain(text)) or is_figures(text)
    limit = LIMIT.match(plain(heading.partition("(")[2]))
    return bool(sure or (limit and is_titled(heading.split()[0])))


def is_title(words: str) -> bool:
    return is_titled(_SMALL_WORDS.sub("of", words))


def tells_kind(text: str) -> bool:
    """Whether it is the line of size, type and alignment, however that is spelled."""
    return bool(_ENDS_IN_ALIGNMENT.search(text))


def kind_in(text: str) -> dict[str, str]:
    """The size, type and alignment, if the text is the line that gives them."""
    found = _KIND.fullmatch(text)
    if not found:
        return {}
    kind = {label: value.strip() for label, value in found.groupdict("").items()}
    is_name = is_titled(text) and kind["Type"] and not _CREATURE_TYPE.match(kind["Type"])
    return {} if is_name and not kind["Alignment"] else kind
