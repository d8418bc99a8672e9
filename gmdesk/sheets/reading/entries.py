"""Where the parts of a list's entry begin and end.

Whatever reads an entry takes a line's tokens and the index at which it starts, and returns the
index after it: the same index when no such entry starts there.
"""

from gmdesk.sheets.labels import (
    past_links,
    section_at,
    stat_at,
)
from gmdesk.sheets.ratings import is_signed
from gmdesk.sheets.spelling import is_general
from gmdesk.sheets.tokens import (
    DASHES,
    SEPARATORS,
    Tokens,
    at,
    has_die,
    pieces,
    spelled,
)

_MOST_WORDS = 7
_MOST_NAME_TOKENS = 14


def name_end(tokens: Tokens, index: int, numbered: bool = False) -> int:
    """Where a name ends: at once if it is too long to be one. `numbered` allows `Colt 45`."""
    words = 0
    for end in range(index, index + _MOST_NAME_TOKENS):
        token = at(tokens, end)
        if token.kind in ("end", "die", "group") or token.text in SEPARATORS - {"/"}:
            return end
        if token.text in "()[]":
            break
        if token.text == "+" and is_signed(tokens, end) and at(tokens, end + 2).kind != "die":
            return end
        if _parts_name(tokens, end) if numbered else token.kind == "number":
            return end
        if end > index and section_at(tokens, end)[0]:
            return end
        words += token.kind == "word"
        if words > _MOST_WORDS:
            break
    return index


def _parts_name(tokens: Tokens, index: int) -> bool:
    """The marks in `Catch-22` and `Cards/Dice` do not."""
    mark = tokens[index].text
    return at(tokens, index + 1).spaced if mark in ("-", "/") else mark in DASHES | {":"}


def starts_entry(tokens: Tokens, index: int) -> bool:
    stop = name_end(tokens, index)
    if at(tokens, stop).kind == "group":
        return stop > index and (has_die(tokens[stop].inner) or at(tokens, stop + 1).kind == "die")
    return stop > index and at(tokens, past_links(tokens, stop)).is_value


def point_cost(tokens: Tokens, index: int) -> str:
    """The sign of the cost in a Trait written as `Stingy (-2)` or `Brave d4 (+4)`, if it is one."""
    stop = name_end(tokens, index)
    bracket = at(tokens, stop + 1) if at(tokens, stop).kind == "die" else at(tokens, stop)
    if stop == index or _is_label(tokens, index) or is_general(spelled(tokens[index:stop])):
        return ""
    for part in pieces(bracket.inner, ",;"):
        if is_signed(part, 0) and spelled(part[2:]).lower() in ("", "pt", "pts", "point", "points"):
            return "+" if part[0].text == "+" else "-"
    return ""


def _is_label(tokens: Tokens, index: int) -> bool:
    return bool(section_at(tokens, index)[0] or stat_at(tokens, index)[0])


def runs_into_prose(tokens: Tokens, index: int) -> bool:
    """Whether words follow a rating that are not the next entry, as in `takes d4 damage`."""
    word = at(tokens, index).kind == "word"
    return word and not (starts_entry(tokens, index) or _is_label(tokens, index))
