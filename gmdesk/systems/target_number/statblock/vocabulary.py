"""The words of a target-number stat block.

It also knows common labels that these rules have no use for. They show where another game's block
starts, and keep `armor 2` from being taken for a Skill.
"""

import re

from gmdesk.base.text import fold
from gmdesk.statblock.vocabulary import KIT_SECTIONS, Vocabulary, spellings

_STATS = {
    "Health": "hp, hit points",
    "Life Points": "lp, life, lifepoints, life_points, life pts",
    "Evade": "evade score, evasion",
    "Initiative": "init",
    "Resistance": "res, resist, resistance check",
    "Knockout": "ko, knockout check",
}
_UNUSED_ATTRIBUTES = {
    "Agility": "agi, agl",
    "Strength": "str",
    "Vitality": "vit",
    "Alertness": "ale, alert, alt",
    "Intelligence": "int, intel",
    "Willpower": "wil, will, will power",
}
_UNUSED_STATS = {
    "Plot Points": "pp, plot, plotpoints, plot_points, plot pts",
    "Armor": "armour, armor rating, armour rating",
    "Endurance": "end",
}
_SECTIONS = {
    "Skills": "skills and specialties, skills & specialties, skills / specialties",
    "Specialties": "specialty, specialities, speciality",
    "Assets": "asset, advantages",
    "Complications": "complication, flaws, disadvantages",
    "Traits": "assets and complications, assets & complications, assets / complications",
}
_SKILLS_LIKE_LABELS = re.compile(r"(melee|ranged|heavy) weapons|(melee weapon|unarmed) combat")

VOCAB = Vocabulary(
    spellings(_STATS | _UNUSED_ATTRIBUTES | _UNUSED_STATS),
    spellings(_SECTIONS) | KIT_SECTIONS,
    dice_stats=tuple(_UNUSED_ATTRIBUTES),
    number_stats=("Health", "Evade"),
    diceless_stat="Evade",
    trait_lists=("Assets", "Complications"),
    damage_kinds=("b", "basic", "s", "stun", "w", "wound", "wounds"),
    weapon_words=("to-hit", "tohit", "to", "hit", "roll", "again"),
    is_skill=lambda name: bool(_SKILLS_LIKE_LABELS.fullmatch(fold(name))),
)
