"""Adding up a Beyond character's scores, Hit Points, Armor Class and bonuses."""

import re
from collections.abc import Iterator

from gmdesk.base.errors import Refusal
from gmdesk.systems.fifth.statblock.block import Terms, total
from gmdesk.systems.fifth.statblock.files.records import Record, at, number, record, records, words
from gmdesk.systems.fifth.words import ABILITIES, SKILLS

_SKILL_IDS = dict(
    zip(SKILLS, (3, 11, 6, 2, 16, 7, 12, 17, 8, 13, 9, 14, 18, 19, 10, 4, 5, 15), strict=True)
)
# The kinds of `characterValues`, where a player overrules the sheet.
_AC, _AC_BONUSES, _BASE_AC = 1, (2, 3), 4
_SKILL, _SAVE = 23, 38
"""Each is an override, and is followed by two bonuses and a level of proficiency."""
_SKILL_ABILITY = 27
_MEDIUM, _HEAVY, _SHIELD = 2, 3, 4
_NO_RESTRICTION = re.compile(r"(?i)(?:while (?:wearing|worn|attuned)(?: and attuned)?\.?)?")
_OF_AC = re.compile(r"armor-class|\bac-|base-armor")
_KNOWN_OF_AC = {
    *(("bonus", f"{each}armor-class") for each in ("", "armored-", "unarmored-", "dual-wield-")),
    ("set", "unarmored-armor-class"),
    ("bonus", "shield-ac-on-dex-saves"),
    ("set", "ac-max-dex-armored-modifier"),
}
_OFF_HAND = 18


class Figures:
    def __init__(self, character: Record) -> None:
        self.character = character
        found = records(character.get("classes"))
        self.classes = sorted(found, key=lambda each: each.get("isStartingClass") is not True)
        self.level = sum(number(each.get("level")) for each in self.classes)
        self.proficiency = 2 + max(self.level - 1, 0) // 4
        self.inventory = records(character.get("inventory"))
        self._values = {
            (number(each.get("typeId")), number(each.get("valueId"))): each.get("value")
            for each in records(character.get("characterValues"))
        }
        self._class_of = {
            number(at(feature, "definition.id")): (each, feature)
            for each in self.classes
            for feature in records(each.get("classFeatures"))
        }
        optional = records(character.get("optionalClassFeatures"))
        self._replaced = {number(each.get("affectedClassFeatureId"), -1) for each in optional}
        self._all = list(self._modifiers())
        self.scores = {each: self._score(each) for each in ABILITIES}

    def value(self, kind: int, of: object = 0) -> object:
        """What the player has set by hand, if anything."""
        return self._values.get((kind, number(of)))

    def features(self) -> Iterator[Record]:
        """Those of its classes that it has reached, and has not swapped for another."""
        return (feature for key, (_, feature) in self._class_of.items() if self._has_feature(key))

    def modifiers(self, type_: str, *subtypes: str) -> list[Record]:
        """Those that always apply. With no `subtypes`, all of the type."""
        return [
            each
            for each in self._all
            if each["type"] == type_
            and (not subtypes or each["subType"] in subtypes)
            and _NO_RESTRICTION.fullmatch(each["restriction"])
        ]

    def bonuses(self, *subtypes: str, type_: str = "bonus") -> Terms:
        return [(self.amount(each), each["from"]) for each in self.modifiers(type_, *subtypes)]

    def amount(self, modifier: Record) -> int:
        proficiency = self.proficiency * (modifier.get("bonusTypes") == [1])
        ability = ability_of(modifier.get("statId"))
        return (
            number(modifier.get("value")) + proficiency + (self.modifier(ability) if ability else 0)
        )

    def modifier(self, ability: str) -> int:
        return (sum(amount for amount, _ in self.scores[ability]) - 10) // 2

    def hit_points(self) -> Terms:
        character = self.character
        if override := number(character.get("overrideHitPoints")):
            return [(override, "set by hand")]
        terms = [
            (number(character.get("baseHitPoints")), "from Hit Dice"),
            (self.modifier("Constitution") * self.level, "Con"),
            (number(character.get("bonusHitPoints")), "added by hand"),
        ]
        if not terms[0][0]:
            raise Refusal("Its file has no base Hit Points.")
        for each in self.modifiers("bonus", "hit-points-per-level"):
            levels = number(at(each, "class.level"), self.level)
            terms.append((self.amount(each) * levels, each["from"]))
        return terms + [
            (self.amount(it), it["from"])
            for it in self.modifiers("bonus", "hit-points")
            if not it.get("dice")
        ]

    def armor_class(self) -> Terms:
        """It is refused where it hangs on something that only the player knows."""
        if override := number(self.value(_AC)):
            return [(override, "set by hand")]
        for each in (it for it in self._all if _OF_AC.search(it["subType"])):
            is_sure = _NO_RESTRICTION.fullmatch(each["restriction"]) or "saves" in each["subType"]
            if not is_sure or (each["type"], each["subType"]) not in _KNOWN_OF_AC:
                how = each["restriction"] or each["subType"].replace("-", " ")
                raise Refusal(f"Its Armor Class hangs on {each['from']}: {how.rstrip('.')}.")
        if self.value(_BASE_AC) is not None:
            raise Refusal("Its player has overruled the base Armor Class.")
        worn = [it for it in self.inventory if it.get("equipped") and _is_armor(it)]
        if unknown := next((each for each in worn if not _kind_of_armor(each)), None):
            name = words(at(unknown, "definition.name"))
            raise Refusal(f"Its file does not say what kind of armor {name} is.")
        suits = [self._in_armor(it) for it in worn if _kind_of_armor(it) != _SHIELD]
        shields = [self._of_armor(it) for it in worn if _kind_of_armor(it) == _SHIELD]
        ways = suits or list(self._unarmored(has_shield=bool(shields)))
        is_dual = any(
            it.get("equipped") and self.value(_OFF_HAND, it.get("id")) for it in self.inventory
        )
        others = self.bonuses("armor-class", *["dual-wield-armor-class"] * is_dual)
        by_hand = [(number(self.value(each)), "added by hand") for each in _AC_BONUSES]
        return [*max(ways, key=total), *max(shields, key=total, default=[]), *others, *by_hand]

    def save(self, ability: str) -> int:
        names = f"{ability.lower()}-saving-throws", "saving-throws"
        return self._bonus(ability, names, _SAVE, ABILITIES.index(ability) + 1)

    def skill(self, name: str) -> int:
        ability = ability_of(self.value(_SKILL_ABILITY, _SKILL_IDS[name])) or SKILLS[name]
        names = (
            name.lower().replace(" ", "-"),
            f"{ability.lower()}-ability-checks",
            "ability-checks",
        )
        return self._bonus(ability, names, _SKILL, _SKILL_IDS[name])

    def initiative(self) -> int:
        return self._bonus(
            "Dexterity", ("initiative", "dexterity-ability-checks", "ability-checks")
        )

    def _bonus(self, ability: str, names: tuple[str, ...], kind: int = -9, of: int = 0) -> int:
        if (override := self.value(kind, of)) is not None:
            return number(override)
        whole = self.proficiency
        worth = {
            "half-proficiency": whole // 2,
            "half-proficiency-round-up": (whole + 1) // 2,
            "proficiency": whole,
            "expertise": 2 * whole,
            "twice-proficiency": 2 * whole,
        }
        trained = max(
            (it for type_, it in worth.items() if self.modifiers(type_, *names)), default=0
        )
        chosen = {1: 0, 2: whole // 2, 3: whole, 4: 2 * whole}
        trained = chosen.get(number(self.value(kind + 3, of)), trained)
        by_hand = sum(number(self.value(kind + step, of)) for step in (1, 2))
        return self.modifier(ability) + trained + total(self.bonuses(*names)) + by_hand

    def _score(self, ability: str) -> Terms:
        key, name = ABILITIES.index(ability) + 1, f"{ability.lower()}-score"
        base, by_hand, override = (
            next(
                (
                    number(it.get("value"))
                    for it in records(self.character.get(each))
                    if it.get("id") == key
                ),
                0,
            )
            for each in ("stats", "bonusStats", "overrideStats")
        )
        if override or not base:
            return [(override, "set by hand")]
        own = [each for each in self._all if each["subType"] == name]
        raised = [it for it in own if it["type"] == "bonus"]
        raises = self.modifiers("bonus", "ability-score-maximum")
        most = 20 + sum(number(it.get("value")) for it in raises if it.get("statId") in (key, None))
        stated = (re.search(r"(?i)max\D+([23][0-9])", it["restriction"]) for it in raised)
        most = max(most, base, *(int(each[1]) for each in stated if each))
        terms = [(base, ""), *((number(each.get("value")), each["from"]) for each in raised)]
        terms += [(min(most - total(terms), 0), "over the limit"), (by_hand, "added by hand")]
        set_to = [[(number(it.get("value")), it["from"])] for it in own if it["type"] == "set"]
        return max([terms, *set_to], key=total)

    def _in_armor(self, item: Record) -> Terms:
        kind, dexterity = _kind_of_armor(item), self.modifier("Dexterity")
        limits = self.bonuses("ac-max-dex-armored-modifier", type_="set")
        if kind == _MEDIUM:
            dexterity = min(dexterity, max([2, *(amount for amount, _ in limits)]))
        nimble = (dexterity * (kind != _HEAVY), "Dex")
        return [*self._of_armor(item), nimble, *self.bonuses("armored-armor-class")]

    def _of_armor(self, item: Record) -> Terms:
        return [(number(at(item, "definition.armorClass")), words(at(item, "definition.name")))]

    def _unarmored(self, *, has_shield: bool) -> Iterator[Terms]:
        plain: Terms = [(10, ""), (self.modifier("Dexterity"), "Dex")]
        # Bracers of Defense, like a monk's own defence, are of no use beside a shield.
        bonuses = self.modifiers("bonus", "unarmored-armor-class")
        plain += [
            (self.amount(it), it["from"])
            for it in bonuses
            if not (has_shield and "Bracers" in it["from"])
        ]
        yield plain
        for each in self.modifiers("set", "unarmored-armor-class"):
            if not (has_shield and at(each, "class.definition.name") == "Monk"):
                yield [*plain, (self.amount(each), each["from"])]

    def _has_feature(self, key: int) -> bool:
        of, feature = self._class_of[key]
        is_reached = number(at(feature, "definition.requiredLevel")) <= number(of.get("level"))
        return is_reached and key not in self._replaced

    def _modifiers(self) -> Iterator[Record]:
        """Each with what it is `from`, and with its `class` if it is a class's."""
        character = self.character
        # A background of 2024 raises the scores, in place of an older race.
        from_background = "Ability Score" in str(
            at(character, "background.definition.grantedFeats")
        )
        feats = {number(at(it, "definition.id")): it for it in records(character.get("feats"))}
        # An option such as Activate Innate Sorcery is a switch for something that will pass.
        options = (it for each in record(character.get("options")).values() for it in records(each))
        switches = {
            number(at(it, "definition.id"))
            for it in options
            if words(at(it, "definition.name")).startswith("Activate ")
        }
        for source, modifiers in record(character.get("modifiers")).items():
            for each in records(modifiers) if source not in ("item", "condition") else ():
                key, subtype = number(each.get("componentId")), words(each.get("subType"))
                of, feature = self._class_of.get(key, ({}, {})) if source == "class" else ({}, {})
                is_first_only = each.get("availableToMulticlass") is False or (
                    subtype.endswith("saving-throws")
                    and at(feature, "definition.requiredLevel") == 1
                )
                if key in switches or (of and not self._has_feature(key)):
                    continue
                if (
                    of
                    and of is not self.classes[0]
                    and each.get("type") == "proficiency"
                    and is_first_only
                ):
                    continue
                if not (source == "race" and from_background and subtype.endswith("-score")):
                    named = feats.get(key) if source == "feat" else feature
                    yield _tidied(each, words(at(named, "definition.name")) or source) | {
                        "class": of
                    }
        for item in filter(is_in_use, self.inventory):
            # A weapon's own bonuses are for its attack alone.
            for each in records(at(item, "definition.grantedModifiers")):
                if not (
                    at(item, "definition.filterType") == "Weapon" and each.get("type") == "damage"
                ):
                    yield _tidied(each, words(at(item, "definition.name")))


def ability_of(key: object) -> str:
    return ABILITIES[number(key) - 1] if 1 <= number(key) <= len(ABILITIES) else ""


def is_in_use(item: Record) -> bool:
    kind = record(item.get("definition"))
    is_on = item.get("equipped") or (item.get("isAttuned") and not kind.get("canEquip"))
    is_ready = item.get("isAttuned") or not kind.get("canAttune")
    return bool(
        is_on
        and is_ready
        and not kind.get("isConsumable")
        and "Activate Rage" not in str(kind.get("name"))
    )


def _tidied(modifier: Record, source: str) -> Record:
    said = {key: str(modifier.get(key) or "").strip() for key in ("type", "subType", "restriction")}
    return modifier | said | {"from": source}


def _is_armor(item: Record) -> bool:
    return bool(_kind_of_armor(item) or number(at(item, "definition.armorClass")))


def _kind_of_armor(item: Record) -> int:
    return number(at(item, "definition.armorTypeId"))
