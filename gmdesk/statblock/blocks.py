"""Finding where each stat block starts, and which line names it."""

import re
from collections import Counter
from enum import IntEnum

from gmdesk.base.text import fold
from gmdesk.base.values import Value, replace
from gmdesk.statblock.entries import point_cost
from gmdesk.statblock.lines import Line
from gmdesk.statblock.spelling import is_titled, text_of, tidy_name, tidy_text
from gmdesk.statblock.tokens import (
    has_die,
    scan,
)
from gmdesk.statblock.vocabulary import FREE_SECTIONS, Vocabulary

_LINES_AHEAD = 3
_NAME_LABEL = r"(?i)(?:character\sname|character|name|npc|pc)\s*[:=|\t]\s*(?=\S)"
_EPITHET = r":\s|\s[-–—|]\s|—|\s(?=(?i:player|player\sname|concept|role|age):)"
_FILE_TITLE = (
    r"\b(?:party|cast|characters?|sheets?|roster|campaign|session|heroes|n?pcs|stat ?blocks?"
    r"|pregens|crew|rpg|export(?:ed)?|generated|printed|updated|page \d+|\d{4})\b"
)


class _Claim(IntEnum):
    """How much a line looks like a character's name."""

    NONE = 0
    FILE_TITLE = 1
    SHORT = 2
    CAPITALISED = 3
    BOLD = 4
    HEADING = 5
    LABELLED = 6


class Block(Value, frozen=True):
    lines: list[Line]
    """The lines under the name."""
    line: int
    """The number of the line on which the block starts."""
    name: str
    epithet: str = ""
    """What else the name's line says."""
    rival: Line | None = None
    """A line above the name that could as well have been the name."""
    unnamed: bool = False


def name_in(line: Line) -> tuple[str, str]:
    """The name that a line gives, and what else it says: `Nell Okoro: Medic`."""
    label = re.match(_NAME_LABEL, line.text)
    text = line.text[label.end() :] if label else line.text
    tokens = scan(text)
    if len(tokens) == 1 and tokens[0].kind == "quoted":
        name, rest = text_of(tokens), []
    else:
        name, *rest = re.split(_EPITHET, text.strip("-=:,; \t"), maxsplit=1)
    shown = tidy_name(name)
    return shown, tidy_text(text if shown != tidy_text(name) else "".join(rest))


def _claim(line: Line, vocab: Vocabulary) -> _Claim:
    if line.is_note or vocab.starts_labelled(line.tokens):
        return _Claim.NONE
    if point_cost(line.tokens, 0, vocab) and not line.heading:
        return _Claim.NONE
    name = name_in(line)[0]
    if not name:
        return _Claim.NONE
    if re.match(_NAME_LABEL, line.text):
        return _Claim.LABELLED
    words = len(name.split())
    sentence = words > 7 or (name[-1] in ".!?" and (words > 3 or not is_titled(name)))
    if not line.heading and (sentence or has_die(line.tokens)):
        return _Claim.NONE
    if re.search(_FILE_TITLE, fold(name)) and line.heading < 2:
        return _Claim.FILE_TITLE
    if line.heading:
        return _Claim.HEADING
    if line.bold:
        return _Claim.BOLD
    # `Home: the docks` under a name is a fact about the character.
    fact = words == 1 and ":" in line.text
    return _Claim.CAPITALISED if is_titled(name) and not (line.bullet or fact) else _Claim.SHORT


def blocks_of(
    lines: list[Line], vocab: Vocabulary, nameless: str = ""
) -> tuple[list[Line], list[Block]]:
    """The lines above the first stat block, and then the blocks.

    `nameless` is what to call a block that stands alone with no name.
    """
    labels = [_labels(line, vocab) for line in lines]
    # Each start is the index of a block's first line, that of its name, and the name's rival.
    starts: list[tuple[int, int | None, Line | None]] = []
    seen: list[str] = []
    level = 0
    gap = 0  # A name is looked for from here, just past the latest labelled line.
    for index, found in enumerate(labels):
        if not found:
            continue
        title, rival = _title(lines, gap, index, vocab)
        ahead = [label for line in labels[index : index + _LINES_AHEAD] for label in line]
        name_line = None if title is None else lines[title]
        if not starts or _starts_anew(ahead, name_line, seen, level, vocab):
            starts.append((index if title is None else title, title, rival))
            seen, level = [], name_line.heading if name_line else 0
        seen += [label for label in dict.fromkeys(found) if label not in seen]
        gap = index + 1
    if len(starts) > 1 and (first := starts[0][1]) is not None and starts[1][1] is not None:
        under = next(index for index, found in enumerate(labels) if found) - 1
        if _is_file_title(lines[first], lines[under], lines[starts[1][1]], vocab):
            starts[0] = (under, under, None)
    edges = [start for start, _, _ in starts] + [len(lines)]
    blocks = []
    for (start, title, rival), end in zip(starts, edges[1:], strict=True):
        top = lines[start].number
        if title is not None:
            blocks.append(Block(lines[start + 1 : end], top, *name_in(lines[title]), rival))
        elif nameless and len(starts) == 1:
            blocks.append(Block(lines[start:end], top, *name_in(lines[start].with_text(nameless))))
        else:
            blocks.append(Block(lines[start:end], top, "Unnamed", unnamed=True))
    return lines[: edges[0]], _told_apart(blocks)


def _told_apart(blocks: list[Block]) -> list[Block]:
    """`Guard - Captain` and `Guard - Recruit` take their epithets into their names."""
    names = Counter(name for name, _ in {(block.name, block.epithet) for block in blocks})
    return [
        replace(block, name=tidy_name(f"{block.name} ({block.epithet})"))
        if block.epithet and names[block.name] > 1
        else block
        for block in blocks
    ]


def _is_file_title(top: Line, under: Line, second_name: Line, vocab: Vocabulary) -> bool:
    """A top line is the file's title if the one under it looks just like the second name."""
    first, lower, second = (_claim(line, vocab) for line in (top, under, second_name))
    return _Claim.LABELLED > first > lower == second > _Claim.SHORT


def _labels(line: Line, vocab: Vocabulary) -> list[str]:
    if not vocab.starts_labelled(line.tokens):
        return []
    return [label for label in vocab.labels_in(line.tokens) if label not in FREE_SECTIONS]


def _title(
    lines: list[Line], start: int, end: int, vocab: Vocabulary
) -> tuple[int | None, Line | None]:
    """The last of the lines with the best claim to be a name, and its rival."""
    claims: list[tuple[_Claim, int]] = []
    for index in range(start, end):
        claim = _claim(lines[index], vocab)
        if not claim and has_die(lines[index].tokens):
            # What stands above a rated entry is part of a list, unless it is marked as a name.
            claims = [max(claims)] if claims and max(claims)[0] >= _Claim.BOLD else []
        if claim:
            claims.append((claim, index))
    if not claims:
        return None, None
    *others, (best, index) = sorted(claims)
    in_doubt = start == 0 and best <= _Claim.BOLD and others and others[-1][0] == best
    return index, lines[others[-1][1]] if in_doubt else None


def _starts_anew(
    ahead: list[str], title: Line | None, seen: list[str], level: int, vocab: Vocabulary
) -> bool:
    """Whether the labels ahead belong to a new character. `level` is the last name's heading."""
    first, repeats = ahead[0], vocab.vitals.intersection(ahead, seen)
    if title is None:
        # One repeat may be a slip, or a Skill that has a stat's name.
        return len(repeats) > 1 and first in repeats
    if 0 < title.heading <= level or vocab.clash(ahead, seen) or vocab.clash(seen, ahead):
        return True
    if title.heading or _claim(title, vocab) == _Claim.LABELLED:
        return first in seen or bool(repeats) or vocab.vitals.isdisjoint(seen)
    if first in vocab.lists:
        opens_alike = first == seen[0] and not vocab.vitals.isdisjoint(seen)
        return opens_alike or (first in seen and len(repeats) > 1)
    return len(repeats) > 1 or (first == seen[0] and bool(repeats))
