"""Where the parts of a list's entry begin and end.

Whatever parses an entry takes a line's tokens and the index at which it starts, and returns the
index after it. It returns the same index when no such entry starts there.
"""

from gmdesk.statblock.tokens import (
    DASHES,
    SEPARATORS,
    Tokens,
    at,
    has_die,
    is_signed,
    past_links,
    pieces,
    spelled,
)
from gmdesk.statblock.vocabulary import Vocabulary

_MAX_WORDS = 7
_MAX_NAME_TOKENS = 14


def name_end(tokens: Tokens, index: int, vocab: Vocabulary, numbered: bool = False) -> int:
    """Where a name ends, or `index` if it is too long to be one. `numbered` allows `Colt 45`."""
    words = 0
    for end in range(index, index + _MAX_NAME_TOKENS):
        token = at(tokens, end)
        if token.kind in ("end", "die", "group") or token.text in SEPARATORS - {"/"}:
            return end
        if token.text in "()[]":
            break
        if token.text == "+" and is_signed(tokens, end) and at(tokens, end + 2).kind != "die":
            return end
        if _ends_name(tokens, end) if numbered else token.kind == "number":
            return end
        if end > index and vocab.section_at(tokens, end)[0]:
            return end
        if token.kind == "word":
            words += 1
        if words > _MAX_WORDS:
            break
    return index


def _ends_name(tokens: Tokens, index: int) -> bool:
    """A dash, slash or colon ends a name, but not those in `Catch-22` and `Cards/Dice`."""
    mark = tokens[index].text
    return at(tokens, index + 1).spaced if mark in ("-", "/") else mark in DASHES | {":"}


def starts_entry(tokens: Tokens, index: int, vocab: Vocabulary) -> bool:
    stop = name_end(tokens, index, vocab)
    if at(tokens, stop).kind == "group":
        return stop > index and (has_die(tokens[stop].inner) or at(tokens, stop + 1).kind == "die")
    return stop > index and at(tokens, past_links(tokens, stop)).is_value


def point_cost(tokens: Tokens, index: int, vocab: Vocabulary) -> str:
    """The sign of the cost in a Trait written as `Stingy (-2)` or `Brave d4 (+4)`, if it is one."""
    stop = name_end(tokens, index, vocab)
    bracket = at(tokens, stop + 1) if at(tokens, stop).kind == "die" else at(tokens, stop)
    if (
        stop == index
        or vocab.is_label(tokens, index)
        or vocab.is_skill(spelled(tokens[index:stop]))
    ):
        return ""
    for part in pieces(bracket.inner, ",;"):
        if is_signed(part, 0) and spelled(part[2:]).lower() in ("", "pt", "pts", "point", "points"):
            return "+" if part[0].text == "+" else "-"
    return ""


def runs_into_prose(tokens: Tokens, index: int, vocab: Vocabulary) -> bool:
    """Whether words follow a rating that are not the next entry, as in `takes d4 damage`."""
    word = at(tokens, index).kind == "word"
    return word and not (starts_entry(tokens, index, vocab) or vocab.is_label(tokens, index))
