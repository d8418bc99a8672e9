"""Values from JSON or YAML, which may have any shape, as the text of a block."""

import re
from typing import Any

from gmdesk.systems.fifth.statblock.block import (
    LEGENDARY_COUNT,
    Block,
    BlockEntry,
    BlockStat,
    Section,
)
from gmdesk.systems.fifth.statblock.labels import label_named, split_stats
from gmdesk.systems.fifth.statblock.wording import words_in
from gmdesk.systems.fifth.words import ABILITIES, SIZES, SKILLS

Record = dict[str, Any]
_JSON = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"|\s*+\[\s*+\[\s*+\[')
_XML = re.compile(r"\s*+<(?:\?xml|!DOCTYPE (?!html)|compendium|characters|campaign|monster>)")
_PARAGRAPH_END = re.compile(r"(?i)</?(?:p|br|li|tr|h[1-6]|div|caption)\b[^<>]{0,300}>|\n")
_OTHER_TAG = re.compile(r"</?(?:section|aside|blockquote|figure|col|tfoot)[^<>]{0,300}>|\[/?\w+\]")


def is_json(text: str) -> bool:
    return bool(_JSON.match(text))


def is_xml(text: str) -> bool:
    return bool(_XML.match(text))


def record(value: object) -> Record:
    return value if isinstance(value, dict) else {}


def items(value: object) -> list[Any]:
    """A value that stands alone is a list of one."""
    return value if isinstance(value, list) else [] if value in (None, "") else [value]


def at(value: object, path: str) -> Any:
    """`attributes.hp.max`. None if any step is missing."""
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value


def records(value: object) -> list[Record]:
    return [each for each in items(value) if isinstance(each, dict)]


def number(value: object, otherwise: int = 0) -> int:
    """A whole number, which may be written as text."""
    if isinstance(value, str) and re.fullmatch(r" *[+-]? ?[0-9]{1,9} *", value):
        return int(value.replace(" ", ""))
    return int(value) if isinstance(value, int | float) and abs(value) < 1e9 else otherwise


def paragraphs(text: object) -> str:
    """A line for each, with no markup."""
    marked = re.sub(r"(?i)</t[dh]>", " | ", text) if isinstance(text, str) else ""
    lines = map(words_in, _PARAGRAPH_END.split(_OTHER_TAG.sub("", marked)))
    return "\n".join(filter(None, (each.strip("| ") for each in lines)))


def words(value: object, between: str = ", ") -> str:
    """A plain value or a list of them. Anything deeper shows as `…`, which no stat accepts."""
    return between.join(filter(None, map(_word, items(value))))


def _word(value: object) -> str:
    if isinstance(value, float):
        return f"{value:g}"
    if value is None:
        return ""
    return "…" if isinstance(value, dict | list) else words_in(str(value))


def size_of(letter: str) -> str:
    """`Medium` for `M`. Anything else is given back."""
    return next((each.title() for each in SIZES if each[0] == letter.lower()), letter)


def add_stat(block: Block, label: str, value: str, line: int = 0) -> None:
    if not value:
        return
    # Passive Perception usually stands among the senses.
    stats = split_stats(f"Senses: {value}") if label == "Senses" else [(label, value)]
    block.stats += [BlockStat(*stat, line or block.line) for stat in stats]


def add_bonus(block: Block, name: str, bonus: object, line: int = 0) -> None:
    """To a saving throw, if it is an ability's name, or else to a Skill."""
    label = label_named(re.sub("[_-]", " ", name).strip(" '\""))
    if label in ABILITIES:
        add_stat(block, f"{label} save", words(bonus), line)
    elif label in SKILLS:
        add_stat(block, label, words(bonus), line)
    else:
        add_stat(block, "Skills", f"{name} {words(bonus)}".strip(), line)


def add_entry(block: Block, section: Section, heading: str, text: str, line: int = 0) -> None:
    if LEGENDARY_COUNT.search(f"{heading} {text}"[:120]) and section == "legendary action":
        block.count_legendary_actions(f"{heading} {text}", line or block.line)
        block.notes.append(f"{heading} {text}".strip())
    elif heading:
        block.entries.append(BlockEntry(section, heading.rstrip(".:"), text, line or block.line))
    elif text:
        block.notes.append(text)
