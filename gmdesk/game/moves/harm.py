"""Direct damage, healing, and Plot Points against a blow."""

from gmdesk.base.errors import Refusal
from gmdesk.game import events as ev
from gmdesk.game.act import Act
from gmdesk.game.moves import points
from gmdesk.game.moves.move import Move
from gmdesk.game.result import Purpose
from gmdesk.game.state import Blow, Character
from gmdesk.rules.cortex.plot_points import soak_pool
from gmdesk.rules.damage import Damage
from gmdesk.rules.pool import Pool
from gmdesk.sheets.sheet import Armor, DamageKind


class DealDamage(Move, frozen=True):
    targets: tuple[str, ...]
    amount: Pool
    kind: DamageKind = "B"
    armor: bool = False

    def play(self, act: Act) -> None:
        amount = _amount(act, "damage", self.amount)
        for who in self.targets:
            one = act[who]
            armor = one.sheet.armor if self.armor else Armor()
            damage = act.game.rules.impact(self.kind, armor).dealt(amount)
            status = one.life.status(one.damage + damage)
            act.may_hurt(who)
            act.emit(ev.Hurt(who, damage, status, act.number, act.visibility))


class Heal(Move, frozen=True):
    targets: tuple[str, ...]
    amount: Pool
    kind: DamageKind = "B"

    def play(self, act: Act) -> None:
        act.game.rules.impact(self.kind, Armor())  # Refuses Stun in a game that has none.
        amount = _amount(act, "healing", self.amount)
        for who in self.targets:
            mend(act, who, amount, self.kind)


class Soak(Move, frozen=True):
    who: str
    points: int
    blow: int
    """The entry that dealt it."""

    def play(self, act: Act) -> None:
        blow = open_blow(act[self.who])
        if blow.entry != self.blow:
            raise Refusal("It would soak another blow.")
        act.keep_as_secret_as(blow.visibility)
        points.pay(act, self.who, self.points, "soak")
        rolled = act.roll("soak", self.who, soak_pool(self.points))
        one, removed = act[self.who], blow.damage - blow.damage.less(rolled)
        status = one.life.status(one.damage - removed)
        act.emit(ev.Soaked(one.id, rolled, removed, status, act.visibility))


def _amount(act: Act, purpose: Purpose, pool: Pool) -> int:
    """Dice are rolled once, however many they hurt or heal."""
    if pool.has_dice:
        return max(act.roll(purpose, "", pool), 0)
    if (amount := int(pool.bounds()[0])) < 0:
        raise Refusal(f"An amount of {purpose} is 0 or more, not {amount}.")
    return amount


def mend(act: Act, who: str, amount: int, kind: DamageKind) -> None:
    one, known = act[who], act.seen(who).damage
    left = one.damage.less(amount, kind)
    status = one.life.status(left)
    seen = known - known.less(amount, kind) if act.visibility == "public" else Damage()
    act.emit(ev.Healed(who, one.damage - left, left, status, status != one.status, seen))


def open_blow(one: Character) -> Blow:
    if not one.blow or not one.blow.damage:
        raise Refusal(
            f"{one.name} has no fresh damage to soak."
            " A blow closes at the next hurt or heal, and when the scene or the clock moves on."
        )
    return one.blow
