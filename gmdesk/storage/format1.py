"""Format 1's documents as today's, in plain JSON. Each function may change what it is given.

Format 1 knew two games, and had fields for both in the values that they shared. The functions need
not check a document: the errors that a damaged one raises are reported with its file.
"""

from typing import Any

from msgspec import ValidationError

from gmdesk.engine.history.entry import Entry, Snapshot

Document = dict[str, Any]

# Only these adventures are known to have a title that is meant for the players.
_BUNDLED = ("escape-from-blackoon", "the-bees-of-harrow-tor")
_TRACK_OF_KIND = {"B": "", "S": "stun", "W": "wounds"}
_TOLD = {"run": "runs, up to 30 feet", "act": "spends the action"}


def translated(document: Any, shape: type) -> Any:
    """A stored document as today's `shape` would be stored."""
    try:
        if shape is Entry:
            return entry(document)
        if shape is Snapshot:
            return document | {"game": game(document["game"])}
        if "sheet" in document:
            return document | {"sheet": sheet(document["sheet"])}
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        raise ValidationError(f"{type(error).__name__}: {error}") from error
    return document


def entry(document: Document) -> Document:
    for event in document["events"]:
        _event(event, document)
    for revision in document.get("revisions", ()):
        entry(revision)
    return document


def _event(event: Document, owner: Document) -> None:
    rules = owner["rules"]
    if event["type"] in ("Hurt", "Struck", "Soaked"):
        event["visibility"] = owner.get("visibility", "public")
    match event["type"]:
        case "Hurt":
            event["entry"] = owner["number"]
        case "Soaked":
            event["type"] = "Absorbed"
        case "PointsChanged":
            event |= {"type": "CounterChanged", "counter": "plot_points"}
        case "WindTaken":
            event |= {"type": "UsedToday", "what": "second wind"}
        case "ActionSpent":
            event["told"] = _TOLD.get(event["on"], "")
        case "AdventureChosen":
            event["public"] = event["source"] in _BUNDLED
        case "Rolled" | "Amended":
            _result(event["result"], rules)
        case "Seated":
            _character(event["character"])
        case "SheetChanged":
            sheet(event["sheet"])
        case "Concealed" if event["appears"] is not None:
            _counters(event["appears"], rules)
        case "EffectBegan" | "EffectMoved":
            _effect(event["effect"])
        case "Fixed":
            event["differences"] = [[[line, ""]] for line in event["differences"]]
            game(event["game"])


def game(document: Document) -> Document:
    document["title_is_public"] = document.get("adventure") in _BUNDLED
    for character in document.get("characters", {}).values():
        _character(character)
    for result in document.get("open_rolls", ()):
        _result(result, document["rules_name"])
    return document


def sheet(document: Document) -> Document:
    if "plot_points" in document:
        document["counters"] = {"plot_points": document.pop("plot_points")}
    if document["rules"] == "target-number":
        _rename(document, "life_points", "health")
    return document


def _character(character: Document) -> None:
    rules = sheet(character["sheet"])["rules"]
    _counters(character, rules)
    if "appears" in character:
        _counters(character["appears"], rules)
    if "wind_day" in character:
        character["used_on"] = {"second wind": character.pop("wind_day")}
    for effect in character.get("effects", ()):
        _effect(effect)


def _counters(holder: Document, rules: str) -> None:
    points = holder.pop("plot_points", 0)
    if rules == "cortex":
        holder.setdefault("counters", {"plot_points": points})


def _effect(effect: Document) -> None:
    _rename(effect, "steps", "modifiers")
    for modifier in effect.get("modifiers", ()):
        _rename(modifier, "steps", "amount")


def _result(result: Document, rules: str) -> None:
    standard = result.get("standard", {})
    _rename(standard, "extraordinary", "great_from")
    _rename(result.get("chances", {}), "extraordinary", "great")
    if standard.pop("roll_over", False):
        standard["margin_word"] = "RO"
    if result.get("outcome") == "extraordinary":
        result["outcome"] = "great"
    for roll in (result["roll"], result.get("opposition", {})):
        if "boost" in roll:
            roll |= {"bonus": roll.pop("boost"), "bonus_label": "PP"}
    if strike := result.get("strike"):
        _rename(strike, "soaked", "absorbed")
        strike["impact"] = _impact(strike["impact"], rules)
        if rules == "cortex" and "opposition" not in result:
            standard["name_is_reason"] = True


def _impact(impact: Document, rules: str) -> Document:
    if rules != "cortex":
        return {"tracks": ["wounds"]}
    armor = impact.get("armor", {})
    return {
        "tracks": ["stun", "wounds"],
        "kind": _TRACK_OF_KIND[impact.get("kind", "B")],
        "armor": armor.get("points", 0),
        "armor_kind": _TRACK_OF_KIND[armor.get("kind", "B")],
        "margin_hurts": impact.get("margin_hurts", False),
    }


def _rename(document: Document, old: str, new: str) -> None:
    if old in document:
        document[new] = document.pop(old)
