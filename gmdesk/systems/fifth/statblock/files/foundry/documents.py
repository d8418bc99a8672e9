"""A Foundry actor as a block or a hero, and a spell or an item as a card."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from gmdesk.base.errors import Refusal
from gmdesk.base.text import listed, shortened
from gmdesk.engine.sheets.sheet import Card
from gmdesk.statblock.write import spaced
from gmdesk.systems.fifth.classes import CastingLevels, slots_of_casters, spell_slots
from gmdesk.systems.fifth.statblock.block import Block
from gmdesk.systems.fifth.statblock.files import cards
from gmdesk.systems.fifth.statblock.files.foundry.activities import (
    activities_of,
    formula_of,
    properties_of,
)
from gmdesk.systems.fifth.statblock.files.foundry.actor import (
    KEYS,
    SKILL_KEYS,
    Actor,
    hit_die_of,
    levels_of,
)
from gmdesk.systems.fifth.statblock.files.foundry.descriptions import description, without_links
from gmdesk.systems.fifth.statblock.files.foundry.effects import passing_effects, system_of
from gmdesk.systems.fifth.statblock.files.foundry.entries import name_of, take_creatures, take_heros
from gmdesk.systems.fifth.statblock.files.hero import COINS, Hero, Levels
from gmdesk.systems.fifth.statblock.files.records import (
    Record,
    add_stat,
    at,
    items,
    number,
    record,
    words,
)
from gmdesk.systems.fifth.words import SIZES, SKILLS

THINGS = ("weapon", "equipment", "consumable", "tool", "loot", "container", "backpack")
_SIZES = dict(zip(("tiny", "sm", "med", "lg", "huge", "grg"), SIZES, strict=True))
_DEFENCES = {"dv": "Damage Vulnerabilities", "dr": "Damage Resistances", "di": "Damage Immunities"}
_DEFENCES |= {"ci": "Condition Immunities"}
_PHYSICAL = ("bludgeoning", "piercing", "slashing")
_BYPASSES = {"sil": "silvered", "ada": "adamantine"}
_MOVES = ("walk", "burrow", "climb", "fly", "swim")
_SENSES = ("blindsight", "darkvision", "tremorsense", "truesight")
_SHARES = {"full": 1, "half": 2, "artificer": 2, "third": 3}
_NOTES = {"Personality": "trait", "Ideals": "ideal", "Bonds": "bond", "Flaws": "flaw"}


def from_foundry(document: Record, line: int) -> Block | Card:
    kind = document.get("type")
    if kind == "spell" or kind in THINGS:
        return _card(document)
    if kind not in ("npc", "character"):
        raise Refusal(
            f"It is of Foundry’s kind “{shortened(words(kind))}”, and no creature, spell or item."
        )
    actor = Actor(document)
    block = Hero(actor.name, line) if actor.is_hero else Block(actor.name, line)
    for key, ability in KEYS.items():
        block.take_sum(ability, partial(actor.score, key))
    block.take_sum("Hit Points", actor.hit_points)
    block.take_sum("Armor Class", actor.armor_class)
    _take_bonuses(block, actor)
    _take_body(block, actor)
    if isinstance(block, Hero):
        _take_heros(block, actor)
        take_heros(block, actor)
    else:
        _take_creatures(block, actor)
        take_creatures(block, actor)
        if not actor.items:
            block.warn("Its file has no actions or traits.")
    for item in actor.of_type("spell", *THINGS):
        rarity = words(system_of(item).get("rarity") or "").lower()
        if item["type"] == "spell" or rarity not in ("", "common"):
            block.take_card(_card, item)
    for why in actor.uncounted:
        block.warn(f"{why} That bonus is left out.")
    if passing := list(passing_effects(document)):
        block.warn(f"Effects that will pass are left out: {listed(passing)}.")
    return block


def _take_bonuses(block: Block, actor: Actor) -> None:
    block.may_have_aura = False
    for key, ability in KEYS.items():
        if actor.is_hero or actor.save(key) != actor.modifier(key):
            add_stat(block, f"{ability} save", f"{actor.save(key):+}")
    for key, skill in SKILL_KEYS.items():
        if (bonus := actor.skill(key)) != actor.modifier(SKILLS[skill][:3].lower()):
            add_stat(block, skill, f"{bonus:+}")
    if actor.initiative() != actor.modifier("dex"):
        add_stat(block, "Initiative", f"{actor.initiative():+}")
    add_stat(block, "Passive Perception", str(actor.lookup("skills.prc.passive")))


def _take_body(block: Block, actor: Actor) -> None:
    system = actor.system
    add_stat(block, "Size", _SIZES.get(words(at(system, "traits.size")), "").title())
    add_stat(block, "Alignment", words(at(system, "details.alignment")))
    speeds = ", ".join(_distances(actor, "movement", _MOVES)).removeprefix("walk ")
    older = [at(system, f"attributes.speed.{each}") for each in ("value", "special")]
    hovers = "(hover)" * bool(at(system, "attributes.movement.hover"))
    add_stat(block, "Speed", spaced(speeds, hovers) or words(older))
    add_stat(
        block,
        "Senses",
        ", ".join(_distances(actor, "senses", _SENSES)) or words(at(system, "traits.senses")),
    )
    spoken = (each.title() for each in actor.said("traits.languages.value") if each != "custom")
    add_stat(
        block,
        "Languages",
        words([*dict.fromkeys(spoken), at(system, "traits.languages.custom") or ""]),
    )
    for key, label in _DEFENCES.items():
        types = list(dict.fromkeys(actor.said(f"traits.{key}.value")))
        bypasses = actor.said(f"traits.{key}.bypasses") or ["mgc"] * ("physical" in types)
        mundane = (
            _PHYSICAL
            if "physical" in types
            else [it for it in types if it in _PHYSICAL and bypasses]
        )
        metals = " or ".join(name for each, name in _BYPASSES.items() if each in bypasses)
        but = spaced(
            "from",
            "nonmagical" * ("mgc" in bypasses),
            "attacks",
            metals and f"that aren't {metals}",
        )
        plain = [each for each in types if each not in (*mundane, "physical", "custom")]
        own = words(at(system, f"traits.{key}.custom") or "").strip("; ")
        add_stat(
            block,
            label,
            words([words(plain), f"{words(list(mundane))} {but}" * bool(mundane), own], "; "),
        )


def _distances(actor: Actor, group: str, keys: tuple[str, ...]) -> Iterator[str]:
    race = system_of(next(iter(actor.of_type("race")), {}))
    for key in keys:
        places = record(actor.system.get("attributes")), race
        found = (
            at(each, path)
            for each in places
            for path in (f"{group}.{key}", f"{group}.ranges.{key}")
        )
        feet = number(next((each for each in found if each not in (None, "")), 0))
        with suppress(Refusal):
            feet = sum(
                amount for amount, _ in actor.terms(f"attributes.{group}.{key}", [(feet, "")])
            )
        if feet:
            yield f"{key} {feet} {words(at(actor.system, f'attributes.{group}.units') or 'ft')}."


def _take_creatures(block: Block, actor: Actor) -> None:
    system = actor.system
    kind = at(system, "details.type")
    subtype = words(at(kind, "subtype") or "")
    named = at(kind, "custom") or at(kind, "value") if isinstance(kind, dict) else kind
    add_stat(block, "Type", spaced(words(named or ""), subtype and f"({subtype})"))
    dice = words(at(system, "attributes.hp.formula") or "")
    add_stat(block, "Hit Dice", dice * ("d" in dice))
    if (challenge := at(system, "details.cr")) is not None:
        add_stat(block, "Challenge", words(challenge))
    if count := number(at(system, "resources.legact.max")):
        add_stat(block, "Legendary Action Uses", str(count))
    spells = [words(each.get("name")).replace(",", "") for each in actor.of_type("spell")]
    if spells and not any("spellcasting" in words(it.get("name")).lower() for it in actor.items):
        add_stat(block, "Spells Known", ", ".join(spells))
        add_stat(block, "Spell DC", str(actor.spell_dc()))
        level = number(at(system, "details.spellLevel") or at(system, "attributes.spell.level"))
        add_stat(
            block, "Spell Slots", ", ".join(map(str, spell_slots({"wizard": level}, revised=False)))
        )
    block.notes += without_links(at(system, "details.biography.value")).split("\n")


def _take_heros(hero: Hero, actor: Actor) -> None:
    system = actor.system
    hero.take_classes(
        [Levels(words(it.get("name")), levels_of(it), hit_die_of(it)) for it in actor.classes]
    )
    add_stat(hero, "Rules Edition", "2024" * actor.is_revised)
    for kind in ("race", "background"):
        held = [each.get("name") for each in actor.of_type(kind)]
        said = words(held or at(system, f"details.{kind}") or "")
        add_stat(hero, "Race", said) if kind == "race" else hero.note("Background", said)
    hero.note("Subclass", words([each.get("name") for each in actor.of_type("subclass")]))
    if spells := actor.of_type("spell"):
        hero.take_spells(words(each.get("name")) for each in spells)
    if spells and actor.casts_by:
        add_stat(hero, "Spell DC", str(actor.spell_dc()))
        attack = (
            actor.proficiency + actor.modifier(actor.casts_by) + actor.bonus("bonuses.rsak.attack")
        )
        add_stat(hero, "Spell Attack Bonus", f"{attack:+}")
        add_stat(hero, "Spell Slots", ", ".join(map(str, _slots(actor))))
    hero.take_coins({coin: number(at(system, f"currency.{coin}")) for coin in COINS})
    for item in actor.of_type(*THINGS):
        if "natural" not in (at(system_of(item), "type.value"), system_of(item).get("weaponType")):
            hero.take_thing(name_of(item), number(system_of(item).get("quantity"), 1))
    _take_advantages(hero, actor)
    hero.worked_out.append("saves, Skills and Initiative, from the scores and proficiencies")
    for label, key in _NOTES.items():
        hero.note(label, without_links(at(system, f"details.{key}")).replace("\n", " "))


def _take_advantages(hero: Hero, actor: Actor) -> None:
    paths = {"Initiative": "attributes.init"} | {
        it: f"skills.{key}" for key, it in SKILL_KEYS.items()
    }
    for roll, path in paths.items():
        with suppress(Refusal):
            for mode, source in (each for each in actor.terms(f"{path}.roll.mode") if each[0]):
                hero.take_advantage(roll, source or "its sheet", is_against=mode < 0)
    if at(actor.document, "flags.dnd5e.initiativeAdv"):
        hero.take_advantage("Initiative", "its sheet")
    for item in actor.of_type("equipment"):
        own = system_of(item)
        is_noisy = own.get("stealth") is True or "stealthDisadvantage" in items(
            own.get("properties")
        )
        if is_noisy and own.get("equipped"):
            hero.take_advantage("Stealth", name_of(item), is_against=True)


def _slots(actor: Actor) -> tuple[int, ...]:
    casters = []
    for class_ in actor.classes:
        own = (
            it
            for it in actor.of_type("subclass")
            if system_of(it).get("classIdentifier") == system_of(class_).get("identifier")
        )
        ways = [system_of(each).get("spellcasting") for each in (*own, class_)]
        way = next(
            (
                it
                for it in (words(at(each, "progression") or each) for each in ways)
                if it in _SHARES
            ),
            "",
        )
        if way:
            rounds_up = way == "artificer" or (way == "half" and actor.is_revised)
            casters.append(CastingLevels(levels_of(class_), _SHARES[way], rounds_up))
    return slots_of_casters(casters)


def _card(item: Record) -> Card:
    system, name = system_of(item), name_of(item)
    text = description(Actor({}), item)
    if item.get("type") != "spell":
        base = record(at(system, "damage.base"))
        older = items(next(iter(items(at(system, "damage.parts"))), []))
        figures = cards.weapon(
            formula_of(base | {"bonus": ""}) or words(older[:1]).partition(" ")[0],
            words(items(base.get("types"))[:1] or older[1:2]),
            number(system.get("magicalBonus") or system.get("attackBonus")),
            is_ranged=words(at(system, "type.value") or system.get("weaponType") or "").endswith(
                "R"
            ),
            properties=properties_of(item),
            more=_more_damage(item),
        )
        rarity = words(system.get("rarity") or "").replace("veryRare", "very rare")
        facts = [
            words(item.get("type")),
            rarity,
            "magical" * ("magical" in properties_of(item)),
            cards.ATTUNED * (system.get("attunement") in ("required", 1, 2)),
        ]
        return cards.item_card(name, facts, text, figures * (item.get("type") == "weapon"))
    flags = [
        *items(system.get("properties")),
        *(key for key, has in record(system.get("components")).items() if has),
    ]
    parts = [each[0].upper() for each in ("vocal", "somatic", "material") if each in flags]
    return cards.spell_card(
        name,
        number(system.get("level"), -1),
        text,
        school=cards.school_of(words(system.get("school") or "")),
        time=_measure(system, "activation", "type").replace("bonus", "bonus action"),
        range=_measure(system, "range", "units"),
        components=cards.with_materials(parts, words(at(system, "materials.value") or "")),
        duration=words(
            ["Concentration" * ("concentration" in flags), _measure(system, "duration", "units")]
        ),
    )


def _more_damage(item: Record) -> str:
    """What a weapon always deals beside its own die."""
    attack = next((it for it in activities_of(Actor({}), item) if it.type == "attack"), None)
    with suppress(Refusal):
        others = attack.damage()[1:] if attack else []
        return "".join(f" plus {dice} {type_}" for dice, type_ in others if type_)
    return ""


def _measure(system: Record, key: str, unit: str) -> str:
    count = at(system, f"{key}.value") or at(system, f"{key}.cost") or ""
    said = words(at(system, f"{key}.{unit}") or "")
    return spaced(
        words(count),
        {"inst": "Instantaneous", "perm": "Permanent", "spec": "Special"}.get(said, said),
    )
