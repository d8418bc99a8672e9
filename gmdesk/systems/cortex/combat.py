"""Attacks, the four defences, and Stun and Wounds."""

from gmdesk.base.errors import Objection, Refusal
from gmdesk.base.text import fold
from gmdesk.engine.rolls.check import Check, Standard
from gmdesk.engine.rolls.parse import Name
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.sheets.damage import DamagePart, DamageStep
from gmdesk.engine.sheets.declarations import Track
from gmdesk.engine.sheets.steps import Action, AttackStep, AttackWords, Options
from gmdesk.engine.state.character import Character
from gmdesk.systems.cortex.difficulty import EXTRAORDINARY_MARGIN
from gmdesk.systems.cortex.pools import PoolBuilder, RatedTerm, attribute, rated, sheet_of
from gmdesk.systems.cortex.ratings import own_ratings
from gmdesk.systems.cortex.sheet import CortexSheet, DamageKind, Weapon

STUN = Track("stun", "Stun", "Stun", "Stun", role="strain")
WOUNDS = Track("wounds", "Wound", "Wounds", "Wnd")
KINDS: dict[DamageKind, str] = {"B": "", "S": STUN.key, "W": WOUNDS.key}
"""Basic damage is shared between the tracks."""
FISTS = Weapon("Fists", "d0", pool=("Strength", "Unarmed Combat"))
HELPLESS_DEFENCE = 3
_RANGED = ("Ranged Weapons", "Guns", "Heavy Weapons")
_BLOCKING_ATTRIBUTES = ("Agility", "Strength")
_BLOCKING_SKILLS = ("Melee Weapons", "Unarmed Combat")


def action_of(weapon: Weapon) -> Action:
    damage = DamageStep(
        (DamagePart(weapon.damage, KINDS[weapon.kind]),), armor=True, by_margin=True
    )
    return Action(weapon.name, (AttackStep(weapon.name, ammo=weapon.ammo, on_hit=(damage,)),))


def weapons_of(sheet: CortexSheet) -> dict[str, Weapon]:
    own = {weapon.name: weapon for weapon in sheet.weapons}
    return own if "fists" in map(str.lower, own) else own | {FISTS.name: FISTS}


class Combatant:
    """One side of an attack."""

    def __init__(self, character: Character, builder: PoolBuilder, weapon: Weapon) -> None:
        self.one, self.builder, self.weapon = character, builder, weapon

    def _named(self, *names: str) -> list[RatedTerm]:
        return [part for name in names for part in self.builder.named(Name(name, 1, None))]

    def weapon_parts(self) -> list[RatedTerm]:
        if not self.weapon.pool:
            raise Refusal(
                f"{self.one.name}’s sheet gives no pool for {self.weapon.name}."
                " Say what it rolls: using str+melee."
            )
        return self._named(*self.weapon.pool)

    def attack_check(self, target: "Combatant", words: AttackWords, options: Options) -> Check:
        parts = self.builder.parse(words.using) or self.weapon_parts()
        ranged = any(part.rating and part.rating.general in _RANGED for part in parts)
        pool = self.builder.build(parts + self.builder.parse(words.plus), options)
        name, defence = target.defence(words, ranged=ranged, force=options.force)
        helpless = isinstance(defence, int)
        standard = Standard(name, great_from=EXTRAORDINARY_MARGIN, name_is_reason=helpless)
        return Check(pool, defence, standard)

    def defence(self, words: AttackWords, *, ranged: bool, force: bool) -> tuple[str, int | Pool]:
        character = self.one
        if words.defence == "surprised":
            return "surprised", HELPLESS_DEFENCE
        if not words.defence:
            if character.helpless:
                return character.helpless, HELPLESS_DEFENCE
            return "", self.builder.build(attribute("Agility", sheet_of(character)))
        if character.helpless and not force:
            raise Objection(f"{character.name} is {character.helpless} and cannot {words.defence}.")
        typed = self.builder.parse(words.defence_terms)
        whole = any(part.is_a("attribute") for part in typed)
        if words.defence == "dodge":
            parts = typed if whole else self._named("Agility", "Athletics") + typed
        elif ranged and not force:
            raise Objection("A ranged attack cannot be blocked, but it can be dodged.")
        else:
            parts = typed if whole else self._best_block(typed)
        if not force:
            _require_legal(words.defence, parts)
        return words.defence, self.builder.build(parts, Options(force=force))

    def _best_block(self, typed: list[RatedTerm]) -> list[RatedTerm]:
        sheet = sheet_of(self.one)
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
        if any(part.is_a("skill") for part in typed):
            skills = []
        pools = [
            attribute(name, sheet) + skill + typed
            for name in _BLOCKING_ATTRIBUTES
            for skill in skills or [[]]
        ]
        # The least and the most add up to twice the mean.
        return max(
            pools, key=lambda parts: sum(self.builder.build(parts, Options(force=True)).bounds())
        )


def _require_legal(defence: str, parts: list[RatedTerm]) -> None:
    attributes, skills = (
        (("Agility",), ("Athletics",))
        if defence == "dodge"
        else (_BLOCKING_ATTRIBUTES, _BLOCKING_SKILLS)
    )
    named = [part.rating.name for part in parts if part.rating and part.is_a("attribute")]
    generals = [part.rating.general for part in parts if part.rating and part.is_a("skill")]
    if len(named) > 1 or len(generals) > 1 or {*named, *generals} - {*attributes, *skills}:
        raise Objection(
            f"A {defence} rolls {' or '.join(attributes)} with {' or '.join(skills)}.",
            "to allow another pool",
        )
