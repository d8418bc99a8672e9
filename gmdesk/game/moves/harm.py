"""Direct damage, healing, and Plot Points against a blow."""

from collections.abc import Sequence

from gmdesk.base.errors import Refusal
from gmdesk.game import events as ev
from gmdesk.game.act import Act
from gmdesk.game.moves import points
from gmdesk.game.result import Purpose
from gmdesk.game.state import Character
from gmdesk.rules.cortex.plot_points import soak_pool
from gmdesk.rules.damage import Damage
from gmdesk.rules.pool import Pool
from gmdesk.sheets.sheet import Armor, DamageKind


def _amount(act: Act, purpose: Purpose, pool: Pool) -> int:
    """Dice are rolled once, however many they hurt or heal."""
    if pool.has_dice:
        return max(act.roll(purpose, "", pool), 0)
    if (amount := int(pool.bounds()[0])) < 0:
        raise Refusal(f"An amount of {purpose} is 0 or more, not {amount}.")
    return amount


def hurt(act: Act, targets: Sequence[str], pool: Pool, kind: DamageKind, *, armor: bool) -> None:
    amount = _amount(act, "damage", pool)
    for one in map(act.__getitem__, targets):
        damage = act.game.rules.impact(kind, one.sheet.armor if armor else Armor()).dealt(amount)
        act.emit(ev.Hurt(one.id, damage, one.life.status(one.damage + damage)))


def heal(act: Act, targets: Sequence[str], pool: Pool, kind: DamageKind) -> None:
    act.game.rules.impact(kind, Armor())  # Refuses Stun in a game that has none.
    amount = _amount(act, "healing", pool)
    for who in targets:
        mend(act, who, amount, kind)


def mend(act: Act, who: str, amount: int, kind: DamageKind) -> None:
    one = act[who]
    left = one.damage.less(amount, kind)
    status = one.life.status(left)
    act.emit(ev.Healed(who, one.damage - left, left, status, revived=status != one.status))


def open_blow(one: Character) -> Damage:
    if not one.blow or not one.blow.damage:
        raise Refusal(
            f"{one.name} has no fresh damage to soak: it closes at the next hurt or heal."
        )
    return one.blow.damage


def soak(act: Act, who: str, spent: int) -> None:
    blow = open_blow(act[who])
    points.pay(act, who, spent, "soak")
    rolled = act.roll("soak", who, soak_pool(spent))
    one, removed = act[who], blow - blow.less(rolled)
    act.emit(ev.Soaked(who, rolled, removed, one.life.status(one.damage - removed)))
