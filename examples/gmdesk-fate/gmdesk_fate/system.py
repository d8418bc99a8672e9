"""Fate's commands: the shared ones, fate points, invoking, consequences and conflicts."""

from gmdesk.base.errors import Refusal
from gmdesk.base.names import pick
from gmdesk.base.values import replace
from gmdesk.commands import who
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.slots import Slot
from gmdesk.commands.system import ReferenceTable, System
from gmdesk.commands.table import Command, CommandTable
from gmdesk.commands.talk import ONE, Talk
from gmdesk.commands.verbs import SHARED, fights
from gmdesk.commands.verbs.life import counter_command
from gmdesk.commands.words import Words
from gmdesk.engine import events as ev
from gmdesk.engine.character import Effect
from gmdesk.engine.damage import Damage
from gmdesk.engine.moves import turns
from gmdesk.engine.moves.amendments import BuyBonus, latest_roll
from gmdesk.engine.moves.move import Move
from gmdesk.engine.moves.turn_order import EndFight
from gmdesk.engine.rolls.pool import Cost
from gmdesk.engine.transaction import Transaction
from gmdesk_fate.rules import LADDER, FateRules
from gmdesk_fate.sheet import FATE_POINTS

_SHIFTS = {"mild": 2, "moderate": 4, "severe": 6}


@Command(
    "Rolls",
    "invoke WHO",
    ("roll mira fight vs good", "invoke mira # Last of the lamplighters"),
    takes=(Slot.WHO,),
    clauses={"force": ()},
    follows_a_roll=True,
    menu=(MenuEntry(80, "Invoke", "invoke {}", who=lambda game, one: game.latest_roll(one.id)),),
    talk=(Talk("invoke", ("invoke, tag",), (ONE,), also="aspect"),),
)
def invoke(words: Words, host: Host) -> Plan:
    """Spend a fate point on an aspect, for +2 on a character's latest roll."""
    one = who.take_one(words.head, words.game)
    roll, cost = latest_roll(words.game, one), Cost(FATE_POINTS.key, 1, "invoke")
    return Change(BuyBonus(one.id, roll.entry, cost, 2, "invoked"))


class TakeConsequence(Move, frozen=True):
    who: str
    slot: str

    def play(self, tx: Transaction) -> None:
        one, name = tx[self.who], f"left with a {self.slot} consequence"
        if not one.blow or not one.blow.damage:
            raise Refusal(f"{one.name} has no fresh hit to absorb.")
        if any(effect.name == name for effect in one.effects):
            raise Refusal(f"{one.name} has a {self.slot} consequence already. End it with clear.")
        tx.keep_as_secret_as(one.blow.visibility)
        shifts = _SHIFTS[self.slot]
        absorbed = Damage(stress=min(shifts, one.blow.damage.total))
        status = one.life.status(one.damage - absorbed)
        tx.emit(ev.Absorbed(one.id, shifts, absorbed, status, tx.visibility, status != one.status))
        tx.emit(ev.EffectBegan(one.id, Effect(name, public=tx.visibility == "public")))


@Command(
    "Damage and healing",
    "consequence WHO mild|moderate|severe",
    ("hurt mira 5", "consequence mira mild # Twisted ankle"),
    takes=(Slot.WHO, tuple(_SHIFTS)),
    follows_a_roll=True,
)
def consequence(words: Words, host: Host) -> Plan:
    """Absorb 2, 4 or 6 shifts of the latest hit with a consequence."""
    one = who.take_one(words.head, words.game, keep=1)
    typed = words.head.take("mild, moderate or severe")
    slot = pick(typed.text, {slot: slot for slot in _SHIFTS}, "consequence", typed.at)
    return Change(TakeConsequence(one.id, slot))


class EndConflict(Move, frozen=True):
    def play(self, tx: Transaction) -> None:
        fighters = [tx[each] for each in turns.current(tx.game).order]
        EndFight().play(tx)
        # Going by what the players have seen keeps a secret hit from showing here.
        for one in fighters:
            if one.seems == "ok" and (one.damage or one.appearance.damage):
                left = Damage() if one.status == "ok" else one.damage
                seen = one.appearance.damage
                tx.emit(ev.Healed(one.id, one.damage - left, left, one.status, False, seen))


@replace(
    fights.fight, help=f"{fights.fight.help} Its end clears the stress of all who are still up."
)
def fight(words: Words, host: Host) -> Plan:
    plan = fights.fight.parse(words, host)
    return Change(EndConflict()) if words.has("end") else plan


_TABLE = CommandTable(*SHARED, counter_command(FATE_POINTS), invoke, consequence, fight)


class Fate(FateRules, System):
    @staticmethod
    def commands() -> CommandTable:
        return _TABLE

    def reference(self) -> list[ReferenceTable]:
        rungs = [(f"{number:+}", word) for number, word in reversed(LADDER.items())]
        return [("The ladder", [("Rating", "Name"), *rungs])]
