"""How each kind of part is found in a line."""

from functools import partial

from gmdesk.commands.slots import Slot
from gmdesk.commands.speech import amounts, names, people
from gmdesk.commands.speech.heard import Finder, Heard
from gmdesk.commands.speech.known import Known

PEOPLE = (Slot.WHO, Slot.GROUP, Slot.PLAYER, Slot.HOLDER)
_BY_NAME = (
    *(Slot.LEVEL, Slot.WEAPON, Slot.SPELL, Slot.FEATURE, Slot.EFFECT, Slot.HELD_EFFECT),
    *(Slot.CLOCK, Slot.TASK, Slot.OWN_COUNTER, Slot.SCENE, Slot.TABLE, Slot.PLACE),
)
_FINDERS: dict[Slot, Finder] = {
    **{slot: partial(names.find_known_name, slot=slot) for slot in _BY_NAME},
    **{slot: partial(people.find_group, slot=slot) for slot in PEOPLE[1:]},
    Slot.WHO: people.find_someone,
    Slot.NPCS: people.find_npcs,
    Slot.CROWD: people.find_crowd,
    Slot.ACTIVE: people.find_active,
    Slot.CAST: partial(names.find_creature, unseated=False),
    Slot.CREATURE: partial(names.find_creature, unseated=True),
    Slot.COIN: names.find_coin,
    Slot.THING: names.find_thing,
    Slot.NAME: names.find_new_name,
    Slot.REASON: names.find_reason,
    Slot.TEXT: names.find_text,
    Slot.NUMBER: partial(amounts.find_number, dice=False),
    Slot.AMOUNT: partial(amounts.find_number, dice=True),
    Slot.POOL: amounts.find_pool,
    Slot.DICE: amounts.find_dice,
    Slot.FACES: amounts.find_faces,
    Slot.TOTALS: amounts.find_totals,
    Slot.DURATION: amounts.find_duration,
    Slot.HOUR: amounts.find_hour,
}


def hear(line: str, known: Known) -> Heard:
    return Heard(line, known, _FINDERS)
