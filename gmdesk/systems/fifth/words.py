"""The game's closed lists of names, as sheets and saves spell them."""

ABILITIES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")

SKILLS = {
    "Acrobatics": "Dexterity",
    "Animal Handling": "Wisdom",
    "Arcana": "Intelligence",
    "Athletics": "Strength",
    "Deception": "Charisma",
    "History": "Intelligence",
    "Insight": "Wisdom",
    "Intimidation": "Charisma",
    "Investigation": "Intelligence",
    "Medicine": "Wisdom",
    "Nature": "Intelligence",
    "Perception": "Wisdom",
    "Performance": "Charisma",
    "Persuasion": "Charisma",
    "Religion": "Intelligence",
    "Sleight of Hand": "Dexterity",
    "Stealth": "Dexterity",
    "Survival": "Wisdom",
}
"""Each with the ability that it is rolled on."""

DAMAGE_TYPES = (
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic"),
    *("piercing", "poison", "psychic", "radiant", "slashing", "thunder"),
)

QUALITIES = ("magical", "silvered", "adamantine")
"""What a blow may be, to get past a resistance or an immunity."""

CONDITIONS = (
    *("blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled", "incapacitated"),
    *("invisible", "paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned"),
    "unconscious",
)

INCAPACITATING = ("incapacitated", "paralyzed", "petrified", "stunned", "unconscious")
"""The conditions that leave a creature no actions."""

CONCENTRATING = "concentrating"

EFFECTS = (*CONDITIONS, CONCENTRATING, "surprised")
"""All that the desk plays."""

TRACK = "damage"
"""The key of the game's one track."""

ADVANTAGE_ON_INITIATIVE = "Advantage on Initiative"
"""The name of the trait that gives it."""

POINTER = "is on its card: show"
"""How a spell that was read from prose sends the GM to its whole text."""

HIT_DICE = "Hit Dice"
LEGENDARY_ACTIONS = "Legendary Actions"


def slots_of(level: int) -> str:
    """The name of the counter for spell slots of one level: `3rd-level Slots`."""
    ending = {1: "st", 2: "nd", 3: "rd"}.get(level, "th")
    return f"{level}{ending}-level Slots"


LEGENDARY_RESISTANCE = "Legendary Resistance"

SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")
EDITIONS = ("2014", "2024")
PACT_SLOTS = "Pact Slots"
BREAKING_FREE = "Athletics or Acrobatics"

# The keys of `Options.numbers`.
INSPIRED = "inspired"
ADVANTAGE, DISADVANTAGE, COVER, NEAR, CRITICAL = "adv", "dis", "cover", "near", "crit"
SPELL = "spell"
"""The attack or the save is a spell's. For a cantrip's it is 0, and otherwise 1."""
LAIR_INITIATIVE = 20
