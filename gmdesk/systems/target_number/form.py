"""The form that makes a target-number character. These rules have no budget."""

from gmdesk.commands.character_form import GEAR, CharacterForm, TextLine

FORM = CharacterForm(
    lines=(
        TextLine("Health", "10", "health"),
        TextLine("Evade", "10", "evade"),
        TextLine("Initiative", "1d10", "initiative"),
        TextLine("Resistance", "1d6", "resistance"),
        TextLine("Knockout", "2d6", "knockout"),
        TextLine("Skills", "Tracking 2 +1, Climbing 1", "skill"),
        TextLine("Weapons", "Axe 1d6+1 (to-hit +2), Bow 1d6 (ammo arrows)", "weapon"),
        TextLine("Spells", "Lesser Fireball 4d6+6", "spell"),
        GEAR,
        TextLine("Uses", "Luck 1 per session, Charges 3", "uses"),
    )
)
