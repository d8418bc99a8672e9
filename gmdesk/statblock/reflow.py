"""Bringing tables and wrapped text to one shape: each label before its value, on one line."""

from collections.abc import Callable

from gmdesk.base.values import replace
from gmdesk.statblock.lines import Line
from gmdesk.statblock.tables import untabled
from gmdesk.statblock.tokens import (
    END,
    SEPARATORS,
    Tokens,
    at,
    gathered,
    has_die,
    is_signed,
    phrase_at,
    pieces,
    scan,
    spelled,
    trimmed,
)
from gmdesk.statblock.vocabulary import KIT_SECTIONS, Vocabulary

_MAX_BRACKETED_LINES = 6
_RunsOn = Callable[[list[Line], list[Line], Vocabulary], bool]
"""Given the lines joined so far and those ahead, it says whether the next one joins them."""


def reflowed(lines: list[Line], vocab: Vocabulary) -> list[Line]:
    """The lines, mended as far as they can be before it is known where each block starts."""
    whole = _joined(_dice_last(list(untabled(lines, vocab)), vocab), _is_cut, vocab)
    return [part for line in whole for part in _name_apart(line, vocab)]


def unwrapped(lines: list[Line], vocab: Vocabulary) -> list[Line]:
    """One stat block, with each list that was wrapped at a margin on one line again."""
    return _joined(lines, _list_runs_on, vocab)


def _dice_last(lines: list[Line], vocab: Vocabulary) -> list[Line]:
    """`d8 Might, d6 Wits` as `Might d8, Wits d6`."""
    result: list[Line] = []
    for line in lines:
        above = result[-1].tokens if result else []
        last = at(above, len(above) - 1)
        is_cut = last.text == "+" or (has_die(above) and last.kind == "word")
        awaited = is_cut or _ends_in_stat(above, vocab)
        label, after = phrase_at(line.tokens, 0, vocab.all_sections)
        start = after + 1 if label and at(line.tokens, after).text == ":" else 0
        value_first = at(line.tokens, start).is_value and (start or not awaited)
        value_first = value_first and label not in KIT_SECTIONS.values()
        if value_first and (turned := _turned(line.tokens[start:], vocab)):
            # The text stays as it was written, in case it goes to the notes.
            line = replace(line, tokens=[*line.tokens[:start], *scan(turned, line.number)])
        result.append(line)
    return result


def _turned(tokens: Tokens, vocab: Vocabulary) -> str:
    """The entries with each value after its name, or nothing if one is of another shape."""
    entries = []
    for entry in pieces(tokens, ",;"):
        value, group = entry[0], entry[-1] if entry[-1].kind == "group" else END
        name = trimmed(entry[1 : -1 if group.inner else None])
        bare = 0 < len(name) <= 3 and all(token.kind == "word" for token in name)
        rated = value.kind == "die" or (
            value.kind == "number" and spelled(name).lower() in vocab.stats
        )
        if bare and rated and not vocab.is_damage_kind(name[0]):
            inner = _turned(group.inner, vocab)
            entries.append(f"{spelled(name)} {value.text} {f'({inner})' if inner else group.text}")
        elif vocab.stat_at(entry, 0)[0]:
            entries.append(spelled(entry))
        else:
            return ""
    return ", ".join(entries)


def _name_apart(line: Line, vocab: Vocabulary) -> list[Line]:
    """`Guard: Might d6, Wits d6` as a name and then its stats."""
    tokens = line.tokens
    first = next((index for index in range(12) if vocab.stat_at(tokens, index)[0]), 0)
    name = trimmed(tokens[:first])
    if not name or has_die(name) or phrase_at(name, 0, vocab.all_sections)[0]:
        return [line]
    vitals = vocab.vitals.intersection(vocab.labels_in(tokens[first:]))
    if len(vitals) < 2 or vocab.starts_labelled(tokens):
        return [line]
    stats = replace(line, text=spelled(tokens[first:]), tokens=tokens[first:], heading=0)
    return [replace(line.with_text(spelled(name)), bullet=False, bold=True), stats]


def _joined(lines: list[Line], runs_on: _RunsOn, vocab: Vocabulary) -> list[Line]:
    runs: list[list[Line]] = []
    for index, line in enumerate(lines):
        above = runs[-1][-1] if runs else None
        apart = above is None or above.is_note or above.heading or line.is_note or line.heading
        if apart or not runs_on(runs[-1], lines[index : index + _MAX_BRACKETED_LINES], vocab):
            runs.append([])
        runs[-1].append(line)
    return [run[0] if len(run) == 1 else _as_one(run) for run in runs]


def _as_one(run: list[Line]) -> Line:
    tokens = gathered([token for line in run for token in line.tokens])
    return replace(run[0], text=" ".join(line.text for line in run), tokens=tokens)


def _ends_in_stat(tokens: Tokens, vocab: Vocabulary) -> bool:
    """Whether a stat still lacks its value. The last name in a table's header does not."""
    labels = sum(token.key in vocab.stats for token in tokens)
    if labels > 2 and not any(token.is_value for token in tokens):
        return False
    words = trimmed(tokens[-4:])
    starts = range(max(len(words) - 2, 0), len(words))
    return any(phrase_at(words, start, vocab.stats)[1] == len(words) for start in starts)


def _depth(lines: list[Line]) -> int:
    marks = [token.text for line in lines for token in line.tokens if token.kind == "mark"]
    return sum(map(marks.count, "([")) - sum(map(marks.count, ")]"))


def _is_cut(run: list[Line], ahead: list[Line], vocab: Vocabulary) -> bool:
    """Whether the line ends inside a bracket, a sum or a label, or between label and value."""
    above, below = run[-1].tokens, ahead[0].tokens
    if _depth(run[-_MAX_BRACKETED_LINES:]) > 0:
        for line in ahead:
            if any(token.text in ")]" for token in line.tokens):
                return True
            if line.heading or vocab.starts_labelled(line.tokens):
                break
    if below[0].is_value or is_signed(below, 0):
        return above[-1].text == "+" or _ends_in_stat(above, vocab)
    return f"{above[-1].key} {below[0].key}" in vocab.stats or below[0].text == "+"


def _kit_runs_on(section: str, above: Tokens, below: Tokens) -> bool:
    """A thing needs no rating, so a list of them is only joined where it is plainly cut."""
    last, first = above[-1], below[0]
    if last.text in (",", ";") or "per" in (last.key, first.key):
        return True
    if section == "Gear":
        cut = last.kind == "number" and at(above, len(above) - 2).text in (",", ";", ":")
        goes_on = first.text.islower() and any(token.text == "," for token in below[:5])
        return cut or (last.kind == "word" and goes_on)
    if section == "Uses":
        counted = any(token.kind == "number" for token in pieces(above, ",;")[-1])
        return not counted and any(token.kind == "number" for token in below[:4])
    return last.kind == "word" and any(token.kind in ("die", "group") for token in below[:4])


def _list_runs_on(run: list[Line], ahead: list[Line], vocab: Vocabulary) -> bool:
    above, below = run[-1].tokens, ahead[0].tokens
    last, first = above[-1], below[0]
    pending = spelled(above[-2:]), last.text
    if first.kind == "word" and at(below, 1).text != ":":
        starts = first.text, spelled(below[:2])
        if any(vocab.is_skill(f"{end} {start}") for end in pending for start in starts):
            return True
    if ahead[0].bullet or vocab.heading_of(above) or vocab.starts_labelled(below):
        return False
    labels = vocab.labels_in(run[0].tokens[:200])
    listed = not vocab.lists.isdisjoint(labels)
    if labels and labels[-1] in KIT_SECTIONS.values() and _kit_runs_on(labels[-1], above, below):
        return True
    if first.kind == "die" or first.text in SEPARATORS or first.text.startswith("("):
        return True
    if last.text == "/" or (last.text in (",", ";") and (listed or has_die(below))):
        return True
    ends_damage = last.kind == "die" and vocab.is_damage_kind(first)
    if first.kind == "number" or is_signed(below, 0) or ends_damage:
        return listed
    if not listed or last.kind != "word" or vocab.is_damage_kind(last):
        return False
    # A name was cut in two if the list had already had an entry, and goes on to have more.
    had_entry = len(run) > 1 or any(token.text in SEPARATORS or token.is_value for token in above)
    goes_on = any(token.kind != "word" and token.text[0] not in ".:" for token in below[:5])
    return had_entry and goes_on
