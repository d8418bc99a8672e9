"""The moves that put on conditions and exhaustion."""

from gmdesk.base.errors import Refusal
from gmdesk.base.text import listed
from gmdesk.base.values import replace
from gmdesk.engine.moves import effects
from gmdesk.engine.moves.harm import change_health
from gmdesk.engine.moves.move import Move
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.sheets.damage import Health
from gmdesk.engine.sheets.steps import Effect, Modifier
from gmdesk.engine.state.character import Character
from gmdesk.systems.fifth import hit_points
from gmdesk.systems.fifth.conditions import (
    concentration_of,
    conditions_of,
    exhaustion_of,
    is_immune,
    is_revised,
)
from gmdesk.systems.fifth.powers.standing import facing, has_rule
from gmdesk.systems.fifth.words import CONCENTRATING

DEADLY_EXHAUSTION = 6
DRAINED = "drained"
_TAKEN_BY_SURPRISE = Effect("startled", advantages=(Modifier(-1, "Initiative"),), once=True)
"""What surprise is by the rules of 2024."""


class Afflict(Move, frozen=True):
    effects: dict[str, tuple[Effect, ...]]
    """By who gets them."""
    seconds: int = 0

    def play(self, tx: Transaction) -> None:
        wanted = [(who, each) for who, own in self.effects.items() for each in own]
        barred = {(who, each.name): _why_barred(tx, who, each.name) for who, each in wanted}
        if all(barred.values()):
            tx.refuse_unless_forced(next(iter(barred.values())))
        for who, effect in wanted:
            if (why := barred[who, effect.name]) and not tx.force:
                tx.warnings.append(why)
                continue
            if effect.name == "surprised" and is_revised(tx.game.rules):
                effects.put_on(tx, who, replace(_TAKEN_BY_SURPRISE, public=effect.public))
                continue
            held = concentration_of(tx[who])
            if held and effect.name.startswith(CONCENTRATING) and held.name != effect.name:
                effects.end(tx, who, [held])
            effects.AddEffects({who: effect}, self.seconds).play(tx)


def _why_barred(tx: Transaction, who: str, name: str) -> str:
    character = tx[who]
    if name.startswith(CONCENTRATING) and "incapacitated" in conditions_of(character):
        return f"{character.name} is {character.helpless}, and cannot concentrate."
    return (
        f"{character.name} is immune to being {name}." if is_immune(facing(character), name) else ""
    )


class Exhaust(Move, frozen=True):
    targets: tuple[str, ...]
    by: int = 0
    to: int | None = None

    def play(self, tx: Transaction) -> None:
        immune = [who for who in self.targets if is_immune(tx[who], "exhaustion")]
        if immune and self.by >= 0 and self.to != 0 and not tx.force:
            why = f"Immune to exhaustion: {listed(tx[who].name for who in immune)}."
            if len(immune) == len(self.targets):
                tx.refuse_unless_forced(why)
            tx.warnings.append(why)
        else:
            immune = []
        if self.by < 0 and not any(exhaustion_of(tx[who]) for who in self.targets):
            raise Refusal(f"{tx[self.targets[0]].name} has no exhaustion.")
        for who in self.targets:
            if who not in immune:
                exhaust(tx, who, exhaustion_of(tx[who]) + self.by if self.to is None else self.to)


def exhaust(tx: Transaction, who: str, level: int) -> None:
    """Sets the level."""
    level, was = min(max(level, 0), DEADLY_EXHAUSTION), exhaustion_of(tx[who])
    if level == was:
        return
    effects.end(tx, who, [each for each in tx[who].effects if each.name == f"exhaustion {was}"])
    if level:
        modifiers = (Modifier(-2 * level),) if is_revised(tx.game.rules) else ()
        effect = Effect(f"exhaustion {level}", modifiers, public=tx.visibility == "public")
        effects.AddEffects({who: effect}).play(tx)
    if level == DEADLY_EXHAUSTION:
        change_health(tx, who, hit_points.killed)
    else:
        change_health(tx, who, lambda one: hit_points.healed(one, 0))


def drain(tx: Transaction, who: str, points: int) -> None:
    """Lowers their Hit Point maximum until a long rest. At 0 they die."""
    if has_rule(tx[who], "no draining"):
        return
    public = tx.visibility == "public"
    name = DRAINED if public else f"secretly {DRAINED}"
    earlier = sum(it.amount for each in tx[who].effects_named(name) for it in each.modifiers)
    lowered = Modifier(earlier - points, hit_points.MAXIMUM)
    effects.AddEffects({who: Effect(name, (lowered,), public=public)}).play(tx)

    def held_to_it(character: Character) -> Health:
        return (
            hit_points.healed(character, 0)
            if hit_points.maximum(character)
            else hit_points.killed(character)
        )

    change_health(tx, who, held_to_it)
