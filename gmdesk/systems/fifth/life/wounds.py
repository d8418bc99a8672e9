"""What follows from a blow, by the rules of the effects and traits that are in force."""

from collections.abc import Iterable

from gmdesk.base.values import replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.moves import effects
from gmdesk.engine.moves.harm import Taken, deal
from gmdesk.engine.moves.things import change_own_counter
from gmdesk.engine.playing.transaction import LandedBlow, Transaction
from gmdesk.engine.sheets.damage import STATUSES, Damage, Health
from gmdesk.engine.sheets.steps import Effect
from gmdesk.engine.state.character import Character
from gmdesk.systems.fifth import hit_points
from gmdesk.systems.fifth.life.harm import heal
from gmdesk.systems.fifth.life.ongoing_saves import end_and_let_go, passes_aside
from gmdesk.systems.fifth.powers.standing import NOT_MENDING, facing, has_rule, ruled

_FORTITUDE_DC = 5


def wounded(character: Character, damage: Damage, *, critical: bool) -> Health:
    if _lifeline(character, damage):
        return hit_points.on_one(character)
    if character.status != "dead" and not character.pc and has_rule(facing(character), "rises"):
        if character.status != "ok":
            return character.health
        character = replace(character, survival=replace(character.survival, spared=True))
        after = hit_points.wounded(character, damage, critical=critical)
        return replace(after, survival=replace(after.survival, spared=False))
    return hit_points.wounded(character, damage, critical=critical)


def _lifeline(character: Character, damage: Damage) -> Effect | None:
    """What keeps them on 1 Hit Point, with no roll, after a blow that would fell them."""
    if (
        character.status != "ok"
        or damage.total < hit_points.left(character) + character.survival.temporary
    ):
        return None
    character = facing(character)
    for effect, most in ruled(character, "relentless"):
        counter = character.own_counter(effect.name)
        if damage.total <= int(most) and (
            counter.held if counter else not character.effects_named(_spent(effect))
        ):
            return effect
    return next((effect for effect, _ in ruled(character, "death ward")), None)


def _spent(effect: Effect) -> str:
    return f"{effect.name.lower()} spent"


def blow_landed(tx: Transaction, wound: LandedBlow) -> None:
    who, before = wound.before.id, facing(wound.before)
    if who not in tx.game.characters or not before.effects or before.status == "dead":
        return
    for effect, type_ in ruled(before, "absorbs"):
        if points := wound.by_type.get(type_, (0, 0))[0]:
            tx.emit(ev.Acted(who, effect.name))
            heal(tx, who, points)
    if not wound.damage:
        return
    if lifeline := _lifeline(wound.before, wound.damage):
        _use_up(tx, who, lifeline)
    elif before.status == "ok" != tx[who].status:
        _fortitude(tx, before, wound)
    for _, words in ruled(before, "regenerates"):
        if any(wound.by_type.get(each, (0, 0))[1] for each in words.split()):
            effects.put_on(tx, who, Effect(NOT_MENDING))
    end_those_broken(tx, who, "damage", before.effects)
    if hit_points.has_a_borrowed_life(tx[who]) and not tx[who].survival.temporary:
        effects.end_unless_on_view(tx, who, [each for each in tx[who].effects if each.form])
    for effect, _ in ruled(before, "shares damage"):
        bound = tx.game.characters.get(effect.source)
        # Two who have bound each other would pass one blow to and fro.
        if bound and not has_rule(bound, "shares damage"):
            deal(tx, bound.id, Taken(wound.damage, effect.name))


def _use_up(tx: Transaction, who: str, lifeline: Effect) -> None:
    tx.emit(ev.Acted(who, lifeline.name, "It leaves them on 1 Hit Point."))
    if lifeline in tx[who].effects:
        effects.end_unless_on_view(tx, who, [lifeline])
    elif tx[who].own_counter(lifeline.name):
        change_own_counter(tx, who, lifeline.name, -1)
    else:
        effects.put_on(tx, who, Effect(_spent(lifeline), quiet=True), seconds=8 * 3600)


def _fortitude(tx: Transaction, before: Character, wound: LandedBlow) -> None:
    is_final = wound.critical or wound.by_type.get("radiant", (0, 0))[1]
    for effect, _ in () if is_final else ruled(before, "fortitude"):
        tx.emit(ev.Acted(before.id, effect.name))
        dc = _FORTITUDE_DC + wound.damage.total
        if passes_aside(tx, wound.before, "Constitution save", dc, effect.name):
            heal(tx, before.id, 1, STATUSES)


def end_those_broken(tx: Transaction, who: str, by: str, had: Iterable[Effect]) -> None:
    broken = [each for each in had if f"broken by {by}" in each.rules and each in tx[who].effects]
    end_and_let_go(tx, who, broken)
