"""The words of a Cortex stat block."""

from gmdesk.base.text import fold
from gmdesk.statblock.vocabulary import KIT_SECTIONS, Vocabulary, spellings
from gmdesk.systems.cortex.sheet import ATTRIBUTES, DamageKind
from gmdesk.systems.cortex.skills import GENERAL_SKILLS, usual_name

DAMAGE_KINDS: dict[str, DamageKind] = {
    **dict.fromkeys(("b", "basic"), "B"),
    **dict.fromkeys(("s", "stun"), "S"),
    **dict.fromkeys(("w", "wound", "wounds"), "W"),
}
_STATS = {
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
    # Cortex has neither of these. Knowing them shows where another game's block starts.
    "Evade": "evade score, evasion",
    "Knockout": "ko, knockout check",
}
_SECTIONS = {
    "Skills": "skills and specialties, skills & specialties, skills / specialties",
    "Specialties": "specialty, specialities, speciality",
    "Assets": "asset, advantages",
    "Complications": "complication, flaws, disadvantages",
    "Traits": "assets and complications, assets & complications, assets / complications",
}


def is_general(name: str) -> bool:
    return usual_name(name) in GENERAL_SKILLS


def skill_key(name: str) -> str:
    """The same for every spelling of one Skill."""
    return fold(usual_name(name))


VOCAB = Vocabulary(
    spellings(_STATS),
    spellings(_SECTIONS) | KIT_SECTIONS,
    dice_stats=ATTRIBUTES,
    number_stats=("Health", "Evade"),
    diceless_stat="Evade",
    trait_lists=("Assets", "Complications"),
    damage_kinds=tuple(DAMAGE_KINDS),
    weapon_words=("to-hit", "tohit", "to", "hit", "roll", "again"),
    is_skill=is_general,
)
