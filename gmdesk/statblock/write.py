"""Writing a stat block so that it parses back the same."""

import re
from collections.abc import Mapping

from gmdesk.statblock.blocks import name_in
from gmdesk.statblock.lines import NOTE, lines_of
from gmdesk.statblock.tokens import scan
from gmdesk.statblock.vocabulary import FREE_SECTIONS, Vocabulary
from gmdesk.statblock.weapons import AMMO, DAMAGE_LABELS

_PLAIN_NAME = r"[^\W\d_]{2,}(?:(?:['’]? |['’-])[^\W\d_]+){0,4}"


def write_block(
    name: str, stats: list[str], lists: Mapping[str, str], notes: str, vocab: Vocabulary
) -> str:
    """A heading, the lines of stats, the lists that have entries, and the notes."""
    lines = [
        f"## {name}" if _is_plain_heading(name, vocab) else f'## "{name}"',
        *stats,
        *(f"{label}: {entries}" for label, entries in lists.items() if entries),
        *(NOTE + note for note in notes.split("\n") if note),
    ]
    return "".join(f"{line}\n" for line in lines if line)


def _is_plain_heading(name: str, vocab: Vocabulary) -> bool:
    line = next(iter(lines_of(f"## {name}", vocab)), None)
    if line is None or line.is_note or vocab.starts_labelled(line.tokens):
        return False
    return name_in(line) == (name, "") and not any(each.key in vocab.stats for each in line.tokens)


def quoted(name: str, vocab: Vocabulary) -> str:
    """An entry's name, in double quotes if any of it could be taken for something else."""
    kinds = [kind for kind in vocab.damage_kinds if len(kind) > 1]
    keywords = {"none", AMMO, *DAMAGE_LABELS, *kinds, *vocab.weapon_words, *vocab.stats}
    plain = re.fullmatch(_PLAIN_NAME, name) and not any(
        token.key in keywords or vocab.all_sections.get(token.key, "Notes") not in FREE_SECTIONS
        for token in scan(name)
    )
    return name if plain or (vocab.is_skill(name) and name.isascii()) else f'"{name}"'


def pairs(values: Mapping[str, object]) -> str:
    """`Might d8, Speed 4`, leaving out the values that are None."""
    return ", ".join(f"{label} {value}" for label, value in values.items() if value is not None)


def spaced(*parts: str) -> str:
    """The parts that are not empty, with spaces between them."""
    return " ".join(filter(None, parts))
