"""Other tools put every bonus in a hero's figures, and gmdesk adds some as it rolls."""

from gmdesk.base.values import replace
from gmdesk.systems.fifth.powers.casting import figures_of
from gmdesk.systems.fifth.sheet import FifthSheet
from gmdesk.systems.fifth.words import ABILITIES


def without_what_follows(sheet: FifthSheet, *, may_have_aura: bool) -> FifthSheet:
    """Nothing then counts twice, and what follows from a score or a level moves with it."""
    sheet = _less_aura(sheet) if may_have_aura else sheet
    bare = replace(sheet, saves={}, skills={}, spell_slots=(), spell_dc=0, spell_attack=None)
    dc = sheet.spell_dc or figures_of(bare)["dc"]
    passive = sheet.passive_perception
    return replace(
        sheet,
        saves={name: it for name, it in sheet.saves.items() if it != bare.save(name)},
        skills={name: it for name, it in sheet.skills.items() if it != bare.skill(name)},
        initiative=None if sheet.initiative == sheet.modifier("Dexterity") else sheet.initiative,
        passive_perception=None if passive == 10 + sheet.skill("Perception") else passive,
        spell_slots=() if sheet.spell_slots == bare.slots else sheet.spell_slots,
        spell_dc=0 if dc == figures_of(bare)["dc"] else dc,
        spell_attack=None if sheet.spell_attack == dc - 8 else sheet.spell_attack,
    )


def _less_aura(sheet: FifthSheet) -> FifthSheet:
    """Some players write a paladin's Aura of Protection into the saves, and some do not."""
    aura, bare = max(sheet.modifier("Charisma"), 1), replace(sheet, saves={})
    if sheet.classes.get("paladin", 0) < 6:
        return sheet
    if any(sheet.save(each) < bare.save(each) + aura for each in ABILITIES):
        return sheet
    return replace(sheet, saves={each: sheet.save(each) - aura for each in ABILITIES})
