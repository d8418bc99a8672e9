"""The General Skills that every Cortex game knows."""

from gmdesk.base.text import fold

TRAINED_ONLY = ("Mechanic", "Medicine", "Pilot", "Science", "Tech")
GENERAL_SKILLS = (
    "Animals",
    "Artistry",
    "Athletics",
    "Covert",
    "Craft",
    "Discipline",
    "Drive",
    "Guns",
    "Heavy Weapons",
    "Influence",
    "Knowledge",
    "Lore",
    "Melee Weapons",
    "Perception",
    "Performance",
    "Ranged Weapons",
    "Survival",
    "Unarmed Combat",
    *TRAINED_ONLY,
)

LIKELY_ATTRIBUTES = {
    "Animals": ("wil", "ale"),
    "Athletics": ("agi", "str"),
    "Covert": ("agi", "ale"),
    "Discipline": ("wil", "int"),
    "Drive": ("agi", "ale"),
    "Guns": ("agi", "ale"),
    "Influence": ("wil", "int"),
    "Melee Weapons": ("str", "agi"),
    "Perception": ("ale", "int"),
    "Performance": ("wil", "agi"),
    "Ranged Weapons": ("agi", "ale"),
    "Survival": ("ale", "vit"),
    "Unarmed Combat": ("str", "agi"),
}
"""For offers only, where a Skill goes with some other Attribute than Intelligence."""

# Other Cortex games give some of the same Skills longer names.
_USUAL = {fold(name): name for name in GENERAL_SKILLS} | {
    "animal handling": "Animals",
    "mechanical engineering": "Mechanic",
    "medical expertise": "Medicine",
    "melee": "Melee Weapons",
    "melee weapon combat": "Melee Weapons",
    "planetary vehicles": "Drive",
    "ranged": "Ranged Weapons",
    "scientific expertise": "Science",
    "technical engineering": "Tech",
    "unarmed": "Unarmed Combat",
}


def usual_name(general: str) -> str:
    """The name under which the rules know a General Skill, however a sheet spells it."""
    return _USUAL.get(fold(general), general)
