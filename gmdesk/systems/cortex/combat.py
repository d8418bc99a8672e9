"""Cortex attacks and the four defences."""

from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold
from gmdesk.engine.damage import Impact
from gmdesk.engine.rolls.check import Check, Standard
from gmdesk.engine.rolls.parse import Name, within_limits
from gmdesk.engine.rolls.pool import Pool, Term
from gmdesk.engine.rules import Actor, Attack, Options, Swing
from gmdesk.sheets.sheet import Weapon
from gmdesk.systems.cortex.difficulty import EXTRAORDINARY_MARGIN
from gmdesk.systems.cortex.pools import PoolBuilder, Slot, attribute, rated
from gmdesk.systems.cortex.ratings import own_ratings

HELPLESS_DEFENCE = 3
_RANGED = ("Ranged Weapons", "Guns", "Heavy Weapons")
_BLOCKING_ATTRIBUTES = ("Agility", "Strength")
_BLOCKING_SKILLS = ("Melee Weapons", "Unarmed Combat")


class Fighter:
    """One side of an attack."""

    def __init__(self, actor: Actor, builder: PoolBuilder, weapon: Weapon) -> None:
        self.actor, self.builder, self.weapon = actor, builder, weapon

    def _named(self, *names: str) -> list[Slot]:
        return [slot for name in names for slot in self.builder.named(Name(name, 1, None))]

    def weapon_slots(self) -> list[Slot]:
        if not self.weapon.pool:
            raise Refusal(
                f"{self.actor.name}’s sheet gives no pool for {self.weapon.name}."
                " Say what it rolls: using str+melee."
            )
        return self._named(*self.weapon.pool)

    def attack(self, target: "Fighter", swing: Swing, options: Options) -> Attack:
        slots = self.builder.read(swing.using) or self.weapon_slots()
        ranged = any(slot.rating and slot.rating.general in _RANGED for slot in slots)
        pool = self.builder.build(slots + self.builder.read(swing.plus), options)
        name, defence = target.defence(swing, ranged=ranged, force=options.force)
        extra = (slot.term for slot in self.builder.read(swing.damage))
        return Attack(
            Check(pool, defence, Standard(name, extraordinary=EXTRAORDINARY_MARGIN)),
            self.weapon.name,
            within_limits(Pool((Term(self.weapon.damage, self.weapon.name), *extra))),
            Impact(self.weapon.kind, target.actor.sheet.armor, margin_hurts=True),
        )

    def defence(self, swing: Swing, *, ranged: bool, force: bool) -> tuple[str, int | Pool]:
        actor = self.actor
        if swing.defence == "surprised":
            return "surprised", HELPLESS_DEFENCE
        if swing.defence == "innate":
            if actor.helpless:
                return actor.helpless, HELPLESS_DEFENCE
            return "", self.builder.build(attribute("Agility", actor.sheet))
        if actor.helpless and not force:
            raise Refusal(
                f"{actor.name} is {actor.helpless} and cannot {swing.defence}."
                " Add “force” to allow it."
            )
        typed = self.builder.read(swing.defence_terms)
        whole = any(slot.is_a("attribute") for slot in typed)
        if swing.defence == "dodge":
            slots = typed if whole else self._named("Agility", "Athletics") + typed
        elif ranged and not force:
            raise Refusal("A ranged attack cannot be blocked. Dodge it, or add “force”.")
        else:
            slots = typed if whole else self._best_block(typed)
        if not force:
            _require_legal(swing.defence, slots)
        return swing.defence, self.builder.build(slots, Options(force=force))

    def _best_block(self, typed: list[Slot]) -> list[Slot]:
        sheet = self.actor.sheet
        in_hand = {fold(name.rpartition("/")[2]) for name in self.weapon.pool}
        skills = [
            rated(rating, sheet)
            for rating in own_ratings(sheet)
            if rating.general in _BLOCKING_SKILLS
            # Swords is no help to someone who holds a bow.
            and not (
                rating.specialty
                and rating.general == "Melee Weapons"
                and sheet.weapons
                and fold(rating.name) not in in_hand
            )
        ]
        if any(slot.is_a("skill") for slot in typed):
            skills = []
        pools = [
            attribute(name, sheet) + skill + typed
            for name in _BLOCKING_ATTRIBUTES
            for skill in skills or [[]]
        ]
        # The least and the most add up to twice the mean.
        return max(
            pools, key=lambda slots: sum(self.builder.build(slots, Options(force=True)).bounds())
        )


def _require_legal(defence: str, slots: list[Slot]) -> None:
    attributes, skills = (
        (("Agility",), ("Athletics",))
        if defence == "dodge"
        else (_BLOCKING_ATTRIBUTES, _BLOCKING_SKILLS)
    )
    named = [slot.rating.name for slot in slots if slot.rating and slot.is_a("attribute")]
    generals = [slot.rating.general for slot in slots if slot.rating and slot.is_a("skill")]
    if len(named) > 1 or len(generals) > 1 or {*named, *generals} - {*attributes, *skills}:
        raise Refusal(
            f"A {defence} rolls {' or '.join(attributes)} with {' or '.join(skills)}."
            " Add “force” to allow another pool."
        )
