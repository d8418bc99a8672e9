"""What follows a weapon's name: its damage and the game's own details, bracketed or not."""

from collections.abc import Callable
from typing import Any

from gmdesk.statblock.limits import check_name
from gmdesk.statblock.spelling import text_of
from gmdesk.statblock.tokens import Tokens, at, past_links, pieces, spelled

DAMAGE_LABELS = ("damage", "dmg")
AMMO = "ammo"

Details = dict[str, Any]
"""Values for the fields of a game's weapon. The first die is its `damage`, and `ammo` a thing."""
DetailParser = Callable[[Details, Tokens, int], int]
"""Adds the detail that starts at the index, if one does, and returns the index after it."""


def weapon_details(
    tokens: Tokens, index: int, own: DetailParser
) -> tuple[Details, int, list[Tokens]]:
    """The details that start here, where they end, and those that were not understood."""
    details: Details = {}
    unread: list[Tokens] = []

    def parse(source: Tokens, start: int) -> int:
        token = at(source, start)
        if token.kind == "die" and "damage" not in details:
            details["damage"] = token.text
        elif token.key not in DAMAGE_LABELS:
            return own(details, source, start)
        return start + 1

    while True:
        start = past_links(tokens, index)
        if (end := parse(tokens, start)) > start:
            index = end
        elif at(tokens, start).kind == "group":
            index = start + 1
            for piece in pieces(tokens[start].inner, ",;"):
                done = _parse_ammo(details, piece)
                while (end := parse(piece, done)) > done:
                    done = end
                if done < len(piece):
                    unread.append(piece[done:])
        else:
            return details, index, unread


def _parse_ammo(details: Details, piece: Tokens) -> int:
    """`ammo arrows` or `ammo none`. In `ammo 8` a book gives the size of a magazine."""
    name = piece[past_links(piece, 1) :]
    if piece[0].key not in (AMMO, "ammunition") or at(name, 0).kind not in ("word", "quoted"):
        return 0
    check_name(text_of(name))
    details[AMMO] = "" if spelled(name).lower() == "none" else text_of(name)
    return len(piece)
