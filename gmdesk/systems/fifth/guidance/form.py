"""The form that makes a fifth-edition character. It asks only what the GM's side needs."""

from gmdesk.commands.character_form import GEAR, CharacterForm, RatingGroup, TextLine
from gmdesk.systems.fifth.words import ABILITIES

FORM = CharacterForm(
    groups=(RatingGroup("Abilities", ABILITIES, tuple(map(str, range(1, 31))), "10"),),
    lines=(
        TextLine("Armor Class", "14", "ac"),
        TextLine("Hit Points", "21 (3d8+3)", "hp"),
        TextLine("Saves", "Dex +5, Int +3", "saves"),
        TextLine("Skills", "Stealth +7, Perception +4", "skills"),
        TextLine("Attacks", "Rapier +5 1d8+3 piercing, Bow ranged +5 1d6+3 piercing", "attack"),
        TextLine("Resists", "fire, poison", "resist"),
        GEAR,
        TextLine("Uses", "Second Wind 1 per rest, Rage 3 per day", "uses"),
    ),
)
