"""The moves that change Hit Points directly: hurting, healing, sparing and stabilising."""

from collections.abc import Container, Sequence

from gmdesk.base.errors import Refusal
from gmdesk.base.values import Value, replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.moves.harm import amount_of, change_health, deal, resisted, restore
from gmdesk.engine.moves.move import Move
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.rolls.pool import Pool, Term
from gmdesk.engine.sheets.damage import STATUSES, DamagePart, DamageStep, Health, Status
from gmdesk.engine.state.character import Character
from gmdesk.systems.fifth import hit_points
from gmdesk.systems.fifth.life.afflictions import drain
from gmdesk.systems.fifth.powers.standing import facing, ruled

_LIVING: tuple[Status, ...] = ("ok", "stable", "dying")


class TypedAmount(Value, frozen=True):
    terms: tuple[Term, ...]
    type: str = ""


class DealTypedDamage(Move, frozen=True):
    targets: tuple[str, ...]
    parts: tuple[TypedAmount, ...]
    qualities: tuple[str, ...] = ()
    critical: bool = False
    half: bool = False
    drain: bool = False

    def play(self, tx: Transaction) -> None:
        whole = self._amounts(tx)
        amounts = [each // 2 for each in whole] if self.half else whole
        parts = [(points, part.type) for points, part in zip(amounts, self.parts, strict=True)]
        step = DamageStep(tuple(DamagePart("0", t) for _, t in parts), qualities=self.qualities)
        for character in map(tx.__getitem__, self.targets):
            blow = resisted(tx.game.rules.impact(character, step), parts)
            points, sums = blow.damage.total, blow.workings
            # Where nothing changed the amount, its type is all that there is to add.
            workings = parts[0][1] if sums == f"{points} {parts[0][1]}" else sums
            if self.half:
                workings = f"half of {sum(whole)}: {sums}".removesuffix(": ")
            deal(tx, character.id, blow._replace(workings=workings), critical=self.critical)
            if self.drain and points:
                drain(tx, character.id, points)

    def _amounts(self, tx: Transaction) -> list[int]:
        """The dice of all the parts are one roll, as an attack's are."""
        pools = [Pool(_doubled(p.terms) if self.critical else p.terms) for p in self.parts]
        if sum(pool.has_dice for pool in pools) < 2:
            return [amount_of(tx, "damage", pool) for pool in pools]
        roll = tx.dice.roll("damage", Pool(tuple(term for pool in pools for term in pool.terms)))
        if not roll.values:
            raise Refusal("One total cannot be shared among types. Give numbers: 7 fire 3 cold.")
        tx.emit(ev.Rolled(tx.result("damage", "", roll)))
        values = iter(roll.values)
        return [max(sum(next(values) for _ in pool.terms), 0) for pool in pools]


def _doubled(terms: tuple[Term, ...]) -> tuple[Term, ...]:
    dice = tuple(term for term in terms if term.has_dice)
    return (*dice, *dice, *(term for term in terms if not term.has_dice))


class RestoreHitPoints(Move, frozen=True):
    targets: tuple[str, ...]
    amount: Pool

    def play(self, tx: Transaction) -> None:
        dead = [tx[who].name for who in self.targets if tx[who].status == "dead"]
        if len(dead) == len(self.targets):
            tx.refuse_unless_forced(f"{dead[0]} is dead, and healing does not bring back the dead.")
        elif not tx.force:
            tx.warnings += [f"{name} is dead." for name in dead]
        amount = amount_of(tx, "healing", self.amount)
        for who in self.targets:
            heal(tx, who, amount, STATUSES if tx.force else _LIVING)


def heal(tx: Transaction, who: str, points: int, helps: Container[Status] = _LIVING) -> None:
    for effect, _ in ruled(facing(tx[who]), "no healing"):
        if not tx.force:
            tx.warnings.append(f"{tx[who].name} cannot be healed: {effect.name}.")
            return
    restore(
        tx,
        who,
        lambda character: (
            hit_points.healed(character, points) if character.status in helps else character.health
        ),
    )


class GrantTemporary(Move, frozen=True):
    targets: tuple[str, ...]
    amount: Pool

    def play(self, tx: Transaction) -> None:
        if all(tx[who].status == "dead" for who in self.targets):
            raise Refusal(f"{tx[self.targets[0]].name} is dead.")
        self.grant(tx, self.targets, amount_of(tx, "healing", self.amount))

    @staticmethod
    def grant(tx: Transaction, targets: Sequence[str], amount: int) -> None:
        def granted(character: Character) -> Health:
            if character.status == "dead":
                return character.health
            held = amount if tx.force or not amount else max(amount, character.survival.temporary)
            return Health(character.damage, replace(character.survival, temporary=held))

        for character in map(tx.__getitem__, targets):
            if character.status == "dead":
                tx.warnings.append(f"{character.name} is dead.")
            elif (held := granted(character).survival.temporary) > amount:
                tx.warnings.append(
                    f"{character.name} keeps {held}: temporary Hit Points do not add up."
                )
            change_health(tx, character.id, granted)


class Spare(Move, frozen=True):
    targets: tuple[str, ...]
    off: bool = False

    def play(self, tx: Transaction) -> None:
        for character in map(tx.__getitem__, self.targets):
            if character.status == "ok":
                if character.survival.spared != self.off:
                    state = "is not" if self.off else "is already"
                    tx.warnings.append(f"{character.name} {state} to be spared.")
            elif self.off or character.status == "stable":
                raise Refusal(f"{character.name} is {character.status} already.")
            elif character.status == "dead" and (character.pc or not character.blow):
                tx.refuse_unless_forced(
                    f"{character.name} is dead, and it is too late to spare them."
                )
            change_health(tx, character.id, self._spared)

    def _spared(self, character: Character) -> Health:
        if character.status == "ok":
            return Health(character.damage, replace(character.survival, spared=not self.off))
        return character.health if self.off else hit_points.stabilised(character)


class Stabilise(Move, frozen=True):
    targets: tuple[str, ...]

    def play(self, tx: Transaction) -> None:
        if not any("dying" in (tx[who].status, tx[who].known_status) for who in self.targets):
            raise Refusal(f"{tx[self.targets[0]].name} is not dying.")
        for who in self.targets:
            change_health(tx, who, _stabilised)


def _stabilised(character: Character) -> Health:
    return hit_points.stabilised(character) if character.status == "dying" else character.health
