"""What an item does in an actor's hands: its bonus to hit, its damage and its save."""

import re
from collections.abc import Iterator

from gmdesk.statblock.write import spaced
from gmdesk.systems.fifth.statblock.block import Terms
from gmdesk.systems.fifth.statblock.files.cards import reach_of
from gmdesk.systems.fifth.statblock.files.foundry.actor import KEYS, Actor
from gmdesk.systems.fifth.statblock.files.foundry.effects import Change, enchantments, system_of
from gmdesk.systems.fifth.statblock.files.foundry.formulas import dice_and_sum, sum_of
from gmdesk.systems.fifth.statblock.files.records import (
    Record,
    at,
    items,
    number,
    record,
    records,
    words,
)
from gmdesk.systems.fifth.words import DAMAGE_TYPES

_PROPERTIES = {"fin": "finesse", "thr": "thrown", "ver": "versatile", "mgc": "magical"}


class Activity:
    def __init__(self, actor: Actor, item: Record, own: Record) -> None:
        self.actor, self.item, self.own, self._system = actor, item, own, system_of(item)
        self.type = words(own.get("type"))
        self._is_weapon = item.get("type") == "weapon"
        self._kind = words(at(self._system, "type.value") or self._system.get("weaponType"))
        self.properties = properties_of(item)
        how = at(own, "attack.type.value")
        self._is_ranged = how == "ranged" if how else self._kind.endswith("R")
        self.is_spell = at(own, "attack.type.classification") == "spell"

    @property
    def reach(self) -> str:
        return reach_of(is_ranged=self._is_ranged, properties=self.properties)

    @property
    def ability(self) -> str:
        key = words(at(self.own, "attack.ability") or at(self.own, "save.dc.calculation"))
        if key == "spellcasting" or (self.is_spell and not key):
            return self.actor.casts_by
        if key:
            return key
        takes_the_better = "finesse" in self.properties or (
            self._kind == "natural" and "_id" in self.own
        )
        return (
            max(("str", "dex"), key=self.actor.modifier)
            if takes_the_better
            else "dex"
            if self._is_ranged
            else "str"
        )

    def to_hit(self) -> Terms:
        actor, own = self.actor, (sum_of(at(self.own, "attack.bonus"), self.lookup), "its own")
        if at(self.own, "attack.flat"):
            return [own]
        return [
            (actor.modifier(self.ability), self.ability.title()),
            (actor.proficiency * self._is_trained(), "proficiency"),
            (actor.magic(self.item, "magicalBonus"), "magic"),
            own,
            (actor.bonus(f"bonuses.{self._sort}.attack"), "from effects"),
        ]

    def damage(self, *, two_handed: bool = False) -> list[tuple[str, str]]:
        """The dice of each part, and its type."""
        parts = [(formula_of(each), each) for each in records(at(self.own, "damage.parts"))]
        base = self._enchanted("base")
        if (
            self.type == "attack"
            and at(self.own, "damage.includeBase")
            and (formula := formula_of(base))
        ):
            if two_handed:
                larger = base | {"denomination": number(base.get("denomination")) + 2}
                formula = formula_of(self._enchanted("versatile")) or formula_of(larger)
            takes_modifier = (
                self._is_weapon and "@mod" not in formula and re.search("d[0-9]|@scale", formula)
            )
            magic = self.actor.magic(self.item, "magicalBonus")
            parts.insert(0, (f"{formula} + {magic}{' + @mod' * bool(takes_modifier)}", base))
        elif two_handed and parts and (formula := words(at(self._system, "damage.versatile"))):
            parts[0] = formula, parts[0][1]
        found = [(self.rolled(formula), _type_of(part)) for formula, part in parts if formula]
        if found and self.type == "attack":
            # The dice that effects add, such as a paladin's, are played by gmdesk's own features.
            more = self.actor.said(f"bonuses.{self._sort}.damage")
            flat = (each for each in more if not re.search("d[0-9]|@scale", each))
            found[0] = self.rolled("+".join([found[0][0], *filter(None, flat)])), found[0][1]
        return found

    def rolled(self, formula: str) -> str:
        dice, amount = dice_and_sum(formula, self.lookup)
        return f"{dice}{f'{amount:+}' * bool(amount)}".lstrip("+") if dice else str(max(amount, 0))

    def dc(self) -> int:
        stated = at(self.own, "check.dc" if self.type == "check" else "save.dc")
        way = at(stated, "calculation")
        if way == "spellcasting":
            return self.actor.spell_dc()
        if way:
            return 8 + self.actor.proficiency + self.actor.modifier(words(way))
        return sum_of(at(stated, "formula"), self.lookup)

    def saves(self) -> str:
        return " or ".join(
            KEYS[it] for it in map(words, items(at(self.own, "save.ability"))[:2]) if it in KEYS
        )

    def figures(self, *, two_handed: bool = False) -> str:
        """As an action is typed."""
        damage = " plus ".join(spaced(*each) for each in self.damage(two_handed=two_handed))
        if self.type == "attack":
            how = spaced("melee" if two_handed else self.reach, "spell" * self.is_spell)
            return spaced(how, f"{sum(amount for amount, _ in self.to_hit()):+}", damage)
        halves = damage and at(self.own, "damage.onSave") == "half"
        return spaced(f"DC {self.dc()}", self.saves(), damage, "half" * bool(halves))

    def lookup(self, path: str) -> object:
        if path == "mod":
            return self.actor.modifier(self.ability)
        if path == "save.dc.value":
            return self.dc()
        if path.startswith("item."):
            return at(self._system, path.removeprefix("item."))
        if path == "healing.formula":
            return self.rolled(formula_of(record(self.own.get("healing"))))
        found = None if path == "name" else at(self.own, path)
        return self.actor.lookup(path) if found is None or isinstance(found, dict | list) else found

    def _enchanted(self, grip: str) -> Record:
        dice = (it for it in enchantments(self.item) if is_of_dice(it) and grip in it.path)
        given = {each.path.rpartition(".")[2]: each.value for each in dice}
        return record(at(self._system, f"damage.{grip}")) | given

    @property
    def _sort(self) -> str:
        return f"{'r' if self._is_ranged else 'm'}{'s' if self.is_spell else 'w'}ak"

    def _is_trained(self) -> bool:
        if (stated := self._system.get("proficient")) is not None:
            return bool(stated)
        own = self._kind[:3], words(at(self._system, "type.baseItem"))
        is_taught = any(each in own for each in self.actor.said("traits.weaponProf.value"))
        return is_taught or not (
            self.actor.is_hero and self._kind.startswith(("simple", "martial"))
        )


def activities_of(actor: Actor, item: Record) -> list[Activity]:
    system = system_of(item)
    own = records(list(record(system.get("activities")).values())) or list(_of_older(system))
    return [
        Activity(actor, item, each) for each in sorted(own, key=lambda it: number(it.get("sort")))
    ]


def is_of_dice(change: Change) -> bool:
    """An enchantment's, which gives a weapon other dice."""
    is_a_die = re.fullmatch(r"damage\.(?:base|versatile)\.(?:number|denomination)", change.path)
    return bool(is_a_die) and change.mode == "override"


def properties_of(item: Record) -> str:
    given = system_of(item).get("properties")
    keys = [key for key, has in given.items() if has] if isinstance(given, dict) else items(given)
    return " ".join(name for key, name in _PROPERTIES.items() if key in keys)


def formula_of(part: Record) -> str:
    if at(part, "custom.enabled"):
        return str(at(part, "custom.formula") or "")
    count, sides = number(part.get("number")), number(part.get("denomination"))
    return " + ".join(
        filter(None, [f"{count}d{sides}" * bool(count and sides), str(part.get("bonus") or "")])
    )


def _type_of(part: Record) -> str:
    return next((each for each in items(part.get("types")) if each in DAMAGE_TYPES), "")


def _of_older(system: Record) -> Iterator[Record]:
    """Before version 4 an item was its own one activity."""
    sort = words(system.get("actionType"))
    parts = [
        {"custom": {"enabled": True, "formula": each[0]}, "types": each[1:]}
        for each in items(at(system, "damage.parts"))
        if isinstance(each, list) and each
    ]
    timing = {"type": at(system, "activation.type"), "value": at(system, "activation.cost")}
    common = {"activation": timing, "damage": {"parts": parts}}
    if re.fullmatch("[mr][ws]ak", sort):
        how = {
            "value": "ranged" if sort[0] == "r" else "melee",
            "classification": "spell" * (sort[1] == "s"),
        }
        attack = record(system.get("attack")) or {"bonus": system.get("attackBonus")}
        yield common | {
            "type": "attack",
            "attack": attack | {"type": how, "ability": system.get("ability")},
        }
    elif ability := at(system, "save.ability"):
        way = {"spell": "spellcasting", "flat": ""}.get(
            scaling := words(at(system, "save.scaling")), scaling
        )
        dc = {"calculation": way, "formula": at(system, "save.dc")}
        yield common | {"type": "save", "save": {"ability": ability, "dc": dc}}
    elif timing["type"]:
        yield common
