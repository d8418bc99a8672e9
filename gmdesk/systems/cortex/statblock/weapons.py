"""The details of a Cortex weapon: its kind of damage, and the pool that it attacks with."""

from collections.abc import Callable

from gmdesk.statblock.spelling import text_of
from gmdesk.statblock.tokens import Tokens, at, has_die, past_links, pieces, spelled
from gmdesk.statblock.weapons import Details
from gmdesk.systems.cortex.sheet import ATTRIBUTES
from gmdesk.systems.cortex.statblock.vocabulary import DAMAGE_KINDS, VOCAB

_MAX_POOL_TOKENS = 40


def parse_detail(
    details: Details, tokens: Tokens, index: int, name: Callable[[Tokens], str]
) -> int:
    """`name` gives the name that a term of the pool stands for."""
    token, after = at(tokens, index), at(tokens, index + 1)
    # After a comma, `Stun Baton d4` is the next weapon.
    next_name = after.kind in ("word", "die") and at(tokens, index - 1).kind == "mark"
    if VOCAB.is_damage_kind(token) and not next_name:
        details["kind"] = DAMAGE_KINDS[token.bare.key]
        return index + 1
    if "pool" in details or token.kind not in ("word", "quoted"):
        return index
    end = index
    while at(tokens, end).kind in ("word", "quoted", "die") or at(tokens, end).text in ("+", "/"):
        end += 1
        if tokens[end - 1].kind != "mark" and VOCAB.is_label(tokens, end):
            break
        if end - index > _MAX_POOL_TOKENS:
            return index
    summed = any(token.text == "+" for token in tokens[index:end])
    terms = pieces(tokens[index:end], "+" if summed else "/")
    named = any(VOCAB.stats.get(spelled(term).lower()) in ATTRIBUTES for term in terms)
    # An Attribute alone before a value is being rated, and is not a pool.
    rated = len(terms) == 1 and at(tokens, past_links(tokens, end)).is_value
    if not named or rated or has_die(tokens[index:end]) or not all(map(text_of, terms)):
        return index
    details["pool"] = tuple(map(name, terms))
    return end
