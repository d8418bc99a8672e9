"""Starting a fight and joining it, with any fighters who must be seated first."""

from gmdesk.base.errors import Refusal
from gmdesk.base.text import listed
from gmdesk.base.values import Value
from gmdesk.engine.history import events as ev
from gmdesk.engine.moves import roster, turn_order
from gmdesk.engine.moves.move import Move
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.state.character import Side


class Fighter(Value, frozen=True):
    entrant: roster.Entrant
    initiative: int | None = None
    """As it was called at the table. None leaves it to the desk."""
    hidden: bool = False
    mob: int = 0
    """Those with the same number come as one mob."""
    side: Side | None = None


class BeginFight(Move, frozen=True):
    fighters: tuple[Fighter, ...]

    def play(self, tx: Transaction) -> None:
        if tx.game.fight:
            raise Refusal("A fight is under way. Bring others in with join, or first: fight end")
        if not self.fighters:
            raise Refusal("Nobody is here to fight. Seat someone: new npc Thug x2")
        called, mobs = gather(tx, self.fighters)
        if any(each.pc for each in tx.game.present) and not any(tx[who].pc for who in called):
            tx.warnings.append("No PC is in this fight. Bring them in with: join party")
        tx.emit(ev.FightBegan(tx.number))
        turn_order.join(tx, called, mobs)


class JoinFight(Move, frozen=True):
    fighters: tuple[Fighter, ...]

    def play(self, tx: Transaction) -> None:
        called, mobs = gather(tx, self.fighters)
        already = [who for who, total in called.items() if total is None and tx.game.fighting(who)]
        # Those who are in it are passed over only if that leaves someone, and drops no number.
        if 0 < len(already) < len(called):
            tx.warnings.append(f"In the fight already: {listed(tx[who].name for who in already)}.")
            called = {who: total for who, total in called.items() if who not in already}
            mobs = [new for mob in mobs if (new := [who for who in mob if who in called])]
        turn_order.join(tx, called, mobs)


def gather(
    tx: Transaction, fighters: tuple[Fighter, ...]
) -> tuple[dict[str, int | None], list[list[str]]]:
    """Seats those who need it. Gives everyone's id with their called Initiative, and the mobs."""
    called: dict[str, int | None] = {}
    mobs: dict[int, list[str]] = {}
    for fighter in fighters:
        entered = roster.enter(tx, fighter.entrant, hidden=fighter.hidden, side=fighter.side)
        called |= dict.fromkeys(entered, fighter.initiative)
        if fighter.mob:
            mobs.setdefault(fighter.mob, []).extend(entered)
    return called, list(mobs.values())
