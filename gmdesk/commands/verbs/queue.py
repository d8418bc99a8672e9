"""The initiative queue."""

from gmdesk.base.errors import Refusal
from gmdesk.commands import who
from gmdesk.commands.encounter import take_encounter
from gmdesk.commands.host import Host
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.table import WITH_DICE, Command, Slot
from gmdesk.commands.words import Words
from gmdesk.game.act import Act
from gmdesk.game.moves import actions, queue, turns
from gmdesk.rules.terms import number_in


@Command(
    "Fights",
    "fight [WHO[=N] [xN]]… | fight end",
    ("fight mira=12 bram guard", "fight end", "fight guard x3 warden"),
    takes=(Slot.CAST,),
    clauses={"end": (), "hidden": (), **WITH_DICE},
    aliases=("f",),
)
def fight(words: Words, host: Host) -> Plan:
    """Start a fight with those named, or with everyone who is not hidden. `=N` is an Initiative
    rolled at the table. `guard x3` seats new copies, and if no PC is named they face the party."""
    if words.has("end"):
        return Change(queue.end)
    encounter = take_encounter(words, host)

    def play(act: Act) -> None:
        present = [one for one in act.game.characters.values() if not one.hidden]
        fighters = encounter.seat(act)
        if not fighters:
            fighters = {one.id: None for one in present}
        elif not any(act[each].pc for each in fighters):
            if encounter.has_newcomers:
                fighters = {one.id: None for one in present if one.pc} | fighters
            elif act.game.party:
                act.warnings.append("No PC is in this fight. Bring them in with: join party")
        queue.begin(act, fighters)

    return Change(play)


@Command("Fights", "next", ("fight", "next"), clauses=WITH_DICE, aliases=("n",))
def next_turn(words: Words, host: Host) -> Plan:
    """Pass the turn. The knocked out and the dead keep their place and are skipped."""
    return Change(turns.pass_turn)


@Command(
    "Fights",
    "init WHO [N] | init WHO=N…",
    ("fight", "init mira 14", "init mira=9 bram=6"),
    takes=(Slot.GROUP, Slot.NUMBER),
    clauses=WITH_DICE,
)
def init(words: Words, host: Host) -> Plan:
    """Set Initiative, or roll it again. Until the first `next` the turn follows whoever is on
    top. After that it stays put, and nobody gets two turns in a round."""
    head = words.head
    if not head:
        raise head.missing("a character")
    for_all = None
    if len(head.tokens) > 1 and number_in(head.tokens[-1].raw) is not None:
        for_all = number_in(head.tokens.pop().raw)
    encounter = take_encounter(words, host)
    if encounter.has_newcomers:
        raise Refusal("init moves someone who is in the fight. Bring others in with join.")

    def play(act: Act) -> None:
        named = encounter.seat(act).items()
        called = {each: for_all if total is None else total for each, total in named}
        queue.reroll_initiative(act, called, joining=False)

    return Change(play)


@Command(
    "Fights",
    "join WHO[=N] [xN]…",
    ("fight mira guard", "join warden=11", "join guard x2"),
    takes=(Slot.CAST,),
    clauses={"hidden": (), **WITH_DICE},
)
def join(words: Words, host: Host) -> Plan:
    """Bring someone into the fight. The turn stays where it is, and they get one this round."""
    if not words.head:
        raise words.head.missing("a character")
    encounter = take_encounter(words, host)

    def play(act: Act) -> None:
        named = encounter.seat(act)
        outside = {each: called for each, called in named.items() if not act.game.fighting(each)}
        queue.join(act, outside or named)

    return Change(play)


@Command("Fights", "leave WHO…", ("fight", "leave guard"), takes=(Slot.GROUP,))
def leave(words: Words, host: Host) -> Plan:
    """Take someone out of the fight. If it was their turn, it passes on."""
    named = [one.id for one in who.take_everyone(words.head, words.game)]
    leavers = list(filter(words.game.fighting, named)) or named
    return Change(lambda act: queue.leave(act, leavers))


def _spending(words: Words, on: actions.Spending) -> Plan:
    game = words.game
    group = [game.active] if game.active and not words.head else who.take_everyone(words.head, game)

    def play(act: Act) -> None:
        for one in group:
            actions.spend_otherwise(act, one.id, on, extra=words.has("extra"))

    return Change(play)


@Command("Fights", "run [WHO…]", ("fight", "run mira"), takes=(Slot.GROUP,), rules="cortex")
def run(words: Words, host: Host) -> Plan:
    """Spend the action on running 30 feet."""
    return _spending(words, "run")


@Command(
    "Fights",
    "act [WHO…] [extra]",
    ("fight", "act mira # kicks the door"),
    takes=(Slot.GROUP,),
    clauses={"extra": ()},
)
def act(words: Words, host: Host) -> Plan:
    """Spend the action on something else. A plain `roll` does not spend it."""
    return _spending(words, "act")
