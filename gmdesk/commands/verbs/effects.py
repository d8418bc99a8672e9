"""Conditions."""

from gmdesk.base.errors import Refusal
from gmdesk.base.names import matching, pick
from gmdesk.base.text import counted
from gmdesk.base.values import replace
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, Question, anyone
from gmdesk.commands.phrases import who
from gmdesk.commands.phrases.effect_doings import DOINGS
from gmdesk.commands.phrases.effects import take_effects
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.slots import Slot
from gmdesk.commands.system import system_of
from gmdesk.commands.table import Command
from gmdesk.commands.talk import effects as talk
from gmdesk.commands.words import Words
from gmdesk.engine.moves.effects import AddEffects, ClearEffects

_ASK_EFFECT = Question("Which effect?", free="Or type your own")
_ASK_ROUNDS = Question(
    "For how long?",
    (("Until cleared", ""), *((counted(n, "round"), f"for {n}") for n in (1, 2, 3))),
)
_ADD = MenuEntry(120, "Add an effect", "effect {}", (_ASK_EFFECT,), anyone, leads="fight")


@Command(
    "Fights",
    "effect WHO NAME [[TERM] +N|-N]… [takes|heals AMOUNT] [once] [by WHO]"
    " [for N | for TIME | until start|end WHO] [public]",
    (
        "fight",
        "effect guard dazed -1 for 2",
        "effect party inspired until end mira public",
        "effect mira cursed for 3d",
        "effect mira aided +d6 once",
        "effect guard burning takes 2 for 3",
    ),
    takes=(Slot.GROUP, Slot.EFFECT),
    clauses={"for": (Slot.NUMBER,), "until": (("start", "end"), Slot.WHO), "public": (), **DOINGS},
    menu=(
        replace(_ADD, when=lambda game: not game.fight),
        replace(_ADD, when=lambda game: game.fight, questions=(_ASK_EFFECT, _ASK_ROUNDS)),
    ),
    talk=talk.EFFECT_TALK,
    talk_options=talk.EFFECT_OPTIONS,
)
def effect(words: Words, host: Host) -> Plan:
    """Put a condition on someone. A modifier, a number or a die, counts while it lasts, or with
    `once` for one roll. `takes` and `heals` happen as each of their turns begins. `for N`, or `N
    rounds`, ends when this place in the queue comes round for the Nth time. `surprised`, `asleep`
    and `restrained` skip the turn. These end with the fight, while one that lasts `for 3d` ends by
    the game clock. The players see only one that is `public`."""
    group = who.take_living(words, words.head, keep=1)
    more = system_of(words.game).more_modifiers(words)
    return Change(AddEffects(*take_effects(words, group, more)))


@Command(
    "Fights",
    "clear WHO [NAME]",
    ("effect mira blinded", "clear mira blinded"),
    takes=(Slot.GROUP, Slot.HELD_EFFECT),
    menu=(
        MenuEntry(
            130,
            "Clear an effect",
            "clear {}",
            (Question("Which effect?"),),
            lambda game, character: character.effects,
            leads="fight",
        ),
    ),
    talk=talk.CLEAR_TALK,
)
def clear(words: Words, host: Host) -> Plan:
    """End an effect, or with no name all of a character's effects."""
    group = who.take_group(words.head, words.game)
    held = {each.name.lower(): None for character in group for each in character.effects}
    if not held:
        raise Refusal(
            f"{group[0].name if len(group) == 1 else 'That group'} has no effect to clear."
        )
    if words.head:
        typed = words.head.name("the effect")
        pick(typed.text, held, "effect", typed.at)
        held = dict.fromkeys(matching(typed.text, held))
    names = {
        character.id: tuple(each.name for each in character.effects if each.name.lower() in held)
        for character in group
    }
    return Change(ClearEffects({each: own for each, own in names.items() if own}))
