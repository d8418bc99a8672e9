"""Direct damage and healing."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from gmdesk.base.errors import Refusal
from gmdesk.base.values import replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.moves import effects
from gmdesk.engine.moves.move import Move
from gmdesk.engine.playing.transaction import LandedBlow, Transaction
from gmdesk.engine.rolls.pool import Pool, Roll
from gmdesk.engine.rolls.result import Result, Strike
from gmdesk.engine.sheets.damage import (
    NO_DAMAGE,
    STATUSES,
    Damage,
    DamagePart,
    DamageStep,
    Health,
    Impact,
    Survival,
)
from gmdesk.engine.sheets.steps import Effect, EffectStep
from gmdesk.engine.state.character import Blow, Character
from gmdesk.engine.state.installed import rules_named
from gmdesk.engine.state.rules import Rules

MORE_THAN_DAMAGE = "More than damage has come of that blow. Change it with undo or fix."


class DealDamage(Move, frozen=True):
    targets: tuple[str, ...]
    amount: Pool
    kind: str = ""
    armor: bool = False

    def play(self, tx: Transaction) -> None:
        amount = amount_of(tx, "damage", self.amount)
        step = DamageStep((DamagePart(str(amount), self.kind),), armor=self.armor)
        for who in self.targets:
            deal(tx, who, Taken(tx.game.rules.impact(tx[who], step).dealt(amount)))


class Heal(Move, frozen=True):
    targets: tuple[str, ...]
    amount: Pool
    kind: str = ""

    def play(self, tx: Transaction) -> None:
        amount = amount_of(tx, "healing", self.amount)
        for who in self.targets:
            if tx[who].survival.fall == "dead":
                tx.refuse_unless_forced(
                    f"{tx[who].name} was killed, and healing does not bring back the dead."
                )
                change_health(tx, who, lambda character: Health(character.damage))
            heal(tx, who, amount, self.kind)


class Kill(Move, frozen=True):
    targets: tuple[str, ...]

    def play(self, tx: Transaction) -> None:
        # Someone who died in secret has yet to be seen to die.
        living = [who for who in self.targets if {tx[who].status, tx[who].known_status} != {"dead"}]
        if not living:
            raise Refusal(f"{tx[self.targets[0]].name} is dead already.")
        for who in living:
            change_health(tx, who, tx.game.rules.killed)


def amount_of(tx: Transaction, purpose: str, pool: Pool, key: str = "") -> int:
    """Dice are rolled once, however many they hurt or heal."""
    if pool.has_dice:
        return max(tx.roll(purpose, "", pool, key), 0)
    if (amount := int(pool.bounds()[0])) < 0:
        raise Refusal(f"An amount of {purpose} is 0 or more, not {amount}.")
    return amount


class Taken(NamedTuple):
    damage: Damage
    workings: str = ""
    by_type: Mapping[str, tuple[int, int]] = {}
    """As a `LandedBlow` has it."""


def taken(
    target: Character, impact: Impact, roll: Roll, margin: int = 0, *, halved: bool = False
) -> Taken:
    """What a roll of damage deals. Each type is halved before it is resisted."""
    types = [term.label if impact.resistances else "" for term in roll.pool.terms] or [""]
    if not roll.values and len({str(impact.resistance(each)) for each in types}) > 1:
        example = " + ".join(f"N {type_}" for type_ in dict.fromkeys(types))
        raise Refusal(
            f"{target.name} does not take these types of damage alike, so one total will not do."
            f" Give the faces, or: damage {example}"
        )
    by_type: dict[str, int] = defaultdict(int)
    for type_, value in zip(types, roll.values or (roll.total,), strict=False):
        by_type[type_] += value
    found = resisted(impact, [(n // (1 + halved), type_) for type_, n in by_type.items()], margin)
    if halved:
        return found._replace(
            workings=f"half of {roll.total}: {found.workings or found.damage.total}"
        )
    return found


def resisted(impact: Impact, parts: Sequence[tuple[int, str]], margin: int = 0) -> Taken:
    points, workings = impact.resisted(parts)
    aimed = {type_: sum(max(n, 0) for n, own in parts if own == type_) for _, type_ in parts}
    by_type = {type_: (n, impact.resistance(type_).of(n)) for type_, n in aimed.items()}
    return Taken(impact.dealt(points, margin), workings, by_type)


def _note_blow(tx: Transaction, who: str, blow: Taken, *, critical: bool) -> None:
    tx.blows.append(LandedBlow(tx[who], blow.damage, blow.by_type, critical))
    tx.due.append(tx.blows[-1])


def land_strike(tx: Transaction, result: Result, strike: Strike) -> Result:
    """Deals a judged attack's damage, in place of whatever is left of what it dealt before."""
    target, dealt, workings = result.rival, NO_DAMAGE, ""
    if result.succeeded and strike.roll:
        found = taken(
            tx[target], strike.impact, strike.roll, result.margin or 0, halved=strike.impact.halved
        )
        _note_blow(tx, target, found, critical=result.outcome == "great")
        dealt, workings, _ = found
        workings = "" if dealt.total == strike.roll.total else workings
        _mention_unplayed_defences(tx, target)
    landed = replace(strike, dealt=dealt, workings=workings)
    if strike.roll or not result.succeeded:
        landed = replace(landed, awaited=None)
    tx.may_hurt(target)
    if dealt != strike.dealt:
        if strike.final or (strike.dealt and tx[target].survival != Survival()):
            raise Refusal(MORE_THAN_DAMAGE)
        blow = ev.Struck(target, result.key, landed.remaining, strike.remaining, tx.visibility)
        seen = replace(blow, damage=landed.known_to_remain, instead_of=strike.known_to_remain)
        blow = ev.twinned(blow, seen)
        landed = replace(landed, final=land_blow(tx, blow, critical=result.outcome == "great"))
    return replace(result, strike=replace(landed, status=tx[target].status))


def _mention_unplayed_defences(tx: Transaction, who: str) -> None:
    if defences := tx.game.rules.unplayed_defences(tx[who]):
        tx.warnings.append(f"{tx[who].name} is {defences}. That is not played.")


def deal(
    tx: Transaction,
    who: str,
    suffered: Taken,
    *,
    critical: bool = False,
    by: str = "",
) -> None:
    """Damage that comes from no attack roll."""
    character, (damage, workings, _) = tx[who], suffered
    _note_blow(tx, who, suffered, critical=critical)
    health = tx.game.rules.wounded(character, damage, critical=critical)
    status = (
        character.with_health(health).status
        if health
        else character.life.status(character.damage + damage)
    )
    tx.may_hurt(who)
    blow = ev.Hurt(who, damage, status, tx.number, tx.visibility, workings, by)
    land_blow(tx, blow, critical=critical)
    _mention_unplayed_defences(tx, who)


def land_blow(tx: Transaction, blow: ev.Hurt | ev.Struck, *, critical: bool = False) -> bool:
    """The one way by which damage lands. Says whether it did more than add to their damage."""
    rules = tx.game.rules
    if rules.wounded(tx[blow.who], blow.damage, critical=critical) is None:
        tx.emit(blow)
        return False
    instead_of = blow.instead_of if isinstance(blow, ev.Struck) else NO_DAMAGE

    def wounded(character: Character) -> Health:
        before = character.with_health(Health(character.damage - instead_of, character.survival))
        return rules.wounded(before, blow.damage, critical=critical) or character.health

    return change_health(tx, blow.who, wounded, blow)


def change_health(
    tx: Transaction, who: str, change: Callable[[Character], Health], cause: ev.Event | None = None
) -> bool:
    """Changes someone by a game's own rule, both as they are and as the players know them.

    `cause` is the blow or the healing that tells of it. Says whether there was more to tell.
    """
    character, known = tx[who], tx[who].known
    now = change(character)
    seen = _seen_after(character, now, change) if tx.visibility == "public" else known.health
    if cause:
        tx.emit(cause)
    told, known_status = tx[who], character.with_health(seen).status
    if more := (now, seen, known_status) != (told.health, told.known.health, told.known.status):
        changed = ev.HealthChanged(who, character.health, now, cause is not None)
        tx.emit(ev.twinned(changed, replace(changed, was=known.health, now=seen)))
    effects.end_lapsed(tx, who)
    return more


def _seen_after(character: Character, now: Health, change: Callable[[Character], Health]) -> Health:
    """A fall in the open is seen, even when the damage that the players know of is too little."""
    reckoned = change(character.known)
    was, truly, known_status = (
        STATUSES.index(character.with_health(each).status)
        for each in (character.health, now, reckoned)
    )
    return now if truly > max(was, known_status) else reckoned


def heal(tx: Transaction, who: str, amount: int, kind: str) -> None:
    tracks = [track.key for track in tx.game.rules.tracks if kind in ("", track.key)]
    tx.emit(
        _healing(
            tx,
            who,
            lambda character: Health(character.damage.less(amount, tracks), character.survival),
        )
    )


def _healing(tx: Transaction, who: str, healed: Callable[[Character], Health]) -> ev.Healed:
    def told(character: Character, now: Health) -> ev.Healed:
        status = character.with_health(now).status
        return ev.Healed(
            who, character.damage - now.damage, now.damage, status, status != character.status
        )

    character, known = tx[who], tx[who].known
    seen = healed(known) if tx.visibility == "public" else known.health
    return ev.twinned(told(character, healed(character)), told(known, seen))


def heal_the_living(tx: Transaction, who: str, points: int, kind: str = "") -> None:
    rules = tx.game.rules
    if tx[who].status == "dead":
        tx.warnings.append(f"{tx[who].name} is dead.")
    elif rules.healed(tx[who], points) is None:
        heal(tx, who, points, kind)
    else:
        restore(tx, who, lambda character: rules.healed(character, points) or character.health)


def restore(tx: Transaction, who: str, healed: Callable[[Character], Health]) -> None:
    """Heals by a game's own rule."""
    was, fight = tx[who], tx.game.fight
    change_health(tx, who, healed, _healing(tx, who, healed))
    lay = "ok" not in (was.status, was.known_status) and (was.pc or was.status != "dead")
    waits = fight and tx.game.fighting(who) and who not in fight.acting
    if (name := tx.game.rules.after_rising) and lay and waits and tx[who].status == "ok":
        effects.inflict(tx, "", who, EffectStep(Effect(name, public=True), 1, "victim start"))


def absorb(tx: Transaction, who: str, points: int) -> None:
    """Takes points back off the damage that they took last, the gravest first."""
    character = tx[who]
    blow = open_blow(character)
    tx.keep_as_secret_as(blow.visibility)
    removed = absorbed(tx.game.rules, blow.damage, points)
    status = character.life.status(character.damage - removed)
    tx.emit(ev.Absorbed(who, points, removed, status, tx.visibility, status != character.status))


def absorbed(rules: Rules, blow: Damage, points: int) -> Damage:
    return blow - blow.less(points, [track.key for track in rules.tracks])


def open_blow(character: Character) -> Blow:
    if not character.blow or not character.blow.damage:
        verb = rules_named(character.sheet.rules).say("absorb")
        raise Refusal(
            f"{character.name} has no fresh damage to {verb}."
            " A blow closes at the next hurt or heal, and when the scene or the clock moves on."
        )
    return character.blow


def restore_if_changed(tx: Transaction, who: str, healed: Callable[[Character], Health]) -> None:
    character = tx[who]
    if any(healed(each) != each.health for each in (character, character.known)):
        restore(tx, who, healed)
