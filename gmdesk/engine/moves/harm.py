"""Direct damage and healing."""

from gmdesk.base.errors import Refusal
from gmdesk.engine import events as ev
from gmdesk.engine.damage import NO_DAMAGE
from gmdesk.engine.moves.move import Move
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.transaction import Transaction


class DealDamage(Move, frozen=True):
    targets: tuple[str, ...]
    amount: Pool
    kind: str = ""
    armor: bool = False

    def play(self, tx: Transaction) -> None:
        amount = _amount(tx, "damage", self.amount)
        for who in self.targets:
            hurt(tx, who, amount, self.kind, armor=self.armor)


class Heal(Move, frozen=True):
    targets: tuple[str, ...]
    amount: Pool
    kind: str = ""

    def play(self, tx: Transaction) -> None:
        amount = _amount(tx, "healing", self.amount)
        for who in self.targets:
            heal(tx, who, amount, self.kind)


def _amount(tx: Transaction, purpose: str, pool: Pool) -> int:
    """Dice are rolled once, however many they hurt or heal."""
    if pool.has_dice:
        return max(tx.roll(purpose, "", pool), 0)
    if (amount := int(pool.bounds()[0])) < 0:
        raise Refusal(f"An amount of {purpose} is 0 or more, not {amount}.")
    return amount


def hurt(tx: Transaction, who: str, amount: int, kind: str = "", *, armor: bool = False) -> None:
    one = tx[who]
    damage = tx.game.rules.impact(kind, one.sheet if armor else None).dealt(amount)
    status = one.life.status(one.damage + damage)
    tx.may_hurt(who)
    tx.emit(ev.Hurt(who, damage, status, tx.number, tx.visibility))


def heal(tx: Transaction, who: str, amount: int, kind: str) -> None:
    one, known = tx[who], tx.seen(who).damage
    tracks = [track.key for track in tx.game.rules.tracks if kind in ("", track.key)]
    left = one.damage.less(amount, tracks)
    status = one.life.status(left)
    seen = known - known.less(amount, tracks) if tx.visibility == "public" else NO_DAMAGE
    tx.emit(ev.Healed(who, one.damage - left, left, status, status != one.status, seen))
