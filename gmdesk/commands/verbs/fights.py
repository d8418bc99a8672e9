"""The initiative queue."""

from gmdesk.base.errors import Refusal
from gmdesk.commands import options, who
from gmdesk.commands.fighters import take_fighters
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, Question, fighters_only
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.slots import WITH_DICE, Slot
from gmdesk.commands.table import Command
from gmdesk.commands.words import Run, Words
from gmdesk.engine.moves.actions import SpendAction
from gmdesk.engine.moves.fights import BeginFight, Fighter, JoinFight
from gmdesk.engine.moves.roster import Newcomers, Present
from gmdesk.engine.moves.turn_order import CallInitiative, EndFight, LeaveFight, ShiftInitiative
from gmdesk.engine.moves.turns import PassTurn
from gmdesk.engine.rolls.parse import number_in

_ASK_TOTAL = Question("Initiative", (), "=", "The total")


@Command(
    "Fights",
    "fight [WHO[=N] [xN]]… | fight end",
    ("fight mira=12 bram guard", "fight end", "fight guard x3 warden"),
    takes=(Slot.CAST,),
    clauses={"end": (), "hidden": (), **WITH_DICE},
    aliases=("f",),
    menu=(
        MenuEntry(
            10, "Start a fight", "fight", when=lambda game: game.characters and not game.fight
        ),
        MenuEntry(20, "End the fight", "fight end", when=lambda game: game.fight),
    ),
)
def fight(words: Words, host: Host) -> Plan:
    """Start a fight with those named, or with everyone who is not hidden, neutral or away. `=N`
    is an Initiative rolled at the table. `guard x3` seats new copies, and if no PC is named they
    face the party and its allies."""
    if words.has("end"):
        words.refuse(["hidden"], "the fight is ending")
        return Change(EndFight())
    game, fighters = words.game, take_fighters(words, host)
    on_view = [one for one in game.present if not one.hidden and one.side != "neutral"]
    arriving = any(not isinstance(each.entrant, Present) for each in fighters)
    if not fighters:
        fighters = tuple(Fighter(Present(one.id)) for one in on_view)
    elif arriving and not any(_is_pc(words, each) for each in fighters):
        named = {each.entrant.who for each in fighters if isinstance(each.entrant, Present)}
        fighters = (
            *(
                Fighter(Present(one.id))
                for one in on_view
                if one.with_the_party and one.id not in named
            ),
            *fighters,
        )
    return Change(BeginFight(fighters))


def _is_pc(words: Words, fighter: Fighter) -> bool:
    entrant = fighter.entrant
    if isinstance(entrant, Newcomers):
        return entrant.pc
    if isinstance(entrant, Present):
        return words.game.characters[entrant.who].pc
    return bool((gone := words.campaign.off_stage(entrant.name)) and gone.character.pc)


@Command(
    "Fights",
    "next",
    ("fight", "next"),
    clauses=WITH_DICE,
    aliases=("n",),
    menu=(MenuEntry(10, "Next turn", "next", when=lambda game: game.fight),),
)
def next_turn(words: Words, host: Host) -> Plan:
    """Pass the turn. The knocked out and the dead keep their place and are skipped."""
    return Change(PassTurn())


@Command(
    "Fights",
    "init WHO [N | +N | -N] | init WHO=N…",
    ("fight", "init mira 14", "init mira +2", "init mira=9 bram=6"),
    takes=(Slot.GROUP, Slot.NUMBER),
    menu=(MenuEntry(160, "Set Initiative", "init {}", (_ASK_TOTAL,), fighters_only),),
    clauses=WITH_DICE,
)
def init(words: Words, host: Host) -> Plan:
    """Set Initiative, change it or roll it again. A sign means a change, so a negative total is
    `mira=-1`. Until the first `next` the turn follows whoever is on
    top. After that it stays put, and nobody gets two turns in a round."""
    head = words.head
    if not head:
        raise head.missing("a character")
    last = head.tokens[-1]
    number = number_in(head.tokens.pop().raw) if _ends_in_a_number(head) else None
    totals = {}
    for fighter in take_fighters(words, host):
        if not isinstance(fighter.entrant, Present):
            raise Refusal("init moves someone who is in the fight. Bring others in with join.")
        totals[fighter.entrant.who] = fighter.initiative
    uncalled = [each for each, total in totals.items() if total is None]
    if number is not None and not last.raw[0].isdigit():
        if not number or len(uncalled) < len(totals):
            raise Refusal("A change is one number for all who are named: init mira +2", last.at)
        return Change(ShiftInitiative(tuple(totals), number))
    if number is not None and not uncalled:
        raise Refusal(f"“{last.raw}” is left over: everyone named has an Initiative.", last.at)
    return Change(CallInitiative(totals | dict.fromkeys(uncalled, number)))


def _ends_in_a_number(run: Run) -> bool:
    return len(run.tokens) > 1 and number_in(run.tokens[-1].raw) is not None


@Command(
    "Fights",
    "join WHO[=N] [xN]…",
    ("fight mira guard", "join warden=11", "join guard x2"),
    takes=(Slot.CAST,),
    clauses={"hidden": (), **WITH_DICE},
    menu=(
        MenuEntry(
            180,
            "Join the fight",
            "join {}",
            who=lambda game, one: game.fight and not game.fighting(one.id),
        ),
    ),
)
def join(words: Words, host: Host) -> Plan:
    """Bring someone into the fight. The turn stays where it is, and they get one this round."""
    if not words.head:
        raise words.head.missing("a character")
    return Change(JoinFight(take_fighters(words, host)))


@Command(
    "Fights",
    "leave WHO…",
    ("fight", "leave guard"),
    takes=(Slot.GROUP,),
    menu=(MenuEntry(170, "Leave the fight", "leave {}", who=fighters_only),),
)
def leave(words: Words, host: Host) -> Plan:
    """Take someone out of the fight. If it was their turn, it passes on."""
    return Change(LeaveFight(who.ids(who.take_everyone(words.head, words.game))))


def spending_plan(words: Words, on: str, told: str) -> Change:
    game = words.game
    group = [game.active] if game.active and not words.head else who.take_everyone(words.head, game)
    return Change(SpendAction(who.ids(group), on, told, options.extra_action(words, group)))


@Command(
    "Fights",
    "act [WHO…]",
    ("fight", "act mira # kicks the door"),
    takes=(Slot.GROUP,),
    clauses={"force": ()},
    menu=(MenuEntry(150, "Spend the action", "act {}", who=fighters_only),),
)
def act(words: Words, host: Host) -> Plan:
    """Spend the action on something else. A plain `roll` does not spend it."""
    return spending_plan(words, "act", "spends the action")
