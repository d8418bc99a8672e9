"""Bringing tables and wrapped text to one shape: each label before its value, on one line."""

from collections.abc import Callable

from gmdesk.base.values import replace
from gmdesk.sheets.labels import (
    LISTS,
    SECTIONS,
    STATS,
    VITALS,
    heading_of,
    labels_in,
    phrase_at,
    starts_labelled,
    stat_at,
)
from gmdesk.sheets.ratings import damage_kind, is_signed
from gmdesk.sheets.reading.lines import Line
from gmdesk.sheets.reading.tables import untabled
from gmdesk.sheets.spelling import is_general
from gmdesk.sheets.tokens import (
    END,
    SEPARATORS,
    Tokens,
    at,
    gathered,
    has_die,
    pieces,
    scan,
    spelled,
    trimmed,
)

_MOST_BRACKETED_LINES = 6


def reflowed(lines: list[Line]) -> list[Line]:
    """What can be mended before it is known where each stat block starts."""
    whole = _joined(_dice_last(list(untabled(lines))), _is_cut)
    return [part for line in whole for part in _name_apart(line)]


def unwrapped(lines: list[Line]) -> list[Line]:
    """One stat block, with each list that was wrapped at a margin on one line again."""
    return _joined(lines, _list_runs_on)


def _dice_last(lines: list[Line]) -> list[Line]:
    """`d8 Agility, d6 Strength` as `Agility d8, Strength d6`."""
    result: list[Line] = []
    for line in lines:
        above = result[-1].tokens if result else []
        last = at(above, len(above) - 1)
        awaited = (
            last.text == "+" or (has_die(above) and last.kind == "word") or _ends_in_stat(above)
        )
        label, after = phrase_at(line.tokens, 0, SECTIONS)
        start = after + 1 if label and at(line.tokens, after).text == ":" else 0
        if (
            at(line.tokens, start).is_value
            and (start or not awaited)
            and (turned := _turned(line.tokens[start:]))
        ):
            # The text stays as it was written, in case it goes to the notes.
            line = replace(line, tokens=[*line.tokens[:start], *scan(turned, line.number)])
        result.append(line)
    return result


def _turned(tokens: Tokens) -> str:
    """The entries with each value after its name, or nothing if one is of another shape."""
    entries = []
    for entry in pieces(tokens, ",;"):
        value, group = entry[0], entry[-1] if entry[-1].kind == "group" else END
        name = trimmed(entry[1 : -1 if group.inner else None])
        bare = 0 < len(name) <= 3 and all(token.kind == "word" for token in name)
        rated = value.kind == "die" or (value.kind == "number" and spelled(name).lower() in STATS)
        if bare and rated and not damage_kind(name[0]):
            inner = _turned(group.inner)
            entries.append(f"{spelled(name)} {value.text} {f'({inner})' if inner else group.text}")
        elif stat_at(entry, 0)[0]:
            entries.append(spelled(entry))
        else:
            return ""
    return ", ".join(entries)


def _name_apart(line: Line) -> list[Line]:
    """`Guard: Agi d6, Str d6` as a name and then its stats."""
    tokens = line.tokens
    first = next((index for index in range(12) if stat_at(tokens, index)[0]), 0)
    name = trimmed(tokens[:first])
    if not name or has_die(name) or starts_labelled(tokens) or phrase_at(name, 0, SECTIONS)[0]:
        return [line]
    if len(VITALS.intersection(labels_in(tokens[first:]))) < 2:
        return [line]
    stats = replace(line, text=spelled(tokens[first:]), tokens=tokens[first:], heading=0)
    return [replace(line.saying(spelled(name)), bullet=False, bold=True), stats]


def _joined(lines: list[Line], runs_on: Callable[[list[Line], list[Line]], bool]) -> list[Line]:
    runs: list[list[Line]] = []
    for index, line in enumerate(lines):
        above = runs[-1][-1] if runs else None
        apart = above is None or above.is_note or above.heading or line.is_note or line.heading
        if apart or not runs_on(runs[-1], lines[index : index + _MOST_BRACKETED_LINES]):
            runs.append([])
        runs[-1].append(line)
    return [run[0] if len(run) == 1 else _as_one(run) for run in runs]


def _as_one(run: list[Line]) -> Line:
    tokens = gathered([token for line in run for token in line.tokens])
    return replace(run[0], text=" ".join(line.text for line in run), tokens=tokens)


def _ends_in_stat(tokens: Tokens) -> bool:
    """Whether a stat still lacks its value. The last name in a table's header does not."""
    if sum(token.key in STATS for token in tokens) > 2 and not any(
        token.is_value for token in tokens
    ):
        return False
    words = trimmed(tokens[-4:])
    starts = range(max(len(words) - 2, 0), len(words))
    return any(phrase_at(words, start, STATS)[1] == len(words) for start in starts)


def _depth(lines: list[Line]) -> int:
    marks = [token.text for line in lines for token in line.tokens if token.kind == "mark"]
    return sum(map(marks.count, "([")) - sum(map(marks.count, ")]"))


def _is_cut(run: list[Line], ahead: list[Line]) -> bool:
    """Whether the line ends inside a bracket, a sum or a label, or between label and value."""
    above, below = run[-1].tokens, ahead[0].tokens
    if _depth(run[-_MOST_BRACKETED_LINES:]) > 0:
        for line in ahead:
            if any(token.text in ")]" for token in line.tokens):
                return True
            if line.heading or starts_labelled(line.tokens):
                break
    if below[0].is_value or is_signed(below, 0):
        return above[-1].text == "+" or _ends_in_stat(above)
    return f"{above[-1].key} {below[0].key}" in STATS or below[0].text == "+"


def _list_runs_on(run: list[Line], ahead: list[Line]) -> bool:
    above, below = run[-1].tokens, ahead[0].tokens
    last, first = above[-1], below[0]
    pending = spelled(above[-2:]), last.text
    if first.kind == "word" and at(below, 1).text != ":":
        starts = first.text, spelled(below[:2])
        if any(is_general(f"{end} {start}") for end in pending for start in starts):
            return True
    if ahead[0].bullet or heading_of(above) or starts_labelled(below):
        return False
    listed = not LISTS.isdisjoint(labels_in(run[0].tokens[:200]))
    if first.kind == "die" or first.text in SEPARATORS or first.text.startswith("("):
        return True
    if last.text == "/" or (last.text in (",", ";") and (listed or has_die(below))):
        return True
    if first.kind == "number" or is_signed(below, 0) or (last.kind == "die" and damage_kind(first)):
        return listed
    # A name was cut in two if the list had already had an entry, and goes on to have more.
    had_entry = len(run) > 1 or any(token.text in SEPARATORS or token.is_value for token in above)
    goes_on = any(token.kind != "word" and token.text[0] not in ".:" for token in below[:5])
    return listed and last.kind == "word" and not damage_kind(last) and had_entry and goes_on
