"""Sides, absence, and points to grow by."""

from gmdesk.base.errors import Refusal
from gmdesk.base.text import listed
from gmdesk.engine.history import events as ev
from gmdesk.engine.moves import turn_order
from gmdesk.engine.moves.move import Move
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.state.character import Side

MAX_XP = 9_999_999


class ChooseSide(Move, frozen=True):
    targets: tuple[str, ...]
    side: Side

    def play(self, tx: Transaction) -> None:
        changing = [who for who in self.targets if tx[who].side != self.side]
        if not changing:
            raise Refusal(f"{listed(tx[who].name for who in self.targets)}: that side already.")
        for who in changing:
            if tx[who].away:
                raise Refusal(f"{tx[who].name} is away. Bring them back first.")
            tx.emit(ev.SideChosen(who, self.side))
        if turncoats := tuple(who for who in changing if _is_out_of_place(tx, who)):
            turn_order.BreakUpMob(turncoats).play(tx)


def _is_out_of_place(tx: Transaction, who: str) -> bool:
    """A mob has no PC in it, and is all on one side."""
    if not (fight := tx.game.fight) or not fight.mob_of(who):
        return False
    return tx[who].pc or any(tx[each.who].side != tx[who].side for each in fight.turn_of(who))


class ChangePresence(Move, frozen=True):
    targets: tuple[str, ...]
    away: bool

    def play(self, tx: Transaction) -> None:
        for character in map(tx.__getitem__, self.targets):
            if not character.pc:
                raise Refusal(f"{character.name} has no player. Use remove and add for an NPC.")
            if character.away == self.away:
                raise Refusal(
                    f"{character.name} is {'away' if character.away else 'here'} already."
                )
        if fighting := [who for who in self.targets if tx.game.fighting(who)]:
            turn_order.leave(tx, fighting)
        for who in self.targets:
            tx.emit(ev.PresenceChanged(who, self.away))


class ChangeXp(Move, frozen=True):
    begins_session = False

    targets: tuple[str, ...]
    by: int

    def play(self, tx: Transaction) -> None:
        for who in self.targets:
            change_xp(tx, who, self.by)


def change_xp(tx: Transaction, who: str, by: int) -> None:
    character = tx[who]
    if not 0 <= character.xp + by <= MAX_XP:
        raise Refusal(f"{character.name} has {character.xp:,} XP, which cannot change by {by:+,}.")
    tx.emit(ev.XpChanged(who, by, character.xp + by))
