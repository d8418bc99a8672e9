"""What may follow a weapon's damage: its kind, its pool, its to-Hit and its Roll Again number."""

from collections.abc import Callable

from gmdesk.base.values import replace
from gmdesk.sheets.labels import STATS, past_links, phrase_at, section_at, stat_at
from gmdesk.sheets.ratings import damage_kind, is_signed, whole
from gmdesk.sheets.sheet import ATTRIBUTES, RulesName, Weapon
from gmdesk.sheets.spelling import text_of
from gmdesk.sheets.tokens import Tokens, at, has_die, pieces, spelled

_TO_HIT = dict.fromkeys(("to-hit", "to hit", "tohit", "hit"), "To-Hit")
_AGAIN = dict.fromkeys(("again", "roll again", "roll again on", "again on"), "Roll Again")
_MOST_POOL_TOKENS = 40

Namer = Callable[[Tokens], str]


def with_details(
    weapon: Weapon, rules: RulesName, tokens: Tokens, index: int, name: Namer
) -> tuple[Weapon, int, list[Tokens]]:
    """The weapon with the details that start here, where they end, and those not understood."""
    unread: list[Tokens] = []
    while True:
        start = past_links(tokens, index)
        token = at(tokens, start)
        weapon, end = _detail(weapon, rules, tokens, start, name)
        if end == start and token.kind == "group":
            end += 1
            for piece in pieces(token.inner, ",;"):
                weapon, rest = _with_all(weapon, rules, piece, name)
                unread += [rest] if rest else []
        if end == start:
            return weapon, index, unread
        index = end


def _with_all(
    weapon: Weapon, rules: RulesName, tokens: Tokens, name: Namer
) -> tuple[Weapon, Tokens]:
    index = 0
    while True:
        weapon, end = _detail(weapon, rules, tokens, index, name)
        if end == index:
            return weapon, tokens[index:]
        index = end


def _detail(
    weapon: Weapon, rules: RulesName, tokens: Tokens, index: int, name: Namer
) -> tuple[Weapon, int]:
    token, after = at(tokens, index), at(tokens, index + 1)
    if token.key in ("damage", "dmg"):
        return weapon, index + 1
    if token.kind == "die" and not weapon.damage:
        return replace(weapon, damage=token.text), index + 1
    if rules == "target-number":
        return _number(weapon, tokens, index)
    # After a comma, `Stun Baton d4` is the next weapon.
    next_name = after.kind in ("word", "die") and at(tokens, index - 1).kind == "mark"
    if (kind := damage_kind(token)) and not next_name:
        return replace(weapon, kind=kind), index + 1
    if weapon.pool or token.kind not in ("word", "quoted"):
        return weapon, index
    end = index
    while at(tokens, end).kind in ("word", "quoted", "die") or at(tokens, end).text in ("+", "/"):
        end += 1
        if tokens[end - 1].kind != "mark" and (
            stat_at(tokens, end)[0] or section_at(tokens, end)[0]
        ):
            break
        if end - index > _MOST_POOL_TOKENS:
            return weapon, index
    summed = any(token.text == "+" for token in tokens[index:end])
    terms = pieces(tokens[index:end], "+" if summed else "/")
    named = any(STATS.get(spelled(term).lower()) in ATTRIBUTES for term in terms)
    if not named or has_die(tokens[index:end]) or not all(map(text_of, terms)):
        return weapon, index
    if at(tokens, past_links(tokens, end)).is_value and len(terms) == 1:
        return weapon, index
    return replace(weapon, pool=tuple(map(name, terms))), end


def _number(weapon: Weapon, tokens: Tokens, index: int) -> tuple[Weapon, int]:
    if is_signed(tokens, index):
        label, end = phrase_at(tokens, index + 2, _TO_HIT)
        start, stop = index, index + 2
    else:
        label, end = phrase_at(tokens, index, _TO_HIT | _AGAIN)
        start = end + (at(tokens, end).text in (":", "="))
        end = stop = start + 1 + is_signed(tokens, start)
    if not label or at(tokens, stop - 1).kind != "number":
        return weapon, index
    text = spelled(tokens[start:stop])
    if label == "To-Hit":
        return replace(weapon, to_hit=whole(text, label, -999, 999)), end
    # From 2, every roll of 2d10 would roll again for ever.
    return replace(weapon, again=whole(text, label, 3, 20)), end
