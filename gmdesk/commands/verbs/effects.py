"""Conditions."""

from gmdesk.base.errors import Refusal
from gmdesk.base.names import matching, pick
from gmdesk.commands import who
from gmdesk.commands.effect_words import take_effects
from gmdesk.commands.host import Host
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.table import Command, Slot
from gmdesk.commands.words import Words
from gmdesk.engine.moves.effects import AddEffects, ClearEffects


@Command(
    "Fights",
    "effect WHO NAME [[TERM] +N|-N]… [for N | until start|end WHO] [public]",
    (
        "fight",
        "effect guard blinded for 2 step agi -2",
        "effect guard limping agi -1 2 rounds",
        "effect party inspired until end mira public",
    ),
    takes=(Slot.GROUP, Slot.EFFECT),
    clauses={
        "for": (Slot.NUMBER,),
        "until": (("start", "end"), Slot.WHO),
        "step": (Slot.STEP,),
        "public": (),
    },
)
def effect(words: Words, host: Host) -> Plan:
    """Put a condition on someone. A modifier counts while it lasts: in Cortex as steps, and under
    the target-number rules as points on `to-hit`, `damage`, `evade`, `checks` or one Skill. `for
    N`, or `N rounds`, ends when this place in the queue comes round for the Nth time. `surprised`,
    `asleep` and `restrained` skip the turn, and in Cortex set the defence to 3. Timed effects end
    with the fight. The players see only one that is `public`."""
    group = who.take_group(words.head, words.game, keep=1)
    return Change(AddEffects(take_effects(words, group)))


@Command(
    "Fights",
    "clear WHO [NAME]",
    ("effect mira blinded", "clear mira blinded"),
    takes=(Slot.GROUP, Slot.EFFECT),
)
def clear(words: Words, host: Host) -> Plan:
    """End an effect, or with no name all of a character's effects."""
    group = who.take_group(words.head, words.game)
    held = {each.name.lower(): None for one in group for each in one.effects}
    if not held:
        raise Refusal(
            f"{group[0].name if len(group) == 1 else 'That group'} has no effect to clear."
        )
    if words.head:
        typed = words.head.name("the effect")
        pick(typed.text, held, "effect", typed.at)
        held = dict.fromkeys(matching(typed.text, held))
    names = {
        one.id: tuple(each.name for each in one.effects if each.name.lower() in held)
        for one in group
    }
    return Change(ClearEffects({each: own for each, own in names.items() if own}))
