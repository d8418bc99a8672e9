"""The initiative queue."""

from gmdesk.base.errors import Refusal
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, Question, fighters_only
from gmdesk.commands.phrases import options, who
from gmdesk.commands.phrases.fighters import take_fighters
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.slots import WITH_DICE, Slot
from gmdesk.commands.table import Command
from gmdesk.commands.talk import fights as talk
from gmdesk.commands.words import Run, Words
from gmdesk.engine.moves.actions import SpendAction
from gmdesk.engine.moves.fights import BeginFight, Fighter, JoinFight
from gmdesk.engine.moves.roster import Newcomers, Present
from gmdesk.engine.moves.turn_order import (
    BreakUpMob,
    CallInitiative,
    EndFight,
    FormMob,
    LeaveFight,
    ShiftInitiative,
)
from gmdesk.engine.moves.turns import Delay, PassTurn
from gmdesk.engine.rolls.parse import number_in
from gmdesk.engine.state.character import Character, family
from gmdesk.engine.state.game import Game

_ASK_TOTAL = Question("Initiative", (), "=", "The total")


def _is_due(game: Game, character: Character) -> bool:
    return bool(game.fight and game.fighting(character.id) and game.fight.is_due(character.id))


@Command(
    "Fights",
    "fight [WHO[=N] [xN] [mob]]… [others] | fight end",
    (
        "fight mira=12 bram guard",
        "fight end",
        "fight guard x3 warden",
        "fight end",
        "fight guard x12 mob",
    ),
    takes=(Slot.CAST,),
    clauses={"end": (), "hidden": (), "others": (), **WITH_DICE},
    aliases=("f",),
    menu=(
        MenuEntry(
            10,
            "Start a fight",
            "fight",
            when=lambda game: game.characters and not game.fight,
            leads="peace",
        ),
        MenuEntry(20, "End the fight", "fight end", when=lambda game: game.fight, leads="fight"),
    ),
    talk=talk.FIGHT_TALK,
)
def fight(words: Words, host: Host) -> Plan:
    """Start a fight with those named, or with everyone who is not hidden, neutral or away. `=N`
    is an Initiative rolled at the table, and `others` adds all who would have fought anyway.
    `guard x3` seats new copies, and if no PC is named they
    face the party and its allies. `mob` gives those just named one place and one turn."""
    if words.has("end"):
        words.refuse(["hidden", "others"], "the fight is ending")
        return Change(EndFight())
    game, fighters = words.game, take_fighters(words, host)
    on_view = [each for each in game.present if not each.hidden and each.side != "neutral"]
    arriving = any(not isinstance(each.entrant, Present) for each in fighters)
    named = {each.entrant.who for each in fighters if isinstance(each.entrant, Present)}
    if not fighters or words.has("others"):
        fighters += tuple(Fighter(Present(each.id)) for each in on_view if each.id not in named)
    elif arriving and not any(_is_pc(words, each) for each in fighters):
        fighters = (
            *(
                Fighter(Present(each.id))
                for each in on_view
                if each.with_the_party and each.id not in named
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
    "next [WHO]",
    ("fight mira=9 bram=6 guard=3", "next guard", "next"),
    takes=(Slot.FIGHTER,),
    clauses=WITH_DICE,
    aliases=("n",),
    menu=(
        MenuEntry(10, "Next turn", "next", when=lambda game: game.fight, leads="fight"),
        MenuEntry(155, "Give them the turn", "next {}", who=_is_due),
    ),
    talk=talk.NEXT_TALK,
)
def next_turn(words: Words, host: Host) -> Plan:
    """Pass the turn. The knocked out and the dead keep their place and are skipped. With a name
    it goes to someone who has not had one this round, and the order stays as it is."""
    return Change(PassTurn(who.take_turn(words.head, words.game).id if words.head else ""))


@Command(
    "Fights",
    "delay [after WHO]",
    ("fight mira=9 bram=6 guard=3", "delay", "delay after guard"),
    clauses={"after": (Slot.FIGHTER,)},
    menu=(
        MenuEntry(15, "Delay", "delay", when=lambda game: game.active),
        MenuEntry(157, "Wait until after them", "delay after {}", who=_is_due),
    ),
    talk=talk.DELAY_TALK,
)
def delay(words: Words, host: Host) -> Plan:
    """The active character or mob takes a later place, from this round on: after the next who
    can act, or after someone who has yet to."""
    after = words.clause("after")
    return Change(Delay("" if after is None else who.take_turn(after, words.game).id))


@Command(
    "Fights",
    "mob WHO… [off]",
    ("fight guard x4", "mob guards", "mob guard2 off", "mob guards off"),
    takes=(Slot.GROUP,),
    clauses={"off": ()},
    menu=(
        MenuEntry(
            185,
            "Make a mob of their kind",
            "mob {}",
            who=lambda game, character: (
                game.fight and not game.fight.mob_of(character.id) and _kin(game, [character])[1:]
            ),
        ),
        MenuEntry(
            186,
            "Take out of the mob",
            "mob {} off",
            who=lambda game, character: game.fight and game.fight.mob_of(character.id),
        ),
    ),
)
def mob(words: Words, host: Host) -> Plan:
    """Give some of those who are fighting one place and one turn: that of the first of them. One
    name, or a mob's, brings in all of their kind. `off` gives each their own turn again."""
    game = words.game
    named = who.take_everyone(words.head, game)
    members = [each for each in named if game.fighting(each.id)] or named
    if words.has("off"):
        return Change(BreakUpMob(who.ids(members)))
    turn = {each.who for each in game.fight.turn_of(members[0].id)} if game.fight else set()
    if len(members) == 1 or turn == set(who.ids(members)):
        members = who.distinct([*members, *_kin(game, members)])
    return Change(FormMob(who.ids(members)))


def _kin(game: Game, ones: list[Character]) -> list[Character]:
    families = {family(each.name) for each in ones}
    return [each for each in game.npcs if family(each.name) in families and game.fighting(each.id)]


@Command(
    "Fights",
    "init WHO [N | +N | -N] | init WHO=N…",
    ("fight", "init mira 14", "init mira +2", "init mira=9 bram=6"),
    takes=(Slot.GROUP, Slot.NUMBER),
    menu=(MenuEntry(160, "Set Initiative", "init {}", (_ASK_TOTAL,), fighters_only),),
    clauses=WITH_DICE,
    talk=talk.INIT_TALK,
)
def init(words: Words, host: Host) -> Plan:
    """Set Initiative, change it or roll it again. A sign means a change, so a negative total is
    `mira=-1`. Until the first `next` the turn follows whoever is on
    top. After that it stays put, and nobody gets two turns in a round. A mob moves as one."""
    head = words.head
    if not head:
        raise head.missing("a character")
    last = head.tokens[-1]
    number = number_in(head.tokens.pop().raw) if _ends_in_a_number(head) else None
    totals = {}
    for fighter in take_fighters(words, host):
        if not isinstance(fighter.entrant, Present):
            raise Refusal("init moves someone who is in the fight. Bring others in with join.")
        if fighter.mob:
            raise Refusal("“mob” does nothing here. Make one first, with the mob command.")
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
    "join WHO[=N] [xN] [mob]…",
    ("fight mira guard", "join warden=11", "join guard x2", "join guard x4 mob"),
    takes=(Slot.CAST,),
    clauses={"hidden": (), **WITH_DICE},
    menu=(
        MenuEntry(
            180,
            "Join the fight",
            "join {}",
            who=lambda game, character: game.fight and not game.fighting(character.id),
        ),
    ),
    talk=talk.JOIN_TALK,
    talk_options=talk.JOIN_OPTIONS,
)
def join(words: Words, host: Host) -> Plan:
    """Bring someone into the fight. The turn stays where it is, and they get one this round.
    With `mob` they swell a mob of their kind, unless you call an Initiative for a new one."""
    if not words.head:
        raise words.head.missing("a character")
    return Change(JoinFight(take_fighters(words, host, joining=True)))


@Command(
    "Fights",
    "leave WHO…",
    ("fight", "leave guard"),
    takes=(Slot.GROUP,),
    menu=(MenuEntry(170, "Leave the fight", "leave {}", who=fighters_only),),
    talk=talk.LEAVE_TALK,
)
def leave(words: Words, host: Host) -> Plan:
    """Take someone out of the fight. If it was their turn, it passes on."""
    return Change(LeaveFight(who.ids(who.take_everyone(words.head, words.game))))


def spending_plan(words: Words, on: str, told: str) -> Change:
    game = words.game
    if game.fight and game.active and not words.head:
        acting = [game.characters[each] for each in game.fight.acting]
        group = [each for each in acting if not each.helpless] or acting
    else:
        group = who.take_everyone(words.head, game)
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
