"""Direct damage and healing."""

from collections.abc import Callable

from gmdesk.base.errors import Refusal
from gmdesk.base.values import replace
from gmdesk.engine import events as ev
from gmdesk.engine.character import Character
from gmdesk.engine.damage import NO_DAMAGE, STATUSES, Damage, Health
from gmdesk.engine.moves import effects
from gmdesk.engine.moves.move import Move
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.transaction import Transaction


class DealDamage(Move, frozen=True):
    targets: tuple[str, ...]
    amount: Pool
    kind: str = ""
    armor: bool = False

    def play(self, tx: Transaction) -> None:
        amount = amount_of(tx, "damage", self.amount)
        for who in self.targets:
            hurt(tx, who, amount, self.kind, armor=self.armor)


class Heal(Move, frozen=True):
    targets: tuple[str, ...]
    amount: Pool
    kind: str = ""

    def play(self, tx: Transaction) -> None:
        amount = amount_of(tx, "healing", self.amount)
        for who in self.targets:
            if tx[who].survival.fall == "dead":
                tx.object(f"{tx[who].name} was killed, and healing does not bring back the dead.")
                change_health(tx, who, lambda one: Health(one.damage))
            heal(tx, who, amount, self.kind)


class Kill(Move, frozen=True):
    targets: tuple[str, ...]

    def play(self, tx: Transaction) -> None:
        # Someone who died in secret has yet to be seen to die.
        living = [who for who in self.targets if {tx[who].status, tx[who].seems} != {"dead"}]
        if not living:
            raise Refusal(f"{tx[self.targets[0]].name} is dead already.")
        for who in living:
            change_health(tx, who, tx.game.rules.killed)


def amount_of(tx: Transaction, purpose: str, pool: Pool) -> int:
    """Dice are rolled once, however many they hurt or heal."""
    if pool.has_dice:
        return max(tx.roll(purpose, "", pool), 0)
    if (amount := int(pool.bounds()[0])) < 0:
        raise Refusal(f"An amount of {purpose} is 0 or more, not {amount}.")
    return amount


def hurt(tx: Transaction, who: str, amount: int, kind: str = "", *, armor: bool = False) -> None:
    one = tx[who]
    damage = tx.game.rules.impact(kind, one.sheet if armor else None).dealt(amount)
    deal(tx, who, damage)


def deal(
    tx: Transaction,
    who: str,
    damage: Damage,
    *,
    critical: bool = False,
    workings: str = "",
    by: str = "",
) -> None:
    """Damage that comes from no attack roll."""
    one = tx[who]
    health = tx.game.rules.wounded(one, damage, critical=critical)
    status = one.with_health(health).status if health else one.life.status(one.damage + damage)
    tx.may_hurt(who)
    blow = ev.Hurt(who, damage, status, tx.number, tx.visibility, workings, by)
    land_blow(tx, blow, critical=critical)


def land_blow(tx: Transaction, blow: ev.Hurt | ev.Struck, *, critical: bool = False) -> bool:
    """The one way by which damage lands. Says whether it did more than add to their damage."""
    rules = tx.game.rules
    if rules.wounded(tx[blow.who], blow.damage, critical=critical) is None:
        tx.emit(blow)
        return False
    instead_of = blow.instead_of if isinstance(blow, ev.Struck) else NO_DAMAGE

    def wounded(one: Character) -> Health:
        before = replace(one, damage=one.damage - instead_of)
        return rules.wounded(before, blow.damage, critical=critical) or one.health

    return change_health(tx, blow.who, wounded, blow)


def change_health(
    tx: Transaction, who: str, change: Callable[[Character], Health], cause: ev.Event | None = None
) -> bool:
    """Changes someone by a game's own rule, both as they are and as the players know them.

    `cause` is the blow or the healing that tells of it. Says whether there was more to tell.
    """
    one, seen_before = tx[who], tx.seen(who).health
    now = change(one)
    seen = _seen_after(one, now, seen_before, change) if tx.visibility == "public" else seen_before
    if cause:
        tx.emit(cause)
    seems = one.with_health(seen).status
    more = (now, seen, seems) != (tx[who].health, tx.seen(who).health, tx.seen(who).status)
    if more:
        reckoned = None if (seen_before, seen) == (one.health, now) else (seen_before, seen)
        tx.emit(ev.HealthChanged(who, one.health, now, cause is not None, reckoned))
    effects.end_lapsed(tx, who)
    return more


def _seen_after(
    one: Character, now: Health, seen: Health, change: Callable[[Character], Health]
) -> Health:
    """A fall in the open is seen, even when the damage that the players know of is too little."""
    reckoned = change(one.as_known(seen))
    was, truly, seems = (
        STATUSES.index(one.with_health(each).status) for each in (one.health, now, reckoned)
    )
    return now if truly > max(was, seems) else reckoned


def heal(tx: Transaction, who: str, amount: int, kind: str) -> None:
    one, known = tx[who], tx.seen(who).damage
    tracks = [track.key for track in tx.game.rules.tracks if kind in ("", track.key)]
    left = one.damage.less(amount, tracks)
    status = one.life.status(left)
    seen = known - known.less(amount, tracks) if tx.visibility == "public" else NO_DAMAGE
    tx.emit(ev.Healed(who, one.damage - left, left, status, status != one.status, seen))
