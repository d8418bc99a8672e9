"""Finding where each stat block starts, and which line names it."""

import re
from enum import IntEnum

from gmdesk.base.text import fold
from gmdesk.base.values import Value
from gmdesk.sheets.labels import LISTS, VITALS, labels_in, starts_labelled
from gmdesk.sheets.reading.entries import point_cost
from gmdesk.sheets.reading.lines import Line
from gmdesk.sheets.sheet import ATTRIBUTES
from gmdesk.sheets.spelling import is_titled, text_of, tidy_name, tidy_text
from gmdesk.sheets.tokens import has_die, scan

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
    title: Line | None
    lines: list[Line]
    rival: Line | None = None
    """A line above the title that could as well have been the name."""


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


def _claim(line: Line) -> _Claim:
    if line.is_note or starts_labelled(line.tokens):
        return _Claim.NONE
    if point_cost(line.tokens, 0) and not line.heading:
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
    # `Home: Blackoon` under a name is a fact about the character.
    fact = words == 1 and ":" in line.text
    return _Claim.CAPITALISED if is_titled(name) and not (line.bullet or fact) else _Claim.SHORT


def blocks_of(lines: list[Line]) -> tuple[list[Line], list[Block]]:
    """The lines above the first stat block, and then the blocks."""
    labels = [_labels(line) for line in lines]
    starts: list[tuple[int, int | None, Line | None]] = []
    seen: list[str] = []
    level = 0
    gap = 0  # The first line after the latest labelled one.
    for index, found in enumerate(labels):
        if not found:
            continue
        title, rival = _title(lines, gap, index)
        ahead = [label for line in labels[index : index + _LINES_AHEAD] for label in line]
        if not starts or _starts_anew(ahead, None if title is None else lines[title], seen, level):
            starts.append((index if title is None else title, title, rival))
            seen, level = [], 0 if title is None else lines[title].heading
        seen += [label for label in dict.fromkeys(found) if label not in seen]
        gap = index + 1
    if len(starts) > 1 and (first := starts[0][1]) is not None and starts[1][1] is not None:
        under = next(index for index, found in enumerate(labels) if found) - 1
        if _is_file_title(lines[first], lines[under], lines[starts[1][1]]):
            starts[0] = (under, under, None)
    edges = [start for start, _, _ in starts] + [len(lines)]
    return lines[: edges[0]], [
        Block(None, lines[start:end])
        if title is None
        else Block(lines[title], lines[start + 1 : end], rival)
        for (start, title, rival), end in zip(starts, edges[1:], strict=True)
    ]


def _is_file_title(top: Line, under: Line, second_name: Line) -> bool:
    """Whether the top line outshines the next name, which looks like the line above the stats."""
    return _Claim.LABELLED > _claim(top) > _claim(under) == _claim(second_name) > _Claim.SHORT


def _labels(line: Line) -> list[str]:
    if not starts_labelled(line.tokens):
        return []
    return [label for label in labels_in(line.tokens) if label != "Notes"]


def _title(lines: list[Line], start: int, end: int) -> tuple[int | None, Line | None]:
    """The last of the lines with the best claim to be a name, and its rival."""
    claims: list[tuple[_Claim, int]] = []
    for index in range(start, end):
        claim = _claim(lines[index])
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


def _starts_anew(ahead: list[str], title: Line | None, seen: list[str], level: int) -> bool:
    """Whether the labels ahead belong to a new character. `level` is the last name's heading."""
    first, repeats = ahead[0], VITALS.intersection(ahead, seen)
    if title is None:
        # One repeat may be a slip, or a Specialty called Intelligence.
        return len(repeats) > 1 and first in repeats
    if 0 < title.heading <= level or _other_rules(ahead, seen) or _other_rules(seen, ahead):
        return True
    if title.heading or _claim(title) == _Claim.LABELLED:
        return first in seen or bool(repeats) or VITALS.isdisjoint(seen)
    if first in LISTS:
        return (first == seen[0] and not VITALS.isdisjoint(seen)) or (
            first in seen and len(repeats) > 1
        )
    return len(repeats) > 1 or (first == seen[0] and bool(repeats))


def _other_rules(one: list[str], other: list[str]) -> bool:
    return "Evade" in one and len(set(ATTRIBUTES).intersection(other)) > 1
