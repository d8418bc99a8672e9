"""The form that makes a Cortex character."""

from gmdesk.commands.character_form import GEAR, CharacterForm, RatingGroup, TextLine
from gmdesk.systems.cortex.growth import budget_lines
from gmdesk.systems.cortex.ladder import rating_at
from gmdesk.systems.cortex.sheet import ATTRIBUTES
from gmdesk.systems.cortex.skills import GENERAL_SKILLS

FORM = CharacterForm(
    (
        RatingGroup("Attributes", ATTRIBUTES, tuple(map(rating_at, range(2, 9))), "d6"),
        RatingGroup("General Skills", tuple(sorted(GENERAL_SKILLS)), ("", "d2", "d4", "d6")),
    ),
    (
        TextLine("Specialties", "melee/swords d8, covert/locks d10"),
        TextLine("Assets", "Brave d4, Lucky (one reroll a session)", "asset"),
        TextLine("Complications", "Reckless d4 (when dared)", "complication"),
        TextLine("Weapons", "Sabre d8 W (agi+melee), Bow d6 (agi+ranged, ammo arrows)", "weapon"),
        TextLine("Spells", "Hush (wil+lore, easy)", "spell"),
        GEAR,
    ),
    budget_lines,
)
