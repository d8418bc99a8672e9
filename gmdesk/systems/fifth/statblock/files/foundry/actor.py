"""Adding up an actor's figures, as Foundry does when it opens the sheet."""

import re
from contextlib import suppress
from functools import cached_property

from gmdesk.base.errors import Refusal
from gmdesk.systems.fifth.statblock.block import Terms, total
from gmdesk.systems.fifth.statblock.files.foundry.effects import (
    Change,
    enchantments,
    is_attuned,
    lasting_changes,
    system_of,
)
from gmdesk.systems.fifth.statblock.files.foundry.formulas import sum_of
from gmdesk.systems.fifth.statblock.files.records import (
    Record,
    at,
    items,
    number,
    record,
    records,
    words,
)
from gmdesk.systems.fifth.words import ABILITIES, SKILLS

KEYS = {each[:3].lower(): each for each in ABILITIES}
_SKILL_KEYS = "acr ani arc ath dec his ins itm inv med nat prc prf per rel slt ste sur"
SKILL_KEYS = dict(zip(_SKILL_KEYS.split(), SKILLS, strict=True))
_UNARMORED = {
    "mage": (13, ""),
    "draconic": (13, ""),
    "unarmoredMonk": (10, "wis"),
    "unarmoredBarb": (10, "con"),
    "unarmoredBard": (10, "cha"),
}
_MAX_NESTING = 8


class Actor:
    def __init__(self, document: Record) -> None:
        self.document, self.system = document, system_of(document)
        self.name, self.is_hero = words(document.get("name")), document.get("type") == "character"
        self.items = records(document.get("items"))
        first = at(self.system, "details.originalClass")
        self.classes = sorted(self.of_type("class"), key=lambda each: each.get("_id") != first)
        self.level = sum(map(levels_of, self.classes))
        rank = self.level if self.is_hero else number(at(self.system, "details.cr"))
        self.proficiency = 2 + max(rank - 1, 0) // 4
        self.uncounted: dict[str, None] = {}
        """Why each bonus that could not be added up was not."""
        self._changes: dict[str, list[Change]] = {}
        for change in lasting_changes(document):
            self._changes.setdefault(change.path, []).append(change)
        self._modifiers: dict[str, int] = {}
        self._nesting = 0

    def of_type(self, *types: str) -> list[Record]:
        return [each for each in self.items if each.get("type") in types]

    def terms(self, path: str, start: Terms | None = None) -> Terms:
        """The figure at a path, or else the `start`, as its effects leave it."""
        terms = [(sum_of(at(self.system, path), self.lookup), "")] if start is None else start
        return self.changed(terms, self._changes.get(path, []))

    def changed(self, terms: Terms, changes: list[Change]) -> Terms:
        for each in changes:
            amount, now = sum_of(each.value, self.lookup), total(terms)
            if each.mode in ("custom", "multiply"):
                raise Refusal(f"Only Foundry can work out what {each.source} does.")
            if each.mode == "add":
                terms = [*terms, (amount, each.source)]
            elif each.mode == "override" or (amount > now) == (each.mode == "upgrade"):
                terms = [(amount, each.source)]
        return terms

    def bonus(self, *paths: str) -> int:
        amount = 0
        for path in paths:
            try:
                amount += total(self.terms(path))
            except Refusal as refusal:
                self.uncounted[str(refusal)] = None
        return amount

    def said(self, path: str) -> list[str]:
        """The words at a path, and then those that effects give it."""
        given = (each.value for each in self._changes.get(path, []))
        return [words(each) for each in (*items(at(self.system, path)), *given)]

    def score(self, key: str) -> Terms:
        return self.terms(f"abilities.{key}.value")

    def modifier(self, key: str) -> int:
        if key not in self._modifiers:
            self._modifiers[key] = 0  # An effect on a score may name that score.
            with suppress(Refusal):
                self._modifiers[key] = (total(self.score(key)) - 10) // 2 * (key in KEYS)
        return self._modifiers[key]

    def save(self, key: str) -> int:
        own = f"abilities.{key}"
        trained = self.proficiency * bool(self.bonus(f"{own}.proficient"))
        return (
            self.modifier(key)
            + trained
            + self.bonus(f"{own}.bonuses.save", "bonuses.abilities.save")
        )

    def skill(self, key: str) -> int:
        own = f"skills.{key}"
        ability = words(at(self.system, f"{own}.ability")) or SKILLS[SKILL_KEYS[key]][:3].lower()
        is_half = at(self.system, f"{own}.value") == 0.5
        trained = (
            self.proficiency // 2 if is_half else self.proficiency * self.bonus(f"{own}.value")
        )
        others = f"{own}.bonuses.check", "bonuses.abilities.skill"
        return self._check(ability) + trained + self.bonus(*others)

    def initiative(self) -> int:
        ability = words(at(self.system, "attributes.init.ability")) or "dex"
        is_alert = at(self.document, "flags.dnd5e.initiativeAlert") or self.said(
            "flags.dnd5e.initiativeAlert"
        )
        alert = (self.proficiency if self.is_revised else 5) * bool(is_alert)
        own = (
            "attributes.init.value"
            if at(self.system, "attributes.init.value")
            else "attributes.init.bonus"
        )
        return self._check(ability) + self.bonus(own) + alert

    @cached_property
    def is_revised(self) -> bool:
        return any(at(system_of(each), "source.rules") == "2024" for each in self.classes)

    @cached_property
    def casts_by(self) -> str:
        of_classes = (
            at(system_of(it), "spellcasting.ability") for it in self.of_type("class", "subclass")
        )
        return words(
            at(self.system, "attributes.spellcasting") or next(filter(None, of_classes), "")
        )

    def spell_dc(self) -> int:
        return 8 + self.proficiency + self.modifier(self.casts_by) + self.bonus("bonuses.spell.dc")

    def hit_points(self) -> Terms:
        if stated := number(at(self.system, "attributes.hp.max")):
            return self.terms("attributes.hp.max", [(stated, "")])
        rolled = []
        for each in self.classes:
            sides = hit_die_of(each)
            taken = record(
                next((it for it in _advancement(each) if it.get("type") == "HitPoints"), {}).get(
                    "value"
                )
            )
            for level in range(1, min(levels_of(each), 20) + 1):
                gain = taken.get(str(level))
                rolled.append(
                    sides if gain == "max" else sides // 2 + 1 if gain == "avg" else number(gain)
                )
        if not (rolled and all(rolled)):
            raise Refusal("Its file has no maximum of Hit Points, nor what each level gave.")
        per_level = self.terms("attributes.hp.bonuses.level")
        return [
            (sum(rolled), "from Hit Dice"),
            (self.modifier("con") * self.level, "Con"),
            *((amount * self.level, source) for amount, source in per_level),
            *self.terms("attributes.hp.bonuses.overall"),
        ]

    def armor_class(self) -> Terms:
        stated, way = (
            record(at(self.system, "attributes.ac")),
            "".join(self.said("attributes.ac.calc")[-1:]),
        )
        if not way and stated.get("value") is not None:
            return [(number(stated["value"]), "")]
        if way == "flat":
            return self.terms("attributes.ac.flat")
        suit, nimble = self._armor
        if way == "natural":
            base = self.terms("attributes.ac.flat")
        elif way in ("default", ""):
            base = [*suit, (nimble, "Dex")]
        elif way in _UNARMORED:
            least, key = _UNARMORED[way]
            base = [(least, ""), (self.modifier("dex"), "Dex"), (self.modifier(key), key.title())]
        elif way == "custom":
            base = [
                (
                    sum_of("".join(self.said("attributes.ac.formula")[-1:]), self.lookup),
                    "by its formula",
                )
            ]
        else:
            raise Refusal(f"Only Foundry knows the Armor Class that it calls “{way}”.")
        shields = [self._worn(each) for each in self._equipped("shield")[:1]]
        terms = [
            *base,
            *(it for each in shields for it in each),
            *self.terms("attributes.ac.bonus", []),
        ]
        return self.terms(
            "attributes.ac.value", max(terms, self.terms("attributes.ac.min", []), key=total)
        )

    def magic(self, item: Record, path: str) -> int:
        """An item's own bonus, as any enchantment leaves it."""
        own = [(number(at(system_of(item), path)), "")]
        changes = [each for each in enchantments(item) if each.path == path]
        return total(self.changed(own, changes)) * is_attuned(item)

    def lookup(self, path: str) -> object:
        """None if it is unknown, or if formulas name one another in a ring."""
        if self._nesting >= _MAX_NESTING:
            return None
        self._nesting += 1
        try:
            return self._looked_up(path)
        finally:
            self._nesting -= 1

    def _looked_up(self, path: str) -> object:
        match path.split("."):
            case ["prof"] | ["attributes", "prof"]:
                return self.proficiency
            case ["name"]:
                return self.name
            case ["details", "level"]:
                return self.level
            case ["abilities", key, "mod"]:
                return self.modifier(key)
            case ["abilities", key, "dc"]:
                return 8 + self.proficiency + self.modifier(key)
            case ["attributes", "spelldc"] | ["attributes", "spell", "dc"]:
                return self.spell_dc()
            case ["attributes", "ac", "armor"]:
                return total(self._armor[0])
            case ["attributes", "ac", "dex"]:
                return self._armor[1]
            case ["skills", key, "passive"] if key in SKILL_KEYS:
                return 10 + self.skill(key) + self.bonus(f"skills.{key}.bonuses.passive")
            case ["classes", name, "levels"]:
                return sum(levels_of(it) for it in self.classes if _slug(it) == name)
            case ["scale", name, key, *part]:
                return self._scaled(name, key, "".join(part))
        found = at(self.system, path)
        return None if isinstance(found, dict | list) else found

    def _scaled(self, name: str, key: str, part: str) -> object:
        """What a class's table gives at its level."""
        for item in (
            each for each in self.of_type("class", "subclass", "race") if _slug(each) == name
        ):
            of = system_of(item).get("classIdentifier")
            level = (
                levels_of(item)
                or sum(levels_of(it) for it in self.classes if _slug(it) == of)
                or self.level
            )
            for table in _advancement(item):
                if key == (at(table, "configuration.identifier") or _slugged(table.get("title"))):
                    rows = sorted(
                        record(at(table, "configuration.scale")).items(),
                        key=lambda row: number(row[0]),
                    )
                    row = {
                        k: v
                        for least, it in rows
                        if number(least) <= level
                        for k, v in record(it).items()
                        if v
                    }
                    dice = (
                        f"{number(row.get('number'), 1)}d{row['faces']}" if "faces" in row else None
                    )
                    return row.get(part) or row.get("value") or dice
        return None

    def _check(self, ability: str) -> int:
        return self.modifier(ability) + self.bonus(
            f"abilities.{ability}.bonuses.check", "bonuses.abilities.check"
        )

    @cached_property
    def _armor(self) -> tuple[Terms, int]:
        """What is worn, and as much of Dexterity as it allows."""
        for each in self._equipped("light", "medium", "heavy", "natural")[:1]:
            most = number(at(system_of(each), "armor.dex"), 99)
            return self._worn(each), min(self.modifier("dex"), most) * (_kind(each) != "heavy")
        return [(10, "")], self.modifier("dex")

    def _equipped(self, *kinds: str) -> list[Record]:
        return [
            it
            for it in self.of_type("equipment")
            if system_of(it).get("equipped") and _kind(it) in kinds
        ]

    def _worn(self, item: Record) -> Terms:
        base = number(at(system_of(item), "armor.value"))
        return [(base, words(item.get("name"))), (self.magic(item, "armor.magicalBonus"), "magic")]


def levels_of(class_: Record) -> int:
    return number(system_of(class_).get("levels"))


def hit_die_of(class_: Record) -> int:
    system = system_of(class_)
    return number(words(at(system, "hd.denomination") or system.get("hitDice")).removeprefix("d"))


def _advancement(item: Record) -> list[Record]:
    found = system_of(item).get("advancement")
    return records(list(found.values()) if isinstance(found, dict) else found)


def _kind(item: Record) -> object:
    return at(system_of(item), "type.value") or at(system_of(item), "armor.type")


def _slug(item: Record) -> str:
    return _slugged(system_of(item).get("identifier") or item.get("name"))


def _slugged(name: object) -> str:
    return re.sub(r"\W+", "-", words(name).lower())
