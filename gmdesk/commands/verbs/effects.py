"""Conditions."""

from gmdesk.base.errors import Refusal
from gmdesk.base.names import matching, pick
from gmdesk.base.values import replace
from gmdesk.commands import options, who
from gmdesk.commands.host import Host
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.table import Command, Slot
from gmdesk.commands.words import Words
from gmdesk.game import events as ev
from gmdesk.game.state import Effect, Expiry

_MOST_LETTERS = 40


@Command(
    "Fights",
    "effect WHO NAME [for N | until start|end WHO] [step [TERM] N]",
    ("fight", "effect guard blinded for 2 step agi -2", "effect party inspired until end mira"),
    takes=(Slot.GROUP, Slot.EFFECT),
    clauses={"for": (Slot.NUMBER,), "until": (("start", "end"), Slot.WHO), "step": (Slot.STEP,)},
)
def effect(words: Words, host: Host) -> Plan:
    """Put a condition on someone. `for N` ends when this place in the queue comes round for the
    Nth time. `surprised`, `asleep` and `restrained` skip the turn, and in Cortex set the defence
    to 3. Timed effects end with the fight."""
    game = words.game
    group = who.take_group(words.head, game, keep=1)
    name = words.head.name("the effect’s name")
    if len(name.text) > _MOST_LETTERS:
        raise Refusal(f"An effect’s name stops at {_MOST_LETTERS} letters.", name.at)
    ends, steps = _expiry(words), options.steps(words)
    return Change.of(
        ev.EffectBegan(
            one.id,
            Effect(
                name.text,
                tuple(replace(s, term=game.rules.step_term(one.sheet, s.term)) for s in steps),
                ends,
            ),
        )
        for one in group
    )


def _expiry(words: Words) -> Expiry | None:
    game = words.game
    keyword = words.one_of("for", "until")
    if (run := words.clause(keyword)) is None:
        return None
    if not game.fight:
        raise Refusal(
            f"“{keyword}” counts turns, so it needs a fight. Leave it out, and clear it later."
        )
    if keyword == "for":
        rounds = run.number("a number of rounds", 1, 100)
        run.take_word("round", "rounds", "turn", "turns")
        return Expiry(game.fight.active, round=game.fight.round + rounds)
    edge = run.take_word("start", "end")
    if not edge:
        raise run.missing("“start” or “end”")
    run.take_word("of")
    one = who.take_one(run, game)
    if not game.fighting(one.id):
        raise Refusal(f"{one.name} is not in the fight, so their turn would never come.")
    return Expiry(one.id, "start" if edge == "start" else "end")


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
    return Change.of(
        ev.EffectEnded(one.id, each.name)
        for one in group
        for each in one.effects
        if each.name.lower() in held
    )
