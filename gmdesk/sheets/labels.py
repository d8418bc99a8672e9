"""The words that label a value, such as `LP`, or open a list, such as `Skills`."""

import difflib
from functools import lru_cache

from gmdesk.sheets.ratings import is_signed
from gmdesk.sheets.sheet import ATTRIBUTES
from gmdesk.sheets.tokens import Tokens, at, has_die, is_link, trimmed


def _spellings(table: dict[str, str]) -> dict[str, str]:
    return {
        spelling: label
        for label, others in table.items()
        for spelling in (label.lower(), *filter(None, others.split(", ")))
    }


STATS = _spellings(
    {
        "Agility": "agi, agl",
        "Strength": "str",
        "Vitality": "vit",
        "Alertness": "ale, alert, alt",
        "Intelligence": "int, intel",
        "Willpower": "wil, will, will power",
        "Life Points": "lp, life, lifepoints, life_points, life pts",
        "Plot Points": "pp, plot, plotpoints, plot_points, plot pts",
        "Armor": "armour, armor rating, armour rating",
        "Initiative": "init",
        "Endurance": "end",
        "Resistance": "res, resist, resistance check",
        "Health": "hp, hit points",
        "Evade": "evade score, evasion",
        "Knockout": "ko, knockout check",
    }
)
VITALS = frozenset({*ATTRIBUTES, "Health", "Evade"})
"""The stats that make a run of text a stat block."""

SECTIONS = _spellings(
    {
        "Attributes": "attribute, stats, statistics, derived, derived attributes, derived stats, "
        "derived traits, secondary attributes, checks, physical, mental, combat",
        "Skills": "skill, general skills, skills and specialties, skills & specialties, "
        "skills / specialties",
        "Specialties": "specialty, specialities, speciality",
        "Assets": "asset, advantages",
        "Complications": "complication, flaws, disadvantages",
        "Traits": "trait, assets and complications, assets & complications, assets / complications",
        "Weapons": "weapon, attacks, attack",
        "Notes": "note, gear, equipment, inventory, description, background, history, appearance, "
        "personality, tactics, quote, spells, concept, player, role, special, possessions",
    }
)
LISTS = frozenset(SECTIONS.values()) - {"Attributes", "Notes"}
_COLUMNS = frozenset(
    {"die", "dice", "rating", "value", "level", "damage", "type", "pool", "roll", "effect", "name"}
    | {"to-hit", *SECTIONS}
)
_BEFORE_WEAPONS = ("melee", "ranged", "heavy")
_MOST_LINKS = 4
_LONGEST_HEADING = 12


def phrase_at(tokens: Tokens, index: int, table: dict[str, str]) -> tuple[str, int]:
    """The longest of the table's labels that starts here, if any, and the index after it."""
    if at(tokens, index).kind != "word":
        return "", index
    keys = [token.key for token in tokens[index : index + 3]]
    for count in range(len(keys), 0, -1):
        if label := table.get(" ".join(keys[:count])):
            return label, index + count
    return "", index


def past_links(tokens: Tokens, index: int) -> int:
    """The index after any `:` or dash. A minus that touches its number is a sign, and stays."""
    for _ in range(_MOST_LINKS):
        token = at(tokens, index)
        signed = is_signed(tokens, index) and token.spaced and not tokens[index + 1].spaced
        if signed or not is_link(token):
            break
        index += 1
    return index


def stat_at(tokens: Tokens, index: int) -> tuple[str, int]:
    """The stat that is labelled here, if a value follows, and the index of that value."""
    label, after = phrase_at(tokens, index, STATS)
    if not label:
        return "", index
    # As in `Initiative (Agi + Ale): d8+d6`.
    value = past_links(tokens, after + (at(tokens, after).kind == "group"))
    return (label, value) if at(tokens, value).is_value or is_signed(tokens, value) else ("", index)


def section_at(tokens: Tokens, index: int) -> tuple[str, int]:
    """The section that a label opens in the midst of text, if any, and where its entries start."""
    label, after = phrase_at(tokens, index, SECTIONS)
    if not label:
        return "", index
    start = past_links(tokens, after)
    first, colon = at(tokens, start), at(tokens, after).text == ":"
    if label == "Notes":
        # `History: d8` is a Specialty.
        opens = colon and not (first.kind == "die" and at(tokens, start + 1).kind != "word")
    elif first.kind == "die" or at(tokens, index - 1).key in _BEFORE_WEAPONS:
        opens = False
    else:
        # With no colon, `Attack Dog d4` and `Natural Skills` are names; `Skills matter` is prose.
        plural = tokens[after - 1].key.endswith("s") and first.kind in ("word", "quoted")
        listy = not first.text.islower() or any(
            token.kind != "word" and token.text != "." for token in tokens[start : start + 5]
        )
        opens = colon or (plural and listy and not _follows_word(tokens, index))
    return (label, start) if opens else ("", index)


def _follows_word(tokens: Tokens, index: int) -> bool:
    """The `W` of `Armor 2 W` does not count."""
    before = at(tokens, index - 1)
    return before.kind == "word" and len(before.text) > 1


def heading_of(tokens: Tokens) -> str:
    """The section that a whole line names: `-Skills-`, `Training [skills]`, `Skill | Die`."""
    if not tokens or len(tokens) > _LONGEST_HEADING or has_die(tokens):
        return ""
    if any(token.kind == "number" or token.text == ":" for token in trimmed(tokens)):
        return ""
    tag = tokens[-1]
    if tag.key.startswith("[") and tag.key.endswith("s]") and (named := _section_named(tag.inner)):
        return named
    return _section_named([token for token in tokens if token.kind != "group"])


def _section_named(tokens: Tokens) -> str:
    words = [token for token in tokens if token.kind != "mark" or token.text in "&/"]
    label, after = phrase_at(words, 0, SECTIONS)
    if label:
        return label if all(word.key in _COLUMNS for word in words[after:]) else ""
    return _misspelled(words[0].key) if len(words) == 1 and words[0].key.endswith("s") else ""


@lru_cache(maxsize=256)
def _misspelled(word: str) -> str:
    lists = ("attributes", "skills", "assets", "complications", "weapons")
    close = difflib.get_close_matches(word, [name for name in lists if name[0] == word[0]], 1, 0.86)
    return SECTIONS[close[0]] if close else ""


def labels_in(tokens: Tokens) -> list[str]:
    """Every stat and section that a line labels."""
    if heading := heading_of(tokens):
        return [heading]
    found = []
    for index, token in enumerate(tokens):
        if token.kind != "word":
            continue
        stat = "" if _follows_word(tokens, index) else stat_at(tokens, index)[0]
        if label := stat or section_at(tokens, index)[0]:
            found.append(label)
    return found


def starts_labelled(tokens: Tokens) -> bool:
    return bool(stat_at(tokens, 0)[0] or section_at(tokens, 0)[0] or heading_of(tokens))
