"""The GM's screen, in the help: conditions, exhaustion, dying and rests, in our own words."""

from gmdesk.commands.system import ReferenceTable

_CONDITIONS: list[tuple[str, ...]] = [
    ("Condition", "Means"),
    ("blinded", "Attacks at disadvantage, and is attacked with advantage. Fails checks of sight"),
    ("charmed", "Will not harm the charmer, who has advantage in talking to them"),
    ("deafened", "Fails checks of hearing"),
    ("frightened", "Checks and attacks at disadvantage in sight of the cause. Comes no nearer"),
    ("grappled", "No speed, until the holder is incapacitated or out of reach"),
    ("incapacitated", "No actions and no reactions. Concentration ends"),
    ("invisible", "Attacks with advantage, and is attacked at disadvantage"),
    ("paralyzed", "As stunned, and a hit from within 5 feet is a critical"),
    ("petrified", "As stunned, but resists all damage, and poison does nothing"),
    ("poisoned", "Checks and attacks at disadvantage"),
    ("prone", "Attacks at disadvantage. Attacked with advantage up close, else at disadvantage"),
    ("restrained", "No speed. Attacks and Dex saves at disadvantage. Attacked with advantage"),
    ("stunned", "Incapacitated and still. Fails Str and Dex saves. Attacked with advantage"),
    ("unconscious", "As paralyzed, and prone, with empty hands"),
]
_EXHAUSTION: list[tuple[str, ...]] = [
    ("Level", "Adds"),
    ("1", "Checks at disadvantage"),
    ("2", "Half speed"),
    ("3", "Attacks and saves at disadvantage"),
    ("4", "Half the Hit Point maximum"),
    ("5", "No speed"),
    ("6", "Death"),
]
_DYING: list[tuple[str, ...]] = [
    ("At 0 Hit Points", "Gives"),
    ("A death save of 10 or more", "A success. With three they are stable"),
    ("A lower one, or any damage", "A failure. With three they are dead"),
    ("A natural 1, or a critical hit", "Two failures"),
    ("A natural 20", "1 Hit Point"),
    ("Damage past 0 that reaches their maximum", "Death"),
    ("Another’s Medicine check of 10", "Stable"),
]
_RESTS: list[tuple[str, ...]] = [
    ("Rest", "Takes", "Restores"),
    ("short", "1 hour", "Hit Points for the Hit Dice spent, and counters per rest"),
    ("long", "8 hours", "All Hit Points and counters, half the Hit Dice, a level of exhaustion"),
]

_REVISED = {
    "exhaustion": "Each level takes 2 off every d20, and 5 feet off speed. Six kill",
    "grappled": "No speed, and attacks on anyone but the holder at disadvantage",
    "incapacitated": "No actions, reactions or concentration. Initiative at disadvantage",
    "invisible": "Attacks and Initiative with advantage, and is attacked at disadvantage",
    "stunned": "Incapacitated. Fails Str and Dex saves. Attacked with advantage",
}
"""The conditions that differ by the rules of 2024."""


def condition_meaning(name: str, *, revised: bool) -> str:
    """Empty for any other name."""
    levels = "; ".join(f"{level}: {adds.lower()}" for level, adds in _EXHAUSTION[1:])
    meanings = {each[0]: each[1] for each in _CONDITIONS[1:]} | {
        "exhaustion": f"Levels add up. {levels}"
    }
    meaning = (meanings | _REVISED if revised else meanings).get(name.lower(), "")
    return meaning and f"{meaning}."


LIFE_TABLES: list[ReferenceTable] = [
    ("Conditions", _CONDITIONS),
    ("Exhaustion", _EXHAUSTION),
    ("What differs in 2024", [("Condition", "Means"), *_REVISED.items()]),
    ("Dying", _DYING),
    ("Rests", _RESTS),
]
