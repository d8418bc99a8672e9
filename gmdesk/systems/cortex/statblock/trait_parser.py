"""Parsing an Asset or a Complication, with its die and its note."""

from gmdesk.base.text import fold, shortened
from gmdesk.statblock.entries import name_end, point_cost, runs_into_prose, starts_entry
from gmdesk.statblock.findings import Findings
from gmdesk.statblock.spelling import is_titled, text_of, tidy_text
from gmdesk.statblock.tokens import (
    SEPARATORS,
    Tokens,
    at,
    has_die,
    is_signed,
    past_links,
    pieces,
    spelled,
    trimmed,
)
from gmdesk.systems.cortex.sheet import (
    Trait,
)
from gmdesk.systems.cortex.statblock.draft import CortexDraft
from gmdesk.systems.cortex.statblock.vocabulary import VOCAB

_NEAR = 200
"""Semicolons are counted within this many tokens, so that a very long line stays quick."""


def parse_trait(
    found: Findings, draft: CortexDraft, tokens: Tokens, index: int, section: str
) -> int:
    end = name_end(tokens, index, VOCAB, numbered=True)
    name = found.name(tokens[index:end])
    if not name or (index == 0 and _is_sentence(tokens, end)):
        return index
    if spelled(trimmed(tokens[index:end])).lower() == "none":
        return end
    rating, notes, end = _die_and_brackets(tokens, end)
    stop = _remark_end(tokens, end)
    note = "; ".join(filter(None, [*notes, text_of(tokens[end:stop])]))
    if has_die(tokens[end if rating else index : stop]):
        warning = f"The dice in “{shortened(note)}” are only a note on {name}."
        found.warn(tokens[stop - 1].line, warning)
    if section == "Traits" and (sign := point_cost(tokens, index, VOCAB)):
        section = "Assets" if sign == "+" else "Complications"
    elif section == "Traits":
        section = _side_of(tokens, index, note)
        if rating and fold(note) + "s" != fold(section):
            found.warn(tokens[index].line, f"{name} is taken to be one of the {section}.")
    traits = draft.traits[section]
    if fold(name) in traits and note:
        name, note = f"{name} ({note})", ""
    if fold(name) in traits:
        found.keep(tokens[index:stop], why="repeats a Trait")
    else:
        with found.reporting(tokens[index:stop]):
            draft.set_trait(section, Trait(name, rating, note))
    return stop


def _is_sentence(tokens: Tokens, name_ends: int) -> bool:
    """`She fears the sea.` and `He owes the inn d6 coins` under a list are no Traits."""
    if name_ends <= 3 or is_titled(spelled(tokens[:name_ends])):
        return False
    if at(tokens, name_ends).kind == "die":
        return runs_into_prose(tokens, name_ends + 1, VOCAB)
    return tokens[-1].text == "." and name_ends == len(tokens)


def _side_of(tokens: Tokens, index: int, note: str) -> str:
    """Under `Traits`, books list the Assets, then one semicolon, then the Complications."""
    before = [token.text for token in tokens[max(index - _NEAR, 0) : index]].count(";")
    after = [token.text for token in tokens[index : index + _NEAR]].count(";")
    bad = "complication" in fold(note) or (before, after) == (1, 0)
    return "Complications" if bad and fold(note) != "asset" else "Assets"


def _die_and_brackets(tokens: Tokens, end: int) -> tuple[str, list[str], int]:
    """The die may come before a bracket, after it or, as in `(d4, Minor)`, inside it."""
    rating = ""
    notes: list[str] = []
    while True:
        token = at(tokens, start := past_links(tokens, end))
        if token.kind == "die" and not rating:
            rating = token.text
        elif token.kind == "group" and not any(mark.text in ",;" for mark in tokens[end:start]):
            parts = pieces(token.inner, ",;")
            dice = [part[0] for part in parts if part[0].kind == "die"]
            if len(dice) == 1 and not rating and at(tokens, start + 1).kind != "die":
                rating = dice[0].text
                notes += [_note(part[1:] if part[0] is dice[0] else part) for part in parts]
            else:
                notes.append(_note(token.inner))
        else:
            return rating, notes, end
        end = start + 1


def _note(tokens: Tokens) -> str:
    """A minus that touches its number is no punctuation, so it stays."""
    signed = is_signed(tokens, 0) and not tokens[1].spaced
    return tidy_text(spelled(tokens)) if signed else text_of(tokens)


def _remark_end(tokens: Tokens, index: int) -> int:
    """Where the free text after a Trait ends. Once it has begun, a comma is part of it."""
    begun = False
    for end in range(index, len(tokens)):
        token, before = tokens[end], at(tokens, end - 1)
        if VOCAB.section_at(tokens, end)[0] or (not begun and VOCAB.stat_at(tokens, end)[0]):
            return end
        if token.text in SEPARATORS:
            cell = token.text == "|" and before.kind == "die"
            if not (begun or cell) or _starts_rated(tokens, end + 1):
                return end
        elif token.kind != "mark":
            if not begun and _starts_rated(tokens, end) and _is_name(tokens, end):
                return end
            begun = True
    return len(tokens)


def _starts_rated(tokens: Tokens, index: int) -> bool:
    return (
        starts_entry(tokens, index, VOCAB)
        and at(tokens, name_end(tokens, index, VOCAB)).kind != "number"
    )


def _is_name(tokens: Tokens, index: int) -> bool:
    """In `Brave d4 Calm d4` a second Trait follows, but not in `Brave d4 adds d4 to morale`."""
    stop = name_end(tokens, index, VOCAB)
    return not runs_into_prose(tokens, stop + 1, VOCAB) and at(tokens, index - 1).kind != "mark"
