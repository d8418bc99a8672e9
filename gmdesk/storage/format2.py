"""Format 2's documents as today's, in plain JSON. Each function may change what it is given.

Format 2 kept what the players believed of a character in two halves, and each event had its own way
of saying how it seemed to them. Every such document fails to decode as it stands, and no other
needs translating. So a chapter may hold entries of both formats.
"""

from typing import Any

_HEALTH: dict[str, Any] = {"damage": {}, "survival": {}, "status": "ok", "counters": {}}
_HOLDINGS: dict[str, Any] = {"own_counters": [], "xp": 0, "weapon": ""}
_HALVES: dict[str, dict[str, Any]] = {"appears": _HEALTH, "seems_to_hold": _HOLDINGS}
"""Each with the defaults of its fields, which were left out."""


def translated(document: Any) -> Any:
    if isinstance(document, list):
        return [translated(each) for each in document]
    if not isinstance(document, dict):
        return document
    document = {key: translated(value) for key, value in document.items()}
    if document.get("type") in ("Concealed", "HoldingsConcealed"):
        _concealed(document)
    elif isinstance(document.get("sheet"), dict) and "id" in document:
        _character(document)
    elif "seen" in document and "who" in document:
        _twinned(document)
    return document


def _concealed(event: dict[str, Any]) -> None:
    for half, defaults in _HALVES.items():
        if half in event:
            believed = event.pop(half)
            known = None if believed is None else defaults | believed
            event |= {"type": "Concealed", "known": known, "only": list(defaults)}


def _character(character: dict[str, Any]) -> None:
    for half, defaults in _HALVES.items():
        if (believed := character.pop(half, None)) is not None:
            character["known_state"] = character.get("known_state", {}) | defaults | believed


def _twinned(event: dict[str, Any]) -> None:
    seen = event.pop("seen")
    if isinstance(seen, dict) and "who" in seen:
        event["seen"] = seen
        return
    match event.get("type"):
        case "CounterChanged":
            differences = {"change": seen}
        case "Healed":
            differences = {"damage": seen}
        case "Struck":
            differences = dict(zip(("damage", "instead_of"), seen, strict=True))
        case _:
            differences = dict(zip(("was", "now"), seen, strict=True))
    if (twin := event | differences) != event:
        event["seen"] = twin
