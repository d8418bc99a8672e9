"""A Beyond character as a hero, with cards for its spells and magic items."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import product

from gmdesk.engine.sheets.sheet import Card
from gmdesk.statblock.write import spaced
from gmdesk.systems.fifth.classes import CastingLevels, slots_of_casters
from gmdesk.systems.fifth.statblock.block import total
from gmdesk.systems.fifth.statblock.files import cards
from gmdesk.systems.fifth.statblock.files.beyond.attacks import (
    OWN_NAME,
    extra_damage,
    properties_of,
    take_attacks,
)
from gmdesk.systems.fifth.statblock.files.beyond.figures import Figures, ability_of
from gmdesk.systems.fifth.statblock.files.hero import COINS, Hero, Levels
from gmdesk.systems.fifth.statblock.files.records import (
    Record,
    add_stat,
    at,
    items,
    number,
    paragraphs,
    record,
    records,
    words,
)
from gmdesk.systems.fifth.words import (
    ABILITIES,
    CONDITIONS,
    DAMAGE_TYPES,
    SKILLS,
)

_SIZES = {2: "Tiny", 3: "Small", 4: "Medium", 5: "Large"}
_DEFENCES = {
    "resistance": "Damage Resistances",
    "immunity": "Damage Immunities",
    "vulnerability": "Damage Vulnerabilities",
}
_TIMES = {1: "action", 3: "bonus action", 4: "reaction", 6: "minute", 7: "hour"}
_NOISY = 2
_RESTS = {1: "Short Rest", 2: "Long Rest"}
_MOVES = {"walk": "walking", "fly": "flying", "swim": "swimming", "climb": "climbing"}
_NOTES = {
    "Background": "background.definition.name",
    "Personality": "traits.personalityTraits",
    "Ideals": "traits.ideals",
    "Bonds": "traits.bonds",
    "Flaws": "traits.flaws",
    "Carries": "notes.personalPossessions",
}


def from_beyond(character: Record, line: int) -> Hero:
    hero, figures = Hero(words(character.get("name")), line), Figures(character)
    names = [words(at(each, "definition.name")) for each in figures.features()]
    is_revised = any(re.fullmatch(r"Core \w+ Traits", each) for each in names)
    add_stat(hero, "Rules Edition", "2024" if is_revised else "2014" * bool(names))
    hero.take_classes(
        [
            Levels(
                words(at(it, "definition.name")),
                number(it.get("level")),
                number(at(it, "definition.hitDice")),
            )
            for it in figures.classes
        ]
    )
    for ability in ABILITIES:
        hero.take_sum(ability, partial(figures.scores.__getitem__, ability))
    hero.take_sum("Hit Points", figures.hit_points)
    hero.take_sum("Armor Class", figures.armor_class)
    _take_bonuses(hero, figures)
    _take_body(hero, figures)
    take_attacks(hero, figures, is_revised=is_revised)
    _take_magic(hero, figures)
    _take_features(hero, figures)
    _take_gear(hero, figures)
    for label, path in _NOTES.items():
        hero.note(label, words(paragraphs(at(character, path)).split("\n"), "; "))
    return hero


def _take_bonuses(hero: Hero, figures: Figures) -> None:
    for ability in ABILITIES:
        add_stat(hero, f"{ability} save", f"{figures.save(ability):+}")
    for skill in SKILLS:
        add_stat(hero, skill, f"{figures.skill(skill):+}")
    add_stat(hero, "Initiative", f"{figures.initiative():+}")
    passive = 10 + figures.skill("Perception") + total(figures.bonuses("passive-perception"))
    add_stat(hero, "Passive Perception", str(passive))
    hero.worked_out.append("saves, Skills and Initiative, from the scores and proficiencies")
    for roll, type_ in product(("Initiative", *SKILLS), ("advantage", "disadvantage")):
        for each in figures.modifiers(type_, roll.lower().replace(" ", "-")):
            hero.take_advantage(roll, each["from"], is_against=type_ != "advantage")
    for worn in (each for each in figures.inventory if each.get("equipped")):
        if at(worn, "definition.stealthCheck") == _NOISY:
            hero.take_advantage("Stealth", words(at(worn, "definition.name")), is_against=True)


def _take_body(hero: Hero, figures: Figures) -> None:
    character = figures.character
    add_stat(hero, "Race", words(at(character, "race.fullName")))
    sizes = [each["subType"].title() for each in figures.modifiers("size")]
    add_stat(
        hero, "Size", "".join(sizes[:1]) or _SIZES.get(number(at(character, "race.sizeId")), "")
    )
    add_stat(hero, "Speed", ", ".join(_speeds(figures)).removeprefix("walk "))
    ranges: dict[str, int] = {}
    for each in (*figures.modifiers("set-base"), *figures.modifiers("sense")):
        ranges[each["subType"]] = max(ranges.get(each["subType"], 0), number(each.get("value")))
    add_stat(
        hero, "Senses", ", ".join(f"{name} {feet} ft." for name, feet in ranges.items() if feet)
    )
    spoken = (words(each.get("friendlySubtypeName")) for each in figures.modifiers("language"))
    add_stat(
        hero,
        "Languages",
        words([it for it in dict.fromkeys(spoken) if not it.startswith("Choose")]),
    )
    for type_, label in _DEFENCES.items():
        found = dict.fromkeys(each["subType"] for each in figures.modifiers(type_))
        played = [each for each in found if each in (*DAMAGE_TYPES, *CONDITIONS)]
        add_stat(hero, label, ", ".join(played))
        hero.note(type_.title(), words([it.replace("-", " ") for it in found if it not in played]))
    if character.get("customDefenseAdjustments"):
        hero.warn(
            "Resistances and immunities that were added by hand are not read. Add them with set."
        )


def _speeds(figures: Figures) -> Iterator[str]:
    worn = (it for it in figures.inventory if it.get("equipped"))
    is_unarmored = not any(at(each, "definition.armorTypeId") for each in worn)
    more = total(figures.bonuses("speed", *["unarmored-movement"] * is_unarmored))
    for way, name in _MOVES.items():
        innate = [amount for amount, _ in figures.bonuses(f"innate-speed-{name}", type_="set")]
        if feet := max([number(at(figures.character, f"race.weightSpeeds.normal.{way}")), *innate]):
            yield f"{way} {feet + more + total(figures.bonuses(f'speed-{name}'))} ft."


def _take_magic(hero: Hero, figures: Figures) -> None:
    character = figures.character
    casters = [(each, kind) for each in figures.classes if (kind := _casting(each))]
    if casters:
        main, kind = max(casters, key=lambda each: number(each[0].get("level")))
        ability, name = (
            ability_of(kind["spellCastingAbilityId"]),
            words(at(main, "definition.name")).lower(),
        )
        shared = [(figures.proficiency, "proficiency"), (figures.modifier(ability), ability[:3])]
        dc = [(8, ""), *shared, *figures.bonuses("spell-save-dc", f"{name}-spell-save-dc")]
        add_stat(hero, "Spell DC", str(hero.work_out("Spell DC", dc)))
        attack = total(shared) + total(figures.bonuses("spell-attacks", f"{name}-spell-attacks"))
        add_stat(hero, "Spell Attack Bonus", f"{attack:+}")
        add_stat(hero, "Spell Slots", ", ".join(map(str, _slots([each for each, _ in casters]))))
    prepares = {
        number(it.get("id")) for it in figures.classes if at(it, "definition.spellPrepareType")
    }
    ready = [it for each in record(character.get("spells")).values() for it in records(each)]
    resting: list[Record] = []
    for group in records(character.get("classSpells")):
        for spell in records(group.get("spells")):
            is_ready = (
                spell.get("prepared")
                or spell.get("alwaysPrepared")
                or not at(spell, "definition.level")
            )
            (
                ready
                if is_ready or number(group.get("characterClassId")) not in prepares
                else resting
            ).append(spell)
    hero.take_spells(words(at(each, "definition.name")) for each in ready)
    hero.note("Not prepared", words([at(each, "definition.name") for each in resting]))
    for spell in (each for each in (*ready, *resting) if each.get("definition")):
        hero.take_card(_spell_card, record(spell.get("definition")))


def _casting(class_: Record) -> Record:
    kinds = record(class_.get("subclassDefinition")), record(class_.get("definition"))
    return next(
        (
            it
            for it in kinds
            if it.get("canCastSpells") and ability_of(it.get("spellCastingAbilityId"))
        ),
        {},
    )


def _slots(casters: list[Record]) -> tuple[int, ...]:
    """A pact's are not among them. Beyond's own count of those available is 0 for most."""
    found = []
    for each in casters:
        rules, name = record(at(each, "definition.spellRules")), at(each, "definition.name")
        if name not in ("Warlock", "Blood Hunter"):
            share = max(number(rules.get("multiClassSpellSlotDivisor")), 1)
            rounds_up = rules.get("multiClassSpellSlotRounding") == 2
            found.append(CastingLevels(number(each.get("level")), share, rounds_up))
    return slots_of_casters(found)


def _spell_card(spell: Record) -> Card:
    span, reach = record(spell.get("duration")), record(spell.get("range"))
    lasts = spaced(
        words(span.get("durationInterval") or ""), words(span.get("durationUnit")).lower()
    )
    kind = words(span.get("durationType"))
    feet = number(reach.get("rangeValue"))
    parts = [name for key, name in enumerate("VSM", 1) if key in items(spell.get("components"))]
    return cards.spell_card(
        words(spell.get("name")),
        number(spell.get("level"), -1),
        paragraphs(spell.get("description")),
        school=words(spell.get("school")),
        time=spaced(
            words(at(spell, "activation.activationTime")),
            _TIMES.get(number(at(spell, "activation.activationType")), ""),
        ),
        range=f"{feet} feet" if feet else words(reach.get("origin")),
        components=cards.with_materials(parts, words(spell.get("componentsDescription"))),
        duration=words([kind * (kind != "Time"), lasts]),
    )


def _take_features(hero: Hero, figures: Figures) -> None:
    character = figures.character
    actions = [it for each in record(character.get("actions")).values() for it in records(each)]
    chosen = [it for each in record(character.get("options")).values() for it in records(each)]
    inborn = records(at(character, "race.racialTraits"))
    for feature in (*figures.features(), *chosen, *records(character.get("feats")), *inborn):
        kind = record(feature.get("definition"))
        if kind.get("hideInSheet") or number(kind.get("requiredLevel")) > figures.level:
            continue
        own = (it for it in actions if it.get("componentId") == kind.get("id"))
        uses = next(filter(None, (_uses(figures, record(it.get("limitedUse"))) for it in own)), "")
        # A snippet is shorter, but may have sums in braces that only Beyond can do.
        snippet = paragraphs(kind.get("snippet"))
        text = snippet if snippet and "{{" not in snippet else paragraphs(kind.get("description"))
        hero.take_feature(words(kind.get("name")), text.replace("\n", " "), uses)
    for mastery in figures.modifiers("weapon-mastery"):
        hero.take_known_feature(words(mastery.get("friendlySubtypeName")))
    hero.note("Subclass", words([at(each, "subclassDefinition.name") for each in figures.classes]))


def _uses(figures: Figures, limit: Record) -> str:
    count = number(limit.get("maxUses")) + figures.proficiency * bool(
        limit.get("useProficiencyBonus")
    )
    if ability := ability_of(limit.get("statModifierUsesId")):
        count = max(count + figures.modifier(ability), 1)
    rest = _RESTS.get(number(limit.get("resetType")))
    is_a_sum = 2 not in (limit.get("operator"), limit.get("proficiencyBonusOperator"))
    return f"{count}/{rest}" if count > 0 and rest and is_a_sum else ""


def _take_gear(hero: Hero, figures: Figures) -> None:
    character = figures.character
    hero.take_coins({coin: number(at(character, f"currencies.{coin}")) for coin in COINS})
    held = set()
    for item in figures.inventory:
        kind = record(item.get("definition"))
        name = words(figures.value(OWN_NAME, item.get("id")) or kind.get("name"))
        hero.take_thing(name, number(item.get("quantity"), 1))
        held.add(number(kind.get("id")))
        if kind.get("magic"):
            hero.take_card(_item_card, kind)
    for item in records(character.get("customItems")):
        if number(item.get("id"), -1) not in held:
            hero.take_thing(words(item.get("name")), number(item.get("quantity"), 1))


def _item_card(kind: Record) -> Card:
    bonuses = (it for it in records(kind.get("grantedModifiers")) if it.get("subType") == "magic")
    figures = cards.weapon(
        words(at(kind, "damage.diceString")),
        words(kind.get("damageType")),
        sum(number(each.get("value")) for each in bonuses),
        is_ranged=kind.get("attackType") == 2,
        properties=properties_of(kind),
        more=extra_damage(records(kind.get("grantedModifiers"))).partition(";")[0],
    )
    facts = [
        words(kind.get("type")),
        words(kind.get("rarity")).replace("Common", "common, magical"),
        cards.ATTUNED * bool(kind.get("canAttune")),
    ]
    return cards.item_card(
        words(kind.get("name")), facts, paragraphs(kind.get("description")), figures
    )
