"""A Beyond character's attacks: its weapons, its body's, and those that its player made."""

from gmdesk.statblock.write import spaced
from gmdesk.systems.fifth.statblock.block import Terms, total
from gmdesk.systems.fifth.statblock.files.beyond.figures import Figures, ability_of
from gmdesk.systems.fifth.statblock.files.cards import reach_of
from gmdesk.systems.fifth.statblock.files.hero import Hero
from gmdesk.systems.fifth.statblock.files.records import Record, at, number, record, records, words

# The kinds of `characterValues` for one item.
OWN_NAME, _DAMAGE, _TO_HIT, _SET_TO_HIT, _SILVERED, _PACT, _HEX, _TRAINED = (
    8,
    10,
    12,
    13,
    20,
    28,
    29,
    33,
)
_RANGED, _BONUS_ACTION, _SPELL = 2, 3, 2
_DAMAGE_TYPES = (
    *("", "bludgeoning", "piercing", "slashing", "necrotic", "acid", "cold", "fire", "lightning"),
    *("thunder", "poison", "psychic", "radiant", "force"),
)


def take_attacks(hero: Hero, figures: Figures, *, is_revised: bool) -> None:
    weapons = [each for each in figures.inventory if at(each, "definition.filterType") == "Weapon"]
    for item in sorted(weapons, key=lambda each: not each.get("equipped")):
        if at(item, "definition.damage.diceString"):
            _take_weapon(hero, figures, item, is_revised)
    unknown = (it for it in figures.inventory if not at(it, "definition.filterType"))
    if names := [at(it, "definition.name") for it in unknown if at(it, "definition.damage")]:
        hero.warn(f"Its file has too little of {words(names)} for attacks. Add them with set.")
    actions = [
        it for each in record(figures.character.get("actions")).values() for it in records(each)
    ]
    for action in (*actions, *records(figures.character.get("customActions"))):
        if action.get("attackTypeRange") or action.get("rangeId"):
            _take_action(hero, figures, action)
    die = _martial_die(figures)
    ability = max(["Strength", *["Dexterity"] * bool(die)], key=figures.modifier)
    bonus = figures.modifier(ability)
    damage = f"1d{die}{bonus:+}" if die else str(max(1 + bonus, 0))
    hero.take_weapon(
        "Unarmed Strike", f"melee {bonus + figures.proficiency:+} {damage} bludgeoning"
    )


def properties_of(kind: Record) -> str:
    return words([each.get("name") for each in records(kind.get("properties"))])


def _martial_die(figures: Figures) -> int:
    found = (it for it in figures.features() if at(it, "definition.name") == "Martial Arts")
    return number(at(next(found, {}), "levelScale.dice.diceValue"))


def _take_weapon(hero: Hero, figures: Figures, item: Record, is_revised: bool) -> None:
    kind, key = record(item.get("definition")), item.get("id")
    properties, is_ranged = properties_of(kind), kind.get("attackType") == _RANGED
    slug = words(kind.get("type")).lower().replace(", ", "-").replace(" ", "-")
    is_simple, reach = kind.get("categoryId") == 1, "ranged" if is_ranged else "melee"
    is_light_enough = (
        (is_simple or "Light" in properties)
        if is_revised
        else (slug == "shortsword" or (is_simple and "Two-Handed" not in properties))
    )
    is_monks = (is_light_enough and not is_ranged) or figures.modifiers("monk-weapon", slug)
    martial_die = _martial_die(figures) if is_monks else 0
    abilities = ["Dexterity" if is_ranged else "Strength"]
    abilities += ["Strength", "Dexterity"] * bool("Finesse" in properties or martial_die)
    abilities += ["Charisma"] * bool(
        figures.value(_HEX, key) or (is_revised and figures.value(_PACT, key))
    )
    replacing = figures.modifiers("replace-weapon-ability") if kind.get("magic") else []
    abilities += filter(None, (ability_of(each.get("statId")) for each in replacing))
    ability = max(abilities, key=figures.modifier)
    is_trained = (
        figures.modifiers("proficiency", slug, "simple-weapons" if is_simple else "martial-weapons")
        or figures.value(_TRAINED, kind.get("baseItemId"))
        or figures.value(_PACT, key)
        or (is_revised and _is_trained_by_property(figures, properties, bool(martial_die)))
    )
    is_awake = item.get("isAttuned") or not kind.get("canAttune")
    own = [each for each in records(kind.get("grantedModifiers")) if is_awake]
    magic = sum(number(it.get("value")) for it in own if it.get("subType") == "magic")
    shared: Terms = [(figures.modifier(ability), ability[:3]), (magic, "magic")]
    attacks = "weapon-attacks", f"{reach}-attacks", f"{reach}-weapon-attacks"
    to_hit = [
        *shared,
        (figures.proficiency * bool(is_trained), "proficiency"),
        *figures.bonuses(*attacks),
    ]
    to_hit.append((number(figures.value(_TO_HIT, key)), "added by hand"))
    if (override := figures.value(_SET_TO_HIT, key)) is not None:
        to_hit = [(number(override), "set by hand")]
    more = (
        total(shared)
        + total(figures.bonuses(*attacks, type_="damage"))
        + number(figures.value(_DAMAGE, key))
    )
    is_duelling = not is_ranged and "Two-Handed" not in properties
    duelling = total(figures.bonuses("one-handed-melee-attacks", type_="damage")) * is_duelling
    name = words(figures.value(OWN_NAME, key) or kind.get("name"))
    name = spaced("Silvered" * bool(figures.value(_SILVERED, key) and "ilver" not in name), name)
    bonus = hero.work_out(f"{name} to hit", to_hit, signed=True)
    grips = [
        (
            name,
            words(at(kind, "damage.diceString")),
            more + duelling,
            reach_of(is_ranged=is_ranged, properties=properties),
        )
    ]
    versatile = (it for it in records(kind.get("properties")) if it.get("name") == "Versatile")
    grips += [
        (f"Two-handed {name}", words(it["notes"]), more, "melee")
        for it in versatile
        if it.get("notes")
    ]
    for grip, dice, plus, how in grips:
        if dice.startswith("1d") and number(dice[2:]) < martial_die:
            dice = f"1d{martial_die}"
        damage = f"{dice}{f'{plus:+}' * bool(plus)} {words(kind.get('damageType')).lower()}"
        hero.take_weapon(
            grip, f"{how} {bonus:+} {damage}{extra_damage(own)}", is_magic=bool(kind.get("magic"))
        )


def _is_trained_by_property(figures: Figures, properties: str, is_monks: bool) -> bool:
    """In 2024 a rogue has the martial weapons that are Light or have Finesse, and a monk the
    Light."""
    is_rogue = bool(figures.classes) and at(figures.classes[0], "definition.name") == "Rogue"
    return is_monks or (is_rogue and ("Finesse" in properties or "Light" in properties))


def extra_damage(modifiers: list[Record]) -> str:
    """What is dealt only at times is shown, and not rolled."""
    sure, shown = "", []
    for each in (it for it in modifiers if it.get("type") == "damage"):
        amount = words(at(each, "dice.diceString") or each.get("value"))
        said, when = f"{amount} {words(each.get('subType'))}", words(each.get("restriction"))
        if amount and not when and each.get("subType") in _DAMAGE_TYPES:
            sure += f" plus {said}"
        elif amount:
            shown.append(spaced(f"Plus {said}", when and f"({when})"))
    return f"{sure}; {'. '.join(shown)}." if shown else sure


def _take_action(hero: Hero, figures: Figures, action: Record) -> None:
    made = (
        action.get("diceCount") and f"{words(action['diceCount'])}d{words(action.get('diceType'))}"
    )
    dice, name = words(at(action, "dice.diceString") or made or ""), words(action.get("name"))
    ability = ability_of(action.get("abilityModifierStatId") or action.get("statId"))
    if not dice or action.get("saveStatId"):
        return
    abilities = [
        ability,
        *["Dexterity"] * bool(action.get("isMartialArts") and _martial_die(figures)),
    ]
    bonus = max((figures.modifier(each) for each in abilities if each), default=0)
    to_hit = (
        bonus
        + figures.proficiency * bool(action.get("isProficient"))
        + number(action.get("toHitBonus"))
    )
    to_hit = number(action.get("fixedToHit"), to_hit)
    plus = bonus + number(action.get("damageBonus")) + number(action.get("fixedValue"))
    is_ranged = _RANGED in (action.get("attackTypeRange"), action.get("rangeId"))
    type_ = dict(enumerate(_DAMAGE_TYPES)).get(number(action.get("damageTypeId")), "")
    how = spaced("ranged" if is_ranged else "melee", "spell" * (action.get("actionType") == _SPELL))
    is_bonus = _BONUS_ACTION in (
        at(action, "activation.activationType"),
        action.get("activationType"),
    )
    said = spaced(how, f"{to_hit:+}", f"{dice}{f'{plus:+}' * bool(plus)}", type_)
    hero.take_weapon(name, said, "bonus action" if is_bonus else "action")
