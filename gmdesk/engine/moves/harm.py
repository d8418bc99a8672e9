"""Direct damage, healing, and Plot Points against a blow."""

from gmdesk.base.errors import Refusal
from gmdesk.engine import events as ev
from gmdesk.engine.damage import Damage
from gmdesk.engine.game import Blow, Character
from gmdesk.engine.moves import points
from gmdesk.engine.moves.move import Move
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.rolls.result import Purpose
from gmdesk.engine.transaction import Transaction
from gmdesk.sheets.sheet import Armor, DamageKind
from gmdesk.systems.cortex.plot_points import soak_pool


class DealDamage(Move, frozen=True):
    targets: tuple[str, ...]
    amount: Pool
    kind: DamageKind = "B"
    armor: bool = False

    def play(self, tx: Transaction) -> None:
        amount = _amount(tx, "damage", self.amount)
        for who in self.targets:
            one = tx[who]
            armor = one.sheet.armor if self.armor else Armor()
            damage = tx.game.rules.impact(self.kind, armor).dealt(amount)
            status = one.life.status(one.damage + damage)
            tx.may_hurt(who)
            tx.emit(ev.Hurt(who, damage, status, tx.number, tx.visibility))


class Heal(Move, frozen=True):
    targets: tuple[str, ...]
    amount: Pool
    kind: DamageKind = "B"

    def play(self, tx: Transaction) -> None:
        tx.game.rules.impact(self.kind, Armor())  # Refuses Stun in a game that has none.
        amount = _amount(tx, "healing", self.amount)
        for who in self.targets:
            mend(tx, who, amount, self.kind)


class Soak(Move, frozen=True):
    who: str
    points: int
    blow: int
    """The entry that dealt it."""

    def play(self, tx: Transaction) -> None:
        blow = open_blow(tx[self.who])
        if blow.entry != self.blow:
            raise Refusal("It would soak another blow.")
        tx.keep_as_secret_as(blow.visibility)
        points.pay(tx, self.who, self.points, "soak")
        rolled = tx.roll("soak", self.who, soak_pool(self.points))
        one, removed = tx[self.who], blow.damage - blow.damage.less(rolled)
        status = one.life.status(one.damage - removed)
        tx.emit(ev.Soaked(one.id, rolled, removed, status, tx.visibility))


def _amount(tx: Transaction, purpose: Purpose, pool: Pool) -> int:
    """Dice are rolled once, however many they hurt or heal."""
    if pool.has_dice:
        return max(tx.roll(purpose, "", pool), 0)
    if (amount := int(pool.bounds()[0])) < 0:
        raise Refusal(f"An amount of {purpose} is 0 or more, not {amount}.")
    return amount


def mend(tx: Transaction, who: str, amount: int, kind: DamageKind) -> None:
    one, known = tx[who], tx.seen(who).damage
    left = one.damage.less(amount, kind)
    status = one.life.status(left)
    seen = known - known.less(amount, kind) if tx.visibility == "public" else Damage()
    tx.emit(ev.Healed(who, one.damage - left, left, status, status != one.status, seen))


def open_blow(one: Character) -> Blow:
    if not one.blow or not one.blow.damage:
        raise Refusal(
            f"{one.name} has no fresh damage to soak."
            " A blow closes at the next hurt or heal, and when the scene or the clock moves on."
        )
    return one.blow
